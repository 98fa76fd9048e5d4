//! Files of proofs, sound and damaged.

use std::fs;
use std::io::Write;
use std::time::Duration;

use bestmove_analysis::proof::Proof;
use bestmove_analysis::{Budget, Error, Options, Record, Registry, Resources};
use bestmove_games::morris::Morris;
use bestmove_games::registry;
use bestmove_records::text::Encoding;
use bestmove_solver_core::query::Control;

fn verdict(text: &str) -> Result<Proof, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let budget = Budget::new(Some(1 << 26));
    registry()
        .check(file.path(), Encoding::default(), budget, None, &Control::new())
        .map_err(|error| error.to_string())
}

fn proof_of(record: &Record) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().join("proof"), registry().replay(record).unwrap());
    let resources = Resources::new(1, Budget::new(Some(1 << 26)));
    game.prove(&path, false, None, resources, &Control::new(), &|_| {}).unwrap();
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_of_version_1_holds_and_each_kind_of_damage_is_named() {
    let sound = include_str!("version-1.proof");
    assert_eq!(verdict(sound).unwrap().lines, 2);
    assert_eq!(verdict(&format!("\u{FEFF}{}\n", sound.replace('\n', "\r\n"))).unwrap().lines, 2);
    for (old, new, words) in [
        ("end\t2\n", "", "cut off"),
        ("end\t2", "end\t3", "counts 3 lines"),
        ("end\t2\n", "end\t2\n+\t4\t3\n", "more after"),
        ("\"version\":1", "\"version\":3", "version 3"),
        ("bestmove-proof", "other", "no proof"),
        ("\"at_least\":1", "\"at_least\":null", "claims nothing"),
        ("+\t4\t3", "=\t4", "line 3"),
        ("+\t4\t3", "+\t4\t9", "line 3"),
        ("+\t4\t3", "4 3", "line 3"),
        ("+\t4\t3", "+\t4\t2", "after 1 1 2 1 no move is listed"),
    ] {
        let cause = verdict(&sound.replace(old, new)).unwrap_err();
        assert!(cause.contains(words), "{new}: {cause}");
    }
}

#[test]
fn a_file_of_version_2_holds_and_a_broken_link_is_named() {
    let sound = include_str!("version-2.proof");
    assert_eq!(verdict(sound).unwrap().lines, 3);
    for (old, new, words) in [
        ("=\t2", "=\t3", "line 3: it names no earlier line"),
        ("=\t2", "=\t0", "line 3: it names no earlier line"),
        ("=\t2\t1", "=\t2\t9", "line 3"),
        ("+\t3\t1\t3", "+\t3\t1\t2", "after 1 1 2 1 no move is listed"),
    ] {
        let cause = verdict(&sound.replace(old, new)).unwrap_err();
        assert!(cause.contains(words), "{new}: {cause}");
    }
}

#[test]
fn a_search_gives_up_where_far_too_much_is_left_out() {
    let header = r#"{"format":"bestmove-proof","version":1,"game":"takeaway","rules":"",
        "position":"100000002","at_least":1,"at_most":null}"#;
    let cause = verdict(&(header.replace('\n', "") + "\nend\t0\n")).unwrap_err();
    assert!(cause.contains("at the start no move is listed"), "{cause}");
}

#[test]
fn the_rules_are_named_as_they_were_checked() {
    let morris = |options| {
        let mut record = Record::new("morris");
        record.options = options;
        proof_of(&record)
    };
    let rules = |text: &str, label: &str, false_label: &str| {
        let field = |label| format!("\"rules\":\"{label}\",\"options");
        assert!(text.contains(&field(label)), "{text}");
        verdict(&text.replace(&field(label), &field(false_label))).unwrap().claim.rules
    };
    let barred = morris(Options::default().with("bar_center", true));
    assert_eq!(rules(&barred, "nodiag; centre barred", "nodiag"), "nodiag; centre barred");
    let own = morris(Options::default().with("rules_text", Morris::preset_text("achi").unwrap()));
    assert_eq!(rules(&own, "custom", "nine"), "custom");
    let python = include_str!("version-1.proof").replace("takeaway", "python");
    assert!(verdict(&python).unwrap_err().contains("bestmove.check"));
}

#[test]
fn a_compressed_file_keeps_to_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let (path, control) = (folder.path().join("proof.zst"), Control::new());
    let mut encoder = zstd::Encoder::new(fs::File::create(&path).unwrap(), 1).unwrap();
    encoder.window_log(25).unwrap();
    encoder.write_all(include_bytes!("version-1.proof")).unwrap();
    encoder.write_all(&[b'\n'; 1 << 16]).unwrap();
    encoder.finish().unwrap();
    let within = |bytes, time| {
        let budget = Budget::new(Some(bytes));
        registry().check(&path, Encoding::default(), budget, time, &control)
    };
    assert!(within(128 << 20, None).is_ok());
    assert!(matches!(within(64 << 20, None), Err(Error::OutOfMemory(it)) if it.contains("window")));
    assert!(matches!(within(128 << 20, Some(Duration::ZERO)), Err(Error::OutOfTime(_))));

    // It is cancelled after the header, with only blank lines left to notice that in.
    let limits = (Budget::new(Some(128 << 20)), None);
    let stopped = Registry::check_with(&path, Encoding::default(), limits, &control, |claim| {
        control.cancel();
        registry().replay(&claim.record())
    });
    assert!(matches!(stopped, Err(Error::Solver(bestmove_solver_core::Error::Cancelled))));
}
