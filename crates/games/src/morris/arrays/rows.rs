//! Whole rows at a time. In a row the mover's pieces are fixed, and a position's token is the set
//! of the other player's. A move of those that captures nothing stays within the row.

use std::ops::BitOr;

use bestmove_solver_core::tablebase::{Address, Cells, Row, Rows, Solved, Verdict};

use super::Index;
use super::bits::{self, CHOOSE, Packing, Ranker, ones};
use super::motion::{Flying, Graph, Motion, Sliding, each_origin};
use super::symmetry::MOST_SYMMETRIES;
use crate::morris::Morris;
use crate::morris::points::Points;

/// The row in which a set is the mover's, and a symmetry that turns it into that row's leader.
#[derive(Clone, Copy)]
struct Home(u32);

impl Home {
    const SYMMETRY_BITS: u32 = MOST_SYMMETRIES.ilog2();
    /// Several symmetries do, so a position has several slots in the row.
    const IS_SYMMETRIC: u32 = 1 << Self::SYMMETRY_BITS;
    const ROW_SHIFT: u32 = Self::SYMMETRY_BITS + 1;
}

/// What the rows of one subspace have in common.
struct Plan {
    /// The pieces that keep still in a row, and those that vary.
    fixed: usize,
    varying: usize,
    /// The packed set in each column.
    columns: Vec<u32>,
    column_ranker: Ranker,
    /// The same for the rows with one fixed piece fewer.
    captured_ranker: Ranker,
    /// The home of each set of the varying pieces, by its rank on the whole board.
    homes: Vec<Home>,
    board_ranker: Ranker,
}

impl Plan {
    fn new(index: &Index, (fixed, varying): (usize, usize)) -> Option<Self> {
        let (points, leaders) = (index.points(), &index.leaders(varying).sets);
        let board_ranker = Ranker::new(points, varying);
        (leaders.len() as u32).checked_mul(1 << Home::ROW_SHIFT)?;
        let mut homes = vec![Home(0); CHOOSE[points][varying] as usize];
        let mappings = &index.symmetries.mappings;
        let undoes = |one: &[u8], other: &[u8]| {
            one.iter().zip(0..).all(|(&to, from)| other[usize::from(to)] == from)
        };
        let inverses: Vec<_> = mappings
            .iter()
            .map(|one| mappings.iter().position(|other| undoes(one, other)))
            .collect::<Option<_>>()?;
        for (&leader, row) in leaders.iter().zip(0..) {
            let images = index.symmetries.images(leader);
            let flag = if images[1..].contains(&leader) { Home::IS_SYMMETRIC } else { 0 };
            for (&image, &inverse) in images.iter().zip(&inverses) {
                homes[board_ranker.rank(image) as usize] =
                    Home(row << Home::ROW_SHIFT | flag | inverse as u32);
            }
        }
        let free = points - fixed;
        Some(Self {
            fixed,
            varying,
            columns: (0..CHOOSE[free][varying])
                .map(|column| bits::unrank(column, varying, free))
                .collect(),
            column_ranker: Ranker::new(free, varying),
            captured_ranker: Ranker::new(free + 1, varying),
            homes,
            board_ranker,
        })
    }
}

pub(super) struct MorrisRows<'a> {
    game: &'a Morris,
    index: &'a Index,
    graph: Graph,
    /// For each subspace of the group.
    plans: Vec<(usize, Plan)>,
}

/// One row.
#[derive(Clone, Copy)]
struct View<'a> {
    plan: &'a Plan,
    fixed: u32,
    free_points: u32,
    free: Packing,
}

impl<'a> MorrisRows<'a> {
    pub(super) fn new(game: &'a Morris, group: &[usize]) -> Option<Self> {
        let (index, graph) = (game.index(), Graph::of(game));
        let plans = group
            .iter()
            .map(|&subspace| Some((subspace, Plan::new(index, index.pieces[subspace])?)));
        Some(Self { game, index, graph, plans: plans.collect::<Option<_>>()? })
    }

    fn plan(&self, subspace: usize) -> &Plan {
        &self.plans.iter().find(|plan| plan.0 == subspace).expect("it is of the group").1
    }

    #[inline]
    fn view(&self, row: Row) -> View<'_> {
        let plan = self.plan(row.subspace);
        let fixed = self.index.leaders(plan.fixed).sets[row.number as usize];
        let free_points = self.game.points.bits() & !fixed;
        View { plan, fixed, free_points, free: Packing::new(free_points) }
    }

    fn flying<'v>(&'v self, View { plan, free, free_points, .. }: View<'v>) -> Option<Flying<'v>> {
        let (game, ranker) = (self.game, &plan.column_ranker);
        (plan.varying <= game.fly_at).then_some(Flying { game, free, free_points, ranker })
    }

    #[inline]
    fn sliding<'v>(&'v self, view: View<'v>) -> Sliding<'v> {
        Sliding::new(&self.graph, view.fixed, view.free, &view.plan.column_ranker)
    }

    fn open_with(
        &self,
        (view, motion): (View<'_>, impl Motion),
        solved: &Solved<'_>,
        moves: &mut [u8],
        exits: &mut [Verdict],
    ) {
        // The packed sets that a move can reach by filling a line.
        let (mut filled, mut count) = (vec![0; moves.len() + 1], 0);
        for (moves, &packed) in moves.iter_mut().zip(&view.plan.columns) {
            let (all_moves, fills_a_line) = motion.survey(view.free.unpack(packed));
            *moves = all_moves.max(self.game.blocked_passes.into());
            filled[count] = packed;
            count += usize::from(fills_a_line);
        }
        filled.truncate(count);
        let after_capture = self.after_best_capture(&view, solved, &filled);
        filled.iter_mut().for_each(|set| *set = view.free.unpack(*set));
        each_origin(&motion, &filled, true, |place, source| {
            moves[source as usize] -= 1;
            let exit = &mut exits[source as usize];
            *exit = after_capture[place].before_reply().max(*exit);
        });
    }

    /// For each packed set, the worst that losing one of the fixed pieces does to their owner.
    fn after_best_capture(
        &self,
        view: &View<'_>,
        solved: &Solved<'_>,
        filled: &[u32],
    ) -> Vec<Verdict> {
        let (index, plan) = (self.index, view.plan);
        let Some(subspace) = index.subspace(plan.fixed - 1, plan.varying) else {
            return vec![Verdict::LOST; filled.len()];
        };
        let width = index.width(plan.fixed - 1, plan.varying);
        let mut worst = vec![Verdict::WON; filled.len()];
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for victim in ones(self.game.removable(Points::from_bits(view.fixed)).bits()) {
            let images = index.symmetries.images(view.fixed & !(1 << victim));
            let (leader, mapping) = images
                .into_iter()
                .zip(&index.symmetries.mappings)
                .max_by_key(|it| it.0)
                .expect("there is the identity");
            let start = index.leaders(plan.fixed - 1).number(leader) * width;
            let cells: Cells<'_> = solved.cells(subspace, start..start + width);

            // Where each free point of this row goes in that one, packed and halved.
            let there = Packing::new(!leader);
            let moved: Vec<u32> = ones(view.free_points)
                .map(|point| plan.captured_ranker.halve(there.pack(1 << mapping[point])))
                .collect();
            let low_bits = moved.len() / 2;
            bits::tabulate(&mut lows, &moved[..low_bits], BitOr::bitor);
            bits::tabulate(&mut highs, &moved[low_bits..], BitOr::bitor);
            for (worst, &packed) in worst.iter_mut().zip(filled) {
                let halves =
                    lows[packed as usize & (lows.len() - 1)] | highs[packed as usize >> low_bits];
                *worst = cells.get(plan.captured_ranker.rank_halves(halves) as usize).min(*worst);
            }
        }
        worst
    }

    #[inline(always)]
    fn unmove_with(
        &self,
        (view, motion): (View<'_>, impl Motion),
        tokens: &[u32],
        sources: &mut Vec<u32>,
    ) {
        // A list of its own keeps its length in a register.
        let mut found = std::mem::take(sources);
        each_origin(&motion, tokens, false, |_, source| found.push(source));
        *sources = found;
        if self.game.blocked_passes {
            let blocked = tokens.iter().filter(|&&set| motion.survey(set).0 == 0);
            sources.extend(blocked.map(|&set| view.plan.column_ranker.rank(view.free.pack(set))));
        }
    }

    /// The addresses of a position whose mover's `set` is its own mirror image.
    #[cold]
    fn locate_symmetric(&self, set: u32, row: u32, tokens: &[u32], addresses: &mut Vec<Address>) {
        let leader = self.index.leaders(set.count_ones() as usize).sets[row as usize];
        let pairs = self.index.symmetries.images(set).into_iter().zip(tokens);
        addresses.extend(
            pairs.filter(|&(image, _)| image == leader).map(|(_, &token)| Address { row, token }),
        );
    }
}

impl Rows for MorrisRows<'_> {
    fn width(&self, subspace: usize) -> usize {
        self.plan(subspace).columns.len()
    }

    fn partner(&self, subspace: usize) -> usize {
        let (mover, other) = self.index.pieces[subspace];
        self.index.subspace(other, mover).expect("both players start with the same pieces")
    }

    fn open(&self, row: Row, solved: &Solved<'_>, moves: &mut [u8], exits: &mut [Verdict]) {
        let view = self.view(row);
        match self.flying(view) {
            Some(flying) => self.open_with((view, flying), solved, moves, exits),
            None => self.open_with((view, self.sliding(view)), solved, moves, exits),
        }
    }

    fn columns(&self, row: Row, tokens: &[u32], columns: &mut Vec<u32>) {
        let View { plan, free, .. } = self.view(row);
        columns.extend(tokens.iter().map(|&set| plan.column_ranker.rank(free.pack(set))));
    }

    fn unmove(&self, row: Row, tokens: &[u32], sources: &mut Vec<u32>) {
        let view = self.view(row);
        match self.flying(view) {
            Some(flying) => self.unmove_with((view, flying), tokens, sources),
            None => self.unmove_with((view, self.sliding(view)), tokens, sources),
        }
    }

    fn locate(&self, row: Row, sources: &[u32], addresses: &mut Vec<Address>) {
        let View { plan, fixed, free, .. } = self.view(row);
        let symmetries = &self.index.symmetries;
        let tokens = symmetries.images(fixed);
        let has_copies = tokens[1..symmetries.mappings.len()].contains(&fixed);
        for &source in sources {
            let set = free.unpack(plan.columns[source as usize]);
            if has_copies && symmetries.fold(fixed, set).1 != set {
                continue;
            }
            let Home(home) = plan.homes[plan.board_ranker.rank(set) as usize];
            let row = home >> Home::ROW_SHIFT;
            if home & Home::IS_SYMMETRIC == 0 {
                addresses.push(Address { row, token: tokens[home as usize % MOST_SYMMETRIES] });
            } else {
                self.locate_symmetric(set, row, &tokens, addresses);
            }
        }
    }

    fn spare_columns(&self, row: Row) -> Vec<u32> {
        let (View { plan, fixed, free, .. }, symmetries) = (self.view(row), &self.index.symmetries);
        if !symmetries.images(fixed)[1..].contains(&fixed) {
            return Vec::new();
        }
        let sets = plan.columns.iter().map(|&packed| free.unpack(packed));
        (0..)
            .zip(sets)
            .filter(|&(_, set)| symmetries.fold(fixed, set).1 != set)
            .map(|(column, _)| column)
            .collect()
    }
}
