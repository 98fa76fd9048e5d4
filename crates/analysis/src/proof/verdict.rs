//! Reads a proof into the checker within the user's limits, and words what that finds.

use bestmove_solver_core::query::poll_interval;
use bestmove_solver_core::{Notation, NotationError, Score};

use super::check::{Node, Reason, Strategy, Watch, check};
use super::{Claim, Owner, Proof, Reader, Spelling, table_bytes};
use crate::error::Error;
use crate::history::History;
use crate::playable::Playable;
use crate::words::{digits, seconds};

/// A refutation shows so many moves from each end of a long line.
const SHOWN_MOVES: usize = 100;

/// Checks the rest of `reader`, whose `claim` is about the last position of `history`.
pub(crate) fn verify<G: Playable>(
    history: &History<G>,
    mut reader: Reader,
    claim: &Claim,
) -> Result<Proof, Error> {
    let plain = history.game.effort().plain();
    let (game, root) = (plain.as_ref().unwrap_or(&history.game), &history.now.state);
    if claim.needs().next().is_none() {
        return Err(reader.fault("it claims nothing: both at_least and at_most are null"));
    }
    let (allowance, interval) = (reader.allowance.clone(), poll_interval(game, root).div_ceil(4));
    let entry_bytes = table_bytes(size_of::<(Node<G::State>, G::Move)>()) + game.heap_bytes(root);
    let (most_held, mut steps) = (reader.spare_bytes() / entry_bytes, 0u64);
    let mut watch = |held: usize| {
        steps += 1;
        if held > most_held {
            return Err(allowance.budget.exceeded());
        }
        if steps & (interval - 1) == 0 { allowance.go_on() } else { Ok(()) }
    };

    let (mut strategies, mut lines) = ([Strategy::new(), Strategy::new()], 0);
    // Where lines are linked, the position of each, from the header on.
    let (is_linked, mut earlier) = (reader.spelling == Spelling::Linked, vec![root.clone()]);
    while let Some((position, choice)) = reader.next()? {
        lines += 1;
        let held = lines + earlier.len();
        let watch = &mut |_| watch(held);
        let mut read = || {
            let state = match is_linked {
                true => follow(game, &earlier, position, watch)?,
                false => game.parse_position(position)?,
            };
            earlier.extend(is_linked.then(|| state.clone()));
            if let Some((owner, mv)) = choice {
                let mv = legal_move(game, &state, mv, watch)?;
                strategies[owner as usize].insert(state, mv);
            }
            watch(0).map_err(Fault::Limit)
        };
        read().map_err(|fault| match fault {
            Fault::Damage(cause) => reader.damage(cause),
            Fault::Limit(error) => error,
        })?;
    }
    drop(earlier);

    let is_late = |state: &G::State| game.effort().is_left_to_checker(state) == Some(true);
    for (owner, need) in claim.needs() {
        let (start, strategy) =
            ((root.clone(), owner == Owner::Mover), &strategies[owner as usize]);
        let watch = &mut |held| watch(lines + held);
        if let Some((line, reason)) = check(game, is_late, start, need, strategy, watch)? {
            let name = |ply: usize| game.format_move(line[ply]);
            return Err(reader.fault(explain(owner, need, &place(line.len(), &name), reason)));
        }
    }
    let claim = Claim::about(history, [claim.at_least, claim.at_most]);
    Ok(Proof { claim, lines: lines as u64, seconds: seconds(allowance.started.elapsed()) })
}

/// Why a line was not read.
enum Fault {
    Damage(NotationError),
    Limit(Error),
}

impl From<NotationError> for Fault {
    fn from(cause: NotationError) -> Self {
        Self::Damage(cause)
    }
}

/// The position that a line's number and some moves lead to.
fn follow<G: Notation>(
    game: &G,
    earlier: &[G::State],
    link: &str,
    watch: Watch<'_, Error>,
) -> Result<G::State, Fault> {
    let mut fields = link.split('\t');
    let index = fields.next().and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    let from = index.and_then(|index| earlier.get(index));
    let from = from.ok_or_else(|| NotationError::new("it names no earlier line"))?;
    fields.try_fold(from.clone(), |state, mv| {
        Ok(game.play(&state, legal_move(game, &state, mv, watch)?).into_state())
    })
}

/// A notation may read any move, so only the rules are trusted.
fn legal_move<G: Notation>(
    game: &G,
    state: &G::State,
    text: &str,
    watch: Watch<'_, Error>,
) -> Result<G::Move, Fault> {
    let mv = game.parse_move(state, text)?;
    for legal in game.moves(state) {
        watch(0).map_err(Fault::Limit)?;
        if legal == mv {
            return Ok(mv);
        }
    }
    Err(NotationError::new("the move is not legal").into())
}

/// Where a line of so many `plies` ends.
fn place(plies: usize, name: &dyn Fn(usize) -> String) -> String {
    let moves = |plies: std::ops::Range<usize>| plies.map(name).collect::<Vec<_>>().join(" ");
    match plies.saturating_sub(2 * SHOWN_MOVES) {
        _ if plies == 0 => "at the start".to_owned(),
        0 | 1 => format!("after {}", moves(0..plies)),
        skipped => format!(
            "after {} ({} more moves) {}",
            moves(0..SHOWN_MOVES),
            digits(skipped as u64),
            moves(plies - SHOWN_MOVES..plies)
        ),
    }
}

fn explain(owner: Owner, need: Score, place: &str, reason: Reason) -> String {
    let cause = match reason {
        Reason::Ends(score) => format!("the game ends with {score:+} for that player"),
        Reason::Circles => "play goes round in a circle, which scores 0".to_owned(),
        Reason::Unlisted => "no move is listed, and a short search finds none".to_owned(),
    };
    let sign = owner.sign();
    format!(
        "the proof fails: the `{sign}` strategy must get its owner {need:+}, but {place} {cause}"
    )
}
