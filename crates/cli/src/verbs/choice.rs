//! Which games and moves `review` and `puzzles` look at.

use bestmove_analysis::season;
use clap::Args;

use super::side_by_side::Games;
use crate::args::values;
use bestmove_analysis::files::Input;

#[derive(Debug, Args)]
pub(super) struct Choice {
    /// Take only this player's games. A surname is enough, if no one else has it
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Look only from this move on; 9 skips the dealt moves of an XOT game
    #[arg(long, value_name = "N", value_parser = values::whole(1..=usize::MAX))]
    pub(super) from: Option<usize>,
}

impl Choice {
    /// The games, and the whole name of the player if one was chosen.
    pub(super) fn games(&self, input: Input) -> anyhow::Result<(Games, Option<String>)> {
        let all: Games = match input {
            Input::One(entry) => Box::new(std::iter::once(Ok(entry))),
            Input::Many(entries) => Box::new(entries),
        };
        let Some(player) = &self.player else { return Ok((all, None)) };
        let season::Games { name, entries } = season::Games::of(player, all)?;
        Ok((entries, Some(name)))
    }
}
