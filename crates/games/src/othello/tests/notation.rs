use bestmove_solver_core::{Game, Notation};

use super::{game, random_game};
use crate::othello::{Move, Othello, Rules};

#[test]
fn positions_and_moves_round_trip_in_every_size() {
    for (rows, columns) in (1..=8).flat_map(|rows| (1..=8).map(move |columns| (rows, columns))) {
        for game in [Rules::Free, Rules::Standard]
            .into_iter()
            .flat_map(|rules| Othello::new(rules, rows, columns))
        {
            for position in random_game(&game, 3) {
                let text = game.format_position(&position);
                assert_eq!(game.parse_position(&text), Ok(position));
                assert_eq!(Othello::size_of(&text), Ok((rows, columns)));
                for mv in game.moves(&position) {
                    assert_eq!(
                        game.parse_move(&position, &game.format_move(mv).to_uppercase()),
                        Ok(mv)
                    );
                }
            }
        }
    }
}

#[test]
fn the_start_has_o_on_d4_and_e5() {
    let game = Othello::standard();
    let text = format!("{0}OX------XO{0} X", "-".repeat(27));
    assert_eq!(game.format_position(&game.start()), text);
}

#[test]
fn a_transcript_may_leave_out_passes_or_spell_them() {
    let game = game(Rules::Standard, 4, 4);
    let position = game.parse_position("OX-- ---- ---- ---- X").unwrap();
    for text in ["c1", "pass c1", "PAC1", "ps,c1", "--c1", "passc1"] {
        let line = game.parse_line(&position, text).unwrap();
        assert_eq!((line.len(), line[0]), (2, Move::Pass), "{text}");
    }
}

#[test]
fn errors_name_the_cause() {
    let game = Othello::standard();
    let line = |text| game.parse_line(&game.start(), text).unwrap_err().to_string();
    assert_eq!(line("f5d6f5"), "move 3, f5: the square is taken");
    assert_eq!(line("a1"), "move 1, a1: it flips no disc; X can play d3 c4 f5 e6");
    assert_eq!(
        line("f5 d66"),
        "move 2, d66: there is no such square: the board runs from a1 to h8"
    );
    assert!(line("f5é").starts_with("move 2, é: there is no such square"));
    assert!(line("pass").contains("only a player with no move passes"));

    let board = |text: &str| game.parse_position(text).unwrap_err().to_string();
    assert!(board(&"X".repeat(64)).contains("the side to move is missing"));
    assert!(board("").contains("the side to move is missing"));
    assert!(board(&format!("{} X", "-".repeat(60))).contains("there are 60 squares"));
    assert!(board("---- ---- ---- ---- X").contains("the position is 4x4"));
    assert!(board("--?- X").contains("'?' is no square"));
    assert!(board("---/-- X").contains("the rows differ"));
    let size = Othello::new(Rules::Standard, 3, 4).unwrap_err();
    assert_eq!(size.to_string(), "standard rules need sides of 4, 6 or 8, not 3x4");
}
