//! The shortcuts for a game in which turns alternate and finished positions have ranks.
//!
//! A move to a lost position wins, so a win is written without a look at the other moves. It may be
//! written before its round, and bettered until then. Any other position can only turn out lost, and
//! the first move that does not lose ends that look.

use std::sync::atomic::Ordering::Relaxed;

use bestmove_hashtable::advice::prefetch;

use super::{BATCH, Due, Group, read};
use crate::limits::{Crew, Measure, Meter};
use crate::model::Error;
use crate::tablebase::index::{Indexed, Slot, Verdict};

/// So many positions wait for memory together.
const WARMED: usize = 32;
/// A look takes so many moves at first, and then so many at a time.
const FIRST_MOVES: usize = 2;
const LATER_MOVES: usize = 4;

impl<G: Indexed> Group<'_, G> {
    /// Writes what is known without the group's own verdicts, and calls only those slots.
    pub(super) fn open(&self, members: &[usize], crew: Crew<'_>) -> Result<(), Error> {
        let batches = Vec::from_iter(self.batches());
        let _phase = crew.watch.phase("finding the ends", Measure::Of(batches.len() as u64));
        let open_batch = |slots: &mut Vec<Slot>, (first, due): (Slot, &Due)| {
            let (sheet, subspace) =
                (&self.sheets[first.subspace], &self.game.subspaces()[first.subspace]);
            let has_exits = subspace.leads_to.iter().any(|to| !members.contains(to));
            let has_loops = subspace.leads_to.iter().any(|to| members.contains(to));
            let (end, mut soonest) = (subspace.size.min(first.index + BATCH as u64), Due::NEVER);
            for index in first.index..end {
                let state = self.game.unrank(Slot { index, ..first });
                let verdict = match self.game.is_over(&state) {
                    true => Verdict::at_end(self.game, &state)?,
                    false if has_exits => self.best_exit(&state, slots)?,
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
        crew.share(batches.into_iter(), Vec::new, open_batch).map(drop)
    }

    /// The best move of a position, where the group's own slots all read as draws.
    fn best_exit(&self, state: &G::State, slots: &mut Vec<Slot>) -> Result<Verdict, Error> {
        slots.clear();
        self.rank_moves(state, &mut self.game.moves(state), slots)?;
        let of_move = |&to| self.cell(to).map_or_else(|| self.verdict(to), |_| Ok(Verdict::DRAW));
        slots.iter().try_fold(Verdict::LOST, |best, to| Ok(best.max(of_move(to)?.before_reply())))
    }

    /// Adds the slot that each of `moves` leads to.
    #[inline]
    fn rank_moves(
        &self,
        state: &G::State,
        moves: impl Iterator<Item = G::Move>,
        slots: &mut Vec<Slot>,
    ) -> Result<(), Error> {
        for mv in moves {
            let slot = self.game.rank(self.game.play(state, mv).state());
            slots.push(
                slot.ok_or_else(|| Error::Hint("a move leaves the numbered positions".into()))?,
            );
        }
        Ok(())
    }

    /// Takes back the moves into each of `slots` whose distance is `round`. For the others it notes
    /// when that may be.
    pub(super) fn visit_regular(
        &self,
        slots: &[Slot],
        round: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (mut looks, mut ahead, mut states) = (Vec::new(), Vec::new(), Vec::new());
        for slots in slots.chunks(WARMED) {
            states.extend(slots.iter().map(|&slot| self.game.unrank(slot)));
            // Most looks end at one of the first moves.
            for (&slot, state) in slots.iter().zip(&states) {
                let is_open = self.is_undecided(slot);
                let moves = is_open.then(|| self.game.moves(state).take(FIRST_MOVES));
                moves.map_or(Ok(()), |moves| self.rank_moves(state, moves, &mut ahead))?;
                looks.push((ahead.len(), is_open));
            }
            ahead.iter().filter_map(|&slot| self.cell(slot)).for_each(|cell| prefetch(cell));
            let (mut start, mut news) = (0, Vec::with_capacity(WARMED * WARMED));
            for ((&slot, state), (end, is_open)) in
                slots.iter().zip(states.drain(..)).zip(looks.drain(..))
            {
                meter.step()?;
                let firsts = &ahead[std::mem::replace(&mut start, end)..end];
                let verdict =
                    if is_open { self.loss(&state, firsts)? } else { self.verdict(slot)? };
                let (sheet, index) = (&self.sheets[slot.subspace], slot.index as usize);
                match verdict.plies() {
                    Some(plies) if plies > round => sheet.call(index, plies),
                    Some(plies) if plies == round => {
                        sheet.write(index, verdict);
                        for parent in self.game.unmoves(&state) {
                            news.extend(
                                self.game.rank(&parent).map(|it| (it, verdict.before_reply())),
                            );
                        }
                    }
                    _ => {}
                }
            }
            ahead.clear();
            self.tell(news, round + 1);
        }
        Ok(())
    }

    /// The verdict of an unfinished position if all its moves lose, and otherwise a draw. Its first
    /// moves lead to `firsts`.
    #[inline]
    fn loss(&self, state: &G::State, firsts: &[Slot]) -> Result<Verdict, Error> {
        let best_of = |slots: &[Slot], best: Verdict| {
            slots
                .iter()
                .try_fold(best, |best, &to| self.verdict(to).map(|it| best.max(it.before_reply())))
        };
        let mut best = best_of(firsts, Verdict::LOST)?;
        if firsts.is_empty() || best >= Verdict::DRAW {
            return Ok(Verdict::DRAW);
        }
        let (mut moves, mut slots) =
            (self.game.moves(state).skip(firsts.len()), Vec::with_capacity(LATER_MOVES));
        while best < Verdict::DRAW {
            slots.clear();
            self.rank_moves(state, moves.by_ref().take(LATER_MOVES), &mut slots)?;
            if slots.is_empty() {
                return Ok(best);
            }
            best = best_of(&slots, best)?;
        }
        Ok(Verdict::DRAW)
    }

    /// Tells each slot that one of its moves has this verdict, of `round` plies.
    fn tell(&self, mut news: Vec<(Slot, Verdict)>, round: u32) {
        let mut len = 0;
        for at in 0..news.len() {
            let (slot, verdict) = news[at];
            let known = self.cell(slot).map_or(Verdict::LOST, read);
            news[len] = (slot, verdict);
            len +=
                usize::from((known == Verdict::DRAW) | (known > Verdict::DRAW) & (verdict > known));
        }
        let place = |slot: Slot| (&self.sheets[slot.subspace], slot.index as usize);
        for (sheet, index) in news[..len].iter().map(|&(slot, _)| place(slot)) {
            prefetch(&sheet.slots_due[index]);
        }
        for ((sheet, index), verdict) in news[..len].iter().map(|&(slot, it)| (place(slot), it)) {
            if verdict > Verdict::DRAW {
                sheet.write(index, verdict);
            }
            if u32::from(sheet.slots_due[index].round()) != round {
                sheet.call(index, round);
            }
        }
    }
}
