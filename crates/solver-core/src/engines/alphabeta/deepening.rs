//! Iterative deepening: ever better estimates of a root, which guide its proof and stand in for it.

use std::ops::RangeInclusive;

use super::Search;
use super::entry::{INFINITE, Reach};
use super::mtdf::Subject;
use super::probcut::CAUTION_SIGMAS;
use super::root::Root;
use crate::limits::{Allowance, Query};
use crate::model::{Bounds, Error, Estimate, Evaluator, Game, Guess, Hints, MoveGuess, Shortfall};

/// The caution of depth-limited guesses.
const LOOKAHEAD_CAUTION: u8 = 0;
/// Looking ahead to within so many plies of the end costs about as much as going all the way.
const LAST_PLIES: u32 = 9;
/// Before a proof, deepening stops so many plies from the end.
const UNGUESSED_PLIES: u32 = 12;
/// Where nothing says how far the end is, guesses get this part of the time, and the proof the rest.
const GUESSING: Allowance = Allowance::Share(0.6);
/// A guess is put together after the time is up, so it cannot go through any number of moves.
const MOST_EXPECTED_MOVES: usize = 1000;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    /// Finds the likely score and moves, as far as that speeds up the proof.
    pub(super) fn warm_up(&mut self, root: &mut Root<G>, window: Bounds) -> Result<(), Error> {
        if self.knowledge.evaluator.is_none() {
            return Ok(());
        }
        let left = self.plies_left(root).unwrap_or(0);
        self.deepen(root, 1..=left.saturating_sub(UNGUESSED_PLIES).min(left / 3), false)?;
        // A reckless pass is an answer to fall back on, but does not speed up the proof.
        self.search_selectively(root, 1, window, false)
    }

    /// Makes the guesses as good as the time allows, since the proof may not come.
    pub(super) fn guess_ahead(&mut self, root: &mut Root<G>, window: Bounds) -> Result<(), Error> {
        let first = if root.options.is_empty() { root.depth + 1 } else { 1 };
        let Some(left) = self.plies_left(root) else {
            return self
                .watch
                .turn(GUESSING, || self.deepen(root, first..=u32::MAX, true))
                .map(drop);
        };
        if first > left {
            return Ok(());
        }
        self.deepen(root, first..=left.saturating_sub(LAST_PLIES), true)?;
        self.search_selectively(root, 0, window, true)
    }

    pub(super) fn plies_left(&self, root: &Root<G>) -> Option<u32> {
        self.knowledge.hints.plies_left(self.knowledge.game, &root.subject.state)
    }

    /// Iterative deepening, to one ply at least.
    pub(super) fn deepen(
        &mut self,
        root: &mut Root<G>,
        depths: RangeInclusive<u32>,
        each_move: bool,
    ) -> Result<(), Error> {
        let (first, last) = depths.into_inner();
        for depth in first..=last.clamp(1, u32::from(Reach::END) - 1) {
            let reach = Reach { depth: depth as u8, caution: LOOKAHEAD_CAUTION };
            let line = self.improve(root, reach, Bounds::ANY, each_move)?;
            self.finish_guess(root, depth, line);
        }
        Ok(())
    }

    /// Passes to the end of the game, from the `least` caution up, if the evaluator has forecasts.
    fn search_selectively(
        &mut self,
        root: &mut Root<G>,
        least: u8,
        window: Bounds,
        each_move: bool,
    ) -> Result<(), Error> {
        let Some(left) = self.plies_left(root) else { return Ok(()) };
        if self.has_forecast(&root.subject.state) {
            for caution in least..CAUTION_SIGMAS.len() as u8 {
                let reach = Reach { depth: Reach::END, caution };
                let line = self.improve(root, reach, window, each_move)?;
                self.finish_guess(root, left, line);
            }
        }
        Ok(())
    }

    /// Guesses anew at `reach`: for the position, or from a guess for each of its moves. It gives
    /// the line, if that was traced.
    fn improve(
        &mut self,
        root: &mut Root<G>,
        reach: Reach,
        window: Bounds,
        each_move: bool,
    ) -> Result<Option<Vec<G::Move>>, Error> {
        if each_move && root.depth > 0 {
            self.check_clock(root)?;
        }
        // No guess may replace the move of a proof.
        let is_open = root.subject.best.is_none() || root.subject.proved.lower <= 0;
        if !each_move || root.options.is_empty() {
            if is_open {
                self.mtdf(&mut root.subject, reach, window)?;
            }
            return Ok(None);
        }
        let mut values = Vec::new();
        for option in &root.options {
            let mut subject = Subject { state: option.subject.state.clone(), ..option.subject };
            self.mtdf(&mut subject, reach.after_a_move(), Bounds::ANY)?;
            values.push(subject);
        }
        let value = |at: usize| root.options[at].sign * values[at].estimate.unwrap_or(0);
        let top = (0..values.len()).min_by_key(|&at| -value(at)).expect("there is a move");
        let (estimate, best) =
            (value(top), root.subject.best.filter(|_| !is_open).map_or(top, |it| it as usize));
        let line =
            root.traces_line.then(|| self.trace(root.options[best].mv, &values[best], reach));
        let line = line.transpose()?;

        // Only a whole round counts, since guesses of different depths do not compare.
        root.options.iter_mut().zip(values).for_each(|(option, subject)| option.subject = subject);
        root.subject.best = Some(best as u32);
        self.note_estimate(&mut root.subject, estimate);
        Ok(line)
    }

    /// The line that begins with `first`, whose position was just searched. Each of its moves is
    /// found again, since deeper searches that were cut short keep its entries out of the table.
    fn trace(
        &mut self,
        first: G::Move,
        after: &Subject<G::State>,
        reach: Reach,
    ) -> Result<Vec<G::Move>, Error> {
        let (game, mut reach, mut line) = (self.knowledge.game, reach.after_a_move(), vec![first]);
        let mut subject = Subject { state: after.state.clone(), ..*after };
        while reach.depth > 0
            && let Some(mv) =
                subject.best.and_then(|it| game.moves(&subject.state).nth(it as usize))
        {
            line.push(mv);
            let next = game.play(&subject.state, mv);
            let estimate = subject.estimate.map(|value| value * next.sign());
            subject = Subject { estimate, ..self.subject(next.into_state()) };
            reach = reach.after_a_move();
            if reach.depth > 0 {
                self.mtdf(&mut subject, reach, Bounds::ANY)?;
            }
        }
        Ok(line)
    }

    fn finish_guess(&self, root: &mut Root<G>, depth: u32, traced: Option<Vec<G::Move>>) {
        root.depth = depth;
        root.doubt.iter_mut().for_each(|doubt| doubt.note(root.subject.best));
        root.line = traced.unwrap_or_else(|| self.expected_line(root));
    }

    pub(super) fn guess(
        &self,
        root: &Root<G>,
        query: &Query,
        shortfall: Shortfall,
    ) -> Guess<G::Move> {
        // With no evaluator, 0 only means that the search saw nothing.
        let has_opinion = |value: &i32| self.knowledge.evaluator.is_some() || *value != 0;
        let estimate = |value: Option<i32>| value.filter(has_opinion).map(Estimate);
        let fresh = self.expected_line(root);
        let best_move = fresh[0];
        let mut line =
            if root.line.first() == Some(&best_move) { root.line.clone() } else { fresh };
        line.truncate(query.line_limit.unwrap_or(usize::MAX));
        let moves = root.options.iter().map(|option| MoveGuess {
            mv: option.mv,
            estimate: estimate(option.subject.estimate.map(|value| value * option.sign)),
        });
        Guess {
            estimate: estimate(root.subject.estimate),
            bounds: root.subject.proved,
            best_move,
            line,
            moves: moves.collect(),
            depth: root.depth,
            playouts: 0,
            shortfall,
            nodes: self.watch.nodes(),
        }
    }

    /// The best move so far, and what the table expects to follow it.
    fn expected_line(&self, root: &Root<G>) -> Vec<G::Move> {
        let game = self.knowledge.game;
        let mut state = root.subject.state.clone();
        let mut next = game.moves(&state).nth(root.subject.best.unwrap_or(0) as usize);
        let mut line = Vec::new();
        while let Some(mv) = next {
            line.push(mv);
            state = game.play(&state, mv).into_state();
            next = if line.len() < root.depth as usize { self.expected_move(&state) } else { None };
        }
        line
    }

    /// The move that the most thorough cached guess promises most for. A stored move would not
    /// do, since it may be that of a mirror image.
    fn expected_move(&self, state: &G::State) -> Option<G::Move> {
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        let tables = &self.kept.tables;
        let promised = |mv: G::Move| {
            let next = game.play(state, mv);
            let entry =
                tables.guesses.get(&tables.identify((game, hints), next.state())?, next.state())?;
            let least = if next.sign() > 0 { entry.lower } else { -entry.upper };
            (least > -INFINITE).then_some(((entry.reach, least), mv))
        };
        let promises = game.moves(state).take(MOST_EXPECTED_MOVES).filter_map(promised);
        promises.max_by_key(|&(promise, _)| promise).map(|(_, mv)| mv)
    }
}
