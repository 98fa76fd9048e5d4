//! Reviews of mill games, with a database and without.

use bestmove_games::morris::Morris;
use bestmove_solver_core::Game;
use serde_json::{Value, json};

use crate::club::{Club, random_moves};
use crate::run::{fields, run};

#[test]
fn a_whole_game_is_proved_with_its_missed_wins() {
    let six = Morris::preset("six").unwrap();
    let game = random_moves(&six, six.start(), 40, 3);
    let club = Club::with(&[("a.txt", game.as_bytes())]);
    club.run("morris build six --db db").exits(0);
    let morris = |line: &str, input: &str| {
        club.feed(&format!("morris {line} --rules six --db db"), input).exits(0)
    };
    let review = morris("review a.txt --json", "").objects().remove(0);
    let moves = review["moves"].as_array().unwrap();
    let positions: String =
        moves.iter().map(|it| format!("{}\n", it["position"].as_str().unwrap())).collect();
    let solved = morris("- --json --wld", &positions).objects();
    let score = |it: &Value| {
        ["loss", "draw", "win"].iter().position(|&word| it["outcome"] == word).unwrap() as i64 - 1
    };

    let (mut missed, mut decider) = (Vec::new(), Value::Null);
    for (it, pair) in moves.iter().zip(solved.windows(2)) {
        assert_eq!(
            fields(it, "exact best_score score"),
            json!([true, score(&pair[0]), -score(&pair[1])])
        );
    }
    for it in moves.iter().filter(|it| it["best_score"] != it["score"]) {
        missed.extend((it["best_score"] == 1).then(|| it["number"].clone()));
        decider = it.clone();
    }
    assert!(!missed.is_empty() && review.get("advice").is_none());
    assert_eq!(fields(&review, "missed_wins deciding_move"), json!([missed, decider]));
    assert!(morris("review a.txt", "").stdout.contains(&format!("Missed:   move {}, ", missed[0])));
}

#[test]
fn what_needs_the_database_is_named_with_the_way_to_get_it() {
    let line = "morris review --rules nine --moves 'd2 d6 b2' --time 0.02";
    let text = run(line).exits(0).stdout;
    assert!(
        text.contains("Unproved: moves 1 to 3; ") && text.contains("morris build --rules nine`"),
        "{text}"
    );
    assert!(run(&line.replace("--time 0.02", "--exact")).exits(1).stderr.contains("morris build"));

    let ending = "morris review --rules nine --white a1,d1,g4,b4 --black a7,d6,e3 --moves b4-b2";
    let text = run(ending).exits(0).stdout;
    assert!(
        text.contains("Missed:   move 1, white's b4-b2") && !text.contains("Unproved"),
        "{text}"
    );
}
