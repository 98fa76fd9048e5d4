//! Games in which a piece slides and then shoots, which blocks a cell for good.
//!
//! A piece can always *plod*: step to an empty neighbour and shoot at where it stood. That opens no
//! cell, so a player who only plods keeps the opponent within the cells that it can walk to now, and
//! each of the opponent's moves uses up one of those. Plodding elsewhere cannot be prevented.

use std::collections::BTreeMap;

use bestmove_solver_core::Error;

use super::effort::{Effort, Table};
use super::{Family, Scratch, is_bare};
use crate::rules::machine::{Bits, Position};
use crate::rules::tables::{
    Action, Cell, Cells, Kind, Rule, Stride, Tables, Turn, What, members, set_of,
};

/// The leaf solver takes positions with up to so many empty cells.
const LEAF_CELLS: u32 = 11;

/// The empty cells, the pieces of the player to move, and those of the other.
type Board<B> = [B; 3];

#[derive(Debug)]
pub(super) struct Shooting<B> {
    board: B,
    pieces: [Kind; 2],
    /// For each cell, the first cells of its rays, and the others.
    rays: Vec<[B; 2]>,
    /// By the two ends of a slide, the cells between.
    between: Vec<B>,
    /// Each step to a higher cell, and the cells that can make it.
    steps: Vec<(i16, B)>,
}

/// What one thread has found.
#[derive(Debug, Default)]
pub(super) struct Territories<B> {
    wins: Table<Board<B>, bool>,
    /// The options that wait, for all positions on the path, each after its cost.
    waiting: Vec<(i32, Board<B>)>,
}

/// A player's piece and its rays, if it shoots along the same ones, and has no other move.
fn piece_of<'a>(turn: &'a Turn, tables: &Tables) -> Option<(Kind, Kind, &'a [Vec<Cell>])> {
    let any = Stride { least: 1, is_full: false };
    let [slide] = &turn.moves[..] else { return None };
    let [shot] = &slide.then[..] else { return None };
    let applies = is_bare(&Rule { then: Vec::new(), ..slide.clone() }, Action::Slide(any), tables)
        && is_bare(shot, Action::Shoot(any), tables)
        && [slide.onto, shot.onto] == [What::EMPTY; 2]
        && slide.routes == shot.routes;
    applies.then_some((slide.piece?, shot.piece?, &slide.routes))
}

impl<B: Bits> Shooting<B> {
    /// The rays must be made of steps that can be taken back, and those of a cell must be apart.
    pub(super) fn of(tables: &Tables) -> Option<Self> {
        let (first, arrow, routes) = piece_of(&tables.turns[0], tables)?;
        let (second, other_arrow, other_routes) = piece_of(&tables.turns[1], tables)?;
        let (pieces, cells) = ([first, second], tables.cells());
        let is_blocked = |it: Kind| !pieces.contains(&it);
        (first != second && is_blocked(arrow) && is_blocked(other_arrow) && routes == other_routes)
            .then_some(())?;
        let (mut rays, mut between) = (vec![[0; 2]; cells], vec![B::NONE; cells * cells]);
        for route in routes {
            let from = usize::from(route[0]);
            for (at, &to) in route.iter().enumerate().skip(1) {
                if to == route[0] || (rays[from][0] | rays[from][1]) >> to & 1 == 1 {
                    return None;
                }
                rays[from][usize::from(at > 1)] |= 1 << to;
                between[from * cells + usize::from(to)] =
                    B::of(set_of(route[1..at].iter().copied()));
            }
        }
        let is_step = |from: Cell, to: Cell| rays[usize::from(from)][0] >> to & 1 == 1;
        let mut pairs = routes.iter().flat_map(|route| route.windows(2));
        pairs.all(|it| is_step(it[0], it[1]) && is_step(it[1], it[0])).then_some(())?;
        let mut steps = BTreeMap::<Cell, Cells>::new();
        for (from, &[near, _]) in (0..).zip(&rays) {
            members(near)
                .filter(|&to| to > from)
                .for_each(|to| *steps.entry(to - from).or_default() |= 1 << from);
        }
        Some(Self {
            board: B::of(tables.board()),
            pieces,
            rays: rays.iter().map(|it| it.map(B::of)).collect(),
            between,
            steps: steps.into_iter().map(|(by, from)| (by.into(), B::of(from))).collect(),
        })
    }

    #[inline(always)]
    fn board(&self, position: &Position<B>) -> Board<B> {
        let [own, others] = super::pieces(position, self.pieces);
        [position.holding(What::EMPTY) & self.board, own, others]
    }

    #[inline(always)]
    fn around(&self, cells: B) -> B {
        let step = |all: B, &(by, from): &(i16, B)| {
            all | (cells & from).shifted(by) | cells.shifted(-by) & from
        };
        match <&[_; 4]>::try_from(&self.steps[..]) {
            Ok(steps) => steps.iter().fold(B::NONE, step),
            Err(_) => self.steps.iter().fold(B::NONE, step),
        }
    }

    #[inline(always)]
    fn near(&self, cell: Cell) -> B {
        self.rays[usize::from(cell)][0]
    }

    #[inline(always)]
    fn slides(&self, from: Cell, empty: B) -> B {
        let ([near, far], row) =
            (self.rays[usize::from(from)], usize::from(from) * self.rays.len());
        near & empty
            | (far & empty).keep(|to| !(self.between[row + usize::from(to)] & !empty).any())
    }

    /// The empty cells that can be walked to from some that are given.
    #[inline(always)]
    fn walk(&self, mut reached: B, empty: B) -> B {
        loop {
            let grown = reached | self.around(reached) & empty;
            if grown == reached || grown == empty {
                return grown;
            }
            reached = grown;
        }
    }

    /// The sure moves of `pieces`, less the most that the opponent can make in the `open` cells.
    #[inline(always)]
    fn lead(&self, [pieces, beside]: [B; 2], [empty, open]: [B; 2], is_to_move: bool) -> i32 {
        let (mut own, mut moves, mut exits) = (empty & !open, 0, beside);
        if own.any() {
            exits = B::NONE;
            for mut at in pieces.cells() {
                if !(self.near(at) & own).any() {
                    exits = exits | self.near(at);
                }
                // A dead end is best left to the last.
                while (self.near(at) & own).any() {
                    let ways = self.near(at) & own;
                    let onward = |&it: &Cell| (self.near(it) & own).count().wrapping_sub(1);
                    at = ways.cells().min_by_key(onward).unwrap_or(at);
                    (own, moves) = (own ^ B::bit(at), moves + 1);
                }
            }
        }
        // An idle piece gets one more move, at the opponent's cost, unless one move bars all its ways.
        let exits = exits & open;
        let is_quick =
            if is_to_move { exits } else { exits.without_lowest().without_lowest() }.any();
        moves + 2 * i32::from(is_quick) - open.count() as i32
    }

    /// Whether the player to move wins, or else how good the board looks for that player.
    #[inline(always)]
    fn judge(&self, [empty, own, others]: Board<B>) -> Result<bool, i32> {
        let beside = [own, others].map(|it| self.around(it) & empty);
        if !beside[0].any() {
            return Ok(false);
        }
        let open = beside.map(|it| self.walk(it, empty));
        let behind = self.lead([others, beside[1]], [empty, open[0]], false);
        if behind >= 0 {
            return Ok(false);
        }
        let ahead = self.lead([own, beside[0]], [empty, open[1]], true);
        if ahead > 0 {
            return Ok(true);
        }
        let free = self.around(empty);
        let room = |pieces: B, beside: B| {
            let next = beside | self.around(beside) & empty;
            (2 * beside.count() + next.count() + (pieces & free).count()) as i32
        };
        Err(2 * (ahead - behind) + room(own, beside[0]) - room(others, beside[1]))
    }

    /// Whether the player to move wins.
    fn wins(
        &self,
        board: Board<B>,
        known: &mut Territories<B>,
        effort: &Effort<'_>,
    ) -> Result<bool, Error> {
        if let Some(wins) = known.wins.get(&board) {
            return Ok(wins);
        }
        effort.count()?;
        let start = known.waiting.len();
        let wins = self.has_winning_move(board, known, effort)?;
        known.waiting.truncate(start);
        known.wins.put(board, wins, effort.memory);
        Ok(wins)
    }

    #[inline(always)]
    fn has_winning_move(
        &self,
        [empty, own, others]: Board<B>,
        known: &mut Territories<B>,
        effort: &Effort<'_>,
    ) -> Result<bool, Error> {
        let start = known.waiting.len();
        for from in own.cells() {
            for to in self.slides(from, empty).cells() {
                let step = B::bit(from) | B::bit(to);
                for shot in self.slides(to, empty ^ step).cells() {
                    let next = [empty ^ step ^ B::bit(shot), others, own ^ step];
                    match self.judge(next) {
                        Ok(false) => return Ok(true),
                        Ok(true) => {}
                        Err(promise) => {
                            known.wins.prefetch(&next);
                            known.waiting.push((promise, next));
                        }
                    }
                }
            }
        }
        if known.waiting[start..].iter().any(|it| known.wins.get(&it.1) == Some(false)) {
            return Ok(true);
        }
        known.waiting[start..].sort_by_key(|it| it.0);
        for at in start..known.waiting.len() {
            if !self.wins(known.waiting[at].1, known, effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<B: Bits> Family<B> for Shooting<B> {
    fn verdict(&self, position: &Position<B>) -> Option<bool> {
        self.judge(self.board(position)).ok()
    }

    fn promise(&self, position: &Position<B>) -> i32 {
        super::ranked(self.judge(self.board(position)))
    }

    fn solve(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        effort: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        let board = self.board(position);
        scratch.territories.waiting.clear();
        (board[0].count() <= LEAF_CELLS).then(|| self.wins(board, &mut scratch.territories, effort))
    }
}
