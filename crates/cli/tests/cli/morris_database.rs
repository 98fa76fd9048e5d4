use std::fs;

use serde_json::json;

use crate::run::{feed, fields, json, run};

const ENDING: &str = "morris --rules nine --white a1,d1,g4,b4 --black a7,d6,e3";
const MIDGAME: &str = "morris --rules nine --white a1,d1,g4,b4,c5,e5 --black a7,d6,e3,f2,c3,d3";

#[test]
fn a_small_ending_is_solved_on_the_spot() {
    let answer = fields(&json(ENDING), "exact outcome plies method line_complete");
    assert_eq!(answer, json!([true, "win", 1, "database", true]));
}

#[test]
fn a_large_job_names_the_build_and_its_cost() {
    let refusal = run(&format!("{MIDGAME} --db 'my endings'")).exits(1);
    let command = "`bestmove morris build --rules nine --db 'my endings' --up-to 12`";
    assert!(refusal.stderr.contains(command) && refusal.stderr.contains("of disk"), "{refusal:?}");
    assert!(run("morris referee nine opt").exits(1).stderr.contains("morris build --rules nine`"));

    let estimate = fields(&json(&format!("{MIDGAME} --time 0.1")), "exact outcome stopped_by");
    assert_eq!(estimate, json!([false, null, "database"]));
    let game = feed("morris play --rules nine", "d2\nquit\n").exits(0);
    assert!(
        game.stdout.contains("(an estimate)") && game.stderr.contains("morris build"),
        "{game:?}"
    );
}

#[test]
fn a_database_is_built_extended_read_and_verified() {
    let folder = tempfile::tempdir().unwrap();
    let db = format!("--db '{}'", folder.path().display());
    let rows = |verb: &str| run(&format!("morris {verb} {db} --json")).exits(0).objects();
    assert!(rows("stats --rules six").is_empty());
    let (first, second) = (rows("build --rules six --up-to 6"), rows("build --up-to 8"));
    assert_eq!((first.len(), second.len()), (1, 5));
    assert_eq!(fields(&second[0], "mover opponent"), json!([3, 4]));
    let built = [first, second].concat();
    assert_eq!((&rows("stats"), &rows("verify")), (&built, &built));

    let position = "morris --rules six --white a1,c1,e3,b3 --black a5,c4,d2,e5 --all";
    let answer =
        |options: &str| fields(&json(&format!("{position} {options}")), "plies line moves");
    assert_eq!(answer(&db), answer(""));

    let refusal = |line: &str| run(&format!("{line} {db}")).exits(1).stderr;
    assert!(refusal(ENDING).contains("3-3.bmdb: this was built for other rules"));
    assert!(refusal("morris build --rules nine").contains("other rules"));
    let path = folder.path().join("4-4.bmdb");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, &bytes).unwrap();
    for line in ["morris verify", "morris build --up-to 8", "morris build"] {
        assert!(refusal(line).contains("4-4.bmdb: the file is damaged in block"));
    }
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    assert!(refusal(position).contains("4-4.bmdb: the file is cut off"));
}

#[test]
fn a_build_is_refused_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    let db = format!("--db '{}/new'", folder.path().display());
    assert!(
        run(&format!("morris build nine {db} --memory 1G")).exits(1).stderr.contains("--memory")
    );
    assert!(run(&format!("morris verify achi {db}")).exits(2).stderr.contains("no subspaces"));
    assert!(run(&format!("morris verify six {db}")).exits(1).stderr.contains("no subspace"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_lack_of_memory_gets_only_advice_that_can_help() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |line: &str| run(&format!("morris {line} --memory 10K")).exits(1).stderr;
    for line in ["stats six", "referee six opt"] {
        assert!(refusal(line).starts_with("error: out of memory"), "{line}");
    }
    let build = format!("build six --db '{}'", folder.path().display());
    assert!(refusal(&build).ends_with("--memory. --up-to does a part of the job\n"));
    assert!(!refusal(&format!("{build} --up-to 6")).contains("--up-to"));
}

#[test]
fn the_referee_never_loses_six_mens_morris() {
    let tally = json("morris referee six- opt90 100 --games 10 --seed 1");
    assert!(tally["losses"] == 0 && tally["wins"] != 0, "{tally}");
}
