//! The `referee` verb: the perfect player against an opponent of the user's choice.

use std::cell::RefCell;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use bestmove_analysis::words::{count, seconds};
use bestmove_analysis::{Playable, Resources};
use bestmove_games::morris::{Experts, Morris};
use bestmove_solver_core::play::{Match, Player, RandomPlayer, Seat, Tally};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Outcome, Query};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::commentary::{Commentary, Typist, player_error};
use super::whole::{Variant, solve_whole};
use crate::args::options::ResourceArgs;
use crate::args::values;
use crate::system::dialogue::{Dialogue, Interrupted};
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;
use crate::system::{output, progress};
use crate::text::table::shares;

/// A game is held in memory move by move.
const MOST_PLIES: usize = 1_000_000;
/// How often `opt90` moves at random.
const OPT90_ERROR_RATE: f64 = 0.1;

const HELP: &str = "\
Our player wins by the shortest way and loses by the longest. Among drawing moves it prefers the one
that leaves the opponent the most losing replies. One game shows each move; many show the tally.

Examples:
  bestmove morris referee nodiag+ opt
  bestmove morris referee alldiag- opt90 200 --games 1000
  bestmove morris referee mine.toml stdin";

#[derive(Debug, Args)]
#[command(after_help = HELP)]
pub(crate) struct RefereeArgs {
    /// A preset or a rules file, then + for our player to start (the default), or - to reply
    rules: String,
    /// Who plays the other side
    #[arg(ignore_case = true)]
    opponent: Opponent,
    /// Draw a game after so many plies [default: when a position stands for the third time]
    #[arg(value_parser = values::whole(0..=MOST_PLIES))]
    limit: Option<usize>,
    #[command(flatten)]
    variant: Variant,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::whole(1..=u64::MAX))]
    games: u64,
    /// Repeat both players' random choices
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Print one JSON object; a game against stdin is then shown on standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Opponent {
    /// Perfect play
    Opt,
    /// Perfect play nine times in ten, and otherwise a random move
    Opt90,
    /// Any legal move
    Random,
    /// Moves from standard input, one a line
    Stdin,
}

/// The result for our player.
#[derive(Serialize)]
struct Results {
    game: &'static str,
    rules: String,
    side: &'static str,
    opponent: Opponent,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    seed: u64,
    seconds: f64,
}

pub(super) fn run(args: &RefereeArgs) -> anyhow::Result<Status> {
    let (rules, seat) = match args.rules.strip_suffix('-') {
        Some(rules) => (rules, Seat::Second),
        None => (args.rules.strip_suffix('+').unwrap_or(&args.rules), Seat::First),
    };
    let game = args.variant.of("rules", Path::new(rules))?;
    let seed = args.seed.unwrap_or_else(values::fresh_seed);
    let (interrupt, budget, started) =
        (Interrupt::catch(), args.resources.budget(), Instant::now());
    let control = interrupt.control().clone();

    let resources = Resources::new(args.resources.threads(), budget);
    let solve = |query: &Query| Experts::new(&game, resources, query);
    let Some(experts) = solve_whole(&game, budget, &control, solve)? else {
        return Ok(Status::Interrupted);
    };

    let is_typed = args.opponent == Opponent::Stdin;
    // A wait for input cannot be cancelled, so Ctrl-C must then end the process.
    let _interrupt = (!is_typed).then_some(interrupt);
    let dialogue = RefCell::new(Dialogue::new(args.json));
    let cancellable = Query::new().control(&control);
    let mut theirs: Box<dyn Player<Morris>> = match args.opponent {
        Opponent::Opt => experts.opponent(seed, cancellable.clone(), None),
        Opponent::Opt90 => experts.opponent(seed, cancellable.clone(), Some(OPT90_ERROR_RATE)),
        Opponent::Random => Box::new(RandomPlayer::new(seed)),
        Opponent::Stdin => Box::new(Typist(&dialogue)),
    };
    let mut ours = experts.trapper(seed, cancellable);
    let mut series = Series { args, game: &game, seat, control: &control, tally: Tally::default() };
    let played = AtomicU64::new(0);
    let result = if is_typed || (args.games == 1 && !args.json) {
        series.play(&mut Commentary::new(&mut *ours, &dialogue), &mut *theirs, &played)
    } else {
        let describe = || format!("{} of {}", played.load(Relaxed), count(args.games, "game"));
        progress::show(describe, || series.play(&mut *ours, &mut *theirs, &played))
    };
    let tally = series.tally;
    let status = match result {
        Err(error) if error.is::<Interrupted>() || control.is_cancelled() => Status::Interrupted,
        result => result.map(|()| Status::Answered)?,
    };

    let results = Results {
        game: Morris::NAME,
        rules: game.describe(),
        side: if seat == Seat::First { "white" } else { "black" },
        opponent: args.opponent,
        games: tally.total(),
        wins: tally.wins,
        losses: tally.losses,
        draws: tally.draws,
        seed,
        seconds: seconds(started.elapsed()),
    };
    if args.json { output::json(&results) } else { output::print(results.text(experts.outcome)) }?;
    Ok(status)
}

struct Series<'a> {
    args: &'a RefereeArgs,
    game: &'a Morris,
    /// Where our player sits.
    seat: Seat,
    control: &'a Control,
    tally: Tally,
}

impl Series<'_> {
    /// Plays until all games are done or a player quits, and keeps their number in `played`.
    fn play(
        &mut self,
        ours: &mut dyn Player<Morris>,
        theirs: &mut dyn Player<Morris>,
        played: &AtomicU64,
    ) -> anyhow::Result<()> {
        let mut runner = match self.args.limit {
            Some(plies) => Match::new(self.game).ply_limit(plies),
            None => Match::new(self.game).draw_on_repetition(true),
        };
        while self.tally.total() < self.args.games {
            if self.control.is_cancelled() {
                return Err(Interrupted.into());
            }
            let finish = match self.seat {
                Seat::First => runner.play(&self.game.start(), ours, theirs),
                Seat::Second => runner.play(&self.game.start(), theirs, ours),
            };
            let Some(outcome) = finish.map_err(player_error)?.outcome(self.seat) else { break };
            self.tally.record(outcome);
            played.store(self.tally.total(), Relaxed);
        }
        Ok(())
    }
}

impl Results {
    fn text(&self, for_white: Outcome) -> String {
        let Self { rules, side, seed, .. } = self;
        let theory = match for_white {
            Outcome::Win => "a win for white",
            Outcome::Loss => "a win for black",
            Outcome::Draw => "a draw",
        };
        format!(
            "With perfect play, {rules} is {theory}.\nOur player, as {side}, in {} (seed {seed}):\n{}",
            count(self.games, "game"),
            shares(&[("wins", self.wins), ("losses", self.losses), ("draws", self.draws)]),
        )
    }
}
