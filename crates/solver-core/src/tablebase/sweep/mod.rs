//! Solves a group row by row.
//!
//! Each source has a counter of its moves that may still save it. Round `n` takes the positions
//! that are decided in `n` plies, sorted by row, and un-moves them: that touches only the counters
//! of their own row. Sources that this decides are mailed to their rows for the next round. So
//! symmetry is folded once for a position, not for each move, and threads share no counter.

mod mail;
mod part;
pub(super) mod plain;

use mail::Post;
use part::{Part, Worker};

use crate::limits::Crew;
use crate::model::Error;
use crate::tablebase::index::{Census, Rows, Solved, Subspace, Tabulation, Verdict, Verdicts};

/// A part is small enough for its mail to be sorted in the cache, and to spread the work.
const MOST_PART_SLOTS: usize = 1 << 21;
const LEAST_PARTS_PER_THREAD: usize = 4;

/// How the rows of a subspace are cut into parts.
#[derive(Clone, Copy, Default)]
struct Cut {
    first_part: usize,
    /// A part has 2 to this power rows.
    row_bits: u32,
}

struct Sweep<'a> {
    rows: &'a dyn Rows,
    /// For each subspace of the game.
    cuts: Vec<Cut>,
}

pub(crate) fn solve(
    rows: &dyn Rows,
    subspaces: &[Subspace],
    members: &[usize],
    solved: &Solved<'_>,
    crew: Crew<'_>,
) -> Result<Vec<Tabulation>, Error> {
    // The high bytes are seldom written, and until then their pages cost nothing.
    let blank = |size| Verdicts { low: vec![0; size], high: vec![0; size] };
    let mut tables: Vec<_> = members.iter().map(|&at| blank(subspaces[at].size as usize)).collect();
    let mut sweep = Sweep { rows, cuts: vec![Cut::default(); subspaces.len()] };
    let mut parts = Vec::new();
    for (&subspace, table) in members.iter().zip(&mut tables) {
        let width = rows.width(subspace);
        let slots = MOST_PART_SLOTS.min(table.low.len() / (LEAST_PARTS_PER_THREAD * crew.threads));
        let row_bits = (slots / width).max(1).ilog2();
        sweep.cuts[subspace] = Cut { first_part: parts.len(), row_bits };
        let bytes =
            table.low.chunks_mut(width << row_bits).zip(table.high.chunks_mut(width << row_bits));
        parts.extend(
            (0..).zip(bytes).map(|(at, bytes)| Part::new(subspace, at << row_bits, width, bytes)),
        );
    }

    sweep.run(&mut parts, solved, crew)?;

    let mut censuses = vec![Census::default(); subspaces.len()];
    let counted = crew.share(parts.into_iter(), Vec::new, |counted, part| {
        counted.push((part.subspace, part.finish(rows, crew.watch)));
        Ok(())
    })?;
    counted.into_iter().flatten().for_each(|(subspace, census)| censuses[subspace].merge(census));
    let tabulate = |(&subspace, mut table): (&usize, Verdicts)| {
        let census = censuses[subspace];
        let longest = Verdict::new(1, census.longest_win.max(census.longest_loss) | 1);
        if Verdicts::encode(longest).1 == 0 {
            table.high = Vec::new();
        }
        Tabulation { table, census }
    };
    Ok(members.iter().zip(tables).map(tabulate).collect())
}

impl Sweep<'_> {
    fn run(
        &self,
        parts: &mut [Part<'_>],
        solved: &Solved<'_>,
        crew: Crew<'_>,
    ) -> Result<(), Error> {
        let (mut arrived, mut sent) = (Post::new(parts.len()), Post::new(parts.len()));
        crew.share(
            parts.iter_mut(),
            || Worker::new(self, &arrived),
            |worker, part| {
                worker.open(part, solved, crew.watch);
                Ok(())
            },
        )?;
        for round in 0..=Verdict::MOST_PLIES {
            let has_work = |(at, part): &(usize, &mut Part<'_>)| {
                arrived.has_mail(*at) || part.has_exits_from(round)
            };
            let busy: Vec<_> = parts.iter_mut().enumerate().filter(has_work).collect();
            if busy.is_empty() {
                return Ok(());
            }
            crew.share(
                busy.into_iter(),
                || Worker::new(self, &sent),
                |worker, (at, part)| {
                    worker.advance(part, (&arrived, at), round, crew.watch);
                    Ok(())
                },
            )?;
            std::mem::swap(&mut arrived, &mut sent);
        }
        Err(Error::Distance)
    }
}
