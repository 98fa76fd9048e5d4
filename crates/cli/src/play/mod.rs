//! The `play` verb: a series of games against a person, in any game.

mod computer;
mod dialogue;
mod level;
mod person;

use std::cell::RefCell;
use std::marker::PhantomData;

use bestmove_solver_core::{Ending, Finish, Match, MatchError, Outcome, Round, Score, Seat, Tally};
use clap::Args;
use computer::Computer;
pub(crate) use dialogue::{Dialogue, Interrupted};
pub(crate) use level::Level;
use person::Person;
use serde::Serialize;

use crate::args::options::{Limits, Resources};
use crate::args::values;
use crate::game::{CliGame, Setup};
use crate::report::Subject;
use crate::solve::Analyst;
use crate::status::Status;
use crate::system::style::{BAD, GOOD, STRONG, paint};
use crate::system::{interrupt, output};
use crate::words::count;

#[derive(Debug, Args)]
#[command(next_help_heading = "Play")]
pub(crate) struct PlayOptions<G: CliGame> {
    /// Let the computer move first
    #[arg(long)]
    computer_first: bool,
    /// Play so many games, and do not ask after each
    #[arg(long, value_name = "N", value_parser = values::whole(1..=u64::MAX))]
    games: Option<u64>,
    #[arg(long, help = level::help(G::LEVELS), hide = G::LEVELS.is_empty())]
    #[arg(value_parser = level::parser(G::LEVELS), conflicts_with_all = ["time", "depth", "exact"])]
    level: Option<Limits>,
    /// Repeat the computer's choices among equally good moves
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Print each game's result as JSON, and talk on standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
    #[arg(skip)]
    game: PhantomData<G>,
}

/// What both players use: one solver with its tables, and one terminal.
struct Table<G: CliGame> {
    analyst: RefCell<Analyst<G>>,
    dialogue: RefCell<Dialogue>,
}

impl<G: CliGame> Table<G> {
    fn say(&self, text: impl std::fmt::Display) -> anyhow::Result<()> {
        self.dialogue.borrow().say(text)
    }

    fn ask(&self, prompt: &str) -> anyhow::Result<Option<String>> {
        self.dialogue.borrow_mut().ask(prompt)
    }
}

/// A finished game, from the user's view, with the running score.
#[derive(Serialize)]
struct GameRecord {
    #[serde(flatten)]
    start: Subject,
    line: Vec<String>,
    outcome: String,
    score: Score,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
}

pub(crate) fn run<G: CliGame>(
    setup: &Setup<G>,
    options: &PlayOptions<G>,
) -> anyhow::Result<Status> {
    interrupt::install();
    let table = Table {
        analyst: RefCell::new(Analyst::new(setup.game.clone(), &options.resources)),
        dialogue: RefCell::new(Dialogue::new(options.json)),
    };
    let mut tally = Tally::default();
    match series(setup, options, &table, &mut tally) {
        Err(error) if error.is::<Interrupted>() => {
            table.say(format_args!("Interrupted. {}", running_score(tally)))?;
            Ok(Status::Interrupted)
        }
        result => result.map(|()| Status::Answered),
    }
}

fn series<G: CliGame>(
    Setup { game, state }: &Setup<G>,
    options: &PlayOptions<G>,
    table: &Table<G>,
    tally: &mut Tally,
) -> anyhow::Result<()> {
    let full_strength = options.limits.or(level::strongest(G::LEVELS));
    let seed = options.seed.unwrap_or_else(rand::random);
    let mut computer = Computer::new(table, options.level.unwrap_or(full_strength), seed);
    let mut person = Person::new(table, full_strength);
    let mut runner = Match::new(game).draw_on_repetition(true);
    table.say("Type a move, or hint, undo, help or quit.")?;
    loop {
        let (finish, seat) = if options.computer_first {
            (runner.play(state, &mut computer, &mut person), Seat::Second)
        } else {
            (runner.play(state, &mut person, &mut computer), Seat::First)
        };
        let finish = finish.map_err(player_error)?;
        let Some(score) = finish.score(seat) else { break };
        tally.record(Outcome::of(score));
        let board = game.draw(runner.round().state(), &[]);
        let (verdict, standing) = (verdict::<G>(&finish, score), running_score(*tally));
        table.say(format_args!("\n{board}\n\n{verdict}\n{standing}"))?;
        if options.json {
            output::json(&GameRecord::new(runner.round(), score, *tally))?;
        }
        let goes_on = match options.games {
            _ if game.is_over(state) => false,
            Some(games) => tally.total() < games,
            None => wants_another(table)?,
        };
        if !goes_on {
            return Ok(());
        }
        table.say(format_args!("\nGame {}", tally.total() + 1))?;
    }
    table.say(format_args!("The game is left unfinished. {}", running_score(*tally)))
}

/// Both players here fail with an [`anyhow::Error`], whose kind decides the exit status.
pub(crate) fn player_error(error: MatchError) -> anyhow::Error {
    match error {
        MatchError::Player(_, error) => match error.downcast::<Failure>() {
            Ok(failure) => failure.0,
            Err(other) => anyhow::Error::from_boxed(other),
        },
        other => other.into(),
    }
}

/// Carries an error through the match runner with its kind intact.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Failure(pub(crate) anyhow::Error);

fn wants_another<G: CliGame>(table: &Table<G>) -> anyhow::Result<bool> {
    loop {
        match table.ask("Another game? [Y/n] ")?.map(|answer| answer.to_lowercase()).as_deref() {
            Some("" | "y" | "yes") => return Ok(true),
            None | Some("n" | "no" | "q" | "quit" | "exit") => return Ok(false),
            Some(_) => table.say("Type y or n.")?,
        }
    }
}

fn verdict<G: CliGame>(finish: &Finish, score: Score) -> String {
    let margin =
        G::SCORE_UNIT.map(|unit| format!(" by {}", count(score.unsigned_abs().into(), unit)));
    let margin = margin.unwrap_or_default();
    match Outcome::of(score) {
        Outcome::Win => paint(GOOD, format_args!("You win{margin}.")),
        Outcome::Loss => paint(BAD, format_args!("The computer wins{margin}.")),
        Outcome::Draw if finish.ending() == Ending::Repetition => {
            paint(STRONG, "A draw by repetition: this position has stood three times.")
        }
        Outcome::Draw => paint(STRONG, "A draw."),
    }
}

fn running_score(Tally { wins, losses, draws }: Tally) -> String {
    format!("Score: you {wins}, computer {losses}, drawn {draws}.")
}

impl GameRecord {
    fn new<G: CliGame>(round: &Round<'_, G>, score: Score, tally: Tally) -> Self {
        let Tally { wins, losses, draws } = tally;
        Self {
            start: Subject::new(round.game(), round.start()),
            line: round.plies().iter().map(|ply| round.game().format_move(ply.mv)).collect(),
            outcome: Outcome::of(score).to_string(),
            score,
            games: tally.total(),
            wins,
            losses,
            draws,
        }
    }
}
