//! The libraries as a stranger meets them. The tutorial's own tests are those of `src/main.rs`.

use std::process::Command;

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

/// Crates of terminals, the web and MPI.
const UNWANTED: [&str; 14] = [
    "anstream",
    "axum",
    "clap",
    "console",
    "crossterm",
    "ctrlc",
    "http",
    "hyper",
    "indicatif",
    "mpi",
    "mpi-sys",
    "rustyline",
    "tiny_http",
    "tokio",
];

#[track_caller]
fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn blocks(heading: &str) -> impl Iterator<Item = &'static str> {
    TUTORIAL.split("```").filter_map(move |block| block.strip_prefix(heading))
}

#[test]
fn the_tutorial_runs() {
    let text = printed(&mut Command::new(env!("CARGO_BIN_EXE_tutorial")));
    assert!(text.starts_with("win by Some(6), from pit Some(3)"), "{text}");
}

#[test]
fn the_tutorials_game_has_thirty_lines() {
    assert!(blocks("rust\n").next().unwrap().lines().count() <= 30);
}

#[test]
fn the_tutorials_last_section_quotes_the_example() {
    let example = include_str!("../../../crates/cli/examples/kalah.rs");
    let excerpts: Vec<_> = blocks("rust,excerpt\n").collect();
    assert_eq!(excerpts.len(), 2);
    excerpts.iter().for_each(|excerpt| assert!(example.contains(excerpt), "{excerpt}"));
}

#[test]
fn the_libraries_need_no_terminal_web_or_mpi() {
    let packages =
        "-p bestmove-hashtable -p bestmove-solver-core -p bestmove-games -p bestmove-analysis";
    let arguments = format!("tree --offline {packages} --edges no-dev --prefix none");
    let tree = printed(Command::new(env!("CARGO")).args(arguments.split(' ')));
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"thiserror"), "{tree}");
    assert_eq!(UNWANTED.iter().find(|name| crates.contains(name)), None);
}
