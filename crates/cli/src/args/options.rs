//! The options that several commands share.

use std::fmt;
use std::time::Duration;

use bestmove_solver_core::{Notation, Query};
use clap::Args;

use super::{BARE, values};
use crate::status::bad_input;
use crate::system::memory::Budget;
use crate::system::threads::cores;
use crate::words::count;

/// A position, as every game takes it.
#[derive(Debug, Args)]
pub(crate) struct Start {
    /// The position, bare or as the JSON field `position` has it
    #[arg(id = BARE, value_name = "POSITION")]
    pub(crate) bare: Vec<String>,
    /// The position, as one string
    #[arg(long, value_name = "TEXT", conflicts_with = BARE)]
    pub(crate) position: Option<String>,
    /// Moves to play first, with spaces or commas between them
    #[arg(long)]
    pub(crate) moves: Option<String>,
}

/// The text of a position, and the argument to blame for it.
#[derive(Debug)]
pub(crate) struct Given {
    pub(crate) argument: &'static str,
    pub(crate) text: String,
}

impl Given {
    /// The error for this text.
    pub(crate) fn refuse(&self, cause: impl fmt::Display) -> anyhow::Error {
        const QUOTED_CHARS: usize = 80;
        let mut quote: String = self.text.chars().take(QUOTED_CHARS).collect();
        if quote.len() < self.text.len() {
            quote += "...";
        }
        bad_input(format_args!("{} '{quote}'", self.argument), cause)
    }
}

impl Start {
    /// The position's text, if there is any.
    pub(crate) fn given(&self) -> Option<Given> {
        match &self.position {
            Some(text) => Some(Given { argument: "--position", text: text.clone() }),
            None if self.bare.is_empty() => None,
            None => Some(Given { argument: "position", text: self.bare.join(" ") }),
        }
    }

    /// The given position, or else the game's start, after `--moves`.
    pub(crate) fn state<G: Notation>(&self, game: &G) -> anyhow::Result<G::State> {
        let state = match self.given() {
            Some(given) => game.parse_position(&given.text).map_err(|cause| given.refuse(cause))?,
            None => game.start(),
        };
        self.play_moves(game, state)
    }

    /// The position that `--moves` lead to from `state`.
    pub(crate) fn play_moves<G: Notation>(
        &self,
        game: &G,
        state: G::State,
    ) -> anyhow::Result<G::State> {
        let Some(text) = &self.moves else { return Ok(state) };
        let line = game.parse_line(&state, text).map_err(|cause| bad_input("--moves", cause))?;
        Ok(line.into_iter().fold(state, |state, mv| game.play(&state, mv).into_state()))
    }
}

/// How much of the machine to use.
#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct Resources {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    /// Budget for tables, such as 512M or 8G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

impl Resources {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.memory)
    }

    /// What each of so many processes on this machine gets, where the user did not say.
    pub(crate) fn shared_by(&self, processes: usize) -> Self {
        Self {
            threads: self.threads.or(Some((self.threads() / processes).max(1))),
            memory: self.memory.or(Some((self.budget().bytes() / processes) as u64)),
        }
    }

    /// For a job that takes what it needs and no more, so that by default it may have all there is.
    pub(crate) fn budget_of_a_fixed_job(&self) -> Budget {
        Budget::new(self.memory.or(Some(u64::MAX)))
    }
}

/// How far a search may go.
#[derive(Clone, Copy, Debug, Default, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Answer each position by then, with an estimate if there is no proof yet
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub(crate) time: Option<Duration>,
    /// Look no further ahead, with an estimate if that proves nothing
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    pub(crate) depth: Option<u32>,
    /// Prove the answer, however long it takes
    #[arg(long, conflicts_with_all = ["time", "depth"])]
    pub(crate) exact: bool,
}

impl Limits {
    /// These limits, or `defaults` if the user chose nothing.
    pub(crate) fn or(self, defaults: Self) -> Self {
        if self.exact || self.allow_estimate() { self } else { defaults }
    }

    pub(crate) fn allow_estimate(&self) -> bool {
        self.time.is_some() || self.depth.is_some()
    }

    /// `query`, held within these limits.
    pub(crate) fn apply(&self, mut query: Query) -> Query {
        if let Some(time) = self.time {
            query = query.time(time);
        }
        if let Some(depth) = self.depth {
            query = query.depth(depth);
        }
        query
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth.map(|plies| count(plies.into(), "ply"));
        let time = self.time.map(|time| format!("{} s", time.as_secs_f64()));
        f.write_str(&depth.into_iter().chain(time).collect::<Vec<_>>().join(" or "))
    }
}
