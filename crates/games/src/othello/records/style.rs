//! How other programs expect Othello to be written.

use bestmove_records::dialect::Colour;
use bestmove_records::write::Style;
use bestmove_solver_core::Game;

use crate::othello::{Othello, Position, Side, Square};

/// That of a game that begins at `start`.
pub(in crate::othello) fn style(game: &Othello, start: &Position) -> Style {
    let (rows, columns, is_set_up) = (game.rows(), game.columns(), *start != game.start());
    Style {
        first_colour: Some(Colour::Black),
        sgf_number: Some(2),
        has_forced_passes: true,
        size: Some((rows, columns)),
        // On the smallest boards, a count would read as the points of a match.
        points: Some((rows * columns) as u32).filter(|&squares| squares > 4 && squares % 2 == 0),
        fen: (is_set_up && (rows, columns) == (8, 8)).then(|| fen(game, start)),
        stones: is_set_up.then(|| stones(game, start)),
    }
}

/// As in chess: the last row first, with a number for each run of empty squares.
fn fen(game: &Othello, position: &Position) -> String {
    let symbol =
        |square| position.disc(square).map_or('1', |it| if it == Side::X { 'p' } else { 'P' });
    let symbols: Vec<_> = game.squares().map(symbol).collect();
    let rows: Vec<_> = symbols.rchunks(8).map(String::from_iter).collect();
    let count_run = |text: String, run| text.replace(&"1".repeat(run), &run.to_string());
    let turn = if position.to_move() == Side::X { 'b' } else { 'w' };
    format!("{} {turn} - - 0 1", (2..=8).rev().fold(rows.join("/"), count_run))
}

/// All discs, and the squares of the usual start that are empty.
fn stones(game: &Othello, position: &Position) -> String {
    let list = |name: &str, disc: Option<Side>| {
        let is_listed =
            |&it: &Square| position.disc(it) == disc && disc.or(game.start().disc(it)).is_some();
        let values: String = game.squares().filter(is_listed).map(|it| format!("[{it}]")).collect();
        if values.is_empty() { values } else { format!("{name}{values}") }
    };
    let turn = if position.to_move() == Side::X { "PL[B]" } else { "PL[W]" };
    list("AB", Some(Side::X)) + &list("AW", Some(Side::O)) + &list("AE", None) + turn
}
