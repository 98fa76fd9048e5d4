//! The players and tournaments of WTHOR, which its games give as numbers.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::text::{self, Encoding};
use bestmove_records::dialect::Names;

const HEADER_BYTES: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Lists {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl Lists {
    /// Those in `folder`. The files are Latin-1, unless the user names another encoding.
    pub(super) fn in_folder(folder: &Path, encoding: Encoding) -> io::Result<Self> {
        let is_named = encoding != Encoding::default();
        let encoding = if is_named { encoding } else { "latin1".parse().expect("it is a label") };
        let players = list(folder, "WTHOR.JOU", 20, encoding)?;
        Ok(Self { players, tournaments: list(folder, "WTHOR.TRN", 26, encoding)? })
    }

    pub(super) fn heading(&self, [tournament, black, white]: [u16; 3]) -> Names {
        let name = |list: &[String], id: u16| {
            list.get(usize::from(id)).filter(|it| !it.is_empty()).cloned()
        };
        let mut heading = Names::default();
        heading.event = name(&self.tournaments, tournament);
        (heading.black, heading.white) = (name(&self.players, black), name(&self.players, white));
        if !self.players.is_empty() && usize::from(black.max(white)) >= self.players.len() {
            heading.notes.push("WTHOR.JOU is older than this game, and lacks a player".to_owned());
        }
        heading
    }
}

/// The names in a file, each padded with zeros to `width` bytes. A missing file has none.
fn list(folder: &Path, file: &str, width: usize, encoding: Encoding) -> io::Result<Vec<String>> {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let Some(entry) = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(file)) else {
        return Ok(Vec::new());
    };
    let (mut bytes, most) = (Vec::new(), HEADER_BYTES + (width << u16::BITS));
    let read = File::open(entry.path()).and_then(|it| it.take(most as u64).read_to_end(&mut bytes));
    read.map_err(|error| io::Error::new(error.kind(), format!("{file} beside it: {error}")))?;
    let name = |padded: &[u8]| {
        let name = padded.split(|&byte| byte == 0).next().unwrap_or_default();
        text::decode(name, encoding).trim().to_owned()
    };
    Ok(bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(name).collect())
}
