//! From Othello's arguments to a game and a position.

use std::io::Cursor;

use bestmove_analysis::files::Source;
use bestmove_analysis::games::othello::{NUMBERS_SIZE, discs, rules, size};
use bestmove_analysis::{Listing, Options};
use bestmove_games::othello::records::{self, Record};
use bestmove_games::othello::{Othello, Rules, Side};
use bestmove_solver_core::Game;
use clap::Args;

use super::origin::Origin;
use crate::args::position::{BARE, Extent, Given, Input, Start};
use crate::args::values;
use crate::system::output;
use crate::system::status::bad_input;

/// Rows and columns.
type Size = (usize, usize);

const FULL_SIZE: Size = (8, 8);

#[derive(Debug, Args)]
pub(super) struct OthelloArgs {
    #[command(flatten)]
    start: Start,
    /// The squares row by row as X, O and -, and then the side to move
    #[arg(long, value_name = "TEXT", conflicts_with_all = [BARE, "position", "file"])]
    board: Option<String>,
    /// Take each game where so many squares are left [default: at its end]
    #[arg(long, value_name = "N", value_parser = values::whole(0..=64_u32))]
    empties: Option<u32>,
    /// The side to move in numbers, or on a board in rows that names none: X or O
    #[arg(long, value_name = "SIDE", value_parser = side)]
    turn: Option<Side>,
    #[command(flatten)]
    variant: Variant,
}

/// The rules and the size, where the user chose them.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Variant {
    /// free or standard [default: free for numbers, else standard]
    #[arg(long, value_parser = rules)]
    rules: Option<Rules>,
    /// The board's size, such as 8, 6 or 4x6 (rows x columns)
    #[arg(long, value_parser = size)]
    size: Option<Size>,
}

impl Variant {
    /// The tournament game, but for what the user chose.
    pub(super) fn game(&self) -> anyhow::Result<Othello> {
        self.game_or(Rules::Standard, FULL_SIZE)
    }

    /// The same choices, as the registry takes them.
    fn options(&self) -> anyhow::Result<Options> {
        let size = self.size.map(|(rows, columns)| format!("{rows}x{columns}"));
        Ok(Options::default().with("rules", self.game()?.rules().to_string()).with("size", size))
    }

    fn game_or(&self, rules: Rules, size: Size) -> anyhow::Result<Othello> {
        let (rows, columns) = self.size.unwrap_or(size);
        Othello::new(self.rules.unwrap_or(rules), rows, columns).map_err(|cause| match self.size {
            Some(_) => bad_input("--size", format_args!("{cause}; --rules free allows it")),
            None => bad_input("--rules", format_args!("{cause}; choose a --size")),
        })
    }
}

impl OthelloArgs {
    pub(super) fn input(&self, listing: &Listing, extent: Extent) -> anyhow::Result<Input> {
        let selection = self.start.selection(self.empties.filter(|_| extent == Extent::ToPosition));
        let reader = || -> anyhow::Result<_> {
            let (rules, selection) = (listing.start(&self.variant.options()?)?, selection.clone());
            let turn = self.turn.map(|side| usize::from(side == Side::O));
            Ok(move |name: String, mut source: Source<'static>| {
                source.turn = turn;
                rules.read(name, source, selection.clone())
            })
        };
        let origin = self.origin()?;
        match &origin {
            Origin::Files(paths) => {
                return self.start.read(paths.clone(), reader()?).map(Input::Many);
            }
            // The lines of one game may each happen to open another.
            Origin::Pasted(given) if self.pasted(given).is_err() => {
                let source = || Source::new(Cursor::new(given.text.clone()));
                let rules = listing.start(&self.variant.options()?)?;
                if rules
                    .read(String::new(), source(), Default::default())
                    .flatten()
                    .nth(1)
                    .is_some()
                {
                    return Ok(Input::Many(reader()?(given.argument.to_owned(), source())));
                }
            }
            _ => {}
        }
        let takes_turn = matches!(origin, Origin::Numbers(_)) || self.is_blank();
        let record = self.record(origin, extent)?;
        if self.turn.is_some() && !takes_turn && !record.heading.is_turn_guessed {
            let cause = "it goes with numbers or a bare board in rows; this says whose turn it is";
            return Err(bad_input("--turn", cause));
        }
        self.start.require_no_other_game()?;
        Ok(Input::One(selection.single(records::with_turn(record, self.turn))?))
    }

    fn origin(&self) -> anyhow::Result<Origin> {
        Ok(match (self.start.files(), &self.board, self.start.given()) {
            (paths, ..) if !paths.is_empty() => Origin::Files(paths),
            (_, Some(text), _) => Origin::Pasted(Given { argument: "--board", text: text.clone() }),
            (.., Some(given)) => Origin::recognise(given)?,
            (_, None, None) => Origin::Start,
        })
    }

    /// Whether the position is numbers of which all were left out.
    fn is_blank(&self) -> bool {
        let Variant { rules, size } = self.variant;
        let texts = [&self.start.position, &self.start.moves, &self.board];
        let has_position = texts.iter().any(|text| text.is_some())
            || !self.start.bare.is_empty()
            || !self.start.file.is_empty();
        !has_position && rules.map_or(size.is_none(), |rules| rules == Rules::Free)
    }

    fn record(&self, origin: Origin, extent: Extent) -> anyhow::Result<Record> {
        match origin {
            Origin::Start if self.is_blank() => {
                if self.variant.size.is_none() && extent == Extent::ToPosition {
                    output::note(
                        "This is the empty 3x4 board under free rules. For the usual game, add \
                         --size 8.",
                    );
                }
                self.numbers(&Given { argument: "position", text: String::new() })
            }
            Origin::Numbers(given) => self.numbers(&given),
            Origin::Pasted(given) => self.pasted(&given),
            _ => self.variant.game().map(|game| Record::new(game, game.start())),
        }
    }

    fn numbers(&self, given: &Given) -> anyhow::Result<Record> {
        let game = self.variant.game_or(Rules::Free, NUMBERS_SIZE)?;
        let position = discs(&game, &given.text, self.turn.unwrap_or(Side::X));
        Ok(Record::new(game, position.map_err(|cause| given.refuse(cause))?))
    }

    fn pasted(&self, given: &Given) -> anyhow::Result<Record> {
        let Variant { rules, size } = self.variant;
        let record = match size {
            Some(_) => records::parse_for_game(&given.text, self.variant.game()?),
            None => records::parse(&given.text, rules.unwrap_or(Rules::Standard)),
        };
        // So that the position of a plain `othello 1 -1` comes back without more ado.
        let may_be_free = rules.is_none() && size.is_none() && self.start.position.is_some();
        let needs_free_rules = |Record { game, .. }: &Record| {
            may_be_free && Othello::new(Rules::Standard, game.rows(), game.columns()).is_err()
        };
        record.or_else(|cause| {
            let free = records::parse(&given.text, Rules::Free).ok().filter(needs_free_rules);
            free.ok_or_else(|| given.refuse(cause))
        })
    }
}

fn side(text: &str) -> Result<Side, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "x" | "black" | "1" => Ok(Side::X),
        "o" | "white" | "-1" => Ok(Side::O),
        _ => Err("give X or O"),
    }
}
