//! Reads answers out of a table that holds the value and the distance of every position.

use super::line;
use crate::limits::{Query, Watch};
use crate::model::{Error, Game, Method, MoveValue, Solution, Value};

/// Gives a position's value, if it is held. Only a look-up in a file can fail.
type LookUp<'a, S> = &'a dyn Fn(&S) -> Result<Option<Value>, Error>;

fn contradiction() -> Error {
    Error::Hint("two positions that differ in value share a key or a rank".into())
}

fn move_value<G: Game>(
    game: &G,
    state: &G::State,
    mv: G::Move,
    table: LookUp<'_, G::State>,
) -> Result<Option<Value>, Error> {
    let next = game.play(state, mv);
    Ok(table(next.state())?.map(|value| value.before_move(next.sign())))
}

/// The first of the `legal` moves that keeps the value and the distance of `state`.
pub(crate) fn best_move<G: Game>(
    game: &G,
    state: &G::State,
    legal: &[G::Move],
    table: LookUp<'_, G::State>,
) -> Result<G::Move, Error> {
    let best = table(state)?.map(Value::rank);
    for &mv in legal {
        if move_value(game, state, mv, table)?.map(Value::rank) == best {
            return Ok(mv);
        }
    }
    Err(contradiction())
}

/// The solution of `root`, from a table that holds its value.
pub(crate) fn read<G: Game>(
    game: &G,
    root: &G::State,
    query: &Query,
    (method, watch): (Method, &Watch),
    table: LookUp<'_, G::State>,
) -> Result<Solution<G::Move>, Error> {
    let value = table(root)?.ok_or_else(contradiction)?;
    let may_repeat = method != Method::Search && value.score == 0;
    let mut choose = |state: &G::State, legal: &[G::Move]| best_move(game, state, legal, table);
    let line =
        line::follow(game, root, query, may_repeat, &|it| game.moves(it).collect(), &mut choose)?;
    let moves = game.moves(root).take_while(|_| query.all_moves).map(|mv| {
        let value = move_value(game, root, mv, table)?.ok_or_else(contradiction)?;
        let (outcome, plies) = (value.outcome(), value.distance());
        Ok(MoveValue { mv, outcome, score: Some(value.score), plies })
    });
    Ok(Solution {
        outcome: value.outcome(),
        score: Some(value.score),
        plies: value.distance(),
        best_move: line.best_move,
        is_progress_proved: true,
        line: line.moves,
        line_complete: line.complete,
        moves: moves.collect::<Result<_, Error>>()?,
        method,
        nodes: watch.nodes(),
    })
}
