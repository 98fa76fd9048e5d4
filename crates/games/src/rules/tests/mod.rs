mod by_hand;
mod derived;
mod insight;
mod interpreter;
mod last_move;
mod mechanics;
mod mistakes;
mod random_files;
mod ranks;
mod shipped;

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use bestmove_analysis::{Options, Playable};
use bestmove_solver_core::query::Answer;
use bestmove_solver_core::{Game, Notation, Query, Score};

use super::SHIPPED;
use super::machine::{Bits, Position, RulesGame};
use super::reader::{File, Rules};

fn text_of(name: &str) -> &'static str {
    SHIPPED.iter().find(|it| it.0 == name).unwrap().1
}

/// The rules of a file under options such as `size=4 misere`.
fn rules(text: &str, options: &str) -> Rules {
    let file = Arc::new(File::parse(text).unwrap());
    file.check().unwrap();
    let options =
        options.split_whitespace().fold(Options::default(), |all, it| match it.split_once('=') {
            Some((name, value)) => all.with(name, value),
            None => all.with(it, true),
        });
    file.rules(file.settings(&options).unwrap()).unwrap()
}

fn move_names<B: Bits>(game: &RulesGame<B>, position: &Position<B>) -> Vec<String> {
    let mut names: Vec<_> = game.moves(position).map(|mv| game.format_move(mv)).collect();
    names.sort();
    names
}

/// A score, and the plies to the end unless it is a draw.
type Value = (Score, Option<u64>);

/// The value by the solver, with all that is derived.
fn solved<B: Bits>(game: &RulesGame<B>, position: &Position<B>) -> Value {
    let answer = game.clone().engine().analyse(position, &Query::new().distance(true));
    let Ok(Answer::Proved(solution)) = answer else { panic!("no proof") };
    let score = solution.score.unwrap();
    (score, solution.plies.filter(|_| score != 0))
}

/// The value from the whole graph, if it has at most so many positions. `next` gives the positions
/// after each move, or the final score.
fn exhausted<S: Clone + Eq + Hash>(
    start: S,
    most: usize,
    next: impl Fn(&S) -> Result<Vec<S>, Score>,
) -> Option<Value> {
    let (mut states, mut numbers) = (vec![start.clone()], HashMap::from([(start, 0)]));
    let (mut edges, mut values) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some(state) = states.get(edges.len()) {
        let found = next(state);
        values.push(found.as_ref().err().map(|&score| (score, 0)));
        let mut number = |state: S| {
            *numbers.entry(state.clone()).or_insert_with(|| {
                states.push(state);
                states.len() - 1
            })
        };
        edges.push(found.unwrap_or_default().into_iter().map(&mut number).collect());
        if states.len() > most {
            return None;
        }
    }
    for plies in 1.. {
        let earlier = values.clone();
        for (value, edges) in values.iter_mut().zip(&edges).filter(|it| it.0.is_none()) {
            let mut scores = edges.iter().map(|&to| earlier[to].map(|it| it.0));
            if scores.clone().any(|score| score == Some(-1)) {
                *value = Some((1, plies));
            } else if scores.all(|score| score == Some(1)) {
                *value = Some((-1, plies));
            }
        }
        if values == earlier {
            break;
        }
    }
    Some(values[0].filter(|it| it.0 != 0).map_or((0, None), |(score, plies)| (score, Some(plies))))
}
