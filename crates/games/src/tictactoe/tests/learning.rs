use bestmove_solver_core::Game;
use bestmove_solver_core::learn::{Dictionary, History};
use bestmove_solver_core::play::{Match, RandomPlayer, Seat, Tally};

use super::rules::boards;
use crate::tictactoe::{Experience, Mark, Symmetry, TicTacToe};

/// O's results in so many more games, and its experience after them.
fn train(before: &Experience, games: usize, seed: u64) -> (Tally, Experience) {
    let (mut x, mut o) = (RandomPlayer::new(seed), before.learner(seed));
    let mut runner = Match::new(&TicTacToe);
    let play = |_| runner.play(&TicTacToe.start(), &mut x, &mut o).unwrap().outcome(Seat::Second);
    let tally = (0..games).filter_map(play).collect();
    (tally, Experience { dictionary: o.dictionary().clone(), ..*before })
}

fn win_rates(symmetry: Symmetry, seeds: u64) -> Vec<f64> {
    let rate = |seed| train(&Experience::new(symmetry), 18_000, seed).0.wins as f64 / 180.0;
    (0..seeds).map(rate).collect()
}

/// Every game passes through one first move.
fn first_moves(experience: &Experience) -> Tally {
    let mut sum = Tally::default();
    for (_, history) in experience.entries().iter().filter(|(board, _)| board.marks() == 2) {
        sum += history.tally();
    }
    sum
}

#[test]
fn it_wins_nine_games_in_ten_while_it_learns() {
    let rates = win_rates(Symmetry::Folded, 16);
    assert!(rates.iter().all(|&rate| rate >= 90.0), "{rates:?}");
    assert!(rates.iter().sum::<f64>() / 16.0 >= 91.5, "{rates:?}");
    let rates = win_rates(Symmetry::Plain, 4);
    assert!(rates.iter().all(|&rate| rate >= 80.0), "{rates:?}");
}

#[test]
fn with_no_experience_it_plays_as_chance_does() {
    let first_games = (0..4000).map(|seed| train(&Experience::default(), 1, seed).0.wins);
    // A random O wins 121 games in 420, which is 1,152 of these, give or take 29.
    assert!((1050..1250).contains(&first_games.sum::<u64>()));
}

#[test]
fn histories_hold_every_game_also_from_runs_side_by_side() {
    let (mut all_games, shared) = train(&Experience::default(), 300, 1);
    assert_eq!(first_moves(&shared), all_games);
    let mut merged = shared.clone();
    for seed in [2, 3] {
        let (games, learned) = train(&shared, 500, seed);
        merged.dictionary.catch_up(&shared.dictionary, &learned.dictionary);
        assert_eq!(merged.to_text() == learned.to_text(), seed == 2);
        all_games += games;
    }
    assert_eq!(first_moves(&merged), all_games);
    assert_eq!(
        Experience::from_bytes(merged.to_text().as_bytes()).unwrap().entries(),
        merged.entries()
    );
}

/// `docs/learner.md` quotes these figures.
#[test]
fn both_hash_functions_scatter_evenly() {
    let measured = [Symmetry::Folded, Symmetry::Plain].map(|symmetry| {
        let mut dictionary = Dictionary::new();
        let after_o = boards().into_iter().filter(|b| b.to_move() == Mark::X && b.marks() > 0);
        for board in after_o {
            dictionary.insert(symmetry.configuration(&board), History::default());
        }
        let stats = dictionary.stats();
        let by_chance = stats.entries as f64 * stats.load_factor / 2.0;
        assert!(stats.collisions as f64 <= by_chance, "{stats:?}");
        (stats.entries, stats.slots, stats.collisions)
    });
    assert_eq!(measured, [(381, 512, 111), (2738, 4096, 752)]);
}
