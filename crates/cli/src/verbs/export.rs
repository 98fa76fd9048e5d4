//! The `export` verb, and the file of games that `review` writes too.

use bestmove_analysis::Error;
use bestmove_analysis::export::{Export, Sheet};
use bestmove_analysis::files::Entry;
use bestmove_analysis::saving::Output;
use bestmove_analysis::words::count;
use bestmove_solver_core::Error::Cancelled;
use clap::Args;
use serde_json::json;

use super::{Call, Verb};
use crate::args::position::Extent;
use crate::system::interrupt::Interrupt;
use crate::system::output::{self, printable};
use crate::system::status::{Status, complain};
use crate::text::entry::{place, show_notes};

pub(super) const VERB: Verb = Verb {
    examples: Some(&[
        "games.txt --out games.pgn",
        "spring.pgn fall.pgn --player Ann --out ann.sgf",
    ]),
    ..Verb::new::<ExportArgs>("export", "Write games as PGN or SGF", run)
};

#[derive(Debug, Args)]
#[command(next_help_heading = "Export")]
struct ExportArgs {
    /// The file to write, whose name ends in .pgn or .sgf
    #[arg(long, value_name = "FILE")]
    out: Output,
    /// Take only this player's games. A surname is enough, if no one else has it
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Say what was written as JSON
    #[arg(long)]
    json: bool,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let args = call.args::<ExportArgs>()?;
    let (games, _) = call.input(Extent::ToPosition)?.of_player(args.player.as_deref())?;
    let (interrupt, mut status) = (Interrupt::catch(), Status::Answered);
    let mut file = GameFile::new(&args.out)?;
    for entry in games {
        if interrupt.control().is_cancelled() {
            break;
        }
        match entry.inspect(show_notes).and_then(|entry| file.add(&entry, &entry.sheet())) {
            Err(error @ Error::BadInput { .. }) => status = complain(&error.into()),
            other => other?,
        }
    }
    if interrupt.control().is_cancelled() {
        return Err(Error::Solver(Cancelled).into());
    }
    match file.finish(status)? {
        Some(games) if args.json => {
            output::json(&json!({"file": args.out.to_string_lossy(), "games": games}))?;
        }
        Some(games) => output::print(wrote(games, &args.out))?,
        None => {}
    }
    Ok(status)
}

pub(super) fn wrote(games: u64, path: &Output) -> String {
    format!("Wrote {} to {}.", count(games, "game"), printable(&path.to_string_lossy()))
}

/// The file of `--out`.
pub(super) struct GameFile<'a> {
    path: &'a Output,
    export: Export,
}

impl<'a> GameFile<'a> {
    pub(super) fn new(path: &'a Output) -> Result<Self, Error> {
        Ok(Self { path, export: Export::new("--out", path.clone())? })
    }

    pub(super) fn add(&mut self, entry: &Entry, sheet: &Sheet) -> Result<(), Error> {
        let blame = |_| place(&entry.origin).unwrap_or_else(|| "--out".to_owned());
        self.export.add(sheet).map_err(|error| error.blaming(blame))
    }

    /// The number of games, if they were written. Those of a run with bad records go into a new file,
    /// but never take the place of an old one.
    pub(super) fn finish(self, status: Status) -> Result<Option<u64>, Error> {
        let (games, is_old) =
            (self.export.games(), self.path.metadata().is_ok_and(|it| it.len() > 0));
        if status == Status::Answered || (status == Status::BadInput && games > 0 && !is_old) {
            return self.export.finish().map(|()| Some(games));
        }
        let name = printable(&self.path.to_string_lossy());
        output::note(match is_old {
            true => format!("{name} is left as it was, since some games are missing."),
            false => format!("{name} is not written."),
        });
        Ok(None)
    }
}
