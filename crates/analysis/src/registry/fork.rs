//! A position and its moves, as other games meet them: by any order of moves, and in any mirror.

use std::collections::HashMap;

use bestmove_solver_core::Side;
use bestmove_solver_core::hints::Likeness;

use super::Replay;
use crate::history::History;
use crate::playable::{Engine, Playable};

/// Of a position with more legal moves, only so many are known.
const MOST_MOVES: usize = 1 << 16;

/// A position. A way is those of its moves that lead to the same game, as mirror images do.
pub trait Fork {
    /// The moves of each way, in the order of the rules.
    fn ways(&self) -> &[Vec<String>];

    /// What `game` played when it first came here. It must have the same rules.
    fn passage(&self, game: &dyn Replay) -> Option<Passage>;

    /// Whether `line` ends here, and which way leads to its end.
    fn place_of(&self, line: &dyn Replay) -> (bool, Option<usize>);

    /// Whether `game` has the same rules.
    fn serves(&self, game: &dyn Replay) -> bool;
}

/// How a game went through a [`Fork`].
#[derive(Debug)]
pub struct Passage {
    /// The index of its way, if that is known.
    pub(crate) way: Option<usize>,
    /// Who moved.
    pub(crate) side: Side,
    /// The move, if the board stood the same way round.
    pub(crate) mv: Option<String>,
}

pub(super) struct TypedFork<G: Playable> {
    here: History<G>,
    engine: Engine<G>,
    likeness: Likeness<G::State>,
    /// By where it leads, and whether the same side moves again.
    indices: HashMap<(Likeness<G::State>, bool), usize>,
    ways: Vec<Vec<String>>,
}

impl<G: Playable> TypedFork<G> {
    pub(super) fn new(here: &History<G>) -> Self {
        let History { game, now, .. } = here;
        let (engine, mut indices, mut ways) = (G::clone(game).engine(), HashMap::new(), Vec::new());
        for mv in game.moves(&now.state).take(MOST_MOVES) {
            let next = here.after(now, mv);
            let key = (engine.0.likeness(&next.state), next.side == now.side);
            let way = *indices.entry(key).or_insert(ways.len());
            ways.resize_with(indices.len(), Vec::new);
            ways[way].push(game.format_move(mv));
        }
        Self { here: here.clone(), likeness: engine.0.likeness(&now.state), engine, indices, ways }
    }
}

impl<G: Playable> Fork for TypedFork<G> {
    fn ways(&self) -> &[Vec<String>] {
        &self.ways
    }

    fn passage(&self, game: &dyn Replay) -> Option<Passage> {
        let (history, here) = (game.history::<G>()?, &self.here.now.state);
        let commentary = history.game.commentary();
        // Counting squares is much quicker than turning a board.
        let empties = commentary.empties(here);
        let is_here = |state: &G::State| {
            commentary.empties(state) == empties && self.engine.0.likeness(state) == self.likeness
        };
        let (turn, &mv) = history.turns().zip(&history.moves).find(|it| is_here(&it.0.state))?;
        let next = history.after(&turn, mv);
        let key = (self.engine.0.likeness(&next.state), next.side == turn.side);
        let mv = (turn.state == *here).then(|| history.game.format_move(mv));
        Some(Passage { way: self.indices.get(&key).copied(), side: turn.side, mv })
    }

    fn place_of(&self, line: &dyn Replay) -> (bool, Option<usize>) {
        let Some(line) = line.history::<G>() else { return (false, None) };
        let end = self.engine.0.likeness(&line.now.state);
        let way = |is_again| self.indices.get(&(end.clone(), is_again)).copied();
        (end == self.likeness, way(false).or_else(|| way(true)))
    }

    fn serves(&self, game: &dyn Replay) -> bool {
        game.history::<G>().is_some_and(|it| it.has_rules_of(&self.here))
    }
}
