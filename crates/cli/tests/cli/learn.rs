//! The learner, and the file that keeps its dictionary.

use std::fs;

use bestmove_games::tictactoe::{Experience, Mark, Square};
use insta::assert_snapshot;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{Run, command, fields, json, run, transcript};

/// An empty folder to learn in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn start(&self, options: &str) -> std::process::Child {
        command(&format!("tictactoe learn {options}")).current_dir(&self.0).spawn().unwrap()
    }

    fn learn(&self, options: &str) -> Run {
        self.start(options).wait_with_output().unwrap().into()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let names = fs::read_dir(&self.0).unwrap().flatten().map(name);
        names.filter(|name| cfg!(unix) || !name.ends_with(".lock")).collect()
    }

    /// Every game passes through one board with a single O.
    fn games_in(&self, name: &str) -> u64 {
        let stored = Experience::from_bytes(self.read(name).as_bytes()).unwrap();
        let first_moves = stored.dictionary.iter().filter(|(key, _)| {
            Square::all().filter(|&square| key.board().mark(square) == Some(Mark::O)).count() == 1
        });
        first_moves.map(|(_, history)| history.tally().total()).sum()
    }
}

#[test]
fn the_history_and_the_report() {
    let lines = ["tictactoe learn -h --seed 2", "tictactoe learn -18000 --seed 1"];
    assert_snapshot!(transcript(&lines));
}

#[test]
fn bad_options() {
    let lines = ["-1.5", "--games -3", "-5 --games 6", "--plot configs.txt"]
        .map(|options| format!("tictactoe learn {options}"));
    assert_snapshot!(transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn the_json_adds_up_and_repeats_with_the_seed() {
    let report = json("tictactoe learn -h -200 --no-symmetry --seed 7");
    let number = |value: &Value| value.as_f64().unwrap();
    let results = ["smart_wins", "random_wins", "ties"].map(|name| number(&report[name]));
    assert_eq!((number(&report["games"]), results.iter().sum()), (200.0, 200.0));
    let table = &report["table"];
    assert_eq!(number(&table["load_factor"]), number(&table["entries"]) / number(&table["slots"]));
    let board = report["first_move"]["board"].as_str().unwrap();
    assert_eq!(json(&format!("tictactoe {board}"))["to_move"], "X");

    let again = json("tictactoe learn --games 200 --no-symmetry --seed 7");
    let names = "smart_wins ties table first_move";
    assert_eq!(fields(&again, names), fields(&report, names));
    assert_eq!(fields(&json("tictactoe learn -0"), "games first_move"), json!([0, null]));
    assert!(run("tictactoe learn --help").exits(0).stdout.contains("Examples:"));
}

#[test]
fn only_s_and_store_keep_the_dictionary() {
    let folder = Folder::new();
    folder.learn("-10").exits(0);
    assert!(folder.names().is_empty());
    folder.learn("-s -18000 --seed 1").exits(0);
    let trained = &folder.learn("-s -200 --seed 2 --json").exits(0).objects()[0];
    assert!(trained["smart_wins"].as_u64() > Some(175), "{trained}");
    assert_eq!(
        (folder.names(), folder.games_in("configs.txt")),
        (vec!["configs.txt".into()], 18_200)
    );
    folder.learn("--store other.txt -5").exits(0);
    assert_eq!((folder.games_in("other.txt"), folder.games_in("configs.txt")), (5, 18_200));
}

#[test]
fn runs_side_by_side_lose_nothing() {
    let folder = Folder::new();
    let runs: Vec<_> = (0..8).map(|_| folder.start("-s -3000")).collect();
    for child in runs {
        Run::from(child.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!((folder.names().len(), folder.games_in("configs.txt")), (1, 24_000));
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_alone() {
    let folder = Folder::new();
    folder.learn("-s -50").exits(0);
    let whole = folder.read("configs.txt");
    for (content, options, cause) in [
        (whole.as_str(), "-s --no-symmetry", "leave out --no-symmetry"),
        (&whole[..whole.rfind("end").unwrap()], "-s", "cut off"),
        (&whole.replacen(" 2\n", " 9\n", 1), "-s", "line 1: this is version 9"),
        (&whole.replacen(" 0 ", " 7 ", 1), "-s", "line 3: the checksum does not match"),
        ("milk\neggs\n", "-s", "line 1: a dictionary starts with"),
    ] {
        fs::write(folder.0.path().join("configs.txt"), content).unwrap();
        let Run { stdout, stderr, .. } = folder.learn(options).exits(1);
        assert!(stderr.contains("configs.txt") && stderr.contains(cause), "{stderr}");
        assert_eq!((stdout.as_str(), folder.read("configs.txt").as_str()), ("", content));
    }
}

#[test]
fn a_plot_that_fails_or_a_closed_pipe_loses_no_games() {
    let folder = Folder::new();
    assert!(folder.learn("-s -7 --plot missing/curve.svg").exits(1).stdout.contains("7 games"));
    assert_eq!(folder.games_in("configs.txt"), 7);
    let mut child = folder.start("-s -h -999999999");
    drop(child.stdout.take());
    Run::from(child.wait_with_output().unwrap()).exits(0);
    assert!(folder.games_in("configs.txt") > 7);
}

#[test]
fn the_plot_has_both_levels_for_any_number_of_games() {
    let folder = Folder::new();
    for games in [0, 1, 5000] {
        folder.learn(&format!("-{games} --plot curve.svg")).exits(0);
        let svg = folder.read("curve.svg");
        assert!(svg.starts_with("<svg") && svg.contains("93.86%") && svg.contains("28.81%"));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_learned() {
    let folder = Folder::new();
    let store = folder.0.path().join("kept.txt");
    let line = format!("tictactoe learn -h -999999999 --json --store '{}'", store.display());
    let run = crate::process::interrupted(&line, "", |child| child.stderr.as_mut().unwrap());
    assert_eq!(run.objects()[0]["games"], folder.games_in("kept.txt"));
    assert!(folder.games_in("kept.txt") > 0);
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let target = folder.0.path().join("target.txt");
    fs::write(&target, "").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, folder.0.path().join("configs.txt")).unwrap();
    folder.learn("-s -3").exits(0);
    assert_eq!(folder.games_in("target.txt"), 3);
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_script_may_set_the_threads() {
    assert_eq!(crate::run::json("tictactoe learn -3 --threads 1")["games"], 3);
}
