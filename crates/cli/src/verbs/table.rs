//! The `table` verb, which lists every position with its value.

use std::io::{self, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bestmove_analysis::words::count;
use clap::Args;

use super::{Call, Verb};
use crate::args::options::ResourceArgs;
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;
use crate::system::{output, progress};
use crate::text::cell;

pub(super) const VERB: Verb = Verb {
    examples: Some(&["> positions.csv", "--json"]),
    ..Verb::new::<TableArgs>("table", "List every position that can follow, with its value", run)
};

/// So many rows are printed at once.
const BATCH: usize = 256;

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
struct TableArgs {
    /// Print one JSON object a line, and not CSV
    #[arg(long)]
    json: bool,
    /// Give up after so long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, replay) = (call.args::<TableArgs>()?, call.entry()?.replay);
    let (interrupt, printed) = (Interrupt::catch(), AtomicU64::new(0));
    let print_all = || -> anyhow::Result<()> {
        let mut rows = replay.table(args.time, args.resources.get(), interrupt.control())?;
        while rows.len() > 0 {
            let is_first = printed.load(Relaxed) == 0;
            let mut csv = csv::WriterBuilder::new().has_headers(is_first).from_writer(Vec::new());
            let mut json = Vec::new();
            let mut stop = Ok(());
            for row in rows.by_ref().take(BATCH) {
                let mut row = match row {
                    Ok(row) => row,
                    Err(error) => {
                        stop = Err(error);
                        break;
                    }
                };
                printed.fetch_add(1, Relaxed);
                if args.json {
                    writeln!(json, "{}", output::json_text(&row)?)?;
                } else {
                    row.position = cell::guard(&row.position);
                    row.best_move = row.best_move.as_deref().map(cell::guard);
                    csv.serialize(row)?;
                }
            }
            let bytes =
                if args.json { json } else { csv.into_inner().map_err(io::Error::other)? };
            progress::aside(|| output::to_stdout(&String::from_utf8(bytes)?))?;
            stop?;
        }
        Ok(())
    };
    progress::show(|| count(printed.load(Relaxed), "row"), print_all)?;
    Ok(interrupt.status())
}
