use bestmove_solver_core::{Game, Notation};

use crate::morris::Morris;

const PLACED: &str = "white:a1,b2,c2 black:b1,a3,c3";

#[test]
fn moves_are_understood_as_people_type_them() {
    let game = Morris::preset("nodiag").unwrap();
    let position = game.parse_position(PLACED).unwrap();
    for text in ["a1-a2", "A1-A2", " a1 - a2 ", "a1a2", "a1 a2"] {
        assert_eq!(game.format_move(game.parse_move(&position, text).unwrap()), "a1-a2");
    }
}

#[test]
fn a_move_that_reads_two_ways_needs_its_hyphen() {
    let file = "points = ['1', '12', '23', '3']\nedges = []\nlines = []\npieces = 2\nfly_at = 2";
    let game = Morris::from_rules(file).unwrap();
    let position = game.parse_position("white:1,12 hand:0,0").unwrap();
    let error = game.parse_move(&position, "123").unwrap_err();
    assert_eq!(error.to_string(), "that could be 1-23 or 12-3; write the hyphen");
}

#[test]
fn an_illegal_move_gets_its_reason() {
    let game = Morris::preset("nodiag").unwrap().bar_center().unwrap();
    for (position, text, reason) in [
        ("turn:white", "b2", "b2 is barred on the first move"),
        ("turn:white", "d4", "there is no point \"d4\""),
        ("turn:white", "é", "there is no point"),
        ("turn:white", "", "there is no point"),
        ("turn:white", "pass", "may not pass"),
        ("white:a1", "a1", "a1 is taken"),
        ("white:a1 black:c3", "a1-a2", "must place every piece"),
        (PLACED, "a2", "no piece left to place"),
        (PLACED, "a3-a2", "white has no piece on a3"),
        (PLACED, "a1-b1", "b1 is taken"),
        (PLACED, "b2-c1", "no edge joins b2 to c1"),
        ("white:a1,a2,a3 black:b1,b2", "b3", "already over"),
    ] {
        let error = game.parse_move(&game.parse_position(position).unwrap(), text).unwrap_err();
        assert!(error.to_string().contains(reason), "{text}: {error}");
    }
    assert!(game.parse_line(&game.start(), "a1 b2").is_ok(), "only the first move is barred");
}

#[test]
fn an_impossible_position_gets_its_cause() {
    let game = Morris::preset("nodiag").unwrap();
    for (text, cause) in [
        ("white:a1 black:a1", "a1 holds both"),
        ("white:a1,A1", "listed twice"),
        ("white:a1,a2,b1,b2", "4 on the board"),
        ("white:a1 hand:3,3", "1 on the board and 3 in hand"),
        ("hand:3", "such as 1,2"),
        ("white:a1,a2,a3 black:b1,b2,b3", "both players have a line"),
        ("white:a1,a2,a3 black:b1,b2 turn:white", "cannot be white's turn"),
        ("turn:red", "white or black"),
        ("white:a1 white:a2", "given twice"),
        ("a1", "a position looks like"),
        ("", "empty"),
    ] {
        let error = game.parse_position(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn boards_are_drawn_with_their_edges() {
    let draw = |game: Morris, text| game.draw(&game.parse_position(text).unwrap());
    let picture = [
        "3 .---.---B",
        "  | \\ | / |",
        "2 .---W---.",
        "  | / | \\ |",
        "1 W---.---.",
        "  a   b   c",
        "in hand: white 1, black 2",
    ];
    let centerdiag = Morris::preset("centerdiag").unwrap();
    assert_eq!(draw(centerdiag, "white:a1,b2 black:c3"), picture.join("\n"));

    let odd = "points = ['a1', 'b1', 'c1', 'c2']\nlines = []\npieces = 1\n\
               edges = [['a1', 'c1'], ['a1', 'c2'], ['b1', 'c2']]";
    let picture =
        ["2         B", "        /", "1 W   .   .", "  a   b   c", "also joined: a1-c1 a1-c2"];
    assert_eq!(draw(Morris::from_rules(odd).unwrap(), "white:a1 black:c2"), picture.join("\n"));

    let unnamed = Morris::from_rules(include_str!("version-1.toml")).unwrap();
    let lists = "white: p1 p3\nblack: -\nempty: p2 p4 p5 p6 p7";
    assert_eq!(draw(unnamed, "white:p1,p3 hand:0,0"), lists);
}
