//! Solves a group position by position. It needs no [`Rows`](crate::tablebase::Rows), and checks them.
//!
//! It counts no moves, so mirror images cannot upset it. Round `n` looks again at each position
//! that might be decided in `n` plies, and reads only verdicts of earlier rounds.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use crate::limits::Crew;
use crate::model::Error;
use crate::tablebase::index::{
    Cells, Census, Indexed, Slot, Solved, Tabulation, Verdict, Verdicts,
};

/// Slots that a thread takes at a time.
const BATCH: usize = 4096;

/// What it takes for each slot, at most: its cell, and its places on the agenda.
pub(crate) const WORKING_BYTES: u64 = (size_of::<Cell>() + 2 * size_of::<Slot>()) as u64;

#[derive(Default)]
struct Cell {
    /// The bytes of the verdict.
    bytes: AtomicU16,
    /// The last round for which an un-move put it on the agenda.
    called: AtomicU16,
}

/// The slots to look at in each round.
type Agenda = BTreeMap<u32, Vec<Slot>>;

struct Group<'a, G> {
    game: &'a G,
    solved: &'a Solved<'a>,
    /// For each subspace of the group.
    cells: Vec<Option<Vec<Cell>>>,
}

pub(crate) fn solve<G: Indexed>(
    game: &G,
    members: &[usize],
    solved: &Solved<'_>,
    crew: Crew<'_>,
) -> Result<Vec<Tabulation>, Error> {
    let size = |subspace: usize| game.subspaces()[subspace].size;
    let blank = |subspace| (0..size(subspace)).map(|_| Cell::default()).collect();
    let cells = (0..game.subspaces().len()).map(|at| members.contains(&at).then(|| blank(at)));
    let group = Group { game, solved, cells: cells.collect() };

    let batches = members.iter().flat_map(|&subspace| {
        (0..size(subspace)).step_by(BATCH).map(move |index| Slot { subspace, index })
    });
    let mut found = crew.share(batches, Agenda::new, |agenda, first| {
        let indices = first.index..size(first.subspace).min(first.index + BATCH as u64);
        crew.watch.count(indices.end - indices.start);
        indices.into_iter().try_for_each(|index| group.visit(Slot { index, ..first }, 0, agenda))
    })?;
    let mut agenda = Agenda::new();
    loop {
        for (round, slots) in found.into_iter().flatten() {
            agenda.entry(round).or_default().extend(slots);
        }
        let Some((round, slots)) = agenda.pop_first() else { break };
        if round > Verdict::MOST_PLIES {
            return Err(Error::Distance);
        }
        found = crew.share(slots.chunks(BATCH), Agenda::new, |agenda, slots| {
            slots.iter().try_for_each(|&slot| group.visit(slot, round, agenda))
        })?;
    }
    members.iter().map(|&subspace| group.tabulate(subspace)).collect()
}

impl<G: Indexed> Group<'_, G> {
    /// `None` outside the group.
    fn cell(&self, slot: Slot) -> Option<&Cell> {
        self.cells.get(slot.subspace)?.as_ref()?.get(slot.index as usize)
    }

    /// A position that is not decided yet reads as a draw.
    fn verdict(&self, slot: Slot) -> Result<Verdict, Error> {
        let Some(cell) = self.cell(slot) else { return self.solved.verdict(slot) };
        let [low, high] = cell.bytes.load(Relaxed).to_le_bytes();
        Ok(Cells { low: &[low], high: &[high] }.get(0))
    }

    /// Decides `slot` if its distance is `round`, or notes a later round in which it may be.
    fn visit(&self, slot: Slot, round: u32, agenda: &mut Agenda) -> Result<(), Error> {
        let Some(cell) = self.cell(slot).filter(|cell| cell.bytes.load(Relaxed) == 0) else {
            return Ok(());
        };
        let state = self.game.unrank(slot);
        let verdict = Verdict::of_moves(self.game, &state, |child| self.verdict(child))?;
        match verdict.plies() {
            Some(plies) if plies > round => agenda.entry(plies).or_default().push(slot),
            Some(_)
                if cell
                    .bytes
                    .swap(u16::from_le_bytes(Verdicts::encode(verdict).into()), Relaxed)
                    == 0 =>
            {
                let parents =
                    self.game.unmoves(&state).filter_map(|parent| self.game.rank(&parent));
                let next = round as u16 + 1;
                let is_due = |cell: &Cell| {
                    cell.bytes.load(Relaxed) == 0 && cell.called.swap(next, Relaxed) != next
                };
                let is_open = |parent: &Slot| self.cell(*parent).is_some_and(is_due);
                agenda.entry(round + 1).or_default().extend(parents.filter(is_open));
            }
            _ => {}
        }
        Ok(())
    }

    /// Un-moves never lead to a spare slot, so each takes the verdict of its original.
    fn tabulate(&self, subspace: usize) -> Result<Tabulation, Error> {
        let mut census = Census::default();
        let verdict = |index| {
            let slot = Slot { subspace, index };
            let original = self.game.rank(&self.game.unrank(slot));
            let original =
                original.ok_or_else(|| Error::Hint("a slot's position has no rank".into()))?;
            let verdict = self.verdict(original)?;
            census.record(verdict, u64::from(original == slot));
            Ok(verdict)
        };
        let table =
            (0..self.game.subspaces()[subspace].size).map(verdict).collect::<Result<_, Error>>()?;
        Ok(Tabulation { table, census })
    }
}
