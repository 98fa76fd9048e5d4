//! `morris referee`, `morris stats` and `morris rules`.

use insta::assert_snapshot;
use serde_json::json;

use crate::run::{feed, fields, json, run, transcript};

#[test]
fn text_for_people() {
    assert_snapshot!(transcript(&[
        "morris stats",
        "morris referee pendus- opt 2 --seed 1",
        "morris referee alldiag- opt90 200 --games 100 --seed 1",
    ]));
}

#[test]
fn refusals() {
    assert_snapshot!(transcript(&[
        "morris referee nodaig+ opt",
        "morris referee nodiag best",
        "morris referee nodiag opt many",
        "morris referee achi opt --memory 10K",
        "morris stats --rules achi --memory 10K",
        "morris rules mine",
    ]));
}

#[test]
fn the_census_has_its_known_values() {
    for (rules, counts) in [
        ("--rules nodiag", [5390, 2877, 1201, 1312]),
        ("--rules centerdiag --threads 1", [5390, 2997, 1185, 1208]),
        ("--rules alldiag --threads 3", [5390, 2914, 900, 1576]),
        ("pendus", [5390, 3334, 1084, 972]),
    ] {
        let census = json(&format!("morris stats {rules}"));
        assert_eq!(fields(&census, "positions win loss draw"), json!(counts), "{rules}");
    }
}

#[test]
fn our_player_gets_at_least_the_value_of_the_game() {
    let tally = |line: &str| {
        let standing = json(&format!("morris referee {line} --games 50 --seed 1"));
        ["wins", "losses", "draws"].map(|name| standing[name].as_u64().unwrap())
    };
    for opponent in ["opt", "opt90", "random"] {
        assert_eq!(tally(&format!("achi {opponent} 11")), [50, 0, 0]);
        for drawn in ["alldiag+", "pendus-", "--bar-center nodiag-"] {
            let [wins, losses, _] = tally(&format!("{drawn} {opponent}"));
            assert_eq!((wins == 0, losses), (opponent == "opt", 0), "{drawn} {opponent}");
        }
    }
    assert_eq!(tally("nodiag- opt 9"), [0, 50, 0]);
    assert_eq!(tally("nodiag- opt 8"), [0, 0, 50]);
}

#[test]
fn the_opponent_may_come_from_standard_input() {
    let run = feed("morris referee nodiag+ stdin 3 --json", "b2\n\n A1\r\n").exits(0);
    assert_eq!(fields(&run.objects()[0], "games draws"), json!([1, 1]));
    assert!(run.stderr.contains("Illegal move 'b2': b2 is taken."), "{run:?}");
    assert!(run.stderr.contains("2. black (opponent): a1"), "{run:?}");
    let cut_short = feed("morris referee nodiag- stdin --games 3", "b2\n").exits(0).stdout;
    assert!(cut_short.contains("unfinished after 2 plies") && cut_short.contains("in 0 games"));
}

#[test]
fn a_printed_preset_can_be_edited_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let preset = run("morris rules centerdiag").exits(0).stdout;
    let with_pieces = |pieces: &str| {
        std::fs::write(&path, preset.replace("pieces = 3", pieces)).unwrap();
        run(&format!("morris referee '{}-' opt 11 --json", path.display()))
    };
    assert_eq!(with_pieces("pieces = 4").exits(0).objects()[0]["losses"], 1);
    let refusal = with_pieces("pieces = 5").exits(2).stderr;
    assert!(refusal.contains("mine.toml, line 21: there are more pieces than points"), "{refusal}");
}
