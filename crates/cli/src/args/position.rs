//! From a game's arguments to its rules and a position, or to a file of them.

use std::fmt;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use bestmove_analysis::files::{Entries, Entry, Selection, Source};
use bestmove_analysis::{Error, Listing, Options, Replay, RuleOption};
use bestmove_games::records::Format;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::options::EncodingArg;
use super::values;
use crate::system::interrupt;
use crate::system::status::bad_input;
use crate::text::cell::unguard;

/// The id of the argument that holds a bare position.
pub(crate) const BARE: &str = "bare";

/// The one game in the arguments, or those of a file.
pub(crate) enum Input {
    One(Entry),
    Many(Entries),
}

/// How much of each game a verb wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Up to the position that the arguments name.
    ToPosition,
    Whole,
}

/// The arguments that choose a game's rules and a position in it.
#[derive(Clone, Copy)]
pub(crate) struct PositionArgs {
    pub(crate) arguments: fn(Command, &Listing) -> Command,
    pub(crate) input: fn(&ArgMatches, &Listing, Extent) -> anyhow::Result<Input>,
}

impl PositionArgs {
    /// [`Start`], and a flag for each of the game's options.
    pub(crate) const USUAL: Self = Self {
        arguments: |command, listing| {
            Start::augment_args(command).args(listing.rule_options.iter().map(flag))
        },
        input: |matches, listing, _| {
            let start = Start::from_arg_matches(matches)?;
            if start.given().is_none() && start.file.is_empty() {
                listing.require_start()?;
            }
            start.input(rules(matches, listing)?)
        },
    };
}

/// For a game whose files always say where their games begin.
pub(crate) fn with_file_or_position(command: Command) -> Command {
    command.mut_arg("file", |file| file.conflicts_with_all([BARE, "position"]))
}

fn flag(option: &RuleOption) -> Arg {
    let name = option.name.replace('_', "-");
    let flag = Arg::new(format!("rule {name}")).long(name).help(option.help);
    if option.is_flag {
        return flag.action(ArgAction::SetTrue);
    }
    let action = if option.is_list { ArgAction::Append } else { ArgAction::Set };
    let help = match &option.choices[..] {
        [] => option.help.to_owned(),
        choices => format!("{}: {}", option.help, choices.join(", ")),
    };
    flag.action(action)
        .help(help)
        .value_name(option.name.to_uppercase())
        .default_value(option.usual)
}

/// The game's start, under the rules that its flags choose.
fn rules(matches: &ArgMatches, listing: &Listing) -> anyhow::Result<Box<dyn Replay>> {
    let mut options = Options::default();
    for option in &listing.rule_options {
        let id = flag(option).get_id().to_string();
        if option.is_flag {
            options = options.with(option.name, matches.get_flag(&id));
        } else if let Some(texts) = matches.get_many::<String>(&id) {
            options = options.with(option.name, texts.cloned().collect::<Vec<_>>().join(","));
        }
    }
    let as_flag = |name: String| match listing.rule_options.iter().any(|it| it.name == name) {
        true => format!("--{}", name.replace('_', "-")),
        false => name,
    };
    Ok(listing.start(&options).map_err(|error| error.blaming(as_flag))?)
}

/// A position, as every game takes it.
#[derive(Debug, Args)]
pub(crate) struct Start {
    /// The position, bare or as the JSON field `position` has it
    #[arg(id = BARE, value_name = "POSITION")]
    pub(crate) bare: Vec<String>,
    /// The position, as one string
    #[arg(long, value_name = "TEXT", conflicts_with = BARE)]
    pub(crate) position: Option<String>,
    /// Moves to play first, with spaces or commas between them
    #[arg(long)]
    pub(crate) moves: Option<String>,
    /// A file of games or positions; - is standard input. Several files are given bare
    #[arg(long, action = ArgAction::Set)]
    pub(crate) file: Vec<PathBuf>,
    /// Read files as pgn, sgf, ggf, csv, wthor, json or lines [default: by their content]
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// Take only this game or position of a file, counted from 1
    #[arg(long = "game", value_name = "N", value_parser = values::whole(1..=usize::MAX))]
    pub(crate) number: Option<usize>,
    #[command(flatten)]
    pub(crate) encoding: EncodingArg,
}

/// The text of a position, and the argument to blame for it.
#[derive(Debug)]
pub(crate) struct Given {
    pub(crate) argument: &'static str,
    pub(crate) text: String,
}

impl Given {
    /// The error for this text.
    pub(crate) fn refuse(&self, cause: impl fmt::Display) -> anyhow::Error {
        const QUOTED_CHARS: usize = 80;
        let mut quote: String = self.text.chars().take(QUOTED_CHARS).collect();
        if quote.len() < self.text.len() {
            quote += "...";
        }
        bad_input(format_args!("{} '{quote}'", self.argument), cause)
    }

    /// The file that it names, if there is one.
    pub(crate) fn file(&self) -> Option<&Path> {
        let path = Path::new(&self.text);
        (self.text.trim() == "-" || (path.exists() && !path.is_dir())).then_some(path)
    }
}

impl Start {
    /// The position's text, if there is any.
    pub(crate) fn given(&self) -> Option<Given> {
        match &self.position {
            Some(text) => Some(Given { argument: "--position", text: unguard(text).to_owned() }),
            None if self.bare.is_empty() => None,
            None => {
                Some(Given { argument: "position", text: unguard(&self.bare.join(" ")).to_owned() })
            }
        }
    }

    pub(crate) fn selection(&self, empties: Option<u32>) -> Selection {
        Selection { moves: self.moves.clone(), empties, number: self.number }
    }

    /// The given position under the rules of `replay`, or else its own, after `--moves`. The games
    /// of a file begin there.
    pub(crate) fn input(&self, mut replay: Box<dyn Replay>) -> anyhow::Result<Input> {
        let mut files = self.files();
        if let Some(given) = self.given().filter(|_| files == self.file)
            && let Err(cause) = replay.set_up(&given.text)
        {
            let file = given.file().filter(|_| files.is_empty());
            files.push(file.ok_or_else(|| given.refuse(cause))?.into());
        }
        if !files.is_empty() {
            let selection = self.selection(None);
            let read = move |name, source| replay.read(name, source, selection.clone());
            return self.read(files, read).map(Input::Many);
        }
        self.require_no_other_game()?;
        if let Some(moves) = &self.moves {
            replay.play_all(moves).map_err(|cause| bad_input("--moves", cause))?;
        }
        Ok(Input::One(Entry::new(replay)))
    }

    /// For a game that came in the arguments.
    pub(crate) fn require_no_other_game(&self) -> anyhow::Result<()> {
        match self.number {
            Some(2..) => Err(bad_input("--game", "there is only one; give a file of several")),
            _ => Ok(()),
        }
    }

    /// Those of `--file`, or else the bare words if they are several, and one is plainly a file.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let bare = self.bare.iter().map(PathBuf::from);
        let is_file = |path: PathBuf| path.is_file() && path.extension().is_some();
        let are_files = bare.clone().any(is_file) || bare.clone().all(|path| path.is_file());
        if self.bare.len() > 1 && are_files { bare.collect() } else { self.file.clone() }
    }

    /// What `read` makes of each file's name and bytes. A wrong path is refused before any work.
    pub(crate) fn read(
        &self,
        paths: Vec<PathBuf>,
        read: impl Fn(String, Source<'static>) -> Entries + Send + 'static,
    ) -> anyhow::Result<Entries> {
        interrupt::install();
        let (format, encoding) = (self.format, self.encoding.get());
        let entries = move |path: &Path| -> Result<Entries, Error> {
            let (name, mut source) = open(path)?;
            (source.reading.format, source.reading.encoding) = (format, encoding);
            Ok(read(name, source))
        };
        if let [path] = &paths[..] {
            return Ok(entries(path)?);
        }
        // Opening a pipe twice would lose its start.
        for path in paths.iter().filter(|path| path.is_dir() || !path.exists()) {
            open(path)?;
        }
        let name = format!("{} and the other files", paths[0].display());
        Ok(Entries::of_several(name, paths.into_iter().map(move |path| entries(&path))))
    }
}

/// The name of a file, or of standard input for `-`, and its bytes.
fn open(path: &Path) -> Result<(String, Source<'static>), Error> {
    let refuse = |cause| Error::bad_input(format_args!("--file '{}'", path.display()), cause);
    if path == "-" {
        return Ok(("standard input".to_owned(), Source::new(io::stdin())));
    } else if path.is_dir() {
        return Err(refuse("this is a folder; give a file of positions or games".to_owned()));
    }
    let file = File::open(path).map_err(|why| refuse(format!("cannot open it: {why}")))?;
    let mut source = Source::new(file);
    source.folder = Path::new(".").join(path).parent().map(Path::to_owned);
    Ok((path.display().to_string(), source))
}
