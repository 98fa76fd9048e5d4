//! Positions from real games in which exactly one move wins.

use std::any::Any;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use bestmove_solver_core::query::{Answer, Control, TreeSearch};
use bestmove_solver_core::{Error, Outcome, Query, Side};

use super::Replay;
use crate::history::{History, Turn};
use crate::limits::Budget;
use crate::playable::{AnySolver, Playable, Reach, why_unsolved};
use crate::search::Request;

/// Unless the user says otherwise, a puzzle has at most so many empty squares: about as many as a
/// strong player can count out.
const MOST_EMPTIES: u32 = 14;
/// The time for one proof, where it may be out of reach.
const PROOF_TIME: Duration = Duration::from_secs(1);
/// About what a position's key takes, with its box.
const KEY_BYTES: usize = 96;

/// What the solver finds alike in mirror images, without the game's types.
#[derive(Clone, Debug)]
struct Likeness {
    value: Arc<dyn Any + Send + Sync>,
    hash: u64,
    equals: fn(&dyn Any, &dyn Any) -> bool,
}

impl Likeness {
    fn new<T: Hash + Eq + Send + Sync + 'static>(value: T) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        let equals =
            |one: &dyn Any, other: &dyn Any| one.downcast_ref::<T>() == other.downcast_ref();
        Self { value: Arc::new(value), hash: hasher.finish(), equals }
    }
}

impl PartialEq for Likeness {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.value, &*other.value)
    }
}

impl Eq for Likeness {}

impl Hash for Likeness {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// Where in a game to look for puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hunt {
    /// Only where just so many squares are left.
    pub empties: Option<u32>,
    /// Only from the move of this number on.
    pub from: Option<usize>,
    /// Only where this side is to move.
    pub side: Option<Side>,
    /// The time for each proof.
    pub time: Option<Duration>,
    /// The bytes that one game's puzzles may take.
    pub room: Option<usize>,
}

/// A position with several moves, of which one is proved to win, and the others not to.
#[derive(Debug)]
pub struct Puzzle {
    /// That position, without the moves that led to it.
    pub replay: Box<dyn Replay>,
    /// The number of the move that is to be found.
    pub number: usize,
    /// The move that was played there, unless the game stops.
    pub played: Option<String>,
    /// Whether that was another than the winning one.
    pub is_missed: bool,
    /// Whether its record has any moves, and is not just this position.
    pub is_from_game: bool,
    likeness: Likeness,
    /// About what it takes in memory.
    bytes: usize,
}

/// What one game holds.
#[derive(Debug, Default)]
pub struct Finds {
    /// In the order of play.
    pub puzzles: Vec<Puzzle>,
    /// Why its earlier positions were passed over, if a proof was out of reach.
    pub shortfall: Option<String>,
}

/// It goes backwards, so that each search finds the next one's work in the tables, and stops at
/// the first position that it cannot prove.
pub(crate) fn hunt<G: Playable>(
    solver: &mut dyn AnySolver<G>,
    budget: Budget,
    history: &History<G>,
    hunt: &Hunt,
    control: &Control,
) -> Result<Finds, Error> {
    let (game, mut finds) = (&*history.game, Finds::default());
    let (turns, stored) = (history.turns().collect::<Vec<_>>(), game.storage());
    let is_wanted = |Turn { state, side }: &Turn<G::State>| {
        let fits = |left| hunt.empties.map_or(left <= MOST_EMPTIES, |empties| left == empties);
        hunt.side.is_none_or(|wanted| wanted == *side)
            && game.commentary().empties(state).is_none_or(fits)
            && (2..=Request::MOST_MOVES)
                .contains(&game.moves(state).take(Request::MOST_MOVES + 1).count())
    };
    let (first, numbers) = (history.ply_of(hunt.from), history.numbers());
    let (mut number, mut counted, mut room) =
        (1 + numbers.iter().flatten().count(), numbers.len(), hunt.room.unwrap_or(usize::MAX));
    let past = history.repetitions(budget);
    // Files may hold games under several rules, whose keys have nothing to do with each other.
    let rules = Arc::new((history.rules_name(), game.start()));
    let is_wanted = |&(ply, turn): &(usize, _)| !past.is_drawn(ply) && is_wanted(turn);
    for (ply, turn) in turns.iter().enumerate().skip(first).rev().filter(is_wanted) {
        let time = match stored.as_ref().map(|storage| storage.reach(&turn.state)) {
            Some(Reach::Unsolved) => {
                finds.shortfall = Some(why_unsolved(game, &turn.state));
                break;
            }
            Some(Reach::Quick) => hunt.time,
            _ => {
                hunt.time.or(game.commentary().empties(&turn.state).is_none().then_some(PROOF_TIME))
            }
        };
        let query = Query::new().all_moves(true).outcome_only(true).line_limit(0).control(control);
        let query = time.into_iter().fold(query.tree_search(TreeSearch::Never), Query::time);
        let answer =
            past.analyse(ply, &turn.state, &query, &mut |at, it| solver.analyse(at, it))?;
        let Some(mut wins) = winning_moves(answer) else {
            finds.shortfall = Some("a proof took too long; --time allows more".to_owned());
            break;
        };
        // A puzzle is shown without its game, so its answer must not hang on a repetition.
        if wins.len() == 1
            && past.has_any(ply)
            && winning_moves(solver.analyse(&turn.state, &query)?).as_ref() != Some(&wins)
        {
            wins.clear();
        }
        if let [win] = wins[..] {
            let (played, mut replay) =
                (history.moves.get(ply).copied(), history.from(turn.state.clone()));
            replay.now.side = turn.side;
            number -= numbers[ply..std::mem::replace(&mut counted, ply)].iter().flatten().count();
            let likeness = Likeness::new((rules.clone(), solver.likeness(&turn.state)));
            let state_bytes = 2 * game.heap_bytes(&turn.state) + size_of::<G::State>() + KEY_BYTES;
            let bytes = 2 * (size_of::<Puzzle>() + state_bytes) + size_of::<History<G>>();
            room = room.checked_sub(bytes).ok_or(Error::Memory)?;
            finds.puzzles.push(Puzzle {
                replay: Box::new(replay),
                number,
                played: played.map(|mv| game.format_move(mv)),
                is_missed: played.is_some_and(|mv| mv != win),
                is_from_game: !history.moves.is_empty(),
                likeness,
                bytes,
            });
        }
    }
    finds.puzzles.reverse();
    Ok(finds)
}

/// `None` without a proof.
fn winning_moves<M: Copy>(answer: Answer<M>) -> Option<Vec<M>> {
    let Answer::Proved(solution) = answer else { return None };
    Some(solution.moves.iter().filter(|it| it.outcome == Outcome::Win).map(|it| it.mv).collect())
}

/// Lower is better: whether the player found the move, how many such puzzles its game gave before
/// it, and when it came.
type Rank = (bool, usize, usize);

/// The puzzles of many games, each with a `T` that says where it came from. A position counts once
/// with all its mirror images.
#[derive(Debug)]
pub struct Collection<T> {
    by_likeness: HashMap<Likeness, (Rank, Puzzle, Arc<T>)>,
    bytes: usize,
    seen: usize,
    /// How many are the first missed win of their game, which no later puzzle outranks.
    unbeatable: usize,
}

impl<T> Default for Collection<T> {
    fn default() -> Self {
        Self { by_likeness: HashMap::new(), bytes: 0, seen: 0, unbeatable: 0 }
    }
}

impl<T> Collection<T> {
    /// Takes in the puzzles of one game.
    pub fn add(&mut self, puzzles: Vec<Puzzle>, origin: T) {
        let (mut earlier, origin) = ([0, 0], Arc::new(origin));
        for puzzle in puzzles {
            let (is_found, likeness) = (!puzzle.is_missed, puzzle.likeness.clone());
            let rank = (is_found, earlier[usize::from(is_found)], self.seen);
            self.seen += 1;
            if self.by_likeness.get(&likeness).is_none_or(|(known, ..)| rank < *known) {
                earlier[usize::from(is_found)] += 1;
                self.unbeatable += usize::from(matches!(rank, (false, 0, _)));
                self.bytes += puzzle.bytes;
                let outranked = self.by_likeness.insert(likeness, (rank, puzzle, origin.clone()));
                self.bytes -= outranked.map_or(0, |(_, puzzle, _)| puzzle.bytes);
            }
        }
    }

    /// Whether it fits in so many bytes, if need be once all but the `count` best are dropped.
    pub fn shrink_to(&mut self, bytes: usize, count: usize) -> bool {
        if self.bytes > bytes && self.by_likeness.len() > count {
            let mut ranks: Vec<_> = self.by_likeness.values().map(|&(rank, ..)| rank).collect();
            let first_dropped = *ranks.select_nth_unstable(count).1;
            self.by_likeness.retain(|_, (rank, ..)| *rank < first_dropped);
            self.bytes = self.by_likeness.values().map(|(_, puzzle, _)| puzzle.bytes).sum();
        }
        self.bytes <= bytes
    }

    /// Whether no further game can change the `count` best.
    pub fn is_settled(&self, count: usize) -> bool {
        self.unbeatable >= count
    }

    /// The missed wins first. Positions of one game look alike, so the games take turns.
    pub fn ranked(self) -> impl ExactSizeIterator<Item = (Puzzle, Arc<T>)> {
        let mut all: Vec<_> = self.by_likeness.into_values().collect();
        all.sort_unstable_by_key(|&(rank, ..)| rank);
        all.into_iter().map(|(_, puzzle, origin)| (puzzle, origin))
    }
}
