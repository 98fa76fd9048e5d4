//! The libraries as a stranger uses them: from a new crate outside the workspace, whose code is
//! the tutorial's.

use std::fs;
use std::path::Path;
use std::process::Command;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

const OTHER_LIBRARIES: &str = "
#[test]
fn the_other_libraries_work() {
    let solution = bestmove_games::takeaway::Takeaway::new(0).solver().solve(&20).unwrap();
    let mut table = bestmove_hashtable::Map::new();
    table.insert(20, solution.best_move);
    assert_eq!(table.get(&20), Some(&Some(3)));
}
";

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

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn rust_blocks() -> impl Iterator<Item = &'static str> {
    TUTORIAL.split("```").filter_map(|block| block.strip_prefix("rust\n"))
}

#[track_caller]
fn cargo(folder: &Path, arguments: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("--offline").args(arguments.split(' ')).current_dir(folder);
    // Kept from run to run, so that the dependencies are built once.
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch"));
    let output = cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "cargo {arguments}:\n{stdout}{stderr}");
    stdout.into_owned()
}

#[test]
fn the_tutorial_runs_in_a_crate_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| workspace().join("crates").join(name);
    let manifest = format!(
        r#"package = {{ name = "kalah", edition = "2024" }}
        [workspace]
        [dependencies]
        bestmove-games = {{ path = {:?}, default-features = false, features = ["takeaway"] }}
        bestmove-hashtable.path = {:?}
        bestmove-solver-core.path = {:?}"#,
        path("games"),
        path("hashtable"),
        path("solver-core"),
    );
    let program: String = rust_blocks().chain([OTHER_LIBRARIES]).collect();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/main.rs"), &program).unwrap();
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(workspace().join("Cargo.lock"), folder.path().join("Cargo.lock")).unwrap();

    assert!(cargo(folder.path(), "run").starts_with("win by Some(6), from pit Some(3)"));
    let passed = format!("ok. {} passed", program.matches("#[test]").count());
    assert!(cargo(folder.path(), "test").contains(&passed));
}

#[test]
fn the_tutorials_game_has_thirty_lines() {
    assert!(rust_blocks().next().unwrap().lines().count() <= 30);
}

#[test]
fn the_tutorials_last_section_quotes_the_example() {
    let example = fs::read_to_string(workspace().join("crates/cli/examples/kalah.rs")).unwrap();
    let excerpts: Vec<_> =
        TUTORIAL.split("```").filter_map(|block| block.strip_prefix("rust,excerpt\n")).collect();
    assert_eq!(excerpts.len(), 2);
    excerpts.iter().for_each(|excerpt| assert!(example.contains(excerpt), "{excerpt}"));
}

#[test]
fn the_libraries_need_no_terminal_web_or_mpi() {
    let packages =
        "-p bestmove-hashtable -p bestmove-solver-core -p bestmove-games -p bestmove-analysis";
    let tree = cargo(workspace(), &format!("tree {packages} --edges no-dev --prefix none"));
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"thiserror"), "{tree}");
    assert_eq!(UNWANTED.iter().find(|name| crates.contains(name)), None);
}
