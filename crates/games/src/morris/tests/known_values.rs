use bestmove_solver_core::play::Tally;
use bestmove_solver_core::{Game, Notation, Outcome, Query};

use crate::morris::Morris;

/// The plies of White's win, and the first moves that win.
fn opening(game: &Morris) -> (Option<u64>, Vec<String>) {
    let query = Query::new().all_moves(true);
    let solution = game.clone().solver().solve_with(&game.start(), &query).unwrap();
    assert_ne!(solution.outcome, Outcome::Loss);
    let winning = solution.moves.iter().filter(|value| value.outcome == Outcome::Win);
    (solution.plies, winning.map(|value| game.format_move(value.mv)).collect())
}

#[test]
fn the_three_by_three_games_have_their_known_values() {
    for (name, plies, [wins, losses, draws]) in [
        ("nodiag", Some(9), [2877, 1201, 1312]),
        ("centerdiag", Some(9), [2997, 1185, 1208]),
        ("alldiag", None, [2914, 900, 1576]),
        ("pendus", None, [3334, 1084, 972]),
    ] {
        let game = Morris::preset(name).unwrap();
        let winning_moves = plies.map(|_| "b2".to_owned()).into_iter().collect();
        assert_eq!(opening(&game), (plies, winning_moves), "{name}");
        let census = game.clone().solver().census(&game.start(), &Query::new()).unwrap();
        assert_eq!(census, Tally { wins, losses, draws }, "{name}");
        assert_eq!(opening(&game.bar_center().unwrap()), (None, Vec::new()), "{name}");
    }
}

#[test]
fn achi_is_won_in_11_plies() {
    assert_eq!(opening(&Morris::preset("achi").unwrap()).0, Some(11));
}

#[test]
fn a_census_counts_from_its_own_root() {
    let game = Morris::preset("nodiag").unwrap();
    let finished = game.parse_position("white:a1,a2,a3 black:b1,b2").unwrap();
    let mut solver = game.clone().solver();
    assert_eq!(solver.census(&game.start(), &Query::new()).unwrap().total(), 5390);
    let census = solver.census(&finished, &Query::new()).unwrap();
    assert_eq!(census, Tally { wins: 0, losses: 1, draws: 0 });
}

#[test]
fn one_solve_serves_every_later_position_of_a_game() {
    let game = crate::morris::Morris::preset("nodiag").unwrap();
    let (mut solver, mut position) = (game.clone().solver(), game.start());
    solver.solve(&position).unwrap();
    for _ in 0..20 {
        let Some(mv) = game.moves(&position).last() else { break };
        position = game.play(&position, mv).into_state();
        assert_eq!(solver.solve(&position).unwrap().nodes, 0);
    }
}
