//! From what a person gives on the command line or in Python to a game, or to a file of them.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use bestmove_records::{Format, Source};

use super::{Entries, Entry, Listing, Selection};
use crate::error::Error;
use crate::playable::{OptionKind, Options, RuleOption};

/// What a person gave to choose a game's rules and a position, or files of games.
#[derive(Clone, Debug, Default)]
pub struct Arguments {
    /// Those of the rules and of the position. Their encoding is also that of the files.
    pub options: Options,
    /// The text of a position, or of several, or the name of a file.
    pub position: Option<String>,
    /// Files of games, where `-` is standard input.
    pub files: Vec<PathBuf>,
    /// Their format, if it is not to be told from their content.
    pub format: Option<Format>,
    /// Judge their games by the chosen rules, whatever rules they name.
    pub trusts_rules: bool,
    /// Which game to take, and where.
    pub selection: Selection,
}

/// The one game in the arguments, or those of their files.
#[derive(Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Input {
    One(Entry),
    Many(Entries),
}

impl Listing {
    /// The game or the games that the `arguments` give. A wrong path is refused before any work.
    ///
    /// An error's culprit is `position`, `moves`, `file`, `record`, or the names of options.
    pub fn open(&self, arguments: &Arguments) -> Result<Input, Error> {
        let mut aliases = self.position_options.iter().filter(|it| it.kind == OptionKind::Position);
        let alias = aliases.find_map(|it| Some((&it.name, arguments.options.text(&it.name)?)));
        let Some((alias, text)) = alias else { return self.open_text(arguments) };
        if arguments.position.is_some() || !arguments.files.is_empty() {
            return Err(Error::bad_input(alias, "this goes with neither a position nor a file"));
        }
        let rename = |culprit| if culprit == "position" { alias.clone() } else { culprit };
        let arguments = Arguments { position: Some(text.to_owned()), ..arguments.clone() };
        self.open_text(&arguments).map_err(|error| error.blaming(rename))
    }

    fn open_text(&self, arguments: &Arguments) -> Result<Input, Error> {
        let misfit = match self.position(arguments) {
            Ok(start) if !arguments.files.is_empty() => return self.read(start, arguments),
            Ok(_) if arguments.selection.number > Some(1) => {
                return Err(Error::bad_input(
                    "record",
                    "there is only one; give a file of several",
                ));
            }
            Ok(entry) => return arguments.selection.apply(entry).map(Input::One),
            Err(error) => error,
        };
        let Some(text) = arguments.position.as_ref().filter(|_| arguments.files.is_empty()) else {
            return Err(misfit);
        };
        // A text that is no position may name a file, or be what one holds.
        let path = Path::new(text);
        let named = Arguments { position: None, files: vec![path.into()], ..arguments.clone() };
        if text.trim() == "-" || (path.exists() && !path.is_dir()) {
            return self.open_text(&named);
        }
        if text.contains('\n')
            && let Ok(start) = self.position(&named)
        {
            let source = || {
                let mut source = Source::new(Cursor::new(text.clone()));
                (source.is_complete, source.reading.trusts_rules) = (true, arguments.trusts_rules);
                source
            };
            let read = |it| start.replay.read("position".into(), source(), &named.options, it);
            if read(Selection::default()).flatten().nth(1).is_some() {
                return Ok(Input::Many(read(named.selection.clone())));
            }
        }
        Err(match misfit {
            Error::BadInput { culprit, cause } if culprit == "position" && is_file_name(text) => {
                let cause = format_args!("there is no such file, and it is no position: {cause}");
                Error::bad_input(culprit, cause)
            }
            other => other,
        })
    }

    /// The `chosen` options with those that a file of games names, if the user chose no rules.
    pub fn named_rules(&self, chosen: &Options, source: &mut Source<'_>) -> Option<Options> {
        let is_chosen = |RuleOption { name, kind, .. }: &RuleOption| match kind {
            OptionKind::Flag => chosen.flag(name),
            kind => *kind != OptionKind::Path && chosen.has(name),
        };
        if source.reading.trusts_rules || self.rule_options.iter().any(is_chosen) {
            return None;
        }
        let line = source.named_options()?;
        self.start(&Options::default().with_line(&line)?).ok()?;
        chosen.clone().with_line(&line)
    }

    /// The position that the arguments give, before their selection.
    fn position(&self, arguments: &Arguments) -> Result<Entry, Error> {
        if let Some(entry) = self.stored_start(arguments)? {
            return Ok(entry);
        } else if let Some(parsed) = self.factory().parse(arguments) {
            return parsed;
        } else if arguments.position.is_none() && arguments.files.is_empty() {
            self.require_start()?;
        }
        let mut replay = self.start(&arguments.options.clone().without(&self.position_options))?;
        if let Some(text) = &arguments.position {
            replay.set_up(text).map_err(|cause| Error::bad_input("position", cause))?;
        }
        Ok(Entry::new(replay))
    }

    /// The position of its database, if the arguments give no other, and keep to its rules.
    fn stored_start(&self, arguments: &Arguments) -> Result<Option<Entry>, Error> {
        let Arguments { options, position, files, .. } = arguments;
        let is_set = |it: &RuleOption| options.text(&it.name).is_some() || options.flag(&it.name);
        let is_given =
            position.is_some() || !files.is_empty() || self.position_options.iter().any(is_set);
        let Some(text) = self.stored_position().filter(|_| !is_given) else { return Ok(None) };
        let mut replay = self.start(&options.clone().without(&self.position_options))?;
        Ok((replay.has_database()? && replay.set_up(text).is_ok()).then(|| Entry::new(replay)))
    }

    fn read(&self, start: Entry, arguments: &Arguments) -> Result<Input, Error> {
        let Arguments { options, position, files, format, trusts_rules, selection } =
            arguments.clone();
        let has_position = position.is_some() || start.replay.record().position.is_some();
        if has_position && self.factory().files_hold_start() {
            let cause = "its games say where they begin, so no position goes with it";
            return Err(Error::bad_input("file", cause));
        }
        let (listing, arguments) = (self.clone(), arguments.clone());
        let entries = move |path: &Path| -> Result<Entries, Error> {
            let (name, mut source) = open(path)?;
            (source.reading.format, source.reading.encoding) = (format, options.encoding);
            source.reading.trusts_rules = trusts_rules;
            let Some(options) = listing.named_rules(&options, &mut source) else {
                return Ok(start.replay.read(name, source, &options, selection.clone()));
            };
            let named = Arguments { options, ..arguments.clone() };
            Ok(listing.position(&named)?.replay.read(
                name,
                source,
                &named.options,
                selection.clone(),
            ))
        };
        if let [path] = &files[..] {
            return entries(path).map(Input::Many);
        }
        // Opening a pipe twice would lose its start.
        for path in files.iter().filter(|path| path.is_dir() || !path.exists()) {
            open(path)?;
        }
        let name = format!("{} and the other files", files[0].display());
        Ok(Input::Many(Entries::of_several(name, files.into_iter().map(move |it| entries(&it)))))
    }
}

/// Whether `text` ends as `games.txt` does. A board with dots in it has no such letters.
fn is_file_name(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(|it| it.to_str()).unwrap_or_default();
    let letters = extension.to_ascii_lowercase().into_bytes();
    !text.contains('\n')
        && letters.iter().all(u8::is_ascii_alphabetic)
        && letters.iter().any(|letter| !b"xobw".contains(letter))
}

/// The name of a file, or of standard input for `-`, and its bytes.
fn open(path: &Path) -> Result<(String, Source<'static>), Error> {
    let refuse = |cause| Error::bad_input(format_args!("file '{}'", path.display()), cause);
    if path == "-" {
        return Ok(("standard input".to_owned(), Source::new(io::stdin())));
    } else if path.is_dir() {
        return Err(refuse("this is a folder; give a file of positions or games".to_owned()));
    }
    let file = File::open(path).map_err(|why| refuse(format!("cannot open it: {why}")))?;
    let mut source = Source::new(file);
    source.is_complete = path.is_file();
    source.folder = Path::new(".").join(path).parent().map(Path::to_owned);
    Ok((path.display().to_string(), source))
}
