use bestmove_analysis::{Budget, Limits, Options, Playable, Request, Resources};
use bestmove_solver_core::conformance::perft;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Notation, Query};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::by_hand::Field;
use super::{exhausted, move_names, rules, solved, text_of};
use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::reader::Rules;
use crate::rules::{Cost, SHIPPED, essence, known_results, listing};

/// For each game a small size and a large one, which takes the general path if the game has one.
const SIZES: [(&str, [&str; 2]); 24] = [
    ("connect4", ["width=4 height=3 line=3", "width=9 height=8"]),
    ("mnk", ["size=3 line=3", "size=11 line=6"]),
    ("qubic", ["size=2", "size=5"]),
    ("notakto", ["size=3", "width=13 height=5 line=4"]),
    ("wild-tictactoe", ["width=3 height=2", "size=9 line=4"]),
    ("sim", ["size=4", "size=12"]),
    ("hex", ["size=3", "width=11 height=7"]),
    ("y", ["size=3", "size=12"]),
    ("domineering", ["size=4", "width=16 height=8"]),
    ("cram", ["width=4 height=3", "size=9"]),
    ("snort", ["size=3", "size=10"]),
    ("nogo", ["width=4 height=2", "width=13 height=5"]),
    ("atari-go", ["width=4 height=2", "size=9"]),
    ("breakthrough", ["width=2 height=4", "size=9"]),
    ("hexapawn", ["size=3", "size=10"]),
    ("clobber", ["width=3 height=3", "width=10 height=7"]),
    ("amazons", ["size=4", "size=8"]),
    ("konane", ["size=4", "width=9 height=10"]),
    ("toads-and-frogs", ["width=9", "width=14 height=5"]),
    ("dodgem", ["size=3", "size=9"]),
    ("fox-and-hounds", ["width=4 height=6", "size=10"]),
    ("mu-torere", ["", ""]),
    ("neutreeko", ["", ""]),
    ("teeko", ["size=3", "size=9 variant=advanced"]),
];

fn by_hand(name: &'static str, rules: &Rules) -> Field {
    let settings = &rules.settings;
    let size = if name == "mu-torere" { [9, 1] } else { settings.size.map(|it| it as i32) };
    let line = settings.line.unwrap_or(if name == "teeko" { 4 } else { 3 });
    Field::start(name, size, line as i32, !settings.variants.is_empty())
}

/// Plays a game at random in both, and gives its positions.
fn compare<B: Bits>(
    game: &RulesGame<B>,
    mut field: Field,
    dice: &mut ChaCha8Rng,
) -> Vec<(Position<B>, Field)> {
    let (mut position, mut all) = (game.start(), Vec::new());
    while all.len() < 120 {
        all.push((position, field.clone()));
        let (text, moves) = (game.format_position(&position), field.moves());
        let names: Vec<_> = moves.iter().flatten().map(|it| it.0.clone()).collect();
        assert_eq!(move_names(game, &position), names, "{text} in {field:?}");
        assert_eq!(game.parse_position(&text), Ok(position), "{text}");
        let Some((name, next)) = moves.as_ref().ok().and_then(|moves| moves.choose(dice)) else {
            assert_eq!(Some(game.final_score(&position)), moves.err(), "{text} in {field:?}");
            break;
        };
        position = game.play(&position, game.parse_move(&position, name).unwrap()).into_state();
        field = next.clone();
    }
    all
}

fn paths(field: &Field, depth: u32) -> u64 {
    if depth == 0 {
        1
    } else {
        field.moves().iter().flatten().map(|it| paths(&it.1, depth - 1)).sum()
    }
}

#[test]
fn each_game_plays_as_the_one_written_by_hand() {
    let dice = &mut ChaCha8Rng::seed_from_u64(1);
    assert!(SIZES.iter().map(|it| it.0).eq(SHIPPED.iter().map(|it| it.0)));
    for (name, [small, large]) in SIZES {
        for options in [small, ""] {
            let rules = rules(text_of(name), options);
            let (field, game) = (by_hand(name, &rules), RulesGame::<u64>::new(rules));
            (0..8).for_each(|_| _ = compare(&game, field.clone(), dice));
            let depth = if name == "amazons" || options.is_empty() { 2 } else { 4 };
            assert_eq!(
                perft(&game, &game.start(), depth, &Query::new()).unwrap(),
                paths(&field, depth),
                "{name}"
            );
        }
        let rules = rules(text_of(name), large);
        assert!(large.is_empty() || !rules.fits::<u64>(), "{name}");
        compare(&RulesGame::<u128>::new(rules.clone()), by_hand(name, &rules), dice);
    }
}

#[test]
fn each_game_has_the_value_of_the_one_written_by_hand() {
    let dice = &mut ChaCha8Rng::seed_from_u64(2);
    // Neutreeko has one size, at which it is too large. The benchmark checks its value.
    for (name, [small, _]) in SIZES.into_iter().filter(|it| it.0 != "neutreeko") {
        let rules = rules(text_of(name), small);
        let (field, game) = (by_hand(name, &rules), RulesGame::<u64>::new(rules));
        let next = |field: &Field| Ok(field.moves()?.into_iter().map(|it| it.1).collect());
        let (position, field) =
            compare(&game, field, dice).swap_remove(if name == "amazons" { 3 } else { 0 });
        assert_eq!(Some(solved(&game, &position)), exhausted(field, 50_000, next), "{name}");
    }
}

#[test]
fn the_quick_known_results_hold() {
    for (name, text) in SHIPPED {
        for known in known_results(text).unwrap().iter().filter(|it| it.cost == Cost::Quick) {
            let game = listing(name, text).unwrap().start(&known.options).unwrap();
            let mut request = Request::default();
            (request.outcome_only, request.limits) = (known.plies.is_none(), Limits::EXACT);
            let mut analyst = game.analyst(Resources::new(1, Budget::new(None)));
            let value = analyst.report(&*game, &request, &Control::default()).unwrap().value;
            let plies = known.plies.and(value.plies);
            assert_eq!(
                (value.outcome, plies),
                (Some(known.outcome), known.plies.map(Into::into)),
                "{name} {known:?}"
            );
            assert_ne!(known.source, "", "{name}");
        }
    }
}

#[test]
fn connect_four_has_the_published_number_of_positions() {
    let game = RulesGame::<u64>::new(rules(text_of("connect4"), "size=4"));
    let (mut layer, mut total) = (std::collections::HashSet::from([game.start()]), 0);
    while !layer.is_empty() {
        total += layer.len();
        layer = layer
            .iter()
            .flat_map(|at| game.moves(at).map(|mv| game.play(at, mv).into_state()))
            .collect();
    }
    assert_eq!(total, 161_029);
}

#[test]
fn the_published_winning_first_moves_win() {
    let game = RulesGame::<u64>::new(rules(text_of("notakto"), ""));
    let wins = |&mv: &_| solved(&game, game.play(&game.start(), mv).state()).0 < 0;
    let winners: Vec<_> =
        game.moves(&game.start()).filter(wins).map(|mv| game.format_move(mv)).collect();
    assert_eq!(winners, ["b2"]);
}

#[test]
fn the_essence_of_a_file_is_the_same_game() {
    for (name, text) in SHIPPED {
        let short = essence(text).unwrap();
        assert_eq!(essence(&short).unwrap(), short);
        assert_eq!(
            essence(&format!("\u{FEFF}# mine\r\n{}", text.replace('\n', "\r\n"))).unwrap(),
            short
        );
        let [whole, short] = [text, &*short].map(|text| rules(text, "").tables);
        assert_eq!((whole.turns, whole.start), (short.turns, short.start), "{name}");
    }
}

#[test]
fn only_a_size_that_is_too_large_has_a_default_time() {
    let has_time = |name, options| {
        let game = RulesGame::<u128>::new(rules(text_of(name), options));
        game.default_time(&game.start()).is_some()
    };
    for (name, _) in SHIPPED {
        assert!(!has_time(name, ""), "{name}");
    }
    for (name, options) in [
        ("breakthrough", "size=5"),
        ("teeko", "size=5"),
        ("hex", "size=6"),
        ("connect4", "width=7 height=6"),
    ] {
        assert!(!has_time(name, options), "{name}");
    }
    for name in [
        "connect4",
        "mnk",
        "hex",
        "y",
        "domineering",
        "nogo",
        "breakthrough",
        "amazons",
        "clobber",
        "teeko",
    ] {
        assert!(has_time(name, "size=10"), "{name}");
    }
    assert!(has_time("qubic", "size=4") && has_time("hex", "size=8"));
}

#[test]
fn a_size_that_does_not_suit_is_refused_with_its_cause() {
    let refusal = |name, options: &[(&str, &str)]| {
        let options =
            options.iter().fold(Options::default(), |all, &(name, it)| all.with(name, it));
        listing(name, text_of(name)).unwrap().start(&options).err().unwrap().to_string()
    };
    assert_eq!(
        refusal("hex", &[("size", "12")]),
        "size: at 12x12, a board has from 1 to 128 cells, and this one has 144"
    );
    assert_eq!(
        refusal("amazons", &[("height", "3")]),
        "height: at 4x3, the picture needs at least 4 rows"
    );
    assert!(
        refusal("hex", &[("size", "3"), ("width", "4")]).starts_with("size: it sets the width too")
    );
    assert_eq!(refusal("teeko", &[("variant", "hard")]), "variant: give one of advanced");
}
