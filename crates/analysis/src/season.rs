//! One player's games, added up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use bestmove_solver_core::{Outcome, Score, Side};
use serde::Serialize;

use crate::error::Error;
use crate::registry::{Entry, Origin};
use crate::review::{Review, ReviewedMove};
use crate::words::count;

const MOST_WORST_MOVES: usize = 5;
const MOST_LISTED_NAMES: usize = 12;
/// After so many, a part of a name is taken for the one player who has had it so far.
const MOST_HELD_RECORDS: usize = 1000;

/// The words of a name in small letters. Files differ in their order: `Doe, Ann` is `Ann Doe`.
fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Games, and the errors of bad records.
pub type Entries = Box<dyn Iterator<Item = Result<Entry, Error>> + Send>;

/// The games of one player.
pub struct Games {
    /// As the files have it.
    pub name: String,
    /// With the errors of any bad records, since those may have been the player's too.
    pub entries: Entries,
}

impl fmt::Debug for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Games {
    /// Those of the player with this `name`, or else of the only one whose name has these words.
    /// It reads only as far as it must to know who that is.
    pub fn of(
        name: &str,
        mut all: impl Iterator<Item = Result<Entry, Error>> + Send + 'static,
    ) -> Result<Self, Error> {
        let culprit = format!("--player '{name}'");
        let mut search = Search { wanted: words(name), ..Search::default() };
        while !search.is_settled()
            && let Some(entry) = all.next()
        {
            search.add(entry);
        }
        let name = search.name(&culprit)?;
        let Search { wanted, held, unlisted, .. } = search;
        let unlisted = (unlisted > 0).then(|| {
            let records = count(unlisted, "more bad record");
            Err(Error::bad_input(&culprit, format_args!("{records} came before the first game")))
        });
        let (chosen, mut is_in_doubt) = (name.clone(), words(&name) != wanted);
        let entries = held.into_iter().chain(unlisted).chain(all).filter_map(move |entry| {
            let Ok(game) = &entry else { return Some(entry) };
            if side_of(&chosen, game).is_some() {
                return Some(entry);
            }
            let rival = game
                .heading
                .players
                .iter()
                .flatten()
                .find(|it| is_in_doubt && fits(&wanted, it))?;
            is_in_doubt = false;
            let cause = format_args!("that was taken for {chosen}, but could be {rival} too");
            Some(Err(Error::bad_input(&culprit, cause)))
        });
        Ok(Self { name, entries: Box::new(entries) })
    }
}

fn fits(wanted: &BTreeSet<String>, name: &str) -> bool {
    !wanted.is_empty() && wanted.is_subset(&words(name))
}

/// The look for the one player whom some words name.
#[derive(Default)]
struct Search {
    wanted: BTreeSet<String>,
    /// The first names that have those words, by all their words.
    fitting: BTreeMap<BTreeSet<String>, String>,
    /// The first names of all.
    names: BTreeSet<String>,
    held: Vec<Result<Entry, Error>>,
    /// The bad records for which there was no room.
    unlisted: u64,
}

impl Search {
    fn is_settled(&self) -> bool {
        self.fitting.contains_key(&self.wanted)
            || (self.fitting.len() == 1 && self.held.len() > MOST_HELD_RECORDS)
    }

    fn add(&mut self, entry: Result<Entry, Error>) {
        let mut is_wanted = entry.is_err() && self.held.len() < MOST_HELD_RECORDS;
        self.unlisted += u64::from(entry.is_err() && !is_wanted);
        for name in entry.iter().flat_map(|game| game.heading.players.iter().flatten()) {
            if self.names.len() <= MOST_LISTED_NAMES {
                self.names.insert(name.clone());
            }
            if fits(&self.wanted, name) {
                let is_whole = words(name) == self.wanted;
                if is_whole || self.fitting.len() <= MOST_LISTED_NAMES {
                    self.fitting.entry(words(name)).or_insert_with(|| name.clone());
                }
                // Of several who fit, only one with just these words can still be chosen.
                is_wanted |= is_whole || self.fitting.len() == 1;
            }
        }
        self.held.extend(is_wanted.then_some(entry));
    }

    fn name(&mut self, culprit: &str) -> Result<String, Error> {
        let only = self.fitting.values().next().filter(|_| self.fitting.len() == 1);
        let cause = match self.fitting.get(&self.wanted).or(only) {
            Some(name) => return Ok(name.clone()),
            None if !self.fitting.is_empty() => {
                format!("that could be {}", list(self.fitting.values()))
            }
            None if !self.names.is_empty() => {
                format!("no game has this player; there are {}", list(self.names.iter()))
            }
            // A file that could not be read at all is the likelier reason for having no names.
            None if let Some(Err(error)) = self.held.drain(..).next() => return Err(error),
            None => "no game has its players' names; those of WTHOR are in WTHOR.JOU, beside it"
                .to_owned(),
        };
        Err(Error::bad_input(culprit, cause))
    }
}

fn list<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = if names.len() > MOST_LISTED_NAMES { "; and more" } else { "" };
    names.take(MOST_LISTED_NAMES).map(String::as_str).collect::<Vec<_>>().join("; ") + more
}

/// The side that the player of this whole `name` had.
pub fn side_of(name: &str, entry: &Entry) -> Option<Side> {
    entry
        .heading
        .players
        .iter()
        .flatten()
        .position(|player| words(player) == words(name))
        .map(Side::of)
}

/// What a player's reviews add up to.
#[derive(Debug, Default, Serialize)]
pub struct Season {
    /// The player's name.
    pub player: String,
    /// The games that were reviewed.
    pub games: usize,
    /// Those that the player won.
    pub wins: usize,
    /// Those lost.
    pub losses: usize,
    /// Those drawn. The rest stop before their end, and their files give no result.
    pub draws: usize,
    /// Over all phases.
    #[serde(flatten)]
    pub loss: Loss,
    /// In the order of play.
    pub phases: Vec<Phase>,
    /// For each game that ended worse than it once stood, the move that let that go.
    pub thrown_away: Vec<Slip>,
    /// The costliest moves, the proved before the estimated.
    pub worst_moves: Vec<Slip>,
}

/// What some moves gave away.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Loss {
    /// The moves whose scores are proved.
    pub exact_moves: usize,
    /// By those.
    pub exact_loss: i64,
    /// The others.
    pub estimated_moves: usize,
    /// By those.
    pub estimated_loss: i64,
}

impl Loss {
    fn add(&mut self, it: &ReviewedMove) {
        let (moves, loss) = match it.exact {
            true => (&mut self.exact_moves, &mut self.exact_loss),
            false => (&mut self.estimated_moves, &mut self.estimated_loss),
        };
        *moves += 1;
        *loss += i64::from(it.loss);
    }
}

/// The loss in one part of the games.
#[derive(Debug, Serialize)]
pub struct Phase {
    /// Such as `opening`.
    pub phase: String,
    /// The loss.
    #[serde(flatten)]
    pub loss: Loss,
}

/// A move that gave something away.
#[derive(Debug, Serialize)]
pub struct Slip {
    /// Its game.
    #[serde(flatten)]
    pub origin: Origin,
    /// The other player's name.
    pub opponent: String,
    /// The move.
    #[serde(flatten)]
    pub reviewed: ReviewedMove,
    /// The position before it, in plain text.
    #[serde(skip)]
    pub picture: String,
}

impl Season {
    /// That of the player with this whole name, before any game.
    pub fn new(player: &str) -> Self {
        Self { player: player.to_owned(), ..Self::default() }
    }

    /// Counts a game, if it is the player's and its review is complete.
    pub fn add(&mut self, entry: &Entry, review: &Review) {
        let Some(side) = side_of(&self.player, entry).filter(|_| review.complete) else { return };
        let for_player = |score: Score, mover: Side| if mover == side { score } else { -score };
        // A game that stops early, or was decided by time or komi, has the result that its file gives.
        let given = entry.heading.outcome.map(|outcome| match outcome {
            Outcome::Win => 1,
            Outcome::Draw => 0,
            Outcome::Loss => -1,
        });
        let result = review
            .result
            .filter(|_| entry.recorded().is_none())
            .or(given)
            .map(|score| for_player(score, Side::First).signum());
        self.games += 1;
        self.wins += usize::from(result == Some(1));
        self.losses += usize::from(result == Some(-1));
        self.draws += usize::from(result == Some(0));
        if self.phases.is_empty() {
            self.phases =
                review.phases.clone().map(|phase| Phase { phase, loss: Loss::default() }).into();
        }
        let own = || review.moves.iter().filter(|it| it.side == side && it.number.is_some());
        for it in own().filter(|it| it.score.is_some()) {
            self.loss.add(it);
            self.phases[it.phase].loss.add(it);
        }

        let slip = |it: &ReviewedMove| {
            let mut before = entry.replay.branch();
            before.truncate(it.ply);
            let opponent = entry
                .heading
                .players
                .as_ref()
                .map_or(String::new(), |it| it[side.opponent()].clone());
            Slip {
                origin: entry.origin.clone(),
                opponent,
                reviewed: it.clone(),
                picture: before.picture(&[]),
            }
        };
        // A game with no result ended as its last position stands.
        let last = review.moves.last().and_then(|it| Some(for_player(it.score?, it.side).signum()));
        let sign = |score: Option<Score>| score.map(Score::signum);
        let lets_go =
            |it: &&ReviewedMove| sign(it.best_score) > sign(it.score).max(result.or(last));
        let proved = own()
            .filter(|it| it.outcome_exact)
            .filter(lets_go)
            .max_by_key(|it| sign(it.best_score));
        let decider =
            review.deciding_move.iter().filter(|it| it.side == side && it.best_score > Some(0));
        self.thrown_away.extend(proved.or(decider.into_iter().find(lets_go)).map(slip));

        self.worst_moves.extend(own().filter(|it| it.loss > 0).map(slip));
        self.worst_moves.sort_by_key(|it| Reverse((it.reviewed.exact, it.reviewed.loss)));
        let mut kept = [0, 0];
        self.worst_moves.retain(|it| {
            kept[usize::from(it.reviewed.exact)] += 1;
            kept[usize::from(it.reviewed.exact)] <= MOST_WORST_MOVES
        });
    }
}
