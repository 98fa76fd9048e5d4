use std::time::Duration;

use bestmove_solver_core::conformance::perft;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Bounds, Game, Notation, Query};

use crate::morris::Morris;

fn legal(position: &str, prefix: &str) -> Vec<String> {
    let nine = Morris::preset("nine").unwrap();
    let position = nine.parse_position(position).unwrap();
    nine.moves(&position)
        .map(|mv| nine.format_move(mv))
        .filter(|mv| mv.starts_with(prefix))
        .collect()
}

#[test]
fn nine_mens_morris_has_the_known_perft_counts() {
    let nine = Morris::preset("nine").unwrap();
    let counts =
        [1, 2, 3, 4, 5].map(|depth| perft(&nine, &nine.start(), depth, &Query::new()).unwrap());
    assert_eq!(counts, [24, 552, 12_144, 255_024, 5_140_800]);
}

#[test]
fn a_line_protects_its_pieces_unless_all_stand_in_one() {
    assert_eq!(legal("white:a1,d1 black:b6,d6,f6,c3 hand:3,3", "g1"), ["g1xc3"]);
    assert_eq!(legal("white:a1,d1 black:b6,d6,f6 hand:3,3", "g1"), ["g1xb6", "g1xd6", "g1xf6"]);
}

#[test]
fn two_lines_at_once_take_one_piece() {
    assert_eq!(legal("white:a1,d1,g4,g7 black:c3,e5 hand:3,3", "g1"), ["g1xc3", "g1xe5"]);
}

#[test]
fn a_piece_does_not_fill_the_line_that_it_slides_along() {
    assert_eq!(legal("white:a1,d1,c5,e5 black:b6,d6,c3", "d1-g1"), ["d1-g1"]);
}

#[test]
fn three_pieces_fly_and_two_lose() {
    assert_eq!(legal("white:a1,d1,c5 black:b6,d6,c3", "c5-g1x").len(), 3);
    assert_eq!(legal("white:a1,d1 black:b6,d6,c3", ""), [""; 0]);
    assert_eq!(legal("white:a1,d1 black:b6,d6,c3 hand:1,0 turn:white", "g1").len(), 3);
}

#[test]
fn a_wrong_capture_gets_its_reason() {
    let nine = Morris::preset("nine").unwrap();
    let position = nine.parse_position("white:a1,d1,g4,e3 black:b6,d6,f6,c3").unwrap();
    assert_eq!(nine.parse_move(&position, " G4G1 X c3 "), nine.parse_move(&position, "g4-g1xc3"));
    for (text, reason) in [
        ("g4-g1", "that fills a line, so it must capture one of c3, as in g4-g1xc3"),
        ("g4-g1xd6", "d6 stands in a line; capture one of c3, as in g4-g1xc3"),
        ("g4-g1xa1", "black has no piece on a1; capture one of c3, as in g4-g1xc3"),
        ("g4-g7xc3", "g4-g7 captures nothing"),
        ("e3-g1xc3", "no edge joins e3 to g1"),
    ] {
        assert_eq!(nine.parse_move(&position, text).unwrap_err().to_string(), reason);
    }
}

#[test]
fn only_the_player_to_move_can_have_too_few_pieces() {
    let nine = Morris::preset("nine").unwrap();
    let refusal = |text| nine.parse_position(text).unwrap_err().to_string();
    assert!(refusal("white:a1 black:c3").contains("give the hands"));
    assert!(refusal("white:a1,d1,c5 black:c3 turn:white").starts_with("black has fewer than 3"));
}

#[test]
fn a_time_limit_adds_no_work_to_a_question_of_bounds() {
    let game = Morris::preset("six").unwrap();
    let nodes = |position: &str, query: Query| {
        let (mut solver, control) = (game.clone().solver(), Control::new());
        let position = game.parse_position(position).unwrap();
        solver.solve_within(&position, Bounds::new(-1, 0), &query.control(&control)).unwrap();
        control.progress().nodes
    };
    for position in ["white:a1,c1,b2 black:e1,d2,a5", "white:a1,c1,b2 black:e1,d2,a5 hand:1,1"] {
        let timed = Query::new().time(Duration::from_secs(60));
        assert_eq!(nodes(position, timed), nodes(position, Query::new()), "{position}");
    }
}
