//! A run of rows that one thread works on at a time.

use super::allowance::Allowance;
use super::places::{Gaps, Marks};
use crate::limits::Watch;
use crate::model::Error;
use crate::tablebase::index::{Cells, Census, Row, Rows, Verdict, Verdicts};

/// For the time left: opening the rows is about one part in so many of the work.
const OPENING_SHARE: u64 = 3;

pub(super) struct Part<'t> {
    pub(super) subspace: usize,
    pub(super) first_row: u32,
    pub(super) width: usize,
    pub(super) low: &'t mut [u8],
    /// Empty until a round needs it.
    pub(super) high: Vec<u8>,
    /// For each source, its moves that are not known to lose. All of its exits count as one move.
    /// 0 once it is decided.
    pub(super) counters: Vec<u8>,
    /// For each round, the sources whose best exit leads to a position of that distance.
    pub(super) exits: Vec<Gaps>,
    /// The sources that this round has decided and not mailed, and those of the round before.
    held: Marks,
    pub(super) overdue: Marks,
    pub(super) census: Census,
    /// Its share of the progress so far, which ends as the number of its slots.
    progress: u64,
}

impl<'t> Part<'t> {
    pub(super) fn new(subspace: usize, first_row: u32, width: usize, low: &'t mut [u8]) -> Self {
        let (high, counters, exits, held, overdue, census, progress) = Default::default();
        Self {
            subspace,
            first_row,
            width,
            low,
            high,
            counters,
            exits,
            held,
            overdue,
            census,
            progress,
        }
    }

    pub(super) fn row(&self, at: usize) -> Row {
        Row { subspace: self.subspace, number: self.first_row + at as u32 }
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = (usize, Row)> + use<> {
        let first = self.row(0);
        (0..self.low.len() / self.width)
            .map(move |at| (at, Row { number: first.number + at as u32, ..first }))
    }

    /// The place of the row's first slot.
    #[inline]
    pub(super) fn start_of(&self, row: Row) -> usize {
        (row.number - self.first_row) as usize * self.width
    }

    pub(super) fn has_exits_from(&self, round: u32) -> bool {
        self.exits.len() > round as usize
    }

    pub(super) fn has_exits_in(&self, round: u32) -> bool {
        self.exits.get(round as usize).is_some_and(|exits| exits.iter().next().is_some())
    }

    #[inline]
    pub(super) fn file_exit(&mut self, round: usize, source: usize) {
        if self.exits.len() <= round {
            self.exits.resize(round + 1, Gaps::default());
        }
        self.exits[round].push(source);
    }

    pub(super) fn take_exits(&mut self, round: u32) -> Gaps {
        self.exits.get_mut(round as usize).map(std::mem::take).unwrap_or_default()
    }

    /// Keeps these decided sources for the next round to mail.
    pub(super) fn hold(&mut self, row: Row, sources: &[u32]) {
        if !sources.is_empty() {
            let start = self.start_of(row);
            self.held.extend(sources.iter().map(|&at| start + at as usize), self.low.len());
        }
    }

    pub(super) fn begin_round(&mut self) {
        self.overdue = std::mem::take(&mut self.held);
    }

    /// Makes room for the high bytes.
    pub(super) fn widen(&mut self, allowance: &Allowance) -> Result<(), Error> {
        if self.high.is_empty() {
            allowance.take(self.low.len())?;
            self.high = vec![0; self.low.len()];
        }
        Ok(())
    }

    fn report(&mut self, progress: u64, watch: &Watch) {
        watch.count(progress - std::mem::replace(&mut self.progress, progress));
    }

    pub(super) fn report_decided(&mut self, watch: &Watch) {
        let decided = self.census.tally.total() * (OPENING_SHARE - 1);
        self.report((self.low.len() as u64 + decided) / OPENING_SHARE, watch);
    }

    /// Writes `verdict` in these columns of a row. Returns the tokens that were not decided before.
    pub(super) fn write<'a>(
        &mut self,
        at: usize,
        verdict: Verdict,
        columns: &[u32],
        tokens: &'a mut [u32],
    ) -> &'a [u32] {
        let (low, high) = Verdicts::encode(verdict);
        let cells = &mut self.low[at * self.width..][..self.width];
        let mut fresh = 0;
        // Mirror images in one row are decided together, and each sends the same address.
        for (place, &column) in columns.iter().enumerate() {
            tokens[fresh] = tokens[place];
            fresh += usize::from(std::mem::replace(&mut cells[column as usize], low) == 0);
        }
        if high != 0 {
            columns.iter().for_each(|&column| self.high[at * self.width + column as usize] = high);
        }
        self.census.record(verdict, fresh as u64);
        &tokens[..fresh]
    }

    /// Completes the census. What is left undecided is a draw.
    pub(super) fn finish(&mut self, rows: &dyn Rows, watch: &Watch) {
        self.report(self.low.len() as u64, watch);
        self.counters = Vec::new();
        self.census.record(Verdict::DRAW, self.low.len() as u64 - self.census.tally.total());
        let cells = Cells { low: self.low, high: &self.high };
        for (at, row) in self.rows() {
            for column in rows.spare_columns(row) {
                *self.census.count_of(cells.get(at * self.width + column as usize)) -= 1;
            }
        }
    }
}
