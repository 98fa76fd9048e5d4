//! A run of rows that one thread works on at a time.

use super::Sweep;
use super::mail::{Outbox, Post, Sorted};
use crate::limits::Watch;
use crate::tablebase::index::{Address, Cells, Census, Row, Rows, Solved, Verdict, Verdicts};

/// Positions that are un-moved together: enough to overlap the cache misses of their counters.
const BATCH: usize = 256;
const CACHE_LINE: usize = 64;
/// For the time left: opening the rows is about one part in so many of the work.
const OPENING_SHARE: u64 = 3;

pub(super) struct Part<'t> {
    pub(super) subspace: usize,
    first_row: u32,
    width: usize,
    low: &'t mut [u8],
    high: &'t mut [u8],
    /// For each source, its moves that are not known to lose. All of its exits count as one move.
    /// 0 once it is decided.
    counters: Vec<u8>,
    /// For each round, the sources whose best exit leads to a position of that distance, in order.
    exits: Vec<Vec<u32>>,
    census: Census,
    /// Its share of the progress so far, which ends as the number of its slots.
    progress: u64,
}

impl<'t> Part<'t> {
    pub(super) fn new(
        subspace: usize,
        first_row: u32,
        width: usize,
        (low, high): (&'t mut [u8], &'t mut [u8]),
    ) -> Self {
        let (counters, exits, census) = Default::default();
        Self { subspace, first_row, width, low, high, counters, exits, census, progress: 0 }
    }

    fn rows(&self) -> impl ExactSizeIterator<Item = (usize, Row)> + use<> {
        let (subspace, first) = (self.subspace, self.first_row);
        (0..self.low.len() / self.width)
            .map(move |at| (at, Row { subspace, number: first + at as u32 }))
    }

    pub(super) fn has_exits_from(&self, round: u32) -> bool {
        self.exits.len() > round as usize
    }

    #[inline]
    fn file_exit(&mut self, round: usize, source: usize) {
        if self.exits.len() <= round {
            self.exits.resize(round + 1, Vec::new());
        }
        self.exits[round].push(source as u32);
    }

    fn report(&mut self, progress: u64, watch: &Watch) {
        watch.count(progress - std::mem::replace(&mut self.progress, progress));
    }

    fn report_decided(&mut self, watch: &Watch) {
        let decided = self.census.tally.total() * (OPENING_SHARE - 1);
        self.report((self.low.len() as u64 + decided) / OPENING_SHARE, watch);
    }

    /// Writes `verdict` in these columns of a row. Returns the tokens that were not decided before.
    fn write<'a>(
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

    /// What is left undecided is a draw.
    pub(super) fn finish(mut self, rows: &dyn Rows, watch: &Watch) -> Census {
        self.report(self.low.len() as u64, watch);
        let mut census = self.census;
        census.record(Verdict::DRAW, self.low.len() as u64 - census.tally.total());
        let cells = Cells { low: self.low, high: self.high };
        for (at, row) in self.rows() {
            for column in rows.spare_columns(row) {
                *census.count_of(cells.get(at * self.width + column as usize)) -= 1;
            }
        }
        census
    }
}

/// Memory comes sooner in order than at random, so a row with much to do is read once beforehand.
fn read_ahead(bytes: &[u8]) {
    std::hint::black_box(bytes.iter().step_by(CACHE_LINE).fold(0, |all, byte| all | byte));
}

/// One thread's buffers.
pub(super) struct Worker<'a> {
    sweep: &'a Sweep<'a>,
    outbox: Outbox<'a>,
    sorted: Sorted,
    columns: Vec<u32>,
    sources: Vec<u32>,
    addresses: Vec<Address>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(sweep: &'a Sweep<'a>, post: &'a Post) -> Self {
        let (sorted, columns, sources, addresses) = Default::default();
        Self { sweep, outbox: Outbox::new(post), sorted, columns, sources, addresses }
    }

    /// Sets the counters, files the exits under their rounds, and mails the finished games.
    pub(super) fn open(&mut self, part: &mut Part<'_>, solved: &Solved<'_>, watch: &Watch) {
        let mut counters = vec![0; part.low.len()];
        let mut exits = vec![Verdict::LOST; part.width];
        let mut notable = vec![0; part.width];
        for ((at, row), counters) in part.rows().zip(counters.chunks_mut(part.width)) {
            exits.fill(Verdict::LOST);
            self.sweep.rows.open(row, solved, counters, &mut exits);
            let mut count = 0;
            for (source, (counter, &exit)) in counters.iter_mut().zip(&exits).enumerate() {
                let has_exit = exit != Verdict::LOST;
                *counter += u8::from(has_exit);
                notable[count] = source;
                count += usize::from(has_exit & (exit != Verdict::DRAW) | (*counter == 0));
            }
            for &source in &notable[..count] {
                match exits[source].plies() {
                    Some(plies @ 1..) => {
                        part.file_exit(plies as usize - 1, at * part.width + source)
                    }
                    _ => self.sources.push(source as u32),
                }
            }
            self.mail_sources(row);
        }
        part.exits.iter_mut().for_each(Vec::shrink_to_fit);
        part.counters = counters;
        part.report_decided(watch);
    }

    /// Stores the positions that are decided in `round` plies, and mails those that follow.
    pub(super) fn advance(
        &mut self,
        part: &mut Part<'_>,
        (post, inbox): (&Post, usize),
        round: u32,
        watch: &Watch,
    ) {
        let (rows, width) = (self.sweep.rows, part.width);
        let verdict = Verdict::new(if round % 2 == 1 { 1 } else { -1 }, round);
        let mut sorted = std::mem::take(&mut self.sorted);
        post.collect(inbox, part.first_row, part.rows().len(), &mut sorted);
        let exits = part.exits.get_mut(round as usize).map(std::mem::take).unwrap_or_default();
        let mut exits = &exits[..];
        for (at, row) in part.rows() {
            let start = at * width;
            let in_row;
            (in_row, exits) =
                exits.split_at(exits.partition_point(|&exit| (exit as usize) < start + width));
            self.sources.extend(in_row.iter().map(|exit| exit - start as u32));
            let tokens = sorted.row(at);
            if tokens.len() * CACHE_LINE * 2 >= width {
                read_ahead(&part.counters[start..][..width]);
                read_ahead(&part.low[start..][..width]);
            }
            for tokens in tokens.chunks_mut(BATCH) {
                self.columns.clear();
                rows.columns(row, tokens, &mut self.columns);
                rows.unmove(row, part.write(at, verdict, &self.columns, tokens), &mut self.sources);
                self.count_down(row, &mut part.counters[start..][..width], verdict);
            }
            self.count_down(row, &mut part.counters[start..][..width], verdict);
        }
        self.sorted = sorted;
        part.report_decided(watch);
    }

    /// Each of the sources has a move to a position with `verdict`. Mails those that it decides.
    fn count_down(&mut self, row: Row, counters: &mut [u8], verdict: Verdict) {
        // A move to a lost position wins at once. Any other is one hope fewer.
        let step = if verdict < Verdict::DRAW { u8::MAX } else { 1 };
        let sources = &mut self.sources[..];
        let mut decided = 0;
        // No branch depends on a counter, so many can be on their way from memory at once.
        for place in 0..sources.len() {
            let source = sources[place];
            let counter = &mut counters[source as usize];
            sources[decided] = source;
            decided += usize::from(counter.wrapping_sub(1) < step);
            *counter = counter.saturating_sub(step);
        }
        self.sources.truncate(decided);
        self.mail_sources(row);
    }

    fn mail_sources(&mut self, row: Row) {
        if self.sources.is_empty() {
            return;
        }
        self.sweep.rows.locate(row, &self.sources, &mut self.addresses);
        let cut = self.sweep.cuts[self.sweep.rows.partner(row.subspace)];
        for &address in &self.addresses {
            self.outbox.send(cut.first_part + (address.row >> cut.row_bits) as usize, address);
        }
        self.sources.clear();
        self.addresses.clear();
    }
}
