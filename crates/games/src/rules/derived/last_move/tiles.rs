//! Games in which each move covers some empty cells with a tile, and does nothing else.

use bestmove_solver_core::Error;

use super::effort::Effort;
use super::frames::{Frames, turns};
use super::mirror::Mirrors;
use super::partisan::Partisan;
use super::shapes::{Shapes, sorted, with_dead_filled};
use super::{Family, Scratch, is_bare, nimbers};
use crate::rules::machine::{Bits, Position};
use crate::rules::reader::Rules;
use crate::rules::tables::{Action, Cells, Tables, Turn, What, set_of};

/// The leaf solver takes impartial positions with up to so many live cells.
const LEAF_CELLS: u32 = 31;
const _: () = assert!(LEAF_CELLS <= nimbers::MOST_PLIES);
/// A search of misère play without tables takes positions with so few moves, and so many nodes.
const FEW_MOVES: u32 = 14;
const FEW_NODES: u64 = 256;

pub(super) fn family<B: Bits>(rules: &Rules, is_misere: bool) -> Option<Box<dyn Family<B>>> {
    let tables = &rules.tables;
    let tiles = [tiles_of(&tables.turns[0], tables)?, tiles_of(&tables.turns[1], tables)?];
    let board = B::of(tables.board());
    Some(if is_misere {
        Box::new(Misere { board, shapes: tiles.each_ref().map(|it| Shapes::new(it)) })
    } else if tiles[0] == tiles[1] {
        let (tiles, turns) = (&tiles[0], turns(rules, &[&tiles[0]]));
        Box::new(Impartial {
            board,
            shapes: Shapes::new(tiles),
            frames: Frames::new(&[tiles], &tables.neighbours, &turns),
            mirrors: Mirrors::new(&turns, &tiles.iter().map(|&it| [it; 2]).collect::<Vec<_>>()),
        })
    } else {
        Box::new(Partisan::new(rules, tiles.each_ref().map(|it| &it[..])))
    })
}

/// The sorted sets of cells that a player may cover, if that is all there is to the moves.
fn tiles_of(turn: &Turn, tables: &Tables) -> Option<Vec<Cells>> {
    let is_plain = |it| is_bare(it, Action::Place(None), tables) && it.onto == What::EMPTY;
    turn.moves.iter().all(is_plain).then_some(())?;
    let routes = turn.moves.iter().flat_map(|rule| &rule.routes);
    Some(sorted(routes.map(|route| set_of(route.iter().copied()))))
}

#[derive(Debug)]
struct Impartial<B> {
    board: B,
    shapes: Shapes<B>,
    frames: Frames<B>,
    mirrors: Mirrors<B>,
}

impl<B: Bits> Impartial<B> {
    #[inline(always)]
    fn live(&self, position: &Position<B>) -> B {
        self.shapes.reach(position.holding(What::EMPTY))
    }
}

impl<B: Bits> Family<B> for Impartial<B> {
    fn simplified(&self, position: &Position<B>) -> Position<B> {
        with_dead_filled(position, self.board, std::slice::from_ref(&self.shapes))
    }

    fn verdict(&self, position: &Position<B>) -> Option<bool> {
        self.mirrors.defeat([self.live(position); 2]).then_some(false)
    }

    fn promise(&self, position: &Position<B>) -> i32 {
        nimbers::cost(&self.shapes, self.live(position)) as i32
    }

    fn solve(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        effort: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        let (live, known) = (self.live(position), &mut scratch.nimbers);
        let mut search =
            nimbers::Search { tiles: &self.shapes, frames: &self.frames, known, effort };
        (live.count() <= LEAF_CELLS).then(|| search.wins(live))
    }
}

/// The player who is stuck wins. No count or sum holds there.
#[derive(Debug)]
struct Misere<B> {
    board: B,
    shapes: [Shapes<B>; 2],
}

impl<B: Bits> Misere<B> {
    fn wins(&self, empty: B, mover: usize, left: &mut u64) -> Option<bool> {
        *left = left.checked_sub(1)?;
        let mut is_stuck = true;
        for tile in self.shapes[mover].within(empty) {
            if !self.wins(empty ^ tile, 1 - mover, left)? {
                return Some(true);
            }
            is_stuck = false;
        }
        Some(is_stuck)
    }
}

impl<B: Bits> Family<B> for Misere<B> {
    fn leaf_share(&self) -> f64 {
        0.0
    }

    fn simplified(&self, position: &Position<B>) -> Position<B> {
        with_dead_filled(position, self.board, &self.shapes)
    }

    fn solve(
        &self,
        position: &Position<B>,
        _: &mut Scratch<B>,
        effort: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        let (empty, mut left) = (position.holding(What::EMPTY), FEW_NODES);
        (self.shapes.iter().map(|it| it.count(empty)).sum::<u32>() <= FEW_MOVES).then_some(())?;
        let wins = self.wins(empty, position.status.side().index(), &mut left);
        effort.nodes.set(FEW_NODES - left);
        wins.map(Ok)
    }
}
