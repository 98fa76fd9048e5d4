//! What is derived for games that end without a move, against a solver that knows only the rules.

use std::collections::HashMap;

use bestmove_analysis::Playable;
use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::query::Answer;
use bestmove_solver_core::{Bounds, Game, Outcome, Query, Score, Solver};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random_files::load;
use super::{rules, solved, text_of};
use crate::rules::derived::Knowledge;
use crate::rules::machine::{Bits, Position, RulesGame};

const BOARDS: [&str; 11] = [
    "size = 4",
    "size = 5",
    "size = 8",
    "width = 7\nheight = 3",
    "width = 1\nheight = 14",
    "width = 11\nheight = 7",
    "size = 5\nadjacent = 'all'",
    "board = 'rhombus'\nsize = 5",
    "board = 'hexagon'\nsize = 3",
    "board = 'cube'\nsize = 3",
    "edges = ['a1 b1 c1', 'a1 b2 c3', 'c1 b2 a3', 'a3 b3 c3', 'b1 b2 b3', 'a1 a2 a3', 'c1 c2 c3']",
];
const HOLES: &str = "start = '''\n.....\n. ...\n... .\n.....\n ....\n'''";
const TILES: [&str; 8] = [
    "shape = 'xx'",
    "shape = 'x/x'",
    "shape = 'xx', turn = true",
    "shape = 'x./.x'",
    "shape = 'x.x', turn = true",
    "shape = 'xxx'",
    "shape = 'xx/x.', turn = true",
    "shape = ['x', 'x/x/x']",
];
/// Each family, and rules that are nearly of one.
const MOVES: [&str; 14] = [
    "{ step = 'all', onto = 'enemy' }",
    "{ step = 'orthogonal', onto = 'enemy' }",
    "{ leap = [1, 2], onto = 'enemy' }",
    "{ step = 'forward', onto = 'enemy' }",
    "{ step = 'all', onto = 'any' }",
    "{ step = 'all', onto = 'enemy', leaves = '#' }",
    "{ place = 'anywhere', not_beside = 'enemy' }",
    "{ place = 'not home-row', not_beside = 'enemy' }",
    "{ place = 'anywhere', not_beside = 'own' }",
    "{ place = 'anywhere', enclose = 'barred' }",
    "{ slide = 'all', then = { shoot = 'all' } }",
    "{ slide = 'orthogonal', then = { shoot = 'orthogonal' } }",
    "{ slide = 'all', then = { shoot = 'diagonal' } }",
    "{ slide = 'all', then = { shoot = 'all', piece = 'own' } }",
];

/// The score and the plies of each position that has been met.
struct Truth<'a, B: Bits> {
    game: &'a RulesGame<B>,
    values: HashMap<Position<B>, (Score, u64)>,
    most: usize,
}

impl<B: Bits> Truth<'_, B> {
    fn of(&mut self, position: &Position<B>) -> Option<(Score, u64)> {
        if let Some(&value) = self.values.get(position) {
            return Some(value);
        }
        (self.values.len() < self.most).then_some(())?;
        let (game, mut options) = (self.game, Vec::new());
        for mv in game.moves(position) {
            options.push(self.of(game.play(position, mv).state())?);
        }
        let best = options
            .into_iter()
            .min_by_key(|&(score, plies)| (score, -i64::from(score) * plies as i64));
        let value = best.map_or((game.final_score(position), 0), |it| (-it.0, it.1 + 1));
        self.values.insert(*position, value);
        Some(value)
    }
}

/// Checks the key and the bounds on all that follows from `starts`, up to so many positions, and the
/// search on some. Says how many were checked, and how many of those the bounds settled early.
fn check<B: Bits>(
    game: &RulesGame<B>,
    starts: &[Position<B>],
    most: usize,
    text: &str,
) -> [usize; 2] {
    let mut truth = Truth { game, values: HashMap::new(), most };
    starts.iter().for_each(|it| _ = truth.of(it));
    let mut all: Vec<_> = truth.values.into_iter().collect();
    all.sort_by_cached_key(|(it, value)| (!value.1, it.resized::<u128>().planes, it.status.0));
    let (knowledge, mut keys, mut settled) = (Knowledge::of(game), HashMap::new(), 0);
    let mut solver = Solver::new(game.clone()).trusted_hints(Knowledge::of(game)).memory(4 << 20);
    for (at, &(position, (score, plies))) in all.iter().enumerate() {
        let shown = || format!("{text}\n{position:?}\n{}", game.picture(&position, 0, &[]));
        let bounds = knowledge.bounds(game, &position, 1);
        assert!((bounds.lower..=bounds.upper).contains(&score), "{}", shown());
        settled += usize::from(bounds != Bounds::ANY && plies > 2);
        let facts = (score, plies, game.moves(&position).count());
        if let Some(key) = knowledge.key(game, &position) {
            assert_eq!(*keys.entry(key).or_insert(facts), facts, "{}", shown());
        }
        if plies > 0 && (at < 24 || at % 64 == 0) {
            let query = Query::new().outcome_only(true).all_moves(true).line_limit(0);
            let Ok(Answer::Proved(solution)) = solver.analyse(&position, &query) else { panic!() };
            assert_eq!(solution.outcome, Outcome::of(score), "{}", shown());
        }
    }
    if let Some(&(position, (score, plies))) = all.first().filter(|it| it.1.1 > 0) {
        assert_eq!(solved(game, &position), (score, Some(plies)), "{text}");
    }
    [all.len(), settled]
}

/// A position with so many cells in play, which lie near each other.
fn patch<B: Bits>(game: &RulesGame<B>, size: usize, dice: &mut ChaCha8Rng) -> Position<B> {
    let tables = &game.0.rules.tables;
    let (board, rule) = (B::of(tables.board()), tables.rules().next().unwrap());
    let mut cells = B::NONE;
    for _ in 0..size {
        let near = game.0.around(cells) & !cells;
        let from = if near.any() && dice.random_ratio(5, 6) { near } else { board };
        cells = cells | B::bit(from.cells().choose(dice).unwrap());
    }
    let (mut position, last) = (Position::<B>::default(), tables.kinds().end - 1);
    let stones = match rule.action.moves() {
        true if rule.then.is_empty() => 9,
        true => 4,
        false => 0,
    };
    for cell in board.cells() {
        match cells.has(cell) {
            true if dice.random_ratio(stones, 9) => {
                position.put(dice.random_range(0..2), B::bit(cell))
            }
            false if stones < 9 => {
                let kind = if last > 1 { last } else { dice.random_range(0..2) };
                position.put(kind, B::bit(cell));
            }
            _ => {}
        }
    }
    position.status.0 = dice.random_range(0..2);
    position
}

fn check_patches<B: Bits>(
    game: &RulesGame<B>,
    size: usize,
    text: &str,
    dice: &mut ChaCha8Rng,
) -> [usize; 2] {
    let starts: Vec<_> = (0..8).map(|_| patch(game, size, dice)).collect();
    check(game, &starts, 3000, text)
}

#[test]
fn all_positions_of_small_boards_keep_their_values() {
    for (name, options, is_counted) in [
        ("domineering", "width=5 height=4", true),
        ("domineering", "size=4 misere", false),
        ("cram", "width=5 height=3", true),
        ("cram", "width=4 height=3 misere", false),
        ("clobber", "width=4 height=3", false),
        ("snort", "width=4 height=3", true),
        ("nogo", "size=3", false),
    ] {
        let game = RulesGame::<u64>::new(rules(text_of(name), options));
        let [positions, settled] = check(&game, &[game.start()], 100_000, name);
        assert!(positions > 300 && (settled > 0 || !is_counted), "{name}: {positions}, {settled}");
    }
}

#[test]
fn random_families_keep_their_values() {
    let (mut loaded, mut totals) = (0, [0; 2]);
    let seeds = std::env::var("BESTMOVE_RULES_SEEDS").map_or(140, |it| it.parse().unwrap());
    for seed in 0..seeds {
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let board = *BOARDS.iter().chain([&HOLES]).choose(dice).unwrap();
        let [first, second] =
            [(); 2].map(|()| TILES[..dice.random_range(2..=8)].choose(dice).unwrap());
        let (moves, size) = match seed % 4 {
            0 => (format!("{{ place = 'anywhere', {first} }}"), 16),
            1 => {
                let rule =
                    |player, tile| format!("{{ player = '{player}', place = 'anywhere', {tile} }}");
                (format!("{}, {}", rule("first", first), rule("second", second)), 16)
            }
            _ => (MOVES.choose(dice).unwrap().to_string(), 10),
        };
        let start = match moves.contains("place") {
            true => "",
            false => "start = { x = 'a1', o = 'not a1 not centre', '#' = 'centre' }",
        };
        let blocked = if dice.random_ratio(1, 8) { "wins" } else { "loses" };
        let text = format!("{board}\n{start}\nmoves = [{moves}]\nblocked = '{blocked}'");
        let Some(rules) = load(&text) else { continue };
        let counts = match rules.fits::<u64>() && dice.random_ratio(3, 4) {
            true => check_patches(&RulesGame::<u64>::new(rules), size, &text, dice),
            false => check_patches(&RulesGame::<u128>::new(rules), size, &text, dice),
        };
        (loaded, totals) = (loaded + 1, [0, 1].map(|it| totals[it] + counts[it]));
    }
    assert!(loaded > 70 && totals[0] > 70_000 && totals[1] > 3000, "{loaded} files: {totals:?}");
}

#[test]
fn shipped_games_keep_their_values_on_parts_of_large_boards() {
    let dice = &mut ChaCha8Rng::seed_from_u64(1);
    for (name, size, most) in [
        ("domineering", 24, 60_000),
        ("cram", 19, 20_000),
        ("clobber", 13, 20_000),
        ("amazons", 11, 30_000),
    ] {
        let game = RulesGame::<u64>::new(rules(text_of(name), "size=7"));
        let starts: Vec<_> = (0..100).map(|_| patch(&game, size, dice)).collect();
        assert!(check(&game, &starts, most, name)[0] >= most, "{name}");
    }
}

#[test]
fn mirroring_settles_boards_that_no_search_could() {
    for (name, options, outcome) in [
        ("cram", "size=8", Outcome::Loss),
        ("cram", "width=8 height=7", Outcome::Win),
        ("snort", "size=7", Outcome::Win),
    ] {
        let game = RulesGame::<u64>::new(rules(text_of(name), options));
        let knowledge = Knowledge::of(&game);
        let is_lost = |position: &Position<u64>| knowledge.bounds(&game, position, 1).upper < 0;
        let start = game.start();
        let is_won = game.moves(&start).any(|mv| is_lost(game.play(&start, mv).state()));
        assert_eq!((is_won, is_lost(&start)), (outcome == Outcome::Win, outcome == Outcome::Loss));
    }
}
