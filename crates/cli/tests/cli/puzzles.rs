use serde_json::{Value, json};

use crate::club::{Club, small_game};
use crate::run::{feed, fields};

fn games() -> String {
    (0..12).map(|seed| small_game(["Ann", "Bob"], seed)).collect()
}

fn puzzles(line: &str, file: &str) -> Vec<Value> {
    feed(&format!("{line} - --json"), file).exits(0).objects()
}

#[test]
fn each_has_one_winning_move_and_the_missed_come_first() {
    let found = puzzles("othello puzzles", &games());
    let positions: String = found.iter().map(|it| format!("{it}\n")).collect();
    let solved = puzzles("othello --all", &positions);
    assert!(found.len() > 9 && found.len() == solved.len());
    for (puzzle, solved) in found.iter().zip(&solved) {
        let moves = solved["moves"].as_array().unwrap();
        let wins: Vec<_> = moves.iter().filter(|it| it["outcome"] == "win").collect();
        assert!(wins.len() == 1 && moves.len() > 1, "{solved}");
        assert_eq!(fields(puzzle, "best_move score"), fields(wins[0], "move score"));
        assert_eq!(puzzle["missed"], puzzle["played"] != puzzle["best_move"]);
    }
    let is_found: Vec<_> = found.iter().map(|it| it["missed"] == false).collect();
    assert!(is_found.is_sorted() && is_found.first() != is_found.last());

    let few = puzzles("othello puzzles --count 2", &games());
    assert!(few.iter().map(|it| &it["position"]).eq(found[..2].iter().map(|it| &it["position"])));
    let at_seven = puzzles("othello puzzles --empties 7 --player bob", &games());
    let fits = |it: &Value| {
        it["position"].as_str().unwrap().matches('-').count() == 7 && it["to_move"] == "O"
    };
    assert!(!at_seven.is_empty() && at_seven.iter().all(fits));
}

#[test]
fn puzzles_that_outgrow_the_memory_are_refused_or_cut_down_to_the_count() {
    let games: String = (2..500).map(|pile| format!("{pile} 1\n")).collect();
    let line = "nim puzzles - --threads 1 --json";
    let refusal = feed(&format!("{line} --memory 200K"), &games).exits(1).stderr;
    assert!(refusal.contains("--count"), "{refusal}");
    let first = |memory: &str| {
        let found = feed(&format!("{line} --count 3 --memory {memory}"), &games).exits(0).objects();
        found.iter().map(|it| it["position"].clone()).collect::<Vec<_>>()
    };
    assert_eq!((first("200K").len(), first("200K")), (3, first("64M")));
}

#[test]
fn a_mirror_image_is_a_repeat() {
    let turned = |symbol: char| match symbol {
        'a'..='d' => char::from(b'a' + b'd' - symbol as u8),
        '1'..='4' => char::from(b'1' + b'4' - symbol as u8),
        _ => symbol,
    };
    let turn_move = |word: &str| {
        if word.trim().len() == 2 { word.chars().map(turned).collect() } else { word.to_owned() }
    };
    let images: String = games().split_inclusive([' ', '\n']).map(turn_move).collect();
    for (line, game, image) in [
        ("othello puzzles", games(), images),
        ("tictactoe puzzles", "a1 b2 a2 c1 b1\n".into(), "c1 b2 c2 a1 b1\n".into()),
        ("morris puzzles", "b2 a1 c3 a3 b1\n".into(), "b2 c3 a1 a3 c2\n".into()),
    ] {
        let count = puzzles(line, &game).len();
        assert!(count > 0, "{line}");
        assert_eq!(
            [puzzles(line, &image).len(), puzzles(line, &(game + &image)).len()],
            [count; 2]
        );
    }
}

#[test]
fn the_output_is_a_drill_and_the_sheet_ends_with_the_answers() {
    let club = Club::with(&[("a.pgn", games().as_bytes())]);
    let drill = club.run("othello puzzles a.pgn --count 2 --sheet a.html").exits(0).stdout;
    let found = club.run("othello puzzles a.pgn --count 2 --json").objects();
    let sheet = club.read("a.html");
    let (diagrams, answers) = sheet.split_once("<h2>Answers").unwrap();
    assert_eq!((diagrams.matches("<svg").count(), answers.matches("<svg").count()), (2, 0));
    for puzzle in &found {
        let answer =
            format!("<b>{}</b> wins by {}", puzzle["best_move"].as_str().unwrap(), puzzle["score"]);
        assert!(answers.contains(&answer), "{answers}");
    }
    assert!(club.run("othello puzzles a.pgn --sheet a.pgn").exits(2).stderr.contains("replace"));

    // Any square that is not legal only gets a new prompt, so this plays each position out.
    let squares =
        (1..=4).flat_map(|row| "abcd".chars().map(move |column| format!("{column}{row}\n")));
    let typed = (squares.collect::<String>() + "pass\n").repeat(20);
    let club = Club::with(&[("drill.txt", drill.as_bytes())]);
    let played = club.feed("othello play drill.txt --json", &typed).exits(0).objects();
    let starts = |all: &[Value]| all.iter().map(|it| it["position"].clone()).collect::<Value>();
    assert_eq!((starts(&played), &played[1]["games"]), (starts(&found), &json!(2)));
}
