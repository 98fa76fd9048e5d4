//! From the process's arguments to the command that they name.

mod arrange;
mod grammar;
mod links;
mod manual;
mod outputs;
mod usage;

use std::ffi::OsString;
use std::path::Path;

use arrange::Unknown;
use bestmove_analysis::{Error, Registry};
use clap::{ArgMatches, FromArgMatches};
use grammar::{Program, Tool};

use crate::games::Extras;
use crate::serve;
use crate::system::status::Status;
use crate::verbs::{Call, SOLVE};

/// Help and clap's usage errors end the process here.
pub(crate) fn run(registry: &Registry, words: Vec<OsString>) -> anyhow::Result<Status> {
    let words = links::expand(words);
    let called = words.first().and_then(|path| Path::new(path).file_stem()?.to_str());
    let program = Program { name: called.unwrap_or("bestmove"), registry };
    let grammar = program.grammar(words.get(1).and_then(|word| word.to_str()))?;
    let arranged = |unknown| arrange::for_clap(&grammar, words.clone(), unknown);
    let (lenient, strict) = (arranged(Unknown::IsPosition), arranged(Unknown::IsOption));
    // Only the game can tell `--xo-xo-xo` from a mistyped option, so it gets the first try.
    let strict = (strict != lenient).then(|| grammar.clone().try_get_matches_from(strict).err());
    let unknown_option = strict.flatten();
    let matches = match grammar.try_get_matches_from(lenient) {
        Ok(matches) => matches,
        Err(error) => usage::exit(unknown_option.filter(|_| error.use_stderr()).unwrap_or(error)),
    };
    match (dispatch(&program, &matches), unknown_option) {
        (Err(error), Some(unknown)) if blames_position(&error) => usage::exit(unknown),
        (result, _) => result,
    }
}

fn blames_position(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref();
    matches!(error, Some(Error::BadInput { culprit, .. }) if culprit.starts_with("position"))
}

fn dispatch(program: &Program<'_>, matches: &ArgMatches) -> anyhow::Result<Status> {
    outputs::keep_apart(matches)?;
    let registry = program.registry;
    let game = matches.subcommand().and_then(|(name, it)| Some((registry.named(name).ok()?, it)));
    let Some((listing, matches)) = game else {
        return match Tool::from_arg_matches(matches)? {
            Tool::Serve(args) => serve::run(registry, &args),
            Tool::Check(args) => args.run(registry),
            Tool::Links(args) => links::run(registry, &args),
            Tool::Completions(args) => args.run(program.grammar(None)?),
            Tool::Man(args) => args.run(program.grammar(None)?),
        };
    };
    let extras = Extras::of(listing);
    let (name, matches) = matches.subcommand().unwrap_or((SOLVE.name, matches));
    let verb = extras.verbs().find(|verb| verb.name == name).unwrap_or(&SOLVE);
    (verb.run)(&Call { registry, listing, matches, position: extras.position })
}
