//! A whole game, solved: built into a folder, counted, and asked in place of a search.

use std::path::Path;
use std::time::Instant;

use bestmove_solver_core::cluster::{Coordinator, Job, Report};
use bestmove_solver_core::hints::Likeness;
use bestmove_solver_core::query::{Answer, Control};
use bestmove_solver_core::solved::{SolvedGame, StoredRules, WholeGame};
use bestmove_solver_core::tablebase::Counts;
pub use bestmove_solver_core::tablebase::Step;
use bestmove_solver_core::{Bounds, Error as SolverError, Query, Score};
use serde::Serialize;

use crate::error::Error;
use crate::history::History;
use crate::limits::Resources;
use crate::playable::{AnySolver, Engine, Options, Playable, Record};
use crate::reach::outgrown;
use crate::report::Subject;
use crate::words::seconds;

/// A rules file is stored whole, so a spot check has only the stored names to check.
const SPOT_CHECK_OF_A_FILE: u64 = 128;

/// What a build has stored.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Built {
    /// The position from which the others follow.
    #[serde(flatten)]
    pub subject: Subject,
    /// Its outcome for the player to move.
    pub outcome: Option<String>,
    /// Its score.
    pub score: Option<Score>,
    /// Its plies to the end, unless it is a draw.
    pub plies: Option<u64>,
    /// The values that are stored. Mirror images may have one between them.
    pub stored: u64,
    /// How long it took.
    pub seconds: f64,
}

/// The positions that can follow one, by their outcome for the player to move. Finished ones count,
/// and nothing is folded.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Stats {
    #[serde(flatten)]
    pub subject: Subject,
    pub positions: u64,
    pub win: u64,
    pub loss: u64,
    pub draw: u64,
    /// In plies, or 0 if there is none.
    pub longest_win: u64,
    pub longest_loss: u64,
    /// From the least.
    pub distances: Vec<Distance>,
    pub seconds: f64,
}

/// The positions that are won and lost in exactly so many plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Distance {
    pub plies: u64,
    pub win: u64,
    pub loss: u64,
}

/// The text that a database is held against. A rules file is the same game under any name.
fn rules_text<G: Playable>(history: &History<G>) -> String {
    let options = history.portable_options().unwrap_or_default().to_line(None);
    let name = if history.facts().source.is_some() { "" } else { &history.facts().name };
    format!("{name}\n{options}")
}

/// The game, the rules and the position that `folder` was built for, if it holds a whole game.
pub fn stored_game(folder: &Path) -> Result<Option<Record>, Error> {
    let record = |StoredRules { title, rules, root, .. }| {
        let options = Options::default().with_line(rules.split_once('\n')?.1)?;
        Some(Record { options, position: Some(root), ..Record::new(title.split(',').next()?) })
    };
    Ok(StoredRules::read(folder)?.and_then(record))
}

fn whole<G: Playable>(history: &History<G>, resources: Resources) -> WholeGame<G> {
    let (game, root) = (&history.game, &history.now.state);
    let title = format!("{}, {}", history.facts().name, history.rules_name());
    let mut whole = G::clone(game).engine().within(resources).0.whole();
    whole = whole.root(root.clone()).notation().rules(&title, &rules_text(history));
    if game.effort().lasting_name(root).is_some() {
        whole = whole.names(|game, state| game.effort().lasting_name(state).unwrap_or_default());
    }
    if history.facts().source.is_some() {
        whole = whole.spot_check(SPOT_CHECK_OF_A_FILE);
    }
    game.effort().with_ranks(whole)
}

/// The folder that answers come from. A game with a `--db` of its own may keep other things there.
fn folder<G: Playable>(history: &History<G>) -> Option<&Path> {
    history.rules.database.as_deref().filter(|folder| {
        !history.facts().has_own_database()
            || (history.game.storage().is_none() && !matches!(StoredRules::read(folder), Ok(None)))
    })
}

fn open<G: Playable>(
    history: &History<G>,
    folder: &Path,
    resources: Resources,
) -> Result<SolvedGame<G>, SolverError> {
    // A game that cannot read its root back is opened from its start.
    whole(&history.from(history.start.clone()), resources).open(folder)
}

pub(crate) fn is_built<G: Playable>(history: &History<G>) -> Result<bool, Error> {
    let stored = folder(history).map(StoredRules::read).transpose()?.flatten();
    Ok(stored.is_some_and(|stored| stored.rules == rules_text(history)))
}

pub(crate) fn require<G: Playable>(history: &History<G>) -> Result<(), Error> {
    match folder(history) {
        Some(folder) if !is_built(history)? => {
            Ok(open(history, folder, Resources::default()).map(drop)?)
        }
        _ => Ok(()),
    }
}

/// The solver's error for a job that keeps every position.
fn explain<G: Playable>(history: &History<G>, resources: Resources, error: SolverError) -> Error {
    let SolverError::Memory = error else { return error.into() };
    let outgrown = outgrown(&*history.game, &history.now.state, resources.budget);
    match history.game.effort().why_too_large() {
        Some(cause) => Error::OutOfMemory(format!("{cause}: {outgrown}")),
        None => outgrown,
    }
}

pub(crate) fn build<G: Playable>(
    history: &History<G>,
    folder: &Path,
    (resources, control): (Resources, &Control),
    tell: &mut dyn FnMut(Step),
) -> Result<Built, Error> {
    if folder.exists() && !folder.is_dir() {
        let cause = format_args!("{} is a file, not a folder", folder.display());
        return Err(Error::bad_input("db", cause));
    }
    let (started, query) = (Instant::now(), Query::new().control(control));
    let solved = whole(history, resources).build(folder, &query, tell);
    let solved = solved.map_err(|error| explain(history, resources, error))?;
    let value = solved.value(&history.now.state)?;
    Ok(Built {
        subject: Subject::new(history),
        outcome: value.map(|value| value.outcome.to_string()),
        score: value.map(|value| value.score),
        plies: value.and_then(|value| value.plies),
        stored: solved.stored(),
        seconds: seconds(started.elapsed()),
    })
}

pub(crate) fn stats<G: Playable>(
    history: &History<G>,
    resources: Resources,
    control: &Control,
) -> Result<Stats, Error> {
    let (started, query, root) =
        (Instant::now(), Query::new().control(control), &history.now.state);
    let count = || match folder(history).map(|it| open(history, it, resources)).transpose()? {
        Some(stored) if stored.value(root)?.is_some() => stored.counts_from(root, &query),
        _ => whole(history, resources).solve(&query)?.counts(&query),
    };
    let counts = count().map_err(|error| explain(history, resources, error))?;
    Ok(Stats::new(Subject::new(history), &counts, started))
}

impl Stats {
    fn new(subject: Subject, counts: &Counts, started: Instant) -> Self {
        let tally = counts.tally();
        let distances = counts.by_distance().map(|(plies, it)| Distance {
            plies,
            win: it.wins,
            loss: it.losses,
        });
        Self {
            subject,
            positions: tally.total(),
            win: tally.wins,
            loss: tally.losses,
            draw: tally.draws,
            longest_win: counts.longest_win(),
            longest_loss: counts.longest_loss(),
            distances: distances.collect(),
            seconds: seconds(started.elapsed()),
        }
    }
}

/// The game's solver, which first asks the database if there is one.
pub(crate) fn engine<G: Playable>(history: &History<G>, resources: Resources) -> Engine<G> {
    let Engine(solver) = G::clone(&history.game).engine();
    let Some(folder) = folder(history) else { return Engine(solver.within(resources)) };
    let (rules, folder) = (history.from(history.start.clone()), folder.into());
    Engine(
        Box::new(Consulting { solver, rules, folder, resources, stored: None }).within(resources),
    )
}

struct Consulting<G: Playable> {
    solver: Box<dyn AnySolver<G>>,
    rules: History<G>,
    folder: Box<Path>,
    resources: Resources,
    /// It is opened by the first question, which can say what is wrong with it.
    stored: Option<SolvedGame<G>>,
}

impl<G: Playable> Consulting<G> {
    fn stored(&mut self) -> Result<&SolvedGame<G>, SolverError> {
        let stored = self.stored.take().map(Ok);
        let stored = stored.unwrap_or_else(|| open(&self.rules, &self.folder, self.resources))?;
        Ok(self.stored.insert(stored))
    }
}

impl<G: Playable> AnySolver<G> for Consulting<G> {
    /// Each gets half of the memory.
    fn within(self: Box<Self>, resources: Resources) -> Box<dyn AnySolver<G>> {
        let half = Resources::new(resources.threads, resources.budget.share(1, 2));
        Box::new(Self { solver: self.solver.within(half), resources, stored: None, ..*self })
    }

    fn solve_within(
        &mut self,
        state: &G::State,
        window: Bounds,
        query: &Query,
    ) -> Result<Bounds, SolverError> {
        match self.stored()?.value(state)? {
            Some(value) => Ok(Bounds::new(value.score, value.score)),
            None => self.solver.solve_within(state, window, query),
        }
    }

    fn analyse(&mut self, state: &G::State, query: &Query) -> Result<Answer<G::Move>, SolverError> {
        match self.stored()?.solve(state, query)? {
            Some(solution) => Ok(Answer::Proved(solution)),
            None => self.solver.analyse(state, query),
        }
    }

    fn likeness(&self, state: &G::State) -> Likeness<G::State> {
        self.solver.likeness(state)
    }

    fn play_ends(&self, state: &G::State) -> bool {
        self.solver.play_ends(state)
    }

    fn work(
        &mut self,
        job: Job<G::State>,
        control: &Control,
    ) -> Result<Report<G::State, G::Move>, SolverError> {
        self.solver.work(job, control)
    }

    fn coordinator(
        self: Box<Self>,
        root: G::State,
        query: &Query,
        workers: usize,
    ) -> Result<Coordinator<G>, SolverError> {
        self.solver.coordinator(root, query, workers)
    }

    fn whole(self: Box<Self>) -> WholeGame<G> {
        self.solver.whole()
    }
}
