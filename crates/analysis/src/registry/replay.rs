use std::any::Any;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use bestmove_records::Source;
use bestmove_solver_core::NotationError;
use bestmove_solver_core::query::Control;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::analyst::{Analyst, TypedAnalyst};
use super::entries::{Entries, Selection};
use crate::cluster::{self, Coordinator};
use crate::error::Error;
use crate::history::{Finish, History};
use crate::limits::{Budget, Level, Limits, Resources};
use crate::perft;
use crate::playable::{Figure, Playable, Record};
use crate::proof::{self, Claim, Proof, Reader};
use crate::report::Subject;
use crate::search::Request;
use crate::table::{self, Rows};
use crate::tree::{self, Tree};
use crate::view::View;

/// A move at random is one of at most so many.
const MOST_RANDOM_MOVES: usize = 2000;

/// Keeps other crates from implementing a trait, so that it can gain methods.
pub trait Sealed {}

impl<G: Playable> Sealed for History<G> {}

/// A game so far: its rules, a first position and the moves from there, all checked.
///
/// A [`Registry`](crate::Registry) makes one. All is about the position after the last move,
/// unless it says otherwise.
pub trait Replay: Any + Send + Sync + Sealed {
    /// A copy, which goes its own way.
    fn branch(&self) -> Box<dyn Replay>;

    /// Begins again from this position.
    fn set_up(&mut self, position: &str) -> Result<(), NotationError>;

    /// Makes one move.
    fn play(&mut self, mv: &str) -> Result<(), NotationError>;

    /// Makes these moves, or none if one of them is wrong.
    fn play_all(&mut self, moves: &str) -> Result<(), NotationError>;

    /// Takes back all moves after the first so many.
    fn truncate(&mut self, plies: usize);

    /// How many moves were made, passes too.
    fn plies(&self) -> usize;

    /// The side to move.
    fn side(&self) -> usize;

    /// How the game ended: with no move left, or when a position stood for the third time.
    fn finish(&self) -> Option<Finish>;

    /// Which position this is.
    fn subject(&self) -> Subject;

    /// The whole game as text, which gives it back on any machine.
    fn record(&self) -> Record;

    /// The board and the moves, with up to so many legal ones.
    fn view(&self, most_moves: usize) -> View;

    /// Whether there are at most so many legal moves.
    fn has_at_most(&self, moves: usize) -> bool;

    /// The position in plain text, with the `marked` moves starred.
    fn picture(&self, marked: &[&str]) -> String;

    /// A legal move in words, such as `take 2 pennies`.
    fn describe_move(&self, mv: &str) -> String;

    /// A move at random, if `level` makes one this time. If not, it plays an analyst's best move.
    fn slip(&self, level: &Level, seed: u64) -> Option<String>;

    /// Counts the move sequences of exactly `depth` plies.
    fn perft(&self, depth: u32, resources: Resources, control: &Control) -> Result<u64, Error>;

    /// The game tree, down to `depth` plies. One of over 10,000 positions is refused.
    fn tree(
        &self,
        depth: Option<u32>,
        resources: Resources,
        control: &Control,
    ) -> Result<Tree, Error> {
        self.tree_within(depth, None, resources, control)
    }

    /// As [`tree`](Self::tree), but it fails once any `time` is up.
    fn tree_within(
        &self,
        depth: Option<u32>,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Tree, Error>;

    /// Every position that can follow, once. Each is solved as its row is asked for.
    fn table(&self, resources: Resources, control: &Control) -> Result<Rows, Error> {
        self.table_within(None, resources, control)
    }

    /// As [`table`](Self::table), but every row is an error once any `time` is up.
    fn table_within(
        &self,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Rows, Error>;

    /// Writes a proof of the score, or of the outcome only, to the file at `path`. `progress` is
    /// told the number of lines so far.
    fn prove(
        &self,
        path: &Path,
        outcome_only: bool,
        resources: Resources,
        control: &Control,
        progress: &dyn Fn(u64),
    ) -> Result<Proof, Error> {
        self.prove_within(path, outcome_only, None, resources, control, progress)
    }

    /// As [`prove`](Self::prove), but it fails once any `time` is up.
    fn prove_within(
        &self,
        path: &Path,
        outcome_only: bool,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
        progress: &dyn Fn(u64),
    ) -> Result<Proof, Error>;

    /// Checks a proof whose header names this position.
    #[doc(hidden)]
    fn verify(&self, reader: Reader, claim: &Claim) -> Result<Proof, Error>;

    /// An analyst for any game under these rules.
    fn analyst(&self, resources: Resources) -> Box<dyn Analyst>;

    /// Whether one thread has the answer in some hundredths of a second.
    #[doc(hidden)]
    fn is_quick(&self, limits: Limits) -> bool;

    /// The board as HTML, in a game of black and white pieces.
    #[doc(hidden)]
    fn diagram(&self) -> Option<String>;

    /// The board as SVG for a screen, with the places of the `marked` move in colour.
    #[doc(hidden)]
    fn figure(&self, marked: Option<&str>) -> Option<Figure>;

    /// Whether no move is left.
    #[doc(hidden)]
    fn is_over(&self) -> bool;

    /// Plans one solve by so many workers, each with this `budget`. A game that loops is refused.
    #[doc(hidden)]
    fn coordinator(
        &self,
        request: &Request,
        workers: usize,
        budget: Budget,
    ) -> Result<Box<dyn Coordinator>, Error>;

    /// The record that a pasted `text` gives under these rules.
    #[doc(hidden)]
    fn paste(&self, current: Record, text: &str) -> Result<Record, Error>;

    /// The games of the file of this `name`, under these rules.
    #[doc(hidden)]
    fn read(&self, name: String, source: Source<'static>, selection: Selection) -> Entries;
}

impl dyn Replay {
    /// A game in `state`, for a caller who has its types.
    pub fn new<G: Playable>(game: G, state: G::State) -> Box<Self> {
        Box::new(History::new(game.into(), None, state))
    }

    pub(super) fn history<G: Playable>(&self) -> Option<&History<G>> {
        (self as &dyn Any).downcast_ref()
    }
}

impl fmt::Debug for dyn Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Replay").field(&self.record()).finish()
    }
}

impl<G: Playable> Replay for History<G> {
    fn branch(&self) -> Box<dyn Replay> {
        Box::new(self.clone())
    }

    fn set_up(&mut self, position: &str) -> Result<(), NotationError> {
        self.game.parse_position(position).map(|start| *self = self.from(start))
    }

    fn play(&mut self, mv: &str) -> Result<(), NotationError> {
        self.game.parse_move(&self.now.state, mv).map(|mv| self.extend(vec![mv]))
    }

    fn play_all(&mut self, moves: &str) -> Result<(), NotationError> {
        self.game.parse_line(&self.now.state, moves).map(|moves| self.extend(moves))
    }

    fn truncate(&mut self, plies: usize) {
        History::truncate(self, plies);
    }

    fn plies(&self) -> usize {
        self.moves.len()
    }

    fn side(&self) -> usize {
        self.now.side
    }

    fn finish(&self) -> Option<Finish> {
        History::finish(self)
    }

    fn subject(&self) -> Subject {
        Subject::new(self)
    }

    fn record(&self) -> Record {
        let Self { game, start, moves, .. } = self;
        let is_usual_start = G::REQUIRED_POSITION.is_none() && *start == game.start();
        Record {
            options: self.portable_options().unwrap_or_default(),
            position: (!is_usual_start).then(|| game.format_position(start)),
            moves: moves.iter().map(|&mv| game.format_move(mv)).collect(),
            ..Record::new(G::NAME)
        }
    }

    fn view(&self, most_moves: usize) -> View {
        View::new(self, most_moves)
    }

    fn has_at_most(&self, moves: usize) -> bool {
        self.game.moves(&self.now.state).nth(moves).is_none()
    }

    fn picture(&self, marked: &[&str]) -> String {
        let Self { game, now, .. } = self;
        let marked = marked.iter().filter_map(|mv| game.parse_move(&now.state, mv).ok());
        game.picture(&now.state, now.side, &marked.collect::<Vec<_>>())
    }

    fn describe_move(&self, mv: &str) -> String {
        let parsed = self.game.parse_move(&self.now.state, mv);
        parsed.map_or_else(|_| mv.to_owned(), |mv| self.game.describe_move(mv))
    }

    fn slip(&self, level: &Level, seed: u64) -> Option<String> {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        level.slips_once_in.filter(|&moves| generator.random_ratio(1, moves))?;
        let (moves, _) = self.listed_moves(MOST_RANDOM_MOVES);
        moves.choose(&mut generator).map(|&mv| self.game.format_move(mv))
    }

    fn perft(&self, depth: u32, resources: Resources, control: &Control) -> Result<u64, Error> {
        let counted = perft::count(&*self.game, &self.now.state, depth, resources, control);
        counted.map_err(|error| resources.budget.explain(error))
    }

    fn tree_within(
        &self,
        depth: Option<u32>,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Tree, Error> {
        tree::tree(self, depth, (resources, time), control)
    }

    fn table_within(
        &self,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Rows, Error> {
        table::rows(self, (resources, time), control)
    }

    fn prove_within(
        &self,
        path: &Path,
        outcome_only: bool,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
        progress: &dyn Fn(u64),
    ) -> Result<Proof, Error> {
        proof::prove(self, path, outcome_only, (resources, time), control, progress)
    }

    fn verify(&self, reader: Reader, claim: &Claim) -> Result<Proof, Error> {
        proof::verify(self, reader, claim)
    }

    fn analyst(&self, resources: Resources) -> Box<dyn Analyst> {
        Box::new(TypedAnalyst::new(self, resources))
    }

    fn is_quick(&self, limits: Limits) -> bool {
        self.game.is_quick(&self.now.state, limits)
    }

    fn diagram(&self) -> Option<String> {
        self.game.board(&self.now.state, self.now.side).diagram(G::COLOURS?)
    }

    fn figure(&self, marked: Option<&str>) -> Option<Figure> {
        let Self { game, now, .. } = self;
        let marked = marked.and_then(|mv| game.parse_move(&now.state, mv).ok());
        let clicks = marked.map(|mv| game.clicks(&now.state, now.side, mv)).unwrap_or_default();
        game.board(&now.state, now.side).figure(G::COLOURS, &clicks)
    }

    fn is_over(&self) -> bool {
        self.game.is_over(&self.now.state)
    }

    fn coordinator(
        &self,
        request: &Request,
        workers: usize,
        budget: Budget,
    ) -> Result<Box<dyn Coordinator>, Error> {
        cluster::coordinator(self, request, workers, budget)
    }

    fn paste(&self, current: Record, text: &str) -> Result<Record, Error> {
        self.game.paste(current, text)
    }

    fn read(&self, name: String, source: Source<'static>, selection: Selection) -> Entries {
        let options = self.options.clone().unwrap_or_default();
        let records = self.game.clone().read(self.now.state.clone(), &options, source);
        Entries::new(name, records, self.options.clone(), selection)
    }
}
