//! Games, verbs and limits, drawn from a seed.

use std::path::Path;
use std::time::Duration;

use bestmove_analysis::puzzles::Hunt;
use bestmove_analysis::review::ReviewRequest;
use bestmove_analysis::{Error, Limits, Options, Record, Replay, Request, Resources};
use bestmove_games::morris::Morris;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::tablebase::{BuildOptions, Indexed};
use bestmove_solver_core::{Game, Query};
use rand::seq::IndexedRandom;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::boards::{Board, subsets};
use crate::{Scales, resources};

const DRAWS: u64 = 108;

#[derive(Clone, Copy, Debug)]
enum Verb {
    Solve,
    AllMoves,
    Estimate,
    Review,
    Puzzles,
    Tree,
    Table,
    ProveAndCheck,
    Perft,
}

const VERBS: [Verb; 9] = {
    use Verb::*;
    [Solve, AllMoves, Estimate, Review, Puzzles, Tree, Table, ProveAndCheck, Perft]
};

fn draw_resources(rng: &mut ChaCha8Rng) -> Resources {
    resources(rng.random_range(1..=3), 1 << rng.random_range(14..=22))
}

fn draw_board(rng: &mut ChaCha8Rng, captures: bool) -> Board {
    let points = if captures { rng.random_range(7..=10) } else { rng.random_range(9..=32) };
    let mut sets = |size, counts| -> Vec<_> {
        (0..rng.random_range(counts)).map(|_| sample(rng, points, size).into_vec()).collect()
    };
    let (edges, lines) = (sets(2, 0..30), sets(3, 1..8));
    let edges = if rng.random_ratio(1, 5) { subsets(points, 2) } else { edges };
    Board { points, edges, lines, pieces: 3, captures, flies: rng.random() }
}

/// A game, and how many moves to make in it.
fn draw_game(rng: &mut ChaCha8Rng, folder: &Path) -> (Record, usize) {
    let with = |game, name, value| {
        let mut record = Record::new(game);
        record.options = Options::default().with(name, value);
        record
    };
    match rng.random_range(0..8) {
        0 => (Record::new("tictactoe"), 1),
        1 => (
            with("takeaway", "take", "1,3,4")
                .with_position(&(1u32 << rng.random_range(5..30)).to_string()),
            4,
        ),
        2 => (Record::new("nim").with_position(&format!("{} 7 9", rng.random_range(1..20))), 2),
        3 => (Record::new("nim").with_position(&"1 ".repeat(rng.random_range(1000..2000))), 2),
        // Few enough stones to search, in large positions.
        4 => (
            Record::new("nim")
                .with_position(&format!("{}2 3 2", "0 ".repeat(rng.random_range(1..8000)))),
            1,
        ),
        5 => (with("othello", "size", "8"), rng.random_range(52..56)),
        kind => (draw_board(rng, kind == 6).record(folder), rng.random_range(2..8)),
    }
}

fn ask(verb: Verb, replay: &dyn Replay, resources: Resources, folder: &Path) -> Result<(), Error> {
    let (control, mut request) = (&Control::new(), Request::default());
    let report = |request| replay.analyst(resources).report(replay, &request, control).map(drop);
    // These verbs go through a whole game, so each of their searches is cut short.
    let (time, from) = (Some(Duration::ZERO), Some(replay.plies().saturating_sub(3)));
    match verb {
        Verb::Solve => report(request),
        Verb::AllMoves => {
            request.all_moves = true;
            report(request)
        }
        Verb::Estimate => {
            request.limits = Limits::new(None, Some(4));
            report(request)
        }
        Verb::Review => {
            let mut request = ReviewRequest::default();
            (request.limits, request.from) = (Limits::new(time, Some(2)), from);
            replay.analyst(resources).review(replay, &request, control, &mut || ()).map(drop)
        }
        Verb::Puzzles => {
            let hunt = Hunt { time, from, ..Hunt::default() };
            replay.analyst(resources).puzzles(replay, &hunt, control).map(drop)
        }
        Verb::Tree => replay.tree(Some(2), None, resources, control).map(drop),
        Verb::Table => {
            replay.table(None, resources, control)?.take(50).try_for_each(|row| row.map(drop))
        }
        Verb::ProveAndCheck => {
            let (path, budget) = (&folder.join("proof"), resources.budget);
            replay.prove(path, false, None, resources, control, &|_| ())?;
            bestmove_games::registry()
                .check(path, Default::default(), budget, None, control)
                .map(drop)
        }
        Verb::Perft => {
            let depth = if replay.has_at_most(32) { 3 } else { 2 };
            replay.perft(depth, resources, control).map(drop)
        }
    }
}

#[test]
fn every_verb_of_every_game_answers_or_refuses_within_its_memory() {
    let (scales, mut answers, mut refusals) = (Scales::take(), 0, 0);
    for (seed, verb) in (0..DRAWS).zip(VERBS.into_iter().cycle()) {
        let (rng, folder) = (&mut ChaCha8Rng::seed_from_u64(seed), tempfile::tempdir().unwrap());
        let ((record, plies), resources) = (draw_game(rng, folder.path()), draw_resources(rng));
        let mut replay = bestmove_games::registry().replay(&record).unwrap();
        for _ in 0..plies {
            let moves = replay.view(50).legal;
            moves.choose(rng).inspect(|mv| replay.play(&mv.name).unwrap());
        }
        let name = format!("seed {seed}, {verb:?} of {}", record.game);
        match scales.hold(&name, resources, || ask(verb, &*replay, resources, folder.path())) {
            Ok(()) => answers += 1,
            Err(error) => {
                let message = error.to_string();
                assert!(
                    ["memory", "out of reach", "theorem", "--depth"]
                        .iter()
                        .any(|it| message.contains(it)),
                    "{name}: {message}"
                );
                refusals += 1;
            }
        }
    }
    assert!(answers > DRAWS / 2 && refusals > DRAWS / 10, "{answers} answers, {refusals} refusals");
}

#[test]
fn the_verbs_of_a_whole_morris_game_keep_within_their_memory() {
    let (scales, mut built) = (Scales::take(), 0);
    for seed in 0..12 {
        let (rng, folder) = (&mut ChaCha8Rng::seed_from_u64(seed), tempfile::tempdir().unwrap());
        let game = Morris::from_rules(&draw_board(rng, seed % 3 != 0).rules()).unwrap();
        let (game, resources) = (game.stored_in(folder.path()), draw_resources(rng));
        let (threads, memory) = (resources.threads, resources.budget.bytes());
        let result = scales.hold(&format!("seed {seed}"), resources, || {
            if !game.has_captures() {
                let mut solver = game.clone().solver().threads(threads).memory(memory);
                return solver.census(&game.start(), &Query::new()).map(drop);
            }
            let (all, database) = (Vec::from_iter(0..game.subspaces().len()), game.database());
            let options = BuildOptions::new().threads(threads).memory(memory);
            database.build(&all, &options, drop)?;
            built += 1;
            database.verify(&all, &options, drop)
        });
        assert!(matches!(result, Ok(()) | Err(bestmove_solver_core::Error::Memory)), "{result:?}");
    }
    assert!(built > 4);
}
