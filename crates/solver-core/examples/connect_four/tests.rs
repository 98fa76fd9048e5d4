use bestmove_solver_core::{Conformance, Game};

use super::hints::{Informed, Plain};
use super::*;

fn game(width: u32, height: u32) -> ConnectFour {
    ConnectFour::new(Board::new(width, height).unwrap())
}

fn answers(game: ConnectFour, hints: impl Hints<ConnectFour>, input: &str) -> (String, u8) {
    let mut output = Vec::new();
    let status =
        score_each(Solver::new(game).hints(hints), &HORIZONS, input.as_bytes(), &mut output)
            .unwrap();
    (String::from_utf8(output).unwrap(), status)
}

#[test]
fn the_hints_conform() {
    for (width, height) in [(4, 4), (5, 4), (4, 5), (5, 5), (7, 6), (8, 7), (9, 1), (1, 9)] {
        let game = game(width, height);
        let checked = Conformance::new(&game).hints(&Plain).hints(&Informed).effort(30_000).check();
        checked.unwrap_or_else(|violation| panic!("{width}x{height}: {violation}"));
    }
}

#[test]
fn the_hints_are_right_in_every_position_of_a_small_board() {
    let coverage =
        Conformance::new(&game(4, 4)).hints(&Informed).effort(1_000_000).check().unwrap();
    assert_eq!((coverage.solved, coverage.is_whole), (161_029, true));
}

#[test]
fn knowledge_and_threads_change_no_score() {
    for (width, height) in [(5, 4), (4, 5)] {
        let game = game(width, height);
        let mut plain = Solver::new(game.clone()).hints(Plain);
        let mut informed = Solver::new(game.clone()).hints(Informed).threads(2);
        let query = Query::new().all_moves(true);
        for first in game.moves(&game.start()) {
            let position = game.play(&game.start(), first).into_state();
            let expected = plain.solve_with(&position, &query).unwrap();
            let found = informed.solve_with(&position, &query).unwrap();
            assert_eq!((found.moves, found.line), (expected.moves, expected.line));
        }
    }
}

#[test]
fn a_sooner_win_scores_more() {
    let expected = "112233 18\n1122334 -18\n22334 -18\n".to_owned();
    assert_eq!(answers(game(7, 6), Informed, "112233\n1122334\n22334\n"), (expected, 0));
    assert_eq!(answers(game(4, 4), Plain, "\n"), (" 0\n".to_owned(), 0));
}

#[test]
fn a_given_score_is_checked() {
    let answer = |input| answers(game(7, 6), Informed, input);
    assert_eq!(answer("\u{FEFF}112233\t+18\r\n"), ("112233 18\n".to_owned(), 0));
    assert_eq!(answer("112233 17"), ("112233 18\n".to_owned(), FAILED));
}

#[test]
fn a_bad_line_gets_its_reason_and_the_others_their_scores() {
    let reason = |line| Record::parse(&game(7, 6), line).unwrap_err();
    assert_eq!(reason("18"), "move 2, '8': a move is a column from 1 to 7");
    assert_eq!(reason("1111111"), "move 7, '1': that column is full");
    assert_eq!(reason("11223344"), "move 8, '4': the game is already over");
    assert!(reason("1\r2").contains("CR alone"));
    assert!(reason("1 1 2").contains("no spaces"));
    assert_eq!(answers(game(7, 6), Informed, "0\n112233"), ("112233 18\n".to_owned(), BAD_INPUT));
    assert!(Board::new(8, 8).is_err() && Board::new(0, 4).is_err());
}
