//! Symmetry, for the memo, which goes on from one image for all.

use crate::model::{Game, Hints, Next};

/// The position that is solved in place of `state`. One with another lead will not do, since the lead
/// decides who hurries and who delays.
#[inline(always)]
pub(super) fn stand_in<G: Game>(
    game: &G,
    hints: &impl Hints<G>,
    state: &G::State,
) -> Option<G::State> {
    hints.canonical(game, state).filter(|&(_, lead)| lead == 0).map(|(image, _)| image)
}

/// The position after a move, or the one that is solved in its place.
#[inline(always)]
pub(super) fn play<G: Game>(
    game: &G,
    hints: &impl Hints<G>,
    state: &G::State,
    mv: G::Move,
) -> Next<G::State> {
    let next = game.play(state, mv);
    let image = stand_in(game, hints, next.state());
    next.or_at(image)
}

/// The key of a position or its stand-in. One with a lead has none, as a key may leave that out.
#[inline(always)]
pub(super) fn key<G: Game, H: Hints<G>>(game: &G, hints: &H, state: &G::State) -> Option<H::Key> {
    let is_level = || hints.canonical(game, state).is_none_or(|(_, lead)| lead == 0);
    hints.key(game, state).filter(|_| is_level())
}
