//! The records that the user gave, each taken where the options say.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::anyhow;
use bestmove_games::othello::records::{Place, ReadError, Reader, Record};
use bestmove_games::othello::{Position, Side};
use bestmove_solver_core::Notation;

use crate::status::bad_input;
use crate::system::{interrupt, output};
use crate::words::count;

pub(super) type Bytes = Box<dyn Read + Send>;

/// The name of a file, or of standard input for `-`, and its bytes.
pub(super) fn open(path: &Path) -> anyhow::Result<(String, Bytes)> {
    let refuse = |cause| bad_input(format_args!("--file '{}'", path.display()), cause);
    interrupt::install();
    if path == "-" {
        Ok(("standard input".to_owned(), Box::new(io::stdin())))
    } else if path.is_dir() {
        Err(refuse("this is a folder; give a file of positions or games".to_owned()))
    } else {
        let file = File::open(path).map_err(|why| refuse(format!("cannot open it: {why}")))?;
        Ok((path.display().to_string(), Box::new(file)))
    }
}

/// What the options say of every record.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) turn: Option<Side>,
    pub(super) moves: Option<String>,
    pub(super) empties: Option<u32>,
    /// The one record to take, counted from 1.
    pub(super) number: Option<usize>,
}

/// A record with `--turn` and `--moves` in it.
pub(super) struct Entry {
    /// Counted from 1, with the bad records.
    pub(super) number: usize,
    pub(super) record: Record,
    /// Where `--empties` takes the game, or else its end.
    pub(super) position: Position,
    notes: Vec<String>,
}

impl Choice {
    pub(super) fn entry(&self, number: usize, mut record: Record) -> anyhow::Result<Entry> {
        let (game, start, mut notes) = (record.game, record.start, Vec::new());
        if let Some(side) = self.turn.filter(|_| record.is_turn_guessed) {
            let discs = game.squares().map(|square| start.disc(square));
            record.start = game.position(discs, side).unwrap_or(start);
        } else if record.is_turn_guessed {
            notes.push(format!(
                "no side to move is given, so {} is taken from the number of discs; write X or O \
                 below the board, or give --turn",
                start.to_move()
            ));
        }
        if let Some(text) = &self.moves {
            let line = game.parse_line(&record.end(), text);
            record.moves.extend(line.map_err(|cause| bad_input("--moves", cause))?);
        }
        let taken = self.empties.and_then(|empties| record.at_empties(empties));
        let position = taken.unwrap_or_else(|| record.end());
        let left = game.empties(&position);
        if let Some(empties) = self.empties.filter(|&empties| empties != left) {
            let (squares, end) =
                (count(empties.into(), "square"), if left > empties { "end" } else { "start" });
            notes.push(format!(
                "it never has {squares} left, so it is taken at its {end}, with {left}"
            ));
        }
        Ok(Entry { number, record, position, notes })
    }
}

impl Entry {
    /// Tells the user what was assumed. `file` is its name, if there is one.
    pub(super) fn show_notes(&self, file: Option<&str>) {
        for note in &self.notes {
            let place = file.map_or("note".to_owned(), |file| self.place_in(file));
            output::note(format_args!("{place}: {note}"));
        }
    }

    pub(super) fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    pub(super) fn place_in(&self, file: &str) -> String {
        format!("{}, {}", output::printable(file), self.record.place)
    }

    pub(super) fn line(&self) -> Option<usize> {
        if let Place::Line(line) = self.record.place { Some(line) } else { None }
    }
}

/// The entries of a file, with errors that name it. A file with none gives an error too.
pub(super) struct Entries {
    pub(super) name: String,
    reader: Reader<Bytes>,
    choice: Choice,
    read: usize,
    is_done: bool,
}

impl Entries {
    pub(super) fn new(name: String, reader: Reader<Bytes>, choice: Choice) -> Self {
        Self { name, reader, choice, read: 0, is_done: false }
    }

    /// The entry of a file that holds just one. `taker` is what cannot use more.
    pub(super) fn only(&mut self, taker: &str) -> anyhow::Result<Entry> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(entry), None) => Ok(entry),
            _ => Err(bad_input(
                &self.name,
                format_args!(
                    "it holds several records, and {taker} takes one; choose with --game N"
                ),
            )),
        }
    }

    fn entry(&self, record: Result<Record, ReadError>) -> anyhow::Result<Entry> {
        let name = &self.name;
        match record {
            Ok(record) => {
                let place = record.place;
                let entry = self.choice.entry(self.read, record);
                entry.map_err(|error| error.context(format!("{name}, {place}")))
            }
            Err(ReadError::Record { place, cause, .. }) => {
                Err(bad_input(format_args!("{name}, {place}"), cause))
            }
            Err(error) => Err(anyhow!("cannot read {name}: {error}")),
        }
    }

    fn lack(&self) -> Option<anyhow::Error> {
        let cause = match (self.read, self.choice.number) {
            (0, _) => "it holds no position and no game".to_owned(),
            (read, Some(number)) => {
                format!("it holds {}, so there is no --game {number}", count(read as u64, "record"))
            }
            (_, None) => return None,
        };
        Some(bad_input(&self.name, cause))
    }
}

impl Iterator for Entries {
    type Item = anyhow::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_done {
            let Some(record) = self.reader.next() else {
                self.is_done = true;
                return self.lack().map(Err);
            };
            self.read += 1;
            let is_of_file = matches!(
                record,
                Err(ReadError::Io(_) | ReadError::Record { place: Place::Header, .. })
            );
            self.is_done = is_of_file || self.choice.number == Some(self.read);
            if self.is_done || self.choice.number.is_none() {
                return Some(self.entry(record));
            }
        }
        None
    }
}
