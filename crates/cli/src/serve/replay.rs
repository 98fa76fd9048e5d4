//! A game as a request gives it, played through by the rules.

use std::any::Any;

use bestmove_solver_core::{Control, Score};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::board::Board;
use super::games::{self, PageGame};
use super::limits::{LISTED_MOVES, PLIES, POSITION_BYTES};
use super::searches::Bench;
use crate::report::{Report, Subject};
use crate::solve::{Analyst, Request};
use crate::status::bad_input;

/// A position that stands for this many times draws the game.
const REPETITIONS: usize = 3;

/// The rules, a position and the moves from there.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct Record {
    pub(super) game: String,
    #[serde(default)]
    pub(super) options: Map<String, Value>,
    pub(super) position: Option<String>,
    #[serde(default)]
    pub(super) moves: Vec<String>,
    /// What the reader of a pasted text had to assume.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(super) note: Option<String>,
}

/// The items of a list with spaces or commas in it.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

impl Record {
    pub(super) fn with_position(self, text: &str) -> Self {
        Self { position: Some(text.to_owned()), moves: Vec::new(), ..self }
    }

    /// The moves may be numbered, as the page lists them: `1. b2 2. a1`.
    pub(super) fn with_moves(self, text: &str) -> Self {
        let is_number =
            |word: &str| word.strip_suffix('.').is_some_and(|it| it.parse::<u32>().is_ok());
        let moves = words(text).filter(|word| !is_number(word));
        Self { moves: moves.map(str::to_owned).collect(), ..self }
    }

    pub(super) fn replay(&self) -> anyhow::Result<Box<dyn Replayed>> {
        (games::named(&self.game)?.replay)(self)
    }

    /// Equal only for records whose solvers can share their tables.
    pub(super) fn rules_key(&self) -> String {
        format!("{} {:?}", self.game, self.options)
    }
}

/// A record's last position, with all that the page needs to show it and to move on.
#[derive(Debug, Serialize)]
pub(super) struct View {
    #[serde(flatten)]
    subject: Subject,
    /// The record's moves in their usual spelling, with any passes that it left out.
    pub(super) moves: Vec<String>,
    turn: usize,
    result: Option<Verdict>,
    board: Board,
    last_clicks: Vec<String>,
    legal: Vec<LegalMove>,
    legal_complete: bool,
}

#[derive(Debug, Serialize)]
struct Verdict {
    winner: Option<usize>,
    margin: Option<Score>,
    repetition: bool,
}

#[derive(Debug, Serialize)]
struct LegalMove {
    #[serde(rename = "move")]
    name: String,
    clicks: Vec<String>,
}

/// A [`Replay`] without its game's types.
pub(super) trait Replayed: Send + Sync {
    fn view(&self) -> View;

    /// Answers for the last position, by the same path as the command line.
    fn report(
        &self,
        request: &Request,
        bench: &mut Bench,
        control: &Control,
    ) -> anyhow::Result<Report>;

    /// Whether [`view`](Self::view) lists every legal move.
    fn has_few_moves(&self) -> bool;

    /// One of the moves that [`view`](Self::view) lists.
    fn random_move(&self) -> Option<String>;
}

pub(super) struct Replay<G: PageGame> {
    pub(super) game: G,
    pub(super) start: G::State,
    pub(super) line: Vec<G::Move>,
    pub(super) state: G::State,
}

impl<G: PageGame> Replay<G> {
    pub(super) fn new(record: &Record) -> anyhow::Result<Self> {
        let options = serde_json::from_value(record.options.clone().into());
        let game = G::with_options(options.map_err(|cause| bad_input("options", cause))?)?;
        let start = match &record.position {
            Some(text) if text.len() > POSITION_BYTES => {
                let cause = format_args!("it is longer than {POSITION_BYTES} bytes");
                return Err(bad_input("position", cause));
            }
            Some(text) => game.parse_position(text).map_err(|why| bad_input("position", why))?,
            None => game.usual_start()?,
        };
        let line = game.parse_line(&start, &record.moves.join(" "));
        let line = line.map_err(|cause| bad_input("moves", cause))?;
        if line.len() > PLIES {
            return Err(bad_input("moves", format_args!("there are more than {PLIES}")));
        }
        let state = line.iter().fold(start.clone(), |at, &mv| game.play(&at, mv).into_state());
        Ok(Self { game, start, line, state })
    }

    /// The side to move. Where sides have no names, side 0 moves first.
    fn turn(&self) -> usize {
        match self.game.side_to_move(&self.state) {
            None => self.line.len() % 2,
            side => usize::from(side == G::SECOND_SIDE),
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        if self.game.is_over(&self.state) {
            let score = self.game.final_score(&self.state);
            let winner = (score != 0).then(|| self.turn() ^ usize::from(score < 0));
            let margin = G::SCORE_UNIT.map(|_| score.abs());
            return Some(Verdict { winner, margin, repetition: false });
        }
        let (mut state, mut visits) = (self.start.clone(), 1);
        for &mv in &self.line {
            visits += usize::from(state == self.state);
            state = self.game.play(&state, mv).into_state();
        }
        (visits >= REPETITIONS).then_some(Verdict { winner: None, margin: None, repetition: true })
    }

    fn listed_moves(&self) -> Vec<G::Move> {
        match self.has_few_moves() {
            true => self.game.moves(&self.state).collect(),
            false => self.game.some_moves(&self.state, LISTED_MOVES),
        }
    }
}

impl<G: PageGame> Replayed for Replay<G> {
    fn view(&self) -> View {
        let Self { game, line, state, .. } = self;
        let legal = |mv| LegalMove { name: game.format_move(mv), clicks: game.clicks(mv) };
        View {
            subject: Subject::new(game, state),
            moves: line.iter().map(|&mv| game.format_move(mv)).collect(),
            turn: self.turn(),
            result: self.verdict(),
            board: game.board(state),
            last_clicks: line.last().map(|&mv| game.clicks(mv)).unwrap_or_default(),
            legal: self.listed_moves().into_iter().map(legal).collect(),
            legal_complete: self.has_few_moves(),
        }
    }

    fn report(
        &self,
        request: &Request,
        bench: &mut Bench,
        control: &Control,
    ) -> anyhow::Result<Report> {
        let (threads, budget) = (bench.threads, bench.budget);
        let kept: &mut (dyn Any + Send) = &mut **bench
            .kept
            .get_or_insert_with(|| Box::new(Analyst::silent(self.game.clone(), threads, budget)));
        let analyst: &mut Analyst<G> = kept.downcast_mut().expect("a bench serves one game");
        analyst.report(&self.state, request, control)
    }

    fn has_few_moves(&self) -> bool {
        self.game.moves(&self.state).nth(LISTED_MOVES).is_none()
    }

    fn random_move(&self) -> Option<String> {
        let moves = self.listed_moves();
        let chosen = moves.get(rand::random_range(0..moves.len().max(1)));
        chosen.map(|&mv| self.game.format_move(mv))
    }
}
