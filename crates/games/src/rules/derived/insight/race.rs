//! Games in which pieces step, and the first to reach a goal wins.
//!
//! After each of its moves the other side is at most where steps could have taken it on an empty
//! board. A piece wins if it can get to the goal without standing where one of those could take it
//! or bar its way, before any of them could be home. A side that has no move loses, so it cannot
//! escape that way.

use std::collections::BTreeMap;

use bestmove_solver_core::{Bounds, Score, Side};

use super::{Insight, LOSS, Pieces, View, WIN};
use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{Action, End, Form, Tables, Test, Verdict, What};

/// A run of more steps is hardly ever free.
const LONGEST_RUN: usize = 8;

#[derive(Debug)]
struct Race<B> {
    pieces: Pieces<B>,
    runners: [Runner<B>; 2],
}

/// How one side's pieces move.
#[derive(Debug)]
struct Runner<B> {
    steps: Vec<Step<B>>,
    goal: B,
}

/// The steps that add one amount to a cell's number.
#[derive(Clone, Copy, Debug, Default)]
struct Step<B> {
    shift: i16,
    /// Where they may end if the cell is empty, and where if an enemy is there.
    quiet: B,
    taking: B,
}

/// The cells on which some steps end.
#[derive(Clone, Copy, Default)]
struct Targets<B> {
    quiet: B,
    taking: B,
    /// Where one and the same step may do both.
    either: B,
}

pub(super) fn of<B: Bits>(game: &RulesGame<B>, pieces: Pieces<B>) -> Option<Box<dyn Insight<B>>> {
    let [first, second] = Side::BOTH.map(|side| Runner::of(&game.0.rules.tables, pieces, side));
    Some(Box::new(Race { pieces, runners: [first?, second?] }))
}

impl<B: Bits> Runner<B> {
    fn of(tables: &Tables, pieces: Pieces<B>, side: Side) -> Option<Self> {
        let (turn, enemy) = (&tables.turns[side], pieces.what(side.opponent()));
        let [End { verdict: Verdict::Wins, test: Test { of, form }, .. }] = &turn.ends[..] else {
            return None;
        };
        let Form::Count { within, least: 1, most: u32::MAX, with_hand: false } = form else {
            return None;
        };
        let mut steps = BTreeMap::<i16, Step<B>>::new();
        for rule in &turn.moves {
            let is_step = rule.action == Action::Step && enemy.or(What::EMPTY).covers(rule.onto);
            for route in (is_step && tables.is_unconditional(rule)).then_some(&rule.routes)? {
                let shift = i16::from(route[1]) - i16::from(route[0]);
                let step = steps.entry(shift).or_insert(Step { shift, ..Step::default() });
                let onto = |what| if rule.onto.meets(what) { B::bit(route[1]) } else { B::NONE };
                step.quiet = step.quiet | onto(What::EMPTY);
                step.taking = step.taking | onto(enemy);
            }
        }
        let (steps, goal) =
            (Vec::from_iter(steps.into_values()), within.iter().fold(0, |a, b| a | b));
        let applies = *of == pieces.what(side) && turn.blocked == Verdict::Loses;
        applies.then_some(Self { steps, goal: B::of(goal) })
    }

    #[inline(always)]
    fn targets(&self, pieces: B) -> Targets<B> {
        self.steps.iter().fold(Targets::default(), |all, step| {
            let moved = pieces.shifted(step.shift);
            Targets {
                quiet: all.quiet | moved & step.quiet,
                taking: all.taking | moved & step.taking,
                either: all.either | moved & step.quiet & step.taking,
            }
        })
    }

    /// Where these of its `pieces` can step now.
    #[inline(always)]
    fn moves(&self, pieces: B, view: View<B>) -> B {
        let Targets { quiet, taking, .. } = self.targets(pieces);
        quiet & view.empty | taking & view.other
    }

    /// Whether a piece outruns a `rival` that is somewhere in `reach`, and surely on `standing`.
    #[inline(always)]
    fn outruns(&self, view: View<B>, rival: &Self, mut reach: B, mut standing: B) -> bool {
        let (mut runners, open) = (view.own, view.empty | view.other);
        for _ in 0..LONGEST_RUN {
            if (reach & rival.goal).any() || !runners.any() {
                break;
            }
            let Targets { quiet, taking, either } = self.targets(runners);
            let next = open & (either | quiet & !reach | taking & standing);
            if (next & self.goal).any() {
                return true;
            }
            let rivals = rival.targets(reach);
            runners = next & !rivals.taking;
            (reach, standing) = (reach | rivals.quiet | rivals.taking, B::NONE);
        }
        false
    }
}

impl<B: Bits> Race<B> {
    /// The mover's runner, and the other.
    #[inline(always)]
    fn sides(&self, position: &Position<B>) -> (&Runner<B>, &Runner<B>) {
        let side = position.status.side();
        (&self.runners[side], &self.runners[side.opponent()])
    }
}

impl<B: Bits> Insight<B> for Race<B> {
    fn bounds(&self, position: &Position<B>, _: Score) -> Bounds {
        let ((own, other), view) = (self.sides(position), self.pieces.view(position));
        if own.outruns(view, other, view.other, view.other) {
            return WIN;
        }
        // The runners that a first move cannot take.
        let moves = own.moves(view.own, view);
        let safe = View { own: view.other & !moves, ..view.turned() };
        if other.outruns(safe, own, view.own | moves, B::NONE) { LOSS } else { Bounds::OUTCOMES }
    }

    fn bits_saved(&self) -> f64 {
        4.0
    }

    fn priority(&self, before: &Position<B>, after: &Position<B>) -> i32 {
        let ((own, other), view) = (self.sides(before), self.pieces.view(before));
        let now = self.pieces.view(after);
        let to = now.other & !view.own;
        let takes = (to & view.other).any();
        let is_attacked = (other.targets(now.own).taking & to).any();
        let is_guarded = (own.targets(now.other).taking & to).any();
        match (takes, is_attacked, is_guarded) {
            (true, ..) => 2,
            (_, true, false) => 0,
            _ => 1,
        }
    }
}
