//! What a long proof learns from: the contents of small windows of the board, and a few counts.
//!
//! Features only order moves, so none of this can change a value.

mod counts;
mod windows;

use counts::Counts;
use windows::Windows;

use crate::rules::machine::{Bits, Position, RulesGame};

#[derive(Debug)]
pub(in crate::rules) struct Features<B: Bits> {
    counts: Counts<B>,
    windows: Windows<B>,
}

impl<B: Bits> Features<B> {
    pub(in crate::rules) fn of(game: &RulesGame<B>) -> Self {
        let (layout, tables) = (&game.0.rules.layout, &game.0.rules.tables);
        Self { counts: Counts::of(game), windows: Windows::of(layout, tables, counts::FEATURES) }
    }

    #[inline]
    pub(in crate::rules) fn list(
        &self,
        game: &RulesGame<B>,
        position: &Position<B>,
        list: &mut Vec<u32>,
    ) {
        self.counts.list(&game.0, position, list);
        self.windows.list(position, list);
    }
}
