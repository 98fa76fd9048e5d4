use std::io::{self, Read};

use super::{Encoding, lines};

/// Each line or error of a file that arrives a byte at a time.
fn read(bytes: &[u8], label: &str) -> Vec<String> {
    let empty: Box<dyn Read> = Box::new(io::empty());
    let source = bytes.chunks(1).fold(empty, |source, byte| Box::new(source.chain(byte)));
    let found = lines(source, label.parse().unwrap());
    found.map(|line| line.map_or_else(|error| error.to_string(), |line| line.text)).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_mark_names_the_encoding_or_else_the_caller_does() {
    let (marked, bare) = ("\u{FEFF}é\u{A0}🎲\nＦ５", "é 🎲\nF5");
    for (file, label) in [
        (marked.into(), "latin1"),
        (utf16(marked, u16::to_le_bytes), "utf-8"),
        (utf16(marked, u16::to_be_bytes), "utf-16le"),
        (bare.into(), "UTF8"),
        (utf16(bare, u16::to_le_bytes), "utf-16le"),
        (utf16(bare, u16::to_be_bytes), "utf-16be"),
    ] {
        assert_eq!(read(&file, label), ["é 🎲", "F5"], "{file:?}");
    }
    assert_eq!(read(b"Z\xFCrich", "latin1"), ["Zürich"]);
    assert!("klingon".parse::<Encoding>().unwrap_err().to_string().contains("windows-1252"));
}

#[test]
fn utf_16_without_a_mark_gets_one_message_that_names_the_flag() {
    for text in ["f5\nf5\n", "\r\nf5\r\nf5", "5"] {
        for file in [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
            let mut found = read(&file, "utf-8");
            found.retain(|line| !line.is_empty());
            assert!(matches!(&found[..], [only] if only.contains("--encoding")), "{found:?}");
        }
    }
}

#[test]
fn damage_costs_no_other_line() {
    assert_eq!(read(b"\xFF\na", "utf-8"), ["\u{FFFD}", "a"]);
    assert_eq!(read(b"a\n\0\nb", "utf-8")[2], "b");
}

#[test]
fn the_shortest_line_is_delivered_without_waiting_for_more() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a pipe would wait here");
        }
    }
    for text in ["\n", "5\n", "f5\n", "f5d6\r"] {
        let first = lines(text.as_bytes().chain(Silent), Encoding::default()).next();
        assert_eq!(first.unwrap().unwrap().text, text.trim());
    }
}
