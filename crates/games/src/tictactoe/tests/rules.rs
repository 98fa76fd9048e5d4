use std::collections::BTreeSet;

use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Game, Notation, Outcome, Query, Solver};

use crate::tictactoe::{Board, Symmetry, TicTacToe};

/// All of the 3^9 fillings that the parser accepts.
pub(super) fn boards() -> Vec<Board> {
    let filling = |number: usize| -> String {
        (0..9).map(|square| ['.', 'X', 'O'][number / 3usize.pow(square) % 3]).collect()
    };
    (0..19_683).filter_map(|number| TicTacToe.parse_position(&filling(number)).ok()).collect()
}

#[test]
fn the_game_is_a_draw_with_5478_positions() {
    let mut solver = TicTacToe.solver();
    assert_eq!(solver.solve(&TicTacToe.start()).unwrap().outcome, Outcome::Draw);
    assert_eq!(solver.census(&TicTacToe.start(), &Query::new()).unwrap().total(), 5478);
    assert_eq!(boards().len(), 5478, "the parser takes the reachable positions alone");
}

#[test]
fn folding_leaves_765_configurations() {
    for (symmetry, count) in [(Symmetry::Plain, 5478), (Symmetry::Folded, 765)] {
        let all: BTreeSet<_> = boards().iter().map(|board| symmetry.configuration(board)).collect();
        assert_eq!(all.len(), count);
        assert!(all.iter().all(|&known| symmetry.configuration(&known.board()) == known));
    }
}

#[test]
fn hints_change_no_value_and_positions_round_trip() {
    let mut hinted = TicTacToe.solver();
    let mut plain = Solver::new(TicTacToe).strategy(Strategy::Memo);
    for board in boards() {
        let (ours, theirs) = (hinted.solve(&board).unwrap(), plain.solve(&board).unwrap());
        assert_eq!((ours.score, ours.plies, ours.line), (theirs.score, theirs.plies, theirs.line));
        assert_eq!(TicTacToe.parse_position(&TicTacToe.format_position(&board)), Ok(board));
    }
}

#[test]
fn a1_is_top_left_in_any_case() {
    let game = TicTacToe;
    let line = game.parse_line(&game.start(), " A1 ,c1 b3").unwrap();
    let board = line.iter().fold(game.start(), |board, &mv| game.play(&board, mv).into_state());
    assert_eq!(game.parse_position("x-o----x-"), Ok(board));
    assert_eq!(board.draw(), "  a b c\n1 X . O\n2 . . .\n3 . X .");
}

#[test]
fn bad_text_gets_its_cause() {
    let game = TicTacToe;
    for (text, cause) in [
        ("X.O", "9 squares are needed, not 3"),
        ("X.O/.X./.../.", "not 10"),
        ("X./O.X./...", "row 1 does not have 3"),
        ("X.0/.../...", "'0' is not X, O or a dot"),
        ("O../.../...", "X has 0 and O has 1"),
        ("XXX/OOO/...", "both players"),
        ("XXX/OO./O..", "O has moved after"),
        ("OOO/XX./X.X", "X has moved after"),
    ] {
        let error = game.parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    for (line, cause) in [("b2 B2", "b2 is taken by X"), ("d1", "from a1 to c3")] {
        let error = game.parse_line(&game.start(), line).unwrap_err().to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}
