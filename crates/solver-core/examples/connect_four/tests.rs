use bestmove_solver_core::Game;
use bestmove_solver_core::conformance::Conformance;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::follow_up::follow_up;
use super::hints::{Informed, Plain};
use super::*;

fn game(width: u32, height: u32) -> ConnectFour {
    ConnectFour::new(Board::new(width, height).unwrap())
}

fn informed(width: u32, height: u32) -> Informed {
    Informed::new(&game(width, height))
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
        let informed = Informed::new(&game);
        let checked = Conformance::new(&game).hints(&Plain).hints(&informed).effort(30_000).check();
        checked.unwrap_or_else(|violation| panic!("{width}x{height}: {violation}"));
    }
}

#[test]
fn the_hints_are_right_in_every_position_of_a_small_board() {
    let coverage =
        Conformance::new(&game(4, 4)).hints(&informed(4, 4)).effort(1_000_000).check().unwrap();
    assert_eq!((coverage.solved, coverage.is_whole), (161_029, true));
}

#[test]
fn knowledge_and_threads_change_no_score() {
    for (width, height) in [(5, 4), (4, 5)] {
        let game = game(width, height);
        let mut plain = Solver::new(game.clone()).hints(Plain);
        let mut informed = Solver::new(game.clone()).hints(Informed::new(&game)).threads(2);
        let query = Query::new().all_moves(true).distance(false);
        for first in game.moves(&game.start()) {
            let position = game.play(&game.start(), first).into_state();
            let expected = plain.solve_with(&position, &query).unwrap();
            let found = informed.solve_with(&position, &query).unwrap();
            // Distances are given only where they are cheap, and here the score implies them.
            let scores = [&found, &expected].map(|it| it.moves.iter().map(|it| (it.mv, it.score)));
            let [found_scores, expected_scores] = scores.map(Vec::from_iter);
            assert_eq!((found_scores, found.line), (expected_scores, expected.line));
        }
    }
}

/// The positions of a random game in which nobody takes or allows a win.
fn quiet_game(game: &ConnectFour, rng: &mut ChaCha8Rng) -> Vec<Position> {
    let is_quiet = |position: &Position| {
        !game.is_over(position) && position.threats & game.board.playable(position.filled()) == 0
    };
    let next = |position: &Position| {
        let all = game.moves(position).map(|cell| game.play(position, cell).into_state());
        all.filter(is_quiet).choose(rng)
    };
    std::iter::successors(Some(game.start()), next).collect()
}

/// The small boards above have too little room for most of the rules of zugzwang.
#[test]
fn the_hints_are_right_late_in_games_on_large_boards() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (width, height) in [(7, 6), (6, 5), (7, 5), (8, 4)] {
        let (game, hints) = (game(width, height), informed(width, height));
        let mut plain = Solver::new(game.clone()).hints(Plain);
        let mut informed = Solver::new(game.clone()).hints(Informed::new(&game));
        let mut followed_up = [0; 2];
        for position in (0..150).flat_map(|_| quiet_game(&game, &mut rng)) {
            let empties = game.board.size() - position.discs;
            if empties > 15 {
                continue;
            }
            let truth = score(&mut plain, &position, &[]).unwrap();
            assert_eq!(score(&mut informed, &position, &HORIZONS).unwrap(), truth);
            for bounds in (-8..=8).map(|target| hints.bounds(&game, &position, target)) {
                assert!((bounds.lower..=bounds.upper).contains(&truth), "{position:?}");
            }
            let is_calm = position.dangers & game.board.playable(position.filled()) == 0;
            let is_bounded = is_calm && follow_up(&game, &position).is_some();
            followed_up[empties as usize % 2] += usize::from(is_bounded);
        }
        assert!(followed_up.iter().all(|&count| count > 10), "{followed_up:?}");
    }
}

#[test]
fn a_sooner_win_scores_more() {
    let expected = "112233 18\n1122334 -18\n22334 -18\n".to_owned();
    assert_eq!(answers(game(7, 6), informed(7, 6), "112233\n1122334\n22334\n"), (expected, 0));
    assert_eq!(answers(game(4, 4), Plain, "\n"), (" 0\n".to_owned(), 0));
}

#[test]
fn a_given_score_is_checked() {
    let answer = |input| answers(game(7, 6), informed(7, 6), input);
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
    assert_eq!(
        answers(game(7, 6), informed(7, 6), "0\n112233"),
        ("112233 18\n".to_owned(), BAD_INPUT)
    );
    assert!(Board::new(8, 8).is_err() && Board::new(0, 4).is_err());
}
