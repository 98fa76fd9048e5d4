//! Experience as text. `docs/learner.md` describes the format.

use bestmove_records::text::{self, Encoding};
use bestmove_solver_core::Notation;
use bestmove_solver_core::learn::History;
use bestmove_solver_core::play::Tally;

use super::{Board, Experience, Symmetry, TicTacToe};

pub(super) const FORMAT: &str = "bestmove-tictactoe-configs";
/// Version 1 had no checksum.
const VERSION: u32 = 2;
/// The two comments that every save writes. The first has its columns lined up.
pub(super) const HEADINGS: &str = "board wins losses ties rating";
pub(super) const CHECKSUM_ADVICE: &str = "# delete this line if you edit the file";

/// Text that holds no whole dictionary. The message gives the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ExperienceError {
    line: usize,
    cause: String,
}

fn symmetry_word(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::Plain => "plain",
        Symmetry::Folded => "folded",
    }
}

impl Experience {
    /// The text of a `configs.txt`, which [`from_bytes`](Self::from_bytes) takes back exactly.
    pub fn to_text(&self) -> String {
        let row = |board: &str, [wins, losses, ties]: [String; 3], rating: &str| {
            format!("{board:11} {wins:>9} {losses:>9} {ties:>9}  {rating}\n")
        };
        let mut text = format!("{FORMAT} {VERSION}\nsymmetry {}\n", symmetry_word(self.symmetry));
        text += &format!("checksum {}  {CHECKSUM_ADVICE}\n", self.checksum());
        text += &row("# board", ["wins", "losses", "ties"].map(String::from), "rating");
        let entries = self.entries();
        for (board, history) in &entries {
            let Tally { wins, losses, draws } = history.tally();
            let counts = [wins, losses, draws].map(|count| count.to_string());
            text += &row(&board.to_string(), counts, &history.rating().to_string());
        }
        text + &format!("end {}\n", entries.len())
    }

    /// It covers what the file means, and not how it is laid out. It is written in decimal, which a
    /// spreadsheet leaves alone.
    fn checksum(&self) -> u32 {
        let row = |(board, history): (Board, History)| {
            let Tally { wins, losses, draws } = history.tally();
            format!("{board} {wins} {losses} {draws} {}\n", history.rating().to_bits())
        };
        let mut rows: Vec<_> = self.entries().into_iter().map(row).collect();
        rows.sort();
        crc32fast::hash(format!("{}\n{}", symmetry_word(self.symmetry), rows.concat()).as_bytes())
    }

    /// Reads a `configs.txt`: all of it, or nothing. Line endings, a byte order mark, capitals,
    /// a title, blank lines, comments and what parts the fields make no difference.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ExperienceError> {
        Self::from_encoded(bytes, Encoding::default())
    }

    /// As [`from_bytes`](Self::from_bytes), for a file that is not UTF-8 and has no byte order mark.
    pub fn from_encoded(bytes: &[u8], encoding: Encoding) -> Result<Self, ExperienceError> {
        let text = text::decode(bytes, encoding).to_ascii_lowercase();
        Self::from_text(&text).map_err(|ExperienceError { line, cause }| {
            let cause = text::advice_for(&text, Some(line)).map_or(cause, String::from);
            ExperienceError { line, cause }
        })
    }

    fn from_text(text: &str) -> Result<Self, ExperienceError> {
        let (mut reader, mut last_line, mut checksum) = (Reader::AtStart, 1, None);
        for (content, line) in text.lines().zip(1..) {
            let words = words(content);
            match (&reader, &words[..]) {
                (_, []) => continue,
                (Reader::InRows(_), ["checksum", sum @ ..]) if checksum.is_none() => {
                    checksum = Some((line, sum.concat().parse().ok()));
                }
                _ => {
                    reader = reader.take(&words).map_err(|cause| ExperienceError { line, cause })?
                }
            }
            last_line = line;
        }
        match reader {
            Reader::AtEnd(experience) => match checksum {
                Some((line, sum)) if sum != Some(experience.checksum()) => Err(ExperienceError {
                    line,
                    cause: "the checksum does not match, so the file was damaged or edited; \
                            if you edited it, delete this line"
                        .into(),
                }),
                _ => Ok(experience),
            },
            Reader::AtStart => Err(ExperienceError { line: 1, cause: how_it_starts() }),
            _ => Err(ExperienceError {
                line: last_line,
                cause: "the file is cut off here, before its `end` line".into(),
            }),
        }
    }

    fn add_row(&mut self, words: &[&str]) -> Result<(), String> {
        let &[board, wins, losses, ties, rating] = words else {
            return Err(
                "a row has 5 fields: a board, its wins, losses and ties, and a rating".into()
            );
        };
        let board = TicTacToe.parse_position(board).map_err(|cause| cause.to_string())?;
        let key = self.symmetry.configuration(&board);
        if key.board() != board {
            return Err(format!("under folded symmetry, {board} is stored as {}", key.board()));
        }
        let count = |word: &str| word.parse().map_err(|_| format!("{word:?} is no count of games"));
        let tally = Tally { wins: count(wins)?, losses: count(losses)?, draws: count(ties)? };
        let history = rating.parse().ok().and_then(|rating| History::new(tally, rating));
        let history = history.ok_or_else(|| format!("{rating:?} is no rating from 0 to 1"))?;
        match self.dictionary.insert(key, history) {
            Some(_) => Err(format!("{board} is listed twice")),
            None => Ok(()),
        }
    }
}

/// The fields of a line, up to its comment.
pub(super) fn words(line: &str) -> Vec<&str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '`');
    text::uncommented(line).split(is_gap).filter(|word| !word.is_empty()).collect()
}

fn how_it_starts() -> String {
    format!("a dictionary starts with `{FORMAT} {VERSION}`")
}

/// Whether the line is prose, and no part of a dictionary that has lost its start.
fn is_title(words: &[&str]) -> bool {
    let is_board =
        |word: &&str| word.contains(['x', 'o']) && TicTacToe.parse_position(word).is_ok();
    !matches!(words, ["symmetry" | "checksum", _] | [FORMAT, ..]) && !words.iter().any(is_board)
}

/// How far a file has been read.
enum Reader {
    AtStart,
    AfterVersion,
    InRows(Experience),
    AtEnd(Experience),
}

impl Reader {
    fn take(self, words: &[&str]) -> Result<Self, String> {
        match (self, words) {
            (Self::AtStart, [FORMAT, version]) if matches!(version.parse(), Ok(1..=VERSION)) => {
                Ok(Self::AfterVersion)
            }
            (Self::AtStart, [FORMAT, version]) => Err(format!(
                "this is version {version}, and only versions 1 to {VERSION} can be read"
            )),
            (Self::AtStart, _) if is_title(words) => Ok(Self::AtStart),
            (Self::AtStart, _) => Err(how_it_starts()),
            (Self::AfterVersion, _) => [Symmetry::Folded, Symmetry::Plain]
                .into_iter()
                .find(|&symmetry| words == ["symmetry", symmetry_word(symmetry)])
                .map(|symmetry| Self::InRows(Experience::new(symmetry)))
                .ok_or_else(|| "`symmetry folded` or `symmetry plain` is needed here".into()),
            (Self::InRows(experience), ["end", count @ ..]) => {
                let rows = experience.dictionary.stats().entries;
                if count != [rows.to_string()] {
                    let count = count.join(" ");
                    return Err(format!("`end {count}` does not match the {rows} rows above it"));
                }
                Ok(Self::AtEnd(experience))
            }
            (Self::InRows(mut experience), _) => {
                experience.add_row(words).map(|()| Self::InRows(experience))
            }
            (Self::AtEnd(_), _) => Err("nothing may follow the `end` line".into()),
        }
    }
}
