//! Where rules come from: the presets, and files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bestmove_records::text::{self, Encoding};

use super::error::Place;
use super::grid::Grid;
use super::{Morris, RulesError, rules_file};

const PRESETS: [(&str, &str); 8] = [
    ("nodiag", include_str!("presets/nodiag.toml")),
    ("centerdiag", include_str!("presets/centerdiag.toml")),
    ("alldiag", include_str!("presets/alldiag.toml")),
    ("pendus", include_str!("presets/pendus.toml")),
    ("achi", include_str!("presets/achi.toml")),
    ("six", include_str!("presets/six.toml")),
    ("nine", include_str!("presets/nine.toml")),
    ("twelve", include_str!("presets/twelve.toml")),
];

const BARRED: &str = "; centre barred";

/// Far above any real rules file, so that a wrong path is refused at once.
const MAX_FILE_BYTES: usize = 1 << 20;

impl Morris {
    /// The names of the built-in rules.
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|&(name, _)| name)
    }

    /// The rules file of a preset.
    pub fn preset_text(name: &str) -> Result<&'static str, RulesError> {
        find_preset(name).map(|(_, text)| text).ok_or_else(|| {
            Place::default().error(format_args!("there is no preset {name:?}; {}", list_presets()))
        })
    }

    /// The preset's name or the file's path, if the rules came from either.
    pub fn source(&self) -> Option<&str> {
        self.pieces_place.file.as_deref()
    }

    /// The preset or the file that the rules came from, or else `custom`, and whether they bar the
    /// centre: `nodiag; centre barred`. [`load`](Self::load) reads that back.
    pub fn describe(&self) -> String {
        let center = Grid::of(&self.names).and_then(|grid| grid.center());
        let is_barred = center.is_some_and(|it| self.barred_first.with(it) == self.barred_first);
        let source = self.source().unwrap_or("custom");
        if is_barred { format!("{source}{BARRED}") } else { source.to_owned() }
    }

    /// The game of a preset, such as `nodiag`.
    pub fn preset(name: &str) -> Result<Self, RulesError> {
        parse(
            Self::preset_text(name)?.as_bytes(),
            Encoding::default(),
            find_preset(name).map(|it| it.0),
        )
    }

    /// The game that the text of a rules file describes.
    pub fn from_rules(text: &str) -> Result<Self, RulesError> {
        parse(text.as_bytes(), Encoding::default(), None)
    }

    /// The preset of this name, or else the game in the rules file at this path.
    pub fn load(preset_or_path: impl AsRef<Path>) -> Result<Self, RulesError> {
        Self::load_encoded(preset_or_path, Encoding::default())
    }

    /// As [`load`](Self::load), for a file that is not UTF-8 and has no byte order mark.
    pub fn load_encoded(
        preset_or_path: impl AsRef<Path>,
        encoding: Encoding,
    ) -> Result<Self, RulesError> {
        let path = preset_or_path.as_ref();
        let name = path.to_string_lossy();
        if let Some(source) = name.strip_suffix(BARRED) {
            return Self::load_encoded(source, encoding)?.bar_center();
        } else if find_preset(&name).is_some() {
            return Self::preset(&name);
        }
        let place = Place { file: Some(name.to_string()), line: None };
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        match read {
            Ok(..=MAX_FILE_BYTES) => parse(&bytes, encoding, Some(&name)),
            Ok(_) => Err(place.error("this is no rules file: it is larger than 1 MiB")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(place.error(format_args!("no such preset or file; {}", list_presets())))
            }
            Err(error) => Err(place.error(format_args!("the file cannot be read: {error}"))),
        }
    }
}

fn parse(bytes: &[u8], encoding: Encoding, file: Option<&str>) -> Result<Morris, RulesError> {
    let text = text::decode(bytes, encoding);
    rules_file::parse(&text, file).map_err(|error| match text::advice_for(&text, error.line()) {
        Some(advice) => Place { file: file.map(String::from), line: error.line() }.error(advice),
        None => error,
    })
}

/// The usual name and the rules file of the preset that goes by `name`.
fn find_preset(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.eq_ignore_ascii_case("morabaraba") { "twelve" } else { name };
    PRESETS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
}

fn list_presets() -> String {
    format!("the presets are {}", Morris::preset_names().collect::<Vec<_>>().join(", "))
}
