//! Matches between Othello programs.

use crate::run::{fields, json};

#[test]
fn perfect_play_beats_random_play() {
    let result = json("othello match corners random --size 4 --games 201 --depth 20 --seed 1");
    let [wins, losses, draws] = ["wins", "losses", "draws"].map(|it| result[it].as_u64().unwrap());
    assert_eq!(wins + losses + draws, 201);
    assert!(result["interval"][0].as_f64().unwrap() > 0.5, "{result}");
}

#[test]
fn swapped_colours_even_out_perfect_players() {
    let result = json("othello match discs patterns --size 4 --depth 20 --games 20");
    assert_eq!(result["score"], 0.5);
}

#[test]
fn a_seed_gives_the_same_match_on_any_number_of_threads() {
    let result = |threads: u32| {
        let line = format!("othello match discs random --depth 1 --seed 7 --threads {threads}");
        fields(&json(&line), "games wins losses draws")
    };
    assert_eq!(result(1), result(3));
}
