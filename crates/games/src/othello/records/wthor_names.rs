//! The players and tournaments of WTHOR, which its games give as numbers.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::text::{self, Encoding};
use bestmove_records::Heading;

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
        let players = list(folder, "JOU", 20, encoding)?;
        Ok(Self { players, tournaments: list(folder, "TRN", 26, encoding)? })
    }

    pub(super) fn name(&self, [tournament, black, white]: [u16; 3], heading: &mut Heading) {
        let name = |list: &[String], id: u16| {
            list.get(usize::from(id)).filter(|it| !it.is_empty()).cloned()
        };
        heading.event = name(&self.tournaments, tournament);
        let players = [black, white].map(|id| name(&self.players, id));
        heading.players = (players != [None, None])
            .then(|| players.map(|it| it.unwrap_or_else(|| "?".to_owned())));
        if !self.players.is_empty() && usize::from(black.max(white)) >= self.players.len() {
            heading.notes.push("WTHOR.JOU is older than this game, and lacks a player".to_owned());
        }
    }
}

/// The names in the list with this `extension`, each padded with zeros to `width` bytes. A missing file has none.
fn list(
    folder: &Path,
    extension: &str,
    width: usize,
    encoding: Encoding,
) -> io::Result<Vec<String>> {
    let is_named = |entry: &fs::DirEntry, stem: &str| {
        entry.file_name().eq_ignore_ascii_case(format!("{stem}.{extension}"))
    };
    let find =
        |stem| fs::read_dir(folder).into_iter().flatten().flatten().find(|it| is_named(it, stem));
    let Some(entry) = find("WTHOR").or_else(|| find("WTH")) else {
        return Ok(Vec::new());
    };
    let file = entry.file_name().display().to_string();
    let (mut bytes, most) = (Vec::new(), HEADER_BYTES + (width << u16::BITS));
    let read = File::open(entry.path()).and_then(|it| it.take(most as u64).read_to_end(&mut bytes));
    read.map_err(|error| io::Error::new(error.kind(), format!("{file} beside it: {error}")))?;
    let name = |padded: &[u8]| {
        let name = padded.split(|&byte| byte == 0).next().unwrap_or_default();
        text::decode(name, encoding).trim().to_owned()
    };
    let names: Vec<_> =
        bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(name).collect();
    match names.iter().find_map(|name| text::advice_for(name, Some(1))) {
        Some(advice) => Err(io::Error::other(format!("{file} beside it: {advice}"))),
        None => Ok(names),
    }
}
