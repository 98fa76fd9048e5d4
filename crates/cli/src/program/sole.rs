//! A program of one game, whose name is left out: `chomp play`, and not `bestmove chomp play`.

use std::ffi::OsString;

use bestmove_analysis::Listing;
use clap::{ArgMatches, Command};

use super::grammar::{EXIT_STATUS, Program};
use super::{arrange, outputs, parse_and_run, run_tool, run_verb};
use crate::system::status::Status;

/// The commands that stand beside the game's verbs.
const TOOLS: [&str; 2] = ["serve", "check"];

pub(super) fn run(
    program: &Program<'_>,
    listing: &Listing,
    words: &[OsString],
) -> anyhow::Result<Status> {
    let grammar = grammar(program, listing)?;
    let arranged = |unknown| arrange::for_game(&grammar, words.to_vec(), 1, unknown);
    parse_and_run(&grammar, &arranged, &|matches: &ArgMatches| {
        outputs::keep_apart(matches, None)?;
        match matches.subcommand_name() {
            Some(name) if TOOLS.contains(&name) => run_tool(program, matches),
            _ => run_verb(program, listing, matches),
        }
    })
}

fn grammar(program: &Program<'_>, listing: &Listing) -> anyhow::Result<Command> {
    let whole = program.grammar(None)?;
    let part = |name: &str| whole.find_subcommand(name).expect("the program has it").clone();
    let game = part(&listing.name).subcommands(TOOLS.map(|it| part(it).display_order(usize::MAX)));
    let game = without(&format!("\n  {} {}", program.name, listing.name), program.name, game);
    let help = game.get_after_help().map(ToString::to_string).unwrap_or_default();
    let game = game.name(program.name.to_owned()).bin_name(program.name);
    Ok(Program::as_root(game).after_help(format!("{help}\n\n{EXIT_STATUS}")))
}

/// `command` with the program's `name` for the `beginning` of each example.
fn without(beginning: &str, name: &str, mut command: Command) -> Command {
    if let Some(help) = command.get_after_help().map(ToString::to_string) {
        command = command.after_help(help.replace(beginning, &format!("\n  {name}")));
    }
    command.mut_subcommands(|verb| without(beginning, name, verb))
}

#[cfg(test)]
mod tests {
    use bestmove_games::tictactoe::TicTacToe;

    use super::*;
    use crate::plugin::Registry;

    fn run(line: &str) -> anyhow::Result<Status> {
        let words = ["python it.py"].into_iter().chain(line.split(' ')).map(Into::into);
        super::super::run(&Registry::of_one_game(Listing::of::<TicTacToe>()), words.collect())
    }

    #[test]
    fn the_games_name_is_left_out_of_commands_and_their_help() {
        let help = |line| run(line).unwrap_err().to_string();
        assert!(help("--help").contains("\n  python it.py --moves"), "{}", help("--help"));
        assert!(help("play --help").contains("Usage: python it.py play"));
        assert!(help("serve --help").contains("\n  python it.py serve --port"));
        assert!(help("--moves b2,b2").starts_with("--moves"), "{}", help("--moves b2,b2"));
        assert!(help("check missing.proof").contains("missing.proof"));
    }
}
