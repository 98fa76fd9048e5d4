//! A proof's file: a header, the strategies' lines, and their count.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use bestmove_records::text::{self, Encoding};
use bestmove_solver_core::disk::{Replacement, has_extension};
use bestmove_solver_core::query::Control;
use serde::Serialize;
use serde_json::Value;

use super::{Allowance, Claim, Owner, Spelling};
use crate::error::Error;
use crate::limits::Budget;
use crate::words;

const FORMAT: &str = "bestmove-proof";
const COMPRESSION_LEVEL: i32 = 12;
/// Far above any position, and above a header with the largest rules file in it.
const MOST_LINE_BYTES: usize = 8 << 20;
/// What a line may take for each of its bytes, as the values of a header do.
const LINE_SWELLING: usize = 32;
/// The lines and the windows of Zstandard that any budget allows. `prove` writes such a window.
const USUAL_LINE_BYTES: usize = 64 << 10;
const USUAL_WINDOW_BYTES: usize = 4 << 20;
/// The most that Zstandard's own tool reads unless it is told otherwise.
const MOST_WINDOW_BYTES: usize = 128 << 20;

/// Whether this file starts as a proof does, so that a new one may take its place.
pub(crate) fn is_proof(path: &Path) -> bool {
    let allowance = || Allowance::new(Budget::new(None), None, &Control::new());
    path.is_file() && Reader::open(path, Encoding::default(), allowance()).is_ok()
}

#[derive(Serialize)]
struct Header<'a> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    claim: &'a Claim,
}

enum Sink {
    Plain(BufWriter<Replacement>),
    Compressed(zstd::Encoder<'static, Replacement>),
}

/// Writes beside the file, and takes its place only when the proof is whole.
pub(super) struct Writer {
    sink: Sink,
    pub(super) lines: u64,
}

impl Writer {
    pub(super) fn create(path: &Path, claim: &Claim, spelling: Spelling) -> io::Result<Self> {
        let file = Replacement::begin(path)?;
        let sink = if has_extension(path, "zst") {
            let mut encoder = zstd::Encoder::new(file, COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            Sink::Compressed(encoder)
        } else {
            Sink::Plain(BufWriter::new(file))
        };
        let mut writer = Self { sink, lines: 0 };
        writer.write(serde_json::to_string(&Header {
            format: FORMAT,
            version: spelling as u64,
            claim,
        })?)?;
        Ok(writer)
    }

    /// Gives the new line's number in the file.
    pub(super) fn add(&mut self, position: &str, choice: Option<(Owner, &str)>) -> io::Result<u64> {
        self.lines += 1;
        self.write(match choice {
            Some((owner, mv)) => format!("{}\t{position}\t{mv}", owner.sign()),
            None => format!("=\t{position}"),
        })?;
        Ok(self.lines + 1)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.write(format!("end\t{}", self.lines))?;
        let file = match self.sink {
            Sink::Plain(buffer) => buffer.into_inner()?,
            Sink::Compressed(encoder) => encoder.finish()?,
        };
        file.finish()
    }

    fn write(&mut self, line: String) -> io::Result<()> {
        let bytes = (line + "\n").into_bytes();
        match &mut self.sink {
            Sink::Plain(buffer) => buffer.write_all(&bytes),
            Sink::Compressed(encoder) => encoder.write_all(&bytes),
        }
    }
}

/// A proof's lines, after its header. Each error names the file.
pub struct Reader {
    source: Box<dyn BufRead>,
    path: PathBuf,
    line: String,
    number: u64,
    pub(super) spelling: Spelling,
    pub(super) allowance: Allowance,
    /// The most that decompression may hold.
    window_bytes: usize,
}

/// A line's position, and the move that it lists there for one of the players.
pub(super) type Line<'a> = (&'a str, Option<(Owner, &'a str)>);

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Reader").field(&self.path).finish()
    }
}

impl Reader {
    pub(crate) fn open(
        path: &Path,
        encoding: Encoding,
        allowance: Allowance,
    ) -> Result<(Self, Claim), Error> {
        let refuse = |why| Error::bad_input(path.display(), format_args!("cannot open it: {why}"));
        let mut file = BufReader::new(File::open(path).map_err(refuse)?);
        let start = file.fill_buf().map_err(refuse)?;
        let mut window_bytes = 0;
        let bytes: Box<dyn Read> = match has_extension(path, "zst") {
            true if start.starts_with(b"{") => {
                let cause = "it is not compressed, so its name must not end in .zst";
                return Err(Error::bad_input(path.display(), cause));
            }
            false if start.starts_with(&zstd::zstd_safe::MAGICNUMBER.to_le_bytes()) => {
                let cause = "it is compressed by Zstandard, so its name must end in .zst";
                return Err(Error::bad_input(path.display(), cause));
            }
            true => {
                let share = allowance.budget.bytes() / 4;
                let bits = share.clamp(USUAL_WINDOW_BYTES, MOST_WINDOW_BYTES).ilog2();
                window_bytes = 1 << bits;
                // Empty frames take time and give no text, so both sides are watched.
                let mut decoder = zstd::Decoder::new(allowance.watching(file)).map_err(refuse)?;
                decoder.window_log_max(bits).map_err(refuse)?;
                Box::new(decoder)
            }
            false => Box::new(file),
        };
        let mut reader = Self {
            source: Box::new(BufReader::new(text::decoded(allowance.watching(bytes), encoding))),
            path: path.to_owned(),
            line: String::new(),
            number: 0,
            spelling: Spelling::Whole,
            allowance,
            window_bytes,
        };
        reader.advance()?;
        let header: Value = serde_json::from_str(&reader.line).unwrap_or_default();
        if header["format"] != FORMAT {
            return Err(reader.fault(match reader.line.contains('\0') {
                true => "it is not text; if it is UTF-16, name that with --encoding",
                false => "this is no proof: its first line is not a proof's header",
            }));
        } else if header["version"] == Spelling::Linked as u64 {
            reader.spelling = Spelling::Linked;
        } else if header["version"] != Spelling::Whole as u64 {
            let version = &header["version"];
            let cause = format_args!(
                "this proof has version {version}, and only versions 1 and 2 are known; a newer \
                 bestmove may read it"
            );
            return Err(reader.fault(cause));
        }
        let claim = serde_json::from_value(header).map_err(|why| reader.damage(why))?;
        Ok((reader, claim))
    }

    /// The memory that the check has beside the file's own.
    pub(super) fn spare_bytes(&self) -> usize {
        let bytes = self.allowance.budget.bytes();
        bytes - self.window_bytes.min(bytes / 4)
    }

    /// The next line; `None` at the sound end of the file.
    pub(super) fn next(&mut self) -> Result<Option<Line<'_>>, Error> {
        if !self.advance()? {
            return Err(self.fault("it is cut off: its last line, `end`, is missing"));
        }
        if let Some(count) = self.line.strip_prefix("end\t") {
            let lines = self.number - 2;
            if count.trim().parse() != Ok(lines) {
                return Err(
                    self.damage(format_args!("it counts {count} lines, but there are {lines}"))
                );
            }
            while self.advance()? {
                if !self.line.trim().is_empty() {
                    return Err(self.damage("there is more after the line `end`"));
                }
            }
            return Ok(None);
        }
        let (sign, rest) = self.line.split_once('\t').unwrap_or_default();
        match (sign, rest.rsplit_once('\t')) {
            ("+", Some((position, mv))) => Ok(Some((position, Some((Owner::Mover, mv))))),
            ("-", Some((position, mv))) => Ok(Some((position, Some((Owner::Opponent, mv))))),
            ("=", _) if self.spelling == Spelling::Linked => Ok(Some((rest, None))),
            _ => Err(self.damage("a line is + or -, a position and a move, with tabs between")),
        }
    }

    /// Whether there was another line.
    fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        self.number += 1;
        let budget = self.allowance.budget;
        let most = (budget.bytes() / LINE_SWELLING).clamp(USUAL_LINE_BYTES, MOST_LINE_BYTES);
        let read = self.source.by_ref().take(most as u64).read_line(&mut self.line);
        let length = read.map_err(|why| self.unreadable(&why))?;
        if length == MOST_LINE_BYTES {
            return Err(self.damage("the line is longer than 8 MiB"));
        } else if length == most {
            return Err(budget.exceeded());
        }
        self.line.truncate(self.line.trim_end_matches(['\r', '\n']).len());
        Ok(length > 0)
    }

    fn unreadable(&self, why: &io::Error) -> Error {
        // Zstandard's errors differ only in their words.
        let is_window_too_large = why.to_string().contains("too much memory");
        match self.allowance.go_on() {
            Err(stop) => stop,
            _ if !is_window_too_large => {
                self.fault(format_args!("it is damaged or cut off: {why}"))
            }
            _ => Error::OutOfMemory(format!(
                "{}: out of memory: it was compressed with a window of over {}; decompress it first",
                self.path.display(),
                words::bytes(self.window_bytes as u64)
            )),
        }
    }

    /// An error about the line that was read last.
    pub(super) fn damage(&self, cause: impl Display) -> Error {
        self.fault(format_args!("it is damaged in line {}: {cause}", self.number))
    }

    pub(crate) fn fault(&self, cause: impl Display) -> Error {
        Error::Failed(format!("{}: {cause}", self.path.display()))
    }
}
