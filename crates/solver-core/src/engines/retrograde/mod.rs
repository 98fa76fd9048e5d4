//! Retrograde analysis over the graph of reachable positions. `docs/loops.md` argues why it is
//! right.

mod explore;
mod horizon;
pub(crate) mod journal;
mod lists;
mod names;
mod numbering;
mod propagate;
mod reading;
mod scout;
mod sweep;
mod values;

use explore::Explorer;
pub(crate) use horizon::{answer_within, glance};
use journal::Journal;
use lists::{Lists, Replayer};
use names::Names;
pub(crate) use names::{Folding, Name};
use propagate::Unmoves;
pub(crate) use reading::{census, solution};
use scout::Scout;
use sweep::Sweep;
use values::Values;
#[cfg(feature = "database")]
pub(crate) use {
    names::Label,
    numbering::{Numbering, hash_of},
};

use crate::limits::{Budget, Crew, Measure, Meter};
use crate::model::{Error, Game, Hints, Score, Value, checked_score};

/// Fewer positions or moves are not worth starting threads for. Tests start them for any.
const THREADED_FROM: usize = if cfg!(test) { 4 } else { 16_384 };
/// If so many sweeps have not made the moves fit their room, they may take all of the budget.
const PATIENT_SWEEPS: u32 = 16;

#[cfg(feature = "database")]
type Valued<S, K> = (Label<S, K>, Value);

/// What all steps of one solve share.
pub(crate) struct Job<'a, G, H> {
    pub(crate) game: &'a G,
    pub(crate) hints: &'a H,
    pub(crate) folding: Folding,
    pub(crate) crew: Crew<'a>,
}

impl<G: Game, H: Hints<G>> Job<'_, G, H> {
    fn top_score(&self) -> Score {
        self.hints.score_range(self.game).top()
    }
}

/// The values of all positions reachable from some roots.
pub(crate) struct Graph<G: Game, H: Hints<G>> {
    names: Names<G, H::Key>,
    values: Values,
    folding: Folding,
    roots: Vec<G::State>,
    /// A depth limit left some moves unexplored. A win or a loss is then only a bound on the
    /// score, and 0 says nothing.
    is_cut: bool,
    /// What it leaves of the memory.
    budget: Budget,
}

impl<G: Game, H: Hints<G>> Graph<G, H> {
    /// Solves the positions within `depth` plies of the `roots`.
    pub(crate) fn solve(
        job: &Job<'_, G, H>,
        (roots, depth): (Vec<G::State>, Option<u32>),
        memory: usize,
        journal: Option<&mut (dyn Journal + '_)>,
    ) -> Result<Self, Error> {
        let Explorer { mut names, lists, kept, queue, mut budget, .. } =
            Explorer::explore(job, (&roots, depth), Budget::new(memory), journal)?;
        let is_cut = !queue.is_empty();
        release(job.game, queue.into(), &mut budget);
        let needs_names = !kept.is_empty();
        if !needs_names {
            names.drop_slots(&mut budget);
        }
        let values = Values::new(names.len(), lists.stakes.iter().copied().collect(), &mut budget)?;
        let replay = |index: usize, edges: &mut Vec<u32>, meter: &mut Meter<'_>| {
            let mut scout = Scout::new();
            std::mem::swap(&mut scout.edges, edges);
            scout.follow((job, &names), (&kept[index..=index], usize::MAX), meter)?;
            *edges = scout.edges;
            if scout.strangers.is_empty() { Ok(()) } else { Err(unsteady_key()) }
        };
        settle(lists, &replay, &values, (&mut budget, job.crew))?;
        release(job.game, kept, &mut budget);
        if !needs_names {
            names.restore_slots(&mut budget)?;
        }
        Ok(Self { names, values, folding: job.folding, roots, is_cut, budget })
    }

    /// The value of a position that it holds, or of any finished one.
    pub(crate) fn value(&self, rules @ (game, _): (&G, &H), state: &G::State) -> Option<Value> {
        match self.names.find(&Name::new(rules, self.folding, state), state) {
            Some(number) => Some(self.values.value(number)),
            None if game.is_over(state) => checked_score(game, state).ok().map(Value::at_end),
            None => None,
        }
    }

    /// Its unfinished positions, how many of them have keys, and the memory that it leaves.
    #[cfg(feature = "database")]
    pub(crate) fn into_values(
        mut self,
    ) -> (impl Iterator<Item = Valued<G::State, H::Key>>, usize, Budget) {
        self.names.drop_slots(&mut self.budget);
        let Self { names, values, budget, .. } = self;
        let keyed = names.keyed();
        (names.into_labels().map(move |(label, at)| (label, values.value(at))), keyed, budget)
    }
}

pub(crate) fn unsteady_key() -> Error {
    Error::Hint("a position's key is not the same on every call".into())
}

fn release<G: Game>(game: &G, states: Vec<G::State>, budget: &mut Budget) {
    budget.give_back(states.iter().map(|state| game.heap_bytes(state)).sum());
    budget.free(states);
}

/// Finds all values: by sweeps, until so few moves are left that they can be turned round.
fn settle(
    mut lists: Lists,
    replay: Replayer<'_>,
    values: &Values,
    (budget, crew): (&mut Budget, Crew<'_>),
) -> Result<(), Error> {
    let _phase = crew.watch.phase("working back", Measure::Step("sweep"));
    let mut settled = values.heaviest();
    for sweeps in 0_u32.. {
        let room = if sweeps < PATIENT_SWEEPS { lists.room(values.len()) } else { usize::MAX };
        if Unmoves::bytes(&lists, values).is_some_and(|bytes| bytes <= room.min(budget.left())) {
            Unmoves::new((&mut lists, replay), (values, settled), (*budget, crew.watch))?
                .propagate(crew)?;
            break;
        }
        crew.watch.advance(1);
        let sweep = Sweep { values, replay, settled, is_backwards: sweeps % 4 != 3 };
        // Each later change follows from one of this sweep's, and so weighs less.
        match sweep.run(&mut lists, crew)? {
            0 => break,
            heaviest_change => settled = heaviest_change - 1,
        }
        lists.squeeze(|number| values.get(number).abs() >= settled, budget);
    }
    lists.free(budget);
    Ok(())
}
