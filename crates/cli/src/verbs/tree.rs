//! The `tree` verb, which draws the game tree.

use std::time::Duration;

use bestmove_analysis::saving::{self, TreeFile};
use bestmove_analysis::words::count;
use clap::Args;
use serde_json::json;

use super::{Call, Verb};
use crate::args::options::ResourceArgs;
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;
use crate::system::style::{FAINT, paint};
use crate::system::{output, progress};

pub(super) const VERB: Verb = Verb {
    examples: Some(&["--depth 2", "--depth 3 --prune --out tree.svg"]),
    ..Verb::new::<TreeArgs>("tree", "Draw the game tree, with the value of each position", run)
};

#[derive(Debug, Args)]
#[command(next_help_heading = "Tree")]
struct TreeArgs {
    /// Draw only so many plies; the values are still proved. A tree may have 10,000 positions
    #[arg(long, value_name = "PLIES", value_parser = values::whole(0..=u32::MAX))]
    depth: Option<u32>,
    /// Mark the positions that textbook alpha-beta skips
    #[arg(long)]
    prune: bool,
    /// Write a picture, FILE.svg, or a graph for Graphviz, FILE.dot
    #[arg(long, value_name = "FILE")]
    out: Option<saving::Output>,
    /// Print the tree as one JSON object
    #[arg(long)]
    json: bool,
    /// Give up after so long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, replay) = (call.args::<TreeArgs>()?, call.entry()?.replay);
    let file = args.out.map(|path| TreeFile::new("--out", path)).transpose()?;
    let interrupt = Interrupt::catch();
    let job = || replay.tree(args.depth, args.time, args.resources.get(), interrupt.control());
    let mut tree = progress::show(|| progress::effort(interrupt.control()), job)?;
    if args.prune {
        tree.prune();
    }
    if let Some(file) = &file {
        file.write(&tree)?;
    }
    let nodes = tree.nodes();
    let pruned = nodes.iter().filter(|node| node.pruned).count();
    if args.json {
        let mut object = json!(tree);
        (object["nodes"], object["pruned_nodes"]) =
            (json!(nodes.len()), json!(args.prune.then_some(pruned)));
        return output::json(&object).map(|()| interrupt.status());
    }
    if file.is_none() {
        let text = tree.to_text();
        let greyed = |(line, node): (&str, &&bestmove_analysis::tree::Tree)| match node.pruned {
            true => paint(FAINT, output::printable(line)),
            false => output::printable(line),
        };
        let lines: Vec<_> = text.lines().zip(&nodes).map(greyed).collect();
        output::print(format_args!("{}\n\nA star marks a best move.", lines.join("\n")))?;
    }
    let skipped =
        if args.prune { format!(", of which alpha-beta skips {pruned}") } else { String::new() };
    output::print(format_args!("{}{skipped}.", count(nodes.len() as u64, "position")))?;
    Ok(interrupt.status())
}
