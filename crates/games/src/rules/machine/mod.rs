//! Plays by a game's [`Tables`](super::tables::Tables), with shifts and masks. No move allocates.

mod bits;
mod checks;
mod follow;
mod glance;
mod lanes;
mod moves;
mod unmoves;

use std::ops::Range;
use std::sync::Arc;

use bestmove_solver_core::{Game, Next, Score, Side};
use bits::Part;
pub(super) use bits::{Bits, Move, Position, Sieve, Status};
use checks::Check;
use glance::Chance;
use lanes::Lane;

use super::reader::Rules;
use super::tables::{Action, Cell, End, Kind, Turn, Verdict};

/// A game from a rules file, at one size.
#[derive(Clone, Debug)]
pub(super) struct RulesGame<B: Bits>(pub(super) Arc<Machine<B>>);

#[derive(Debug)]
pub(super) struct Machine<B: Bits> {
    lanes: Vec<Lane<B>>,
    plans: [Plan<B>; 2],
    board: B,
    links: Vec<(i16, B)>,
    pub(super) rules: Rules,
}

/// A player's [`Turn`], compiled.
#[derive(Debug)]
struct Plan<B: Bits> {
    compulsory: Range<u16>,
    optional: Range<u16>,
    passes: bool,
    /// Whether the moves are just the targets of the optional lanes.
    is_plain: bool,
    ends: Vec<Ending<B>>,
    chances: Vec<Chance>,
}

#[derive(Debug)]
struct Ending<B: Bits> {
    check: Check<B>,
    when: Vec<Check<B>>,
    verdict: Verdict,
}

/// One part of a move, as people see it.
#[derive(Debug)]
pub(super) struct Gesture {
    pub(super) action: Action,
    /// The piece that is placed, where the player has a choice.
    pub(super) choice: Option<Kind>,
    /// The cells that it covers or empties, or those on which its piece stands in turn.
    pub(super) cells: smallvec::SmallVec<[Cell; 16]>,
}

impl<B: Bits> RulesGame<B> {
    pub(super) fn new(rules: Rules) -> Self {
        let tables = &rules.tables;
        let mut lanes = vec![Lane::pass(tables)];
        let plan = |turn: &Turn| {
            let ranges = lanes::add(&mut lanes, &turn.moves, tables);
            let (musts, others) =
                ranges.split_at(turn.moves.partition_point(|it| it.is_compulsory));
            let (compulsory, optional) = (lanes::span(musts), lanes::span(others));
            let is_plain = optional.clone().all(|lane| lanes[usize::from(lane)].is_plain);
            let ending = |End { verdict, test, when }: &End| Ending {
                check: Check::new(test),
                when: when.iter().map(Check::new).collect(),
                verdict: *verdict,
            };
            let ends: Vec<_> = turn.ends.iter().map(ending).collect();
            let is_plain = is_plain && musts.is_empty() && !turn.passes;
            let plain =
                if is_plain { &lanes[optional.start.into()..optional.end.into()] } else { &[] };
            let chances = glance::chances(turn, &ends, plain);
            Plan { compulsory, optional, passes: turn.passes, is_plain, ends, chances }
        };
        let plans = tables.turns.each_ref().map(plan);
        let (board, links) = (B::of(tables.board()), checks::links(&tables.neighbours));
        Self(Arc::new(Machine { lanes, plans, board, links, rules }))
    }
}

impl<B: Bits> Game for RulesGame<B> {
    type State = Position<B>;
    type Move = Move;

    fn start(&self) -> Position<B> {
        let (tables, mut start) = (&self.0.rules.tables, Position::default());
        for (kind, (&cells, hand)) in (0..).zip(tables.start.iter().zip(&tables.hands)) {
            start.put(kind, B::of(cells));
            start.status.0 += Status::one(kind) * u64::from(hand.unwrap_or(0));
        }
        start
    }

    #[inline(always)]
    fn moves(&self, position: &Position<B>) -> impl Iterator<Item = Move> {
        self.0.moves(position)
    }

    #[inline(always)]
    fn play(&self, position: &Position<B>, mv: Move) -> Next<Position<B>> {
        let (machine, last) = (&*self.0, mv.last());
        let lane = machine.lane(last);
        let mut next = match lane.is_stamp && mv.more() == 0 {
            true => lane.stamp(position, last.to),
            false => machine.apply_all(position, mv),
        };
        next.status = next.status.passed();
        next.status = next.status.with_score(machine.judge(position, &next));
        Next::Opponent(next)
    }

    #[inline(always)]
    fn is_over(&self, position: &Position<B>) -> bool {
        self.0.moves(position).next().is_none()
    }

    #[inline]
    fn final_score(&self, position: &Position<B>) -> Score {
        let blocked = || self.0.rules.tables.turns[position.status.side()].blocked;
        position.status.score().unwrap_or_else(|| score(blocked(), position))
    }
}

#[inline(always)]
fn score<B: Bits>(verdict: Verdict, position: &Position<B>) -> Score {
    match verdict {
        Verdict::Wins => 1,
        Verdict::Loses => -1,
        Verdict::Draws => 0,
        Verdict::Counts(more, fewer) => {
            position.holding(more).count().cmp(&position.holding(fewer).count()) as Score
        }
    }
}

impl<B: Bits> Machine<B> {
    #[inline(always)]
    fn lane(&self, part: Part) -> &Lane<B> {
        &self.lanes[usize::from(part.lane)]
    }

    /// The lanes of `side` if they are all plain, and else none.
    #[inline(always)]
    fn plain_lanes(&self, side: Side) -> &[Lane<B>] {
        let Plan { optional, is_plain, .. } = &self.plans[side];
        if *is_plain { &self.lanes[optional.start.into()..optional.end.into()] } else { &[] }
    }

    /// The score of the side to move `now`, if the move from `before` has met an end.
    #[inline(always)]
    pub(super) fn judge(&self, before: &Position<B>, now: &Position<B>) -> Option<Score> {
        for Ending { check, when, verdict } in &self.plans[now.status.side().opponent()].ends {
            if self.holds(check, before, now)
                && (when.is_empty() || self.all_hold(when, before, now))
            {
                return Some(-score(*verdict, now));
            }
        }
        None
    }

    /// The parts of a move in their order, and the turns of its chain.
    #[inline(always)]
    fn parts(&self, mv: Move) -> (Option<Part>, Part, u32) {
        match mv.more() {
            more if more == 0 || self.lane(mv.last()).rule().action.has_path() => {
                (None, mv.last(), more)
            }
            first => (Some(Part::unpacked(first)), mv.last(), 0),
        }
    }

    #[inline(never)]
    fn apply_all(&self, position: &Position<B>, mv: Move) -> Position<B> {
        let (first, last, turns) = self.parts(mv);
        self.apply(&first.map_or(*position, |first| self.apply(position, first, 0)), last, turns)
    }

    /// The board and the hands after one part of a move.
    #[inline(always)]
    fn apply(&self, position: &Position<B>, part: Part, turns: u32) -> Position<B> {
        let (lane, mut next, mut to) = (self.lane(part), *position, part.to);
        let rule = lane.rule();
        match rule.action {
            _ if lane.is_stamp => return lane.stamp(position, to),
            Action::Place(Some(enclosure)) => {
                next = lane.stamp(position, to);
                next.clear(self.enclosed(&next, B::bit(to), enclosure.enemy));
                return next;
            }
            Action::Sweep => {
                let beyond =
                    lane.detail.rays(to)[0].iter().fold(B::bit(to), |all, &it| all | B::bit(it));
                next.clear(beyond & position.holding(rule.onto));
                return next;
            }
            Action::Hop(hop) if hop.captures => {
                for cells in lane.detail.hops(part, turns) {
                    next.clear(B::bit(cells[0]));
                    to = cells[1];
                }
            }
            _ => {}
        }
        let from = B::bit(if lane.has_origins() { part.from } else { lane.origin(to) });
        next.clear(from | B::bit(to));
        rule.leaves.iter().for_each(|&kind| next.put(kind, from));
        rule.piece_on(to).iter().for_each(|&kind| next.put(kind, B::bit(to)));
        next
    }

    /// The one or two parts of a move that is no pass.
    pub(super) fn gestures(&self, mv: Move) -> impl Iterator<Item = Gesture> {
        let (first, last, turns) = self.parts(mv);
        first.into_iter().chain([last]).map(move |part| {
            let lane = self.lane(part);
            let (detail, action) = (&lane.detail, lane.rule().action);
            let cells = if action.has_path() {
                [part.from].into_iter().chain(detail.hops(part, turns).map(|it| it[1])).collect()
            } else if lane.has_origins() {
                [part.from, part.to].into_iter().collect()
            } else {
                lane.offsets.iter().map(|offset| (i16::from(part.to) + offset) as Cell).collect()
            };
            Gesture { action, choice: detail.rule.piece.filter(|_| detail.names_piece), cells }
        })
    }
}
