//! `prove` and `check`.

use std::fs;

use serde_json::json;

use crate::club::Club;
use crate::run::{fields, json, run};

#[test]
fn every_engine_gives_a_proof_that_holds() {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("'{}'", folder.path().join("a.zst").display());
    for (position, claim) in [
        ("takeaway prove 30001", json!([null, -1])),
        ("nim prove 3 4 5", json!([1, null])),
        ("tictactoe prove", json!([0, 0])),
        ("othello prove --size 4x6", json!([16, 16])),
        ("othello prove --size 4x6 --wld", json!([1, null])),
        ("othello prove 0", json!([0, 0])),
        ("morris prove --rules achi", json!([1, null])),
        ("morris prove --rules nodiag --bar-center", json!([0, 0])),
        ("morris prove --rules pendus", json!([0, 0])),
    ] {
        let written = json(&format!("{position} --out {file}"));
        let checked = json(&format!("check {file}"));
        assert_eq!(fields(&checked, "at_least at_most"), claim, "{position}");
        assert_eq!(fields(&checked, "position lines"), fields(&written, "position lines"));
    }
    let ending = "--rules six --white a1,c1,e3,b3 --black a5,c5,d4";
    let written = json(&format!("morris prove {ending} --out {file}"));
    assert_eq!(json(&format!("morris {ending}"))["method"], "database");
    assert_eq!(json(&format!("check {file}"))["at_least"], written["at_least"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_proof_under_a_rules_file_needs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, proof) = (folder.path().join("mine.toml"), folder.path().join("mine.proof"));
    fs::write(&rules, run("morris rules alldiag").stdout).unwrap();
    let prove = |out: &std::path::Path| {
        run(&format!("morris prove --rules '{}' --out '{}'", rules.display(), out.display()))
    };
    assert!(prove(&rules).exits(2).stderr.contains("would replace"));
    prove(&proof).exits(0);
    fs::remove_file(&rules).unwrap();
    assert!(run(&format!("check '{}'", proof.display())).exits(0).stdout.contains("draws"));
}

#[test]
fn a_check_that_is_cut_short_or_fails_exits_with_1() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.proof");
    let check =
        |options: &str| run(&format!("check '{}' {options}", path.display())).exits(1).stderr;
    run(&format!("takeaway prove 10002 --out '{}'", path.display())).exits(0);
    assert!(check("--memory 10K").contains("--memory"));

    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("+\t10002\t1", "+\t10002\t2")).unwrap();
    assert!(check("").contains("the proof fails"));
    assert!(check("--time 0.000001").contains("out of time"));
    fs::write(&path, &text[..text.len() / 2]).unwrap();
    assert!(check("").contains("a.proof: it is"));
}

#[test]
fn a_proof_that_cannot_be_had_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in [
        ("nim prove 1000000000 2000000000 5", "theorem"),
        ("othello prove --size 8", "out of reach"),
        ("othello prove --size 8 --time 0.05", "out of time"),
    ] {
        let refusal =
            run(&format!("{line} --out '{}'", folder.path().join("a").display())).exits(1);
        assert!(
            refusal.stderr.contains(cause) && !refusal.stderr.contains("--memory"),
            "{refusal:?}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_name_that_cannot_serve_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let proof = |name: &str| {
        let path = folder.path().join(name);
        run(&format!("takeaway prove 5 --out '{}'", path.display())).exits(0);
        fs::read(path).unwrap()
    };
    let (compressed, plain) = (proof("a.zst"), proof("b.proof"));
    let wide: Vec<u8> = plain.iter().flat_map(|&byte| [byte, 0]).collect();
    let club = Club::with(&[("a.proof", &compressed), ("b.zst", &plain), ("c.proof", &wide)]);
    for (line, cause) in [
        ("check a.proof", "its name must end in .zst"),
        ("check b.zst", "its name must not end in .zst"),
        ("check -", "not read from standard input"),
        ("takeaway prove 5 --out -", "standard output is for the answer"),
        ("takeaway prove 5 --out new/", "this is a folder"),
        ("takeaway prove 5 --out no/a", "there is no such folder: no"),
        ("takeaway prove 5 --out b.zst/a", "this is a file, and no folder: b.zst"),
        ("takeaway prove 5 --out b.zst", "give a new name"),
    ] {
        let refusal = club.run(line).exits(2);
        assert!(refusal.stderr.contains(cause), "{refusal:?}");
    }
    assert!(club.run("check c.proof").exits(1).stderr.contains("--encoding"));
    club.run("check c.proof --encoding utf-16le").exits(0);
}
