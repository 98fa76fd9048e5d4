//! A game with its variations, as a file to download.

use std::sync::Arc;

use bestmove_analysis::export::Syntax;
use bestmove_analysis::files::Entry;
use bestmove_records::Cause;
use bestmove_solver_core::Outcome;
use serde::Deserialize;

use super::comments::Comments;
use super::{Asked, Site};
use crate::serve::json::{Reply, aside};
use crate::serve::limits::VARIATIONS;
use crate::system::status::bad_input;

#[derive(Debug, Deserialize)]
pub(in crate::serve) struct Wanted {
    /// Each with all its moves from the start.
    #[serde(default)]
    variations: Vec<Vec<String>>,
    players: Option<[String; 2]>,
    format: String,
    /// The rest are as the game's file gave them.
    name: Option<String>,
    event: Option<String>,
    result: Option<String>,
    cause: Option<String>,
    #[serde(default)]
    dealt: usize,
    comments: Option<Comments>,
}

pub(in crate::serve) async fn export(site: Arc<Site>, request: Asked<Wanted>) -> Reply<String> {
    aside(move || {
        let Asked { record, own, .. } = request;
        let Wanted { variations, players, format, name, event, result, cause, dealt, comments } =
            own;
        let syntax = match format.as_str() {
            "pgn" => Syntax::Pgn,
            "sgf" => Syntax::Sgf,
            _ => return Err(bad_input("format", "give pgn or sgf")),
        };
        if variations.len() > VARIATIONS {
            return Err(bad_input("variations", format_args!("there are more than {VARIATIONS}")));
        }
        let mut entry = Entry::new(site.games.replay(record.clone())?);
        (entry.heading.players, entry.heading.event) = (players, event);
        (entry.heading.name, entry.heading.dealt) = (name, dealt);
        entry.heading.cause = cause.as_deref().and_then(Cause::named);
        // Any other result is the count on the board.
        entry.heading.outcome = match result.as_deref() {
            Some("1-0") => Some(Outcome::Win),
            Some("0-1") => Some(Outcome::Loss),
            Some("1/2-1/2") => Some(Outcome::Draw),
            _ => None,
        };
        let mut sheet = entry.sheet();
        for moves in variations {
            let mut line = record.clone();
            line.moves = moves;
            sheet.add_variation(site.games.replay(line)?.sheet().plies);
        }
        comments.unwrap_or_default().put_back(&mut sheet)?;
        let mut text = String::new();
        sheet.write(syntax, &mut text).map_err(|cause| bad_input("format", cause))?;
        Ok(text)
    })
    .await
}
