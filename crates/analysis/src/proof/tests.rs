//! Proofs of seeded random games, with loops and double moves, against values found by iteration.

use std::convert::Infallible;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use bestmove_games::morris::Morris;
use bestmove_records::text::Encoding;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Next, Notation, NotationError, Score};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Proof;
use super::check::{ROUNDS, Strategy, breadth_first, check, depth_first};
use crate::{Budget, Error, Options, Playable, Record, Registry, Resources, RuleOption};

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
    let (registry, budget) = (Registry::built_in().with::<Maze>(), Budget::new(Some(1 << 26)));
    registry.check(path, Encoding::default(), budget, None, &Control::new())
}

fn verdict(text: &str) -> Result<Proof, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    checked(file.path()).map_err(|error| error.to_string())
}

fn proof_of(record: &Record) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().join("proof"), Registry::built_in().replay(record).unwrap());
    let resources = Resources::new(1, Budget::new(Some(1 << 26)));
    game.prove(&path, false, resources, &Control::new(), &|_| {}).unwrap();
    fs::read_to_string(path).unwrap()
}

#[test]
fn each_true_claim_has_a_proof_that_passes_and_none_can_be_raised() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut listed, mut waypoints) = (folder.path().join("proof"), 0, 0);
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
fn a_file_of_version_1_holds_and_each_kind_of_damage_is_named() {
    let sound = include_str!("version-1.proof");
    assert_eq!(verdict(sound).unwrap().lines, 2);
    assert_eq!(verdict(&format!("\u{FEFF}{}\n", sound.replace('\n', "\r\n"))).unwrap().lines, 2);
    for (old, new, words) in [
        ("end\t2\n", "", "cut off"),
        ("end\t2", "end\t3", "counts 3 lines"),
        ("end\t2\n", "end\t2\n+\t4\t3\n", "more after"),
        ("\"version\":1", "\"version\":3", "version 3"),
        ("bestmove-proof", "other", "no proof"),
        ("\"at_least\":1", "\"at_least\":null", "claims nothing"),
        ("+\t4\t3", "=\t4", "line 3"),
        ("+\t4\t3", "+\t4\t9", "line 3"),
        ("+\t4\t3", "4 3", "line 3"),
        ("+\t4\t3", "+\t4\t2", "after 1 1 2 1 no move is listed"),
    ] {
        let cause = verdict(&sound.replace(old, new)).unwrap_err();
        assert!(cause.contains(words), "{new}: {cause}");
    }
}

#[test]
fn a_file_of_version_2_holds_and_a_broken_link_is_named() {
    let sound = include_str!("version-2.proof");
    assert_eq!(verdict(sound).unwrap().lines, 3);
    for (old, new, words) in [
        ("=\t2", "=\t3", "line 3: it names no earlier line"),
        ("=\t2", "=\t0", "line 3: it names no earlier line"),
        ("=\t2\t1", "=\t2\t9", "line 3"),
        ("+\t3\t1\t3", "+\t3\t1\t2", "after 1 1 2 1 no move is listed"),
    ] {
        let cause = verdict(&sound.replace(old, new)).unwrap_err();
        assert!(cause.contains(words), "{new}: {cause}");
    }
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
    let (text, game) = (proof_of(&Record::new("morris")), Morris::preset("nodiag").unwrap());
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
fn a_search_gives_up_where_far_too_much_is_left_out() {
    let header = r#"{"format":"bestmove-proof","version":1,"game":"takeaway","rules":"",
        "position":"100000002","at_least":1,"at_most":null}"#;
    let cause = verdict(&(header.replace('\n', "") + "\nend\t0\n")).unwrap_err();
    assert!(cause.contains("at the start no move is listed"), "{cause}");
}

#[test]
fn the_rules_are_named_as_they_were_checked() {
    let morris = |options| proof_of(&Record { options, ..Record::new("morris") });
    let rules = |text: &str, label: &str, false_label: &str| {
        let field = |label| format!("\"rules\":\"{label}\",\"options");
        assert!(text.contains(&field(label)), "{text}");
        verdict(&text.replace(&field(label), &field(false_label))).unwrap().claim.rules
    };
    let barred = morris(Options::default().with("bar_center", true));
    assert_eq!(rules(&barred, "nodiag; centre barred", "nodiag"), "nodiag; centre barred");
    let own = morris(Options::default().with("rules_text", Morris::preset_text("achi").unwrap()));
    assert_eq!(rules(&own, "custom", "nine"), "custom");
    let python = include_str!("version-1.proof").replace("takeaway", "python");
    assert!(verdict(&python).unwrap_err().contains("bestmove.check"));
}

#[test]
fn a_compressed_file_keeps_to_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let (path, control) = (folder.path().join("proof.zst"), Control::new());
    let mut encoder = zstd::Encoder::new(fs::File::create(&path).unwrap(), 1).unwrap();
    encoder.window_log(25).unwrap();
    encoder.write_all(include_bytes!("version-1.proof")).unwrap();
    encoder.write_all(&[b'\n'; 1 << 16]).unwrap();
    encoder.finish().unwrap();
    let within = |bytes, time| {
        let budget = Budget::new(Some(bytes));
        Registry::built_in().check(&path, Encoding::default(), budget, time, &control)
    };
    assert!(within(128 << 20, None).is_ok());
    assert!(matches!(within(64 << 20, None), Err(Error::OutOfMemory(it)) if it.contains("window")));
    assert!(matches!(within(128 << 20, Some(Duration::ZERO)), Err(Error::OutOfTime(_))));

    // It is cancelled after the header, with only blank lines left to notice that in.
    let limits = (Budget::new(Some(128 << 20)), None);
    let stopped = Registry::check_with(&path, Encoding::default(), limits, &control, |claim| {
        control.cancel();
        Registry::built_in().replay(&claim.record())
    });
    assert!(matches!(stopped, Err(Error::Solver(bestmove_solver_core::Error::Cancelled))));
}

#[test]
fn the_checker_is_one_file_of_under_200_lines() {
    let source = include_str!("check.rs");
    assert!(
        source.lines().count() < 200 && !source.contains("crate::") && !source.contains("super::")
    );
}
