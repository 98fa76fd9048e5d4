//! Whole games, solved and stored, against sweeps over a plain array.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::loops::{Folding, Twin, Twins};
use crate::limits::{Control, Query};
use crate::model::{Error, Game, HintSet, Method, Next, Notation, NotationError, Score};
use crate::solved::{SolvedGame, StoredRules, WholeGame};
use crate::solver::Solver;
use crate::tablebase::{Counts, Step};

impl Notation for Twins {
    fn format_move(&self, mv: usize) -> String {
        mv.to_string()
    }

    fn parse_move(&self, _: &Twin, text: &str) -> Result<usize, NotationError> {
        text.parse().map_err(NotationError::new)
    }

    fn format_position(&self, &(pair, is_image): &Twin) -> String {
        (2 * pair + usize::from(is_image)).to_string()
    }

    fn parse_position(&self, text: &str) -> Result<Twin, NotationError> {
        text.parse().map(|it: usize| (it / 2, it % 2 == 1)).map_err(NotationError::new)
    }
}

fn whole(game: &Twins, folding: Folding) -> WholeGame<Twins> {
    WholeGame::new(Solver::new(game.clone()).hints(folding)).notation().spot_check(500)
}

fn build<G: Game>(whole: WholeGame<G>, folder: &Path) -> Result<SolvedGame<G>, Error> {
    whole.build(folder, &Query::new(), &mut drop)
}

#[track_caller]
fn assert_holds<G: Game<State = Twin>>(solved: &SolvedGame<G>, game: &Twins) {
    let (values, reachable, mut counts) = (game.values(), game.reachable(), Counts::default());
    reachable.iter().for_each(|&(pair, _)| counts.record(values[pair], 1));
    assert_eq!(solved.counts(&Query::new()).unwrap(), counts);
    let mut positions: Vec<_> = solved.positions().map(Result::unwrap).collect();
    positions.sort_by_key(|&(state, _)| state);
    let found = positions.iter().map(|(state, value)| (*state, value.score, value.plies));
    assert!(found.eq(reachable.iter().map(|&it| (
        it,
        values[it.0].score,
        values[it.0].distance()
    ))));
}

#[test]
fn a_solved_game_has_every_value_and_count_in_memory_and_in_its_file() {
    for (seed, pairs) in (0..12).map(|seed| (seed, if seed < 10 { 30 } else { 1500 })) {
        let game = Twins::new(seed, pairs);
        for folding in Folding::ALL {
            let folder = tempfile::tempdir().unwrap();
            let solved = whole(&game, folding).solve(&Query::new()).unwrap();
            assert_holds(&solved, &game);
            solved.save(&folder).unwrap();
            let opened = whole(&game, folding).open(&folder).unwrap();
            assert_holds(&opened, &game);

            let query = Query::new().all_moves(true);
            let stored = opened.solve(&game.start(), &query).unwrap().unwrap();
            let searched = Solver::new(game.clone()).solve_with(&game.start(), &query).unwrap();
            assert_eq!((stored.method, stored.moves), (Method::Database, searched.moves));
        }
    }
}

#[test]
fn a_stored_game_knows_its_root_and_holds_no_more_than_follows_it() {
    let (game, folder) = (Twins::chain(40), tempfile::tempdir().unwrap());
    build(whole(&game, Folding::All).root((20, true)), folder.path()).unwrap();
    let opened = whole(&game, Folding::All).open(&folder).unwrap();
    assert_eq!(*opened.root(), (20, true));
    assert!(opened.value(&(3, false)).unwrap().is_none());
    let refusal = build(whole(&game, Folding::All), folder.path()).unwrap_err().to_string();
    assert!(refusal.contains("does not lead to this one"), "{refusal}");
}

#[test]
fn other_rules_are_refused_by_their_text_or_by_their_play() {
    let (game, folder) = (Twins::new(1, 30), tempfile::tempdir().unwrap());
    let titled = |game, title| whole(game, Folding::All).rules(title, title);
    build(titled(&game, "one"), folder.path()).unwrap();
    assert_eq!(StoredRules::read(&folder).unwrap().unwrap().title, "one");
    let stored = fs::read(folder.path().join("game.bmdb")).unwrap();

    let mut rescored = game.clone();
    rescored.scores.iter_mut().for_each(|score| *score = -*score);
    let other = Twins::new(4, 30);
    let rekeyed = || whole(&game, Folding::None).rules("one", "one");
    let others: [(&dyn Fn() -> _, _); 4] = [
        (&|| titled(&game, "two"), "other rules: one;"),
        (&|| titled(&rescored, "one"), "endings differ"),
        (&|| titled(&other, "one"), "endings differ"),
        (&rekeyed, "endings differ"),
    ];
    for (whole, cause) in others {
        let saved = whole().solve(&Query::new()).unwrap().save(&folder);
        for refusal in
            [whole().open(&folder).err(), build(whole(), folder.path()).err(), saved.err()]
        {
            let refusal = refusal.unwrap().to_string();
            assert!(refusal.contains(cause) && refusal.contains("game.bmdb"), "{refusal}");
        }
    }
    assert_eq!(fs::read(folder.path().join("game.bmdb")).unwrap(), stored);
}

#[test]
fn a_game_with_no_names_or_with_wrong_ones_is_not_stored() {
    let solver = || Solver::new(Twins::new(1, 30));
    let halved = HintSet::new().key(|_, &(pair, _): &Twin| Some(pair as u64 / 2));
    for (whole, cause) in [
        (WholeGame::new(solver()), "has no key"),
        (WholeGame::new(solver()).names(|_, _| String::new()), "differ in value"),
        (WholeGame::new(solver().hints(halved)), "differ in value"),
    ] {
        let refusal = whole.solve(&Query::new()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn each_damage_is_named_and_gives_no_value() {
    let (game, folder) = (Twins::new(2, 40), tempfile::tempdir().unwrap());
    let path = folder.path().join("game.bmdb");
    build(whole(&game, Folding::All), folder.path()).unwrap();
    let sound = fs::read(&path).unwrap();
    let flipped =
        |at: usize| [&sound[..at], &[sound[at] ^ 1 << (at % 8)], &sound[at + 1..]].concat();
    let damaged = (0..sound.len()).flat_map(|at| [flipped(at), sound[..at].to_vec()]);
    for bytes in damaged.chain([[&sound[..], &[0]].concat()]) {
        fs::write(&path, &bytes).unwrap();
        let read = whole(&game, Folding::All).open(&folder).and_then(|opened| {
            opened.positions().try_for_each(|position| position.map(drop))?;
            opened.counts(&Query::new())
        });
        for refusal in [read.err(), build(whole(&game, Folding::All), folder.path()).err()] {
            assert!(matches!(refusal, Some(Error::File(error)) if error.path() == path));
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

/// It counts the moves that are played, and cancels the build at one of them.
struct Doomed {
    game: Twins,
    played: Arc<AtomicU64>,
    last: u64,
    control: Control,
}

impl Game for Doomed {
    type State = Twin;
    type Move = usize;

    fn start(&self) -> Twin {
        self.game.start()
    }

    fn moves(&self, state: &Twin) -> impl Iterator<Item = usize> {
        self.game.moves(state)
    }

    fn play(&self, state: &Twin, mv: usize) -> Next<Twin> {
        if self.control.progress().phase.is_some_and(|phase| phase.name == "exploring")
            && self.played.fetch_add(1, Relaxed) == self.last
        {
            self.control.cancel();
        }
        self.game.play(state, mv)
    }

    fn final_score(&self, state: &Twin) -> Score {
        self.game.final_score(state)
    }
}

/// The build's result, whether it went on from an earlier one, and the moves that it explored.
fn doomed_build(
    game: &Twins,
    folder: &Path,
    (last, memory): (u64, usize),
) -> (Result<SolvedGame<Doomed>, Error>, bool, u64) {
    let (played, control, mut has_resumed) = (Arc::default(), Control::new(), false);
    let game =
        Doomed { game: game.clone(), played: Arc::clone(&played), last, control: control.clone() };
    let hints = HintSet::new().key(|_, &(pair, _): &Twin| Some(pair as u64));
    let whole = WholeGame::new(Solver::new(game).hints(hints).memory(memory)).spot_check(100);
    let query = Query::new().control(&control);
    let built = whole.build(folder, &query, &mut |step| has_resumed |= step == Step::Resumed);
    (built, has_resumed, played.load(Relaxed))
}

/// A kill leaves what a cancelled build does, but with the journal cut off anywhere.
#[test]
fn a_build_that_is_killed_again_and_again_goes_on_from_where_it_was() {
    for seed in 0..4 {
        let (game, folder) = (Twins::wide(seed, 4000, 12..20), tempfile::tempdir().unwrap());
        let (mut rng, journal) =
            (ChaCha8Rng::seed_from_u64(seed), folder.path().join("game.journal"));
        let (_, _, all) =
            doomed_build(&game, tempfile::tempdir().unwrap().path(), (u64::MAX, 1 << 30));
        for is_cut_off in [true, true, false] {
            let memory = if rng.random() { 1 << 30 } else { 800_000 };
            let last = if is_cut_off { rng.random_range(0..all / 5) } else { all / 3 };
            let (built, ..) = doomed_build(&game, folder.path(), (last, memory));
            assert!(matches!(built, Err(Error::Cancelled)));
            let bytes = fs::read(&journal).unwrap();
            let lost =
                if is_cut_off { rng.random_range(0..=bytes.len().saturating_sub(64)) } else { 0 };
            fs::write(&journal, &bytes[..bytes.len() - lost]).unwrap();
        }
        let sound = fs::read(&journal).unwrap();
        let mut damaged = sound.clone();
        damaged[rng.random_range(0..sound.len())] ^= 4;
        fs::write(&journal, damaged).unwrap();
        let (refused, ..) = doomed_build(&game, folder.path(), (u64::MAX, 1 << 30));
        assert!(matches!(refused, Err(Error::File(error)) if error.path() == journal));

        fs::write(&journal, sound).unwrap();
        let (other, ..) = doomed_build(&Twins::new(seed, 99), folder.path(), (u64::MAX, 1 << 30));
        assert!(other.unwrap_err().to_string().contains("other rules"));
        let (built, has_resumed, played) = doomed_build(&game, folder.path(), (u64::MAX, 1 << 30));
        assert!(has_resumed && played < all * 4 / 5, "{played} of {all}");
        assert_holds(&built.unwrap(), &game);
        assert!(!journal.exists());
    }
}
