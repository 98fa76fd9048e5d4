//! A proof's file: a header, the strategies' lines, and their count.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use bestmove_records::text::{self, Encoding};
use bestmove_solver_core::disk::Replacement;
use serde::Serialize;
use serde_json::Value;

use super::{Claim, Owner};
use crate::error::Error;

const FORMAT: &str = "bestmove-proof";
const VERSION: u64 = 1;
const COMPRESSION_LEVEL: i32 = 12;
/// Far above any position, and above a header with the largest rules file in it.
const MOST_LINE_BYTES: u64 = 8 << 20;

fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zst"))
}

/// Whether this file starts as a proof does, so that a new one may take its place.
pub(crate) fn is_proof(path: &Path) -> bool {
    path.is_file() && Reader::open(path, Encoding::default()).is_ok()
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
    pub(super) fn create(path: &Path, claim: &Claim) -> io::Result<Self> {
        let file = Replacement::begin(path)?;
        let sink = if is_compressed(path) {
            let mut encoder = zstd::Encoder::new(file, COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            Sink::Compressed(encoder)
        } else {
            Sink::Plain(BufWriter::new(file))
        };
        let mut writer = Self { sink, lines: 0 };
        writer.write(serde_json::to_string(&Header {
            format: FORMAT,
            version: VERSION,
            claim,
        })?)?;
        Ok(writer)
    }

    pub(super) fn add(&mut self, owner: Owner, position: &str, mv: &str) -> io::Result<()> {
        self.lines += 1;
        self.write(format!("{}\t{position}\t{mv}", owner.sign()))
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
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Reader").field(&self.path).finish()
    }
}

impl Reader {
    pub(crate) fn open(path: &Path, encoding: Encoding) -> Result<(Self, Claim), Error> {
        let refuse = |why| Error::bad_input(path.display(), format_args!("cannot open it: {why}"));
        let mut file = BufReader::new(File::open(path).map_err(refuse)?);
        let start = file.fill_buf().map_err(refuse)?;
        let bytes: Box<dyn Read> = match is_compressed(path) {
            true if start.starts_with(b"{") => {
                let cause = "it is not compressed, so its name must not end in .zst";
                return Err(Error::bad_input(path.display(), cause));
            }
            false if start.starts_with(&zstd::zstd_safe::MAGICNUMBER.to_le_bytes()) => {
                let cause = "it is compressed by Zstandard, so its name must end in .zst";
                return Err(Error::bad_input(path.display(), cause));
            }
            true => Box::new(zstd::Decoder::with_buffer(file).map_err(refuse)?),
            false => Box::new(file),
        };
        let source = Box::new(BufReader::new(text::decoded(bytes, encoding)));
        let mut reader = Self { source, path: path.to_owned(), line: String::new(), number: 0 };
        reader.advance()?;
        let header: Value = serde_json::from_str(&reader.line).unwrap_or_default();
        if header["format"] != FORMAT {
            return Err(reader.fault(match reader.line.contains('\0') {
                true => "it is not text; if it is UTF-16, name that with --encoding",
                false => "this is no proof: its first line is not a proof's header",
            }));
        } else if header["version"] != VERSION {
            let version = &header["version"];
            let cause = format_args!(
                "this proof has version {version}, and only version {VERSION} is known; a newer \
                 bestmove may read it"
            );
            return Err(reader.fault(cause));
        }
        let claim = serde_json::from_value(header).map_err(|why| reader.damage(why))?;
        Ok((reader, claim))
    }

    /// The next line's owner, position and move; `None` at the sound end of the file.
    pub(super) fn next(&mut self) -> Result<Option<(Owner, &str, &str)>, Error> {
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
        match self.line.split_once('\t').and_then(|(side, it)| Some((side, it.rsplit_once('\t')?)))
        {
            Some(("+", (position, mv))) => Ok(Some((Owner::Mover, position, mv))),
            Some(("-", (position, mv))) => Ok(Some((Owner::Opponent, position, mv))),
            _ => Err(self.damage("a line is + or -, a position and a move, with tabs between")),
        }
    }

    /// Whether there was another line.
    fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        self.number += 1;
        let length = match self.source.by_ref().take(MOST_LINE_BYTES).read_line(&mut self.line) {
            Ok(length) => length as u64,
            Err(why) => return Err(self.fault(format_args!("it is damaged or cut off: {why}"))),
        };
        if length == MOST_LINE_BYTES {
            return Err(self.damage("the line is longer than 8 MiB"));
        }
        self.line.truncate(self.line.trim_end_matches(['\r', '\n']).len());
        Ok(length > 0)
    }

    /// An error about the line that was read last.
    pub(super) fn damage(&self, cause: impl Display) -> Error {
        self.fault(format_args!("it is damaged in line {}: {cause}", self.number))
    }

    pub(crate) fn fault(&self, cause: impl Display) -> Error {
        Error::Failed(format!("{}: {cause}", self.path.display()))
    }
}
