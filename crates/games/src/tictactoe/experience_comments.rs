//! Carries what a user wrote in a `configs.txt` over to its next contents.

use std::collections::HashMap;
use std::io::Read;

use bestmove_records::text::{self, Encoding};
use bestmove_solver_core::Notation;

use super::experience_file::{CHECKSUM_ADVICE, FORMAT, HEADINGS, words};
use super::{Experience, TicTacToe};

const MARKS: [&str; 6] = ["#", "%", "//", "＃", "％", "／／"];

/// What a user wrote about one line.
#[derive(Default)]
struct Remarks {
    above: Vec<u8>,
    beside: Vec<u8>,
}

impl Experience {
    /// As [`to_text`](Self::to_text), with the title and the comments of the `old` file. Each stays
    /// above or beside its line. Bytes that are not UTF-8 stay too, unless `encoding` decodes them.
    pub fn to_bytes_replacing(&self, old: &[u8], encoding: Encoding) -> Vec<u8> {
        let (mut remarks, last) = remarks(&as_utf8(old, encoding));
        let mut bytes = Vec::new();
        for line in self.to_text().lines() {
            let subject = subject(line.as_bytes()).and_then(|subject| remarks.remove(&subject));
            let Remarks { above, beside } = subject.unwrap_or_default();
            bytes.extend([&above, line.as_bytes(), &beside, b"\n"].concat());
        }
        bytes.extend(last);
        bytes
    }
}

fn as_utf8(file: &[u8], encoding: Encoding) -> Vec<u8> {
    let is_utf16 = matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    match file.strip_prefix("\u{FEFF}".as_bytes()) {
        Some(rest) => rest.to_vec(),
        None if encoding.is(Encoding::default()) && !is_utf16 => file.to_vec(),
        None => {
            let mut bytes = Vec::new();
            text::decoded(file, encoding).read_to_end(&mut bytes).expect("memory can be read");
            bytes
        }
    }
}

/// The remarks by their lines' subjects, and those after the last line.
fn remarks(file: &[u8]) -> (HashMap<String, Remarks>, Vec<u8>) {
    let (mut all, mut above) = (HashMap::new(), Vec::new());
    let lines = file.trim_ascii_end().split(|&byte| byte == b'\n');
    for line in lines.flat_map(|line| line.trim_ascii_end().split(|&byte| byte == b'\r')) {
        // Until the first line of the format, all is a title.
        let is_new = |it: &String| (it == FORMAT) == all.is_empty() && !all.contains_key(it);
        match subject(line).filter(is_new) {
            Some(subject) => {
                let is_headings = subject == HEADINGS;
                let beside = users_comment(&line[usize::from(is_headings)..]);
                all.insert(subject, Remarks { above: std::mem::take(&mut above), beside });
            }
            None if line.is_empty() && above.is_empty() => {}
            None => above.extend([line, b"\n"].concat()),
        }
    }
    (all, above)
}

/// What names a line from one save to the next: its first word, or its board.
fn subject(line: &[u8]) -> Option<String> {
    let line = text::decode(line, Encoding::default()).to_ascii_lowercase();
    if line.strip_prefix('#').is_some_and(|rest| words(rest).join(" ") == HEADINGS) {
        return Some(HEADINGS.to_owned());
    }
    let first = *words(&line).first()?;
    Some(TicTacToe.parse_position(first).map_or_else(|_| first.to_owned(), |it| it.to_string()))
}

/// The comment that ends `line`, with a gap before it, and without the words that we put there.
fn users_comment(line: &[u8]) -> Vec<u8> {
    let is_marked = |rest: &[u8]| MARKS.iter().any(|mark| rest.starts_with(mark.as_bytes()));
    let comment = (0..line.len()).map(|at| &line[at..]).find(|rest| is_marked(rest));
    match comment.map(|comment| comment.strip_prefix(CHECKSUM_ADVICE.as_bytes()).ok_or(comment)) {
        None => Vec::new(),
        Some(Ok(added)) => added.to_vec(),
        Some(Err(comment)) => [b"  ", comment].concat(),
    }
}
