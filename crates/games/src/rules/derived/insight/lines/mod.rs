//! Games in which the first to fill a line, or any listed set, wins, and a full board is a draw.
//!
//! A *threat* is an empty cell that would complete a line. One that can be played wins at once, or
//! must be blocked, and a piece beneath one lets it be played.

mod follow_up;
mod gravity;
mod key;
mod ordering;
mod shape;

use bestmove_solver_core::hints::Leaf;
use bestmove_solver_core::{Bounds, Error, Score, Side};
use gravity::Gravity;
use key::Images;
use shape::Shape;

use super::{Insight, LOSS, Pieces, View, WIN};
use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{Action, Cells, End, Form, Verdict};

/// The search for a win by threats alone gives up after so many of them.
const MOST_THREATS: u32 = 64;

/// Each line has `N` cells.
#[derive(Debug)]
struct Lines<B, const N: usize> {
    pieces: Pieces<B>,
    shapes: Vec<Shape<B, N>>,
    /// For each cell, the lines through it.
    through: Vec<Vec<B>>,
    gravity: Gravity<B>,
    images: Images,
}

pub(super) fn of<B: Bits>(game: &RulesGame<B>, pieces: Pieces<B>) -> Option<Box<dyn Insight<B>>> {
    let tables = &game.0.rules.tables;
    let sets = |side: Side| {
        let (turn, mut sets) = (&tables.turns[side], Vec::new());
        for End { verdict, test, .. } in &turn.ends {
            let Form::Pattern(pairs) = &test.form else { return None };
            let wins = *verdict == Verdict::Wins && test.of == pieces.what(side);
            sets.extend(pairs.iter().map(|&[set, gaps]| (wins && gaps == 0).then_some(set)));
        }
        sets.into_iter().collect::<Option<Vec<_>>>().filter(|_| turn.blocked == Verdict::Draws)
    };
    let sets = sets(Side::First).filter(|it| Some(it) == sets(Side::Second).as_ref())?;
    let is_free = tables.turns.iter().all(|turn| tables.only_places(turn, Action::Place(None)));
    let gravity = if is_free { Gravity::default() } else { Gravity::of(tables)? };
    let length = sets.first()?.count_ones();
    match sets.iter().all(|set| set.count_ones() == length).then_some(length)? {
        3 => Some(Box::new(Lines::<B, 3>::new(game, pieces, &sets, gravity))),
        4 => Some(Box::new(Lines::<B, 4>::new(game, pieces, &sets, gravity))),
        5 => Some(Box::new(Lines::<B, 5>::new(game, pieces, &sets, gravity))),
        _ => None,
    }
}

impl<B: Bits, const N: usize> Lines<B, N> {
    fn new(game: &RulesGame<B>, pieces: Pieces<B>, sets: &[Cells], gravity: Gravity<B>) -> Self {
        let rules = &game.0.rules;
        let through = |cell| sets.iter().filter(move |&set| set >> cell & 1 == 1);
        let through = |cell| through(cell).map(|&set| B::of(set)).collect();
        Self {
            pieces,
            shapes: Shape::all(sets),
            through: (0..rules.tables.cells()).map(through).collect(),
            gravity,
            images: Images::of(rules),
        }
    }

    #[inline(always)]
    fn has_line(&self, cells: B) -> bool {
        self.shapes.iter().fold(B::NONE, |all, shape| all | shape.within(cells)).any()
    }

    #[inline(always)]
    fn threats(&self, pieces: B, empty: B) -> B {
        let cells = self.shapes.iter().fold(B::NONE, |all, shape| all | shape.completing(pieces));
        // A position that was set up may have a whole line already, and then any move wins.
        if (cells & pieces).any() { empty } else { cells & empty }
    }

    /// The `playable` cells after which none of the `dangers` can be played.
    #[inline(always)]
    fn safe(&self, playable: B, dangers: B) -> B {
        let blocks = dangers & playable;
        let choice = if blocks.any() { blocks } else { playable };
        if blocks.has_several() { B::NONE } else { choice & !self.gravity.beneath(dangers) }
    }

    /// Whether the mover, who cannot win at once, wins by threats that each leave one reply.
    fn forces_win(&self, view: View<B>, left: &mut u32) -> bool {
        let open = view.own | view.empty;
        let pairs = |it: &Shape<B, N>| it.spread(it.within(open) & it.lacking_two(view.own));
        let tries = self.shapes.iter().fold(B::NONE, |all, shape| all | pairs(shape));
        let safe = self.safe(view.empty, self.threats(view.other, view.empty));
        (tries & safe).cells().any(|cell| {
            let Some(rest) = left.checked_sub(1) else { return false };
            *left = rest;
            let reply = view.after(B::bit(cell));
            let threats = self.threats(reply.other, reply.empty);
            threats.has_several() || threats.any() && self.forces_win(reply.after(threats), left)
        })
    }
}

impl<B: Bits, const N: usize> Insight<B> for Lines<B, N> {
    fn key(&self, position: &Position<B>) -> Option<B::Key> {
        Some(self.key_of(self.pieces.view(position)))
    }

    fn bounds(&self, position: &Position<B>, target: Score) -> Bounds {
        let (mut view, mut is_turned) = (self.pieces.view(position), false);
        let mut threats = self.threats(view.own, view.empty);
        // Forced moves are played out.
        let bounds = loop {
            let playable = self.gravity.playable(view.empty);
            if (threats & playable).any() {
                break WIN;
            } else if !playable.any() {
                break Bounds::new(0, 0);
            }
            let dangers = self.threats(view.other, view.empty);
            let safe = self.safe(playable, dangers);
            if !safe.any() {
                break LOSS;
            } else if !safe.has_several() {
                (view, is_turned, threats) = (view.after(safe), !is_turned, dangers & !safe);
                continue;
            }
            let needs_win = (target > 0) != is_turned;
            let may_win = |pieces: B| self.has_line(pieces | view.empty);
            break match self.follow_up(view, dangers, needs_win) {
                Some(most) => Bounds::new(-1, most),
                None if needs_win && !may_win(view.own) => Bounds::new(-1, 0),
                None if !needs_win && !may_win(view.other) => Bounds::new(0, 1),
                None => Bounds::OUTCOMES,
            };
        };
        if is_turned { -bounds } else { bounds }
    }

    fn finds_win(&self, position: &Position<B>, leaf: &mut Leaf<'_>) -> Result<bool, Error> {
        let mut left = MOST_THREATS;
        let wins = !self.gravity.pulls() && self.forces_win(self.pieces.view(position), &mut left);
        leaf.count_nodes((MOST_THREATS - left).into());
        Ok(wins)
    }

    fn must_play(&self, position: &Position<B>) -> B {
        let view = self.pieces.view(position);
        let playable = self.gravity.playable(view.empty);
        let wins = self.threats(view.own, view.empty) & playable;
        let safe = self.safe(playable, self.threats(view.other, view.empty));
        [wins, safe].into_iter().find(|cells| cells.any()).unwrap_or(playable)
    }

    fn priority(&self, before: &Position<B>, after: &Position<B>) -> i32 {
        self.merit(self.pieces.view(before), self.pieces.view(after))
    }

    fn bits_saved(&self) -> f64 {
        if self.gravity.pulls() { 20.0 } else { 8.0 }
    }

    fn learns_ordering(&self) -> bool {
        false
    }
}
