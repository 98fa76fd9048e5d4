//! What the page needs to know of a game, beyond what the command line does.

mod heaps;
mod morris;
mod othello;
mod tictactoe;

use std::time::Duration;

use bestmove_games::morris::Morris;
use bestmove_games::nim::Nim;
use bestmove_games::othello::Othello;
use bestmove_games::takeaway::Takeaway;
use bestmove_games::tictactoe::TicTacToe;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::board::Board;
use super::replay::{Record, Replay, Replayed};
use crate::args::options::Limits;
use crate::game::CliGame;
use crate::status::bad_input;

pub(super) trait PageGame: CliGame {
    /// The field `options` of a request, which chooses the rules.
    type Options: DeserializeOwned;

    /// The JSON field `to_move` for the side that does not start, if sides have names.
    const SECOND_SIDE: Option<&'static str> = None;

    fn with_options(options: Self::Options) -> anyhow::Result<Self>;

    /// The position of a request that gives none.
    fn usual_start(&self) -> anyhow::Result<Self::State> {
        Ok(self.start())
    }

    fn board(&self, state: &Self::State) -> Board;

    /// The places on the board that make `mv`, in the order in which they are clicked. A pass has
    /// none.
    fn clicks(&self, mv: Self::Move) -> Vec<String>;

    /// The moves to offer where there are too many to list.
    fn some_moves(&self, state: &Self::State, most: usize) -> Vec<Self::Move> {
        self.moves(state).take(most).collect()
    }

    /// The game that `text` gives. What it leaves open is as in `current`.
    fn read(current: Record, text: &str) -> anyhow::Result<Record>;

    /// The names of its built-in rules.
    fn presets() -> Vec<&'static str> {
        Vec::new()
    }

    /// The computer's strengths, from the weakest.
    fn opponents() -> Vec<Opponent> {
        let opponent = |name, about: &str, slips, seconds| {
            let limits = Limits { time: Some(Duration::from_secs(seconds)), ..Limits::default() };
            Opponent { name, about: about.to_owned(), slips, limits }
        };
        vec![
            opponent("beginner", "moves at random half of the time", 0.5, 1),
            opponent("casual", "moves at random one time in five", 0.2, 2),
            opponent("perfect", "plays perfectly, unless 5 s bring no proof", 0.0, 5),
        ]
    }
}

/// A strength of the computer.
#[derive(Debug, Serialize)]
pub(super) struct Opponent {
    pub(super) name: &'static str,
    about: String,
    /// The share of its moves that are random.
    #[serde(skip)]
    pub(super) slips: f64,
    #[serde(skip)]
    pub(super) limits: Limits,
}

/// A [`PageGame`] without its types.
pub(super) struct Entry {
    pub(super) name: &'static str,
    pub(super) replay: fn(&Record) -> anyhow::Result<Box<dyn Replayed>>,
    pub(super) read: fn(Record, &str) -> anyhow::Result<Record>,
    pub(super) presets: fn() -> Vec<&'static str>,
    pub(super) opponents: fn() -> Vec<Opponent>,
}

impl Entry {
    const fn of<G: PageGame>() -> Self {
        Self {
            name: G::NAME,
            replay: |record| Ok(Box::new(Replay::<G>::new(record)?)),
            read: G::read,
            presets: G::presets,
            opponents: G::opponents,
        }
    }
}

pub(super) const ALL: &[Entry] = &[
    Entry::of::<Takeaway>(),
    Entry::of::<Nim>(),
    Entry::of::<TicTacToe>(),
    Entry::of::<Othello>(),
    Entry::of::<Morris>(),
];

pub(super) fn named(name: &str) -> anyhow::Result<&'static Entry> {
    ALL.iter().find(|game| game.name == name).ok_or_else(|| {
        let names: Vec<_> = ALL.iter().map(|game| game.name).collect();
        bad_input("game", format_args!("give one of {}", names.join(", ")))
    })
}
