//! The arguments that choose a game's rules and a position, or files of them.

use std::path::PathBuf;

use bestmove_analysis::files::{Arguments, Input, Selection};
use bestmove_analysis::{Error, Listing, OptionKind, Options, Replay, RuleOption};
use bestmove_records::Format;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::options::EncodingArg;
use super::values;
use crate::system::interrupt;
use crate::text::cell::unguard;

/// The id of the argument that holds a bare position.
pub(crate) const BARE: &str = "bare";
/// Where a game has this option, `review` and `puzzles` give it a meaning of their own.
pub(crate) const EMPTIES: &str = "empties";

/// How much of each game a verb wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Up to the position that the arguments name.
    ToPosition,
    /// All of it, whatever `--empties` says.
    Whole,
}

/// A position, as every game takes it.
#[derive(Debug, Args)]
struct Start {
    /// The position, bare or as the JSON field `position` has it
    #[arg(id = BARE, value_name = "POSITION")]
    bare: Vec<String>,
    /// The position, as one string
    #[arg(long, value_name = "TEXT", conflicts_with = BARE)]
    position: Option<String>,
    /// Moves to play first, with spaces or commas between them
    #[arg(long)]
    moves: Option<String>,
    /// A file of games or positions; - is standard input. Several files are given bare
    #[arg(long, action = ArgAction::Set)]
    file: Vec<PathBuf>,
    /// Read files as pgn, sgf, ggf, csv, wthor, json or lines [default: by their content]
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// Judge the games of a file by the chosen rules, whatever rules it names
    #[arg(long)]
    trust_rules: bool,
    /// Take only this game or position of a file, counted from 1
    #[arg(long = "game", value_name = "N", value_parser = values::whole(1..=usize::MAX))]
    number: Option<usize>,
    #[command(flatten)]
    encoding: EncodingArg,
}

/// Adds those of every game, and a flag for each of this game's options.
pub(crate) fn arguments(command: Command, listing: &Listing) -> Command {
    let empties = listing.squares.map(|squares| {
        let help = "Take each game where so many squares are left [default: at its end]";
        let flag = Arg::new(EMPTIES).long(EMPTIES).value_name("N").help(help);
        flag.value_parser(values::whole(0..=squares))
    });
    let database =
        (!listing.has_own_database()).then(|| flag(&database_option()).value_name("DIR"));
    Start::augment_args(command).args(listing.options().map(flag)).args(database).args(empties)
}

fn database_option() -> RuleOption {
    RuleOption::new(OptionKind::Path, Options::DATABASE, "The folder of the game's database")
}

/// The folder of `--db`.
pub(crate) fn database(matches: &ArgMatches) -> Option<PathBuf> {
    matches.try_get_one(&id(&database_option())).ok().flatten().cloned()
}

fn flag(option: &RuleOption) -> Arg {
    let help = match &option.choices[..] {
        [] => option.help.clone(),
        choices => format!("{}: {}", option.help, choices.join(", ")),
    };
    let flag = Arg::new(id(option)).long(option.name.replace('_', "-"));
    let with_value = |flag: Arg, help| flag.value_name(option.name.to_uppercase()).help(help);
    match option.kind {
        OptionKind::Flag => flag.help(help).action(ArgAction::SetTrue),
        OptionKind::List => with_value(flag, with_usual(help, option)).action(ArgAction::Append),
        OptionKind::Path => with_value(flag, help).value_parser(value_parser!(PathBuf)),
        OptionKind::PresetOrPath => {
            with_value(flag, help + ", or a file").value_parser(value_parser!(PathBuf))
        }
        _ => with_value(flag, with_usual(help, option)),
    }
}

/// The usual text is not clap's default, so that a game can tell whether the user chose it.
fn with_usual(help: String, option: &RuleOption) -> String {
    option.usual.iter().fold(help, |help, usual| format!("{help} [default: {usual}]"))
}

fn id(option: &RuleOption) -> String {
    format!("rule {}", option.name)
}

fn options(matches: &ArgMatches, listing: &Listing) -> Options {
    let stored = Options::default().with_path(Options::DATABASE, database(matches));
    listing.options().fold(stored, |options, option| {
        let (name, id) = (&option.name, &id(option));
        match option.kind {
            OptionKind::Flag => options.with(name, matches.get_flag(id)),
            OptionKind::Path | OptionKind::PresetOrPath => {
                options.with_path(name, matches.get_one(id).cloned())
            }
            OptionKind::Position => {
                options.with(name, matches.get_one::<String>(id).map(|text| unguard(text)))
            }
            _ => {
                let texts = matches.get_many::<String>(id);
                options.with(name, texts.map(|it| it.cloned().collect::<Vec<_>>().join(",")))
            }
        }
    })
}

/// The one game in the arguments, or those of their files, taken where so many `empties` are left.
pub(crate) fn input(
    matches: &ArgMatches,
    listing: &Listing,
    empties: Option<u32>,
) -> anyhow::Result<Input> {
    with_arguments(matches, listing, empties, Bare::Any, |arguments| listing.open(arguments))
}

/// The start under the chosen rules, if the game has a usual one and the arguments name no other.
pub(crate) fn usual_start(
    matches: &ArgMatches,
    listing: &Listing,
) -> anyhow::Result<Option<Box<dyn Replay>>> {
    with_arguments(matches, listing, None, Bare::Any, |arguments| {
        let Arguments { options, position, files, selection, .. } = arguments;
        let mut texts = listing.position_options.iter().filter_map(|it| options.text(&it.name));
        let is_named = position.is_some() || selection.moves.is_some() || texts.next().is_some();
        let has_usual = listing.required_position.is_none() && listing.stored_position().is_none();
        let is_usual = !is_named && files.is_empty() && has_usual;
        is_usual
            .then(|| listing.start(&options.clone().without(&listing.position_options)))
            .transpose()
    })
}

/// What the bare words are.
#[derive(Clone, Copy)]
pub(crate) enum Bare {
    /// A position, or files.
    Any,
    Files,
}

/// What `open` makes of the arguments. Its errors name them as the user typed them.
pub(crate) fn with_arguments<T>(
    matches: &ArgMatches,
    listing: &Listing,
    empties: Option<u32>,
    bare: Bare,
    open: impl FnOnce(&Arguments) -> Result<T, Error>,
) -> anyhow::Result<T> {
    let (start, mut options) = (Start::from_arg_matches(matches)?, options(matches, listing));
    options.encoding = start.encoding.get();
    let (position, files) = match (bare, start.bare_files()) {
        (Bare::Files, _) => {
            let files = start.bare.iter().map(PathBuf::from).chain(start.file).collect();
            (start.position.as_deref().map(|it| unguard(it).to_owned()), files)
        }
        (Bare::Any, Some(files)) => (None, files),
        (Bare::Any, None) => {
            let bare = (!start.bare.is_empty()).then(|| start.bare.join(" "));
            (start.position.clone().or(bare).map(|it| unguard(&it).to_owned()), start.file)
        }
    };
    // Reading may wait for input.
    let aliases = listing.options().filter(|it| it.kind == OptionKind::Position);
    let mut texts = aliases.filter_map(|it| options.text(&it.name)).chain(position.as_deref());
    if !files.is_empty() || texts.any(|it| it == "-" || PathBuf::from(it).exists()) {
        interrupt::install();
    }
    let selection = Selection { moves: start.moves, empties, number: start.number };
    let arguments = Arguments {
        options,
        position,
        files,
        format: start.format,
        trusts_rules: start.trust_rules,
        selection,
    };
    let argument = if start.position.is_some() { "--position" } else { "position" };
    let as_typed = |name: &str| match (name, &arguments.position) {
        ("position", Some(text)) => quoted(argument, text),
        ("record", _) => "--game".to_owned(),
        _ if name == "moves" || name.split(' ').next() == Some("file") => format!("--{name}"),
        _ if listing.position_options.iter().any(|it| it.name == name) => {
            let flag = as_flag(listing, name);
            arguments.options.text(name).map_or(flag.clone(), |text| quoted(&flag, text))
        }
        _ => as_flag(listing, name),
    };
    let rename = |culprit: String| match listing.options().any(|it| culprit.starts_with(&it.name)) {
        true => culprit.split(", ").map(as_typed).collect::<Vec<_>>().join(" "),
        false => as_typed(&culprit),
    };
    Ok(open(&arguments).map_err(|error| error.blaming(rename))?)
}

/// The flag of the option of this `name`, if the game has one.
fn as_flag(listing: &Listing, name: &str) -> String {
    match listing.options().any(|it| it.name == name) {
        true => format!("--{}", name.replace('_', "-")),
        false => name.to_owned(),
    }
}

fn quoted(argument: &str, text: &str) -> String {
    const QUOTED_CHARS: usize = 80;
    let quote: String = text.chars().take(QUOTED_CHARS).collect();
    format!("{argument} '{quote}{}'", if quote.len() < text.len() { "..." } else { "" })
}

impl Start {
    /// The bare words if they are several, and one is plainly a file.
    fn bare_files(&self) -> Option<Vec<PathBuf>> {
        let bare = self.bare.iter().map(PathBuf::from);
        let is_file = |path: PathBuf| path.is_file() && path.extension().is_some();
        let are_files = bare.clone().any(is_file) || bare.clone().all(|path| path.is_file());
        (self.bare.len() > 1 && are_files).then(|| bare.collect())
    }
}
