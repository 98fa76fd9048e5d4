//! One player's games, added up. This is not part of the stable API.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bestmove_solver_core::Score;
use serde::Serialize;

use crate::error::Error;
use crate::registry::{Entry, Origin};
use crate::review::{Review, ReviewedMove};

const MOST_WORST_MOVES: usize = 5;
const MOST_LISTED_NAMES: usize = 12;

/// The words of a name in small letters. Files differ in their order: `Doe, Ann` is `Ann Doe`.
fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// The games of one player.
#[derive(Debug)]
pub struct Games {
    /// As the files have it.
    pub name: String,
    /// With the errors of any bad records, since those may have been the player's too.
    pub entries: Vec<Result<Entry, Error>>,
}

impl Games {
    /// Those of the player with this `name`, or else of the only one whose name has these words.
    pub fn of(name: &str, all: impl Iterator<Item = Result<Entry, Error>>) -> Result<Self, Error> {
        let (wanted, mut others) = (words(name), BTreeSet::new());
        let fits = |name: &&String| !wanted.is_empty() && wanted.is_subset(&words(name));
        let mut entries: Vec<_> = all
            .filter(|entry| {
                let Ok(entry) = entry else { return true };
                let names = || entry.players.iter().flatten();
                others.extend(
                    names()
                        .take(MOST_LISTED_NAMES + 1 - others.len().min(MOST_LISTED_NAMES + 1))
                        .cloned(),
                );
                names().any(|name| fits(&name))
            })
            .collect();
        // A file that could not be read at all is the likelier reason for having no names.
        if others.is_empty()
            && let Some(Err(error)) = entries.drain(..).next()
        {
            return Err(error);
        }
        let mut names: Vec<_> = entries
            .iter()
            .flatten()
            .flat_map(|it| it.players.iter().flatten())
            .filter(fits)
            .collect();
        names.sort_by_cached_key(|name| (words(name) != wanted, words(name)));
        names.dedup_by_key(|name| words(name));
        let refuse = |cause: String| Error::bad_input(format_args!("--player '{name}'"), cause);
        let name = match names[..] {
            [] if others.is_empty() => {
                let cause =
                    "no game has its players' names; those of WTHOR are in WTHOR.JOU, beside it";
                return Err(refuse(cause.to_owned()));
            }
            [] => {
                return Err(refuse(format!(
                    "no game has this player; there are {}",
                    list(others.iter())
                )));
            }
            [first, _, ..] if words(first) != wanted => {
                return Err(refuse(format!("that could be {}", list(names.into_iter()))));
            }
            [first, ..] => first.clone(),
        };
        entries
            .retain(|entry| entry.as_ref().map_or(true, |entry| side_of(&name, entry).is_some()));
        Ok(Self { name, entries })
    }
}

fn list<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = if names.len() > MOST_LISTED_NAMES { "; and more" } else { "" };
    names.take(MOST_LISTED_NAMES).map(String::as_str).collect::<Vec<_>>().join("; ") + more
}

/// The side that the player of this whole `name` had.
pub fn side_of(name: &str, entry: &Entry) -> Option<usize> {
    entry.players.iter().flatten().position(|player| words(player) == words(name))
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
    /// Those drawn. The rest stop before their end.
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
    pub phase: &'static str,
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
        let for_player = |score: Score, mover: usize| if mover == side { score } else { -score };
        let result = review.result.map(|score| for_player(score, 0).signum());
        self.games += 1;
        self.wins += usize::from(result == Some(1));
        self.losses += usize::from(result == Some(-1));
        self.draws += usize::from(result == Some(0));
        if self.phases.is_empty() {
            self.phases = review.phases.map(|phase| Phase { phase, loss: Loss::default() }).into();
        }
        let own = || review.moves.iter().filter(|it| it.side == side && it.number.is_some());
        for it in own().filter(|it| it.score.is_some()) {
            self.loss.add(it);
            self.phases[it.phase].loss.add(it);
        }

        let slip = |it: &ReviewedMove| {
            let mut before = entry.replay.branch();
            before.truncate(it.ply);
            let opponent = entry.players.as_ref().map_or(String::new(), |it| it[1 - side].clone());
            Slip {
                origin: entry.origin.clone(),
                opponent,
                reviewed: it.clone(),
                picture: before.picture(&[]),
            }
        };
        // A game that was resigned or agreed ended as its last position stands.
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
