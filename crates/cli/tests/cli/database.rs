//! `build`, `stats` and `--db` for every game.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::run::{feed, fields, json, run};

const COUNTS: &str = "positions win loss draw longest_win longest_loss distances";
/// Three men's morris, which is stored by its ranks.
const THREE: &str = "size = 3\nhand = 3\nblocked = 'loses'\n\
    moves = [{ place = 'anywhere' }, { step = 'orthogonal', when = 'empty-hand' }]\n\
    ends = [{ line = 3, mover = 'wins' }]\n";

pub(crate) fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

#[test]
fn each_kind_of_game_is_built_counted_and_answered_from_its_database() {
    for (game, positions) in [
        ("tictactoe", 5478),
        ("takeaway 30", 31),
        ("nim 1 2 3", 24),
        ("morris --rules nodiag", 5390),
        ("hexapawn", 135),
    ] {
        let folder = TempDir::new().unwrap();
        let (name, rest) = game.split_once(' ').unwrap_or((game, ""));
        let with = |verb| format!("{name} {verb} {rest} --db {}", quoted(folder.path()));
        let (built, searched) = (json(&with("build")), json(&format!("{game} --all")));
        let (stored, counted) = (json(&with("--all")), json(&with("stats")));
        assert_eq!(stored["method"], "database", "{game}");
        assert_eq!(
            fields(&stored, "outcome score plies"),
            fields(&searched, "outcome score plies")
        );
        assert_eq!(fields(&built, "outcome plies"), fields(&searched, "outcome plies"));
        assert_eq!(counted["positions"], positions, "{game}");
        assert_eq!(
            fields(&counted, COUNTS),
            fields(&json(&format!("{name} stats {rest}")), COUNTS)
        );
        assert!(run(&with("build")).exits(0).stderr.contains("checksums are right"));
    }
}

#[test]
fn stats_fold_nothing_and_count_finished_games() {
    assert_eq!(json("connect4 stats --size 4")["positions"], 161_029);
    let stats = json("tictactoe stats");
    assert_eq!(stats["distances"][0], json!({"plies": 0, "win": 0, "loss": 942}));
    assert_eq!(fields(&stats, "win loss draw longest_win"), json!([2836, 1574, 1068, 5]));
}

#[test]
fn a_database_serves_the_other_verbs_and_needs_no_rules_file() {
    let folder = TempDir::new().unwrap();
    let (file, db) = (folder.path().join("three.toml"), quoted(&folder.path().join("db")));
    fs::write(&file, THREE).unwrap();
    let plain = |verb: &str| format!("{} {verb}", quoted(&file));
    run(&plain(&format!("build --db {db}"))).exits(0);
    let late = "--moves 'b2 a2 a1 c3 b3 b1'";
    let values = |line: &str| {
        let rows = run(line).exits(0).objects();
        Vec::from_iter(rows.iter().map(|row| fields(row, "position outcome plies")))
    };
    let table = values(&plain(&format!("table {late} --json")));
    fs::remove_file(&file).unwrap();

    assert_eq!(fields(&json(&db), "game method"), json!(["three", "database"]));
    assert_eq!(values(&format!("{db} table {late} --json")), table);
    assert_eq!(json(&format!("{db} review {late}"))["moves"].as_array().unwrap().len(), 6);
    feed(&format!("{db} play"), "b2\nquit\n").exits(0);
    let proof = quoted(&folder.path().join("value.proof"));
    run(&format!("{db} prove {late} --out {proof}")).exits(0);
    run(&format!("check {proof}")).exits(0);

    let lost = folder.path().join("db/first-3-3.bmdb");
    fs::remove_file(&lost).unwrap();
    for verb in ["", "stats", "table", &format!("review {late}"), &format!("prove --out {proof}")] {
        assert!(run(&format!("{db} {verb}")).exits(1).stderr.contains("first-3-3.bmdb"), "{verb}");
    }
    run(&format!("{db} build")).exits(0);
    assert!(lost.exists());
}

#[test]
fn a_database_is_refused_under_other_rules_and_where_there_is_none() {
    let folder = TempDir::new().unwrap();
    let db = format!("--db {}", quoted(folder.path()));
    assert!(run(&format!("hexapawn {db}")).exits(1).stderr.contains("build it first"));
    assert!(run("hexapawn build").exits(2).stderr.contains("--db"));
    run(&format!("hexapawn build {db}")).exits(0);
    for game in ["hexapawn --size 4", "hexapawn build --size 4", "tictactoe play", "mnk stats"] {
        let stderr = run(&format!("{game} {db}")).exits(1).stderr;
        assert!(stderr.contains("built for other rules: hexapawn"), "{stderr}");
    }
}

#[test]
fn an_unfinished_build_keeps_its_folder_from_a_game_with_ranks() {
    let folder = TempDir::new().unwrap();
    let (db, journal) = (quoted(folder.path()), folder.path().join("game.journal"));
    run(&format!("connect4 build --size 4 --threads 1 --memory 1M --db {db}")).exits(1);
    let kept = fs::read(&journal).unwrap();
    assert!(run(&db).exits(2).stderr.contains("let its build finish"));
    let refusal = run(&format!("teeko build --size 3 --db {db}")).exits(1).stderr;
    assert!(refusal.contains("built for other rules: connect4"), "{refusal}");
    assert_eq!(fs::read(&journal).unwrap(), kept);
}

#[test]
fn an_unfinished_build_by_ranks_keeps_its_folder() {
    let folder = TempDir::new().unwrap();
    let (file, db) = (folder.path().join("three.toml"), quoted(folder.path()));
    let obstacle = folder.path().join("first-3-3.bmdb");
    fs::write(&file, THREE).unwrap();
    fs::write(&obstacle, "damaged").unwrap();
    let build = format!("{} build --db {db}", quoted(&file));
    run(&build).exits(1);
    fs::remove_file(obstacle).unwrap();
    let refusal = run(&format!("hexapawn build --db {db}")).exits(1).stderr;
    assert!(refusal.contains("built for other rules: three"), "{refusal}");
    run(&build).exits(0);
    assert!(!folder.path().join("game.journal").exists());
}

#[test]
fn a_folder_starts_where_its_build_did() {
    for (name, start, other) in
        [("nim", "3 4 5", "1 2"), ("tictactoe", "--moves 'a1 b2'", ".../.../...")]
    {
        let folder = TempDir::new().unwrap();
        let db = quoted(folder.path());
        run(&format!("{name} build {start} --db {db}")).exits(0);
        let counts = |line: String| fields(&json(&line), COUNTS);
        assert_eq!(counts(format!("{db} stats")), counts(format!("{name} stats {start}")));
        assert_eq!(counts(format!("{db} stats {other}")), counts(format!("{name} stats {other}")));
    }
}

#[test]
fn a_folder_takes_its_own_size_and_names_its_rules_for_another() {
    let folder = TempDir::new().unwrap();
    let db = quoted(folder.path());
    run(&format!("hexapawn build --db {db}")).exits(0);
    assert_eq!(json(&format!("{db} --size 3"))["method"], "database");
    let refusal = run(&format!("{db} --size 4")).exits(1).stderr;
    assert!(refusal.contains("other rules: hexapawn, 3x3; choose those"), "{refusal}");
}

#[test]
fn morris_counts_and_checks_a_whole_game_under_its_stored_rules() {
    let folder = TempDir::new().unwrap();
    let db = quoted(folder.path());
    run(&format!("morris build --rules achi --db {db}")).exits(0);
    for line in [format!("morris stats --db {db}"), format!("{db} stats"), format!("{db} build")] {
        assert_eq!(json(&line)["rules"], "achi", "{line}");
    }
}

#[test]
fn serve_refuses_a_folder_that_it_would_not_use() {
    let folder = TempDir::new().unwrap();
    let [one, other] = ["one", "other"].map(|it| quoted(&folder.path().join(it)));
    run(&format!("nim build 1 2 --db {one}")).exits(0);
    run(&format!("nim build 2 3 --db {other}")).exits(0);
    for folders in [format!("{one} {other}"), format!("{one} --db {other}")] {
        let refusal = run(&format!("serve --port 0 {folders}")).exits(2).stderr;
        assert!(refusal.contains("holds nim too"), "{refusal}");
    }
}

#[test]
fn databases_in_version_2_still_open() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/databases-2");
    for (name, positions) in [("tictactoe", 5478), ("hexapawn", 135), ("three", 5390)] {
        let db = quoted(&fixtures.join(name));
        assert_eq!(json(&format!("{db} stats"))["positions"], positions);
        assert_eq!(json(&db)["method"], "database");
    }
}
