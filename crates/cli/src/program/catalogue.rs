//! The command `games`, which lists them.

use bestmove_analysis::Registry;
use clap::Args;
use serde_json::json;

use crate::system::output;
use crate::system::status::Status;
use crate::text::table::wrap;

#[derive(Debug, Args)]
pub(crate) struct GamesArgs {
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

impl GamesArgs {
    pub(crate) fn run(&self, registry: &Registry) -> anyhow::Result<Status> {
        let width = registry.games().iter().map(|game| game.name.len()).max().unwrap_or(0);
        for game in registry.games() {
            if self.json {
                output::json(
                    &json!({"game": game.name, "title": game.title, "about": game.about}),
                )?;
            } else {
                output::print(wrap(&format!("{:width$} ", game.name), game.about.split(' ')))?;
            }
        }
        Ok(Status::Answered)
    }
}
