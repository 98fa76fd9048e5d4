//! The `learn` verb: a random X against an O that knows only its own games.

mod args;
mod curve;
mod plot;
mod report;
mod store;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

pub(crate) use args::LearnArgs;
use bestmove_games::tictactoe::{Experience, TicTacToe};
use bestmove_solver_core::{
    Control, Game, Match, Outcome, Player, RandomPlayer, Round, Seat, Tally,
};
use curve::Curve;
use report::Report;
use store::Store;

use crate::args::values;
use crate::game::CliGame;
use crate::status::{Status, bad_input};
use crate::system::interrupt::Interrupt;
use crate::system::{output, progress};
use crate::words::count;

pub(super) fn run(args: &LearnArgs) -> anyhow::Result<Status> {
    if args.display {
        let cause = "this version has no display; use -h to see the games, or --plot FILE.svg";
        return Err(bad_input("-d", cause));
    }
    let (interrupt, started) = (Interrupt::catch(), Instant::now());
    let store = args.store().map(|path| Store::new(path, args.symmetry()));
    let before = store.as_ref().map_or(Ok(Experience::new(args.symmetry())), Store::open)?;

    let seed = args.seed.unwrap_or_else(values::fresh_seed);
    let mut learner = before.learner(seed);
    let mut curve = Curve::default();
    let trained = train(args, &mut learner, seed, &mut curve, interrupt.control());
    let mut after = before.clone();
    after.dictionary = learner.dictionary().clone();

    // Each step is taken even if an earlier one failed, so that one fault loses nothing else.
    let saved = store.map_or(Ok(()), |store| store.add(&before, &after));
    let plotted = args.plot.as_ref().map_or(Ok(()), |path| plot::save(&curve, path));
    let report = Report::new(curve.tally(), &after, seed, started.elapsed());
    let printed = if args.json { output::json(&report) } else { output::print(report.text()) };
    saved.and(plotted).and(trained).and(printed).map(|()| interrupt.status())
}

/// Plays the games, or as many as come before Ctrl-C, and adds the results to `curve`.
fn train(
    args: &LearnArgs,
    learner: &mut impl Player<TicTacToe>,
    seed: u64,
    curve: &mut Curve,
    control: &Control,
) -> anyhow::Result<()> {
    let (game, games, played) = (TicTacToe::new(), args.games(), AtomicU64::new(0));
    let mut play_all = || {
        let (mut runner, mut random) = (Match::new(&game), RandomPlayer::new(seed));
        while curve.tally().total() < games && !control.is_cancelled() {
            let finish = runner.play(&game.start(), &mut random, learner)?;
            let Some(outcome) = finish.outcome(Seat::Second) else { break };
            curve.record(outcome);
            played.store(curve.tally().total(), Relaxed);
            if args.history {
                let text = history(runner.round(), outcome, curve.tally());
                if args.json { output::note(text) } else { output::print(text)? }
            }
        }
        Ok(())
    };
    if args.history {
        return play_all();
    }
    progress::show(|| format!("{} of {}", played.load(Relaxed), count(games, "game")), play_all)
}

/// The board after every move of a finished game, and the records with that game counted.
fn history(round: &Round<'_, TicTacToe>, outcome: Outcome, tally: Tally) -> String {
    let mut text = format!("Game {}\n\n", tally.total());
    for ply in round.plies() {
        let who = if ply.seat == Seat::First { "X (random)" } else { "O (smart)" };
        let board = round.game().draw(ply.next.state(), &[]);
        text += &format!("{who} plays {}\n{board}\n\n", ply.mv);
    }
    let verdict = match outcome {
        Outcome::Win => "O wins",
        Outcome::Loss => "X wins",
        Outcome::Draw => "A tie",
    };
    let Tally { wins, losses, draws } = tally;
    text + &format!("{verdict}. So far: smart O {wins}, random X {losses}, ties {draws}.\n")
}
