//! Takes moves back, in a game whose pieces are only placed from a hand, and step to empty cells.

use bestmove_solver_core::Side;

use super::Machine;
use super::bits::{Bits, Position, Status};
use super::lanes::Lane;
use crate::rules::tables::{Action, Kind, What};

impl<B: Bits> Machine<B> {
    /// Whether it is such a game. No piece then ever leaves the board.
    pub(in crate::rules) fn only_places_and_steps(&self) -> bool {
        let is_simple = |lane: &Lane<B>| {
            let rule = lane.rule();
            let is_placed = matches!(rule.action, Action::Place(None) | Action::Drop)
                && lane.offsets.len() == 1
                && !lane.is_in_hand(Status::default());
            (is_placed || rule.action == Action::Step)
                && rule.onto == What::EMPTY
                && (rule.leaves, rule.promotion) == (None, None)
        };
        let is_plain = |side: Side| self.plans[side].is_plain;
        Side::BOTH.into_iter().all(|it| is_plain(it) && self.plain_lanes(it).iter().all(is_simple))
    }

    /// Each kind that the side to move may use with these hands, and whether it steps or is placed.
    pub(in crate::rules) fn usable(&self, status: Status) -> impl Iterator<Item = (Kind, bool)> {
        let lanes = self.plain_lanes(status.side()).iter().filter(move |it| it.is_in_hand(status));
        lanes.filter_map(|lane| Some((lane.rule().piece?, lane.rule().action == Action::Step)))
    }

    /// The positions from which a step leads here, whether they would have ended the game or not.
    #[inline(always)]
    pub(in crate::rules) fn steps_back(
        &self,
        now: Position<B>,
    ) -> impl Iterator<Item = Position<B>> {
        let (status, empty) = (now.status.with_score(None).passed(), now.holding(What::EMPTY));
        let (mut lanes, mut ends) = (self.plain_lanes(status.side()).iter(), B::NONE);
        let (mut kind, mut offset) = (0, 0);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while !ends.any() {
                    let lane = lanes.next()?;
                    if lane.rule().action == Action::Step && lane.is_in_hand(status) {
                        (kind, offset) = (usize::from(lane.rule().piece?), lane.offsets[0]);
                        ends = lane.anchors & now.planes.as_ref()[kind] & empty.shifted(-offset);
                    }
                }
                let end = ends ^ ends.without_lowest();
                ends = ends ^ end;
                let mut before = Position { status, ..now };
                for (at, plane) in before.planes.as_mut().iter_mut().enumerate() {
                    *plane = if at == kind { *plane ^ end ^ end.shifted(offset) } else { *plane };
                }
                Some(before)
            },
        )
    }
}
