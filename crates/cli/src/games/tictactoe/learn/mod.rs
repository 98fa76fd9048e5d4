//! The `learn` verb: a random X against an O that knows only its own games.

mod args;
mod plot;
mod text;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

pub(crate) use args::LearnArgs;
use bestmove_analysis::Playable;
use bestmove_analysis::system::lock;
use bestmove_analysis::words::count;
use bestmove_games::tictactoe::TicTacToe;
use bestmove_games::tictactoe::learner::Course;
use bestmove_solver_core::Outcome;
use bestmove_solver_core::play::{Round, Seat, Tally};
use bestmove_solver_core::query::Control;

use crate::args::values;
use crate::plugin::Registry;
use crate::serve::{self, Listener, ServeArgs};
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;
use crate::system::{output, progress};
use crate::text::picture::decorate;

pub(super) fn run(registry: &Registry, args: &LearnArgs) -> anyhow::Result<Status> {
    let interrupt = Interrupt::catch();
    let listener = args.display.then(|| Listener::bind(args.port)).transpose()?;
    let seed = args.seed.unwrap_or_else(values::fresh_seed);
    let course = match args.store() {
        Some((path, encoding)) => {
            Course::open(path, encoding, args.symmetry(), seed).map_err(text::with_way_out)?
        }
        None => Course::new(args.symmetry(), seed),
    };
    let course = Arc::new(Mutex::new(course));

    let mut played = train(args, &mut lock(&course), interrupt.control());
    if let Some(listener) = listener.filter(|_| !interrupt.control().is_cancelled()) {
        played =
            played.and_then(|()| display(registry, args, listener, &course, interrupt.control()));
    }

    // Each step is taken even if an earlier one failed, so that one fault loses nothing else.
    let mut course = lock(&course);
    let saved = course.save().map_err(text::with_way_out);
    let plotted = args.plot.as_ref().map_or(Ok(()), |path| plot::save(course.curve(), path));
    let report = course.report();
    let printed =
        if args.json { output::json(&report) } else { output::print(text::report(&report)) };
    saved.and(plotted).and(played).and(printed).map(|()| interrupt.status())
}

/// Plays the games, or as many as come before Ctrl-C.
fn train(args: &LearnArgs, course: &mut Course, control: &Control) -> anyhow::Result<()> {
    let (games, played) = (args.games(), AtomicU64::new(0));
    let mut play_all = || {
        course.train_watched(games, control, |round, outcome, tally| {
            played.store(tally.total(), Relaxed);
            if args.history { tell(args, &history(round, outcome, tally)) } else { Ok(()) }
        })
    };
    if args.history {
        return play_all();
    }
    progress::show(|| format!("{} of {}", played.load(Relaxed), count(games, "game")), play_all)
}

/// Serves the page on this learner, until its Quit button or Ctrl-C.
fn display(
    registry: &Registry,
    args: &LearnArgs,
    listener: Listener,
    course: &Arc<Mutex<Course>>,
    control: &Control,
) -> anyhow::Result<()> {
    lock(course).save().map_err(text::with_way_out)?;
    let url = format!("{}#learner", listener.url());
    tell(args, &serve::announcement(&url))?;
    serve::open_browser(&url);
    let registry = registry.clone().with_endpoints(super::api::endpoints(course));
    serve::serve(&registry, listener, &ServeArgs::default(), control)
}

/// Prints text for people, where it cannot mix with JSON.
fn tell(args: &LearnArgs, text: &str) -> anyhow::Result<()> {
    if !args.json {
        return output::print(text);
    }
    output::note(text);
    Ok(())
}

/// The board after every move of a finished game, and the records with that game counted.
fn history(round: &Round<'_, TicTacToe>, outcome: Outcome, tally: Tally) -> String {
    let mut text = format!("Game {}\n\n", tally.total());
    for ply in round.plies() {
        let who = if ply.seat == Seat::First { "X (random)" } else { "O (smart)" };
        let board = decorate(&ply.next.state().draw(), TicTacToe::facts().pieces);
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
