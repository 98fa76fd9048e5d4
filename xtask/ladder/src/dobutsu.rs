//! Dobutsu shogi, on 3 by 4 squares. A piece that is taken may be dropped again, so play can loop.
//!
//! As in Tanaka's solution (2009), the game ends when the mover can take the lion, which wins, or
//! else when the other lion stands on the mover's home row, which loses.

use bestmove_solver_core::Outcome::Loss;
use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Nodes, Rung, expect};

pub(crate) const RUNGS: &[Rung] = &[Rung { name: "dobutsu", climb, is_long: true }];

fn climb() -> Nodes {
    let solver = Solver::new(Dobutsu::new()).trusted_hints(Mirror).memory(4 << 30);
    let solution = solver.strategy(Strategy::Retrograde).solve(&START)?;
    // Taking the lion would be the 78th ply.
    let found = (solution.outcome, solution.plies, solution.nodes);
    expect(found, (Loss, Some(77), 99_485_568), solution.nodes)
}

const CHICK: i8 = 1;
const ELEPHANT: i8 = 2;
const GIRAFFE: i8 = 3;
const LION: i8 = 4;
const HEN: i8 = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    /// Row by row from the mover's home. The other player's pieces are negative.
    board: [i8; 12],
    /// The chicks, elephants and giraffes that the mover holds, and those of the other player.
    hands: [[u8; 3]; 2],
}

const START: Position = Position {
    board: [ELEPHANT, LION, GIRAFFE, 0, CHICK, 0, 0, -CHICK, 0, -GIRAFFE, -LION, -ELEPHANT],
    hands: [[0; 3]; 2],
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Step { from: u8, to: u8 },
    Drop { piece: i8, to: u8 },
}

struct Dobutsu {
    /// The squares that each piece reaches from each square.
    reach: [[u64; 12]; 6],
}

impl Dobutsu {
    fn new() -> Self {
        let reaches = |piece, from: usize, to: usize| {
            let (ahead, aside) = ((to / 3) as i8 - (from / 3) as i8, (to % 3).abs_diff(from % 3));
            match (ahead, aside) {
                (1, 0) => piece != ELEPHANT,
                (0, 1) | (-1, 0) => matches!(piece, GIRAFFE | LION | HEN),
                (1, 1) => matches!(piece, ELEPHANT | LION | HEN),
                (-1, 1) => matches!(piece, ELEPHANT | LION),
                _ => false,
            }
        };
        let reach = |piece: usize, from| squares(|to| piece > 0 && reaches(piece as i8, from, to));
        Self { reach: std::array::from_fn(|piece| std::array::from_fn(|from| reach(piece, from))) }
    }

    /// The squares that the mover's piece on `from` reaches, if there is one.
    fn reach_from(&self, position: &Position, from: usize) -> u64 {
        self.reach[position.board[from].max(0) as usize][from]
    }

    fn can_take_lion(&self, position: &Position) -> bool {
        let attacked = (0..12).fold(0, |all, from| all | self.reach_from(position, from));
        attacked & squares(|square| position.board[square] == -LION) != 0
    }
}

fn squares(holds: impl Fn(usize) -> bool) -> u64 {
    (0..12).map(|square| u64::from(holds(square)) << square).sum()
}

impl Game for Dobutsu {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        START
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        let Position { board, hands } = position;
        let mut moves = Vec::new();
        if self.can_take_lion(position) || board[..3].contains(&-LION) {
            return moves.into_iter();
        }
        let (own, empty) = (squares(|at| board[at] > 0), squares(|at| board[at] == 0));
        for from in cells(own) {
            let targets = cells(self.reach_from(position, from as usize) & !own);
            moves.extend(targets.map(|to| Move::Step { from: from as u8, to: to as u8 }));
        }
        for piece in (CHICK..=GIRAFFE).filter(|&piece| hands[0][piece as usize - 1] > 0) {
            moves.extend(cells(empty).map(|to| Move::Drop { piece, to: to as u8 }));
        }
        moves.into_iter()
    }

    fn play(&self, position: &Position, mv: Move) -> Next<Position> {
        let Position { mut board, hands: [mut hand, other_hand] } = *position;
        match mv {
            Move::Step { from, to } => {
                let piece = std::mem::take(&mut board[from as usize]);
                match -board[to as usize] {
                    0 => {}
                    HEN => hand[0] += 1,
                    taken => hand[taken as usize - 1] += 1,
                }
                board[to as usize] = if piece == CHICK && to >= 9 { HEN } else { piece };
            }
            Move::Drop { piece, to } => {
                hand[piece as usize - 1] -= 1;
                board[to as usize] = piece;
            }
        }
        let board = std::array::from_fn(|square| -board[11 - square]);
        Next::Opponent(Position { board, hands: [other_hand, hand] })
    }

    fn final_score(&self, position: &Position) -> Score {
        if self.can_take_lion(position) { 1 } else { -1 }
    }
}

/// The key: the lesser of a position's number and its mirror image's.
struct Mirror;

impl Hints<Dobutsu> for Mirror {
    type Key = u64;
    type Context = ();

    fn key(&self, _: &Dobutsu, Position { board, hands }: &Position) -> Option<u64> {
        let column = |x: usize| (0..4).fold(0, |bits, y| bits << 4 | board[3 * y + x] as u64 & 15);
        let (left, middle, right) = (column(0), column(1), column(2));
        let held = hands.as_flattened().iter().fold(0, |bits, &count| bits << 2 | u64::from(count));
        Some(held << 48 | left.min(right) << 32 | middle << 16 | left.max(right))
    }
}
