//! The players and tournaments of WTHOR, which its games give as numbers.

use std::fs::{self, File};
use std::io::{self, Read};

use bestmove_records::text::{self, Encoding};
use bestmove_records::{Heading, Source};

const HEADER_BYTES: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Lists {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl Lists {
    /// Those that belong to `source`. The files are Latin-1, unless the user names another encoding.
    pub(super) fn beside(source: &Source<'_>) -> io::Result<Self> {
        let encoding = source.reading.encoding;
        let is_named = encoding != Encoding::default();
        let encoding = if is_named { encoding } else { "latin1".parse().expect("it is a label") };
        let players = list(source, "JOU", 20, encoding)?;
        Ok(Self { players, tournaments: list(source, "TRN", 26, encoding)? })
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
    source: &Source<'_>,
    extension: &str,
    width: usize,
    encoding: Encoding,
) -> io::Result<Vec<String>> {
    let most = HEADER_BYTES + (width << u16::BITS);
    let find = |stem| {
        let file = format!("{stem}.{extension}");
        Some((read(source, &file, most)?, file))
    };
    let Some((bytes, file)) = find("WTHOR").or_else(|| find("WTH")) else {
        return Ok(Vec::new());
    };
    let bytes = bytes
        .map_err(|error| io::Error::new(error.kind(), format!("{file} beside it: {error}")))?;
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

/// At `most` so many bytes of the `file` beside `source`, whether its name is in capitals or not.
fn read(source: &Source<'_>, file: &str, most: usize) -> Option<io::Result<Vec<u8>>> {
    if let Some((_, bytes)) = source.beside.iter().find(|it| it.0.eq_ignore_ascii_case(file)) {
        return Some(Ok(bytes[..most.min(bytes.len())].to_vec()));
    }
    let mut entries = fs::read_dir(source.folder.as_ref()?).ok()?.flatten();
    let path = entries.find(|it| it.file_name().eq_ignore_ascii_case(file))?.path();
    let mut bytes = Vec::new();
    Some(
        File::open(path).and_then(|it| it.take(most as u64).read_to_end(&mut bytes)).map(|_| bytes),
    )
}
