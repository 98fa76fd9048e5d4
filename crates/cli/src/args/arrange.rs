//! Lets positions start with hyphens.
//!
//! clap would take `-1` or `--X-O----` for an option, and once told to allow them it takes every
//! later option for part of the position. So the words are put in an order that leaves no doubt:
//! the game, the verb, the options, `--`, and the position.

use std::ffi::{OsStr, OsString};

use clap::Command;

/// The id of the argument that holds a bare position. Commands without one are left as typed.
pub(crate) const BARE: &str = "bare";

/// The same command line, in the order that clap reads rightly.
pub(super) fn for_clap(grammar: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let game = words.get(1).and_then(|name| grammar.find_subcommand(name));
    let Some(game) = game.filter(|game| takes_position(game)) else { return words };
    let mut rest = words.split_off(2);
    let mut command = game;
    if let Some(index) = first_bare_word(game, &rest)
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
fn first_bare_word(game: &Command, words: &[OsString]) -> Option<usize> {
    let has_value = |word: &OsString| {
        std::iter::once(game).chain(game.get_subcommands()).any(|verb| takes_value(verb, word))
    };
    (0..words.len()).find(|&i| !is_option(&words[i]) && (i == 0 || !has_value(&words[i - 1])))
}

fn takes_value(command: &Command, word: &OsStr) -> bool {
    let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--")) else { return false };
    command.get_arguments().any(|it| it.get_long() == Some(name) && it.get_action().takes_values())
}

/// Whether a word is an option, known or not. Boards are told from options by their letters:
/// every option's name has a small letter that stands for no disc.
fn is_option(word: &OsStr) -> bool {
    let word = word.as_encoded_bytes();
    let name = match word {
        [b'-', letter] => return letter.is_ascii_alphabetic(),
        [b'-', b'-', name @ ..] | [b'-', name @ ..] => name,
        _ => return false,
    };
    let name = name.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'-');
    name.clone().next().is_some_and(u8::is_ascii_lowercase)
        && name.into_iter().any(|byte| byte.is_ascii_lowercase() && !b"xobw".contains(byte))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn arranged(line: &str) -> String {
        let words = line.split(' ').map(OsString::from).collect();
        for_clap(&crate::args::Command::command(), words).join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn positions_go_last_and_verbs_first() {
        assert_eq!(arranged("b nim 1 -1 --json 0"), "b nim --json -- 1 -1 0");
        assert_eq!(arranged("b nim --depth 2 perft 3"), "b nim perft --depth=2 -- 3");
        assert_eq!(arranged("b nim --position --X-O --all"), "b nim --position=--X-O --all");
        assert_eq!(arranged("b nim --time --json -- --all"), "b nim --time --json -- --all");
        assert_eq!(arranged("b links -1"), "b links -1");
    }

    #[test]
    fn boards_are_not_options() {
        for board in ["-1", "-", "---------", "--x-o----", "-X-O", "--XO X; g8:+18;", "--xo/-x-"] {
            assert!(!is_option(board.as_ref()), "{board}");
        }
        for option in ["-h", "-V", "--wld", "--board=--X", "--jsno", "-json"] {
            assert!(is_option(option.as_ref()), "{option}");
        }
    }

    #[test]
    fn the_grammar_is_consistent() {
        crate::args::Command::command().debug_assert();
    }
}
