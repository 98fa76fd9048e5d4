//! Proofs of seeded random games, with loops and double moves, against values found by iteration.

use std::fs;
use std::path::Path;

use bestmove_records::text::Encoding;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Next, Notation, NotationError, Score};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Proof;
use super::check::{Strategy, check};
use crate::{Budget, Error, Options, Playable, Registry, Resources, RuleOption};

const POSITIONS: usize = 40;

/// Each position's moves, and its score if it has none.
#[derive(Clone)]
struct Maze(Vec<(Vec<Next<usize>>, Score)>);

impl Maze {
    /// Those with an odd seed can loop.
    fn new(seed: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        let position = |from: usize| {
            let first = if seed % 2 == 1 { from.saturating_sub(4) } else { from + 1 };
            let count = if from + 6 < POSITIONS { generator.random_range(2..5) } else { 0 };
            let mv =
                |_| match (generator.random_range(first..=from + 6), generator.random_bool(0.2)) {
                    (to, true) => Next::Again(to),
                    (to, false) => Next::Opponent(to),
                };
            let moves = (0..count).map(mv).collect();
            (moves, generator.random_range(-3..=3))
        };
        Self((0..POSITIONS).map(position).collect())
    }

    /// The value of the game cut off, as a draw, after more plies than any win can take.
    fn value(&self) -> Score {
        let mut values = vec![0; POSITIONS];
        for _ in 0..8 * POSITIONS {
            let across = |next: &Next<usize>| match *next {
                Next::Again(to) => values[to],
                Next::Opponent(to) => -values[to],
            };
            let value = |(moves, end): &(Vec<_>, _)| moves.iter().map(across).max().unwrap_or(*end);
            values = self.0.iter().map(value).collect();
        }
        values[0]
    }
}

impl Game for Maze {
    type State = usize;
    type Move = usize;
    fn start(&self) -> usize {
        0
    }
    fn moves(&self, &at: &usize) -> impl Iterator<Item = usize> {
        0..self.0[at].0.len()
    }
    fn play(&self, &at: &usize, mv: usize) -> Next<usize> {
        self.0[at].0[mv]
    }
    fn final_score(&self, &at: &usize) -> Score {
        self.0[at].1
    }
}

impl Notation for Maze {
    fn format_move(&self, mv: usize) -> String {
        mv.to_string()
    }
    /// It takes illegal moves too, which the checker must not.
    fn parse_move(&self, _: &usize, text: &str) -> Result<usize, NotationError> {
        text.parse().map_err(NotationError::new)
    }
    fn format_position(&self, at: &usize) -> String {
        at.to_string()
    }
    fn parse_position(&self, text: &str) -> Result<usize, NotationError> {
        text.parse().ok().filter(|&at| at < POSITIONS).ok_or(NotationError::new("no position"))
    }
}

impl Playable for Maze {
    const NAME: &str = "maze";
    const SCORE_UNIT: Option<&str> = Some("point");
    fn rule_options() -> Vec<RuleOption> {
        vec![RuleOption::text("maze", "")]
    }
    fn with_options(options: &Options) -> Result<Self, Error> {
        options.number("maze", 0..=u64::MAX).map(Self::new)
    }
}

fn checked(path: &Path) -> Result<Proof, Error> {
    let (registry, budget) = (Registry::built_in().with::<Maze>(), Budget::new(Some(1 << 26)));
    registry.check(path, Encoding::default(), budget, None, &Control::new())
}

#[test]
fn each_true_claim_has_a_proof_that_passes_and_none_can_be_raised() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut listed) = (folder.path().join("proof"), 0);
    let (registry, resources) =
        (Registry::default().with::<Maze>(), Resources::new(1, Budget::new(Some(1 << 26))));
    for seed in 0..150 {
        let game = registry.games()[0].start(&Options::default().with("maze", seed)).unwrap();
        let written = game.prove(&path, false, resources, &Control::new(), &|_| {}).unwrap();
        let (proof, value) = (checked(&path).unwrap(), Maze::new(seed).value());
        assert_eq!(
            (proof.claim.at_least, proof.claim.at_most),
            (Some(value), Some(value)),
            "{seed}"
        );
        assert_eq!(proof.lines, written.lines);
        listed += proof.lines;

        let text = fs::read_to_string(&path).unwrap();
        for (end, false_score) in [("at_least", value + 1), ("at_most", value - 1)] {
            let claim = |score| format!("\"{end}\":{score}");
            fs::write(&path, text.replace(&claim(value), &claim(false_score))).unwrap();
            assert!(checked(&path).unwrap_err().to_string().contains("the proof fails"), "{seed}");
        }
    }
    assert!(listed > 500, "the checker's own search did all the work");
}

/// Any change to a proof's moves or lines gives one of these strategies.
#[test]
fn no_strategy_at_all_lets_a_false_claim_pass() {
    let (mut generator, mut passed) = (ChaCha8Rng::seed_from_u64(1), 0);
    for seed in 0..300 {
        let (maze, mut strategy) = (Maze::new(seed), Strategy::new());
        let value = maze.value();
        for _ in 0..30 {
            for (at, (moves, _)) in maze.0.iter().enumerate().filter(|(_, it)| !it.0.is_empty()) {
                strategy.insert(at, generator.random_range(0..moves.len()));
            }
            // Only late positions are left out, where the checker's search is short.
            strategy.retain(|&at, _| at < 28 || generator.random());
            for (is_movers, own_value) in [(true, value), (false, -value)] {
                let passes = |need| {
                    let mut steps = 0..3000;
                    let watch = &mut |_| steps.next().map(drop).ok_or(());
                    check(&maze, (0, is_movers), need, &strategy, watch) == Ok(None)
                };
                assert!(!passes(own_value + 1), "{seed}");
                passed += u32::from(passes(own_value));
            }
        }
    }
    assert!(passed > 500, "only {passed} true claims passed, so the checker may refuse all");
}

#[test]
fn a_file_of_version_1_holds_and_each_kind_of_damage_is_named() {
    let (folder, sound) = (tempfile::tempdir().unwrap(), include_str!("version-1.proof"));
    let verdict = |text: &str| {
        fs::write(folder.path().join("proof"), text).unwrap();
        checked(&folder.path().join("proof")).map(|it| it.lines).map_err(|it| it.to_string())
    };
    assert_eq!(verdict(sound), Ok(2));
    assert_eq!(verdict(&format!("\u{FEFF}{}\n", sound.replace('\n', "\r\n"))), Ok(2));
    for (old, new, words) in [
        ("end\t2\n", "", "cut off"),
        ("end\t2", "end\t3", "counts 3 lines"),
        ("end\t2\n", "end\t2\n+\t4\t3\n", "more after"),
        ("\"version\":1", "\"version\":2", "version 2"),
        ("bestmove-proof", "other", "no proof"),
        ("\"at_least\":1", "\"at_least\":null", "claims nothing"),
        ("last loses", "last wins", "its options give"),
        ("+\t4\t3", "+\t4\t9", "line 3"),
        ("+\t4\t3", "4 3", "line 3"),
        ("+\t4\t3", "+\t4\t2", "after 1 1 2 1 no move is listed"),
    ] {
        let cause = verdict(&sound.replace(old, new)).unwrap_err();
        assert!(cause.contains(words), "{new}: {cause}");
    }
}

#[test]
fn the_checker_is_one_file_of_at_most_200_lines() {
    let source = include_str!("check.rs");
    assert!(
        source.lines().count() <= 200 && !source.contains("crate::") && !source.contains("super::")
    );
}
