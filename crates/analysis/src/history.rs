//! A game so far, in its own types: whose turn it is, how moves are numbered, and when it ends.

use std::path::Path;
use std::sync::Arc;

use bestmove_records::Node;
use bestmove_records::write::{Ply, Style};
use bestmove_solver_core::query::Repetitions;
use bestmove_solver_core::{Next, Score, Side};

use crate::error::Error;
use crate::limits::Budget;
use crate::playable::{Board, Facts, Options, Playable, RulesFile};

/// A position that stands for this many times, with the same side to move, draws the game.
const REPETITIONS: usize = 3;

/// A position, and the side to move there.
#[derive(Clone, PartialEq)]
pub(crate) struct Turn<S> {
    pub(crate) state: S,
    pub(crate) side: Side,
}

/// Which game it is, and how its rules were chosen.
#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) facts: Arc<Facts>,
    /// With the usual ones filled in; `None` if the game's maker had its types, and needed none.
    pub(crate) options: Option<Arc<Options>>,
    /// The folder of the database to answer from.
    pub(crate) database: Option<Arc<Path>>,
}

impl Rules {
    pub(crate) fn new(facts: &Arc<Facts>, options: &Options) -> Result<Self, Error> {
        let carried = options.text(RulesFile::OPTION).zip(facts.source.as_ref());
        let options = match carried {
            None => options,
            Some((text, file)) if file.is(text) => {
                &options.clone().with_that_of(RulesFile::OPTION, &Options::default())
            }
            Some(_) => {
                let cause = format_args!("these are not the rules of {}", facts.name);
                return Err(Error::bad_input(RulesFile::OPTION, cause));
            }
        };
        let database = options.path(Options::DATABASE).map(Arc::from);
        let options = Some(Arc::new(options.completed(&facts.rule_options)?));
        Ok(Self { facts: facts.clone(), options, database })
    }
}

/// Rules, a first position and the legal moves from there.
#[derive(Clone)]
pub(crate) struct History<G: Playable> {
    pub(crate) game: Arc<G>,
    pub(crate) rules: Rules,
    pub(crate) start: G::State,
    pub(crate) moves: Vec<G::Move>,
    pub(crate) now: Turn<G::State>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// The final score for the first side.
    pub score: Score,
    /// Whether a position stood for the third time, which is a draw.
    pub is_repetition: bool,
}

impl Finish {
    /// The final score for `side`.
    pub fn score_for(&self, side: Side) -> Score {
        side.orient(self.score)
    }
}

impl<G: Playable> History<G> {
    pub(crate) fn new(game: Arc<G>, rules: Rules, start: G::State) -> Self {
        let now =
            Turn { side: Side::of(game.side_to_move(&start).unwrap_or(0)), state: start.clone() };
        Self { game, rules, start, moves: Vec::new(), now }
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.rules.facts
    }

    /// The same rules, from another position.
    pub(crate) fn from(&self, start: G::State) -> Self {
        Self::new(self.game.clone(), self.rules.clone(), start)
    }

    /// Reading a file of games spends a tenth of its time here.
    #[inline(always)]
    pub(crate) fn after(&self, turn: &Turn<G::State>, mv: G::Move) -> Turn<G::State> {
        match self.game.play(&turn.state, mv) {
            Next::Opponent(state) => Turn { state, side: turn.side.opponent() },
            Next::Again(state) => Turn { state, side: turn.side },
        }
    }

    pub(crate) fn extend(&mut self, moves: Vec<G::Move>) {
        let mut now = self.now.clone();
        for &mv in &moves {
            now = self.after(&now, mv);
        }
        self.now = now;
        if self.moves.is_empty() { self.moves = moves } else { self.moves.extend(moves) }
    }

    /// Keeps the first so many moves.
    pub(crate) fn truncate(&mut self, plies: usize) {
        let Some(turn) = self.turns().nth(plies) else { return };
        self.now = turn;
        self.moves.truncate(plies);
    }

    /// The start, and the position after each move.
    pub(crate) fn turns(&self) -> impl Iterator<Item = Turn<G::State>> {
        let (first, mut moves) = (self.from(self.start.clone()).now, self.moves.iter());
        std::iter::successors(Some(first), move |turn| Some(self.after(turn, *moves.next()?)))
    }

    /// The last position as data to draw.
    pub(crate) fn board(&self) -> Board {
        let board = |Turn { state, side }: &Turn<_>| self.game.board(state, side.index());
        board(&self.now).join_tiles(&mut self.turns().map(|turn| (board(&turn), turn.side.index())))
    }

    /// The number of each move, as players count: from 1, and none for a pass.
    pub(crate) fn numbers(&self) -> Vec<Option<usize>> {
        let mut numbers = 1..;
        let number = |&mv: &G::Move| if self.game.is_pass(mv) { None } else { numbers.next() };
        self.moves.iter().map(number).collect()
    }

    /// How many plies come before the move of this number; all of them, if there is no such move.
    pub(crate) fn ply_of(&self, number: Option<usize>) -> usize {
        let Some(number) = number.filter(|&number| number > 1) else { return 0 };
        self.numbers().iter().position(|&it| it == Some(number)).unwrap_or(self.moves.len())
    }

    /// How often the last position has stood, with the same side to move.
    fn visits(&self) -> usize {
        self.turns().filter(|turn| *turn == self.now).count()
    }

    /// The positions that have stood twice, for a solver with this `budget`.
    pub(crate) fn repetitions(&self, budget: Budget) -> Repetitions<'_, G> {
        Repetitions::new(&*self.game, &self.start, &self.moves).memory(budget.bytes())
    }

    pub(crate) fn finish(&self) -> Option<Finish> {
        if self.game.is_over(&self.now.state) {
            let score = self.now.side.orient(self.game.final_score(&self.now.state));
            return Some(Finish { score, is_repetition: false });
        }
        (self.visits() >= REPETITIONS).then_some(Finish { score: 0, is_repetition: true })
    }

    /// The JSON field `rules`.
    pub(crate) fn rules_name(&self) -> String {
        self.game.commentary().rules_name().unwrap_or_else(|| match &self.rules.options {
            Some(options) => options.describe(&self.facts().rule_options),
            None => "custom".to_owned(),
        })
    }

    /// Options that rebuild these rules on any machine, if they are known.
    pub(crate) fn portable_options(&self) -> Option<Options> {
        let options = self.game.options().or_else(|| self.rules.options.as_deref().cloned())?;
        Some(match &self.facts().source {
            Some(file) => options.with(RulesFile::OPTION, file.essence()),
            None => options,
        })
    }

    /// The same as a file of games names them. A size that it gives in its `style` is left out.
    pub(crate) fn options_line(&self, style: &Style) -> Option<String> {
        Some(self.portable_options()?.to_line(style.size.map(|_| "size")))
    }

    /// Where the moves begin, if not at the usual start.
    pub(crate) fn set_up_position(&self) -> Option<String> {
        let is_usual = self.facts().required_position.is_none() && self.start == self.game.start();
        (!is_usual).then(|| self.game.format_position(&self.start))
    }

    /// A tree of moves from the start, as text.
    pub(crate) fn written(&self, tree: Vec<Node<G::Move>>) -> Vec<Ply> {
        let (first, mut after) = (self.from(self.start.clone()).now, Vec::new());
        let write = |Node { parent, mv, comment }| {
            let turn: &Turn<_> = parent.map_or(&first, |parent| &after[parent]);
            let (side, next) = (turn.side, self.after(turn, mv));
            after.push(next);
            Ply { parent, mv: self.game.format_move(mv), side, comment }
        };
        tree.into_iter().map(write).collect()
    }

    /// Whether one solver can serve both games.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.game, &other.game)
            || (self.facts().name == other.facts().name
                && self.game.effort().shares_states_with(&other.game)
                && self.portable_options().is_some_and(|own| Some(own) == other.portable_options()))
    }

    /// The legal moves, or some of them if there are more than `most`, and whether that is all.
    pub(crate) fn listed_moves(&self, most: usize) -> (Vec<G::Move>, bool) {
        let (game, state) = (&self.game, &self.now.state);
        let is_all = game.moves(state).nth(most).is_none();
        let chosen = if is_all { None } else { game.commentary().some_moves(state, most) };
        (chosen.unwrap_or_else(|| game.moves(state).take(most).collect()), is_all)
    }
}
