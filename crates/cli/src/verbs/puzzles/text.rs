//! Puzzles in words, and as a file of positions.

use std::path::Path;

use bestmove_analysis::Listing;
use bestmove_analysis::files::Origin;
use bestmove_analysis::words::count;

use super::Solved;
use crate::system::output::printable;

/// An answer shows so many plies of the best line.
pub(super) const LINE_PLIES: usize = 16;

/// All but the positions is a comment, so that any verb reads it back.
pub(super) fn question(it: &Solved, number: usize, listing: &Listing) -> String {
    let side = listing.sides.as_ref().map_or("The player", |sides| &sides[it.puzzle.replay.side()]);
    let picture = it.puzzle.replay.picture(&[]);
    let picture: String = picture.lines().map(|row| format!("#   {row}\n")).collect();
    let (game, position) = (it.game(), &it.report.subject.position);
    format!("# {number}. {side} to play and win. {game}\n{picture}{position}\n")
}

pub(super) fn answer_line(it: &Solved, number: usize, listing: &Listing) -> String {
    format!("\n# {number}. {} {}", it.best_move(), it.answer(listing))
}

impl Solved {
    pub(super) fn best_move(&self) -> &str {
        self.report.best_move.as_deref().unwrap_or_default()
    }

    /// Whose game it is from, or else where that stands in its file.
    pub(super) fn game(&self) -> String {
        let players = self
            .source
            .players
            .as_ref()
            .map(|[first, second]| printable(&format!("{first} against {second}")));
        match players.or_else(|| self.place()) {
            Some(game) if !self.puzzle.is_from_game => game,
            Some(game) => format!("{game}, move {}", self.puzzle.number),
            None => format!("Move {}", self.puzzle.number),
        }
    }

    /// The folders on the way to the file are of no use on paper.
    fn place(&self) -> Option<String> {
        let Origin { file, place, .. } = &self.source.origin;
        let name = Path::new(file.as_deref()?).file_name()?;
        Some(format!("{}, {place}", printable(&name.to_string_lossy())))
    }

    /// What follows the winning move in its answer.
    pub(super) fn answer(&self, listing: &Listing) -> String {
        let (value, line) = (self.report.value, &self.report.line);
        let margin = listing
            .unit()
            .zip(value.score)
            .map(|(unit, score)| format!(" by {}", count(score.unsigned_abs().into(), unit)));
        let how = margin
            .or(value.plies.map(|plies| format!(" in {}", count(plies, "ply"))))
            .unwrap_or_default();
        let more = if line.len() > LINE_PLIES { " ..." } else { "" };
        let line = line[..line.len().min(LINE_PLIES)].join(" ");
        let played = match &self.puzzle.played {
            Some(mv) if self.puzzle.is_missed => format!(" The game had {mv}."),
            _ => String::new(),
        };
        format!("wins{how}: {line}{more}.{played}").replace("....", "...")
    }
}
