use super::{Breach, Check, Promise, Spot};
use crate::model::{Notation, NotationError};

pub(super) struct NotationCheck;

impl<G: Notation> Check<G> for NotationCheck {
    fn inspect(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let text = game.format_position(spot.state);
        let is_one_line = !text.contains(['\n', '\r']);
        Promise::Notation
            .require(is_one_line, format_args!("the position {text:?} is not on one line"))?;
        round_trip("position", &text, game.parse_position(&text), spot.state)?;
        for mv in spot.moves {
            let text = game.format_move(*mv);
            let is_word =
                !text.is_empty() && !text.contains(|c: char| c == ',' || c.is_whitespace());
            Promise::Notation
                .require(is_word, format_args!("the move {text:?} is not one word"))?;
            round_trip("move", &text, game.parse_move(spot.state, &text), mv)?;
        }
        Ok(())
    }
}

fn round_trip<T: Eq>(
    kind: &str,
    text: &str,
    read: Result<T, NotationError>,
    written: &T,
) -> Result<(), Breach> {
    let outcome = match read {
        Ok(read) if read == *written => return Ok(()),
        Ok(_) => "is read back as another".to_owned(),
        Err(error) => format!("is refused: {error}"),
    };
    Err(Promise::Notation.broken(format_args!("the {kind} {text:?} {outcome}")))
}
