use bestmove_solver_core::Tally;

use crate::tictactoe::{Experience, Symmetry};

/// Files like this one must stay readable.
const VERSION_1: &str = include_str!("version-1.txt");

fn read(text: &str) -> Result<String, String> {
    let experience = Experience::from_bytes(text.as_bytes()).map_err(|error| error.to_string())?;
    Ok(experience.to_text())
}

#[test]
fn a_version_1_file_keeps_its_meaning() {
    assert_eq!(read(VERSION_1).as_deref(), Ok(VERSION_1));
    let experience = Experience::from_bytes(VERSION_1.as_bytes()).unwrap();
    assert_eq!(experience.symmetry, Symmetry::Folded);
    let (board, history) = experience.best_first_move().unwrap();
    assert_eq!(board.to_string(), "OX./.../...", "870 of 1,000 outranks 1 of 1");
    assert_eq!(history.tally(), Tally { wins: 870, losses: 60, draws: 70 });
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    for variant in [
        format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n")),
        VERSION_1.replace('\n', " # mine\n\n\t"),
        format!("What my learner knows\n---------\n18,000 games\n\n{VERSION_1}"),
        VERSION_1.replace('\n', "; % mine\n// too\n").replace("  ", ","),
        VERSION_1.to_uppercase(),
        VERSION_1.trim_end().into(),
    ] {
        assert_eq!(read(&variant).as_deref(), Ok(VERSION_1));
    }
}

#[test]
fn utf_16_without_a_mark_must_be_named() {
    let file: Vec<u8> = VERSION_1.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Experience::from_bytes(&file).unwrap_err().to_string().contains("--encoding"));
    let named = Experience::from_encoded(&file, "utf-16le".parse().unwrap());
    assert_eq!(named.unwrap().to_text(), VERSION_1);
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for length in 0..VERSION_1.trim_end().len() {
        assert!(read(&VERSION_1[..length]).is_err(), "{length} bytes");
    }
}

#[test]
fn damage_gets_its_line_and_cause() {
    for (from, to, message) in [
        ("bestmove-", "my ", "line 2: a dictionary starts with"),
        ("bestmove-", "OX./.../... 1 0 0 1\nbestmove-", "line 1: a dictionary starts with"),
        ("configs 1", "configs 2", "line 1: this is version 2"),
        ("folded", "maybe", "line 2: `symmetry folded` or"),
        ("870", "-870", "line 4: \"-870\" is no count"),
        ("870", "", "line 4: a row has 5 fields"),
        ("0.9375", "NaN", "line 4: \"nan\" is no rating"),
        ("0.9375", "1.5", "line 4: \"1.5\" is no rating"),
        ("OX./", "OO./", "line 4: X starts"),
        ("OX./", ".XO/", "line 4: under folded symmetry, .XO/.../... is stored as OX./.../..."),
        ("XO./", "OX./", "line 5: OX./.../... is listed twice"),
        ("XO./", "#", "line 7: `end 3` does not match the 2 rows"),
        ("end 3", "end 3\nend 3", "line 8: nothing may follow"),
    ] {
        let error = read(&VERSION_1.replacen(from, to, 1)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
