//! Proofs of seeded random games, with loops and double moves, against values found by iteration.

use std::convert::Infallible;
use std::fs;
use std::path::Path;

use bestmove_games::morris::Morris;
use bestmove_records::text::Encoding;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Next, Notation, NotationError, Score};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Proof;
use super::check::{ROUNDS, Strategy, breadth_first, check, depth_first};
use crate::{Budget, Error, Options, Playable, Registry, Resources, RuleOption};

const POSITIONS: usize = 40;

/// Each position's moves, and its score if it has none; and the width of a position's text.
#[derive(Clone)]
struct Maze(Vec<(Vec<Next<usize>>, Score)>, usize);

impl Maze {
    /// Those with an odd seed can loop. Every third has texts so long that its proof is linked.
    fn new(seed: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        let again = if seed.is_multiple_of(5) { 0.8 } else { 0.2 };
        let position = |from: usize| {
            let first = if seed % 2 == 1 { from.saturating_sub(4) } else { from + 1 };
            let count = if from + 6 < POSITIONS { generator.random_range(2..5) } else { 0 };
            let mv = |_| match (
                generator.random_range(first..=from + 6),
                generator.random_bool(again),
            ) {
                (to, true) => Next::Again(to),
                (to, false) => Next::Opponent(to),
            };
            let moves = (0..count).map(mv).collect();
            (moves, generator.random_range(-3..=3))
        };
        Self((0..POSITIONS).map(position).collect(), if seed.is_multiple_of(3) { 200 } else { 1 })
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
        format!("{at:0width$}", width = self.1)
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
    let (registry, budget) = (Registry::default().with::<Maze>(), Budget::new(Some(1 << 26)));
    registry.check(path, Encoding::default(), budget, None, &Control::new())
}

#[test]
fn each_true_claim_has_a_proof_that_passes_and_none_can_be_raised() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut listed, mut waypoints) = (folder.path().join("proof"), 0, 0);
    let (registry, resources) =
        (Registry::default().with::<Maze>(), Resources::new(1, Budget::new(Some(1 << 26))));
    for seed in 0..150 {
        let game = registry.games()[0].start(&Options::default().with("maze", seed)).unwrap();
        let written = game.prove(&path, false, None, resources, &Control::new(), &|_| {}).unwrap();
        let (proof, value) = (checked(&path).unwrap(), Maze::new(seed).value());
        assert_eq!(
            (proof.claim.at_least, proof.claim.at_most),
            (Some(value), Some(value)),
            "{seed}"
        );
        assert_eq!(proof.lines, written.lines);
        listed += proof.lines;

        let text = fs::read_to_string(&path).unwrap();
        waypoints += text.matches("\n=\t").count();
        for (end, false_score) in [("at_least", value + 1), ("at_most", value - 1)] {
            let claim = |score| format!("\"{end}\":{score}");
            fs::write(&path, text.replace(&claim(value), &claim(false_score))).unwrap();
            assert!(checked(&path).unwrap_err().to_string().contains("the proof fails"), "{seed}");
        }
    }
    assert!(listed > 500, "the checker's own search did all the work");
    assert!(waypoints > 0, "no link was long enough to be broken up");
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
                    check(&maze, |_| false, (0, is_movers), need, &strategy, watch) == Ok(None)
                };
                assert!(!passes(own_value + 1), "{seed}");
                passed += u32::from(passes(own_value));
            }
        }
    }
    assert!(passed > 500, "only {passed} true claims passed, so the checker may refuse all");
}

#[test]
fn both_searches_agree_and_the_second_ignores_the_order_of_the_moves() {
    let (mut generator, mut verdicts) = (ChaCha8Rng::seed_from_u64(2), [0, 0]);
    for (seed, need) in (0..100).flat_map(|seed| [(seed, -1), (seed, 0), (seed, 2)]) {
        let breadth = |maze: &Maze| {
            let mut steps = 0;
            let watch = &mut |_| {
                steps += 1;
                Ok::<_, Infallible>(())
            };
            let Ok(holds) = breadth_first(maze, (22, true), need, usize::MAX, watch);
            (holds, steps)
        };
        let mut maze = Maze::new(seed);
        let found = breadth(&maze);
        let Ok(plain) =
            depth_first(&maze, (22, true), need, 5000, &mut |_| Ok::<_, Infallible>(()));
        if let Some(holds) = plain {
            assert_eq!(found.0, plain, "{seed}");
            verdicts[usize::from(holds)] += 1;
        }
        maze.0.iter_mut().for_each(|(moves, _)| moves.shuffle(&mut generator));
        assert_eq!(breadth(&maze), found, "{seed}");
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

/// Morris with its moves in the opposite order.
struct Backwards(Morris);

impl Game for Backwards {
    type State = <Morris as Game>::State;
    type Move = <Morris as Game>::Move;
    fn start(&self) -> Self::State {
        self.0.start()
    }
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move> {
        self.0.moves(state).collect::<Vec<_>>().into_iter().rev()
    }
    fn play(&self, state: &Self::State, mv: Self::Move) -> Next<Self::State> {
        self.0.play(state, mv)
    }
    fn final_score(&self, state: &Self::State) -> Score {
        self.0.final_score(state)
    }
}

#[test]
fn neither_another_order_of_moves_nor_damage_makes_a_check_long() {
    let (text, game) = (include_str!("nodiag-version-1.proof"), Morris::preset("nodiag").unwrap());
    let entry = |line: &str| {
        let (position, mv) = line.strip_prefix("+\t")?.split_once('\t')?;
        let state = game.parse_position(position).unwrap();
        Some((state, game.parse_move(&state, mv).unwrap()))
    };
    let sound: Strategy<_, _> = text.lines().filter_map(entry).collect();
    let holds_within = |strategy: &Strategy<_, _>, need, steps: usize| {
        let (backwards, mut steps) = (Backwards(game.clone()), 0..steps);
        let watch = &mut |_| steps.next().map(drop).ok_or("too slow");
        let found = check(&backwards, |_| false, (game.start(), true), need, strategy, watch);
        found.map(|refutation| refutation.is_none())
    };
    let one_search = 2 * ROUNDS.iter().sum::<usize>();
    assert_eq!(holds_within(&sound, 1, one_search / 4), Ok(true));
    assert_eq!(holds_within(&sound, 2, one_search), Ok(false));
    assert_eq!(holds_within(&Strategy::new(), 1, one_search), Ok(true));
}

#[test]
fn the_checker_is_one_file_of_under_200_lines() {
    let source = include_str!("check.rs");
    assert!(
        source.lines().count() < 200 && !source.contains("crate::") && !source.contains("super::")
    );
}
