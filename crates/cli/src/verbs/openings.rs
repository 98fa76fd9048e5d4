//! The `openings` verb: what a set of games played from one position.

use std::path::PathBuf;

use bestmove_analysis::openings::{self, Continuation, Openings, Question};
use bestmove_analysis::words::{count, digits};
use bestmove_analysis::{Error, Listing, Replay};
use bestmove_solver_core::query::Control;
use clap::{Args, Command};

use super::{Call, Verb};
use crate::args::position::{self, BARE, Bare};
use crate::system::output::{self, printable};
use crate::system::status::{Status, complain};
use crate::system::style::{FAINT, STRONG, paint};
use crate::text::picture;

pub(super) const VERB: Verb = Verb {
    examples: Some(&["games.pgn", "games.pgn --moves MOVES --player Ann --names lines.txt"]),
    ..Verb::new::<OpeningsArgs>("openings", "Show what some games played from a position", run)
        .arguments(arguments)
};

const HELP: &str = "\
--moves and --position choose the position. Games that came to it by other moves, or to its mirror
image, count too. Wins, draws and losses are those of the player who made the move.";

#[derive(Debug, Args)]
#[command(after_help = HELP, next_help_heading = "Openings")]
struct OpeningsArgs {
    /// Count only the moves of this player, with either colour
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Count what was played against that player
    #[arg(long, requires = "player")]
    against: bool,
    /// Label positions from this file, in which each line is some moves and their name
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

fn arguments(command: Command, _: &Listing) -> Command {
    OpeningsArgs::augment_args(command).mut_args(|it| match it.get_id().as_str() {
        BARE => it.value_name("FILE").help("The files of games; - is standard input"),
        "position" => it.conflicts_with(clap::builder::Resettable::Reset),
        _ => it,
    })
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, listing) = (call.args::<OpeningsArgs>()?, call.listing);
    let (mut question, mut status) = (Question::default(), Status::Answered);
    (question.player, question.against, question.names) = (args.player, args.against, args.names);
    let mut on_fault = |error: Error| match error {
        Error::BadInput { .. } => {
            status = complain(&error.into());
            Ok(())
        }
        error => Err(error),
    };
    let (position, found) = position::with_arguments(
        call.matches,
        listing,
        call.empties(),
        Bare::Files,
        |arguments| {
            let found =
                openings::explore(listing, arguments, &question, &Control::new(), &mut on_fault);
            found.map_err(|error| {
                error.blaming(|it| if it == "names" { "--names".into() } else { it })
            })
        },
    )?;
    if found.other_rules > 0 {
        let games = count(found.other_rules, "game");
        output::note(format_args!("Left out: {games} with other rules or another board."));
    }
    match args.json {
        true => found.moves.iter().try_for_each(output::json)?,
        false => output::print(text(listing, &*position, &found, args.against))?,
    }
    Ok(status)
}

fn text(listing: &Listing, position: &dyn Replay, found: &Openings, against: bool) -> String {
    let mut lines = vec![picture::draw(listing, position, &[]), String::new()];
    lines.extend(found.name.as_deref().map(|name| paint(STRONG, printable(name))));
    let (played, all) = (found.moves.iter().map(|it| it.games).sum(), count(found.games, "game"));
    lines.push(match found.player.as_deref().map(printable) {
        Some(name) if against => {
            format!("The opponents of {name} moved here in {} of {all}.", digits(played))
        }
        Some(name) => format!("{name} moved here in {} of {all}.", digits(played)),
        None => format!("{} of {all} went on from here.", digits(played)),
    });
    if played == 0 {
        return lines.join("\n");
    }
    let width = found.moves.iter().map(|it| it.mv.chars().count()).fold(4, usize::max);
    let row = |mv: &str, cells: [String; 6]| {
        format!("{mv:width$}{}", cells.map(|cell| format!(" {cell:>8}")).concat())
    };
    let titles = ["games", "share", "won", "drawn", "lost", "score"].map(String::from);
    lines.extend([String::new(), paint(STRONG, row("move", titles))]);
    for it in &found.moves {
        let Continuation { games, wins, draws, losses, .. } = *it;
        let score = percent(2 * wins + draws, 2 * (wins + draws + losses));
        let [count, wins, draws, losses] = [games, wins, draws, losses].map(digits);
        let mut line = row(&it.mv, [count, percent(games, played), wins, draws, losses, score]);
        line.extend(it.name.as_deref().map(|name| format!("  {}", printable(name))));
        if !it.mirrors.is_empty() {
            line += &paint(FAINT, format_args!("  (with {})", it.mirrors.join(", ")));
        }
        lines.push(line);
    }
    lines.join("\n")
}

fn percent(part: u64, whole: u64) -> String {
    if whole == 0 { "-".to_owned() } else { format!("{:.1}%", 100.0 * part as f64 / whole as f64) }
}
