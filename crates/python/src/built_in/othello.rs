//! Othello's rules and position, whose defaults depend on how the position is given.

use bestmove_analysis::files::Selection;
use bestmove_analysis::games::othello::{self, NUMBERS_SIZE, discs, looks_like_numbers};
use bestmove_analysis::words::whole;
use bestmove_analysis::{Error, Listing, Options};
use bestmove_games::othello::records::{self, Record};
use bestmove_games::othello::{Othello, Rules, Side};
use bestmove_solver_core::Game;

use super::input::{Input, from_file};
use crate::keywords::Keywords;

/// The rules and the size, where the user chose them.
#[derive(Clone, Copy)]
struct Choice {
    rules: Option<Rules>,
    size: Option<(usize, usize)>,
}

pub(super) fn read(listing: &Listing, keywords: &mut Keywords) -> Result<Input, Error> {
    if ["position", "board", "file"].into_iter().filter(|name| keywords.has(name)).count() > 1 {
        return Err(Error::bad_input("position", "give only one of position, board and file"));
    }
    let rules = keywords.parsed("rules", othello::rules)?;
    let choice = Choice { rules, size: keywords.parsed("size", othello::size)? };
    let turn = keywords.parsed("turn", |text| match text.to_lowercase().as_str() {
        "x" | "black" | "1" => Ok(Side::X),
        "o" | "white" | "-1" => Ok(Side::O),
        _ => Err("give 'X' or 'O'"),
    })?;
    let (moves, empties) = (keywords.text("moves")?, keywords.parsed("empties", whole(0..=64))?);
    let is_blank = moves.is_none() && rules.map_or(choice.size.is_none(), |it| it == Rules::Free);
    let selection = Selection { moves, empties, number: None };

    if let Some(path) = keywords.path("file")? {
        let size = choice.size.map(|(rows, columns)| format!("{rows}x{columns}"));
        let rules = choice.tournament()?.rules().to_string();
        let rules = listing.start(&Options::default().with("rules", rules).with("size", size))?;
        let turn = turn.map(|side| usize::from(side == Side::O));
        return from_file(&*rules, &path, (selection, turn), keywords);
    }
    let text = keywords.text("position")?.or(keywords.text("board")?);
    let is_numbers = text.as_deref().map_or(is_blank, looks_like_numbers);
    let record = match text {
        text if is_numbers => {
            let game = choice.game(Rules::Free, NUMBERS_SIZE)?;
            let position = discs(&game, &text.unwrap_or_default(), turn.unwrap_or(Side::X));
            Record::new(game, position.map_err(|cause| Error::bad_input("position", cause))?)
        }
        Some(text) => choice.pasted(&text)?,
        None => choice.tournament().map(|game| Record::new(game, game.start()))?,
    };
    if turn.is_some() && !is_numbers && !record.heading.is_turn_guessed {
        return Err(Error::bad_input("turn", "this position already says whose turn it is"));
    }
    selection.single(records::with_turn(record, turn)).map(Input::One)
}

impl Choice {
    fn game(self, usual_rules: Rules, usual_size: (usize, usize)) -> Result<Othello, Error> {
        let (rows, columns) = self.size.unwrap_or(usual_size);
        let game = Othello::new(self.rules.unwrap_or(usual_rules), rows, columns);
        game.map_err(|cause| Error::bad_input("size", format!("{cause}; rules='free' allows it")))
    }

    fn tournament(self) -> Result<Othello, Error> {
        self.game(Rules::Standard, (8, 8))
    }

    /// A board or a transcript. A board that only free rules allow is taken under those.
    fn pasted(self, text: &str) -> Result<Record, Error> {
        let is_only_free = |Record { game, .. }: &Record| {
            Othello::new(Rules::Standard, game.rows(), game.columns()).is_err()
        };
        let record = match (self.size, self.rules) {
            (Some(_), _) => records::parse_for_game(text, self.tournament()?),
            (None, Some(rules)) => records::parse(text, rules),
            (None, None) => records::parse(text, Rules::Standard).or_else(|why| {
                records::parse(text, Rules::Free).ok().filter(is_only_free).ok_or(why)
            }),
        };
        record.map_err(|cause| Error::bad_input("position", cause))
    }
}
