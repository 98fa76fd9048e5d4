//! When the second player can answer each move with its mirror image.
//!
//! Take a symmetry that undoes itself, and a position in which the other player can use the image of
//! each cell that the mover can. If no move gets in the way of its own image, the image is always a
//! legal reply, and leaves such a position again. So the player to move is the first to be stuck.

use super::frames::turned;
use super::shapes::Shapes;
use crate::rules::machine::Bits;
use crate::rules::tables::{Cell, Cells};

const MOST_MIRRORS: usize = 8;

/// Each symmetry, with the moves that clash with their images.
#[derive(Debug)]
pub(super) struct Mirrors<B>(Vec<(Vec<Cell>, Shapes<B>)>);

impl<B: Bits> Mirrors<B> {
    /// The `turns` keep the game. Each of the `moves` needs some cells, and spoils some for the other.
    pub(super) fn new(turns: &[Vec<Cell>], moves: &[[Cells; 2]]) -> Self {
        let undoes =
            |turn: &&Vec<Cell>| (0..).zip(*turn).all(|(at, &to)| turn[usize::from(to)] == at);
        let mirror = |turn: &Vec<Cell>| {
            let clashes = moves.iter().filter(|it| turned(turn, it[0]) & it[1] != 0);
            (turn.clone(), Shapes::new(&clashes.map(|it| it[0]).collect::<Vec<_>>()))
        };
        Self(turns.iter().skip(1).filter(undoes).take(MOST_MIRRORS).map(mirror).collect())
    }

    /// Whether the player to move loses, where each can use just these cells.
    #[inline]
    pub(super) fn defeat(&self, [own, others]: [B; 2]) -> bool {
        self.0.iter().any(|(turn, clashes)| {
            own.cells().all(|it| others.has(turn[usize::from(it)])) && !clashes.reach(own).any()
        })
    }
}
