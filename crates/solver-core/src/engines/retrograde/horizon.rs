//! What the positions within a few plies say: a proof if that is enough, and else a guess.

use super::{Folding, Graph, Job};
use crate::engines::solution;
use crate::limits::{Crew, Query, Watch};
use crate::model::{
    Answer, Bounds, Error, Estimate, Game, Guess, Hints, Method, MoveGuess, POINT, Score,
    Shortfall, Value,
};

/// The plies and the memory for a guess that must take no time.
const GLANCE: (u32, usize) = (2, 256 << 10);

fn solve_within<G: Game, H: Hints<G>>(
    (game, hints): (&G, &H),
    root: &G::State,
    (depth, memory): (u32, usize),
    watch: &Watch,
) -> Result<Graph<G, H>, Error> {
    let job = Job { game, hints, folding: Folding::None, crew: Crew { threads: 1, watch } };
    Graph::solve(&job, (vec![root.clone()], Some(depth)), memory, None)
}

fn move_value<G: Game>(
    game: &G,
    state: &G::State,
    mv: G::Move,
    table: impl Fn(&G::State) -> Option<Value>,
) -> Option<Value> {
    let next = game.play(state, mv);
    table(next.state()).map(|value| value.before_move(next.sign()))
}

/// Answers from the positions within `depth` plies of `root`.
pub(crate) fn answer_within<G: Game, H: Hints<G>>(
    rules @ (game, hints): (&G, &H),
    root: &G::State,
    query: &Query,
    (depth, memory): (u32, usize),
    watch: &Watch,
) -> Result<Answer<G::Move>, Error> {
    let graph = solve_within(rules, root, (depth, memory), watch)?;
    let table = |state: &G::State| graph.value(rules, state);
    // Nothing beyond the horizon can beat the highest score, reached before it.
    let all_reach = |least: Score| {
        let moves = game.moves(root).take_while(|_| query.all_moves);
        let mut values = moves.map(|mv| move_value(game, root, mv, table)).chain([table(root)]);
        values.all(|it| it.is_some_and(|it| it.score.abs() >= least && it.plies <= depth))
    };
    let read =
        || solution::read(game, root, query, (Method::Retrograde, watch), &|it| Ok(table(it)));
    if !graph.is_cut || all_reach(hints.score_range(game).top()) {
        return read().map(Answer::Proved);
    }
    if query.is_content_with_outcome() && all_reach(1) {
        let mut solution = read()?;
        (solution.score, solution.plies) = (None, None);
        solution.moves.iter_mut().for_each(|it| (it.score, it.plies) = (None, None));
        return Ok(Answer::Proved(solution));
    }
    Ok(Answer::Guessed(guess(rules, root, query, Some((&graph, depth)), watch)))
}

/// A guess for an unfinished game whose search met a limit.
pub(crate) fn glance<G: Game, H: Hints<G>>(
    rules: (&G, &H),
    root: &G::State,
    query: &Query,
    watch: &Watch,
) -> Guess<G::Move> {
    let (depth, memory) = (GLANCE.0.min(query.depth.unwrap_or(u32::MAX)), GLANCE.1);
    let graph = solve_within(rules, root, (depth, memory), &Watch::default()).ok();
    guess(rules, root, query, graph.as_ref().map(|graph| (graph, depth)), watch)
}

fn guess<G: Game, H: Hints<G>>(
    rules @ (game, hints): (&G, &H),
    root: &G::State,
    query: &Query,
    seen: Option<(&Graph<G, H>, u32)>,
    watch: &Watch,
) -> Guess<G::Move> {
    let table = |state: &G::State| seen.and_then(|(graph, _)| graph.value(rules, state));
    let of_move = |mv| seen.and_then(|_| move_value(game, root, mv, table)).unwrap_or_default();
    let estimate = |value: Value| (value.score != 0).then_some(Estimate(value.score * POINT));
    let (value, range) = (table(root).unwrap_or_default(), hints.score_range(game));
    let best_move = game.moves(root).find(|&mv| of_move(mv).rank() == value.rank());
    let best_move = best_move.expect("an unfinished position has its best move's value");
    let moves = game.moves(root).take_while(|_| query.all_moves);
    Guess {
        estimate: estimate(value),
        bounds: match value.score {
            ..0 => Bounds { upper: value.score, ..range },
            0 => range,
            1.. => Bounds { lower: value.score, ..range },
        },
        best_move,
        line: vec![best_move],
        moves: moves.map(|mv| MoveGuess { mv, estimate: estimate(of_move(mv)) }).collect(),
        depth: seen.map_or(0, |(_, depth)| depth),
        playouts: 0,
        shortfall: Shortfall::Depth,
        nodes: watch.nodes(),
    }
}
