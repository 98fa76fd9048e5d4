//! Tags, endings and line breaks, as programs and people save them.

use std::sync::Arc;

use bestmove_solver_core::{Notation, Outcome};

use crate::morris::Morris;
use crate::othello::Rules;
use crate::othello::records::{Reader, Record};
use crate::records::Source;

/// The moves of each record, or its error after a `!`.
pub(super) fn othello(text: &str) -> Vec<String> {
    let moves = |it: Record| it.moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let records = Reader::new(text.as_bytes(), Rules::Standard);
    records.map(|it| it.map_or_else(|error| format!("!{error}"), moves)).collect()
}

pub(super) fn mill(rules: &str, text: &str) -> Vec<String> {
    let game = Morris::preset(rules).unwrap();
    let show = |moves: Vec<_>| moves.into_iter().map(|mv| game.format_move(mv)).collect::<Vec<_>>();
    let records = Arc::new(game.clone()).records(Source::new(text.as_bytes()));
    records
        .map(|it| it.map_or_else(|error| format!("!{error}"), |it| show(it.moves).join(" ")))
        .collect()
}

pub(super) fn only(text: &str) -> Record {
    let mut found: Vec<_> = Reader::new(text.as_bytes(), Rules::Standard).collect();
    assert_eq!(found.len(), 1, "{text}: {found:?}");
    found.remove(0).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// After a `!`, a part of the error is enough.
#[track_caller]
pub(super) fn assert_reads(found: &[String], expected: &[&str], text: &str) {
    let fits = |(found, expected): (&String, &&str)| match expected.strip_prefix('!') {
        Some(part) => found.starts_with('!') && found.contains(part),
        None => found == expected,
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{text}: {found:?}"
    );
}

#[test]
fn old_sgf_spells_its_properties_out() {
    for text in [
        "(;GaMe[2];Black[f5];White[d6])",
        "(;Black[fe];White[df])",
        "(;FileFormat[3]\nGaMe[2]SiZe[8]\n;Black[fe]\n;White[df]\n)",
        "(;game[2]size[8];black[fe];white[df])",
        "(;Gm[2]Pb[Ann];BLACK[fe];WHITE[df])",
    ] {
        assert_reads(&othello(text), &["f5 d6"], text);
    }
    assert_eq!(only("(;PlayerBlack[Ann]Size[4])").game.rows(), 4);
    let text = "(;GaMe[2];Black[f5]\n(;GaMe[1])\n(;GM[Othello]TY[8]Black[f5];)";
    assert_reads(&othello(text), &["!cut off", "!GM \"1\"", "f5"], text);
}

#[test]
fn junk_before_ggf_costs_no_game_and_makes_none() {
    let games = "(;GM[Othello]PB[Club[SWE]]B[f5]W[d6];)".repeat(2000);
    for junk in [
        "Saved, 2003: ",
        "File #3: ",
        "100% ",
        "(see) ",
        "Games (in [2003])\n",
        "http://a.example ",
    ] {
        assert_reads(&othello(&format!("{junk}{games}")), &["f5 d6"; 2000], junk);
    }
}

#[test]
fn a_harmless_tag_is_passed_over() {
    for tag in [
        "Variant \"Reversi 8x8\"",
        "Variant \"Flipello\"",
        "Variant \"Standard Othello (8 × 8)\"",
        "Rules \"WOF\"",
        "Rules \"World Othello Federation rules\"",
        "GameType \"Rated blitz\"",
        "Game \"3\"",
        "Game \"Othello\"",
        "Board \"2\"",
        "Mode \"ICS\"",
        "Anti \"false\"",
        "Variation \"Reverse Tiger\"",
        "ToMove \"Black\"",
        "TimeHandicap \"5\"",
        "Size of field \"12\"",
    ] {
        assert_reads(&othello(&format!("[{tag}]\n1. f5 d6 *")), &["f5 d6"], tag);
    }
    for tag in ["Variant \"Reversi 6x6\"", "Board \"6x6\"", "Width \"6\"", "Board_Size \"6\""] {
        assert_eq!(only(&format!("[{tag}] *")).game.rows(), 6, "{tag}");
    }
}

#[test]
fn a_tag_that_changes_the_game_is_never_dropped() {
    for tag in [
        "Type \"Anti\"",
        "Game \"Chess\"",
        "Mode \"antireversi\"",
        "Board \"10x10\"",
        "Variant \"Reversi 10x10\"",
        "Variant \"Anti Reversi 8x8\"",
        "GameVariant \"Rolit\"",
        "AntiReversi \"1\"",
        "Misère \"yes\"",
        "Obstacles \"a1 h8\"",
        "Game Type \"Anti\"",
        "BlackHandicap \"2\"",
        "StartPos \"?!\"",
        "ToMove \"White\"",
        "Size \"8\"][Variant \"Reversi 6x6\"",
        "FEN \"8/8/8/3pP3/3Pp3/8/8/8 w\"][FEN \"8/8/8/3pP3/3Pp3/8/8/8 b\"",
    ] {
        assert_reads(
            &othello(&format!("[Event \"a\"][{tag}]\n1. f5 *\nf5")),
            &["!line 1", "f5"],
            tag,
        );
    }
    for tag in ["Flying \"no\"", "Game \"Lasker Morris\"", "FirstPlayer \"Black\""] {
        assert_reads(&mill("nine", &format!("[{tag}]\n1. d2 *")), &["!line 1"], tag);
    }
    assert_reads(&othello("(;GM[Othello]TY[8]TY[8a]B[f5];)"), &["!anti-Othello"], "GGF");
}

#[test]
fn variations_alone_are_no_game() {
    for text in ["[Event \"a\"]\n(1. f5 d6) (1. d3) *", "[Event \"a\"]\n1. (f5 d6)"] {
        assert_reads(&othello(text), &["!no main line"], text);
    }
    assert_reads(&mill("nine", "(1. d2 d6)\nd2 d6"), &["!no main line", "d2 d6"], "mill");
}

#[test]
fn a_game_may_end_in_many_ways() {
    for ending in [
        "½–½",
        "1/2-1/2",
        "0.5–0.5",
        "1–0",
        "0—1",
        "1:0",
        "*",
        "32.0-32.0",
        "31.5:32.5",
        "27:37",
        "27–37",
        "resign",
        "Resigns.",
        "Black resigns",
        "resigned 0-1",
        "White wins on time",
    ] {
        for game in ["[Event \"a\"]\n1. f5 d6 ", "1. f5 d6\n", "f5d6 ", "id,moves\n1,f5 d6 "] {
            let text = format!("{game}{ending}");
            assert_reads(&othello(&text), &["f5 d6"], &text);
        }
        let text = format!("[Event \"a\"]\n1. f5 d6 {ending}\n\n[Event \"b\"]\n1. d3 *");
        assert_reads(&othello(&text), &["f5 d6", "d3"], &text);
    }
    for ending in ["½–½", "1–0", "1:0", "2. resign", "Black resigns"] {
        assert_reads(&mill("nine", &format!("1. d2 d6 {ending}")), &["d2 d6"], ending);
    }
    assert_reads(&othello("f5 resign d6"), &["!move 2, resign"], "plain");
    assert_reads(&othello("(;GM[2];B[f5];W[resign];W[d6])"), &["!given up"], "SGF");
}

#[test]
fn the_result_of_a_game_that_stops_early_is_kept() {
    let (win, draw, loss) = (Some(Outcome::Win), Some(Outcome::Draw), Some(Outcome::Loss));
    for (text, outcome) in [
        ("[Result \"0-1\"]\n1. f5 d6 0-1", loss),
        ("[Result \"64-0\"]\n1. f5 d6", win),
        ("[Result \"*\"]\n1. f5 d6 ½–½", draw),
        ("[Result \"*\"]\n1. f5 d6 *", None),
        ("1. f5 d6 White resigns", win),
        ("(;GM[2]RE[W+Resign];B[f5];W[d6])", loss),
        ("(;GM[2]RE[0];B[f5];W[d6])", draw),
        ("(;GM[2];B[f5];W[d6];B[resign])", loss),
        ("(;GM[Othello]RE[+64.000:r]B[f5]W[d6];)", win),
        ("(;GM[Othello]RE[?]B[f5]W[d6]B[resign];)", loss),
        ("winner,moves\nwhite,f5d6", loss),
    ] {
        let record = only(text);
        assert_eq!((record.moves.len(), record.heading.outcome), (2, outcome), "{text}");
    }
    let nine = Morris::preset("nine").unwrap();
    let mut records = Arc::new(nine.clone()).records(Source::new(&b"(;GM[5]RE[W+R];W[d2])"[..]));
    assert_eq!(records.next().unwrap().unwrap().heading.outcome, win);
}

#[test]
fn a_pass_has_many_names() {
    for pass in ["@@", "@@@@", "Z0", "--"] {
        let text = format!("[FEN \"OX-------------- X\"]\n1. {pass} c1 *");
        assert_reads(&othello(&text), &["pass c1"], &text);
    }
}

#[test]
fn a_line_may_break_inside_a_square() {
    for text in [
        "f5d6c\n3d3c4f4",
        "f5d\n6c3\nd3c\n4f4",
        "f5 d6 c\r\n3 d3 c4 f\r\n4",
        "Moves: f5d6c\n3d3c4\nf4",
        "[Event \"a\"]\n1. f5 d6 2. c\n3 d3 3. c4 f4 *",
        "1. f5 d6 2. c\n3 d3\n3. c4 f4",
    ] {
        assert_reads(&othello(&format!("{text}\nf5f6")), &["f5 d6 c3 d3 c4 f4", "f5 f6"], text);
    }
    assert_reads(&othello("1. f5d6c3d\n2. f5f6e6"), &["!move 4, d", "f5 f6 e6"], "a list");
    let hint = "!the game in line 2, give --format pgn";
    assert_reads(&othello("d3\nf5d6\nc3d3c4\nf4"), &["d3", "f5 d6", hint, hint], "between squares");
}

#[test]
fn a_mill_game_may_have_a_move_to_a_line() {
    let found = mill("nine", "Club night\nd2\nd6\nb2\nf4\nf2\nxd6\nd6\n1-0\n\n20\n5\n\nd2\nd2\nb2");
    assert_reads(&found, &["d2 d6 b2 f4 f2xd6 d6", "d2 d6", "!move 2, d2: d2 is taken"], "column");
    let found = mill("nine", "d2 d6\nb2 f4\nf2xd6 d6");
    assert_reads(&found[2..], &["!line 1, give --format pgn"], "pairs");
}

#[test]
fn a_mill_game_of_other_rules_names_them() {
    for text in ["d2 d6 b2 f4", "[White \"Ann\"]\n1. 20 5 *", "id,moves\n1,d2 d6", "(;W[d2];B[d6])"]
    {
        assert_reads(&mill("nodiag", text), &["!legal with --rules nine"], text);
    }
    assert!(!mill("nodiag", "b2 b2")[0].contains("--rules"));
}
