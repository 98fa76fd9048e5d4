//! Solves a group position by position. It needs no [`Rows`](crate::tablebase::Rows), and checks them.
//!
//! It counts no moves, so mirror images cannot upset it. Round `n` looks again at each position
//! that might be decided in `n` plies. A [regular](Indexed::is_regular) game takes shortcuts.

mod regular;

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use crate::limits::{Budget, Crew, Measure, Meter};
use crate::model::Error;
use crate::tablebase::index::{
    Cells, Census, Indexed, Slot, Solved, Tabulation, Verdict, Verdicts,
};

/// Slots that a thread takes at a time.
const BATCH: usize = 1024;
/// For each slot: its verdict, and first its [`Due`] and later its bytes in the finished table.
const SLOT_BYTES: usize = 4;

/// The next round in which to look at something. A thread that clears it sees all that was written
/// before it was set.
#[derive(Default)]
struct Due(AtomicU16);

impl Due {
    const NEVER: u16 = u16::MAX;

    #[inline]
    fn round(&self) -> u16 {
        self.0.load(Acquire)
    }

    #[inline]
    fn no_later_than(&self, round: u16) {
        self.0.fetch_min(round, AcqRel);
    }

    #[inline]
    fn clear(&self) {
        self.0.swap(Self::NEVER, AcqRel);
    }
}

/// One subspace in work.
struct Sheet {
    /// The two bytes of each verdict.
    verdicts: Vec<AtomicU16>,
    slots_due: Vec<Due>,
    batches_due: Vec<Due>,
}

impl Sheet {
    fn new(size: usize, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self {
            verdicts: budget.filled_table(size, AtomicU16::default)?,
            slots_due: budget.filled_table(size, Due::default)?,
            batches_due: (0..size.div_ceil(BATCH)).map(|_| Due::default()).collect(),
        })
    }

    #[inline]
    fn write(&self, index: usize, verdict: Verdict) {
        self.verdicts[index].store(u16::from_le_bytes(Verdicts::encode(verdict).into()), Relaxed);
    }

    #[inline]
    fn call(&self, index: usize, round: u32) {
        self.slots_due[index].no_later_than(round as u16);
        self.batches_due[index / BATCH].no_later_than(round as u16);
    }
}

#[inline]
fn read(cell: &AtomicU16) -> Verdict {
    let [low, high] = cell.load(Relaxed).to_le_bytes();
    Cells { low: &[low], high: &[high][..usize::from(high != 0)] }.get(0)
}

struct Group<'a, G> {
    game: &'a G,
    solved: &'a Solved<'a>,
    /// For each subspace of the game; empty outside the group.
    sheets: Vec<Sheet>,
}

pub(crate) fn solve<G: Indexed>(
    game: &G,
    members: &[usize],
    solved: &Solved<'_>,
    (mut budget, crew): (Budget, Crew<'_>),
) -> Result<Vec<Tabulation>, Error> {
    let size = |subspace: usize| game.subspaces()[subspace].size as usize;
    // A group that cannot fit is refused before any of it is allocated.
    members.iter().try_fold(budget, |mut left, &at| {
        left.take(size(at).saturating_mul(SLOT_BYTES)).map(|()| left)
    })?;
    let sheet = |at| Sheet::new(if members.contains(&at) { size(at) } else { 0 }, &mut budget);
    let sheets = (0..game.subspaces().len()).map(sheet).collect::<Result<_, _>>()?;
    let mut group = Group { game, solved, sheets };

    if game.is_regular() {
        group.open(members, crew)?;
    }
    let _phase = crew.watch.phase("working back", Measure::Step("round"));
    while let Some(round) = group.next_round() {
        crew.watch.advance(1);
        if u32::from(round) > Verdict::MOST_PLIES {
            return Err(Error::Distance);
        }
        let batches = group.batches().filter(|(_, due)| due.round() == round);
        let batches = Vec::from_iter(batches.map(|(first, _)| first)).into_iter();
        crew.share(
            batches,
            || crew.watch.meter(),
            |meter, first| {
                // Progress is counted in slots, once for each.
                let slots = BATCH.min(size(first.subspace) - first.index as usize);
                crew.watch.count(if round == 0 && !game.is_regular() { slots as u64 } else { 0 });
                group.visit_batch(first, slots, round, meter)
            },
        )?;
    }
    group.sheets.iter_mut().for_each(|sheet| sheet.slots_due = Vec::new());
    members.iter().map(|&subspace| group.tabulate(subspace, crew)).collect()
}

impl<G: Indexed> Group<'_, G> {
    /// The first slot of each batch, and when that batch is due.
    fn batches(&self) -> impl Iterator<Item = (Slot, &Due)> {
        self.sheets.iter().enumerate().flat_map(|(subspace, sheet)| {
            (0..).step_by(BATCH).map(move |index| Slot { subspace, index }).zip(&sheet.batches_due)
        })
    }

    fn next_round(&self) -> Option<u16> {
        self.batches().map(|(_, due)| due.round()).min().filter(|&round| round != Due::NEVER)
    }

    /// `None` outside the group.
    fn cell(&self, slot: Slot) -> Option<&AtomicU16> {
        self.sheets.get(slot.subspace)?.verdicts.get(slot.index as usize)
    }

    fn is_undecided(&self, slot: Slot) -> bool {
        self.cell(slot).is_some_and(|cell| cell.load(Relaxed) == 0)
    }

    /// A position that is not decided yet reads as a draw.
    #[inline]
    fn verdict(&self, slot: Slot) -> Result<Verdict, Error> {
        self.cell(slot).map_or_else(|| self.solved.verdict(slot), |cell| Ok(read(cell)))
    }

    fn visit_batch(
        &self,
        first: Slot,
        slots: usize,
        round: u16,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (sheet, start) = (&self.sheets[first.subspace], first.index as usize);
        let (mut next, mut due_now) = (Due::NEVER, Vec::new());
        sheet.batches_due[start / BATCH].clear();
        for (index, due) in (first.index..).zip(&sheet.slots_due[start..][..slots]) {
            match due.round() {
                later if later > round => next = next.min(later),
                _ => {
                    due.clear();
                    due_now.push(Slot { index, ..first });
                }
            }
        }
        sheet.batches_due[start / BATCH].no_later_than(next);
        if self.game.is_regular() {
            return self.visit_regular(&due_now, round.into(), meter);
        }
        due_now
            .iter()
            .try_for_each(|&slot| meter.step().and_then(|()| self.visit(slot, round.into())))
    }

    /// Decides `slot` if its distance is `round`, or notes a later round in which it may be.
    fn visit(&self, slot: Slot, round: u32) -> Result<(), Error> {
        if !self.is_undecided(slot) {
            return Ok(());
        }
        let (sheet, state) = (&self.sheets[slot.subspace], self.game.unrank(slot));
        let verdict = Verdict::of_moves(self.game, &state, |child| self.verdict(child))?;
        match verdict.plies() {
            Some(plies) if plies > round => sheet.call(slot.index as usize, plies),
            Some(_) => {
                sheet.write(slot.index as usize, verdict);
                let parents = self.game.unmoves(&state).filter_map(|it| self.game.rank(&it));
                for parent in parents.filter(|&parent| self.is_undecided(parent)) {
                    self.sheets[parent.subspace].call(parent.index as usize, round + 1);
                }
            }
            None => {}
        }
        Ok(())
    }

    /// Un-moves never lead to a spare slot, so each takes the verdict of its original.
    fn tabulate(&self, subspace: usize, crew: Crew<'_>) -> Result<Tabulation, Error> {
        let size = self.sheets[subspace].verdicts.len();
        let mut table = Verdicts { low: vec![0; size], high: vec![0; size] };
        let batches = table.low.chunks_mut(BATCH).zip(table.high.chunks_mut(BATCH)).enumerate();
        let counted = crew.share(batches, Census::default, |census, (batch, (low, high))| {
            for (index, (low, high)) in ((batch * BATCH) as u64..).zip(low.iter_mut().zip(high)) {
                let slot = Slot { subspace, index };
                let original = self.game.rank(&self.game.unrank(slot));
                let original =
                    original.ok_or_else(|| Error::Hint("a slot's position has no rank".into()))?;
                let verdict = self.verdict(original)?;
                census.record(verdict, u64::from(original == slot));
                (*low, *high) = Verdicts::encode(verdict);
            }
            Ok(())
        })?;
        if table.high.iter().all(|&byte| byte == 0) {
            table.high = Vec::new();
        }
        let mut census = Census::default();
        counted.into_iter().for_each(|part| census.merge(part));
        Ok(Tabulation { table, census })
    }
}
