use bestmove_solver_core::play::Tally;

use crate::tictactoe::{Experience, Symmetry};

/// Files like these must stay readable.
const VERSION_1: &str = include_str!("version-1.txt");
const VERSION_2: &str = include_str!("version-2.txt");

fn read(text: &str) -> Result<String, String> {
    let experience = Experience::from_bytes(text.as_bytes()).map_err(|error| error.to_string())?;
    Ok(experience.to_text())
}

#[test]
fn a_file_of_each_version_keeps_its_meaning() {
    assert_eq!(read(VERSION_1).as_deref(), Ok(VERSION_2));
    assert_eq!(read(VERSION_2).as_deref(), Ok(VERSION_2));
    let experience = Experience::from_bytes(VERSION_2.as_bytes()).unwrap();
    assert_eq!(experience.symmetry, Symmetry::Folded);
    let (board, history) = experience.best_first_move().unwrap();
    assert_eq!(board.to_string(), "OX./.../...", "870 of 1,000 outranks 1 of 1");
    assert_eq!(history.tally(), Tally { wins: 870, losses: 60, draws: 70 });
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    for variant in [
        format!("\u{FEFF}{}", VERSION_2.replace('\n', "\r\n")),
        VERSION_2.replace('\n', " # mine\n\n\t"),
        format!("What my learner knows\n---------\n18,000 games\n\n{VERSION_2}"),
        VERSION_2.replace('\n', "; % mine\n// too\n").replace("  ", ","),
        VERSION_2.to_uppercase(),
        VERSION_2.trim_end().into(),
    ] {
        assert_eq!(read(&variant).as_deref(), Ok(VERSION_2));
    }
}

fn saved(file: &[u8], encoding: &str) -> Vec<u8> {
    let encoding = encoding.parse().unwrap();
    Experience::from_encoded(file, encoding).unwrap().to_bytes_replacing(file, encoding)
}

#[test]
fn a_save_keeps_the_title_and_each_comment_by_its_line() {
    assert_eq!(saved(VERSION_1.as_bytes(), "utf-8"), VERSION_2.as_bytes());
    let remarked = format!("My “Learner”\n\n{VERSION_2}// The End\n")
        .replace("0.9375", "0.9375  % Best, 100%")
        .replace("\nXOX", "\n# A trap\nXOX")
        .replace("rating", "rating  # 0 to 1")
        .replace("edit the file", "edit the file, Ann");
    let utf16: Vec<_> = remarked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, encoding) in [
        (remarked.clone().into_bytes(), "utf-8"),
        (format!("\u{FEFF}{}", remarked.replace('\n', "\r\n")).into_bytes(), "latin1"),
        (remarked.replace('\n', "\r").into_bytes(), "utf-8"),
        ([&[0xFF, 0xFE], &utf16[..]].concat(), "utf-8"),
        (utf16, "utf-16le"),
    ] {
        assert_eq!(String::from_utf8(saved(&file, encoding)).unwrap(), remarked);
    }
    let latin1 = [VERSION_2.as_bytes(), b"# Z\xFCrich\n"].concat();
    assert_eq!(saved(&latin1, "utf-8"), latin1);
}

#[test]
fn utf_16_without_a_mark_must_be_named() {
    let file: Vec<u8> = VERSION_2.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Experience::from_bytes(&file).unwrap_err().to_string().contains("--encoding"));
    let named = Experience::from_encoded(&file, "utf-16le".parse().unwrap());
    assert_eq!(named.unwrap().to_text(), VERSION_2);
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for length in 0..VERSION_2.trim_end().len() {
        assert!(read(&VERSION_2[..length]).is_err(), "{length} bytes");
    }
}

#[test]
fn no_flipped_bit_changes_what_is_read() {
    for bit in 0..8 * VERSION_2.len() {
        let mut bytes = VERSION_2.as_bytes().to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let read = Experience::from_bytes(&bytes).ok();
        assert!(read.is_none_or(|it| it.to_text() == VERSION_2), "bit {bit}");
    }
}

#[test]
fn an_edited_file_is_taken_without_its_checksum_and_gets_a_new_one() {
    let mut lines: Vec<_> = VERSION_2.lines().collect();
    lines.swap(4, 6);
    assert_eq!(read(&lines.join("\n")).as_deref(), Ok(VERSION_2), "the order is no edit");
    lines.retain(|line| !line.starts_with("checksum"));
    let saved = read(&lines.join("\n").replace("870", "123")).unwrap();
    assert!(saved.contains(" 123 ") && saved.contains("checksum"), "{saved}");
    assert_eq!(read(&saved), Ok(saved));
}

#[test]
fn damage_gets_its_line_and_cause() {
    for (from, to, message) in [
        ("bestmove-", "my ", "line 2: a dictionary starts with"),
        ("bestmove-", "OX./.../... 1 0 0 1\nbestmove-", "line 1: a dictionary starts with"),
        ("configs 2", "configs 3", "line 1: this is version 3"),
        ("870", "871", "line 3: the checksum does not match"),
        ("0.05", "0.06", "line 3: the checksum does not match"),
        ("folded", "plain", "line 3: the checksum does not match"),
        ("folded", "maybe", "line 2: `symmetry folded` or"),
        ("870", "-870", "line 5: \"-870\" is no count"),
        ("870", "", "line 5: a row has 5 fields"),
        ("0.9375", "NaN", "line 5: \"nan\" is no rating"),
        ("0.9375", "1.5", "line 5: \"1.5\" is no rating"),
        ("OX./", "OO./", "line 5: X starts"),
        ("OX./", ".XO/", "line 5: under folded symmetry, .XO/.../... is stored as OX./.../..."),
        ("XO./", "OX./", "line 6: OX./.../... is listed twice"),
        ("XO./", "#", "line 8: `end 3` does not match the 2 rows"),
        ("end 3", "end 3\nend 3", "line 9: nothing may follow"),
    ] {
        let error = read(&VERSION_2.replacen(from, to, 1)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
