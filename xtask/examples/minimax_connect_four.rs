//! The rival in `cargo xtask bench engine`: Connect Four on 6x5, by the crate `minimax`.
//!
//! It has the bitboard and the move order of `connect_four --plain`, and prints as that does. Its
//! board is a constant, and its options are the fastest that were found.

#[allow(dead_code)]
#[path = "../../crates/solver-core/examples/connect_four/board.rs"]
mod board;

use board::{Board, Cells};
use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

const BOTTOM: Cells = 0b000001_000001_000001_000001_000001_000001;
const BOARD: Board = Board {
    width: 6,
    height: 5,
    bottom: BOTTOM,
    all: BOTTOM * 0b11111,
    even_rows: BOTTOM * 0b10101,
};
const CENTRE_FIRST: [u8; 6] = [2, 3, 1, 4, 0, 5];
const TABLE_BYTES: usize = 64 << 20;

struct ConnectFour;

#[derive(Clone, Copy, Default)]
struct Position {
    mover: Cells,
    other: Cells,
}

impl Position {
    fn landing(&self, column: u8) -> Cells {
        BOARD.playable(self.mover | self.other) & BOARD.column(column.into())
    }
}

impl Game for ConnectFour {
    type S = Position;
    type M = u8;

    fn generate_moves(position: &Position, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(position);
        if winner.is_none() {
            moves.extend(CENTRE_FIRST.into_iter().filter(|&column| position.landing(column) != 0));
        }
        winner
    }

    fn apply(position: &mut Position, column: u8) -> Option<Position> {
        Some(Position { mover: position.other, other: position.mover | position.landing(column) })
    }

    fn get_winner(position: &Position) -> Option<Winner> {
        if BOARD.has_four(position.other) {
            return Some(Winner::PlayerJustMoved);
        }
        (position.mover | position.other == BOARD.all).then_some(Winner::Draw)
    }

    fn zobrist_hash(position: &Position) -> u64 {
        let spread = (2 * position.mover + position.other).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        spread ^ spread >> 32
    }
}

struct NoOpinion;

impl Evaluator for NoOpinion {
    type G = ConnectFour;

    fn evaluate(&self, _: &Position) -> Evaluation {
        0
    }
}

fn main() {
    let options = IterativeOptions::new().with_table_byte_size(TABLE_BYTES);
    let mut search =
        IterativeSearch::new(NoOpinion, options.with_mtdf().with_double_step_increment());
    search.set_max_depth(BOARD.size() as u8);
    search.choose_move(&Position::default());
    println!(" {}", search.root_value());
}
