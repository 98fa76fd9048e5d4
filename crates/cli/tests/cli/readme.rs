//! The README's examples.

use std::fs;

use tempfile::TempDir;

use crate::run::{Run, command, pipe, without_cost};

const README: &str = include_str!("../../../../README.md");

/// A folder with the files that the examples name.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let start = "BO[4 -----O*--*O----- *]";
    for (name, text) in [
        ("suite.obf", "-----OX--XO----- X; a2:-10;".to_owned()),
        ("games.pgn", "[Black \"Ann\"]\n1. f5 d6 2. c3 d3 1-0".into()),
        ("game.ggf", format!("(;GM[Othello]TY[4]{start}B[a2]W[a1]B[c4]W[d2];)")),
        (
            "club.pgn",
            "[Black \"Ann\"]\n[White \"Bob\"]\n[FEN \"-----OX--XO----- X\"]\n1. a2 a1 *".into(),
        ),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    // A rules file begins with a comment that names it.
    for text in README.split("```").filter_map(|block| block.strip_prefix("toml\n")) {
        let name = text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn run_in(folder: &TempDir, line: &str) -> Run {
    let mut command = command(line);
    command.current_dir(folder);
    pipe(command, "")
}

#[test]
fn each_command_prints_what_is_shown() {
    let (folder, mut shown) = (folder(), 0);
    for example in README.split("```").filter_map(|block| block.strip_prefix("\n$ bestmove ")) {
        let (line, expected) = example.split_once('\n').unwrap();
        let printed = run_in(&folder, line).exits(0).stdout;
        assert_eq!(without_cost(&printed), without_cost(expected), "{line}");
        shown += 1;
    }
    assert!(shown >= 3, "only {shown} examples were found");
}

#[test]
fn each_command_of_the_table_works() {
    let rows = README.lines().filter_map(|row| row.strip_prefix("| `bestmove ")?.split('`').next());
    let (folder, rows) = (folder(), rows.collect::<Vec<_>>());
    for line in &rows {
        // A whole database takes minutes.
        let part = if line.contains(" build ") { " --up-to 6 --db endings" } else { "" };
        run_in(&folder, &format!("{line}{part}")).exits(0);
    }
    assert!(rows.len() >= 10, "only {} examples were found", rows.len());
}
