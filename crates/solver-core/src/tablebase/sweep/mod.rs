//! Solves a group row by row.
//!
//! Each source has a counter of its moves that may still save it. Round `n` takes the positions
//! that are decided in `n` plies, sorted by row, and un-moves them: that touches only the counters
//! of their own row. Sources that this decides are mailed to their rows for the next round. So
//! symmetry is folded once for a position, not for each move, and threads share no counter.
//!
//! The mail has a fixed share of the memory. When that is full, a source is held back at the cost of
//! a bit, and the next round sends for it when it has read the rest.

mod allowance;
mod mail;
mod part;
mod places;
pub(super) mod plain;
mod worker;

use allowance::Allowance;
pub(super) use allowance::{least_bytes, most_bytes};
use mail::Post;
use part::Part;
use worker::Worker;

use crate::limits::{Budget, Crew};
use crate::model::Error;
use crate::tablebase::index::{Census, Rows, Solved, Subspace, Tabulation, Verdict, Verdicts};

/// A part is small enough for its mail to be sorted in the cache, and to spread the work.
const MOST_PART_SLOTS: usize = 1 << 21;
const LEAST_PARTS_PER_THREAD: usize = 4;
/// What a thread and the game take for each column of the row in work.
const COLUMN_BYTES: usize = 24;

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
    allowance: Allowance,
    crew: Crew<'a>,
}

pub(crate) fn solve(
    rows: &dyn Rows,
    subspaces: &[Subspace],
    members: &[usize],
    solved: &Solved<'_>,
    (budget, crew): (Budget, Crew<'_>),
) -> Result<Vec<Tabulation>, Error> {
    let allowance = Allowance::new(budget, members.iter().map(|&at| subspaces[at].size).sum())?;
    let widest = members.iter().map(|&at| rows.width(at)).max().unwrap_or(0);
    let take_buffers = |_: &usize| allowance.take(widest * COLUMN_BYTES).is_ok();
    let crew = match (0..crew.threads).take_while(take_buffers).count() {
        0 => return Err(Error::Memory),
        threads => Crew { threads, ..crew },
    };
    let mut lows: Vec<_> = members.iter().map(|&at| vec![0; subspaces[at].size as usize]).collect();
    let mut sweep = Sweep { rows, cuts: vec![Cut::default(); subspaces.len()], allowance, crew };
    let mut parts = Vec::new();
    for (&subspace, low) in members.iter().zip(&mut lows) {
        let width = rows.width(subspace);
        let slots = MOST_PART_SLOTS.min(low.len() / (LEAST_PARTS_PER_THREAD * crew.threads));
        let row_bits = (slots / width).max(1).ilog2();
        sweep.cuts[subspace] = Cut { first_part: parts.len(), row_bits };
        let runs = (0..).zip(low.chunks_mut(width << row_bits));
        parts.extend(runs.map(|(at, low)| Part::new(subspace, at << row_bits, width, low)));
    }

    sweep.run(&mut parts, solved)?;

    let finish = |(): &mut (), part: &mut Part<'_>| {
        part.finish(rows, crew.watch);
        Ok(())
    };
    crew.share(parts.iter_mut(), || (), finish)?;
    let gathered: Vec<_> = members.iter().map(|&subspace| gather(&parts, subspace)).collect();
    let tabulate = |(low, (high, census))| Tabulation { table: Verdicts { low, high }, census };
    Ok(lows.into_iter().zip(gathered).map(tabulate).collect())
}

/// The high bytes and the census of a subspace, from its finished parts.
fn gather(parts: &[Part<'_>], subspace: usize) -> (Vec<u8>, Census) {
    let parts = parts.iter().filter(|part| part.subspace == subspace);
    let (mut high, mut census) = (Vec::new(), Census::default());
    parts.clone().for_each(|part| census.merge(part.census));
    let longest = Verdict::new(1, census.longest_win.max(census.longest_loss) | 1);
    if Verdicts::encode(longest).1 != 0 {
        high.reserve_exact(parts.clone().map(|part| part.low.len()).sum());
        parts.for_each(|part| high.extend(&part.high));
    }
    (high, census)
}

/// The verdict of the positions that are decided in `round`.
fn verdict_of(round: u32) -> Verdict {
    Verdict::new(if round % 2 == 1 { 1 } else { -1 }, round)
}

impl Sweep<'_> {
    fn run(&self, parts: &mut [Part<'_>], solved: &Solved<'_>) -> Result<(), Error> {
        // Until the exits have their memory, the mail's share is not known. So none is sent.
        let mut arrived = Post::new(parts.len(), self.crew.threads, 0);
        self.share(parts.iter_mut(), &arrived, |worker, part| worker.open(part, solved))?;
        for round in 0..=Verdict::MOST_PLIES {
            parts.iter_mut().for_each(Part::begin_round);
            let has_work = |(at, part): (usize, &Part<'_>)| {
                arrived.has_mail(at) || !part.overdue.is_empty() || part.has_exits_from(round)
            };
            if !parts.iter().enumerate().any(has_work) {
                return Ok(());
            }
            if Verdicts::encode(verdict_of(round)).1 != 0 {
                parts.iter_mut().try_for_each(|part| part.widen(&self.allowance))?;
            }
            arrived = self.run_round(parts, arrived, round)?;
        }
        Err(Error::Distance)
    }

    /// Reads the mail that has `arrived`, and then what was held back. Returns the next round's.
    fn run_round(
        &self,
        parts: &mut [Part<'_>],
        mut arrived: Post,
        round: u32,
    ) -> Result<Post, Error> {
        let count = parts.len();
        let new_post = || Post::new(count, self.crew.threads, self.allowance.mail_bytes());
        let sent = new_post();
        loop {
            let has_work = |(at, part): &(usize, &mut Part<'_>)| {
                arrived.has_mail(*at) || part.has_exits_in(round)
            };
            self.share(
                parts.iter_mut().enumerate().filter(has_work),
                &sent,
                |worker, (at, part)| worker.advance(part, (&arrived, at), round),
            )?;
            if parts.iter().all(|part| part.overdue.is_empty()) {
                return Ok(sent);
            }
            arrived = new_post();
            let late = parts.iter_mut().filter(|part| !part.overdue.is_empty());
            self.share(late, &arrived, |worker, part| worker.send_overdue(part))?;
        }
    }

    /// Hands each of `items` to a worker that writes to `post`.
    fn share<'p, T: Send>(
        &'p self,
        items: impl Iterator<Item = T>,
        post: &'p Post,
        work: impl Fn(&mut Worker<'p>, T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        // Counted first, so that no thread is started in vain.
        let items = Vec::from_iter(items).into_iter();
        self.crew.share(items, || Worker::new(self, post), work).map(drop)
    }
}
