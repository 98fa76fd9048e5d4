//! The `rules` verb, which prints the file that a game is made from.

use bestmove_analysis::RulesFile;

use super::{Call, Verb};
use crate::args::options::EncodingArg;
use crate::system::output::{self, printable};
use crate::system::status::Status;

pub(crate) const VERB: Verb =
    Verb::new::<EncodingArg>("rules", "Print the game's rules file, to copy and edit", run);

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    for line in call.listing.source.as_ref().map_or("", RulesFile::text).lines() {
        output::print(line.split('\t').map(printable).collect::<Vec<_>>().join("\t"))?;
    }
    Ok(Status::Answered)
}
