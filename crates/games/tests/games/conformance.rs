//! Every game keeps the promises of its rules, its hints and its notation.

use std::fmt::Debug;

use bestmove_solver_core::Notation;
use bestmove_solver_core::conformance::{Conformance, Coverage};
use bestmove_solver_core::hints::Hints;

#[track_caller]
fn conforms<G: Notation<Move: Debug>, H: Hints<G> + Default>(game: &G) -> Coverage {
    let hints = H::default();
    let checked = Conformance::new(game).hints(&hints).notation().effort(40_000).games(10).check();
    let coverage = checked.unwrap_or_else(|violation| panic!("{violation}"));
    assert!(coverage.solved > 20, "{coverage:?}");
    coverage
}

#[cfg(feature = "takeaway")]
#[test]
fn takeaway() {
    use bestmove_games::takeaway::{Takeaway, TakeawayHints};

    let other = Takeaway::new(200).with_amounts([2, 5, 7]).unwrap().with_last_wins(true);
    for game in [Takeaway::new(200), other] {
        assert!(conforms::<_, TakeawayHints>(&game).is_whole);
    }
}

#[cfg(feature = "nim")]
#[test]
fn nim() {
    use bestmove_games::nim::{Nim, NimHints};

    for game in [Nim::new([3, 4, 5, 6]), Nim::new([1, 20, 1, 9, 33]).with_misere(true)] {
        conforms::<_, NimHints>(&game);
    }
}

#[cfg(feature = "tictactoe")]
#[test]
fn tictactoe() {
    use bestmove_games::tictactoe::{TicTacToe, TicTacToeHints};

    let coverage = conforms::<_, TicTacToeHints>(&TicTacToe::new());
    assert_eq!((coverage.solved, coverage.is_whole), (5478, true));
}

#[cfg(feature = "morris")]
#[test]
fn morris() {
    use bestmove_games::morris::{Morris, MorrisHints};

    for preset in Morris::preset_names() {
        conforms::<_, MorrisHints>(&Morris::preset(preset).unwrap());
    }
}

#[cfg(feature = "othello")]
#[test]
fn othello() {
    use bestmove_games::othello::{Othello, OthelloHints, Rules};

    for (rules, rows, columns) in [
        (Rules::Standard, 8, 8),
        (Rules::Standard, 4, 6),
        (Rules::Standard, 4, 4),
        (Rules::Free, 3, 4),
        (Rules::Free, 3, 3),
    ] {
        conforms::<_, OthelloHints>(&Othello::new(rules, rows, columns).unwrap());
    }
}
