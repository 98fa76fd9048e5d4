//! The command line and the page of bestmove, for any game.
//!
//! Write a game's rules and its notation with `bestmove-solver-core`, and implement [`Playable`].
//! This is then a whole program, which solves, plays, reviews and serves it:
//!
//! ```no_run
//! # use bestmove_games::nim::Nim as Kalah;
//! fn main() -> std::process::ExitCode {
//!     bestmove::run(bestmove::Registry::default().with::<Kalah>())
//! }
//! ```
//!
//! The example `kalah` has all of it in 100 lines. A game can also have a [`Verb`] of its own, for
//! which [`system`], [`text`] and [`args`] hold what the built-in games' verbs are made of.
//!
//! Each built-in game is a cargo feature. With `default-features = false` none is compiled.

// The floors, from the ground up. Each uses only those before it.
pub mod system;

pub mod text;

pub mod args;

mod plugin;

pub mod contest;

pub mod serve;

mod verbs;

mod games;

mod program;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

pub use bestmove_analysis::{
    Board, Commentary, Effort, Engine, Error, Facts, Given, Level, Limits, Listing, OptionKind,
    Options, Parser, Playable, Point, Reach, RuleOption, Storage,
};
pub use plugin::{Call, Endpoint, Registry, Verb};
use system::host::{Host, Stay};
use system::status::Status;
pub use {anyhow, bestmove_analysis as analysis, bestmove_records as records, clap};

/// Does what the process's arguments say, with these games, and gives the exit status.
///
/// It takes over Ctrl-C.
pub fn run(registry: Registry) -> ExitCode {
    run_with(&registry, std::env::args_os().collect()).into()
}

/// As [`run`], for these `words`. The first is the program's name.
pub fn run_with(registry: &Registry, words: Vec<OsString>) -> u8 {
    system::status::conclude(program::run(registry, words))
}

/// Does what `words` say inside another program, whose terminal and signals it leaves alone. An
/// error is not printed, and help comes as a [`clap::Error`].
pub fn run_as_guest(
    registry: &Registry,
    words: Vec<OsString>,
    host: Arc<dyn Host>,
) -> anyhow::Result<Status> {
    let _stay = Stay::with(host);
    program::run(registry, words)
}
