//! Who may play in a match.

use std::fmt;
use std::time::Duration;

use bestmove_analysis::Engine;
use bestmove_games::othello::{Evaluation, Move, Othello, Position, Side};
use bestmove_solver_core::play::{Decision, Player, PlayerError, Round, Seat};
use bestmove_solver_core::query::{Answer, Shortfall, Ties};
use bestmove_solver_core::{Game, Notation, Query};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::peer::{Fault, Peer};

#[derive(Clone, Debug)]
pub(super) enum Contestant {
    Random,
    Searching(Evaluation),
    /// A program and its arguments.
    Program(Protocol, Vec<String>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Protocol {
    Gtp,
    Nboard,
}

impl Protocol {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gtp => "GTP",
            Self::Nboard => "NBoard",
        }
    }

    fn prefix(self) -> String {
        self.name().to_ascii_lowercase() + ":"
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Searching(evaluation) => evaluation.fmt(f),
            Self::Program(protocol, words) => write!(f, "{}{}", protocol.prefix(), words.join(" ")),
        }
    }
}

pub(super) fn contestant(text: &str) -> Result<Contestant, String> {
    if let Some((kind, command)) = text.split_once(':')
        && let Some(protocol) = [Protocol::Gtp, Protocol::Nboard]
            .into_iter()
            .find(|protocol| protocol.name().eq_ignore_ascii_case(kind))
    {
        // A path on Windows is full of what a shell takes for escapes.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let words = shlex::split(&command).filter(|words| !words.is_empty());
        return words
            .map(|words| Contestant::Program(protocol, words))
            .ok_or(format!("give a command after {}, with its quotes closed", protocol.prefix()));
    }
    let evaluations =
        [Evaluation::Discs, Evaluation::Corners, Evaluation::Patterns, Evaluation::Best];
    let all = [Contestant::Random].into_iter().chain(evaluations.map(Contestant::Searching));
    all.clone().find(|it| it.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names: Vec<_> = all.map(|it| it.to_string()).collect();
        format!("give one of {}, gtp:COMMAND or nboard:COMMAND", names.join(", "))
    })
}

/// Our own search, which picks at random among equally good moves.
pub(super) struct Searcher {
    pub(super) engine: Engine<Othello>,
    pub(super) query: Query,
    pub(super) tie_seeds: ChaCha8Rng,
}

impl Player<Othello> for Searcher {
    fn decide(&mut self, round: &Round<'_, Othello>) -> Result<Decision<Move>, PlayerError> {
        let query = self.query.clone().ties(Ties::Random(self.tie_seeds.random()));
        match self.engine.analyse(round.state(), &query)? {
            Answer::Guessed(guess) if guess.shortfall == Shortfall::Cancelled => {
                Err(Fault::Interrupted.into())
            }
            answer => Ok(answer.best_move().map_or(Decision::Quit, Decision::Play)),
        }
    }
}

/// A GTP program, for one game. As Quarry does, it neither sends a pass nor asks for one, since
/// some programs know no such move.
pub(super) struct Visitor<'a> {
    peer: &'a mut Peer,
    /// The moves that lead to the game's first position.
    opening: &'a [Move],
    time: Option<Duration>,
    seat: Seat,
}

fn colour(side: Side) -> &'static str {
    if side == Side::X { "black" } else { "white" }
}

impl<'a> Visitor<'a> {
    pub(super) fn new(peer: &'a mut Peer, opening: &'a [Move], time: Option<Duration>) -> Self {
        Self { peer, opening, time, seat: Seat::First }
    }

    /// Sends a command that a program need not know.
    fn offer(&mut self, command: &str) -> Result<(), Fault> {
        match self.peer.ask(command) {
            Ok(_) | Err(Fault::Refused(..)) => Ok(()),
            Err(fault) => Err(fault),
        }
    }

    /// Tells it of the move that led to `after`.
    fn tell(&mut self, mv: Move, after: &Position) -> Result<(), Fault> {
        let Move::Place(square) = mv else { return Ok(()) };
        self.peer.ask(&format!("play {} {square}", colour(after.to_move().opponent()))).map(drop)
    }
}

impl Player<Othello> for Visitor<'_> {
    fn started(&mut self, round: &Round<'_, Othello>, seat: Seat) -> Result<(), PlayerError> {
        let game = round.game();
        self.seat = seat;
        self.offer("set_game Othello")?;
        self.peer.ask(&format!("boardsize {}", game.rows()))?;
        self.peer.ask("clear_board")?;
        if let Some(time) = self.time {
            // GTP counts whole seconds. Edax takes the main time for that of each move.
            let seconds = time.as_secs_f64().ceil();
            self.offer(&format!("time_settings {seconds} {seconds} 1"))?;
        }
        let mut position = game.start();
        for &mv in self.opening {
            position = game.play(&position, mv).into_state();
            self.tell(mv, &position)?;
        }
        Ok(())
    }

    fn decide(&mut self, round: &Round<'_, Othello>) -> Result<Decision<Move>, PlayerError> {
        let (game, position) = (round.game(), round.state());
        if game.is_legal(position, Move::Pass) {
            return Ok(Decision::Play(Move::Pass));
        }
        let vertex = self.peer.ask(&format!("genmove {}", colour(position.to_move())))?;
        if vertex.eq_ignore_ascii_case("resign") {
            return Ok(Decision::Quit);
        }
        let mv = game.parse_move(position, &vertex);
        Ok(Decision::Play(mv.map_err(|cause| Fault::Illegal(vertex, cause.to_string()))?))
    }

    fn moved(&mut self, round: &Round<'_, Othello>, _: Seat) -> Result<(), PlayerError> {
        match round.plies().last() {
            Some(ply) if ply.seat != self.seat => Ok(self.tell(ply.mv, round.state())?),
            _ => Ok(()),
        }
    }
}
