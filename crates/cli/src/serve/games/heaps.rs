//! Takeaway and nim on the page. A click is `heap:count`, as nim's moves are written.

use bestmove_games::nim::{Move, Nim, Piles};
use bestmove_games::takeaway::Takeaway;
use bestmove_solver_core::{Game, Notation};
use serde::Deserialize;

use super::PageGame;
use crate::args::values;
use crate::serve::board::Board;
use crate::serve::replay::{Record, words};
use crate::status::bad_input;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::serve) struct TakeawayOptions {
    take: Option<String>,
    last_wins: bool,
}

impl PageGame for Takeaway {
    type Options = TakeawayOptions;

    fn with_options(options: TakeawayOptions) -> anyhow::Result<Self> {
        let game = Self::new(0).with_last_wins(options.last_wins);
        let Some(take) = options.take else { return Ok(game) };
        let amounts: Result<Vec<_>, _> = words(&take).map(values::whole(1..=u64::MAX)).collect();
        let amounts = amounts.map_err(|cause| bad_input("take", cause))?;
        game.with_amounts(amounts).map_err(|cause| bad_input("take", cause))
    }

    fn usual_start(&self) -> anyhow::Result<u64> {
        Err(bad_input("position", "give the number of pennies, such as 21"))
    }

    fn board(&self, pennies: &u64) -> Board {
        Board { heaps: vec![pennies.to_string()], ..Board::default() }
    }

    fn clicks(&self, amount: u64) -> Vec<String> {
        vec![format!("0:{amount}")]
    }

    fn read(current: Record, text: &str) -> anyhow::Result<Record> {
        let is_line = words(text).nth(1).is_some();
        Ok(if is_line { current.with_moves(text) } else { current.with_position(text) })
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::serve) struct NimOptions {
    misere: bool,
}

impl PageGame for Nim {
    type Options = NimOptions;

    fn with_options(options: NimOptions) -> anyhow::Result<Self> {
        Ok(Self::new([]).with_misere(options.misere))
    }

    fn usual_start(&self) -> anyhow::Result<Piles> {
        Err(bad_input("position", "give the piles, such as 3 4 5"))
    }

    fn board(&self, piles: &Piles) -> Board {
        Board { heaps: piles.sizes().iter().map(u64::to_string).collect(), ..Board::default() }
    }

    fn clicks(&self, mv: Move) -> Vec<String> {
        vec![self.format_move(mv)]
    }

    /// The smallest moves of every pile.
    fn some_moves(&self, piles: &Piles, most: usize) -> Vec<Move> {
        let share = (most / piles.sizes().len()) as u64;
        self.moves(&piles.sizes().iter().map(|&size| size.min(share)).collect()).collect()
    }

    fn read(current: Record, text: &str) -> anyhow::Result<Record> {
        Ok(if text.contains(':') { current.with_moves(text) } else { current.with_position(text) })
    }
}
