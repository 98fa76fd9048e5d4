use bestmove_solver_core::play::{Erratic, Expert, Match, RandomPlayer, Seat, Tally};
use bestmove_solver_core::{Game, Notation, Outcome, Query};

use super::naive::Rules;
use crate::morris::Morris;

#[test]
fn every_position_has_the_naive_solvers_moves_and_value() {
    let mut starts = Tally::default();
    for seed in 0..120 {
        let rules = Rules::random(seed);
        let game = Morris::from_rules(&rules.file()).unwrap();
        let mut solver = game.clone().solver();
        let mut truths = rules.fixed_point();
        starts.record(Outcome::of(truths[&rules.start()].0));
        let census: Tally = truths.values().map(|&(score, _)| Outcome::of(score)).collect();
        assert_eq!(solver.census(&game.start(), &Query::new()).unwrap(), census, "{rules:?}");

        let mut unseen = vec![(rules.start(), game.start())];
        while let Some((state, position)) = unseen.pop() {
            let Some((score, plies)) = truths.remove(&state) else { continue };
            let solution = solver.solve_with(&position, &Query::new().line_limit(0)).unwrap();
            assert_eq!((solution.score, solution.plies), (Some(score), plies), "{rules:?}");
            assert_eq!(game.parse_position(&game.format_position(&position)), Ok(position));
            let successors = rules.successors(&state);
            assert_eq!(game.moves(&position).count(), successors.len(), "{rules:?} {state:?}");
            for (text, next) in successors {
                let mv = game.parse_move(&position, &text).unwrap();
                assert_eq!(game.format_move(mv), text);
                unseen.push((next, game.play(&position, mv).into_state()));
            }
        }
    }
    assert!(starts.wins > 0 && starts.losses > 0 && starts.draws > 0, "{starts:?}");
}

#[test]
fn the_expert_never_loses_a_drawn_game_and_always_wins_a_won_one() {
    let presets = Morris::preset_names().map(|name| Morris::preset(name).unwrap());
    let presets = presets.filter(|game| !game.has_captures());
    let random = (0..60).map(|seed| Morris::from_rules(&Rules::random(seed).file()).unwrap());
    for (game, seed) in presets.chain(random).zip(0..) {
        let mut expert = Expert::new(game.clone().solver(), seed).set_traps(seed % 2 == 0);
        let mut judge = game.clone().solver();
        let mut runner = Match::new(&game).draw_on_repetition(true);
        for plies in 0..12 {
            let mut opening = Match::new(&game).ply_limit(plies);
            let [mut white, mut black] = [0, 100].map(|n| RandomPlayer::new(n + plies as u64));
            opening.play(&game.start(), &mut white, &mut black).unwrap();
            let start = opening.round().state();
            let value = judge.solve(start).unwrap();
            for error_rate in [0.0, 0.1, 1.0] {
                let mut rival = Erratic::new(expert.colleague(seed + 1), error_rate, plies as u64);
                let as_first = runner.play(start, &mut expert, &mut rival).unwrap();
                assert!(as_first.outcome(Seat::First) >= Some(value.outcome), "{game:?}");
                if let Some(plies) = value.plies.filter(|_| error_rate == 0.0) {
                    assert_eq!(runner.round().plies().len() as u64, plies, "{game:?}");
                }
                let as_second = runner.play(start, &mut rival, &mut expert).unwrap();
                assert!(as_second.outcome(Seat::First) <= Some(value.outcome), "{game:?}");
            }
        }
    }
}
