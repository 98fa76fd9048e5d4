//! Usage errors that say more than clap's own.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use crate::status::bad_input;

/// Names that are kept for commands which this version lacks, with what each would do.
const RESERVED: [(&[&str], &str); 3] = [
    (&["othello", "review"], "review a game; --all gives the value of each move in a position"),
    (&["othello", "gtp"], "act as an engine for a GUI"),
    (&["othello", "nboard"], "act as an engine for a GUI"),
];

/// Refuses a reserved name, which would otherwise be taken for a typing error or a position.
/// `words` are the arguments as typed, without the program's name.
pub(super) fn refuse_reserved(words: &[OsString]) -> anyhow::Result<()> {
    let Some((command, rest)) = words.split_first() else { return Ok(()) };
    let has = |name: &str| {
        if !name.starts_with("--") {
            return rest.first().is_some_and(|word| word == name);
        }
        let options = rest.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--");
        options.filter_map(|word| word.split('=').next()).any(|option| option == name)
    };
    let is_asked = |names: &[&str]| command == names[0] && names[1..].iter().all(|name| has(name));
    match RESERVED.iter().find(|(names, _)| is_asked(names)) {
        Some((names, job)) => {
            Err(bad_input(names.join(" "), format_args!("this version cannot {job}")))
        }
        None => Ok(()),
    }
}

/// Drops clap's advice to put `--` before an unknown option, which would make it a bad position.
pub(super) fn without_false_tip(mut error: Error) -> Error {
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(ContextValue::StyledStrs(mut tips)) = error.remove(ContextKind::Suggested)
    {
        tips.retain(|tip| !tip.to_string().contains("as a value"));
        if !tips.is_empty() {
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
        }
    }
    error
}
