//! Games in the textbook's form: `to_move` says whose turn it is, and scores are for the first player.
//!
//! A game of one form is easily taken for one of the other, so this also looks for the signs of that.

use bestmove_solver_core::{Game, Score, Side};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::intern;
use pyo3::prelude::*;

use super::answers::quoted;
use super::game::Hosted;
use super::graph::{Graph, Id, ROOT};
use crate::errors::GameError;

type Object<'py> = Bound<'py, PyAny>;

/// The random games that are played to see how a game ends, and their moves in all.
const TRIAL_GAMES: usize = 32;
const TRIAL_PLIES: usize = 1000;

/// Calls a function of `_textbook.py`.
fn helper<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl pyo3::call::PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    py.import("bestmove._textbook")?.call_method1(name, arguments)
}

/// What `to_move` calls the first player, if `game` has that method.
pub(super) fn first_player(game: &Object<'_>) -> PyResult<Option<Py<PyAny>>> {
    let first = helper(game.py(), "first_player", (game,))?;
    Ok((!first.is_none()).then(|| first.unbind()))
}

impl Graph {
    /// Whose turn it is, in a game that says.
    #[inline]
    pub(super) fn side(&mut self, py: Python<'_>, id: Id) -> PyResult<Option<Side>> {
        if self.players.is_empty() {
            return Ok(None);
        }
        let side = self.nodes[id as usize].side.map_or_else(|| self.ask_side(py, id), Ok)?;
        Ok(Some(*self.nodes[id as usize].side.insert(side)))
    }

    fn ask_side(&mut self, py: Python<'_>, id: Id) -> PyResult<Side> {
        let player = self.ask(intern!(py, "to_move"), id)?;
        for (index, known) in self.players.iter().enumerate() {
            if player.eq(known)? {
                return Ok(Side::of(index));
            }
        }
        if self.players.len() == 1 && !player.is_none() && self.has_moves(py, id)? {
            self.players.push(player.unbind());
            return Ok(Side::Second);
        }
        // It may be nobody's turn at the end.
        if !self.has_moves(py, id)? {
            return Ok(Side::Second);
        }
        let known: Vec<_> = self.players.iter().map(|it| quoted(it.bind(py))).collect();
        Err(GameError::new_err(format!(
            "to_move() returned {} besides {}; give one of two players",
            quoted(&player),
            known.join(" and ")
        )))
    }

    fn has_moves(&mut self, py: Python<'_>, id: Id) -> PyResult<bool> {
        Ok(!self.edges(py, id)?.is_empty())
    }

    /// Whether the game's numbers for this position are those of the player who is not to move.
    pub(super) fn is_reversed(&mut self, py: Python<'_>, id: Id) -> PyResult<bool> {
        Ok(self.side(py, id)? == Some(Side::Second))
    }

    /// The side to move in each position, if the moves so far never reach one with both.
    fn sides_so_far(&self) -> Option<Vec<Side>> {
        let mut sides = vec![None; self.nodes.len()];
        sides[ROOT as usize] = Some(Side::First);
        let origins = self.nodes.iter().filter_map(|node| node.origin);
        for edge in origins.chain(0..self.edge_count() as u32) {
            let Some(next) = self.played(edge) else { continue };
            let mover: Side = sides[self.source(edge) as usize]?;
            let side = if next.sign() > 0 { mover } else { mover.opponent() };
            if *sides[next.into_state() as usize].get_or_insert(side) != side {
                return None;
            }
        }
        sides.into_iter().collect()
    }

    /// The endings so far that are no draws, with their scores for the player to move.
    fn decisive_endings(&self) -> impl Iterator<Item = (usize, Score)> {
        let scores = self.nodes.iter().enumerate().filter_map(|(id, it)| Some((id, it.score?)));
        scores.filter(|&(_, score)| score != 0)
    }

    /// The first player's score, if it is the same in all decisive endings, whoever moved last.
    fn foregone_score(&self, side_at: impl Fn(usize) -> Side) -> Option<Score> {
        let endings = self.decisive_endings().map(|(id, it)| (side_at(id), side_at(id).orient(it)));
        let endings: Vec<_> = endings.collect();
        let &(first_side, first_score) = endings.first()?;
        let is_foregone = endings.iter().any(|&(side, _)| side != first_side)
            && endings.iter().all(|&(_, score)| score == first_score);
        is_foregone.then_some(first_score)
    }

    /// Warns of a game without `to_move` whose scores seem to be for one player all the same.
    pub(super) fn warn_if_one_sided(&self, py: Python<'_>) -> PyResult<()> {
        /// Past `ask` and the verb, to the user's own line.
        const STACK_LEVEL: u32 = 3;
        let has_score = |sign| self.decisive_endings().any(|(_, it)| it.signum() == sign);
        if !self.players.is_empty() || !has_score(1) || !has_score(-1) {
            return Ok(());
        }
        let sides = self.sides_so_far();
        let Some(score) = sides.and_then(|it| self.foregone_score(|id| it[id])) else {
            return Ok(());
        };
        let message = format!(
            "the {} player wins every ending so far, as final_score() counts for the player to \
             move; if it counts for the first player, give the game a to_move(state)",
            if score > 0 { "first" } else { "second" }
        );
        let arguments = (message, py.get_type::<PyRuntimeWarning>(), STACK_LEVEL);
        py.import("warnings")?.call_method1("warn", arguments).map(drop)
    }
}

/// Plays random games, so that the graph has endings, until two of them differ for the first player.
/// Without `wants_endings` it only plays until the second player's turn.
pub(super) fn play_trials(game: &Hosted, wants_endings: bool) {
    let (mut id, mut side, mut random) = (ROOT, Side::First, 1_u64);
    let (mut games, mut first_score) = (0, None);
    for _ in 0..TRIAL_PLIES {
        let moves: Vec<_> = game.moves(&id).collect();
        if moves.is_empty() {
            let score = side.orient(game.final_score(&id));
            (id, side, games) = (ROOT, Side::First, games + 1);
            if games == TRIAL_GAMES || (score != 0 && *first_score.get_or_insert(score) != score) {
                return;
            }
        } else if side == Side::Second && !wants_endings {
            return;
        } else {
            random = random.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
            let next = game.play(&id, moves[(random >> 33) as usize % moves.len()]);
            (id, side) = (next.into_state(), if next.sign() > 0 { side } else { side.opponent() });
        }
    }
}

/// The names of the two sides of a `game` that has `to_move`, and whose root is its start. One whose
/// scores seem to be for the player to move is refused.
pub(super) fn side_names(game: &Hosted) -> [String; 2] {
    let is_declared = game.with(|graph, py| helper(py, "is_declared", (&graph.game,))?.is_truthy());
    play_trials(game, !is_declared);
    game.with(|graph, py| {
        let side_at = |id: usize| graph.nodes[id].side.unwrap_or(Side::First);
        let is_foregone = graph.foregone_score(side_at).is_some();
        let sizes: Vec<_> = graph.decisive_endings().map(|(_, score)| score.abs()).collect();
        let has_margins = sizes.iter().any(|&size| size != sizes[0]);
        helper(py, "require_form", (&graph.game, is_foregone, has_margins))?;
        helper(py, "side_names", (&graph.players,))?.extract()
    })
}
