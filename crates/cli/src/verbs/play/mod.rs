//! The `play` verb: a series of games against a person.

mod opponent;
mod save;

use bestmove_analysis::report::Subject;
use bestmove_analysis::view::Finish;
use bestmove_analysis::words::count;
use bestmove_analysis::{Error, Level, Listing, Replay};
use bestmove_solver_core::play::Tally;
use bestmove_solver_core::{Outcome, Score};
use clap::{Args, Command};
use opponent::{Opponent, REPETITION_RULE};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use save::Saver;
use serde::Serialize;

use super::{Call, Verb};
use crate::args::options::{LimitArgs, ResourceArgs};
use crate::args::position::Extent;
use crate::args::values;
use crate::system::dialogue::{Dialogue, Interrupted};
use crate::system::status::Status;
use crate::system::style::{BAD, GOOD, STRONG, paint};
use crate::system::{interrupt, output};
use crate::text::entry::show_notes;
use crate::text::picture;
use bestmove_analysis::files::Input;

pub(super) const VERB: Verb = Verb {
    name: "play",
    about: "Play against the computer",
    examples: Some(&["", "--computer-first --games 3"]),
    arguments,
    run,
};

#[derive(Debug, Args)]
#[command(next_help_heading = "Play", after_help = REPETITION_RULE)]
struct PlayArgs {
    /// Let the computer move first
    #[arg(long)]
    computer_first: bool,
    /// Play so many games, and do not ask after each
    #[arg(long, value_name = "N", value_parser = values::whole(1..=u64::MAX))]
    games: Option<u64>,
    #[arg(long, conflicts_with_all = ["time", "depth", "exact"])]
    level: Option<String>,
    /// Repeat the computer's choices
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Print each game's result as JSON, and talk on standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn arguments(command: Command, listing: &Listing) -> Command {
    let levels: Vec<_> =
        listing.levels.iter().map(|it| format!("{} {}", it.name, it.about())).collect();
    let help =
        format!("The computer's strength, by default the last of these: {}", levels.join("; "));
    PlayArgs::augment_args(command).mut_arg("level", |level| level.help(help))
}

/// A finished game, from the user's view, with the running score.
#[derive(Serialize)]
struct GameRecord<'a> {
    #[serde(flatten)]
    start: Subject,
    line: &'a [String],
    outcome: String,
    score: Score,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, listing) = (call.args::<PlayArgs>()?, call.listing);
    let named = |name| listing.level(name).map_err(|it: Error| it.blaming(|it| format!("--{it}")));
    let full_strength = Level::within("", args.limits.get().or(named(None)?.limits));
    let level = if args.level.is_some() { named(args.level.as_deref())? } else { full_strength };
    let starts = starts(call)?;
    let start = &starts[0];
    interrupt::install();
    let mut opponent = Opponent {
        listing,
        analyst: start.analyst(args.resources.get()),
        level,
        hint_limits: full_strength.limits,
        seeds: ChaCha8Rng::seed_from_u64(args.seed.unwrap_or_else(rand::random)),
        dialogue: Dialogue::new(args.json),
    };
    let mut tally = Tally::default();
    match series(&args, &starts, &mut opponent, &mut tally) {
        Err(error) if error.is::<Interrupted>() => {
            opponent.dialogue.say(format_args!("Interrupted. {}", running_score(tally)))?;
            Ok(Status::Interrupted)
        }
        result => result.map(|()| Status::Answered),
    }
}

/// The position to play from. A file of positions is a drill, whose positions are played in turn.
fn starts(call: &Call<'_>) -> anyhow::Result<Vec<Box<dyn Replay>>> {
    let entries = match call.input(Extent::ToPosition)? {
        Input::One(entry) => vec![entry],
        Input::Many(mut entries) => entries.positions("this verb")?,
    };
    Ok(entries.into_iter().inspect(show_notes).map(|entry| entry.replay).collect())
}

fn series(
    args: &PlayArgs,
    starts: &[Box<dyn Replay>],
    opponent: &mut Opponent<'_>,
    tally: &mut Tally,
) -> anyhow::Result<()> {
    let (listing, is_drill) = (opponent.listing, starts.len() > 1);
    opponent.dialogue.say("Type a move, or hint, undo, save, help or quit.")?;
    for start in starts.iter().cycle() {
        if is_drill {
            let number = tally.total() as usize % starts.len() + 1;
            opponent.dialogue.say(format_args!("\nPosition {number} of {}", starts.len()))?;
        } else if tally.total() > 0 {
            opponent.dialogue.say(format_args!("\nGame {}", tally.total() + 1))?;
        }
        if !opponent.analyst.serves(&**start) {
            opponent.analyst = start.analyst(args.resources.get());
        }
        let person = if args.computer_first { start.side().opponent() } else { start.side() };
        let (mut game, mut saver) = (start.branch(), Saver::new(person));
        let Some(finish) = opponent.play(&mut *game, person, &mut saver)? else { break };
        let (score, dialogue) = (finish.score_for(person), &mut opponent.dialogue);
        tally.record(Outcome::of(score));
        let (board, verdict) =
            (picture::draw(listing, &*game, &[]), verdict(listing, finish, score));
        dialogue.say(format_args!("\n{board}\n\n{verdict}\n{}", running_score(*tally)))?;
        if args.json {
            let (Tally { wins, losses, draws }, games) = (*tally, tally.total());
            let (line, outcome) = (&game.record().moves[start.plies()..], Outcome::of(score));
            let (start, outcome) = (start.subject(), outcome.to_string());
            output::json(&GameRecord { start, line, outcome, score, games, wins, losses, draws })?;
        }
        let goes_on = match args.games {
            games if is_drill => tally.total() < games.unwrap_or(starts.len() as u64),
            _ if start.finish().is_some() => false,
            Some(games) => tally.total() < games,
            None => wants_another(dialogue, &*game, &mut saver)?,
        };
        if !goes_on {
            return Ok(());
        }
    }
    opponent.dialogue.say(format_args!("The game is left unfinished. {}", running_score(*tally)))
}

fn wants_another(
    dialogue: &mut Dialogue,
    game: &dyn Replay,
    saver: &mut Saver,
) -> anyhow::Result<bool> {
    loop {
        let Some(answer) = dialogue.ask("Another game? [Y/n/save] ")? else { return Ok(false) };
        match answer.to_lowercase().as_str() {
            "" | "y" | "yes" => return Ok(true),
            "n" | "no" | "q" | "quit" | "exit" => return Ok(false),
            _ => dialogue
                .say(saver.obey(&answer, game).as_deref().unwrap_or("Type y, n or save."))?,
        }
    }
}

fn verdict(listing: &Listing, finish: Finish, score: Score) -> String {
    let by = |unit| format!(" by {}", count(score.unsigned_abs().into(), unit));
    let margin = listing.unit().map(by).unwrap_or_default();
    match Outcome::of(score) {
        Outcome::Win => paint(GOOD, format_args!("You win{margin}.")),
        Outcome::Loss => paint(BAD, format_args!("The computer wins{margin}.")),
        Outcome::Draw if finish.is_repetition => {
            paint(STRONG, "A draw by repetition: this position has stood three times.")
        }
        Outcome::Draw => paint(STRONG, "A draw."),
    }
}

fn running_score(Tally { wins, losses, draws }: Tally) -> String {
    format!("Score: you {wins}, computer {losses}, drawn {draws}.")
}
