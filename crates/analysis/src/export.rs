//! Games written to a file, as PGN or SGF.

use std::io::{self, BufWriter, Write};

use bestmove_records::write::Ply;
pub use bestmove_records::write::{Sheet, Syntax};
use bestmove_solver_core::disk::{Replacement, has_extension};
use bestmove_solver_core::{Outcome, Score};

use crate::error::Error;
use crate::review::{Review, ReviewedMove};
use crate::saving::{Output, check_path};

/// What a value's comment starts with. Another review knows it by that, and replaces it.
const VALUE: &str = "Value: ";
use crate::words::chance;

const LEGEND: &str = "Each value is for the player who moved, and ~ marks an estimate.";

/// A file of games that is being written. Dropped before [`finish`](Self::finish), it leaves any old
/// file as it was.
#[derive(Debug)]
pub struct Export {
    path: Output,
    syntax: Syntax,
    draft: BufWriter<Replacement>,
    /// Those of the first game.
    options: Option<String>,
    games: u64,
    text: String,
}

impl Export {
    /// Checks `path`, whose extension chooses the format. The user gave it as `option`.
    pub fn new(option: &str, path: Output) -> Result<Self, Error> {
        let formats = [("pgn", Syntax::Pgn), ("sgf", Syntax::Sgf)];
        let (extension, syntax) = (formats.into_iter())
            .find(|(extension, _)| has_extension(&path, extension))
            .ok_or_else(|| Error::bad_input(option, "give a name that ends in .pgn or .sgf"))?;
        check_path(option, &path, extension)?;
        let draft = Replacement::begin(&path).map_err(|why| failure(&path, why))?;
        let draft = BufWriter::with_capacity(64 << 10, draft);
        Ok(Self { path, syntax, draft, options: None, games: 0, text: String::new() })
    }

    /// Adds a game. Bad input, which is blamed on `game`, leaves the others as they are.
    pub fn add(&mut self, sheet: &Sheet) -> Result<(), Error> {
        if self.games == 0 {
            self.options.clone_from(&sheet.options);
        } else if self.options != sheet.options {
            let cause = "its rules are not those of the first game; export it to another file";
            return Err(Error::bad_input("game", cause));
        }
        self.text.clear();
        sheet.write(self.syntax, &mut self.text).map_err(|why| Error::bad_input("game", why))?;
        self.draft.write_all(self.text.as_bytes()).map_err(|why| failure(&self.path, why))?;
        self.games += 1;
        Ok(())
    }

    /// How many games were added.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Puts the file in its place, in one step.
    pub fn finish(self) -> Result<(), Error> {
        let draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error);
        draft.and_then(Replacement::finish).map_err(|why| failure(&self.path, why))
    }
}

fn failure(path: &Output, why: io::Error) -> Error {
    Error::Failed(format!("cannot write {}: {why}", path.display()))
}

/// Gives each reviewed move of `sheet` its value as a comment, and any better move as a variation.
pub fn annotate(sheet: &mut Sheet, review: &Review) {
    let (main, has_margins) = (sheet.main_line(), review.has_margins);
    for it in review.moves.iter().filter(|it| it.number.is_some()) {
        let Some((&at, score)) = main.get(it.ply).zip(it.score) else { continue };
        let is_deciding = review.deciding_move.as_ref().is_some_and(|mv| mv.ply == it.ply);
        let remark = if is_deciding { ", and this move decided the game" } else { "" };
        set_value(&mut sheet.plies[at], &(value(it, (score, it.estimate), has_margins) + remark));
        if let Some(score) = it.best_score.filter(|_| it.best_move != it.played) {
            let better = Ply { mv: it.best_move.clone(), comment: None, ..sheet.plies[at].clone() };
            let better = sheet.find_or_add(better, None);
            set_value(&mut sheet.plies[better], &value(it, (score, it.best_estimate), has_margins));
        }
    }
    match &mut sheet.heading.comment {
        Some(comment) if comment.split_whitespace().take(7).eq(LEGEND.split(' ').take(7)) => {}
        Some(comment) => *comment = format!("{LEGEND}\n{comment}"),
        none => *none = Some(LEGEND.to_owned()),
    }
}

fn value(it: &ReviewedMove, (score, estimate): (Score, Option<f32>), has_margins: bool) -> String {
    let outcome = Outcome::of(score);
    let margin = if score == 0 { "0".to_owned() } else { format!("{score:+}") };
    match (has_margins, it.exact, it.outcome_exact) {
        (true, true, _) => margin,
        (true, false, true) => format!("{outcome}, ~{margin} (an estimate)"),
        (true, false, false) => format!("~{margin} (an estimate)"),
        (false, _, true) => outcome.to_string(),
        _ if let Some(chance) = estimate.and_then(chance) => {
            format!("~{chance} to win (an estimate)")
        }
        (false, _, false) => format!("~{outcome} (an estimate)"),
    }
}

fn set_value(ply: &mut Ply, value: &str) {
    let old = ply.comment.take().unwrap_or_default();
    let is_value = old.starts_with(VALUE.trim_end());
    let own = old.split_once('.').filter(|_| is_value).map_or(&*old, |(_, rest)| rest);
    ply.comment = Some(format!("{VALUE}{value}. {}", own.trim()).trim_end().to_owned());
}
