use bestmove_records::text;
use bestmove_solver_core::{Game, Notation};

use crate::morris::Morris;

const VERSION_1: &str = include_str!("version-1.toml");

#[test]
fn a_version_1_file_keeps_its_meaning() {
    let game = Morris::from_rules(VERSION_1).unwrap();
    let moves = |position: &str| {
        let position = game.parse_position(position).unwrap();
        game.moves(&position).map(|mv| game.format_move(mv)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(moves("turn:white"), "p1 p3 p4 p5 p6 p7");
    assert_eq!(moves("white:p1"), "p2 p3 p4 p5 p6 p7");
    assert_eq!(moves("white:p1,p3,p6 black:p4,p5,p7"), "p1-p2 p3-p2");
    assert_eq!(moves("white:p1,p3,p6 black:p4,p5,p7 turn:black"), "pass");
    assert_eq!(moves("white:p1,p6 black:p4,p5,p7 hand:0,0"), "p1-p2 p1-p3 p6-p2 p6-p3");
    assert_eq!(moves("white:p3,p5,p7 black:p1,p2"), "");
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    let read = |text: &str| format!("{:?}", Morris::from_rules(text).unwrap());
    let windows = format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = VERSION_1.replace(' ', "\u{A0}");
    for variant in [
        windows,
        pasted,
        text::decode(&utf16, text::Encoding::default()),
        VERSION_1.replace("version = 1", ""),
    ] {
        assert_eq!(read(&variant), read(VERSION_1));
    }
}

#[test]
fn utf_16_without_a_mark_is_refused_with_advice() {
    let zeroed: String = VERSION_1.chars().flat_map(|symbol| [symbol, '\0']).collect();
    assert!(Morris::from_rules(&zeroed).unwrap_err().to_string().contains("--encoding"));
}

#[test]
fn written_rules_are_read_back() {
    let presets = Morris::preset_names().map(|name| Morris::preset(name).unwrap());
    let barred = Morris::preset("nodiag").unwrap().bar_center().unwrap();
    for game in presets.chain([barred, Morris::from_rules(VERSION_1).unwrap()]) {
        let back = Morris::from_rules(&game.rules_text()).unwrap();
        let back = Morris { pieces_place: game.pieces_place.clone(), ..back };
        assert_eq!(format!("{back:?}"), format!("{game:?}"));
    }
}

#[test]
fn a_bad_file_gets_its_line_and_cause() {
    let many_points =
        format!("points = {:?} #", (0..33).map(|n| n.to_string()).collect::<Vec<_>>());
    for (from, to, line, cause) in [
        ("version = 1", "version = 2\nnew_key = 1", Some(2), "this is version 2"),
        ("points =", &many_points, Some(3), "from 2 to 32 points, not 33"),
        ("\"p6\"", "\"x6\"", Some(3), "may not have an \"x\""),
        ("\"p6\"", "\"Pass\"", Some(3), "needs another name"),
        ("\"p6\"", "\"p-6\"", Some(3), "letters a to z and digits"),
        ("\"p6\"", "\"P1\"", Some(3), "listed twice"),
        ("\"p4\"]]", "\n\"p9\"]]", Some(5), "no point \"p9\""),
        ("\"p4\"]]", "\"p3\"]]", Some(4), "p3 is in this list twice"),
        ("\"p4\"]]", "\"p4\", \"p5\"]]", Some(4), "an edge joins 2 points, not 3"),
        ("lines = [", "lines = [[], ", Some(5), "at least 2 points"),
        ("pieces = 3", "peices = 3", Some(6), "unknown key `peices`"),
        ("pieces = 3", "pieces = 4", Some(6), "more pieces than points"),
        ("pieces = 3", "pieces = 0", Some(6), "at least 1 piece"),
        ("pieces = 3", "pieces = \"3\"", Some(6), "expected a whole number"),
        ("pieces = 3", "pieces 3", Some(6), "="),
        ("pieces = 3", "", None, "the key `pieces` is missing"),
        ("\"wins\"", "\"takes\"", Some(7), "\"wins\" or \"captures\""),
        ("\"passes\"", "\"waits\"", Some(8), "\"loses\" or \"passes\", not \"waits\""),
        ("[\"p2\"]", "[\"q2\"]", Some(9), "no point \"q2\""),
        ("fly_at = 2", "fly_at = -2", Some(10), "not -2"),
    ] {
        let error = Morris::from_rules(&VERSION_1.replacen(from, to, 1)).unwrap_err();
        assert_eq!(error.line(), line, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    for (name, cause) in [("eleven", "achi, six, nine, twelve"), ("nodaig", "are nodiag, ")] {
        let error = Morris::load(name).unwrap_err().to_string();
        assert!(error.starts_with(name) && error.contains(cause), "{error}");
    }
    let game = Morris::from_rules(VERSION_1).unwrap();
    assert_eq!(game.too_large().line(), Some(6));
    assert!(game.bar_center().unwrap_err().to_string().contains("no centre"));
}

#[test]
fn a_board_may_use_all_32_points() {
    let points: Vec<_> = (1..=32).map(|n| n.to_string()).collect();
    let file = format!("points = {points:?}\nedges = []\nlines = [[\"1\", \"32\"]]\npieces = 2");
    let game = Morris::from_rules(&file).unwrap();
    let solution = game.clone().solver().solve(&game.parse_position("white:32 black:2").unwrap());
    assert_eq!(solution.unwrap().best_move.map(|mv| game.format_move(mv)).unwrap(), "1");
}
