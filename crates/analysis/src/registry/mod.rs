//! The games by name. Here, and nowhere else, their types are erased.

mod analyst;
mod entries;
mod fork;
mod input;
mod listing;
mod loading;
pub mod puzzles;
mod replay;

use std::path::Path;
use std::time::Duration;

pub use analyst::Analyst;
use bestmove_records::text::Encoding;
use bestmove_solver_core::query::Control;
pub use entries::{Entries, Entry, Expected, Filed, Origin, Recorded, Selection};
pub(crate) use fork::Fork;
pub use input::{Arguments, Input};
pub use listing::{AnyGame, Listing};
pub use loading::{Loader, Mistake};
pub use replay::Replay;

use crate::error::Error;
use crate::limits::Budget;
use crate::playable::{Playable, Record, RulesFile};
use crate::proof::{Allowance, Claim, Proof, Reader};

/// The games that a program offers. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    games: Vec<Listing>,
    loader: Option<Loader>,
}

impl Registry {
    /// The same games and `G`, which takes the place of any other of its name.
    pub fn with<G: Playable>(self) -> Self {
        self.with_listing(Listing::of::<G>())
    }

    /// The same, for a game that is made at run time.
    pub fn with_listing(mut self, listing: Listing) -> Self {
        self.games.retain(|other| other.name != listing.name);
        self.games.push(listing);
        self
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> &[Listing] {
        &self.games
    }

    /// The game of this name.
    pub fn named(&self, name: &str) -> Result<&Listing, Error> {
        self.games.iter().find(|game| game.name == name).ok_or_else(|| {
            let names: Vec<_> = self.games.iter().map(|game| &*game.name).collect();
            Error::bad_input("game", format_args!("give one of {}", names.join(", ")))
        })
    }

    /// Checks a record by playing it through.
    pub fn replay(&self, record: &Record) -> Result<Box<dyn Replay>, Error> {
        let listing = self.listing_of(record)?;
        let mut replay = listing.start(&record.options)?;
        match &record.position {
            Some(text) => replay.set_up(text).map_err(|why| Error::bad_input("position", why))?,
            None => listing.require_start()?,
        }
        replay.play_all(&record.moves.join(" ")).map_err(|why| Error::bad_input("moves", why))?;
        Ok(replay)
    }

    /// Checks the proof in a file, by the rules of its game alone. One that does not hold, or that
    /// cannot be checked within `budget` and `time`, is an error that says why.
    pub fn check(
        &self,
        path: &Path,
        encoding: Encoding,
        budget: Budget,
        time: Option<Duration>,
        control: &Control,
    ) -> Result<Proof, Error> {
        Self::check_with(path, encoding, (budget, time), control, |claim| {
            let is_known = claim.options.has(RulesFile::OPTION) || self.named(&claim.game).is_ok();
            if claim.game == Claim::PYTHON && !is_known {
                let cause = "its game is written in Python, so check it there, with \
                             bestmove.check(path, game)";
                return Err(Error::Failed(cause.to_owned()));
            }
            self.replay(&claim.record())
        })
    }

    /// As [`check`](Self::check), where `set_up` gives the game and the position of the claim.
    pub fn check_with(
        path: &Path,
        encoding: Encoding,
        (budget, time): (Budget, Option<Duration>),
        control: &Control,
        set_up: impl FnOnce(&Claim) -> Result<Box<dyn Replay>, Error>,
    ) -> Result<Proof, Error> {
        let (reader, claim) = Reader::open(path, encoding, Allowance::new(budget, time, control))?;
        let replay = set_up(&claim).map_err(|why| match why {
            Error::Failed(cause) => reader.fault(cause),
            why => reader.fault(format_args!("its header is not understood: {why}")),
        })?;
        replay.verify(reader, &claim)
    }

    /// The record that a pasted position or game gives. What `text` leaves open is as in `current`.
    pub fn paste(&self, current: Record, text: &str) -> Result<Record, Error> {
        let text = text.trim_start_matches('\u{FEFF}').trim();
        if text.is_empty() {
            return Err(Error::bad_input("text", "give a position, or the moves of a game"));
        }
        let start = self.listing_of(&current)?.start(&current.options)?;
        let mut record = start.paste(current.clone(), text)?;
        record.options = record.options.with_that_of(RulesFile::OPTION, &current.options);
        Ok(Record { moves: self.replay(&record)?.record().moves, ..record })
    }
}
