//! Games from rules files, the built-in ones and a user's.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::run::{Run, command, fields, pipe, run};

/// The first player wins by the centre.
const PAIRS: &str = r#"name = "Pairs"
size = 3
moves = [{ place = "anywhere" }]
ends = [{ line = 2, mover = "wins" }]
blocked = "draws"
"#;

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        Self(folder)
    }

    fn run(&self, line: &str) -> Run {
        let mut command = command(line);
        command.current_dir(&self.0);
        pipe(command, "")
    }

    fn fields(&self, line: &str, names: &str) -> serde_json::Value {
        fields(&self.run(&format!("{line} --json")).exits(0).objects()[0], names)
    }
}

#[test]
fn every_game_is_listed_and_the_help_tells_of_rules_files_once() {
    let games = run("games --json").exits(0).objects();
    assert_eq!(games.len(), 29);
    let (help, list) = (run("--help").exits(0).stdout, run("games").exits(0).stdout);
    let completions = run("completions fish").exits(0).stdout;
    for game in &games {
        let [name, about] = ["game", "about"].map(|field| game[field].as_str().unwrap());
        assert!(!about.is_empty() && list.lines().any(|line| line.starts_with(name)), "{name}");
        assert!(help.contains(name) && completions.contains(name), "{name}");
    }
    assert!(help.lines().count() < 45, "{help}");
    assert!(run("help mnk").exits(0).stdout.contains("--line"));
    assert!(run("hexx").exits(2).stderr.contains("'hex'"));
}

#[test]
fn a_printed_file_is_the_same_game_until_it_is_edited() {
    let text = run("hex rules").exits(0).stdout;
    let answer =
        |text: &str| Folder::with("hex.toml", text).fields("./hex.toml --size 3", "game outcome");
    assert_eq!(answer(&text), json!(["hex", "win"]));
    assert_eq!(answer(&text.replace(r#""wins""#, r#""loses""#)), json!(["hex.toml", "loss"]));
}

#[test]
fn every_verb_takes_a_users_file() {
    let folder = Folder::with("pairs.toml", PAIRS);
    fs::write(folder.0.path().join("games.txt"), "a1 b2 c3 b1\n").unwrap();
    assert_eq!(folder.fields("pairs.toml", "game outcome plies"), json!(["pairs", "win", 3]));
    assert_eq!(folder.fields("./pairs.toml perft --depth 2 --width 4", "nodes"), json!([132]));
    assert_eq!(folder.fields("./pairs.toml cluster", "outcome"), json!(["win"]));
    for verb in
        ["play", "review games.txt", "puzzles games.txt", "tree --depth 1", "table --size 2"]
    {
        folder.run(&format!("./pairs.toml {verb}")).exits(0);
    }
    assert_eq!(folder.run("./pairs.toml rules").exits(0).stdout, PAIRS);
    assert!(
        folder.run("./pairs.toml --help").exits(0).stdout.contains("bestmove ./pairs.toml --all")
    );
}

#[test]
fn a_proof_carries_its_rules_and_cannot_borrow_a_name() {
    let folder = Folder::with("pairs.toml", PAIRS);
    folder.run("./pairs.toml prove --out pairs.proof").exits(0);
    fs::remove_file(folder.0.path().join("pairs.toml")).unwrap();
    assert_eq!(folder.fields("check pairs.proof", "game at_least"), json!(["pairs", 1]));

    let proof = fs::read_to_string(folder.0.path().join("pairs.proof")).unwrap();
    let renamed = Folder::with("hex.proof", proof.replace(r#""pairs""#, r#""hex""#));
    assert_eq!(renamed.fields("check hex.proof", "game"), json!(["hex.toml"]));
    Folder::with("other.proof", proof.replace("wins", "loses")).run("check other.proof").exits(1);
}

#[test]
fn no_output_replaces_the_rules_file() {
    let folder = Folder::with("pairs.toml", PAIRS);
    fs::copy(folder.0.path().join("pairs.toml"), folder.0.path().join("pairs.svg")).unwrap();
    for line in
        ["./pairs.toml prove --out pairs.toml", "./pairs.svg tree --depth 1 --out pairs.svg"]
    {
        folder.run(line).exits(2);
    }
    for name in ["pairs.toml", "pairs.svg"] {
        assert_eq!(fs::read_to_string(folder.0.path().join(name)).unwrap(), PAIRS);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_line() {
    let folder = Folder::with("pairs.toml", PAIRS.replace("anywhere", "anywere"));
    for line in ["./pairs.toml", "serve --port 0 pairs.toml"] {
        let refusal = folder.run(line).exits(2).stderr;
        assert!(
            refusal.contains("pairs.toml, line 3: ") && refusal.contains("anywhere"),
            "{refusal}"
        );
    }
    assert!(folder.run("./none.toml").exits(2).stderr.contains("./none.toml: cannot read it"));
    let large = Folder::with("large.toml", "#".repeat(1 << 22));
    assert!(large.run("large.toml").exits(2).stderr.contains("a rules file has at most"));
}

#[test]
fn a_file_is_decoded_as_any_other() {
    let bytes: Vec<u8> = PAIRS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with("pairs.toml", &bytes);
    assert!(folder.run("./pairs.toml").exits(2).stderr.contains("--encoding"));
    for option in ["--encoding utf-16le", "--encoding=utf-16le"] {
        assert_eq!(folder.run(&format!("./pairs.toml rules {option}")).exits(0).stdout, PAIRS);
    }
    Folder::with("pairs.toml", [&[0xFF, 0xFE], &bytes[..]].concat()).run("./pairs.toml").exits(0);
}
