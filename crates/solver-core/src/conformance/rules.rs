use super::survey::listed_moves;
use super::{Breach, Check, Promise, Spot};
use crate::model::{Game, checked_score};

/// `is_legal` may go through all moves, so of very many only the first are put to it.
const MOST_ASKED: usize = 64;

pub(super) struct RulesCheck;

impl<G: Game> Check<G> for RulesCheck {
    fn inspect(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let &Spot { state, moves, .. } = spot;
        let require = |holds, cause: &str| Promise::Rules.require(holds, format_args!("{cause}"));
        require(listed_moves(game, state) == moves, "`moves` differs from one call to the next")?;
        require(game.is_over(state) == moves.is_empty(), "`is_over` contradicts `moves`")?;
        if moves.is_empty() {
            checked_score(game, state).map_err(|error| Promise::Rules.broken(error))?;
        }
        for (index, &mv) in moves.iter().enumerate().take(MOST_ASKED) {
            require(!moves[..index].contains(&mv), "`moves` gives a move twice")?;
            require(game.is_legal(state, mv), "`is_legal` refuses a move that `moves` gives")?;
            let is_repeatable = game.play(state, mv) == game.play(state, mv);
            require(is_repeatable, "`play` differs from one call to the next")?;
        }
        Ok(())
    }
}
