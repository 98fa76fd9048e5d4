//! What is derived for a family of games, against the rules alone.

use bestmove_solver_core::conformance::Conformance;
use bestmove_solver_core::{Game, Notation, Query, Solver};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{rules, solved, text_of};
use crate::rules::derived::{Knowledge, insight};
use crate::rules::machine::{Bits, Position, RulesGame};

const WALLED: &str = r#"
start = """
.....
..#..
.....
#....
"""
moves = [{ place = "lowest" }]
ends = [{ line = 3, mover = "wins" }]
blocked = "draws"
"#;

const SIDEWAYS: &str = r#"
start = """
o.o
...
...
x.x
"""
moves = [{ step = "forward", onto = "enemy" }, { step = "forward-diagonal" }]
ends = [{ reach = "far-row", mover = "wins" }]
blocked = "loses"
"#;

/// Each game, its options, and the plies that bring it near enough to the end.
fn families() -> [(&'static str, &'static str, usize); 14] {
    [
        (text_of("connect4"), "width=7 height=6", 29),
        (text_of("connect4"), "width=5 height=5", 13),
        (text_of("connect4"), "width=6 height=4 line=5", 13),
        (WALLED, "", 7),
        (text_of("mnk"), "width=5 height=4", 12),
        (text_of("qubic"), "", 4),
        (text_of("hex"), "size=4", 7),
        (text_of("hex"), "width=6 height=4", 15),
        (text_of("y"), "size=6", 12),
        (text_of("breakthrough"), "width=3 height=5", 8),
        (text_of("hexapawn"), "size=4", 1),
        (SIDEWAYS, "", 0),
        (text_of("atari-go"), "size=4", 8),
        (text_of("atari-go"), "width=5 height=2", 2),
    ]
}

/// A position after so many random moves, none of which ends the game if another does not.
fn late<B: Bits>(game: &RulesGame<B>, plies: usize, random: &mut ChaCha8Rng) -> Position<B> {
    (0..plies).fold(game.start(), |position, _| {
        let next = game.moves(&position).map(|mv| game.play(&position, mv).into_state());
        let going_on: Vec<_> = next.filter(|it| !game.is_over(it)).collect();
        let calm: Vec<_> = going_on.iter().filter(|it| !game.0.wins_at_once(it)).collect();
        *calm.choose(random).copied().or(going_on.choose(random)).unwrap_or(&position)
    })
}

fn assert_conforms<B: Bits>(game: &RulesGame<B>, knowledge: &Knowledge<B>, start: Position<B>) {
    let check = Conformance::new(game).start(start).hints(knowledge).games(2).effort(10_000);
    check.check().unwrap_or_else(|it| panic!("{}: {it}", game.format_position(&start)));
}

fn check<B: Bits>(seeds: std::ops::Range<u64>) {
    for (text, options, plies) in families() {
        let game = RulesGame::<B>::new(rules(text, options));
        assert!(insight::of(&game).is_some(), "{text}");
        let knowledge = Knowledge::of(&game);
        for seed in seeds.clone() {
            let start = late(&game, plies, &mut ChaCha8Rng::seed_from_u64(seed));
            assert_conforms(&game, &knowledge, start);
            let plain = Solver::new(game.clone()).solve_with(&start, &Query::new()).unwrap();
            let plies = plain.plies.filter(|_| plain.score != Some(0));
            assert_eq!(solved(&game, &start), (plain.score.unwrap(), plies));
        }
    }
}

#[test]
fn each_family_keeps_the_values_of_the_rules_alone() {
    check::<u64>(0..4);
    check::<u128>(100..101);
}

/// They may have floating discs, whole lines and groups with no liberty.
#[test]
fn so_it_does_in_positions_that_no_game_reaches() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let games = [
        ("connect4", "size=4"),
        ("mnk", "size=3 line=3"),
        ("hex", "size=3"),
        ("y", "size=4"),
        ("hexapawn", "size=4"),
        ("atari-go", "size=3"),
    ];
    for (name, options) in games {
        let game = RulesGame::<u64>::new(rules(text_of(name), options));
        let knowledge = Knowledge::of(&game);
        for _ in 0..60 {
            let mut start = Position::<u64>::default();
            for cell in 0..game.0.rules.tables.cells() {
                let kind = random.random_range(0..4);
                (kind < 2).then(|| start.put(kind, 1 << cell));
            }
            assert_conforms(&game, &knowledge, start);
        }
    }
}

#[test]
fn games_that_only_look_alike_get_none() {
    let hex = text_of("hex");
    let parallel = hex.replace(r#"["left", "right"]"#, r#"["top", "bottom"]"#);
    let longer = text_of("atari-go").replace("capture = 1", "capture = 2");
    let stalemate = text_of("hexapawn").replace(r#"blocked = "loses""#, r#"blocked = "draws""#);
    let games = [
        (hex, "misere"),
        (text_of("connect4"), "misere"),
        (text_of("sim"), ""),
        (text_of("wild-tictactoe"), ""),
        (&parallel, ""),
        (&longer, ""),
        (&stalemate, ""),
    ];
    for (text, options) in games {
        assert!(insight::of(&RulesGame::<u64>::new(rules(text, options))).is_none(), "{text}");
    }
}
