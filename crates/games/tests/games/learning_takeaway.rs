//! The learner is not tied to tic-tac-toe.
#![cfg(feature = "takeaway")]

use bestmove_games::takeaway::Takeaway;
use bestmove_solver_core::learn::{Dictionary, Learner};
use bestmove_solver_core::play::{Expert, Match, Seat};
use bestmove_solver_core::{Next, Outcome};

#[test]
fn it_learns_to_beat_a_perfect_player_at_takeaway() {
    let game = Takeaway::new(23);
    for seed in 0..10 {
        let mut learner = Learner::new(Dictionary::new(), Next::clone, seed);
        let mut expert = Expert::new(game.clone().solver(), seed);
        let mut runner = Match::new(&game);
        let mut wins = || {
            let finish = runner.play(&23, &mut learner, &mut expert).unwrap();
            finish.outcome(Seat::First) == Some(Outcome::Win)
        };
        let results: Vec<bool> = (0..2000).map(|_| wins()).collect();
        let won = |games: &[bool]| games.iter().filter(|&&won| won).count();
        assert!(won(&results[..5]) < 3, "seed {seed}: it starts with no knowledge");
        assert!(won(&results[1900..]) >= 95, "seed {seed}: {}", won(&results[1900..]));
    }
}
