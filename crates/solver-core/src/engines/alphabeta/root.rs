//! The plan for a root position: ever better guesses, then the proof and its line.

use super::clock::Doubt;
use super::entry::{Question, Reach};
use super::mtdf::Subject;
use super::{Knowledge, Search};
use crate::engines::{line, probing};
use crate::limits::{Allowance, Query, Ties};
use crate::model::{
    Answer, Bounds, Error, Evaluator, Game, Hints, MAX_SCORE, Method, MoveValue, Outcome, Score,
    Shortfall, Solution, contradiction,
};

/// A timed search begins as one without a limit would, so that a quick proof is never lost.
pub(crate) const AS_IF_UNLIMITED: Allowance = Allowance::Share(1.0 / 7.0);
/// A game that needs ProbCut is proved so far from its end only where play is cut short, as by a
/// wipeout. That takes few nodes, and the rest are better spent on the guess.
const FAR_PLIES: u32 = 40;
const FROM_AFAR: Allowance = Allowance::Nodes(100_000);

pub(super) struct Root<G: Game> {
    pub(super) subject: Subject<G::State>,
    /// The positions after each legal move, if the query asks for their values.
    pub(super) options: Vec<RootMove<G>>,
    /// How far the last finished guess looked.
    pub(super) depth: u32,
    /// The play that it expected. The next guess overwrites the entries from which this is read.
    pub(super) line: Vec<G::Move>,
    /// `None` unless the search may end before its time.
    pub(super) doubt: Option<Doubt>,
    /// Whether a round of guesses for each move is followed by a search for its line.
    pub(super) traces_line: bool,
}

pub(super) struct RootMove<G: Game> {
    pub(super) mv: G::Move,
    pub(super) sign: Score,
    pub(super) subject: Subject<G::State>,
}

impl<'a, G: Game, H: Hints<G>, E: Evaluator<G>> Search<'a, G, H, E> {
    pub(crate) fn bounds(&mut self, state: &G::State, window: Bounds) -> Result<Bounds, Error> {
        let Knowledge { game, hints, tablebase, .. } = self.knowledge;
        if let Some(tablebase) = tablebase
            && let Some(score) = tablebase.score(state)?
        {
            return Ok(Bounds::new(score, score));
        }
        let mut root = self.root(state, false);
        // With no end in sight, deepening would spend the time on an estimate that nobody reads.
        if hints.plies_left(game, state).is_some() {
            self.warm_up(&mut root, window)?;
        }
        self.mtdf(&mut root.subject, Reach::PROOF, window)?;
        Ok(root.subject.proved)
    }

    /// Answers for an unfinished game. Within a `horizon`, only a quick win or loss can be proved.
    pub(crate) fn answer(
        &mut self,
        state: &G::State,
        query: &Query,
        horizon: Option<u32>,
    ) -> Result<Answer<G::Move>, Error> {
        let mut root = self.root(state, query.all_moves);
        root.traces_line = query.line_limit != Some(0) && self.knowledge.evaluator.is_some();
        let attempt = match horizon {
            Some(depth) => self
                .deepen(&mut root, 1..=depth, true)
                .and_then(|()| self.prove_within(&mut root, query, depth)),
            None => self.prove(&mut root, query),
        };
        attempt
            .map(Answer::Proved)
            .or_else(|error| Ok(Answer::Guessed(self.guess(&root, query, Shortfall::of(error)?))))
    }

    /// The outcome and the move that `query` would be given, with no word of it to its control.
    pub(crate) fn best_move(
        &mut self,
        state: &G::State,
        query: &Query,
    ) -> Result<(Outcome, Option<G::Move>), Error> {
        let mut subject = self.subject(state.clone());
        self.mtdf(&mut subject, Reach::PROOF, query.window())?;
        let outcome = subject.proved.outcome().ok_or_else(contradiction)?;
        Ok((outcome, self.proved_line(&subject, outcome, &query.clone().line_limit(0))?.best_move))
    }

    pub(super) fn root(&self, state: &G::State, all_moves: bool) -> Root<G> {
        let game = self.knowledge.game;
        let options = game.moves(state).take_while(|_| all_moves).map(|mv| {
            let next = game.play(state, mv);
            RootMove { mv, sign: next.sign(), subject: self.subject(next.into_state()) }
        });
        let subject = Subject { is_root: true, ..self.subject(state.clone()) };
        Root {
            subject,
            options: options.collect(),
            depth: 0,
            line: Vec::new(),
            doubt: None,
            traces_line: false,
        }
    }

    fn prove(&mut self, root: &mut Root<G>, query: &Query) -> Result<Solution<G::Move>, Error> {
        if !self.watch.is_timed() || self.knowledge.evaluator.is_none() {
            self.warm_up(root, query.window())?;
            return self.settle(root, query);
        }
        root.doubt = query.spare_time.then(Doubt::default);
        // Each move has an estimate, however soon the search is stopped.
        self.deepen(root, 1..=1, true)?;
        let is_far =
            self.plies_left(root) >= Some(FAR_PLIES) && self.has_forecast(&root.subject.state);
        let (watch, effort) = (self.watch, if is_far { FROM_AFAR } else { Allowance::UNLIMITED });
        let direct = || {
            self.warm_up(root, query.window())?;
            self.settle(root, query)
        };
        match watch.turn(AS_IF_UNLIMITED, || watch.turn(effort, direct)) {
            Ok(Some(Some(solution))) => return Ok(solution),
            Ok(_) | Err(Error::Memory) => {}
            Err(error) => return Err(error),
        }
        self.guess_ahead(root, query.window())?;
        self.check_clock(root)?;
        self.settle(root, query)
    }

    /// Proves the value of the root and of its moves, and then the line.
    fn settle(&mut self, root: &mut Root<G>, query: &Query) -> Result<Solution<G::Move>, Error> {
        let (Knowledge { game, hints, tablebase, .. }, window) = (self.knowledge, query.window());
        self.mtdf(&mut root.subject, Reach::PROOF, window)?;
        let proved = root.subject.proved;

        let outcome = proved.outcome().ok_or_else(contradiction)?;
        let mut moves = Vec::new();
        for option in &mut root.options {
            // No move is better than the position.
            let subject = &mut option.subject;
            if option.sign > 0 {
                subject.proved.upper = proved.upper;
            } else {
                subject.proved.lower = -proved.upper;
            }
            self.mtdf(subject, Reach::PROOF, window)?;
            let value = if option.sign > 0 { subject.proved } else { -subject.proved };
            let outcome = value.outcome().ok_or_else(contradiction)?;
            moves.push(MoveValue { mv: option.mv, outcome, score: value.score(), plies: None });
        }
        // The distance will bring a line of its own.
        let one_move = Query::new().line_limit(0).ties(Ties::Any);
        let is_stopgap = query.distance == Some(true) && outcome != Outcome::Draw;
        let line =
            self.proved_line(&root.subject, outcome, if is_stopgap { &one_move } else { query })?;
        Ok(Solution {
            outcome,
            score: proved.score(),
            plies: None,
            best_move: line.best_move,
            is_progress_proved: outcome != Outcome::Win
                || tablebase.is_some()
                || hints.play_ends(game, &root.subject.state),
            line: line.moves,
            line_complete: line.complete,
            moves,
            method: Method::Search,
            nodes: self.watch.nodes(),
        })
    }

    /// The legal moves of a position, as far as there is memory for them.
    pub(super) fn candidates(&self) -> impl Fn(&G::State) -> Vec<G::Move> + use<'a, G, H, E> {
        let (game, most) = (self.knowledge.game, self.knowledge.most_moves());
        move |state| game.moves(state).take(most).collect()
    }

    /// Why none of the `candidates` kept the value.
    pub(super) fn no_move_among(&self, candidates: &[G::Move]) -> Error {
        if candidates.len() == self.knowledge.most_moves() {
            Error::Memory
        } else {
            contradiction()
        }
    }

    /// Each move of the line is proved afresh to keep the value, so the line does not depend on
    /// what the table has kept.
    pub(super) fn proved_line(
        &mut self,
        root: &Subject<G::State>,
        outcome: Outcome,
        query: &Query,
    ) -> Result<line::Line<G::Move>, Error> {
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        // Without a score, the winner keeps any win and the loser has nothing to keep.
        let mut value = root.proved.score().unwrap_or(if outcome == Outcome::Win { 1 } else { -1 });
        let loser_is_free = root.proved.score().is_none();
        let mut first = root.best;
        let candidates = self.candidates();
        line::follow(game, &root.state, query, true, &candidates, &mut |state, legal| {
            if let Some(tablebase) = self.knowledge.tablebase
                && let Some(mv) = probing::best_move(game, tablebase, state, legal)?
            {
                return Ok(mv);
            }
            let question =
                Question::proof(if loser_is_free && value < 0 { -MAX_SCORE } else { value }, 0);
            let least = question.threshold;
            let first = first.take();
            let left = hints.plies_left(game, state);
            let mv = if query.ties == Ties::Any {
                let finding = self.pass_on((state, question), |worker| {
                    worker.search_root(state, question, first)
                })?;
                legal.get(finding.best as usize).filter(|_| finding.value >= least).copied()
            } else {
                let mut found = None;
                for &mv in legal {
                    let next = game.play(state, mv);
                    if self.pass(|worker| worker.search_child(&next, question, left))? >= least {
                        found = Some(mv);
                        break;
                    }
                }
                found
            };
            let mv = mv.ok_or_else(|| self.no_move_among(legal))?;
            value *= game.play(state, mv).sign();
            Ok(mv)
        })
    }
}
