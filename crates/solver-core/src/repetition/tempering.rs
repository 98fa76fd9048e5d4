//! Corrects a guess for the repetitions that either player can force within a few moves.

use std::cmp::Ordering;

use super::inquiry::{Id, Inquiry, MoveId, ROOT};
use crate::model::{Answer, Bounds, Error, Estimate, Guess, MoveGuess};

/// How many plies beyond a move are searched for a forced repetition, at most.
const PLIES: u32 = 5;
/// The moves that are tried in those searches, in all: a few milliseconds.
const EFFORT: usize = 20_000;

/// Whether the mover, and whether the opponent, can force a repetition after a move.
type Escapes = [bool; 2];

pub(super) fn temper(inquiry: &mut Inquiry<'_>, guess: &mut Guess<MoveId>) -> Result<(), Error> {
    guess.bounds = Bounds::new(guess.bounds.lower.min(0), guess.bounds.upper.max(0));
    let moves = inquiry.game.moves(ROOT, EFFORT);
    let children: Vec<_> = moves.clone().map(|mv| inquiry.game.play(ROOT, mv)).collect();
    let escapes = escapes(inquiry, &children);
    let best = inquiry.game.play(ROOT, guess.best_move);
    let of_best = children.iter().position(|&id| id == best).map_or([false; 2], |at| escapes[at]);

    let mut others = guess.moves.clone();
    let estimate = tempered(guess.estimate, of_best);
    if others.is_empty() && points(estimate) < points(guess.estimate) && inquiry.check(0).is_ok() {
        others = match inquiry.ask(ROOT, inquiry.query.clone().all_moves(true).line_limit(0))? {
            Answer::Guessed(it) => it.moves,
            Answer::Proved(it) => {
                let estimate = |score: i32| Estimate::new(score as f32);
                let moves = it.moves.iter();
                moves.map(|it| MoveGuess { mv: it.mv, estimate: it.score.map(estimate) }).collect()
            }
        };
    }
    for (it, &escapes) in others.iter_mut().zip(&escapes) {
        it.estimate = tempered(it.estimate, escapes);
    }
    if !guess.moves.is_empty() {
        guess.moves.clone_from(&others);
    }

    let draws = moves.zip(&escapes).filter(|(_, escapes)| escapes[0]);
    let draws = draws.map(|(mv, _)| MoveGuess { mv, estimate: Some(Estimate::default()) });
    // Where the best move has lost nothing, only a forced draw can have overtaken it.
    let has_fallen = points(estimate) < points(guess.estimate);
    guess.estimate = estimate;
    for it in others.into_iter().filter(|_| has_fallen).chain(draws) {
        let is_same = inquiry.game.play(ROOT, it.mv) == best;
        if !is_same && points(it.estimate) > points(guess.estimate) {
            (guess.best_move, guess.estimate, guess.line) = (it.mv, it.estimate, vec![it.mv]);
        }
    }
    Ok(())
}

fn points(estimate: Option<Estimate>) -> Estimate {
    estimate.unwrap_or_default()
}

/// A player who can force a draw need not settle for less.
fn tempered(estimate: Option<Estimate>, [mover, opponent]: Escapes) -> Option<Estimate> {
    let draw = Estimate::default();
    let is_drawn = match points(estimate).cmp(&draw) {
        Ordering::Less => mover,
        Ordering::Equal => mover && opponent,
        Ordering::Greater => opponent,
    };
    if is_drawn { Some(draw) } else { estimate }
}

/// Those of the root's `children`, by searches that deepen for as long as the effort lasts.
fn escapes(inquiry: &mut Inquiry<'_>, children: &[Id]) -> Vec<Escapes> {
    let mover = inquiry.game.is_first_to_move(ROOT);
    let (mut found, mut effort) = (vec![[false; 2]; children.len()], EFFORT);
    for plies in 0..=PLIES {
        for (&id, escapes) in children.iter().zip(&mut found) {
            for (escapes, player) in escapes.iter_mut().zip([mover, !mover]) {
                *escapes = *escapes || can_force(inquiry, id, player, plies, &mut effort);
            }
        }
    }
    found
}

/// Whether the first player, or else the other, can force a repetition within so many plies.
fn can_force(
    inquiry: &mut Inquiry<'_>,
    id: Id,
    is_first: bool,
    plies: u32,
    effort: &mut usize,
) -> bool {
    if inquiry.is_repeated(id) || plies == 0 {
        return inquiry.is_repeated(id);
    }
    let mut moves = inquiry.game.moves(id, *effort);
    *effort -= moves.len();
    if moves.is_empty() || *effort == 0 {
        return false;
    }
    let chooses = inquiry.game.is_first_to_move(id) == is_first;
    let forces = |mv| {
        let next = inquiry.game.play(id, mv);
        can_force(inquiry, next, is_first, plies - 1, effort)
    };
    if chooses { moves.any(forces) } else { moves.all(forces) }
}
