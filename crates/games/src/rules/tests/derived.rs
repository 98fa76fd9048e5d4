use std::collections::{HashMap, HashSet};

use bestmove_solver_core::Game;
use bestmove_solver_core::hints::Hints;

use super::{rules, text_of};
use crate::rules::SHIPPED;
use crate::rules::derived::{Features, Keys, Knowledge, Length, Packing, symmetries};
use crate::rules::machine::RulesGame;
use crate::rules::reader::Rules;

#[test]
fn symmetries_are_found_with_their_colour_swaps() {
    for (name, options, expected) in [
        ("connect4", "", [2, 2]),
        ("mnk", "size=4", [8, 8]),
        ("qubic", "", [48, 48]),
        ("wild-tictactoe", "", [16, 16]),
        ("sim", "", [720, 720]),
        ("hex", "", [2, 2]),
        ("hex", "width=3", [2, 0]),
        ("y", "", [6, 6]),
        ("domineering", "", [4, 4]),
        ("domineering", "width=5", [4, 0]),
        ("cram", "", [8, 8]),
        ("breakthrough", "", [2, 2]),
        ("amazons", "", [8, 8]),
        ("dodgem", "", [1, 1]),
        ("fox-and-hounds", "", [2, 0]),
        ("mu-torere", "", [16, 16]),
        ("teeko", "size=5 variant=advanced", [8, 8]),
    ] {
        let rules = rules(text_of(name), options);
        let all = symmetries(&rules.layout, &rules.tables);
        assert_eq!(
            [false, true].map(|swaps| all.iter().filter(|it| it.swaps == swaps).count()),
            expected,
            "{name}"
        );
    }
}

#[test]
fn the_looked_up_key_is_the_plain_one() {
    let sizes =
        [("hex", "size=7"), ("domineering", "size=8"), ("teeko", "size=8"), ("amazons", "size=7")];
    for (name, options) in SHIPPED.iter().map(|it| (it.0, "")).chain(sizes) {
        let game = RulesGame::<u64>::new(rules(text_of(name), options));
        let Rules { layout, tables, .. } = &game.0.rules;
        let (keys, mut position) = (Keys::new(tables, &symmetries(layout, tables)), game.start());
        for ply in 0..if ["qubic", "sim"].contains(&name) { 8 } else { 40 } {
            assert_eq!(keys.key(&position), keys.thorough_key(&position), "{name}");
            let moves: Vec<_> = game.moves(&position).collect();
            let Some(&mv) = moves.get(7 * ply % moves.len().max(1)) else { break };
            position = game.play(&position, mv).into_state();
        }
    }
}

#[test]
fn keys_fold_tic_tac_toe_into_its_765_positions() {
    let game = RulesGame::<u64>::new(rules(text_of("mnk"), "size=3 line=3"));
    let (knowledge, mut open, mut seen) =
        (Knowledge::of(&game), vec![game.start()], HashMap::new());
    while let Some(position) = open.pop() {
        if seen.insert(knowledge.thorough_key(&game, &position), position).is_none() {
            open.extend(game.moves(&position).map(|mv| game.play(&position, mv).into_state()));
        }
    }
    assert_eq!(seen.len(), 765);
}

#[test]
fn images_have_the_same_features_and_other_positions_hardly_ever() {
    for name in ["amazons", "clobber", "nogo", "domineering"] {
        let game = RulesGame::<u64>::new(rules(text_of(name), "size=4"));
        let Rules { layout, tables, .. } = &game.0.rules;
        let (keys, knowledge) =
            (Keys::new(tables, &symmetries(layout, tables)), Knowledge::of(&game));
        let after = |position| {
            let moves: Vec<_> = game.moves(&position).collect();
            moves.into_iter().map(|mv| game.play(&position, mv).into_state()).collect::<Vec<_>>()
        };
        let mut seen = HashMap::new();
        for position in after(game.start()).into_iter().flat_map(after) {
            let mut features = Vec::new();
            knowledge.features(&game, &position, &mut features);
            features.sort_unstable();
            let first = seen.entry(keys.thorough_key(&position)).or_insert(features.clone());
            assert_eq!(*first, features, "{name}");
        }
        let distinct: HashSet<_> = seen.values().collect();
        assert!(
            distinct.len() * 4 > seen.len() * 3,
            "{name}: {} of {}",
            distinct.len(),
            seen.len()
        );
    }
}

#[test]
fn every_shipped_game_has_features_that_the_solver_tells_apart() {
    for (name, text) in SHIPPED {
        let game = RulesGame::<u64>::new(rules(text, ""));
        let mut features = Vec::new();
        Features::of(&game).list(&game, &game.start(), &mut features);
        assert!(!features.is_empty() && features.iter().all(|&it| it < 65_000), "{name}");
    }
}

#[test]
fn a_key_has_no_digits_for_what_no_rule_asks() {
    let words = |name, options| Packing::new(&rules(text_of(name), options).tables).words;
    assert_eq!([words("domineering", "size=7"), words("snort", "size=7")], [1, 2]);
}

#[test]
fn play_must_end_in_just_the_games_that_cannot_loop() {
    let plies = |name| {
        let game = RulesGame::<u64>::new(rules(text_of(name), ""));
        Length::of(&game.0.rules.tables).map(|length| length.plies_left(&game.start()))
    };
    let loopy: Vec<_> =
        SHIPPED.iter().map(|it| it.0).filter(|name| plies(name).is_none()).collect();
    assert_eq!(loopy, ["dodgem", "mu-torere", "neutreeko", "teeko"]);
    assert_eq!(["hex", "domineering", "amazons", "atari-go"].map(plies), [16, 18, 8, 16].map(Some));
}
