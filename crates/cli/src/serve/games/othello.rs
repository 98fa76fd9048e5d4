//! Othello on the page.

use bestmove_games::othello::{Move, Othello, Position, Rules, Side, Square, records};
use bestmove_solver_core::{Game, Notation};
use serde::Deserialize;

use super::{Opponent, PageGame};
use crate::args::options::Given;
use crate::game::CliGame;
use crate::games::othello::{NUMBERS_SIZE, discs, looks_like_numbers, parse_rules, parse_size};
use crate::play::Level;
use crate::serve::board::{Board, Point};
use crate::serve::replay::{Record, Replay};
use crate::status::bad_input;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::serve) struct OthelloOptions {
    rules: Option<String>,
    size: Option<String>,
}

impl PageGame for Othello {
    type Options = OthelloOptions;

    const SECOND_SIDE: Option<&str> = Some("O");

    fn with_options(options: OthelloOptions) -> anyhow::Result<Self> {
        let rules = options.rules.as_deref().map_or(Ok(Rules::Standard), parse_rules);
        let rules = rules.map_err(|cause| bad_input("rules", cause))?;
        let size = options.size.as_deref().map_or(Ok((8, 8)), parse_size);
        let (rows, columns) = size.map_err(|cause| bad_input("size", cause))?;
        Self::new(rules, rows, columns).map_err(|cause| bad_input("size", cause))
    }

    fn board(&self, position: &Position) -> Board {
        let point = |square: Square| Point {
            name: Move::Place(square).to_string(),
            spot: Some((square.column() as i32, square.row() as i32)),
            piece: position.disc(square).map(|side| usize::from(side == Side::O)),
        };
        Board { points: self.squares().map(point).collect(), ..Board::default() }
    }

    fn clicks(&self, mv: Move) -> Vec<String> {
        match mv {
            Move::Place(square) => vec![square.to_string()],
            Move::Pass => Vec::new(),
        }
    }

    fn read(current: Record, text: &str) -> anyhow::Result<Record> {
        let game = Replay::<Self>::new(&current)?.game;
        if looks_like_numbers(text) {
            let (game, start) = from_numbers(game, text)?;
            return Ok(record(game, start, &[]));
        }
        // Text that does not fit the current board may bring a board of its own.
        let pasted = match (game.rows(), game.columns()) {
            (8, 8) => records::Record::parse(text, game.rules()),
            _ => records::Record::parse_for_game(text, game)
                .or_else(|misfit| records::Record::parse(text, game.rules()).or(Err(misfit))),
        };
        let pasted = pasted.map_err(|cause| bad_input("text", cause))?;
        let side = pasted.start.to_move();
        let note = pasted.is_turn_guessed.then(|| {
            format!("The board names no side to move. By its discs, that is taken to be {side}.")
        });
        Ok(Record { note, ..record(pasted.game, pasted.start, &pasted.moves) })
    }

    fn opponents() -> Vec<Opponent> {
        let opponent = |&Level { name, limits }: &Level| {
            let about = match limits.time {
                Some(_) => format!("thinks for up to {limits}, and is perfect once it has a proof"),
                None => format!("looks {limits} ahead"),
            };
            Opponent { name, about, slips: 0.0, limits }
        };
        Self::LEVELS.iter().map(opponent).collect()
    }
}

/// Numbers are a position under free rules, and on 3x4 unless such a game is at hand.
fn from_numbers(current: Othello, text: &str) -> anyhow::Result<(Othello, Position)> {
    let game = match current.rules() {
        Rules::Free => current,
        _ => Othello::new(Rules::Free, NUMBERS_SIZE.0, NUMBERS_SIZE.1)?,
    };
    let given = Given { argument: "text", text: text.to_owned() };
    let position = game.position(discs(&given)?, Side::X).ok_or_else(|| {
        let (rows, columns) = (game.rows(), game.columns());
        given.refuse(format_args!("these are too many numbers for a {rows}x{columns} board"))
    })?;
    Ok((game, position))
}

fn record(game: Othello, start: Position, moves: &[Move]) -> Record {
    let size = format!("{}x{}", game.rows(), game.columns());
    let options = [("rules", game.rules_name()), ("size", size)];
    Record {
        game: Othello::NAME.to_owned(),
        options: options.into_iter().map(|(name, value)| (name.into(), value.into())).collect(),
        position: (start != game.start()).then(|| game.format_position(&start)),
        moves: moves.iter().map(Move::to_string).collect(),
        note: None,
    }
}
