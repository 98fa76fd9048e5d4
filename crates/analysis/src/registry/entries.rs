//! The games of a file, each taken where the user says.

use std::fmt;
use std::sync::Arc;

use bestmove_records::write::{Ply, Sheet};
use bestmove_records::{Heading, Place, ReadError, Record};
use bestmove_solver_core::{Outcome, Score};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Replay;
use crate::error::Error;
use crate::history::{History, Rules};
use crate::playable::Playable;
use crate::report::{Report, Value};
use crate::words::count;

/// What the user says of every game in a file.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Moves to play after each.
    pub moves: Option<String>,
    /// Take each where so many squares are left.
    pub empties: Option<u32>,
    /// The one to take, counted from 1.
    pub number: Option<usize>,
}

/// Where a game came from. It gives the JSON fields `record`, `file` and `file_line`.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The name of its file, if it has one.
    pub file: Option<Arc<str>>,
    /// Its number there, counted from 1 with the bad ones.
    pub number: usize,
    /// Where it starts.
    pub place: Place,
}

impl Origin {
    const ARGUMENTS: Self = Self { file: None, number: 1, place: Place::Line(1) };
}

impl Serialize for Origin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = if let Place::Line(line) = self.place { Some(line) } else { None };
        let mut fields = serializer.serialize_map(Some(3))?;
        fields.serialize_entry("record", &self.number)?;
        fields.serialize_entry("file", &self.file.as_deref())?;
        fields.serialize_entry("file_line", &line.filter(|_| self.file.is_some()))?;
        fields.end()
    }
}

/// A game or a position, and what its file says of it.
#[derive(Debug)]
pub struct Entry {
    /// Where it came from.
    pub origin: Origin,
    /// The game, as far as it was taken.
    pub replay: Box<dyn Replay>,
    /// What the file says about it.
    pub heading: Box<Heading>,
    /// What the file says that perfect play gives from there.
    pub expected: Option<Expected>,
    /// All its moves, if the file gives comments or variations.
    tree: Vec<Ply>,
}

/// A file's scores for a position, and for some of its moves.
#[derive(Debug)]
pub struct Expected {
    /// That of the position.
    pub score: Score,
    /// Each move with its own.
    pub move_scores: Vec<(String, Score)>,
    /// The position, which need not be the last of the file's game.
    position: String,
}

impl Expected {
    /// The first of these scores that a proved value contradicts, with that value and its move.
    pub fn contradiction<'a>(
        &'a self,
        report: &'a Report,
    ) -> Option<(Score, &'a Value, Option<&'a str>)> {
        let differs = |&(score, value, _): &(Score, &Value, _)| {
            value.outcome.is_some_and(|it| {
                it != Outcome::of(score) || value.score.is_some_and(|it| it != score)
            })
        };
        let of_move = |(name, score): &'a (String, Score)| {
            let listed =
                report.moves.iter().flatten().find(|it| it.name == *name).map(|it| &it.value);
            let as_best = (report.best_move.as_ref() == Some(name)).then_some(&report.value);
            Some((*score, listed.or(as_best)?, Some(name.as_str())))
        };
        let of_moves = self.move_scores.iter().filter_map(of_move);
        std::iter::once((self.score, &report.value, None)).chain(of_moves).find(differs)
    }
}

/// The JSON fields that a file adds to the report on one of its positions.
#[derive(Debug, serde::Serialize)]
pub struct Filed<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: &'a Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: &'a Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: &'a Option<String>,
    expected: Option<Score>,
    /// Whether the file's scores are right. `None` without any, or without a proof.
    pub as_expected: Option<bool>,
}

/// A result that outranks the board.
#[derive(Debug, serde::Serialize)]
pub struct Recorded {
    /// For the player who starts a game.
    #[serde(serialize_with = "in_words")]
    pub outcome: Outcome,
    /// Such as `time`.
    pub cause: &'static str,
}

fn in_words<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(outcome)
}

impl Entry {
    /// What its file adds to the `report` on it.
    pub fn filed(&self, report: &Report) -> Filed<'_> {
        let (Heading { name, players, event, .. }, scores) =
            (&*self.heading, self.expected.as_ref());
        let as_expected =
            scores.filter(|_| report.exact).map(|it| it.contradiction(report).is_none());
        let expected = scores.map(|it| it.score);
        Filed { origin: &self.origin, name, players, event, expected, as_expected }
    }

    /// The result that its file gives, if the last position did not decide it.
    pub fn recorded(&self) -> Option<Recorded> {
        Some(Recorded { outcome: self.heading.outcome?, cause: self.heading.cause?.name() })
    }

    /// The first move to judge: the one that the user named, but none that was dealt.
    pub fn first_judged(&self, from: Option<usize>) -> Option<usize> {
        from.max(Some(self.heading.dealt + 1).filter(|&first| first > 1))
    }

    /// A game that came from no file.
    pub fn new(replay: Box<dyn Replay>) -> Self {
        let (heading, tree) = (Box::default(), Vec::new());
        Self { origin: Origin::ARGUMENTS, replay, heading, expected: None, tree }
    }

    /// How it ended for the first side. A result with a cause, such as time, outranks the board.
    pub fn outcome(&self) -> Option<Outcome> {
        let on_board = || self.replay.finish().map(|finish| Outcome::of(finish.score));
        let given = self.heading.outcome;
        given.filter(|_| self.heading.cause.is_some()).or_else(on_board).or(given)
    }

    /// All of it, to be written to a file.
    pub fn sheet(&self) -> Sheet {
        let mut sheet = Sheet { heading: Heading::clone(&self.heading), ..self.replay.sheet() };
        sheet.heading.outcome = self.outcome();
        let finish = self.replay.finish().filter(|_| self.heading.cause.is_none());
        sheet.score = finish.map(|finish| finish.score);
        if !self.tree.is_empty() {
            sheet.plies.clone_from(&self.tree);
        }
        sheet
    }

    pub(super) fn of<G: Playable>(record: Record<G>, rules: Rules) -> Self {
        let Record { place, game, start, moves, tree, heading, expected, .. } = record;
        let expected = expected.map(|it| {
            let named = |(mv, score)| (game.format_move(mv), score);
            let move_scores = it.move_scores.into_iter().map(named).collect();
            Expected { score: it.score, move_scores, position: game.format_position(&it.position) }
        });
        let (origin, mut history) =
            (Origin { place, ..Origin::ARGUMENTS }, History::new(game, rules, start));
        history.extend(moves);
        let tree = if tree.is_empty() { Vec::new() } else { history.written(tree) };
        Self { origin, replay: Box::new(history), heading: heading.into(), expected, tree }
    }
}

impl Selection {
    /// The game after the moves, and cut off where the empties are left.
    pub(super) fn apply(&self, mut entry: Entry) -> Result<Entry, Error> {
        let Entry { replay, heading, expected, tree, .. } = &mut entry;
        if self.moves.is_some() || self.empties.is_some() {
            tree.clear();
        }
        if let Some(text) = &self.moves {
            replay.play_all(text).map_err(|cause| Error::bad_input("moves", cause))?;
            (heading.outcome, heading.cause) = (None, None);
        }
        if let Some(empties) = self.empties
            && let Some(left) = replay.truncate_at(empties).filter(|&left| left != empties)
        {
            let (squares, end) =
                (count(empties.into(), "square"), if left > empties { "end" } else { "start" });
            let note =
                format!("it never has {squares} left, so it is taken at its {end}, with {left}");
            heading.notes.push(note);
        }
        expected.take_if(|it| it.position != replay.subject().position);
        Ok(entry)
    }
}

/// The games of a file, before the selection.
type Records = Box<dyn Iterator<Item = Result<Entry, ReadError>> + Send>;

/// The entries of a file, with errors that name it. A file with none gives an error too.
pub struct Entries {
    /// The file's name.
    pub name: String,
    entries: Box<dyn Iterator<Item = Result<Entry, Error>> + Send>,
}

impl Entries {
    pub(super) fn new(name: String, records: Records, selection: Selection) -> Self {
        let file = name.as_str().into();
        let reader = Reader { file, records, selection, read: 0, is_done: false };
        Self { name, entries: Box::new(reader) }
    }

    /// Those of several files, each of which is opened when its turn comes.
    pub(super) fn of_several(
        name: String,
        files: impl Iterator<Item = Result<Self, Error>> + Send + 'static,
    ) -> Self {
        let entries = files.flat_map(|file| match file {
            Ok(file) => file.entries,
            Err(error) => Box::new(std::iter::once(Err(error))),
        });
        Self { name, entries: Box::new(entries) }
    }

    /// The entry of a file that holds just one. `taker` is what cannot use more.
    pub fn only(&mut self, taker: &str) -> Result<Entry, Error> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(entry), None) => Ok(entry),
            _ => Err(self.several(taker)),
        }
    }

    /// As [`only`](Self::only), but there may be several if none has any moves.
    pub fn positions(&mut self, taker: &str) -> Result<Vec<Entry>, Error> {
        let (mut entries, mut has_moves) = (Vec::new(), false);
        while let Some(entry) = self.next().transpose()? {
            has_moves |= entry.replay.plies() > 0;
            if has_moves && !entries.is_empty() {
                return Err(self.several(taker));
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    fn several(&self, taker: &str) -> Error {
        let cause =
            format!("it holds several records, and {taker} takes one; choose with --game N");
        Error::bad_input(&self.name, cause)
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entries.next()
    }
}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entries").field("name", &self.name).finish_non_exhaustive()
    }
}

struct Reader {
    file: Arc<str>,
    records: Records,
    selection: Selection,
    read: usize,
    is_done: bool,
}

impl Reader {
    fn entry(&self, record: Result<Entry, ReadError>) -> Result<Entry, Error> {
        let file = &self.file;
        let record = record.map_err(|fault| match fault {
            ReadError::Record { place, cause, .. } => {
                Error::bad_input(format_args!("{file}, {place}"), cause)
            }
            error => Error::Failed(format!("cannot read {file}: {error}")),
        })?;
        let place = record.origin.place;
        let origin = Origin { file: Some(file.clone()), number: self.read, place };
        let entry = self.selection.apply(Entry { origin, ..record });
        entry.map_err(|error| error.blaming(|culprit| format!("{file}, {place}: --{culprit}")))
    }

    fn lack(&self) -> Option<Error> {
        let cause = match (self.read, self.selection.number) {
            (0, _) => "it holds no position and no game".to_owned(),
            (read, Some(number)) => {
                format!("it holds {}, so there is no --game {number}", count(read as u64, "record"))
            }
            (_, None) => return None,
        };
        Some(Error::bad_input(&self.file, cause))
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_done {
            let Some(record) = self.records.next() else {
                self.is_done = true;
                return self.lack().map(Err);
            };
            self.read += 1;
            let is_of_file = matches!(
                record,
                Err(ReadError::Io(_) | ReadError::Record { place: Place::Header, .. })
            );
            self.is_done = is_of_file || self.selection.number == Some(self.read);
            if self.is_done || self.selection.number.is_none() {
                return Some(self.entry(record));
            }
        }
        None
    }
}
