//! The array solvers against the graph solver, on small games with captures.

use std::collections::HashSet;

use bestmove_solver_core::conformance::Conformance;
use bestmove_solver_core::play::Tally;
use bestmove_solver_core::query::{Method, Strategy};
use bestmove_solver_core::tablebase::{BuildOptions, Database, Indexed, Slot, Subspace};
use bestmove_solver_core::{Game, Next, Notation, Outcome, Query, Score, Solver};
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::morris::{Morris, Move, Position};

/// A board of 8 or 9 points. Most have each edge and line all the way round a circle, and so have
/// symmetries.
fn random_game(seed: u64) -> Morris {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let points = 8 + usize::from(seed % 3 == 2);
    let turn = [1, 2, 4, 8][rng.random_range(0..4)];
    let mut sets = |size, count| {
        let mut sets = Vec::new();
        for _ in 0..count * turn.min(4) {
            let set = sample(rng, points, size);
            let turned = |by| {
                set.iter().map(|point| format!("p{}", (point + by) % points)).collect::<Vec<_>>()
            };
            sets.extend((0..points).step_by(turn).map(turned));
        }
        sets
    };
    let (edges, lines) = (sets(2, 2), sets(3, 1));
    let names: Vec<_> = (0..points).map(|point| format!("p{point}")).collect();
    let blocked = ["loses", "passes"][seed as usize % 2];
    let fly_at = [0, 3, 0, 4][seed as usize / 2 % 4];
    let full_board = ["draws", "blocks", "draws"][seed as usize % 3];
    let text = format!(
        "points = {names:?}\nedges = {edges:?}\nlines = {lines:?}\npieces = 4\nline = 'captures'\n\
         blocked = {blocked:?}\nfull_board = {full_board:?}\nfly_at = {fly_at}\nbarred_first = ['p0']"
    );
    Morris::from_rules(&text).unwrap()
}

/// The same game, solved position by position.
struct WithoutRows(Morris);

impl Game for WithoutRows {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.0.start()
    }
    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &Position, mv: Move) -> Next<Position> {
        self.0.play(position, mv)
    }
    fn final_score(&self, position: &Position) -> Score {
        self.0.final_score(position)
    }
}

impl Indexed for WithoutRows {
    fn subspaces(&self) -> &[Subspace] {
        self.0.subspaces()
    }
    fn rank(&self, position: &Position) -> Option<Slot> {
        self.0.rank(position)
    }
    fn unrank(&self, slot: Slot) -> Position {
        self.0.unrank(slot)
    }
    fn unmoves(&self, position: &Position) -> impl Iterator<Item = Position> {
        self.0.unmoves(position)
    }
    fn fingerprint(&self) -> Vec<u8> {
        self.0.fingerprint()
    }
}

fn solved<G: Indexed>(game: G) -> Database<G> {
    let all: Vec<_> = (0..game.subspaces().len()).collect();
    let database = Database::in_memory(game);
    database.build(&all, &BuildOptions::new().threads(3), drop).unwrap();
    database.verify(&all, &BuildOptions::new(), drop).unwrap();
    database
}

#[test]
fn the_arrays_agree_with_the_graph_at_every_position() {
    let (mut outcomes, mut symmetries) = (Tally::default(), HashSet::new());
    for seed in 0..12 {
        let game = random_game(seed);
        symmetries.insert(game.symmetries());
        let mut graph = Solver::new(game.clone()).strategy(Strategy::Retrograde);
        let mut arrays = game.clone().solver();
        let (mut seen, mut unseen) = (HashSet::new(), vec![game.start()]);
        let query = Query::new().line_limit(3).all_moves(true);
        while let Some(position) = unseen.pop() {
            let truth = graph.solve_with(&position, &query).unwrap();
            let found = arrays.solve_with(&position, &query).unwrap();
            outcomes.record(truth.outcome);
            assert_eq!(
                found.method == Method::Database,
                game.rank(&position).is_some() && !game.is_over(&position)
            );
            assert_eq!(
                (found.score, found.plies, found.line, found.moves),
                (truth.score, truth.plies, truth.line, truth.moves),
                "seed {seed}, {}",
                game.format_position(&position)
            );
            let nexts = game.moves(&position).map(|mv| game.play(&position, mv).into_state());
            unseen.extend(nexts.filter(|&next| seen.insert(next)));
        }
    }
    assert!(outcomes.wins > 0 && outcomes.losses > 0 && outcomes.draws > 0 && symmetries.len() > 3);
}

#[test]
fn the_rows_agree_with_the_plain_solver_in_every_slot() {
    for game in (0..24).map(random_game) {
        let (rows, plain) = (solved(game.clone()), solved(WithoutRows(game.clone())));
        for (subspace, &Subspace { size, .. }) in game.subspaces().iter().enumerate() {
            assert_eq!(rows.census(subspace).unwrap(), plain.census(subspace).unwrap());
            for position in (0..size).map(|index| game.unrank(Slot { subspace, index })) {
                assert_eq!(rows.verdict(&position).unwrap(), plain.verdict(&position).unwrap());
            }
        }
    }
}

#[test]
fn ranks_and_unmoves_conform() {
    let presets = ["six", "nine", "twelve"].map(|name| Morris::preset(name).unwrap());
    for game in presets.into_iter().chain((0..4).map(random_game)) {
        let checked = Conformance::new(&game).indexed().effort(10_000).games(4).check();
        checked.unwrap_or_else(|violation| panic!("{violation}"));
    }
}

#[test]
fn symmetries_are_found_from_the_rules() {
    let counts =
        ["nodiag", "six", "nine", "twelve"].map(|name| Morris::preset(name).unwrap().symmetries());
    assert_eq!(counts, [8, 16, 16, 16]);

    let nine = Morris::preset_text("nine").unwrap();
    let with_a_diagonal = nine.replacen("edges = [", "edges = [['a1', 'b2'],", 1);
    assert_eq!(Morris::from_rules(&with_a_diagonal).unwrap().symmetries(), 2);

    // This one has 72 times 24, and gets a part of them.
    let text = "points = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j']\nedges = []\n\
                lines = [['a', 'b', 'c'], ['d', 'e', 'f']]\npieces = 4\nline = 'captures'\nfly_at = 4";
    let loose = Morris::from_rules(text).unwrap();
    assert!((17..=64).contains(&loose.symmetries()));
    solved(loose);
}

#[test]
fn six_mens_morris_is_a_draw() {
    let six = Morris::preset("six").unwrap();
    assert_eq!(six.clone().solver().threads(2).solve(&six.start()).unwrap().outcome, Outcome::Draw);
}

#[test]
fn a_database_of_version_1_is_read() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/morris/tests/database-1");
    let game = Morris::load(format!("{folder}/rules.toml")).unwrap();
    let (stored, fresh) = (game.clone().stored_in(folder).database(), solved(game));
    stored.verify(&[0, 1, 2, 3], &BuildOptions::new(), drop).unwrap();
    assert_eq!(stored.census(3).unwrap(), fresh.census(3).unwrap());
}
