//! How Othello is written in files.

use std::cell::Cell;
use std::sync::Arc;

use bestmove_records::dialect::{Colour, Cursor, Dialect, Draft, Replay, Spelling};
use bestmove_solver_core::{self as core, NotationError};

use super::{Record, Variant, grid, obf, rows, tagged};
use crate::othello::transcript::{self, square};
use crate::othello::{Othello, Position, Side};

#[derive(Debug)]
pub(super) struct OthelloDialect {
    variant: Variant,
    /// The variant's game, which most records share.
    usual: Arc<Othello>,
    /// The side to move on the last board, which may be named both above and below it.
    turn_of_board: Cell<Option<Side>>,
}

impl OthelloDialect {
    pub(super) fn new(usual: Arc<Othello>, variant: Variant) -> Self {
        Self { variant, usual, turn_of_board: Cell::new(None) }
    }
}

/// Whether `text` starts with a move, perhaps after its number, and so is no board.
fn is_transcript(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ' ');
    text.as_bytes().get(..2).and_then(square).is_some()
}

impl Dialect for OthelloDialect {
    type Game = Othello;

    fn spelling(&self) -> &dyn Spelling {
        &self.variant.game
    }

    fn is_position(&self, text: &str) -> bool {
        !is_transcript(text) && obf::parse(text, &self.variant).is_ok()
    }

    fn has_position(&self, text: &str) -> bool {
        obf::has_board(text) || self.is_position(text)
    }

    fn own_format(&self, line: &str, cursor: &mut Cursor<'_>, draft: &mut Draft) -> bool {
        if is_transcript(line) || self.is_position(line) {
            return false;
        }
        grid::read(line, cursor, draft, self.spelling())
            || rows::read(line, cursor, draft, &self.variant, &self.turn_of_board)
    }

    fn set_up(&self, draft: &Draft) -> Result<Record, NotationError> {
        tagged::set_up(draft, self.variant, &self.usual)
    }

    #[inline(always)]
    fn play(
        replay: &mut Replay<'_, Othello>,
        word: &str,
        colour: Option<Colour>,
    ) -> Result<(), NotationError> {
        transcript::play(replay, word, colour)
    }

    fn first_colour(&self) -> Option<Colour> {
        Some(Colour::Black)
    }

    fn side_to_move(&self, position: &Position) -> Option<core::Side> {
        Some(core::Side::of(usize::from(position.to_move() == Side::O)))
    }

    /// A result shares out all squares. One that only gives the empty ones to the leader is a count.
    fn is_result(&self, end: &Replay<'_, Othello>, [x, o]: [u32; 2]) -> bool {
        let trailing = end.state().discs(if x < o { Side::X } else { Side::O });
        (x + o) as usize == end.game().rows() * end.game().columns() && x.min(o) != trailing
    }
}
