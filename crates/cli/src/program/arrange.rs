//! Lets positions start with hyphens.
//!
//! clap would take `-1` or `--X-O----` for an option, and once told to allow them it takes every
//! later option for part of the position. So the words are put in an order that leaves no doubt:
//! the game, the verb, the options, `--`, and the position.

use std::ffi::{OsStr, OsString};

use clap::Command;

use crate::args::position::BARE;

/// What a word is taken for that looks like an option, but is none of the game's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unknown {
    IsPosition,
    IsOption,
}

/// The same command line, in the order that clap reads rightly. Commands that take no position are
/// left as typed.
pub(super) fn for_clap(grammar: &Command, words: Vec<OsString>, unknown: Unknown) -> Vec<OsString> {
    let game = words.get(1).and_then(|name| grammar.find_subcommand(name));
    let Some(game) = game.filter(|game| takes_position(game)) else { return words };
    for_game(game, words, 2, unknown)
}

/// The same for the command of one `game`, which the first so many words name.
pub(super) fn for_game(
    game: &Command,
    mut words: Vec<OsString>,
    naming: usize,
    unknown: Unknown,
) -> Vec<OsString> {
    let is_option = |word: &OsStr| is_option(game, word, unknown);
    let mut rest = words.split_off(naming);
    let mut command = game;
    if let Some(index) = first_bare_word(game, &rest, is_option)
        && let Some(verb) = game.find_subcommand(&rest[index])
    {
        words.push(rest.remove(index));
        command = verb;
    }
    if !takes_position(command) || rest.first().is_some_and(|word| word == "help") {
        words.extend(rest);
        return words;
    }
    let mut position = Vec::new();
    let mut rest = rest.into_iter().peekable();
    while let Some(mut word) = rest.next() {
        if word == "--" {
            position.extend(rest.by_ref());
        } else if !is_option(&word) {
            position.push(word);
        } else {
            if let Some(value) =
                rest.next_if(|next| takes_value(command, &word) && !is_option(next))
            {
                word.push("=");
                word.push(value);
            }
            words.push(word);
        }
    }
    if !position.is_empty() {
        words.push("--".into());
        words.extend(position);
    }
    words
}

fn takes_position(command: &Command) -> bool {
    command.get_arguments().any(|argument| argument.get_id() == BARE)
}

/// Where a verb would stand: at the first word that is neither an option nor an option's value.
fn first_bare_word(
    game: &Command,
    words: &[OsString],
    is_option: impl Fn(&OsStr) -> bool,
) -> Option<usize> {
    let has_value = |word: &OsString| {
        std::iter::once(game).chain(game.get_subcommands()).any(|verb| takes_value(verb, word))
    };
    (0..words.len()).find(|&i| !is_option(&words[i]) && (i == 0 || !has_value(&words[i - 1])))
}

fn takes_value(command: &Command, word: &OsStr) -> bool {
    let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--")) else { return false };
    command.get_arguments().any(|it| it.get_long() == Some(name) && it.get_action().takes_values())
}

/// An option's name is words in small letters, with single hyphens between them.
fn is_option(game: &Command, word: &OsStr, unknown: Unknown) -> bool {
    let word = word.to_string_lossy();
    let flag = word.split('=').next().unwrap_or_default();
    let Some(name) = flag.strip_prefix("--").or(flag.strip_prefix('-')) else { return false };
    let arguments =
        [game].into_iter().chain(game.get_subcommands()).flat_map(Command::get_arguments);
    let mut known = arguments.filter_map(|argument| argument.get_long()).chain(["help", "version"]);
    let is_word = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_lowercase());
    ["-h", "-V"].contains(&flag)
        || (flag.starts_with("--") && known.any(|long| long == name))
        || (unknown == Unknown::IsOption && name.split('-').all(is_word))
}

#[cfg(test)]
mod tests {
    use crate::plugin::Registry;

    use super::*;
    use crate::program::Program;

    fn arranged(line: &str, unknown: Unknown) -> String {
        let grammar = Program { name: "b", registry: &Registry::built_in(), file: None }
            .grammar(None)
            .unwrap();
        let words = line.split(' ').map(OsString::from).collect();
        for_clap(&grammar, words, unknown).join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn positions_go_last_and_verbs_first() {
        let arranged = |line| arranged(line, Unknown::IsPosition);
        assert_eq!(arranged("b nim 1 -1 --json 0"), "b nim --json -- 1 -1 0");
        assert_eq!(arranged("b nim --depth 2 perft 3"), "b nim perft --depth=2 -- 3");
        assert_eq!(arranged("b nim --position --X-O --all"), "b nim --position=--X-O --all");
        assert_eq!(arranged("b nim --time --json -- --all"), "b nim --time --json -- --all");
        assert_eq!(arranged("b links -1"), "b links -1");
    }

    #[test]
    fn only_a_word_that_could_be_an_option_is_in_doubt() {
        let is_position = |word: &str, unknown| {
            arranged(&format!("b othello {word}"), unknown) == format!("b othello -- {word}")
        };
        let readings =
            |word| [Unknown::IsPosition, Unknown::IsOption].map(|it| is_position(word, it));
        for board in ["-1", "-", "---------", "--x-o----", "-X-O", "--xo/-x-"] {
            assert_eq!(readings(board), [true, true], "{board}");
        }
        for option in ["-h", "-V", "--wld", "--board=--X"] {
            assert_eq!(readings(option), [false, false], "{option}");
        }
        for either in ["--jsno", "-json", "--xo-xo-x"] {
            assert_eq!(readings(either), [true, false], "{either}");
        }
    }
}
