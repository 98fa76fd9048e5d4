//! Players draw the sides of boxes. Whoever closes a box takes it, and moves again.

use bestmove_solver_core::{Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Rung, score};

pub(crate) const RUNGS: &[Rung] =
    &[Rung::new("dots-and-boxes-3x3", || score(Solver::new(Dots::new(3)), -3))];

struct Dots {
    lines: u32,
    /// For each line, the four sides of each box that it touches.
    boxes: Vec<Vec<u32>>,
}

impl Dots {
    fn new(side: u32) -> Self {
        let flat = side * (side + 1);
        let sides = |at: u32| (1 | 1 << side) << at | 0b11 << (flat + at + at / side);
        let touched = |line| (0..side * side).map(sides).filter(|it| it >> line & 1 == 1).collect();
        Self { lines: (1 << (2 * flat)) - 1, boxes: (0..2 * flat).map(touched).collect() }
    }
}

impl Game for Dots {
    /// The lines drawn, and the mover's lead.
    type State = (u32, Score);
    type Move = u32;

    fn start(&self) -> (u32, Score) {
        (0, 0)
    }

    fn moves(&self, &(drawn, _): &(u32, Score)) -> impl Iterator<Item = u32> {
        cells((self.lines & !drawn).into())
    }

    fn play(&self, &(drawn, lead): &(u32, Score), line: u32) -> Next<(u32, Score)> {
        let drawn = drawn | 1 << line;
        match self.boxes[line as usize].iter().filter(|&&sides| drawn & sides == sides).count() {
            0 => Next::Opponent((drawn, -lead)),
            closed => Next::Again((drawn, lead + closed as Score)),
        }
    }

    fn final_score(&self, &(_, lead): &(u32, Score)) -> Score {
        lead
    }
}
