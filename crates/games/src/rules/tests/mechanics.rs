//! Games that are not shipped, written as the manual says.

use bestmove_solver_core::conformance::perft;
use bestmove_solver_core::{Game, Notation, Query};

use super::{move_names, rules, solved, text_of};
use crate::rules::machine::RulesGame;

const REFERENCE: &str = include_str!("../../../../../docs/rules-format.md");
const TUTORIAL: &str = include_str!("../../../../../docs/rules.md");

fn game(text: &str, options: &str) -> RulesGame<u128> {
    RulesGame::new(rules(text, options))
}

/// The whole files of a page, which are those with a name.
fn files(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```toml\n").skip(1).filter_map(|it| it.split("```").next());
    blocks.filter(|it| it.contains("name = ") && it.contains("blocked = "))
}

fn documented(name: &str, options: &str) -> RulesGame<u128> {
    let line = format!("name = \"{name}\"");
    game(files(REFERENCE).chain(files(TUTORIAL)).find(|it| it.contains(&line)).unwrap(), options)
}

#[track_caller]
fn assert_moves(game: &RulesGame<u128>, position: &str, expected: &str) {
    assert_eq!(move_names(game, &game.parse_position(position).unwrap()).join(" "), expected);
}

/// The final score for the player who makes the last of these moves, if it ends the game.
fn ending(game: &RulesGame<u128>, position: &str, moves: &str) -> Option<i32> {
    let start = game.parse_position(position).unwrap();
    let line = game.parse_line(&start, moves).unwrap();
    let end = line.into_iter().fold(start, |at, mv| game.play(&at, mv).into_state());
    game.is_over(&end).then(|| -game.final_score(&end))
}

#[test]
fn the_files_of_the_manual_load() {
    let games: Vec<_> =
        files(REFERENCE).chain(files(TUTORIAL)).map(|text| game(text, "")).collect();
    assert!(games.len() >= 10 && games.iter().all(|game| !game.is_over(&game.start())));
}

#[test]
fn the_games_of_the_manual_have_their_known_values() {
    for (name, options, score) in [
        ("Chomp", "", 1),
        ("Chomp", "size=1", -1),
        ("Tac Tix", "size=3", 1),
        ("Tac Tix", "size=4", -1),
        ("Tapatan", "", 1),
        ("Pong Hau K'i", "", 0),
        ("Bridg-it", "", 1),
    ] {
        let game = documented(name, options);
        assert_eq!(solved(&game, &game.start()).0, score, "{name} {options}");
    }
}

#[test]
fn the_first_end_that_is_met_counts() {
    let squava = documented("Squava", "size=5");
    let position = "...../oo.o./...../...../xx.x. first";
    assert_eq!(ending(&squava, position, "c1"), Some(1));
    assert_eq!(ending(&squava, position, "c2"), None);
    assert_eq!(ending(&squava, position, "c2 a2 d3"), Some(-1));
}

#[test]
fn a_longer_line_counts_unless_the_file_says_not() {
    let strip = |longer| {
        format!(
            "width = 7\nheight = 1\nmoves = {{ place = 'anywhere' }}\nblocked = 'draws'\nends = {{ line = 3, longer = {longer}, mover = 'wins' }}"
        )
    };
    assert_eq!(ending(&game(&strip(true), ""), "xx.x... x", "c1"), Some(1));
    assert_eq!(ending(&game(&strip(false), ""), "xx.x... x", "c1"), None);
    assert_eq!(ending(&game(&strip(false), ""), "xx.o... x", "c1"), Some(1));
}

#[test]
fn a_result_may_be_one_players_whoever_moves() {
    let game = documented("Order and Chaos", "");
    let position = |side| format!("oooo../....../....../....../....../...... {side}");
    assert_eq!(ending(&game, &position("order"), "o@e6"), Some(1));
    assert_eq!(ending(&game, &position("chaos"), "o@e6"), Some(-1));
    assert_eq!(ending(&game, &position("chaos"), "x@e6"), None);
    let game = documented("Three Musketeers", "");
    assert_eq!(ending(&game, "m.m.e/....m/...../e..../..... first", "e4-e5"), Some(-1));
    assert_eq!(ending(&game, "m...e/....m/..m../e..../..... first", "e4-e5 a2-a1"), Some(-1));
}

#[test]
fn a_capturing_chain_is_one_move_with_its_path() {
    let game = documented("Draughts", "size=6");
    let position = "....../.o.o../....../.o.o../..k.../x..... first";
    assert_moves(&game, position, "c2xa4xc6xe4xc2 c2xe4xc6xa4xc2");
    assert_moves(&game, "....../..x.../....../....../....../....o. first", "c5-b6 c5-d6");
    let start = game.parse_position("....../..x.../....../....../....../....k. first").unwrap();
    let next = game.play(&start, game.parse_move(&start, "c5b6").unwrap()).into_state();
    assert_eq!(game.format_position(&next), ".k..../....../....../....../....../....k. second");
}

#[test]
fn moves_may_be_typed_in_other_ways() {
    let read = |name, text| {
        let game = game(text_of(name), "");
        game.parse_move(&game.start(), text)
            .map(|mv| game.format_move(mv))
            .unwrap_or_else(|it| it.to_string())
    };
    assert_eq!([read("connect4", "3"), read("connect4", "C")], ["c1"; 2]);
    assert_eq!(read("domineering", "a2a1"), "a1+a2");
    assert_eq!(read("amazons", "b1-b2/c2"), "b1-b2:c2");
    assert_eq!(read("hexapawn", "a1-a3"), "that is no legal move; try a1-a2, b1-b2, c1-c2");
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let game = game(text_of("teeko"), "size=3");
    for (text, cause) in [
        (".../.../...", "say who is to move"),
        ("..../../... first", "do not fit"),
        ("..k/.../... first", "`k` is none of x o and `.`"),
        ("........", "9 cells, not 8"),
        ("......... first x=5", "from 0 to 4 of x"),
        ("......... first second", "follows the side"),
    ] {
        let error = game.parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(
        game.format_position(&game.parse_position("X.. ... ... o").unwrap()),
        "x../.../... second x=3 o=4"
    );
}

#[test]
fn version_1_still_plays_the_same() {
    let count = |options, depth| {
        let game = game(include_str!("version-1.toml"), options);
        perft(&game, &game.start(), depth, &Query::new()).unwrap()
    };
    assert_eq!([count("", 6), count("width=6 hand=0 line=3 variant=go misere", 3)], [765, 921]);
}
