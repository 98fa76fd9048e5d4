//! Jobs that are far from the usual ones.

use std::time::Duration;

use bestmove_analysis::cluster::Order;
use bestmove_analysis::report::Report;
use bestmove_analysis::{Error, Limits, Options, Record, Request, Resources};
use bestmove_games::morris::Morris;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::tablebase::{BuildOptions, Indexed};
use bestmove_solver_core::{Game, Query};

use crate::boards::{Board, subsets};
use crate::{MIB, Scales, resources};

fn too_late() -> Request {
    let mut request = Request::default();
    request.limits = Limits::new(Some(Duration::ZERO), None);
    request
}

fn solve(
    scales: &Scales,
    record: &Record,
    request: &Request,
    resources: Resources,
) -> Result<Report, Error> {
    let replay = bestmove_games::registry().replay(record).unwrap();
    scales.hold(&record.game, resources, || {
        replay.analyst(resources).report(&*replay, request, &Control::new())
    })
}

fn many_piles() -> Record {
    Record::new("nim").with_position(&"3 ".repeat(50_000))
}

#[test]
fn a_build_fits_in_the_memory_that_it_estimates_on_any_board() {
    let scales = Scales::take();
    let lines = (0..7).map(|line| (3 * line..3 * line + 3).collect()).collect();
    let flying = Board { lines, flies: true, ..Board::bare(21) };
    let without_rows = Board { edges: subsets(12, 2), ..Board::bare(12) };
    for board in [Board::bare(26), Board::star(12), flying, without_rows] {
        let folder = tempfile::tempdir().unwrap();
        let database =
            Morris::from_rules(&board.rules()).unwrap().stored_in(folder.path()).database();
        let memory = database.plan(&[0]).unwrap().memory as usize;
        let options = BuildOptions::new().threads(2).memory(memory);
        scales
            .hold("build", resources(2, memory), || database.build(&[0], &options, drop))
            .unwrap();
        assert!(database.census(0).unwrap().is_some());
    }
}

#[test]
fn a_board_without_rows_is_estimated_to_take_far_longer() {
    let _scales = Scales::take();
    let seconds_for_a_slot = |board: Board| {
        let game = Morris::from_rules(&board.rules()).unwrap();
        game.seconds_to_solve(0) / game.subspaces()[0].size as f64
    };
    let all_edges = Board { edges: subsets(32, 2), ..Board::bare(32) };
    assert!(seconds_for_a_slot(all_edges) > 50.0 * seconds_for_a_slot(Board::star(12)));
}

#[test]
fn an_ending_is_solved_in_little_more_than_its_tables_and_a_refusal_blames_no_rule() {
    let (scales, folder) = (Scales::take(), tempfile::tempdir().unwrap());
    let mut record =
        Record::new("morris").with_position("white:a1,d1,b2,c3 black:a4,b4,d6 hand:0,0 turn:white");
    record.options =
        Options::default().with("rules", "nine").with_path("db", Some(folder.path().into()));
    // Its subspaces have 1.9 million slots.
    assert!(solve(&scales, &record, &Request::default(), resources(2, 6 * MIB)).unwrap().exact);
    let refusal = solve(&scales, &record, &Request::default(), resources(2, 2 * MIB));
    let message = refusal.unwrap_err().to_string();
    assert!(message.starts_with("out of memory") && !message.contains("pieces"), "{message}");
}

#[test]
fn a_position_of_a_huge_subspace_is_not_ranked_before_it_is_refused() {
    let (scales, folder) = (Scales::take(), tempfile::tempdir().unwrap());
    let board = Board { pieces: 15, edges: vec![vec![14, 31]], ..Board::bare(32) };
    let side =
        |first: usize| Vec::from_iter((first..first + 15).map(|at| format!("p{at}"))).join(",");
    let position = format!("white:{} black:{} hand:0,0 turn:white", side(0), side(15));
    let record = board.record(folder.path()).with_position(&position);
    let refusal = solve(&scales, &record, &Request::default(), resources(1, MIB)).unwrap_err();
    assert!(refusal.to_string().contains("morris build"), "{refusal}");
}

#[test]
fn a_board_of_very_many_lines_stops_after_a_few_positions() {
    let (scales, folder) = (Scales::take(), tempfile::tempdir().unwrap());
    let board = Board { lines: subsets(20, 4), pieces: 4, captures: false, ..Board::bare(20) };
    let report =
        solve(&scales, &board.record(folder.path()), &too_late(), resources(1, MIB)).unwrap();
    assert!(!report.exact && report.nodes <= 128, "{}", report.nodes);
}

#[test]
fn very_many_piles_keep_to_the_memory_and_the_time() {
    let scales = Scales::take();
    let mut request = Request::default();
    request.line_limit = 50;
    let report = solve(&scales, &many_piles(), &request, resources(1, MIB)).unwrap();
    assert_eq!((report.exact, report.line.len()), (true, 50));

    let report = solve(&scales, &many_piles(), &too_late(), resources(1, MIB)).unwrap();
    assert!(report.exact && (1..=16).contains(&report.line.len()), "{}", report.line.len());
}

#[test]
fn a_review_counts_the_positions_of_its_game() {
    let scales = Scales::take();
    let moves: String = (0..40).map(|pile| format!("{pile}:3 ")).collect();
    let replay = bestmove_games::registry().replay(&many_piles().with_moves(&moves)).unwrap();
    let review = scales.hold("review", resources(1, MIB), || {
        let mut analyst = replay.analyst(resources(1, MIB));
        analyst.review(&*replay, &Default::default(), &Control::new(), &mut || ())
    });
    assert!(review.unwrap_err().to_string().contains("--memory"));
}

#[test]
fn a_cluster_looks_for_a_loop_in_little_memory() {
    let (scales, resources) = (Scales::take(), resources(1, MIB));
    let replay = bestmove_games::registry().replay(&many_piles()).unwrap();
    let plan = || replay.coordinator(&Request::default(), 1, resources.budget);
    assert_eq!(scales.hold("cluster", resources, plan).unwrap().orders().unwrap().len(), 1);
}

#[test]
fn a_clusters_worker_counts_the_piles_after_each_move() {
    let (scales, resources) = (Scales::take(), resources(1, MIB));
    // The moves of one position are too many, and then only those of a whole path.
    for piles in ["1 ".repeat(1000), "2 ".repeat(200)] {
        let replay =
            bestmove_games::registry().replay(&Record::new("nim").with_position(&piles)).unwrap();
        let mut coordinator = replay.coordinator(&Request::default(), 1, resources.budget).unwrap();
        let Order::Start(_, job) = coordinator.orders().unwrap().remove(0) else {
            panic!("no job")
        };
        let work = || replay.analyst(resources).work(&job, &Control::new());
        assert!(scales.hold("work", resources, work).unwrap_err().to_string().contains("--memory"));
    }
}

#[test]
fn a_thousand_threads_take_no_more_than_the_cores_can_use() {
    let scales = Scales::take();
    let mut record = Record::new("othello");
    record.options = Options::default().with("size", "4x4");
    let report = solve(&scales, &record, &Request::default(), resources(1024, MIB)).unwrap();
    assert_eq!(report.value.score, Some(-10));
    assert!(
        bestmove_solver_core::query::useful_threads(1024)
            <= 8.max(2 * bestmove_analysis::system::cores())
    );
}

#[test]
fn a_census_that_runs_out_of_memory_has_the_figures() {
    let _scales = Scales::take();
    let game = Morris::preset("achi").unwrap();
    let mut solver = game.clone().solver().memory(10_000);
    assert!(solver.census(&game.start(), &Query::new()).is_err());
    assert_eq!(solver.shortage().map(|shortage| shortage.budget), Some(10_000));
}
