//! Takeaway and nim beyond the reach of search.

use serde_json::json;

use crate::run::{feed, fields, json, run};

#[test]
fn method_says_how_a_heap_was_solved() {
    for (line, expected) in [
        ("takeaway 1000 --take 1,3,4 --last-wins", json!(["search", "win", "4"])),
        ("takeaway 1000 --take 1,3,4 --last-wins --memory 1K", json!(["grundy", "win", "4"])),
        ("takeaway 1000000000000000000 --take 1,3,4", json!(["grundy", "loss", "1"])),
        ("takeaway 1000000000000000000 --take 1,3,4 --last-wins", json!(["grundy", "win", "1"])),
        ("takeaway 18446744073709551615", json!(["grundy", "win", "2"])),
        ("nim 3 4 5", json!(["search", "win", "0:2"])),
        ("nim 3000 4000 5000", json!(["theorem", "win", "2:3952"])),
        ("nim 18446744073709551615 18446744073709551615", json!(["theorem", "loss", "0:1"])),
        ("nim 1 1 1000000 --misere --time 5", json!(["theorem", "win", "2:999999"])),
    ] {
        let answer = json(line);
        assert_eq!(fields(&answer, "method outcome best_move"), expected, "{line}");
        assert_eq!(answer["exact"], true);
    }
}

#[test]
fn every_move_of_a_huge_heap_has_its_value() {
    let winners = |line| {
        let moves = json(line)["moves"].as_array().unwrap().clone();
        let wins = moves.iter().filter(|it| it["outcome"] == "win").map(|it| it["move"].clone());
        json!([moves.len(), wins.collect::<Vec<_>>()])
    };
    assert_eq!(winners("takeaway 1000000000000000000 --all"), json!([3, ["3"]]));
    assert_eq!(winners("nim 3000 4000 5000 --all"), json!([12_000, ["2:3952"]]));
    assert!(run("nim 100001 --all").exits(2).stderr.contains("too many"));
}

#[test]
fn the_computer_wins_from_huge_piles() {
    let input = "hint\n0:1\n1:999999999999999999\n";
    let game = feed("nim play 1000000000000000000 1000000000000000000 --games 1", input).exits(0);
    for words in ["loss. One best move", "take 1 stone from pile 1", "The computer wins."] {
        assert!(game.stdout.contains(words), "{words}: {}", game.stdout);
    }
}
