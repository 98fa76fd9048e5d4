//! Othello on the page.

use bestmove_games::othello::{Move, Othello, Position, Rules, Side, Square, records};
use bestmove_solver_core::{Game, Notation};
use serde::Deserialize;

use super::{Opponent, PageGame};
use crate::game::CliGame;
use crate::games::othello::{parse_rules, parse_size};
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

    /// Text that does not fit the current board may bring a board of its own.
    fn read(current: Record, text: &str) -> anyhow::Result<Record> {
        let game = Replay::<Self>::new(&current)?.game;
        let pasted = match (game.rows(), game.columns()) {
            (8, 8) => records::Record::parse(text, game.rules()),
            _ => records::Record::parse_for_game(text, game)
                .or_else(|misfit| records::Record::parse(text, game.rules()).or(Err(misfit))),
        };
        let records::Record { game, start, moves, is_turn_guessed, .. } =
            pasted.map_err(|cause| bad_input("text", cause))?;
        let size = format!("{}x{}", game.rows(), game.columns());
        let options = [("rules", game.rules_name()), ("size", size)];
        let side = start.to_move();
        Ok(Record {
            options: options.into_iter().map(|(name, it)| (name.into(), it.into())).collect(),
            position: (start != game.start()).then(|| game.format_position(&start)),
            moves: moves.iter().map(Move::to_string).collect(),
            note: is_turn_guessed.then(|| {
                format!(
                    "The board names no side to move. By its discs, that is taken to be {side}."
                )
            }),
            ..current
        })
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
