//! The commands, their verbs and their options, made from the registry.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::ensure;
use bestmove_analysis::{Facts, Listing, RuleOption};
use clap::{Command, Subcommand};

use super::{catalogue, links, manual};
use crate::args::position;
use crate::plugin::{Registry, Verb};
use crate::serve::ServeArgs;
use crate::system::output::printable;
use crate::verbs::{COMMON, CheckArgs, RULES, SOLVE};

pub(super) const EXIT_STATUS: &str =
    "Exit status: 0 for an answer, 2 for bad input, 1 for any other failure, 130 after Ctrl-C.";

/// In the help and the man page, this command stands for all games that are made from files.
const ANY_FILE: &str = "FILE.toml";

/// The commands that belong to no one game.
#[derive(Debug, Subcommand)]
pub(super) enum Tool {
    /// List every game
    Games(catalogue::GamesArgs),
    /// Serve a page to play and explore every game in the browser
    Serve(ServeArgs),
    /// Check a proof that the verb `prove` wrote
    Check(CheckArgs),
    /// Make links that act as a game's command
    Links(links::LinksArgs),
    /// Print a script that completes these commands in a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

/// The binary's name, and its games.
pub(super) struct Program<'a> {
    pub(super) name: &'a str,
    pub(super) registry: &'a Registry,
    pub(super) file: Option<GameFile>,
}

/// A rules file that the user gave in place of a game's name.
pub(super) struct GameFile {
    /// What the command is called.
    pub(super) word: String,
    pub(super) path: PathBuf,
    pub(super) listing: Listing,
}

impl Program<'_> {
    /// The game that this command stands for.
    pub(super) fn game(&self, word: &str) -> Option<&Listing> {
        let file = self.file.as_ref().filter(|file| file.word == word);
        file.map(|file| &file.listing).or_else(|| self.registry.named(word).ok())
    }

    /// `command` with what a whole program has.
    pub(super) fn as_root(command: Command) -> Command {
        let command = command.version(env!("CARGO_PKG_VERSION")).propagate_version(true);
        command.max_term_width(100).args_override_self(true)
    }

    /// The whole grammar, or, where the `first` argument names a game, as much as that needs.
    pub(super) fn grammar(&self, first: Option<&str>) -> anyhow::Result<Command> {
        for name in self.registry.games().iter().map(|game| &game.name) {
            let is_taken = name == "help" || Tool::has_subcommand(name);
            ensure!(!is_taken, "a game is named {name}, which is taken by a command");
        }
        let root = Self::as_root(Command::new(self.name.to_owned()));
        let mut root = root.subcommand_required(true).arg_required_else_help(true);
        if let Some((word, listing)) = first.and_then(|word| Some((word, self.game(word)?))) {
            let game = game(word, listing, self.verbs(listing))?;
            return Ok(self.under_own_name(root.subcommand(game)));
        }
        let mut examples = Vec::new();
        for listing in self.registry.games().iter().filter(|game| game.source.is_none()) {
            root = root.subcommand(game(&listing.name, listing, self.verbs(listing))?);
            examples.push(format!("{} {}", listing.name, listing.sample));
        }
        if let Some(first) = self.made_from_files().next() {
            root = root.subcommand(self.any_file(first)?);
            examples.push(format!("{} rules > mine.toml", first.name));
            examples.push("./mine.toml play".to_owned());
        }
        examples.push("serve".to_owned());
        let root = Tool::augment_subcommands(root)
            .mut_subcommand("links", |it| {
                let links = &self.registry.links;
                it.hide(links.is_empty())
                    .about(format!("Make links that act as these commands: {}", links.join(", ")))
            })
            .mut_subcommand("serve", |it| {
                let hide = |it: clap::Arg| it.hide(!self.registry.has_loader());
                it.mut_arg("files", hide).mut_arg("encoding", hide)
            })
            .about("Solves two-player games exactly")
            .long_about(None)
            .after_help(format!("{}\n\n{EXIT_STATUS}", example_list(examples)));
        Ok(self.under_own_name(root))
    }

    /// The whole grammar, in which each game that is made from a file can be completed by name.
    pub(super) fn grammar_to_complete(&self) -> anyhow::Result<Command> {
        let (grammar, mut names) =
            (self.grammar(None)?, self.made_from_files().map(|it| it.name.clone()));
        let Some(first) = names.next() else { return Ok(grammar) };
        let named = |it: Command| it.name(first).alias(None).visible_aliases(names).about("A game");
        Ok(grammar.mut_subcommand(ANY_FILE, named))
    }

    fn made_from_files(&self) -> impl DoubleEndedIterator<Item = &Listing> {
        self.registry.games().iter().filter(|game| game.source.is_some())
    }

    /// One command with the verbs and the options of all such games, so that each is told once.
    fn any_file(&self, first: &Listing) -> anyhow::Result<Command> {
        let names: Vec<_> = self.made_from_files().map(|game| game.name.clone()).collect();
        let options = self.made_from_files().flat_map(|game| &game.rule_options);
        // What follows these is one game's default, or its choices.
        let general = |help: &'_ str| help.split(['[', ':']).next().unwrap_or(help).to_owned();
        let option = |it: &RuleOption| RuleOption::new(it.kind, &it.name, general(&it.help).trim());
        let options: BTreeMap<_, _> = options.rev().map(|it| (&it.name, option(it))).collect();
        let about =
            format!("Any game from its rules file. These are built in: {}", names.join(", "));
        let help = "Each game has only the options that apply to it, which its own --help lists.";
        let all = first.described_as(Facts {
            about,
            help: help.to_owned(),
            rule_options: options.into_values().collect(),
            ..Facts::named(ANY_FILE)
        });
        Ok(game(ANY_FILE, &all, self.verbs(first))?.aliases(names))
    }

    /// Those that all games have, unless the game has its own of that name, and then its own.
    pub(super) fn verbs<'a>(&'a self, listing: &'a Listing) -> impl Iterator<Item = &'a Verb> {
        let own = self.registry.verbs_of(&listing.name);
        let names: Vec<_> = own.clone().map(|verb| verb.name).collect();
        let common = COMMON.iter().chain(listing.source.as_ref().map(|_| &RULES));
        common.filter(move |verb| !names.contains(&verb.name)).chain(own)
    }

    /// The examples are written for `bestmove`, and a user's program has a name of its own.
    fn under_own_name(&self, mut command: Command) -> Command {
        if self.name == "bestmove" {
            return command;
        }
        if let Some(help) = command.get_after_help().map(ToString::to_string) {
            command = command.after_help(help.replace("bestmove", self.name));
        }
        command.mut_subcommands(|verb| self.under_own_name(verb))
    }
}

/// `bestmove <game> [verb] [position] [options]`. With no verb it solves the position.
fn game<'a>(
    word: &str,
    listing: &Listing,
    verbs: impl Iterator<Item = &'a Verb>,
) -> anyhow::Result<Command> {
    let with_arguments = |name: &str, verb: &Verb| {
        let mut command = Command::new(name.to_owned());
        if verb.examples.is_some() {
            command = position::arguments(command, listing);
        }
        let command = (verb.arguments)(command, listing).long_about(None);
        let mut flags = BTreeSet::from(["version"]);
        flags.extend((!command.is_disable_help_flag_set()).then_some("help"));
        for flag in command.get_arguments().filter_map(|argument| argument.get_long()) {
            ensure!(flags.insert(flag), "{} has an option --{flag}, which is taken", listing.name);
        }
        Ok(command)
    };
    let examples = |verb: &str, endings: &[&str]| {
        let example = |ending: &&str| format!("{word} {verb} {} {ending}", listing.sample);
        example_list(endings.iter().map(example))
    };
    let own_examples = match &listing.examples[..] {
        [] => examples("", SOLVE.examples.unwrap_or_default()),
        own => example_list(own.iter().map(|it| format!("{word} {it}"))),
    };
    let mut command = with_arguments(word, &SOLVE)?
        .about(printable(&listing.about))
        .after_help(paragraphs(&[&listing.help, &listing.notes, &own_examples]))
        .args_conflicts_with_subcommands(true)
        .subcommand_help_heading("Verbs")
        .subcommand_value_name("VERB");
    for verb in verbs {
        let mut subcommand = with_arguments(verb.name, verb)?.about(verb.about);
        if let Some(endings @ [_, ..]) = verb.examples {
            let notes = subcommand.get_after_help().map(ToString::to_string).unwrap_or_default();
            subcommand =
                subcommand.after_help(paragraphs(&[&notes, &examples(verb.name, endings)]));
        }
        command = command.subcommand(subcommand);
    }
    Ok(command)
}

fn example_list(examples: impl IntoIterator<Item = String>) -> String {
    let line = |example: String| {
        let words: Vec<_> = example.split(' ').filter(|word| !word.is_empty()).collect();
        format!("\n  bestmove {}", words.join(" "))
    };
    format!("Examples:{}", examples.into_iter().map(line).collect::<String>())
}

fn paragraphs(texts: &[&str]) -> String {
    let text =
        texts.iter().copied().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n");
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use bestmove_analysis::Playable;
    use bestmove_games::nim::Nim;

    use super::*;

    #[test]
    fn the_grammar_is_consistent() {
        let program = Program { name: "bestmove", registry: &Registry::built_in(), file: None };
        program.grammar(None).unwrap().debug_assert();
    }

    #[test]
    fn an_option_may_not_hide_one_of_the_verbs() {
        let facts = Facts { rule_options: vec![RuleOption::text("depth", "")], ..Nim::facts() };
        let error = game("nim", &Listing::new(facts, Nim::with_options), COMMON.iter())
            .unwrap_err()
            .to_string();
        assert_eq!(error, "nim has an option --depth, which is taken");
    }
}
