//! Reads a proof into the checker within the user's limits, and words what that finds.

use std::time::{Duration, Instant};

use bestmove_solver_core::query::{Control, poll_interval};

use super::check::{Node, Reason, Refutation, Strategy, check};
use super::{Claim, Owner, Proof, Reader, table_bytes};
use crate::error::Error;
use crate::history::History;
use crate::limits::Budget;
use crate::playable::Playable;
use crate::words::seconds;

/// Checks the rest of `reader`, whose `claim` is about the last position of `history`.
pub(crate) fn verify<G: Playable>(
    history: &History<G>,
    (mut reader, claim): (Reader, Claim),
    (budget, time): (Budget, Option<Duration>),
    control: &Control,
) -> Result<Proof, Error> {
    let (game, root) = (&G::clone(&history.game).plain(), &history.now.state);
    // Rules from a file have no name here, and the header's is only a label.
    let rules = history.rules_name();
    if !rules.is_empty() && rules != claim.rules {
        return Err(reader.damage(format_args!("its options give the rules '{rules}'")));
    } else if claim.needs().next().is_none() {
        return Err(reader.fault("it claims nothing: both at_least and at_most are null"));
    }
    let (started, mut steps, interval) =
        (Instant::now(), 0u64, poll_interval(game, root).div_ceil(4));
    let entry_bytes = size_of::<(Node<G::State>, G::Move)>();
    let most_held = budget.bytes() / (table_bytes(entry_bytes) + game.heap_bytes(root));
    let mut watch = |held: usize| {
        steps += 1;
        if held > most_held {
            Err(budget.exceeded())
        } else if steps & (interval - 1) != 0 {
            Ok(())
        } else if control.is_cancelled() {
            Err(bestmove_solver_core::Error::Cancelled.into())
        } else if time.is_some_and(|time| started.elapsed() >= time) {
            Err(Error::OutOfTime(
                "out of time: the proof is neither confirmed nor refuted".to_owned(),
            ))
        } else {
            Ok(())
        }
    };

    let (mut strategies, mut lines) = ([Strategy::new(), Strategy::new()], 0);
    while let Some((owner, position, mv)) = reader.next()? {
        let parsed =
            game.parse_position(position).and_then(|it| Ok((game.parse_move(&it, mv)?, it)));
        let (mv, state) = parsed.map_err(|cause| reader.damage(cause))?;
        if !game.moves(&state).any(|legal| legal == mv) {
            return Err(reader.damage("the move is not legal"));
        }
        strategies[owner as usize].insert(state, mv);
        lines += 1;
        watch(lines)?;
    }
    for (owner, need) in claim.needs() {
        let (start, strategy) =
            ((root.clone(), owner == Owner::Mover), &strategies[owner as usize]);
        if let Some(found) = check(game, start, need, strategy, &mut |held| watch(lines + held))? {
            return Err(reader.fault(explain(game, owner, need, &found)));
        }
    }
    Ok(Proof { claim, lines: lines as u64, seconds: seconds(started.elapsed()) })
}

fn explain<G: Playable>(game: &G, owner: Owner, need: i32, found: &Refutation<G::Move>) -> String {
    let moves: Vec<_> = found.line.iter().map(|&mv| game.format_move(mv)).collect();
    let place =
        if moves.is_empty() { "at the start".into() } else { format!("after {}", moves.join(" ")) };
    let cause = match found.reason {
        Reason::Ends(score) => format!("the game ends with {score:+} for that player"),
        Reason::Circles => "play goes round in a circle, which scores 0".to_owned(),
        Reason::Unlisted => "no move is listed, and a plain search finds none".to_owned(),
    };
    let sign = owner.sign();
    format!(
        "the proof fails: the `{sign}` strategy must get its owner {need:+}, but {place} {cause}"
    )
}
