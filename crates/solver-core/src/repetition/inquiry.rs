//! One query about a game in which positions have stood twice: its steps, and its limits.

use std::cell::OnceCell;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::detours::Detours;
use super::tempering::temper;
use crate::limits::{Query, TreeSearch};
use crate::model::{Answer, Error, Outcome, Value};

/// The number of a position with its side to move. The repeated ones follow the root.
pub(super) type Id = usize;
/// A number that stands for a move. One move may have several.
pub(super) type MoveId = usize;

/// The position that the query is about.
pub(super) const ROOT: Id = 0;

/// The time for the values of all repeated positions. They only spare work, and an early position
/// may be far harder than the root.
const REPEATED_TIME: Duration = Duration::from_secs(1);

/// A game and its solver, without their types.
pub(super) trait Numbered {
    fn is_first_to_move(&self, id: Id) -> bool;

    /// The first so many legal moves.
    fn moves(&mut self, id: Id, most: usize) -> Range<MoveId>;

    fn play(&mut self, id: Id, mv: MoveId) -> Id;

    fn may_lead_to(&self, from: Id, to: Id) -> bool;

    /// The answer for the position alone.
    fn analyse(&mut self, id: Id, query: &Query) -> Result<Answer<MoveId>, Error>;

    /// The memory that the numbers take.
    fn bytes(&self) -> usize;
}

pub(super) struct Inquiry<'a> {
    pub(super) game: &'a mut dyn Numbered,
    pub(super) query: &'a Query,
    /// The value of each repeated position alone, if it has been asked for and proved.
    repeated: &'a [&'a OnceCell<Option<Value>>],
    memory: usize,
    started: Instant,
    /// The nodes of all the solver's answers.
    nodes: u64,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        game: &'a mut dyn Numbered,
        query: &'a Query,
        repeated: &'a [&'a OnceCell<Option<Value>>],
        memory: usize,
    ) -> Self {
        Self { game, query, repeated, memory, started: Instant::now(), nodes: 0 }
    }

    pub(super) fn answer(mut self) -> Result<Answer<MoveId>, Error> {
        // Half of the time is kept for the corrections.
        let time = self.query.time.map(|time| time / 2);
        let mut answer = match self.ask(ROOT, Query { time, ..self.query.clone() })? {
            Answer::Proved(alone) => {
                let mut outcomes = alone.moves.iter().map(|it| it.outcome).chain([alone.outcome]);
                // A repetition can turn a win into a draw, but never a draw into a win.
                if alone.best_move.is_none() || outcomes.all(|it| it == Outcome::Draw) {
                    Answer::Proved(alone)
                } else {
                    Detours::new(&mut self).correct(alone)?
                }
            }
            guess => guess,
        };
        match &mut answer {
            Answer::Proved(it) => {
                it.line_complete |= self.end_at_repetition(&mut it.line);
                it.nodes = self.nodes;
            }
            Answer::Guessed(it) => {
                temper(&mut self, it)?;
                self.end_at_repetition(&mut it.line);
                it.nodes = self.nodes;
            }
        }
        Ok(answer)
    }

    /// Whether to reach this position draws the game.
    pub(super) fn is_repeated(&self, id: Id) -> bool {
        (1..=self.repeated.len()).contains(&id)
    }

    /// The solver's answer for a position alone, within the time that is left.
    pub(super) fn ask(&mut self, id: Id, query: Query) -> Result<Answer<MoveId>, Error> {
        let time = query.time.into_iter().chain(self.time_left()).min();
        let answer = self.game.analyse(id, &Query { time, ..query })?;
        self.nodes += match &answer {
            Answer::Proved(it) => it.nodes,
            Answer::Guessed(it) => it.nodes,
        };
        Ok(answer)
    }

    /// A query for a score, its distance and the best move, within the same limits.
    pub(super) fn measuring(&self) -> Query {
        self.query
            .clone()
            .all_moves(false)
            .outcome_only(false)
            .distance(true)
            .line_limit(0)
            .tree_search(TreeSearch::Never)
    }

    /// Each repeated position, with its value alone if that is quick to prove.
    pub(super) fn repeated_values(&mut self) -> Result<Vec<(Id, Option<Value>)>, Error> {
        let share = self.time_left().map_or(REPEATED_TIME, |left| REPEATED_TIME.min(left / 4));
        let (end, mut values) = (Instant::now() + share, Vec::new());
        // The earliest comes first, as its tables are likely to hold the others.
        for (id, known) in (1..).zip(self.repeated) {
            let time = end.saturating_duration_since(Instant::now());
            if known.get().is_none() && !time.is_zero() {
                let value = match self.ask(id, self.measuring().time(time))? {
                    Answer::Proved(it) => measured(it.score, it.plies),
                    Answer::Guessed(_) => None,
                };
                known.get_or_init(|| value);
            }
            values.push((id, known.get().copied().flatten()));
        }
        Ok(values)
    }

    /// Fails if a limit is met, where a search holds so many `bytes` of its own.
    pub(super) fn check(&self, bytes: usize) -> Result<(), Error> {
        if self.query.control.is_cancelled() {
            Err(Error::Cancelled)
        } else if self.time_left().is_some_and(|left| left.is_zero()) {
            Err(Error::Deadline)
        } else if bytes + self.game.bytes() > self.memory / 2 {
            // Vectors and tables hold up to twice what is in them.
            Err(Error::Memory)
        } else {
            Ok(())
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.query.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    /// Cuts `line` off where a repetition ends the game, and says whether one does.
    fn end_at_repetition(&mut self, line: &mut Vec<MoveId>) -> bool {
        let mut id = ROOT;
        let last = line.iter().position(|&mv| {
            id = self.game.play(id, mv);
            self.is_repeated(id)
        });
        last.inspect(|last| line.truncate(last + 1)).is_some()
    }
}

/// The value that an answer gives, unless it lacks the score or the distance.
pub(super) fn measured(score: Option<i32>, plies: Option<u64>) -> Option<Value> {
    match score? {
        0 => Some(Value::default()),
        score => Some(Value { score, plies: plies?.try_into().ok()? }),
    }
}
