//! Whether a winning move might go round in a circle.
//!
//! Where play can loop, a move may keep a win and bring it no nearer. A move is safe if it lowers
//! the distance, or if all play after it ends: no circle is made of such moves alone. Either proof
//! can cost far more than the value, so the solver insists on one once it sees any sign of a loop.

use bestmove_hashtable::Map;

use super::Solver;
use super::plan::Task;
use crate::limits::{Allowance, Watch};
use crate::model::{Error, Evaluator, Game, Hints, Outcome, Solution};

/// The moves that a walk tries: about half a millisecond.
const WALK_MOVES: usize = 1 << 14;
/// The nodes for finding the winner's answers to the loser's other moves.
const DEFENCES: Allowance = Allowance::Nodes(1 << 13);
/// Play that can go on for longer than this may well go on for ever.
const LONG_GAME: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    Ends,
    MayLoop,
    Unknown,
}

/// The one move to follow from a position, or `None` for all.
type Guide<'a, G> = dyn FnMut(&<G as Game>::State) -> Result<Option<<G as Game>::Move>, Error> + 'a;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// What the solution's line says, or else a short walk over all play after its move.
    pub(super) fn survey_ahead(
        &self,
        &Task { state, query, watch, .. }: &Task<'_, G>,
        solution: &Solution<G::Move>,
    ) -> Result<Outlook, Error> {
        let repeats = !solution.line_complete && query.line_limit != Some(solution.line.len());
        match solution.best_move {
            _ if repeats && solution.outcome != Outcome::Draw => Ok(Outlook::MayLoop),
            // An only move is also the quickest.
            Some(mv) if !solution.is_progress_proved && self.game.moves(state).nth(1).is_some() => {
                let next = self.game.play(state, mv).into_state();
                walk(&self.game, next, watch, &mut |_| Ok(None))
            }
            _ => Ok(Outlook::Ends),
        }
    }

    /// Plays the game out as a caller would, by asking for each move: first for both players, to the
    /// end, and then for the winner alone, against as many defences as are cheap.
    pub(super) fn rehearse(
        &mut self,
        &Task { state, query, watch, .. }: &Task<'_, G>,
    ) -> Result<Outlook, Error> {
        let mut search = self.alpha_beta(watch)?;
        let game = search.game();
        for (is_loser_free, allowance) in [(false, Allowance::UNLIMITED), (true, DEFENCES)] {
            let mut guide = |state: &G::State| {
                let (outcome, best) = search.best_move(state, query)?;
                Ok(best.filter(|_| outcome == Outcome::Win || !is_loser_free))
            };
            match watch.turn(allowance, || walk(game, state.clone(), watch, &mut guide)) {
                Ok(Some(Outlook::MayLoop)) | Err(Error::Loop) => return Ok(Outlook::MayLoop),
                outlook => _ = outlook?,
            }
        }
        Ok(Outlook::Unknown)
    }
}

/// Walks depth first from `root`, until it meets a loop or a very long game, or has tried enough.
fn walk<G: Game>(
    game: &G,
    root: G::State,
    watch: &Watch,
    guide: &mut Guide<'_, G>,
) -> Result<Outlook, Error> {
    let mut moves_left = (WALK_MOVES / (1 + game.heap_bytes(&root) / 1024)).max(1);
    let (mut is_on_path, mut depth, mut meter) = (Map::new(), 0, watch.meter());
    // A position that comes with `true` is being left.
    let mut open = vec![(root, false)];
    while let Some((state, is_left)) = open.pop() {
        match is_on_path.get(&state) {
            Some(_) if is_left => depth -= 1,
            Some(true) => return Ok(Outlook::MayLoop),
            Some(false) => continue,
            None if depth == LONG_GAME => return Ok(Outlook::MayLoop),
            None => {
                depth += 1;
                open.push((state.clone(), true));
                if !game.is_over(&state)
                    && let Some(mv) = guide(&state)?
                {
                    open.push((game.play(&state, mv).into_state(), false));
                } else {
                    for mv in game.moves(&state).take(moves_left) {
                        meter.step()?;
                        moves_left -= 1;
                        open.push((game.play(&state, mv).into_state(), false));
                    }
                }
            }
        }
        is_on_path.insert(state, !is_left);
    }
    Ok(if moves_left > 0 { Outlook::Ends } else { Outlook::Unknown })
}
