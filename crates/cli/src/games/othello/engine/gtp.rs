//! The Go Text Protocol, version 2, as Quarry and GRhino speak it for Othello.

use std::time::{Duration, Instant};

use bestmove_analysis::{Options, Playable};
use bestmove_games::othello::{Move, Othello, Position, Rules, Side};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Notation};

use super::clock::Clock;
use super::{EngineArgs, GuiGame, commands};
use crate::games::othello::wire::Line;
use crate::system::output;
use crate::system::status::Status;
use crate::text::picture::decorate;

/// For a move where neither a clock nor an option sets a limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

const COMMANDS: [&str; 20] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "showboard",
    INTERRUPT_COMMAND,
];
/// It promises that the comment `# interrupt` makes the engine move at once.
const INTERRUPT_COMMAND: &str = "gogui-interrupt";

/// The text of an answer, or of a failure. Those that the protocol words come first in theirs.
type Reply = Result<String, String>;

pub(in crate::games::othello) fn run(args: &EngineArgs) -> anyhow::Result<Status> {
    let gui = GuiGame::new(args, Othello::with_options(&Options::default())?);
    let mut engine = Engine { gui, turns: Vec::new(), full_clock: None, clocks: [None; 2] };
    let interrupts = |line: &str| line.strip_prefix('#').is_some_and(|it| it.trim() == "interrupt");
    for (line, control) in commands::listen(interrupts, Duration::from_secs(3600))? {
        let text = line.text.split('#').next().unwrap_or_default().to_ascii_lowercase();
        let text = text.replace(|c: char| c.is_control() && c != '\t', "");
        let words: Vec<&str> = text.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            words => ("", words),
        };
        let reply = if line.is_cut { Err(Line::too_long()) } else { engine.obey(words, &control) };
        let (sign, text) = reply.map_or_else(|cause| ('?', cause), |text| ('=', text));
        output::print(format_args!("{sign}{id} {text}\n"))?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(Status::Answered)
}

struct Engine<'a> {
    gui: GuiGame<'a>,
    /// How many moves there were before each that `undo` can take back.
    turns: Vec<usize>,
    full_clock: Option<Clock>,
    /// Of X and O.
    clocks: [Option<Clock>; 2],
}

fn syntax_error() -> String {
    "syntax error".to_owned()
}

fn side(word: &str) -> Result<Side, String> {
    match word {
        "b" | "black" => Ok(Side::X),
        "w" | "white" => Ok(Side::O),
        _ => Err(syntax_error()),
    }
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| syntax_error())
}

/// A clock that has run out may show less than nothing.
fn seconds(word: &str) -> Result<Duration, String> {
    let seconds =
        Some(number::<f64>(word)?).filter(|it| it.is_finite()).ok_or_else(syntax_error)?;
    Duration::try_from_secs_f64(seconds.max(0.0)).map_err(|_| syntax_error())
}

impl Engine<'_> {
    fn obey(&mut self, words: &[&str], control: &Control) -> Reply {
        let game = self.gui.game;
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok("bestmove".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["list_games"] => return Ok("Othello".into()),
            ["genmove", colour] => return self.generate(side(colour)?, control),
            ["reg_genmove", colour] => return self.choose(side(colour)?, control),
            ["final_score"] => return self.final_score(),
            ["showboard"] => return Ok(self.show()),
            ["quit" | INTERRUPT_COMMAND] | ["set_game", "othello" | "reversi"] => {}
            ["set_game", _, ..] => return Err("unsupported game".into()),
            ["boardsize", size] => {
                let size = number(size)?;
                self.start(
                    Othello::new(Rules::Standard, size, size).map_err(|_| "unacceptable size")?,
                );
            }
            ["clear_board"] => self.start(game),
            // The move that gains the most discs is the best under any komi.
            ["komi", komi] => _ = number::<f64>(komi)?,
            ["play", colour, vertex] => self.play(side(colour)?, vertex)?,
            ["undo"] => self.gui.moves.truncate(self.turns.pop().ok_or("cannot undo")?),
            ["time_settings", main, period, moves] => {
                let (main, period, moves) = (seconds(main)?, seconds(period)?, number(moves)?);
                let is_limited = if period.is_zero() { !main.is_zero() } else { moves > 0 };
                let moves = if period.is_zero() { 0 } else { moves };
                self.full_clock = is_limited.then(|| Clock::new(main, period, moves));
                self.clocks = [self.full_clock; 2];
            }
            ["time_left", colour, left, moves] => {
                let (side, left, moves) = (side(colour)?, seconds(left)?, number(moves)?);
                self.clock(side).get_or_insert_default().read(left, moves);
            }
            [name, ..] if COMMANDS.contains(&name) => return Err(syntax_error()),
            _ => return Err("unknown command".into()),
        }
        Ok(String::new())
    }

    fn start(&mut self, game: Othello) {
        self.gui.set(game, game.start(), Vec::new());
        self.turns.clear();
        self.clocks = [self.full_clock; 2];
    }

    fn clock(&mut self, side: Side) -> &mut Option<Clock> {
        &mut self.clocks[usize::from(side == Side::O)]
    }

    /// The position in which `side` moves: a colour that moves twice means a forced pass. It is
    /// `None` if the game is over.
    fn turn_of(&self, side: Side) -> Result<Option<Position>, String> {
        let (game, position) = (self.gui.game, self.gui.position());
        let first_move = game.moves(&position).next();
        match first_move {
            None => Ok(None),
            _ if position.to_move() == side => Ok(Some(position)),
            Some(Move::Pass) => Ok(Some(game.play(&position, Move::Pass).into_state())),
            Some(_) => {
                Err(format!("it is {}'s turn", if side == Side::X { "white" } else { "black" }))
            }
        }
    }

    fn play(&mut self, side: Side, vertex: &str) -> Result<(), String> {
        let is_vertex = vertex.starts_with(|c: char| c.is_ascii_alphabetic())
            && vertex[1..].parse::<u8>().is_ok();
        if !is_vertex && vertex != "pass" {
            return Err(syntax_error());
        }
        let illegal = || "illegal move".to_owned();
        let moves = match self.turn_of(side).map_err(|_| illegal())? {
            None if vertex == "pass" => Vec::new(),
            None => return Err(illegal()),
            Some(position) => {
                let mv = self.gui.game.parse_move(&position, vertex).map_err(|_| illegal())?;
                let pass = (position != self.gui.position()).then_some(Move::Pass);
                pass.into_iter().chain([mv]).collect()
            }
        };
        self.turns.push(self.gui.moves.len());
        self.gui.moves.extend(moves);
        Ok(())
    }

    fn generate(&mut self, side: Side, control: &Control) -> Reply {
        let started = Instant::now();
        let vertex = self.choose(side, control)?;
        self.play(side, &vertex.to_ascii_lowercase())?;
        if let Some(clock) = self.clock(side) {
            clock.spend(started.elapsed());
        }
        Ok(vertex)
    }

    fn choose(&mut self, side: Side, control: &Control) -> Reply {
        let (game, args) = (self.gui.game, self.gui.args);
        let Some(position) = self.turn_of(side)? else { return Ok(Move::Pass.to_string()) };
        let mut best = game.moves(&position).next();
        if game.moves(&position).count() > 1 {
            let by_clock = self.clock(side).map(|clock| clock.allowance(game.empties(&position)));
            let by_default = (args.time.is_none() && args.depth.is_none()).then_some(DEFAULT_TIME);
            let query = args.query(by_clock.or(by_default), None).control(control);
            best = self
                .gui
                .solver
                .analyse(&position, &query)
                .map_err(|it| it.to_string())?
                .best_move();
        }
        Ok(match best {
            Some(Move::Place(square)) => square.to_string().to_ascii_uppercase(),
            _ => Move::Pass.to_string(),
        })
    }

    fn final_score(&self) -> Reply {
        let (game, position) = (self.gui.game, self.gui.position());
        let score =
            game.final_score(&position) * if position.to_move() == Side::X { 1 } else { -1 };
        match score {
            _ if !game.is_over(&position) => Err("cannot score".into()),
            ..0 => Ok(format!("W+{}", -score)),
            0 => Ok("0".into()),
            1.. => Ok(format!("B+{score}")),
        }
    }

    fn show(&self) -> String {
        let position = self.gui.position();
        let board = decorate(&self.gui.game.picture(&position, 0, &[]), Othello::facts().pieces);
        format!("\n{board}\n  {} to move", position.to_move())
    }
}
