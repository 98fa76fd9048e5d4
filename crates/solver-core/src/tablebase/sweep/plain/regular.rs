//! The shortcuts for a game in which turns alternate and finished positions have ranks.
//!
//! A move to a lost position wins, so a win is written without a look at the other moves. It may be
//! written before its round, and bettered until then. Any other position can only turn out lost, and
//! the first move that does not lose ends that look.

use std::sync::atomic::Ordering::Relaxed;

use super::{BATCH, Due, Group, read};
use crate::limits::{Crew, Measure};
use crate::model::Error;
use crate::tablebase::index::{Indexed, Slot, Verdict};

impl<G: Indexed> Group<'_, G> {
    /// Writes what is known without the group's own verdicts, and calls only those slots.
    pub(super) fn open(&self, members: &[usize], crew: Crew<'_>) -> Result<(), Error> {
        let batches = Vec::from_iter(self.batches());
        let _phase = crew.watch.phase("finding the ends", Measure::Of(batches.len() as u64));
        let open_batch = |(): &mut (), (first, due): (Slot, &Due)| {
            let (sheet, subspace) =
                (&self.sheets[first.subspace], &self.game.subspaces()[first.subspace]);
            let has_exits = subspace.leads_to.iter().any(|to| !members.contains(to));
            let has_loops = subspace.leads_to.iter().any(|to| members.contains(to));
            let (end, mut soonest) = (subspace.size.min(first.index + BATCH as u64), Due::NEVER);
            for index in first.index..end {
                let state = self.game.unrank(Slot { index, ..first });
                let outside =
                    |to| self.cell(to).map_or_else(|| self.verdict(to), |_| Ok(Verdict::DRAW));
                let verdict = match has_exits || self.game.is_over(&state) {
                    true => Verdict::of_moves(self.game, &state, outside)?,
                    false => Verdict::DRAW,
                };
                if verdict.plies() > Some(Verdict::MOST_PLIES) {
                    return Err(Error::Distance);
                }
                sheet.write(index as usize, verdict);
                let round =
                    verdict.plies().filter(|_| has_loops).map_or(Due::NEVER, |it| it as u16);
                sheet.slots_due[index as usize].0.store(round, Relaxed);
                soonest = soonest.min(round);
            }
            due.0.store(soonest, Relaxed);
            crew.watch.count(end - first.index);
            crew.watch.advance(1);
            Ok(())
        };
        crew.share(batches.into_iter(), || (), open_batch).map(drop)
    }

    /// Takes back the moves into `slot` if its distance is `round`, or notes when that may be.
    pub(super) fn visit_regular(&self, slot: Slot, round: u32) -> Result<(), Error> {
        let (sheet, index) = (&self.sheets[slot.subspace], slot.index as usize);
        let (state, mut verdict) = (self.game.unrank(slot), read(&sheet.verdicts[index]));
        if verdict == Verdict::DRAW {
            verdict = self.loss(&state)?;
        }
        match verdict.plies() {
            Some(plies) if plies > round => sheet.call(index, plies),
            Some(plies) if plies == round => {
                sheet.write(index, verdict);
                self.take_back(&state, verdict.before_reply(), round + 1);
            }
            _ => {}
        }
        Ok(())
    }

    /// The verdict of an unfinished position if all its moves lose, and otherwise a draw.
    fn loss(&self, state: &G::State) -> Result<Verdict, Error> {
        let mut best = Verdict::LOST;
        for mv in self.game.moves(state) {
            let Some(slot) = self.game.rank(self.game.play(state, mv).state()) else {
                return Err(Error::Hint("a move leaves the numbered positions".into()));
            };
            best = best.max(self.verdict(slot)?.before_reply());
            if best >= Verdict::DRAW {
                return Ok(Verdict::DRAW);
            }
        }
        Ok(if best == Verdict::LOST { Verdict::DRAW } else { best })
    }

    /// Tells the positions with a move to `state` that this move has `verdict`.
    fn take_back(&self, state: &G::State, verdict: Verdict, round: u32) {
        for parent in self.game.unmoves(state) {
            let Some(slot) = self.game.rank(&parent) else { continue };
            let Some(known) = self.cell(slot).map(read) else { continue };
            let (sheet, index) = (&self.sheets[slot.subspace], slot.index as usize);
            if verdict > Verdict::DRAW && known >= Verdict::DRAW && verdict > known {
                sheet.write(index, verdict);
                sheet.call(index, round);
            } else if known == Verdict::DRAW && u32::from(sheet.slots_due[index].round()) != round {
                sheet.call(index, round);
            }
        }
    }
}
