use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random_game::{Advice, RandomGame, SIZE, Truth};
use crate::cluster::{Coordinator, Job, Order, Report};
use crate::limits::{Control, Query, Ties};
use crate::model::{Error, Game, Next, NoHints, Outcome, Shortfall, Solution};
use crate::solver::Solver;

type Reports = Vec<Report<usize, usize>>;

#[derive(Debug, Default)]
struct Run {
    solution: Option<Solution<usize>>,
    reports: Reports,
    cancellations: usize,
}

/// Solves from position 0 after taking in `earlier`. Jobs end in any order, most are split at once,
/// and some orders to cancel come too late.
fn solve(
    (game, advice): (&RandomGame, &Advice),
    query: &Query,
    earlier: &[Report<usize, usize>],
    rng: &mut ChaCha8Rng,
) -> Result<Run, Error> {
    let workers = [1, 2, 3, 9][rng.random_range(0..4)];
    let solver = || Solver::new(game.clone()).hints(advice.clone()).evaluator(advice.clone());
    let mut solvers: Vec<_> = (0..workers).map(|_| solver().memory(1 << 12)).collect();
    let mut coordinator = Coordinator::new(game.clone(), advice.clone(), 0, query, workers)?;
    earlier.iter().try_for_each(|report| coordinator.resume(report))?;
    let mut running: Vec<(usize, Job<usize>, Control)> = Vec::new();
    let mut run = Run::default();
    while coordinator.solution().is_none() {
        for order in coordinator.orders()? {
            match order {
                Order::Start(worker, job) => {
                    assert!(running.iter().all(|it| it.0 != worker), "one job at a time");
                    let budget = if rng.random_ratio(2, 3) { 0 } else { job.budget };
                    running.push((worker, Job { budget, ..job }, Control::new()));
                }
                Order::Cancel(worker) => {
                    let (.., control) = running.iter().find(|it| it.0 == worker).unwrap();
                    run.cancellations += 1;
                    if rng.random() {
                        control.cancel();
                    }
                }
            }
        }
        let (standing, score) = (coordinator.standing(), advice.truth[0].0);
        assert!(standing.bounds.lower <= score && score <= standing.bounds.upper);
        assert_eq!(standing.jobs_running, running.len());
        assert!(game.is_legal(&0, coordinator.guess(Shortfall::Cancelled).unwrap().best_move));

        let (worker, job, control) = running.swap_remove(rng.random_range(0..running.len()));
        let report = solvers[worker].work(job, &control)?;
        coordinator.record(worker, &report)?;
        run.reports.push(report);
    }
    Ok(Run { solution: coordinator.solution(), ..run })
}

fn check(game: &RandomGame, truth: &[Truth], query: &Query, solution: &Solution<usize>) {
    let score = truth[0].0;
    assert_eq!((solution.outcome, solution.score.unwrap_or(score)), (Outcome::of(score), score));
    assert!(solution.score.is_some() || query.outcome_only);
    let keeps = |state: usize, mv: usize| {
        let next = game.play(&state, mv);
        let (kept, held) = (next.sign() * truth[next.state() % SIZE].0, truth[state % SIZE].0);
        if solution.score.is_some() { kept == held } else { kept.signum() == held.signum() }
    };
    if query.ties == Ties::First {
        assert_eq!(solution.best_move, game.moves(&0).find(|&mv| keeps(0, mv)));
    }
    let end = solution.line.iter().fold(0, |state, &mv| {
        assert!(keeps(state, mv));
        game.play(&state, mv).into_state()
    });
    assert!(game.is_over(&end));
}

#[test]
fn a_cluster_equals_minimax_from_any_point_of_an_earlier_run() {
    let mut cancellations = 0;
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let game = RandomGame::new(seed, false);
        let advice = Advice { truth: game.fixed_point(), loops: false };
        let mut earlier = Reports::new();
        for _ in 0..3 {
            let ties = if rng.random() { Ties::Any } else { Ties::First };
            let query = Query::new().outcome_only(rng.random_ratio(1, 3)).ties(ties);
            let run = solve((&game, &advice), &query, &earlier, rng).unwrap();
            check(&game, &advice.truth, &query, run.solution.as_ref().unwrap());
            cancellations += run.cancellations;

            earlier.extend(run.reports);
            let again = solve((&game, &advice), &query, &earlier, rng).unwrap();
            assert_eq!(again.reports, [], "a finished solve needs no more jobs");
            earlier.truncate(rng.random_range(0..=earlier.len()));
        }
    }
    assert!(cancellations > 0);
}

#[test]
fn a_loop_is_an_error_and_never_a_wrong_value() {
    let mut loops = 0;
    for seed in 0..100 {
        let game = RandomGame::new(seed, true);
        let advice = Advice { truth: game.fixed_point(), loops: true };
        match solve((&game, &advice), &Query::new(), &[], &mut ChaCha8Rng::seed_from_u64(seed)) {
            Ok(run) => assert_eq!(run.solution.unwrap().score, Some(advice.truth[0].0)),
            Err(Error::Loop) => loops += 1,
            Err(error) => panic!("{error}"),
        }
    }
    assert!(loops > 0);
}

/// Take one or two matches; who takes the last wins. Its few positions lie on very many lines.
#[derive(Clone, Copy)]
struct Matches;

impl Game for Matches {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        60
    }

    fn moves(&self, &left: &u32) -> impl Iterator<Item = u32> {
        1..=left.min(2)
    }

    fn play(&self, left: &u32, take: u32) -> Next<u32> {
        Next::Opponent(left - take)
    }

    fn final_score(&self, _: &u32) -> i32 {
        -1
    }
}

#[test]
fn a_position_is_split_once_however_many_lines_lead_to_it() {
    let mut solver = Solver::new(Matches);
    let mut coordinator = Coordinator::new(Matches, NoHints, 60, &Query::new(), 4).unwrap();
    let mut split = Vec::new();
    while coordinator.solution().is_none() {
        for order in coordinator.orders().unwrap() {
            let Order::Start(worker, job) = order else { panic!("no job is running") };
            assert!(!split.contains(&job.state));
            split.push(job.state);
            let report = solver.work(Job { budget: 0, ..job }, &Control::new()).unwrap();
            coordinator.record(worker, &report).unwrap();
        }
    }
    assert_eq!(coordinator.solution().unwrap().outcome, Outcome::Loss);
}

/// Solves the start of a game with one worker, whose jobs are split after `budget` nodes.
pub(super) fn solve_alone<G: Game + Clone>(
    mut solver: Solver<G>,
    budget: u64,
) -> Result<Solution<G::Move>, Error> {
    let game = solver.game().clone();
    let mut coordinator = Coordinator::new(game.clone(), NoHints, game.start(), &Query::new(), 1)?;
    loop {
        if let Some(solution) = coordinator.solution() {
            return Ok(solution);
        }
        for order in coordinator.orders()? {
            let Order::Start(worker, job) = order else { panic!("no job is running") };
            coordinator.record(worker, &solver.work(Job { budget, ..job }, &Control::new())?)?;
        }
    }
}

#[test]
fn a_cluster_needs_only_the_rules() {
    let mut refused = 0;
    for seed in 0..400 {
        let loops = seed >= 200;
        let game = RandomGame::new(seed, loops);
        let truth = game.fixed_point();
        match solve_alone(Solver::new(game.clone()), [0, 5, 10_000][seed as usize % 3]) {
            Ok(solution) => check(&game, &truth, &Query::new(), &solution),
            Err(Error::Loop) if loops => refused += 1,
            Err(error) => panic!("{error}"),
        }
    }
    assert!(refused > 100);
}
