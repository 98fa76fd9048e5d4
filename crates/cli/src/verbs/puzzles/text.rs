//! Puzzles in words, and as a file of positions.

use std::path::Path;

use bestmove_analysis::Listing;
use bestmove_analysis::files::Origin;
use bestmove_analysis::words::count;

use super::Solved;
use crate::system::output::printable;

/// An answer shows so many plies of the best line.
const LINE_PLIES: usize = 16;

/// All but the positions is a comment, so that any verb reads it back.
pub(super) fn drill(puzzles: &[Solved], listing: &Listing) -> String {
    let mut lines = Vec::new();
    for (it, number) in puzzles.iter().zip(1..) {
        let sides = listing.sides.unwrap_or(["The player"; 2]);
        lines.push(format!(
            "# {number}. {} to play and win. {}",
            sides[it.puzzle.replay.side()],
            it.game()
        ));
        let picture = it.puzzle.replay.picture(&[]);
        lines.extend(picture.lines().map(|row| format!("#   {row}")));
        lines.push(format!("{}\n", it.report.subject.position));
    }
    lines.push("# Answers".to_owned());
    let answer = |(it, number): (&Solved, usize)| {
        format!("# {number}. {} {}", it.best_move(), it.answer(listing))
    };
    lines.extend(puzzles.iter().zip(1..).map(answer));
    lines.join("\n")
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
            Some(game) if self.puzzle.replay.plies() == 0 && self.puzzle.played.is_none() => game,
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
            .score_unit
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
