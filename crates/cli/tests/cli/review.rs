//! Reviews of Othello games.

use insta::assert_snapshot;
use serde_json::json;

use crate::run::{Run, command, feed, fields, json, run};

/// Both players give discs away, and X must pass near the end.
const GAME: &str = "(;GM[Othello]PB[<left>]PW[right]TY[4]B[a2]W[a1]B[c4]W[d2]B[d1]W[d4]B[d3]W[a3]B[b1]W[c1]W[b4]B[a4];)";

#[test]
fn text_for_people() {
    let shown = |line: &str| {
        let stdout = run(&format!("othello review {line} --threads 1")).exits(0).stdout;
        stdout[..stdout.find("Reviewed:").unwrap()].to_owned()
    };
    assert_snapshot!(
        shown(&format!("'{GAME}'")) + &shown("--size 4 a2a3c4a1 --empties 10 --depth 2")
    );
}

#[test]
fn proved_losses_add_up_to_the_result() {
    let review = json(&format!("othello review '{GAME}'"));
    let [x, o] = [0, 1].map(|side| review["players"][side]["exact_loss"].as_i64().unwrap());
    assert_eq!(fields(&review, "result complete"), json!([-10 - x + o, true]));
    for mv in review["moves"].as_array().unwrap() {
        let solved =
            json(&format!("othello --position '{}' --all", mv["position"].as_str().unwrap()));
        let played = solved["moves"].as_array().unwrap().iter().find(|it| it["move"] == mv["move"]);
        assert_eq!(
            fields(mv, "best_score score exact"),
            json!([solved["score"], played.unwrap()["score"], true])
        );
    }
}

#[test]
fn estimates_end_where_empties_says() {
    let review = json(&format!("othello review '{GAME}' --empties 5 --depth 1"));
    for mv in review["moves"].as_array().unwrap() {
        assert_eq!(mv["exact"], mv["empties"].as_u64() <= Some(5), "{mv}");
    }
}

#[test]
fn each_game_of_a_file_is_reviewed() {
    let run = feed("othello review - --json", format!("{GAME}\nf5f5\n-----OX--XO----- X\n{GAME}"))
        .exits(2);
    assert_eq!(run.objects().iter().map(|it| it["file_line"].clone()).collect::<Vec<_>>(), [1, 4]);
    assert!(
        run.stderr.contains("line 2: move 2, f5")
            && run.stderr.contains("line 3: there are no moves")
    );
}

#[test]
fn the_plot_is_of_one_game_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("games.ggf"), GAME.repeat(2)).unwrap();
    let review = |options: &str| {
        let mut command =
            command(&format!("othello review games.ggf --empties 6 --depth 1 {options}"));
        Run::from(command.current_dir(&folder).output().unwrap())
    };
    assert!(review("--plot a.svg").exits(2).stderr.contains("--game N"));
    assert!(review("--game 1 --plot no/a.svg").exits(2).stderr.contains("no such folder"));
    review("--game 1 --plot games.ggf").exits(2);
    assert_eq!(read("games.ggf"), GAME.repeat(2));
    review("--game 2 --plot a.svg").exits(0);
    let svg = read("a.svg");
    assert!(
        ["<svg", "&lt;left&gt;", "estimated", "proved"].iter().all(|it| svg.contains(it)),
        "{svg}"
    );
}
