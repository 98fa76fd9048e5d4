//! What a game may know beyond its rules, its notation and its board.
//!
//! Every method has a default, and none changes a proved value.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bestmove_records::write::Style;
use bestmove_records::{Notated, Record, Records, Source};
use bestmove_solver_core::Game;
use bestmove_solver_core::solved::WholeGame;

use super::{Options, Playable};
use crate::error::Error;
use crate::limits::Limits;

/// A game that knows nothing more.
pub(super) struct Usual;

impl<G: Game> Commentary<G> for Usual {}
impl<G: Game> Effort<G> for Usual {}
impl<G: Playable> Parser<G> for Usual {}

/// What a game can say of its rules and its positions.
pub trait Commentary<G: Game> {
    /// The JSON field `rules`, if the options do not say it well.
    fn rules_name(&self) -> Option<String> {
        None
    }

    /// Why the game is over in `state`, where its board does not make that plain.
    fn why_over(&self, _state: &G::State) -> Option<String> {
        None
    }

    /// Which of the three [`phases`](super::Facts::phases) it is. By default each is a third of the
    /// moves.
    fn phase(&self, _state: &G::State) -> Option<usize> {
        None
    }

    /// The empty squares, in a game whose progress is counted in them.
    fn empties(&self, _state: &G::State) -> Option<u32> {
        None
    }

    /// The moves to offer where there are more than `most`. By default they are the first.
    fn some_moves(&self, _state: &G::State, _most: usize) -> Option<Vec<G::Move>> {
        None
    }
}

/// What a game knows of the cost of its searches, reviews and proofs.
pub trait Effort<G: Game> {
    /// Whether one thread is done in some hundredths of a second. A file's positions are then
    /// solved side by side.
    fn is_quick(&self, _state: &G::State, _limits: Limits) -> bool {
        false
    }

    /// Whether a solve may name any of several equally good moves, which is quicker.
    fn may_name_any_best_move(&self) -> bool {
        false
    }

    /// Whether each proof must give the plies to the end, also where hints make them optional.
    fn insists_on_distance(&self) -> bool {
        false
    }

    /// If it insists, how long a proved value waits for its distance, unless the limits are
    /// [exact](crate::Limits::EXACT). The wait is at least as long as the value took.
    fn distance_time(&self) -> Option<Duration> {
        None
    }

    /// Whether its rules run on one thread at a time, as an interpreter's do, so that more only wait.
    fn is_single_threaded(&self) -> bool {
        false
    }

    /// Whether its states mean the same to `other`, which has the same rules. They may not where a
    /// state is only a number in a list that the game keeps.
    fn shares_states_with(&self, _other: &G) -> bool {
        true
    }

    /// How far a review's estimates look, and the empties from which it always proves.
    fn review_reach(&self) -> Option<(u32, u32)> {
        None
    }

    /// The least difference between two moves that a search of `depth` plies can tell.
    fn review_margin(&self, _state: &G::State, _depth: u32) -> f32 {
        0.0
    }

    /// The same rules with none of their fast paths, for the checker of proofs.
    fn plain(&self) -> Option<G> {
        None
    }

    /// Whether a proof may leave this position to the checker's search, if that is known untried.
    fn is_left_to_checker(&self, _state: &G::State) -> Option<bool> {
        None
    }

    /// The name under which a database stores a position, in a game whose keys and texts may differ
    /// from one run to the next. Give one for every position, or for none.
    fn lasting_name(&self, _state: &G::State) -> Option<String> {
        None
    }

    /// Adds the game's [ranks](WholeGame::ranks), if it has any, for building and counting.
    fn with_ranks(&self, whole: WholeGame<G>) -> WholeGame<G> {
        whole
    }

    /// What in the rules makes the game too large for the memory, if the user can change it.
    fn why_too_large(&self) -> Option<String> {
        None
    }
}

/// What a game's [database](bestmove_solver_core::Solver::database) holds.
pub trait Storage<G: Game> {
    /// What it can do for `state`.
    fn reach(&self, state: &G::State) -> Reach;

    /// How to build the part that a proof of `state` lacks.
    fn advice(&self, state: &G::State) -> String;
}

/// What a game's database can do for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It is stored, or close to what is.
    Quick,
    /// A search of some seconds leads down to what is stored.
    Slow,
    /// That search may take minutes.
    Remote,
    /// Too much of what it needs is not built.
    Unsolved,
}

/// How a game reads what people give it, on the command line, on the page and in Python alike.
pub trait Parser<G: Playable> {
    /// The rules, the position and any moves that `given` stands for. With `None`, the options
    /// choose the rules, and the notation reads the text.
    ///
    /// An error's culprit is `position` for the text, or else the names of options, with commas.
    fn position(&self, _given: &Given<'_, G>) -> Option<Result<Record<G>, Error>> {
        None
    }

    /// Whether its files always say where their games begin, so that no position goes with them.
    fn files_hold_start(&self) -> bool {
        false
    }

    /// The games and positions of a file, which begin at `start` unless they say otherwise. `name`
    /// is the game's, and the `options` are the user's.
    fn file(
        &self,
        (game, start): (Arc<G>, G::State),
        name: &str,
        _options: &Options,
        source: Source<'static>,
    ) -> Records<'static, G> {
        source.records(Notated::new(game, start, name))
    }

    /// How a game that begins at `start` is written, so that [`file`](Self::file) and other
    /// programs read it.
    fn style(&self, _game: &G, _start: &G::State) -> Style {
        Style::default()
    }
}

/// What a person gave for a position.
pub struct Given<'a, G> {
    /// Its text.
    pub text: Option<&'a str>,
    /// Those of the rules and of the position that the person chose, without the usual texts.
    pub options: &'a Options,
    /// The game that is on the page, if the text was pasted there. Its rules are only a default.
    pub at_hand: Option<&'a G>,
    /// Whether moves follow.
    pub has_moves: bool,
    /// Whether a file follows, whose games are read under these rules.
    pub has_file: bool,
    pub(crate) game: &'a dyn Fn() -> Result<G, Error>,
}

impl<G> Given<'_, G> {
    /// The game under the rules that were chosen, as its factory makes it, or else the one at hand.
    pub fn game(&self) -> Result<G, Error> {
        (self.game)()
    }
}

impl<G> fmt::Debug for Given<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut given = f.debug_struct("Given");
        given.field("text", &self.text).field("options", self.options).finish_non_exhaustive()
    }
}
