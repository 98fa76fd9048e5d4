//! Games in which stones go anywhere, and a group that joins some regions wins, as in Hex.
//!
//! Where the two players' chains must cross, a stone never hurts its owner, and whoever can surely
//! join wins. A way to do so needs only some cells, so a defence must lie in all such ways.

mod crossing;
mod links;

use bestmove_solver_core::hints::Leaf;
use bestmove_solver_core::{Bounds, Error, Score, Side};
use links::Links;

use super::{Insight, Pieces, View, WIN};
use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{Action, End, Form, Test, Verdict};

/// With more empty cells, the links take milliseconds, and no proof is in reach.
const MOST_EMPTY: u32 = 50;
const MOST_REGIONS: usize = 4;

#[derive(Debug)]
struct Connection<B: Bits> {
    pieces: Pieces<B>,
    game: RulesGame<B>,
    regions: [Vec<B>; 2],
}

pub(super) fn of<B: Bits>(game: &RulesGame<B>, pieces: Pieces<B>) -> Option<Box<dyn Insight<B>>> {
    let (layout, tables) = (&game.0.rules.layout, &game.0.rules.tables);
    let regions = |side: Side| match &tables.turns[side].ends[..] {
        [End { verdict: Verdict::Wins, test: Test { of, form: Form::Connect(regions) }, .. }]
            if *of == pieces.what(side)
                && (2..=MOST_REGIONS).contains(&regions.len())
                && tables.only_places(&tables.turns[side], Action::Place(None)) =>
        {
            Some(&regions[..])
        }
        _ => None,
    };
    let regions = [regions(Side::First)?, regions(Side::Second)?];
    crossing::must_cross(layout, &tables.neighbours, regions).then(|| {
        let regions = regions.map(|all| all.iter().map(|&it| B::of(it)).collect());
        Box::new(Connection { pieces, game: game.clone(), regions }) as _
    })
}

impl<B: Bits> Connection<B> {
    /// Where the other player must go, if `side` threatens to join its regions.
    fn zone(&self, view: View<B>, side: Side) -> Option<B> {
        let links = || Links::of(&self.game.0, view, &self.regions[side]);
        (1..=MOST_EMPTY).contains(&view.empty.count()).then(links)?.zone()
    }
}

impl<B: Bits> Insight<B> for Connection<B> {
    fn bounds(&self, position: &Position<B>, _: Score) -> Bounds {
        if self.game.0.wins_at_once(position) { WIN } else { Bounds::OUTCOMES }
    }

    fn finds_win(&self, position: &Position<B>, leaf: &mut Leaf<'_>) -> Result<bool, Error> {
        leaf.check()?;
        Ok(self.zone(self.pieces.view(position), position.status.side()).is_some())
    }

    fn must_play(&self, position: &Position<B>) -> B {
        let (view, side) = (self.pieces.view(position), position.status.side());
        match self.zone(view.turned(), side.opponent()) {
            Some(zone) if zone.any() => zone,
            Some(_) => view.empty ^ view.empty.without_lowest(),
            None => view.empty,
        }
    }

    fn bits_saved(&self) -> f64 {
        32.0
    }

    fn priority(&self, before: &Position<B>, after: &Position<B>) -> i32 {
        let view = self.pieces.view(after).turned();
        -(self.zone(view, before.status.side()).unwrap_or(view.empty).count() as i32)
    }
}
