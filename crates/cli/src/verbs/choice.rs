//! Which games and moves `review` and `puzzles` look at.

use clap::Args;

use super::side_by_side::Games;
use crate::args::values;
use bestmove_analysis::files::Input;

#[derive(Debug, Args)]
pub(super) struct Choice {
    /// Take only this player's games. A surname is enough, if no one else has it
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Look only from this move on; dealt moves are always skipped
    #[arg(long, value_name = "N", value_parser = values::whole(1..=usize::MAX))]
    pub(super) from: Option<usize>,
}

impl Choice {
    /// The games, and the whole name of the player if one was chosen.
    pub(super) fn games(&self, input: Input) -> anyhow::Result<(Games, Option<String>)> {
        Ok(input.of_player(self.player.as_deref())?)
    }
}
