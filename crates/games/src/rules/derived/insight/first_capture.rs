//! Games in which stones go anywhere, and the first to enclose a group wins.
//!
//! A group with one liberty is *in atari*. The other player's is taken at once. One's own must
//! extend there, since no other move adds a liberty, and one move cannot save two groups that have
//! different liberties. So a line of play in which each move is an atari has no branches for the
//! defender.

use bestmove_solver_core::hints::Leaf;
use bestmove_solver_core::{Bounds, Error, Score, Side};

use super::{Insight, LOSS, Pieces, View, WIN};
use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{Action, Enclosure, End, Form, Test, Verdict};

/// The search for a win by ataris alone gives up after so many of them.
const MOST_ATARIS: u32 = 64;

#[derive(Debug)]
struct FirstCapture<B: Bits> {
    pieces: Pieces<B>,
    game: RulesGame<B>,
}

/// The liberties of the groups that have just one, and of those that have two.
#[derive(Clone, Copy, Default)]
struct Weaknesses<B> {
    one: B,
    two: B,
}

pub(super) fn of<B: Bits>(game: &RulesGame<B>, pieces: Pieces<B>) -> Option<Box<dyn Insight<B>>> {
    let tables = &game.0.rules.tables;
    let applies = |side: Side| {
        let (turn, own, enemy) =
            (&tables.turns[side], pieces.what(side), pieces.what(side.opponent()));
        let test = Test { of: enemy, form: Form::Captured(1) };
        tables.only_places(turn, Action::Place(Some(Enclosure { own, enemy, captures: true })))
            && turn.ends == [End { verdict: Verdict::Wins, test, when: Vec::new() }]
            && turn.blocked == Verdict::Loses
    };
    let insight = || Box::new(FirstCapture { pieces, game: game.clone() }) as _;
    Side::BOTH.into_iter().all(applies).then(insight)
}

impl<B: Bits> FirstCapture<B> {
    #[inline(always)]
    fn weaknesses(&self, stones: B, empty: B) -> Weaknesses<B> {
        let (machine, mut found) = (&*self.game.0, Weaknesses::<B>::default());
        for group in machine.groups(stones, stones) {
            let liberties = machine.around(group) & empty;
            if !liberties.has_several() {
                found.one = found.one | liberties;
            } else if !liberties.without_lowest().has_several() {
                found.two = found.two | liberties;
            }
        }
        found
    }

    /// The liberties of the mover's group on `cell`, once a stone is there.
    #[inline(always)]
    fn liberties(&self, view: View<B>, cell: B) -> B {
        let machine = &*self.game.0;
        machine.around(machine.flood(cell, view.own | cell)) & view.empty & !cell
    }

    /// The moves that are not taken at once, where the mover can take nothing.
    #[inline(always)]
    fn safe(&self, view: View<B>, ataris: B, choice: B) -> B {
        let choice = if ataris.any() { ataris & choice } else { choice };
        let is_safe = |cell| self.liberties(view, B::bit(cell)).has_several();
        if ataris.has_several() { B::NONE } else { choice.keep(is_safe) }
    }

    /// Whether the mover, who can take nothing, wins by ataris.
    fn forces_win(&self, view: View<B>, left: &mut u32) -> bool {
        let tries = self.weaknesses(view.other, view.empty).two;
        let safe = || self.safe(view, self.weaknesses(view.own, view.empty).one, tries);
        tries.any()
            && safe().cells().any(|cell| {
                let Some(rest) = left.checked_sub(1) else { return false };
                *left = rest;
                let reply = view.after(B::bit(cell));
                let escape =
                    self.safe(reply, self.weaknesses(reply.own, reply.empty).one, reply.empty);
                !escape.any() || self.forces_win(reply.after(escape), left)
            })
    }
}

impl<B: Bits> Insight<B> for FirstCapture<B> {
    fn bounds(&self, position: &Position<B>, _: Score) -> Bounds {
        let view = self.pieces.view(position);
        if self.weaknesses(view.other, view.empty).one.any() {
            return WIN;
        }
        let ataris = self.weaknesses(view.own, view.empty).one;
        if ataris.any() && !self.safe(view, ataris, ataris).any() { LOSS } else { Bounds::OUTCOMES }
    }

    fn finds_win(&self, position: &Position<B>, leaf: &mut Leaf<'_>) -> Result<bool, Error> {
        let (view, mut left) = (self.pieces.view(position), MOST_ATARIS);
        let wins =
            self.weaknesses(view.other, view.empty).one.any() || self.forces_win(view, &mut left);
        leaf.count_nodes((MOST_ATARIS - left).into());
        Ok(wins)
    }

    fn must_play(&self, position: &Position<B>) -> B {
        let view = self.pieces.view(position);
        let wins = self.weaknesses(view.other, view.empty).one;
        let safe = || self.safe(view, self.weaknesses(view.own, view.empty).one, view.empty);
        let cells = if wins.any() { wins } else { safe() };
        if cells.any() { cells } else { view.empty }
    }

    fn bits_saved(&self) -> f64 {
        8.0
    }
}
