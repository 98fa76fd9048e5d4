//! From keywords to a built-in game's rules and a position, or to a file of them.

use std::fs::File;
use std::path::Path;

use bestmove_analysis::files::{Entries, Entry, Selection, Source};
use bestmove_analysis::words::whole;
use bestmove_analysis::{Error, Listing, Options, Replay};

use super::{morris, othello};
use crate::keywords::Keywords;

/// One game, or all those of a file.
pub(super) enum Input {
    One(Entry),
    Many(Entries),
}

pub(super) fn read(listing: &Listing, keywords: &mut Keywords) -> Result<Input, Error> {
    let replay = match listing.name {
        "othello" => return othello::read(listing, keywords),
        "morris" => morris::start(keywords)?,
        _ => {
            if !keywords.has("position") && !keywords.has("file") {
                listing.require_start()?;
            }
            listing.start(&options(listing, keywords)?)?
        }
    };
    from_start(replay, keywords)
}

fn options(listing: &Listing, keywords: &mut Keywords) -> Result<Options, Error> {
    listing.rule_options.iter().try_fold(Options::default(), |options, option| {
        Ok(match option.is_flag {
            true => options.with(option.name, keywords.flag(option.name)?),
            false => options.with(option.name, keywords.text(option.name)?),
        })
    })
}

/// The given position under the rules of `replay`, after the moves. A file's games begin there.
fn from_start(mut replay: Box<dyn Replay>, keywords: &mut Keywords) -> Result<Input, Error> {
    if let Some(text) = keywords.text("position")? {
        replay.set_up(&text).map_err(|cause| Error::bad_input("position", cause))?;
    }
    let moves = keywords.text("moves")?;
    if let Some(path) = keywords.path("file")? {
        let selection = Selection { moves, ..Selection::default() };
        return from_file(&*replay, &path, (selection, None), keywords);
    }
    replay
        .play_all(&moves.unwrap_or_default())
        .map_err(|cause| Error::bad_input("moves", cause))?;
    Ok(Input::One(Entry::new(replay)))
}

/// The games at `path` under these `rules`. `turn` is the side to move on a board that names none.
pub(super) fn from_file(
    rules: &dyn Replay,
    path: &Path,
    (selection, turn): (Selection, Option<usize>),
    keywords: &mut Keywords,
) -> Result<Input, Error> {
    let name = path.display().to_string();
    let file =
        if path.is_dir() { Err(std::io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    let file =
        file.map_err(|why| Error::bad_input(&name, format_args!("cannot open it: {why}")))?;
    let mut source = Source::new(file);
    source.folder = Path::new(".").join(path).parent().map(Path::to_owned);
    source.reading.format = keywords.parsed("format", str::parse)?;
    (source.reading.encoding, source.turn) = (keywords.encoding()?, turn);
    let number = keywords.parsed("record", whole(1..=usize::MAX))?;
    let mut entries = rules.read(name, source, Selection { number, ..selection });
    Ok(if number.is_some() { Input::One(entries.only("record")?) } else { Input::Many(entries) })
}
