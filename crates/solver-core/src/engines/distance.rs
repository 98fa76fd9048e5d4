//! Adds distances to what alpha-beta proved of a position that the tablebase does not hold.
//!
//! The distance can be far harder to prove than the outcome, so this gives up after a fixed
//! effort, and leaves the solution as it was.

use std::cmp::Reverse;

use bestmove_hashtable::Map;

use super::line;
use super::probing::stored_or_final;
use crate::limits::{POLL_INTERVAL, Query, Watch};
use crate::model::{Candidate, Error, Game, Hints, Next, Outcome, Shortfall, Solution};
use crate::tablebase::Probe;

/// About a second of work, in positions.
const EFFORT: u64 = 2_000_000;
/// A distance may have to be unpacked from a file.
const LOOK_UP_EFFORT: u64 = 32;
const DEEPEST: u32 = 200;

/// `WON - plies` for a win, the negative of that for a loss, and 0 for a draw.
type Merit = i32;
const WON: Merit = 1 << 20;

struct Gauge<'a, G: Game, H> {
    game: &'a G,
    hints: &'a H,
    tablebase: &'a dyn Probe<G>,
    watch: &'a Watch,
    /// The least and the greatest merit that each position can have.
    known: Map<G::State, (Merit, Merit)>,
    effort: u64,
}

pub(crate) fn add_distances<G: Game, H: Hints<G>>(
    (game, hints, tablebase): (&G, &H, &dyn Probe<G>),
    root: &G::State,
    query: &Query,
    solution: &mut Solution<G::Move>,
    watch: &Watch,
) -> Result<(), Error> {
    let mut gauge = Gauge { game, hints, tablebase, watch, known: Map::new(), effort: 0 };
    gauge.complete(root, query, solution).or_else(|limit| Shortfall::of(limit).map(drop))
}

impl<G: Game, H: Hints<G>> Gauge<'_, G, H> {
    fn complete(
        &mut self,
        root: &G::State,
        query: &Query,
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Error> {
        let game = self.game;
        if solution.outcome != Outcome::Draw {
            let merit = self.merit(solution.outcome, |gauge, goal| gauge.reaches(root, goal, 0))?;
            let mut goal = merit;
            let line = line::follow(game, root, query, false, |state, legal| {
                for &mv in legal {
                    let next = game.play(state, mv);
                    if self.move_reaches(&next, goal, 0)? {
                        goal = (goal + goal.signum()) * next.sign();
                        return Ok(mv);
                    }
                }
                Err(Error::Hint("no move keeps the distance that the database gives".into()))
            })?;
            solution.plies = Some((WON - merit.abs()) as u64);
            (solution.best_move, solution.line) = (line.best_move, line.moves);
            solution.line_complete = line.complete;
        }
        for value in solution.moves.iter_mut().filter(|value| value.outcome != Outcome::Draw) {
            let next = game.play(root, value.mv);
            let merit =
                self.merit(value.outcome, |gauge, goal| gauge.move_reaches(&next, goal, 0))?;
            value.plies = Some((WON - merit.abs()) as u64);
        }
        Ok(())
    }

    /// The greatest merit that is reached. Short distances come first, as they cost least to try.
    fn merit(
        &mut self,
        outcome: Outcome,
        reaches: impl Fn(&mut Self, Merit) -> Result<bool, Error>,
    ) -> Result<Merit, Error> {
        let mut ends_within = |plies: Merit| match outcome {
            Outcome::Win => reaches(self, WON - plies),
            _ => reaches(self, plies + 1 - WON).map(|lasts_longer| !lasts_longer),
        };
        let (mut too_few, mut enough) = (0, 1);
        while !ends_within(enough)? {
            (too_few, enough) = (enough, 2 * enough + 1);
            if enough >= WON / 2 {
                return Err(Error::Hint("the hints and the database disagree on who wins".into()));
            }
        }
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            *if ends_within(middle)? { &mut enough } else { &mut too_few } = middle;
        }
        Ok(if outcome == Outcome::Win { WON - enough } else { enough - WON })
    }

    fn move_reaches(
        &mut self,
        next: &Next<G::State>,
        goal: Merit,
        ply: u32,
    ) -> Result<bool, Error> {
        let goal = goal + goal.signum();
        match next {
            Next::Again(state) => self.reaches(state, goal, ply + 1),
            Next::Opponent(state) => Ok(!self.reaches(state, 1 - goal, ply + 1)?),
        }
    }

    fn reaches(&mut self, state: &G::State, goal: Merit, ply: u32) -> Result<bool, Error> {
        self.spend(1)?;
        match self.tablebase.score(state)? {
            Some(score) if score != goal.signum() => return Ok(score > goal.signum()),
            Some(_) => self.spend(LOOK_UP_EFFORT)?,
            None => {}
        }
        if let Some(value) = stored_or_final(self.game, self.tablebase, state)? {
            return Ok(value.score.signum() * (WON - value.plies as Merit) >= goal);
        }
        let (least, greatest) = self.known.get(state).copied().unwrap_or((1 - WON, WON - 1));
        if goal <= least || goal > greatest {
            return Ok(goal <= least);
        } else if ply == DEEPEST {
            return Err(Error::Depth);
        }
        let child = |mv| {
            let next = self.game.play(state, mv);
            (
                self.hints.priority(self.game, &Candidate { state, mv, next: &next, lead: None }),
                next,
            )
        };
        let mut children: Vec<_> = self.game.moves(state).map(child).collect();
        children.sort_by_key(|&(priority, _)| Reverse(priority));
        self.spend(children.len() as u64 / 2)?;
        for (_, next) in &children {
            if self.move_reaches(next, goal, ply)? {
                self.known.insert(state.clone(), (goal, greatest));
                return Ok(true);
            }
        }
        self.known.insert(state.clone(), (least, goal - 1));
        Ok(false)
    }

    fn spend(&mut self, effort: u64) -> Result<(), Error> {
        self.effort += effort;
        if self.effort % POLL_INTERVAL < effort {
            self.watch.check()?;
        }
        if self.effort > EFFORT { Err(Error::Depth) } else { Ok(()) }
    }
}
