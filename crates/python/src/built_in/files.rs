//! The verbs that take all games of a file together.

use bestmove_analysis::export::Export;
use bestmove_analysis::openings::{self, Question};
use bestmove_analysis::{Error, Listing};
use bestmove_records::text::Encoding;
use bestmove_solver_core::Error::Cancelled;
use bestmove_solver_core::query::Control;

use super::input;
use crate::keywords::Keywords;
use crate::verbs::to_json;

/// Writes the games, and gives their number.
pub(super) fn export(
    listing: &Listing,
    encoding: Encoding,
    keywords: &mut Keywords,
    control: &Control,
) -> Result<String, Error> {
    let (out, player) = (keywords.output("out")?.unwrap_or_default(), keywords.text("player")?);
    let input = input::read(listing, encoding, keywords)?;
    keywords.finish()?;
    let mut export = Export::new("out", out)?;
    for entry in input.of_player(player.as_deref())?.0 {
        if control.is_cancelled() {
            return Err(Cancelled.into());
        }
        export.add(&entry?.sheet())?;
    }
    let games = export.games();
    export.finish().map(|()| games.to_string())
}

pub(super) fn openings(
    listing: &Listing,
    encoding: Encoding,
    keywords: &mut Keywords,
    control: &Control,
) -> Result<String, Error> {
    let mut question = Question::default();
    (question.player, question.against) = (keywords.text("player")?, keywords.flag("against")?);
    question.names = keywords.path("names")?;
    if question.against && question.player.is_none() {
        return Err(Error::bad_input("against", "it goes with player"));
    }
    let arguments = input::arguments(listing, encoding, keywords)?;
    keywords.finish()?;
    to_json(&openings::explore(listing, &arguments, &question, control, &mut Err)?.1.moves)
}
