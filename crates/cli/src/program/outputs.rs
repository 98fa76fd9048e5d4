//! Keeps the files that a command writes apart from all others that it names.

use std::path::Path;

use bestmove_analysis::Error;
use bestmove_analysis::saving::Output;
use clap::{ArgMatches, Id};

/// Every argument of the type [`Output`] is held against every other argument, whatever its type,
/// and against the standard streams. So no verb has to say which files it reads.
pub(super) fn keep_apart(matches: &ArgMatches, rules_file: Option<&Path>) -> Result<(), Error> {
    let (mut outputs, mut others) = (Vec::new(), Vec::from_iter(rules_file));
    for matches in std::iter::successors(Some(matches), |it| Some(it.subcommand()?.1)) {
        for id in matches.ids().map(Id::as_str) {
            if let Ok(Some(files)) = matches.try_get_many::<Output>(id) {
                outputs.extend(files.map(|file| (format!("--{id}"), file)));
            } else if matches.try_get_many::<Id>(id).is_err() {
                // It is no group, whose values would be the names of its arguments.
                others.extend(matches.get_raw(id).into_iter().flatten().map(Path::new));
            }
        }
    }
    while let Some((option, output)) = outputs.pop() {
        let stored = outputs.iter().map(|(_, other)| &***other);
        output
            .keep_apart(&option, others.iter().copied().filter(|it| it.exists()).chain(stored))?;
        output.keep_from_streams(&option)?;
    }
    Ok(())
}
