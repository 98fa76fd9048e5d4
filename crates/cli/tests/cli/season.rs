//! Reviews of many games, and one player's totals.

use bestmove_analysis::Options;
use bestmove_analysis::files::Entry;
use bestmove_analysis::season::Games;
use serde_json::{Value, json};

use crate::club::{Club, small_game};
use crate::run::fields;

fn club() -> Club {
    let pairs = [["Doe, Ann", "Bob"], ["Bob", "Ann Roe"], ["Bob", "ann doe"]];
    let file = |seeds: std::ops::Range<u64>| -> String {
        seeds.map(|seed| small_game(pairs[seed as usize % 3], seed)).collect()
    };
    Club::with(&[("a.pgn", file(0..9).as_bytes()), ("b.pgn", file(9..18).as_bytes())])
}

#[test]
fn the_totals_are_those_of_the_players_moves() {
    let run = club().run("othello review a.pgn b.pgn --player 'Ann Doe' --from 2 --json");
    let mut reviews = run.exits(0).objects();
    let totals = reviews.pop().unwrap();
    let number = |value: &Value| value.as_i64().unwrap();
    let (mut losses, mut wins, mut thrown_away) = (Vec::new(), 0, Vec::new());
    for review in &reviews {
        let (side, sign) = if review["players"][0]["name"] == "Bob" { ("O", -1) } else { ("X", 1) };
        let moves = review["moves"].as_array().unwrap();
        assert_eq!(moves[0]["number"], 2);
        let own = || moves.iter().filter(|it| it["player"] == side && it["move"] != "pass");
        losses.extend(own().map(|it| number(&it["loss"])));
        let result = sign * number(&review["result"]).signum();
        wins += i64::from(result > 0);
        if own().any(|it| number(&it["best_score"]).signum() > result) {
            thrown_away.push(fields(review, "file record"));
        }
    }
    let loss: i64 = losses.iter().sum();
    let sums = fields(&totals, "games wins exact_moves exact_loss estimated_moves");
    assert_eq!(sums, json!([12, wins, losses.len(), loss, 0]));
    let list = |name: &str| totals[name].as_array().unwrap().iter();
    assert_eq!(list("phases").map(|it| number(&it["exact_loss"])).sum::<i64>(), loss);
    assert!(list("phases").all(|it| it["exact_moves"] != 0) && !thrown_away.is_empty());
    assert_eq!(
        list("thrown_away").map(|it| fields(it, "file record")).collect::<Vec<_>>(),
        thrown_away
    );
    losses.sort_by_key(|loss| -loss);
    assert_eq!(list("worst_moves").map(|it| number(&it["loss"])).collect::<Vec<_>>(), losses[..5]);
}

#[test]
fn estimates_are_counted_apart() {
    let run = club().run("othello review a.pgn --player roe --empties 6 --depth 1").exits(0);
    let totals = &run.stdout[run.stdout.find("Ann Roe: 3 games").unwrap()..];
    let row = |phase: &str| totals.lines().find(|line| line.starts_with(phase)).unwrap();
    assert!(row("opening").contains('~') && !row("endgame").contains('~'), "{totals}");
}

#[test]
fn games_side_by_side_come_in_order_and_unchanged() {
    let club = club();
    let reviews = |threads| -> Vec<_> {
        let run = club.run(&format!("othello review a.pgn b.pgn --json --threads {threads}"));
        let losses = |it: &Value| fields(it, "file record result players missed_wins");
        run.exits(0).objects().iter().map(losses).collect()
    };
    assert_eq!((reviews(5).len(), reviews(5)), (18, reviews(1)));
}

#[test]
fn a_player_or_a_move_that_is_not_there_is_refused() {
    let club = club();
    for (options, cause) in [
        ("--player Ann", "that could be Doe, Ann; Ann Roe"),
        ("--player Eve", "no game has this player; there are Ann Roe; Bob"),
        ("--game 1 --from 40", "none is left from move 40 on"),
    ] {
        let refusal = club.run(&format!("othello review a.pgn {options}")).exits(2);
        assert!(refusal.stderr.contains(cause), "{refusal:?}");
    }
}

#[test]
fn a_game_that_stops_early_has_the_result_that_its_file_gives() {
    let game =
        |result: &str| format!("[Black \"Bob\"][White \"Ann\"][Size \"4\"] b1 a1 {result}\n");
    let file = ["0-1", "Black resigns", "White lost on time", "½–½", "*"].map(game).concat();
    let run = Club::with(&[]).feed("othello review - --player Ann --json", &file).exits(0);
    let totals = run.objects().pop().unwrap();
    assert_eq!(fields(&totals, "games wins losses draws"), json!([5, 2, 1, 1]));
}

#[test]
fn a_players_games_are_streamed() {
    let games = |names: Vec<&'static str>| {
        names.into_iter().map(|name| {
            let start = bestmove::Registry::built_in()
                .named("tictactoe")
                .unwrap()
                .start(&Options::default());
            let mut entry = Entry::new(start.unwrap());
            entry.heading.players = Some([name, "Bob"].map(String::from));
            Ok(entry)
        })
    };
    for name in ["Ann Doe", "doe"] {
        let endless = games(vec!["Eve", "Doe, Ann"]).cycle();
        let found = Games::of(name, endless).unwrap();
        assert_eq!((&*found.name, found.entries.take(1100).flatten().count()), ("Doe, Ann", 1100));
    }
    let late_rival = games([vec!["Ann Doe"; 1100], vec!["Ann Roe"; 2]].concat());
    let errors = Games::of("Ann", late_rival).unwrap().entries.filter_map(Result::err);
    let errors: Vec<_> = errors.map(|error| error.to_string()).collect();
    assert!(matches!(&errors[..], [only] if only.contains("could be Ann Roe")), "{errors:?}");
}

#[test]
fn a_slip_that_keeps_the_outcome_says_what_it_costs() {
    let file = "[Black \"Bob\"][White \"Ann\"][Size \"4\"] b1a3a4c1d1b4a2a1c4d4d3d2";
    let run = Club::with(&[]).feed("othello review - --player Ann --empties 3 --depth 1", file);
    let text = run.exits(0).stdout;
    assert!(text.contains("c1 loses, as a1 does, but gives away about 10 discs (an"), "{text}");
}

#[test]
fn a_recorded_result_outranks_the_board() {
    // Black wins this game on the board.
    let moves = "b1a3a4c1d1b4a2a1c4d4d3d2";
    let game =
        |tags: &str| format!("[Black \"Ann\"][White \"Bob\"][Size \"4\"]{tags}\n{moves}\n\n");
    for (file, expected) in [
        (game(""), [1, 0]),
        (game("[Result \"0-1\"][Termination \"time forfeit\"]"), [0, 1]),
        (game("[Result \"Black resigns, White wins\"]"), [0, 1]),
        (game("[Komi \"16.5\"]"), [0, 1]),
        (game("[Result \"3-5\"]").replace(moves, "b1a3a4c1"), [0, 0]),
        (
            format!("Size: 4\n{moves}\nBlack: Bob\nWhite: Ann\n\n{moves}\nBlack: Ann\nWhite: Eve"),
            [1, 1],
        ),
    ] {
        let club = Club::with(&[("a.txt", file.as_bytes())]);
        let totals = club.run("othello review a.txt --player Ann --json").exits(0).objects().pop();
        assert_eq!(fields(&totals.unwrap(), "wins losses"), json!(expected), "{file}");
    }
    let review = Club::with(&[]).feed("othello review -", &game("[Result \"W+T\"]")).exits(0);
    assert!(review.stdout.contains("Recorded: a loss for"), "{review:?}");
}

#[test]
fn dealt_moves_cost_nothing() {
    let numbers = |moves: &str| {
        let file = format!("[Variant \"XOT\"][Size \"4\"] {moves} *");
        let review =
            Club::with(&[]).feed("othello review - --json", &file).exits(0).objects().remove(0);
        review["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|it| it["number"].as_u64())
            .collect::<Vec<_>>()
    };
    assert_eq!(numbers("b1a3a4c1d1b4a2a1c4d4d3d2"), [9, 10, 11, 12]);
    assert!(numbers("b1a3a4c1d1b4a2a1").is_empty());
    Club::with(&[]).feed("othello review -", "[Variant \"XOT\"][Size \"4\"] b1a3 *").exits(0);
}
