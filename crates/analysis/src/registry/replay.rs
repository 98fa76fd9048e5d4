use std::any::Any;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use bestmove_records::Source;
use bestmove_records::write::{Ply, Sheet};
use bestmove_solver_core::play::flat_monte_carlo;
use bestmove_solver_core::query::{Control, Ties};
use bestmove_solver_core::{NotationError, Query, Side};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::analyst::{Analyst, TypedAnalyst};
use super::entries::{Entries, Entry, Selection};
use super::fork::{Fork, TypedFork};
use crate::cluster::{self, Coordinator};
use crate::database::{self, Built, Stats, Step};
use crate::error::Error;
use crate::history::{Finish, History, Rules};
use crate::limits::{Budget, Level, Limits, Resources};
use crate::perft;
use crate::playable::{self, Facts, Figure, Given, Options, Playable, Record};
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

    /// Takes back the moves after the first position with at most so many empty squares, and gives
    /// those that are left, in a game that counts them.
    fn truncate_at(&mut self, empties: u32) -> Option<u32>;

    /// How many moves were made, passes too.
    fn plies(&self) -> usize;

    /// The side to move.
    fn side(&self) -> Side;

    /// How the game ended: with no move left, or when a position stood for the third time.
    fn finish(&self) -> Option<Finish>;

    /// Which position this is.
    fn subject(&self) -> Subject;

    /// The whole game as text, which gives it back on any machine.
    fn record(&self) -> Record;

    /// The rules, the start and the moves, to be written to a file. [`Entry::sheet`] has the result too.
    fn sheet(&self) -> Sheet;

    /// This position, to be looked for in other games.
    fn fork(&self) -> Box<dyn Fork>;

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

    /// The move that wins most in so many `playouts` at random for each move, if one is left.
    fn flat_monte_carlo(
        &self,
        playouts: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Option<String>, Error>;

    /// Counts the move sequences of exactly `depth` plies.
    fn perft(&self, depth: u32, resources: Resources, control: &Control) -> Result<u64, Error>;

    /// The game tree, down to `depth` plies. One of over 10,000 positions is refused.
    ///
    /// It fails once any `time` is up.
    fn tree(
        &self,
        depth: Option<u32>,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Tree, Error>;

    /// Every position that can follow, once. Each is solved as its row is asked for.
    ///
    /// It fails once any `time` is up.
    fn table(
        &self,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Rows, Error>;

    /// Writes a proof of the score, or of the outcome only, to the file at `path`. `progress` is
    /// told the number of lines so far.
    ///
    /// It fails once any `time` is up.
    fn prove(
        &self,
        path: &Path,
        outcome_only: bool,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
        progress: &dyn Fn(u64),
    ) -> Result<Proof, Error>;

    /// Solves every position that can follow, and stores them in `folder`. A build that was stopped
    /// goes on from where it was.
    fn build(
        &self,
        folder: &Path,
        resources: Resources,
        control: &Control,
        tell: &mut dyn FnMut(Step),
    ) -> Result<Built, Error>;

    /// Counts the positions that can follow. They are solved first, unless its database holds them.
    fn stats(&self, resources: Resources, control: &Control) -> Result<Stats, Error>;

    /// Answers from what was built in `folder`, as the option [`Options::DATABASE`] makes it do.
    fn use_database(&mut self, folder: Option<&Path>);

    /// The folder that it answers from, if it was given one.
    fn database(&self) -> Option<&Path>;

    /// Whether it has a database that was built for a game with this name and these options.
    fn has_database(&self) -> Result<bool, Error>;

    /// Says why not, if it was given a folder. Without this call, the first question fails.
    fn require_database(&self) -> Result<(), Error>;

    /// Checks a proof whose header names this position.
    fn verify(&self, reader: Reader, claim: &Claim) -> Result<Proof, Error>;

    /// An analyst for any game under these rules.
    fn analyst(&self, resources: Resources) -> Box<dyn Analyst>;

    /// Whether one thread has the answer in some hundredths of a second.
    fn is_quick(&self, limits: Limits) -> bool;

    /// The board as SVG, with the places of the `marked` move in colour.
    fn figure(&self, marked: Option<&str>) -> Option<Figure>;

    /// Whether no move is left.
    fn is_over(&self) -> bool;

    /// Whether a position may come again, for all that the game's hints say.
    fn may_repeat(&self) -> bool;

    /// Plans one solve by so many workers, each with this `budget`. A game that loops is refused.
    fn coordinator(
        &self,
        request: &Request,
        workers: usize,
        budget: Budget,
    ) -> Result<Box<dyn Coordinator>, Error>;

    /// The record that a pasted `text` gives under these rules.
    fn paste(&self, current: Record, text: &str) -> Result<Record, Error>;

    /// The games of the file of this `name`, under these rules. `options` are the user's.
    fn read(
        &self,
        name: String,
        source: Source<'static>,
        options: &Options,
        selection: Selection,
    ) -> Entries;
}

impl dyn Replay {
    /// A game in `state`, for a caller who has its types.
    pub fn new<G: Playable>(facts: Facts, game: G, state: G::State) -> Box<Self> {
        Box::new(History::new(
            game.into(),
            Rules { facts: facts.into(), options: None, database: None },
            state,
        ))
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

    fn truncate_at(&mut self, empties: u32) -> Option<u32> {
        let is_late = |state: &G::State| self.game.commentary().empties(state) <= Some(empties);
        let plies = self.turns().position(|turn| is_late(&turn.state));
        History::truncate(self, plies.unwrap_or(usize::MAX));
        self.game.commentary().empties(&self.now.state)
    }

    fn plies(&self) -> usize {
        self.moves.len()
    }

    fn side(&self) -> Side {
        self.now.side
    }

    fn finish(&self) -> Option<Finish> {
        History::finish(self)
    }

    fn subject(&self) -> Subject {
        Subject::new(self)
    }

    fn record(&self) -> Record {
        let Self { game, moves, .. } = self;
        Record {
            options: self.portable_options().unwrap_or_default(),
            position: self.set_up_position(),
            moves: moves.iter().map(|&mv| game.format_move(mv)).collect(),
            ..Record::new(&self.facts().name)
        }
    }

    fn sheet(&self) -> Sheet {
        let (style, mut plies) =
            (G::parser().style(&self.game, &self.start), Vec::with_capacity(self.moves.len()));
        for (turn, &mv) in self.turns().zip(&self.moves) {
            let (parent, mv) = (plies.len().checked_sub(1), self.game.format_move(mv));
            plies.push(Ply { parent, mv, side: turn.side, comment: None });
        }
        let has_choices = !self.facts().rule_options.is_empty() || self.facts().source.is_some();
        Sheet {
            game: self.facts().name.clone(),
            options: self.options_line(&style).filter(|_| has_choices),
            position: self.set_up_position(),
            style,
            plies,
            ..Sheet::default()
        }
    }

    fn fork(&self) -> Box<dyn Fork> {
        Box::new(TypedFork::new(self))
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
        game.picture(&now.state, now.side.index(), &marked.collect::<Vec<_>>())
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

    fn flat_monte_carlo(
        &self,
        playouts: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Option<String>, Error> {
        let query = Query::new().ties(Ties::Random(seed)).control(control);
        let best = flat_monte_carlo(&*self.game, &self.now.state, playouts, &query)?;
        Ok(best.map(|mv| self.game.format_move(mv)))
    }

    fn perft(&self, depth: u32, resources: Resources, control: &Control) -> Result<u64, Error> {
        let threads = if self.game.effort().is_single_threaded() { 1 } else { resources.threads };
        let resources = Resources::new(threads, resources.budget);
        let counted = perft::count(&*self.game, &self.now.state, depth, resources, control);
        counted.map_err(|error| resources.budget.explain(error))
    }

    fn tree(
        &self,
        depth: Option<u32>,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Tree, Error> {
        tree::tree(self, depth, (resources, time), control)
    }

    fn table(
        &self,
        time: Option<Duration>,
        resources: Resources,
        control: &Control,
    ) -> Result<Rows, Error> {
        table::rows(self, (resources, time), control)
    }

    fn prove(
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

    fn build(
        &self,
        folder: &Path,
        resources: Resources,
        control: &Control,
        tell: &mut dyn FnMut(Step),
    ) -> Result<Built, Error> {
        database::build(self, folder, (resources, control), tell)
    }

    fn stats(&self, resources: Resources, control: &Control) -> Result<Stats, Error> {
        database::stats(self, resources, control)
    }

    fn use_database(&mut self, folder: Option<&Path>) {
        self.rules.database = folder.map(Into::into);
    }

    fn database(&self) -> Option<&Path> {
        self.rules.database.as_deref()
    }

    fn has_database(&self) -> Result<bool, Error> {
        database::is_built(self)
    }

    fn require_database(&self) -> Result<(), Error> {
        database::require(self)
    }

    fn verify(&self, reader: Reader, claim: &Claim) -> Result<Proof, Error> {
        proof::verify(self, reader, claim)
    }

    fn analyst(&self, resources: Resources) -> Box<dyn Analyst> {
        Box::new(TypedAnalyst::new(self, resources))
    }

    fn is_quick(&self, limits: Limits) -> bool {
        self.game.effort().is_quick(&self.now.state, limits)
    }

    fn figure(&self, marked: Option<&str>) -> Option<Figure> {
        let Self { game, now, .. } = self;
        let marked = marked.and_then(|mv| game.parse_move(&now.state, mv).ok());
        let clicks =
            marked.map(|mv| game.clicks(&now.state, now.side.index(), mv)).unwrap_or_default();
        self.board().figure(self.facts().colours.as_ref(), &clicks)
    }

    fn is_over(&self) -> bool {
        self.game.is_over(&self.now.state)
    }

    fn may_repeat(&self) -> bool {
        !G::clone(&self.game).engine().0.play_ends(&self.now.state)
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
        let (options, at_hand) = (&Options::default(), Some(&*self.game));
        let (game, has_moves, has_file) = (&|| Ok(G::clone(&self.game)), false, false);
        let given = Given { text: Some(text), options, at_hand, has_moves, has_file, game };
        let Some(parsed) = G::parser().position(&given) else {
            let has_start = self.facts().required_position.is_none();
            return playable::paste(&*self.game, has_start, current, text);
        };
        let parsed = parsed.map_err(|error| error.blaming(|_| "text".to_owned()))?;
        let Entry { replay, heading, .. } = Entry::of(parsed, self.rules.clone());
        Ok(Record { note: heading.notes.into_iter().next(), ..replay.record() })
    }

    fn read(
        &self,
        name: String,
        mut source: Source<'static>,
        options: &Options,
        selection: Selection,
    ) -> Entries {
        source.rules = Some(self.rules_name());
        source.options = self.options_line(&G::parser().style(&self.game, &self.start));
        let (start, rules) = ((self.game.clone(), self.now.state.clone()), self.rules.clone());
        let records = G::parser().file(start, &self.facts().name, options, source);
        let entries = records.map(move |record| Ok(Entry::of(record?, rules.clone())));
        Entries::new(name, Box::new(entries), selection)
    }
}
