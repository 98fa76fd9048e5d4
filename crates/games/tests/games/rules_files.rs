//! Rules files as their authors write and change them.

use std::io::Cursor;

use bestmove_analysis::export::Syntax;
use bestmove_analysis::files::{Selection, Source};
use bestmove_analysis::{Options, Replay};
use bestmove_games::rules::{SHIPPED, essence, listing};

const KINGS: &str = "start = 'o../.../..x'\nblocked = 'loses'\n";

fn start(text: &str) -> Box<dyn Replay> {
    listing("test", text).unwrap().start(&Options::default()).unwrap()
}

fn mistake(text: &str) -> String {
    let mistake = listing("test", text).expect_err(text);
    format!("{}: {}", mistake.line.unwrap_or(0), mistake.cause)
}

#[test]
fn a_key_below_a_heading_is_found_there() {
    let found = mistake("size = 3\n[[moves]]\nplace = 'anywhere'\nblocked = 'loses'");
    assert!(found.starts_with("4: `blocked` is part of `moves` here"), "{found}");
    let found = mistake("size = 3\n[pieces]\nx = 'first'\nmoves = { place = 'anywhere' }");
    assert!(found.starts_with("4: `moves` is part of `pieces` here"), "{found}");
}

#[test]
fn an_end_names_its_winner_as_the_file_does() {
    let score = |players: &str, winner: &str| {
        let mut game = start(&format!(
            "size = 2\nplayers = {players}\nmoves = {{ place = 'anywhere' }}\nblocked = 'draws'\n\
             ends = {{ line = 2, {winner} = 'wins' }}"
        ));
        game.play_all("a1 b1 a2").unwrap();
        game.finish().unwrap().score
    };
    assert_eq!(score("['maker', 'breaker']", "maker"), 1);
    assert_eq!(score("['maker', 'breaker']", "breaker"), -1);
    assert_eq!(score("['first', 'line']", "first"), 1);
}

#[test]
fn effects_that_an_earlier_move_hides_are_a_mistake() {
    let file = |first: &str, second: &str| {
        format!("{KINGS}moves = [{{ step = 'all', {first} }},\n{{ step = 'all', {second} }}]")
    };
    let (build, trail) = ("then = { place = 'anywhere', piece = '#' }", "leaves = '#'");
    for text in [file(build, "then = { remove = '#' }"), file("onto = 'empty'", trail)] {
        let found = mistake(&text);
        assert!(found.starts_with("4: this move can never be made: an earlier move"), "{found}");
    }
    for narrower in ["to = 'corners'", "player = 'first'", "variant = 'v'", "beside = 'enemy'"] {
        start(&file(narrower, trail));
    }
    for (name, text) in SHIPPED {
        listing(name, text).unwrap();
    }
}

#[test]
fn half_a_move_is_answered_with_its_second_parts() {
    let mut game = start(&format!("{KINGS}moves = {{ step = 'all', then = {{ shoot = 'up' }} }}"));
    let refusal = game.play("c1-b1").unwrap_err().to_string();
    assert!(refusal.ends_with("has a second part; try c1-b1:b2, c1-b1:b3"), "{refusal}");
}

#[test]
fn a_proof_can_carry_words_that_run_over_lines() {
    let text = "edges = \"\"\"a b\nc a\"\"\"\nmoves = { place = 'anywhere' }\nblocked = 'loses'";
    assert_eq!(start(&essence(text).unwrap()).subject().position, start(text).subject().position);
}

#[test]
fn a_game_from_before_its_rules_changed_is_refused() {
    let (wins, loses) =
        ("{ reach = 'edge', mover = 'wins' }", "{ reach = 'top', mover = 'loses' }");
    let file = |a: &str, b: &str| format!("{KINGS}moves = {{ step = 'all' }}\nends = [ {a}, {b} ]");
    let mut text = String::new();
    start(&file(wins, loses)).sheet().write(Syntax::Pgn, &mut text).unwrap();
    let read = |rules: String| {
        let (source, options) = (Source::new(Cursor::new(text.clone())), Options::default());
        let mut games = start(&rules).read("file".into(), source, &options, Selection::default());
        games.next().unwrap().err().map(|why| why.to_string())
    };
    assert_eq!(read(file(wins, loses)), None);
    let refusal = read(file(loses, wins)).unwrap();
    assert!(refusal.contains("it was played under another rules file"), "{refusal}");
}
