//! Games of stones in which a move reaches no further than the next cell.
//!
//! Where stones only move by capturing, no empty cell is ever filled again. So a group of stones that
//! touch is a region of its own, and one of a single colour is *dead*.
//!
//! Where a stone may not be placed beside an enemy, a position is just the cells that each player may
//! still use, and those only get fewer. A cell that neither may use is dead, and parts the others.

use bestmove_solver_core::Error;

use super::effort::Effort;
use super::frames::{Frames, turns};
use super::mirror::Mirrors;
use super::shapes::{Shapes, sorted, touching};
use super::sums::{Board, Search, Splitting};
use super::{Family, Scratch, is_bare, pieces};
use crate::rules::machine::{Bits, Position};
use crate::rules::reader::Rules;
use crate::rules::tables::{Action, Kind, Rule, What, set_of};

/// The leaf solver takes positions with up to so many live cells.
const LEAF_CELLS: u32 = 22;

/// The pairs of cells that touch.
#[derive(Debug)]
struct Links<B> {
    pairs: Shapes<B>,
    frames: Frames<B>,
    pieces: [Kind; 2],
}

#[derive(Debug)]
pub(super) struct Capturing<B>(Links<B>);

impl<B: Bits> Capturing<B> {
    /// Both players must have the same steps, each of which goes both ways.
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let tables = &rules.tables;
        let [first, second] = tables.turns.each_ref().map(|turn| turn.moves.first()?.piece);
        let pieces = [first?, second?];
        let steps = |side: usize| {
            let is_plain = |it: &Rule| {
                let prey = it.onto.kinds().filter(|kind| tables.kinds().contains(kind));
                is_bare(it, Action::Step, tables)
                    && it.piece == Some(pieces[side])
                    && !it.onto.has_empty()
                    && prey.eq([pieces[1 - side]])
            };
            let moves = &tables.turns[side].moves;
            moves.iter().all(is_plain).then_some(())?;
            let mut steps: Vec<_> =
                moves.iter().flat_map(|it| &it.routes).map(|it| [it[0], it[1]]).collect();
            steps.sort_unstable();
            Some(steps)
        };
        let steps = steps(0).filter(|it| first != second && Some(it) == steps(1).as_ref())?;
        steps
            .iter()
            .all(|&[from, to]| from != to && steps.binary_search(&[to, from]).is_ok())
            .then_some(())?;
        let pairs = sorted(steps.into_iter().map(set_of));
        let frames = Frames::new(&[&pairs], &tables.neighbours, &turns(rules, &[&pairs]));
        Some(Self(Links { pairs: Shapes::new(&pairs), frames, pieces }))
    }

    #[inline(always)]
    fn live(&self, position: &Position<B>) -> Board<B> {
        let [own, others] = pieces(position, self.0.pieces);
        let live = self.0.pairs.region(self.0.pairs.partners(own) & others, own | others);
        [own & live, others & live]
    }
}

impl<B: Bits> Splitting<B> for Capturing<B> {
    const SMALL: u32 = 7;

    #[inline(always)]
    fn options(&self, [own, others]: Board<B>) -> impl Iterator<Item = Board<B>> {
        self.0.pairs.joining(own, others).map(move |pair| [others & !pair, own ^ pair])
    }

    #[inline(always)]
    fn regions(&self, [own, others]: Board<B>) -> impl Iterator<Item = B> {
        self.0.pairs.regions(self.0.pairs.partners(own) & others, own | others)
    }

    #[inline(always)]
    fn promise(&self, [own, others]: Board<B>) -> i32 {
        let pairs = &self.0.pairs;
        let stones = 3 * own.count() + 2 * others.count();
        let active =
            4 * (own & pairs.partners(others)).count() + 2 * (own & pairs.partners(own)).count();
        (stones + active + 4 * pairs.count_joining(own, others)) as i32
    }
}

impl<B: Bits> Family<B> for Capturing<B> {
    fn simplified(&self, position: &Position<B>) -> Position<B> {
        let ([own, others], mut live) = (self.live(position), *position);
        live.clear(position.holding(What::of(self.0.pieces)) & !(own | others));
        live
    }

    fn promise(&self, position: &Position<B>) -> i32 {
        Splitting::promise(self, self.live(position))
    }

    fn solve(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        effort: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        solve(self, &self.0.frames, self.live(position), scratch, effort)
    }
}

#[derive(Debug)]
pub(super) struct Shunning<B> {
    links: Links<B>,
    /// Where each player may ever place.
    places: [B; 2],
    mirrors: Mirrors<B>,
}

impl<B: Bits> Shunning<B> {
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let tables = &rules.tables;
        let [[first], [second]] = tables.turns.each_ref().map(|turn| &turn.moves[..]) else {
            return None;
        };
        let pieces = [first.piece?, second.piece?];
        let places = |rule: &Rule, enemy: Kind| {
            let is_plain =
                is_bare(&Rule { not_beside: None, ..rule.clone() }, Action::Place(None), tables)
                    && (rule.onto, rule.not_beside) == (What::EMPTY, Some(What::of([enemy])))
                    && rule.piece != Some(enemy)
                    && rule.routes.iter().all(|it| it.len() == 1);
            is_plain.then(|| B::of(set_of(rule.routes.iter().map(|it| it[0]))))
        };
        let places = [places(first, pieces[1])?, places(second, pieces[0])?];
        let cells = || (0..).zip(tables.neighbours.iter().copied());
        let pairs = touching(&tables.neighbours)?;
        let (turns, moves) =
            (turns(rules, &[&pairs]), cells().map(|(cell, near)| [1 << cell, 1 << cell | near]));
        let frames = Frames::new(&[&pairs], &tables.neighbours, &turns);
        let mirrors = Mirrors::new(&turns, &moves.collect::<Vec<_>>());
        Some(Self { links: Links { pairs: Shapes::new(&pairs), frames, pieces }, places, mirrors })
    }

    #[inline(always)]
    fn board(&self, position: &Position<B>) -> Board<B> {
        let (stones, mover) = (pieces(position, self.links.pieces), position.status.side().index());
        [0, 1].map(|it| {
            position.holding(What::EMPTY)
                & self.places[mover ^ it]
                & !self.links.pairs.partners(stones[1 - it])
        })
    }

    /// The cells of `own` that the opponent can neither take nor spoil.
    #[inline(always)]
    fn safe(&self, own: B, others: B) -> B {
        own & !(others | self.links.pairs.partners(others))
    }
}

impl<B: Bits> Splitting<B> for Shunning<B> {
    const SMALL: u32 = 6;

    #[inline(always)]
    fn options(&self, [own, others]: Board<B>) -> impl Iterator<Item = Board<B>> {
        own.cells()
            .map(B::bit)
            .map(move |it| [others & !(it | self.links.pairs.partners(it)), own ^ it])
    }

    /// A safe cell is a region of its own.
    #[inline(always)]
    fn regions(&self, [own, others]: Board<B>) -> impl Iterator<Item = B> {
        let safe = self.safe(own, others) | self.safe(others, own);
        let rest = (own | others) & !safe;
        safe.cells().map(B::bit).chain(self.links.pairs.regions(rest, rest))
    }

    #[inline(always)]
    fn promise(&self, [own, others]: Board<B>) -> i32 {
        8 * own.count() as i32 - 4 * others.count() as i32
    }
}

impl<B: Bits> Family<B> for Shunning<B> {
    fn verdict(&self, position: &Position<B>) -> Option<bool> {
        let board @ [own, others] = self.board(position);
        if self.safe(own, others).count() > others.count() {
            return Some(true);
        }
        let is_lost = self.safe(others, own).count() >= own.count() || self.mirrors.defeat(board);
        is_lost.then_some(false)
    }

    fn promise(&self, position: &Position<B>) -> i32 {
        Splitting::promise(self, self.board(position))
    }

    fn solve(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        effort: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        solve(self, &self.links.frames, self.board(position), scratch, effort)
    }
}

/// Whether the player to move wins, if the `board` is small enough for a search by sums.
fn solve<B: Bits>(
    rule: &impl Splitting<B>,
    frames: &Frames<B>,
    board @ [own, others]: [B; 2],
    scratch: &mut Scratch<B>,
    effort: &Effort<'_>,
) -> Option<Result<bool, Error>> {
    let mut search = Search { rule, frames, known: &mut scratch.sums, effort };
    ((own | others).count() <= LEAF_CELLS).then(|| search.wins(board))
}
