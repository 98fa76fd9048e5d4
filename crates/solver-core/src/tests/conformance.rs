use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::random_game::{Advice, RandomGame};
use crate::conformance::{Conformance, Promise, Violation};
use crate::model::{Bounds, Error, Game, Hints, Leaf, Next, Notation, NotationError, Score};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    KeyOfParity,
    KeyOfRemainder,
    Image,
    Lead,
    Length,
    Range,
    Bounds,
    Leaf,
    LeafFails,
    NeverTakesOne,
    MoveText,
    MoveWithSpace,
    PositionText,
    Shuffles,
    EndsEarly,
    HugeScore,
}

/// Take one to three; whoever takes the last wins. The mover loses multiples of four.
struct Flawed {
    start: u32,
    flaw: Flaw,
    calls: AtomicU32,
}

impl Flawed {
    fn new(start: u32, flaw: Flaw) -> Self {
        Self { start, flaw, calls: AtomicU32::new(0) }
    }

    /// Its value, but for one pile where `flaw` strikes.
    fn claim(&self, pile: u32, flaw: Flaw) -> Score {
        let is_lost = pile.is_multiple_of(4) != (self.flaw == flaw && pile == 5);
        if is_lost { -1 } else { 1 }
    }

    fn checker(&self) -> Conformance<'_, Self> {
        Conformance::new(self).hints(self).notation()
    }
}

impl Game for Flawed {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.start
    }

    fn moves(&self, &pile: &u32) -> impl Iterator<Item = u32> {
        let shuffles = self.flaw == Flaw::Shuffles && pile == 5;
        let shift = if shuffles { self.calls.fetch_add(1, Relaxed) } else { 0 };
        (0..pile.min(3)).map(move |index| (index + shift) % 3 + 1)
    }

    fn play(&self, pile: &u32, take: u32) -> Next<u32> {
        Next::Opponent(pile - take)
    }

    fn final_score(&self, _: &u32) -> Score {
        if self.flaw == Flaw::HugeScore { Score::MIN } else { -1 }
    }

    fn is_over(&self, &pile: &u32) -> bool {
        pile <= u32::from(self.flaw == Flaw::EndsEarly)
    }
}

impl Hints<Self> for Flawed {
    type Key = u64;
    type Context = ();

    fn key(&self, _: &Self, &pile: &u32) -> Option<u64> {
        Some(u64::from(match self.flaw {
            Flaw::KeyOfParity => pile % 2,
            Flaw::KeyOfRemainder => pile % 4,
            _ => pile,
        }))
    }

    fn canonical(&self, _: &Self, &pile: &u32) -> Option<(u32, Score)> {
        match self.flaw {
            Flaw::Image if pile == 5 => Some((40, 0)),
            Flaw::Lead if pile == 5 => Some((5, 1)),
            _ => None,
        }
    }

    fn plies_left(&self, _: &Self, &pile: &u32) -> Option<u32> {
        Some(if self.flaw == Flaw::Length { pile / 2 } else { pile })
    }

    fn score_range(&self, _: &Self) -> Bounds {
        Bounds::new(-1, Score::from(self.flaw != Flaw::Range))
    }

    fn bounds(&self, _: &Self, &pile: &u32, _: Score) -> Bounds {
        Bounds::new(-1, self.claim(pile, Flaw::Bounds))
    }

    fn worth_trying(&self, _: &Self, &pile: &u32) -> impl Fn(u32) -> bool {
        move |take| self.flaw != Flaw::NeverTakesOne || take > 1 || pile == 1
    }

    fn solve_leaf(
        &self,
        _: &Self,
        &pile: &u32,
        (): &mut (),
        _: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        if self.flaw == Flaw::LeafFails {
            return Err(Error::Hint("no database".into()));
        }
        Ok(Some(self.claim(pile, Flaw::Leaf)))
    }
}

impl Notation for Flawed {
    fn format_move(&self, take: u32) -> String {
        format!("{}{take}", if self.flaw == Flaw::MoveWithSpace { " " } else { "" })
    }

    fn parse_move(&self, &pile: &u32, text: &str) -> Result<u32, NotationError> {
        let most = pile - u32::from(self.flaw == Flaw::MoveText);
        text.parse().ok().filter(|&take| take <= most).ok_or(NotationError::new("too many"))
    }

    fn format_position(&self, pile: &u32) -> String {
        pile.max(if self.flaw == Flaw::PositionText { &6 } else { &0 }).to_string()
    }

    fn parse_position(&self, text: &str) -> Result<u32, NotationError> {
        text.parse().map_err(NotationError::new)
    }
}

fn violation(start: u32, flaw: Flaw) -> Violation<u32> {
    Flawed::new(start, flaw).checker().check().unwrap_err()
}

#[test]
fn a_sound_game_passes_whole() {
    let coverage = Flawed::new(12, Flaw::None).checker().check().unwrap();
    assert_eq!((coverage.positions, coverage.solved, coverage.is_whole), (13, 13, true));
}

#[test]
fn each_flaw_is_found_by_the_shortest_way() {
    for (flaw, promise, plies, words) in [
        (Flaw::KeyOfParity, Promise::Key, 1, "their values are 1 and -1"),
        (Flaw::KeyOfRemainder, Promise::Key, 2, "they end in 4 and in 6 plies"),
        (Flaw::Image, Promise::Key, 3, "canonical position, but their values are 1 and -1"),
        (Flaw::Lead, Promise::Key, 3, "less its lead of 1"),
        (Flaw::Length, Promise::Length, 0, "`plies_left` is 6, but play can go on for 11 plies"),
        (Flaw::Range, Promise::Value, 1, "`score_range` says that the value is from -1 to 0"),
        (Flaw::Bounds, Promise::Value, 3, "`bounds`"),
        (Flaw::Leaf, Promise::Value, 3, "the value is at most -1, but it is 1"),
        (Flaw::LeafFails, Promise::Value, 0, "no database"),
        (Flaw::NeverTakesOne, Promise::Value, 1, "`worth_trying` leaves out every best move"),
        (Flaw::MoveText, Promise::Notation, 3, "the move \"3\" is refused: too many"),
        (Flaw::MoveWithSpace, Promise::Notation, 0, "is not one word"),
        (Flaw::PositionText, Promise::Notation, 3, "is read back as another"),
        (Flaw::Shuffles, Promise::Rules, 3, "`moves` differs"),
        (Flaw::EndsEarly, Promise::Rules, 4, "`is_over`"),
    ] {
        let found = violation(12, flaw);
        assert_eq!((found.promise, found.moves.len()), (promise, plies), "{flaw:?}: {found}");
        assert!(found.cause.contains(words), "{flaw:?}: {found}");
    }
}

#[test]
fn a_score_out_of_range_breaks_the_rules() {
    let found = Conformance::new(&Flawed::new(12, Flaw::HugeScore)).check().unwrap_err();
    assert_eq!((found.promise, found.moves), (Promise::Rules, vec![3, 3, 3, 3]));
}

#[test]
fn a_violation_names_both_positions() {
    assert_eq!(
        violation(12, Flaw::KeyOfParity).to_string(),
        "after [2] and at the start: these positions share a key, but their values are 1 and -1"
    );
}

#[test]
fn seeded_games_reach_what_is_far_from_the_start() {
    let check = |flaw| Flawed::new(900, flaw).checker().effort(200).games(2).check();
    let coverage = check(Flaw::None).unwrap();
    assert!(!coverage.is_whole && (10..coverage.positions).contains(&coverage.solved));
    let found = check(Flaw::Bounds).unwrap_err();
    assert_eq!(found.moves.iter().sum::<u32>(), 895);
}

#[test]
fn right_hints_pass_on_any_part_of_any_graph() {
    for seed in 0..200 {
        let loops = seed % 3 == 0;
        let game = RandomGame::new(seed, loops);
        let advice = Advice { truth: game.fixed_point(), loops };
        for effort in [0, 30, 100, 10_000] {
            let checker = Conformance::new(&game).hints(&advice).seed(seed).games(2);
            if let Err(found) = checker.effort(effort).check() {
                assert!(
                    found.promise == Promise::Coverage && effort < 10_000,
                    "seed {seed}: {found}"
                );
            }
        }
    }
}

#[test]
fn hints_that_were_held_against_no_value_do_not_pass() {
    let found = Flawed::new(1_000_000, Flaw::None).checker().effort(100).check().unwrap_err();
    assert_eq!(found.promise, Promise::Coverage);
}

#[test]
fn a_game_that_loops_has_no_plies_left() {
    let game = RandomGame::new(0, true);
    let advice = Advice { truth: game.fixed_point(), loops: false };
    let found = Conformance::new(&game).hints(&advice).check().unwrap_err();
    assert!(found.promise == Promise::Length && found.cause.contains("for ever"), "{found}");
}
