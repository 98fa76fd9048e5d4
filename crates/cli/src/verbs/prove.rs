//! The `prove` verb, which writes a proof, and the command `check`, which checks one.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bestmove_analysis::proof::{Claim, Proof};
use bestmove_analysis::words::count;
use bestmove_analysis::{Registry, RulesFile, saving};
use clap::Args;

use super::{Call, Verb};
use crate::args::options::{EncodingArg, ResourceArgs};
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::output::{self, printable};
use crate::system::progress;
use crate::system::status::{Status, bad_input};

pub(super) const VERB: Verb = Verb {
    examples: Some(&["--out value.proof.zst"]),
    ..Verb::new::<ProveArgs>("prove", "Write a proof of the value, which `check` can check", run)
};

#[derive(Debug, Args)]
#[command(next_help_heading = "Proof")]
struct ProveArgs {
    /// Where to write it; a name that ends in .zst is compressed
    #[arg(long, value_name = "FILE")]
    out: saving::Output,
    /// Prove only win, loss or draw, which is smaller
    #[arg(long)]
    wld: bool,
    /// Give up after so long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Print the claim as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, replay) = (call.args::<ProveArgs>()?, call.entry()?.replay);
    saving::check_proof_path("--out", &args.out)?;
    let (interrupt, lines) = (Interrupt::catch(), AtomicU64::new(0));
    let (resources, control) = (args.resources.get(), interrupt.control());
    let describe = || match lines.load(Relaxed) {
        0 => format!("solving, {}", progress::effort(control)),
        lines => format!("{} written", count(lines, "line")),
    };
    let written = |count| lines.store(count, Relaxed);
    let job = || replay.prove(&args.out, args.wld, args.time, resources, control, &written);
    let proof = progress::show(describe, job)?;
    print(&proof, &format!("Wrote {}", args.out.display()), args.json)?;
    Ok(interrupt.status())
}

const CHECK_HELP: &str = "\
The checker uses the rules of the game and nothing else. The exit status is 0 if the proof holds, and
1 if it does not.

Examples:
  bestmove check draw.proof
  bestmove check large.proof.zst --time 60";

#[derive(Debug, Args)]
#[command(after_help = CHECK_HELP)]
pub(crate) struct CheckArgs {
    /// The proof
    file: PathBuf,
    /// Give up after so long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Print what was proved as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl CheckArgs {
    pub(crate) fn run(&self, registry: &Registry) -> anyhow::Result<Status> {
        if self.file == Path::new("-") {
            return Err(bad_input("-", "a proof is not read from standard input; give its file"));
        }
        let (interrupt, budget) = (Interrupt::catch(), self.resources.budget());
        let job = || {
            registry.check(&self.file, self.encoding.get(), budget, self.time, interrupt.control())
        };
        let proof = progress::show(|| "checking".to_owned(), job)?;
        print(&proof, "The proof holds", self.json).map(|()| interrupt.status())
    }
}

fn print(proof: &Proof, headline: &str, json: bool) -> anyhow::Result<()> {
    if json {
        return output::json(proof);
    }
    let Claim { game, rules, options, position, at_least, at_most, .. } = &proof.claim;
    let value = match (*at_least, *at_most) {
        (Some(0), Some(0)) => "draws".to_owned(),
        (Some(1), None) => "wins".to_owned(),
        (None, Some(-1)) => "loses".to_owned(),
        (Some(least), Some(most)) if least == most => format!("scores exactly {least:+}"),
        (least, most) => {
            let ends = [
                least.map(|it| format!("at least {it:+}")),
                most.map(|it| format!("at most {it:+}")),
            ];
            format!("scores {}", ends.into_iter().flatten().collect::<Vec<_>>().join(" and "))
        }
    };
    let has_rules = options.has("rules_text") || options.has(RulesFile::OPTION);
    let place = if has_rules { " (in the proof's first line)" } else { "" };
    let lines = [
        format!("{headline}: with perfect play, the player to move {value}."),
        format!("Game:     {game}, {rules}{place}"),
        format!("Position: {position}"),
        format!("Size:     {}, {:.3} s", count(proof.lines, "line"), proof.seconds),
    ];
    output::print(lines.map(|line| printable(&line)).join("\n"))
}
