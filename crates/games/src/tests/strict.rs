//! Every word is accounted for: a file is read rightly, or refused.

use std::sync::Arc;

use bestmove_records::{Cause, Record, Source};
use bestmove_solver_core::{Game, Notation, Outcome};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::saved::{assert_reads, mill, only, othello};
use crate::morris::Morris;
use crate::othello::{Othello, Side, records};

type Found<G> = Vec<Result<Record<G>, String>>;

const MILL: &str = "d2 d6 b2 f4 f2xd6 d6";

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/src/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(file(name)).unwrap()
}

fn source(bytes: &[u8]) -> Source<'_> {
    let mut source = Source::new(bytes);
    source.is_complete = true;
    source
}

fn othello_in(source: Source<'_>) -> Found<Othello> {
    let found = records::read(Arc::new(Othello::standard()), false, source);
    found.map(|it| it.map_err(|error| error.to_string())).collect()
}

fn mill_in(game: &Arc<Morris>, source: Source<'_>) -> Found<Morris> {
    game.clone().records(source).map(|it| it.map_err(|error| error.to_string())).collect()
}

/// Black's name in each game.
fn blacks(bytes: &[u8]) -> Vec<String> {
    let name = |it: Record<Othello>| it.heading.players.unwrap_or_default()[0].clone();
    othello_in(source(bytes))
        .into_iter()
        .map(|it| it.map_or_else(|it| format!("!{it}"), name))
        .collect()
}

#[test]
fn no_move_of_a_mill_game_is_dropped() {
    assert_reads(&mill("nine", &text("mill-fen-then-moves.txt")), &[MILL], "FEN");
    let rows = mill("nine", &text("mill-worded-rows.txt"));
    assert!(!rows.is_empty() && rows.iter().all(|it| it.contains("Place")), "{rows:?}");
    let nine = Morris::preset("nine").unwrap();
    for moves in ["(2,5) (2,1)", "d2 (2,5)", "d2 (d6 oops)", "d2 d6 1-0 b2", "1. d2 d6 4. b2"] {
        assert!(nine.parse_line(&nine.start(), moves).is_err(), "{moves}");
    }
    let start = "********/********/******** w p p 0 9 0 9 0 0 0 1";
    for (text, expected) in [
        (format!("position fen {start} moves {MILL}"), MILL),
        (format!("FEN: {start}\n1. d2 d6\n2. b2 f4"), "d2 d6 b2 f4"),
        (format!("{start}\nMoves: {MILL}"), MILL),
        (format!("{start} {MILL}"), "!'d2' is none of its fields"),
        ("1. d2 d6\nthen\n2. b2 f4".to_owned(), "!move 3, then"),
        (
            "1. d2 d6\n2. b2 f4\n4. f2xd6 d6".to_owned(),
            "!out of order, so a move is missing or doubled (in line 3)",
        ),
        ("White opens with d2".to_owned(), "!move 1, White"),
    ] {
        assert_reads(&mill("nine", &text), &[expected], &text);
    }
}

#[test]
fn a_game_is_judged_by_the_rules_that_it_names_or_refused() {
    for (name, rules, cause, moves) in [
        ("mill-settings-above.txt", "nine", "PiecesCount \"10\"", 4),
        ("mill-twelve-full.pgn", "twelve", "a full board loses for White", 24),
        ("mill-shuttle.pgn", "morabaraba", "straight back into the mill", 2),
        ("mill-custom.pgn", "nine", "Variant \"Custom\"", 6),
    ] {
        let (game, bytes) = (Arc::new(Morris::preset(rules).unwrap()), file(name));
        let found = mill_in(&game, source(&bytes));
        let is_refused =
            matches!(&found[..], [Err(it)] if it.contains(cause) && it.contains("--trust-rules"));
        assert!(is_refused, "{name}: {found:?}");
        let mut trusted = source(&bytes);
        trusted.reading.trusts_rules = true;
        assert_eq!(mill_in(&game, trusted).remove(0).unwrap().moves.len(), moves, "{name}");
    }
    for setting in [
        "Variant: anti",
        "Anti Reversi",
        "hasWalls: true",
        "Variant,Anti",
        "holes = 2",
        "Number of pieces: 10",
        "Flying is off",
        "Flying disabled",
        "With diagonals",
        "Played with komi 10.5",
        "2 corner handicap",
        "Anti-Othello night",
    ] {
        let text = format!("{setting}\nf5d6\n\nf5f6");
        assert_reads(&othello(&text), &["!--trust-rules"; 2], &text);
    }
    for text in [
        "Twelve Men's Morris club game\nd2 d6",
        "d2 d6  no flying",
        "[OneTimeUseMill \"true\"] 1. d2 d6",
        r#"{"moves": "d2 d6", "rules": {"mayFly": false}}"#,
    ] {
        assert_reads(&mill("nine", text), &["!--trust-rules"], text);
    }
    assert_eq!(only("Size: 6\nc2").game.rows(), 6);
    assert_eq!(["XOT night\nf5d6", "Exotic\nf5d6"].map(|it| only(it).heading.dealt), [8, 0]);
}

#[test]
fn names_go_with_their_own_game() {
    assert_eq!(blacks(&file("names-below.txt")), ["North", "East"]);
    assert_eq!(blacks(&file("second-header.csv")), ["North", "North"]);
    assert_eq!(blacks(&file("list-cell.csv")), ["North"]);
    for (text, expected) in [
        ("Black: Ann\nf5d6\nBlack: Bob\nf5f6", &["Ann", "Bob"][..]),
        ("Black: Ann, White: Bob\nf5d6\nWhite: Ann vs Black: Bob\nf5f6", &["Ann", "Bob"]),
        ("black,moves\n\"Ann\nLee\",f5d6", &["Ann Lee"]),
        ("f5d6\n\nBlack: Bob\nf5f6", &["", "Bob"]),
        ("f5d6\nBlack: Ann\nf5f6", &["!put a blank line", ""]),
        ("f5d6\n\nBlack: Ann", &["", "!no game follows"]),
        ("black,moves\nAnn,f5d6\n\nwit,zetten\nBob,f5f6", &["Ann", "!line 4", ""]),
    ] {
        assert_reads(&blacks(text.as_bytes()), expected, text);
    }
}

#[test]
fn names_that_come_after_their_game_was_answered_are_refused() {
    let pipe = std::io::Read::chain(&b"f5d6\n"[..], &b"Black: Ann\nf5f6\n"[..]);
    let found = othello_in(Source::new(pipe));
    assert!(matches!(&found[..], [Ok(_), Err(_), Ok(last)] if last.heading.players.is_none()));
}

#[test]
fn ordinary_files_are_read() {
    assert_reads(&othello(&text("round-hash.txt")), &["f5 d6 c3 d3 c4", "f5 f6 e6 f4"], "rounds");
    assert_reads(&othello(&text("list-cell.csv")), &["f5 d6 c3 d3 c4"], "a list");
    for name in ["bullet.txt", "numbered-grid.txt"] {
        let end = only(&text(name)).end();
        assert_eq!([Side::X, Side::O].map(|side| end.discs(side)), [37, 27], "{name}");
    }
    for text in [
        "- f5d6c3",
        "■ f5d6c3",
        "Rated: yes\nBlackRating: 1500\nGameID: 12\nMoves: f5d6c3",
        "Handicap league, round 2\nf5d6c3",
        "#12 f5d6c3",
        "id,moves\n,\n1,f5d6c3\n,",
        "Moves: f5d6c3\nhttps://example.org/a3f2b1",
        "①f5②d6③c3",
        "['f5', 'd6', 'c3']",
        "Round #1\n\nGame #2: f5 d6 c3 # so far",
        "[{\"black\": \"Ann\", \"moves\": [\"f5\", \"d6\", \"c3\"]}]",
        "{\n  \"moves\": \"f5d6c3\"\n}",
        ". . . . . . . .\n. . . . . . . .\n. . 3 . . . . .\n. . . O X . . .\n\
         . . . X O 1 . .\n. . . 2 . . . .\n. . . . . . . .\n. . . . . . . .",
    ] {
        assert_reads(&othello(text), &["f5 d6 c3"], text);
    }
    let gap = text("numbered-grid.txt").replace("27", "28");
    assert_reads(&othello(&gap), &["!skip or repeat at move 27"], "a sheet");
    let table =
        "position,to_move,outcome,score,plies,best_move\n'-----OX--XO----- X,X,loss,-10,,b1";
    assert_eq!(only(table).start, only("-----OX--XO----- X").end());
}

#[test]
fn no_field_hides_a_game() {
    for field in ["Date: 2024-01-02", "Event: Club", "Black: Ann", "Round: 1", "Result: 1-0"] {
        let found = othello(&format!("{field} f5d6c3\nf5f6"));
        assert!(found.len() == 2 && found[1] == "f5 f6", "{field}: {found:?}");
    }
    assert_reads(&othello("[Record \"f5d6c3\"] *"), &["!call it Moves"], "a tag");
}

#[test]
fn a_result_is_that_of_the_player_whom_it_names() {
    let heading = |result: &str| {
        only(&format!("[Black \"Ann\"][White \"Bob\"][Result \"{result}\"] 1. f5 d6")).heading
    };
    for result in [
        "Timeout, White wins",
        "Resignation: Bob wins",
        "Ann defeated by Bob",
        "Ann was beaten by Bob",
        "Ann was defeated on time",
        "Black resigned, winner White",
        "Win by resignation for White",
        "time forfeit by Black",
        "Black declined a draw and lost",
        "White 37-27",
        "Bob 37-27 Ann",
        "Ann 27-37 Bob",
    ] {
        assert_eq!(heading(result).outcome, Some(Outcome::Loss), "{result}");
    }
    for result in ["Weiß gewinnt", "Black did not win"] {
        let heading = heading(result);
        assert!(heading.outcome.is_none() && heading.notes[0].contains(result), "{heading:?}");
    }
}

#[test]
fn a_result_comes_with_its_cause() {
    let (win, loss) = (Some(Outcome::Win), Some(Outcome::Loss));
    let (played_out, named) =
        (text("bullet.txt").replace('・', ""), "[Black \"Ann Lee\"][White \"Bob\"]");
    let tagged = |tags: &str| format!("{named}{tags}\n{played_out}");
    for (text, outcome, cause) in [
        (text("count-at-resignation.pgn"), None, None),
        (text("timeout.ggf"), loss, Some(Cause::Time)),
        (text("komi.ggf"), loss, Some(Cause::Komi)),
        (text("resigns.pgn"), loss, Some(Cause::Resignation)),
        (text("quest.json"), loss, Some(Cause::Resignation)),
        (tagged("[Result \"37-27\"]"), win, None),
        (tagged("[Result \"0-1\"]"), loss, None),
        (tagged("[Result \"0-1\"][Termination \"time forfeit\"]"), loss, Some(Cause::Time)),
        (tagged("[Result \"37-27\"][Termination \"Bob won on time\"]"), loss, Some(Cause::Time)),
        (tagged("[Result \"37-27 (Ann Lee resigned)\"]"), loss, Some(Cause::Resignation)),
        (tagged("[Result \"won by White\"]"), loss, Some(Cause::Ruling)),
        (tagged("[Result \"37-27\"][Komi \"10.5\"]"), loss, Some(Cause::Komi)),
        (format!("{}  komi 12", played_out.trim()), loss, Some(Cause::Komi)),
        (tagged("") + "{Bob wins on time}", loss, Some(Cause::Time)),
        (format!("Komi 10,5\n{played_out}"), loss, Some(Cause::Komi)),
        (tagged("[Result \"0-1\"][Reason \"time\"]"), loss, Some(Cause::Time)),
        (tagged("[Result \"0-1\"][Termination \"adjudication\"]"), loss, Some(Cause::Ruling)),
        (tagged("") + "{Black lost on time.} 0-1", loss, Some(Cause::Time)),
        (format!("Black: Ann\nMoves: {played_out}Ann lost on time"), loss, Some(Cause::Time)),
        (
            format!("Black: Ann\n{}  Ann resigned", played_out.trim()),
            loss,
            Some(Cause::Resignation),
        ),
        ("1. f5 d6 {Black wins}".to_owned(), None, None),
        ("f5d6 3-3".to_owned(), None, None),
        ("f5d6c3 62-2".to_owned(), None, None),
        ("f5d6\nResult: White resigns".to_owned(), win, Some(Cause::Resignation)),
    ] {
        let heading = only(&text).heading;
        assert_eq!((heading.outcome, heading.cause), (outcome, cause), "{text}");
    }
    assert_reads(&othello("[Result \"1-0\"] 1. f5 0-1"), &["!disagree"], "two results");
    let quest = only(&text("quest.json"));
    assert_eq!((quest.moves.len(), quest.heading.players.unwrap()[0].as_str()), (44, "North"));
    assert_eq!([text("dealt.pgn"), text("resigns.pgn")].map(|it| only(&it).heading.dealt), [8, 0]);
}

#[test]
fn text_that_does_not_decode_is_refused() {
    assert_reads(&blacks(&file("latin1.pgn")), &["!--encoding"; 2], "names");
    for bad in [&b"f5d6 # caf\xE9"[..], b"Black: B\xE4r\nf5d6", b"[Event \"a\"]\n1. f5 {\xE9} *"] {
        assert_reads(
            &blacks(&[bad, b"\n\nBlack: Ann\nf5"].concat()),
            &["!--encoding", "Ann"],
            "it",
        );
    }
    let japanese = file("shift-jis.sgf");
    let record = othello_in(source(&japanese)).remove(0).unwrap();
    assert_eq!(
        (record.end().to_move(), record.tree[48].comment.as_deref()),
        (Side::X, Some("可能"))
    );
    let other = "(;GM[2]PB[é];B[f5])".as_bytes();
    assert_reads(&blacks(&[&japanese, other].concat()), &["North", "!--encoding"], "two encodings");
}

#[test]
fn comments_and_variations_are_kept_as_a_tree() {
    for text in [
        "[Event \"a\"] {Start} 1. f5 {good} d6 ({or} 1... f6 (1... f4) 2. e6) 2. c3 *",
        "(;GM[2]C[Start];B[f5]C[good](;W[d6];B[c3])(;C[or]W[f6];B[e6])(;W[f4]))",
    ] {
        let record = only(text);
        let line = |last: usize| {
            let nodes = std::iter::successors(Some(last), |&at| record.tree[at].parent);
            let moves =
                nodes.fold(String::new(), |line, at| format!("{}{line}", record.tree[at].mv));
            moves + record.tree[last].comment.as_deref().unwrap_or_default()
        };
        let mut lines: Vec<_> = (0..record.tree.len()).map(line).collect();
        lines.sort();
        assert_eq!(lines, ["f5d6", "f5d6c3", "f5f4", "f5f6e6", "f5f6or", "f5good"], "{text}");
        assert_eq!(
            (record.end(), record.heading.comment.as_deref()),
            (only("f5d6c3").end(), Some("Start"))
        );
    }
    let passed = only("(;GM[2]FEN[OX--OX---------- X](;W[c1])(;W[c2]))");
    assert_eq!(
        passed.tree.iter().map(|it| it.parent).collect::<Vec<_>>(),
        [None, Some(0), Some(0)]
    );
    assert_reads(&othello("1. f5 d6 (1... a1)"), &["!in a variation, move 2, a1"], "a variation");
}

/// Puts each of `intruders` between any two words or lines of `files`. If nothing is refused, the
/// games must be as they were, or a move must have been played, or it stands in a name or a comment.
fn assert_right_or_refused<G: Notation>(
    files: &[&str],
    [moves, settings, words]: [&[&str]; 3],
    read: impl Fn(&[u8]) -> Found<G>,
) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let summary = |found: Found<G>| -> Option<(Vec<String>, String)> {
        let records = found.into_iter().collect::<Result<Vec<_>, _>>().ok()?;
        let line = |it: &Record<G>| {
            let moves = it.moves.iter().map(|&mv| it.game.format_move(mv) + " ");
            it.game.format_position(&it.start) + " " + &moves.collect::<String>()
        };
        let texts = records.iter().map(|it| {
            let comments: Vec<_> = it.tree.iter().map(|node| &node.comment).collect();
            format!("{:?} {comments:?}", it.heading)
        });
        Some((records.iter().map(line).collect(), texts.collect()))
    };
    for file in files {
        let (games, _) = summary(read(file.as_bytes())).unwrap_or_else(|| panic!("{file}"));
        let gaps: Vec<_> = file
            .match_indices([' ', '\n', ';', ','])
            .map(|it| it.0)
            .chain([0, file.len()])
            .collect();
        for _ in 0..400 {
            let (kind, at) = (rng.random_range(0..3), *gaps.choose(&mut rng).unwrap());
            let intruder = *[moves, settings, words][kind].choose(&mut rng).unwrap();
            let is_own_line =
                (at == 0 || file[at..].starts_with('\n') || at == file.len()) && rng.random();
            let gap = if is_own_line { "\n" } else { [" ", "  "].choose(&mut rng).unwrap() };
            let changed = format!(
                "{}{gap}{intruder}{}{}",
                &file[..at],
                if at == 0 { gap } else { "" },
                &file[at..]
            );
            let Some((found, texts)) = summary(read(changed.as_bytes())) else { continue };
            let count = |games: &[String]| games.concat().matches(' ').count();
            let is_kept = found == games && texts.contains(intruder);
            let is_right = match kind {
                0 => is_kept || count(&found) > count(&games),
                1 => is_kept,
                _ => found == games,
            };
            assert!(is_right, "{changed}\n{found:?}");
        }
    }
}

#[test]
fn a_move_a_setting_or_a_word_put_anywhere_is_read_or_refused() {
    let (settings, words) =
        (["MayFly = false", "Variant: Anti", "pieces=10"], ["oops", "Sent today"]);
    let files = [
        "Club night\nf5d6c3d3c4\nf5 f6 e6 f4\n\nTiger: f5d6c3",
        "1. f5 d6\n2. c3 d3\n3. c4 f4 1-0\n\n1. f5 f6 2. e6",
        "[Black \"Ann Lee\"]\n[White \"Bob\"]\n\n1. f5 d6 {so far} 2. c3\nd3 *\n\n[Black \"Eve\"]\n1. f5 *",
        "(;GM[2] PB[Ann]\n;B[f5];W[d6]C[a b];B[c3])\n(;GM[Othello]TY[8] B[f5] W[d6];)",
        "black,moves\nAnn,f5 d6 c3\nBob,f5f6e6",
        "Black: Ann\nMoves: f5d6\nc3d3",
        "-----OX--XO----- X; b1:-10;\n-----OX--XO----- X b1 a1",
    ];
    assert_right_or_refused(&files, [&["c4", "f5 d6", "d3"], &settings, &words], |it| {
        othello_in(source(it))
    });
    let nine = Arc::new(Morris::preset("nine").unwrap());
    let files = [
        "Club night\nd2 d6 b2 f4 f2 xd6 d6\na1 a4",
        "1. d2 d6\n2. b2 f4\n3. f2xd6 d6",
        "d2\nd6\nb2\nf4",
        "[White \"Ann\"]\n\n1. d2 d6 2. b2 f4 0-1",
        "O*O*****/*@**@***/@*****O* w m s 3 0 3 0 0 0 0 1\nwhite:d2 black:d6 hand:8,8",
    ];
    assert_right_or_refused(&files, [&["g7", "g1 g4"], &settings, &words], |it| {
        mill_in(&nine, source(it))
    });
}
