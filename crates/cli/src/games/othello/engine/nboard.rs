//! The protocol of the NBoard GUI, version 2.
//!
//! It has no error reply. An unknown command is ignored, and a bad one gets a `status` line, which
//! the GUI shows.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use bestmove_analysis::review::{Judgement, Reviewer};
use bestmove_analysis::{Options, Playable};
use bestmove_games::othello::{Move, Othello, Position, Rules, Side, records};
use bestmove_solver_core::hints::Estimate;
use bestmove_solver_core::query::{Answer, Control};
use bestmove_solver_core::{Game, Notation, Score};

use super::clock::Clock;
use super::{EngineArgs, GuiGame, commands};
use crate::games::othello::wire::Line;
use crate::system::output;
use crate::system::status::Status;

/// Until the GUI sets one.
const DEFAULT_DEPTH: u32 = 12;
/// A proof costs about what a search costs that stops so many plies short of the end.
const PROOF_PLIES: u32 = 12;
/// Beyond this, only a depth that reaches the end asks for a proof.
const MOST_PROVED_EMPTIES: u32 = 26;
/// Hints come at every so many plies, until the depth is reached.
const HINT_STEP: usize = 4;
/// A script wants its last answers, but a GUI that has gone must not leave a search running.
const TIME_TO_FINISH: Duration = Duration::from_secs(10);

pub(in crate::games::othello) fn run(args: &EngineArgs) -> anyhow::Result<Status> {
    let gui = GuiGame::new(args, Othello::with_options(&Options::default())?);
    let mut engine = Engine { gui, depth: DEFAULT_DEPTH, time_left: None };
    for (line, control) in commands::listen(|line| split(line).0 == "ping", TIME_TO_FINISH)? {
        let fault =
            if line.is_cut { Err(Line::too_long()) } else { engine.obey(&line.text, &control)? };
        if let Err(cause) = fault {
            output::print(format_args!("status error: {}", output::printable(&cause)))?;
        }
    }
    Ok(Status::Answered)
}

/// The first word in small letters, and the rest.
fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

fn positive(command: &str, text: &str) -> Result<u32, String> {
    text.parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or(format!("{command} needs a number above 0"))
}

fn name(mv: Move) -> String {
    if mv == Move::Pass { "PA".to_owned() } else { mv.to_string().to_ascii_uppercase() }
}

struct Engine<'a> {
    gui: GuiGame<'a>,
    depth: u32,
    /// Of X and O.
    time_left: Option<[Duration; 2]>,
}

impl Engine<'_> {
    /// The inner error is the command's fault, and the engine goes on.
    fn obey(&mut self, line: &str, control: &Control) -> anyhow::Result<Result<(), String>> {
        let (command, rest) = split(line);
        let (setting, value) = split(rest);
        match (command.as_str(), setting.as_str()) {
            ("nboard", _) => output::print("set myname bestmove")?,
            ("ping", _) => output::print(format!("pong {}", output::printable(rest)).trim_end())?,
            ("learn", _) => output::print("learned")?,
            ("set", "depth") => return Ok(positive("set depth", value).map(|it| self.depth = it)),
            ("set", "game") => return Ok(self.set_game(value)),
            ("move", _) => return Ok(self.play(rest)),
            ("go", _) => self.go(control)?,
            ("hint", _) => match positive("hint", rest) {
                Ok(count) => self.hint(count as usize, control)?,
                Err(cause) => return Ok(Err(cause)),
            },
            ("analyze", _) => self.analyse(control)?,
            _ => {}
        }
        Ok(Ok(()))
    }

    fn set_game(&mut self, text: &str) -> Result<(), String> {
        let record =
            records::parse(text, Rules::Standard).map_err(|it| format!("set game: {it}"))?;
        self.gui.set(*record.game, record.start, record.moves);
        self.time_left = record.heading.time_left;
        Ok(())
    }

    /// Takes `F5`, or `F5/eval/time`.
    fn play(&mut self, text: &str) -> Result<(), String> {
        let (game, position) = (self.gui.game, self.gui.position());
        let mut parts = text.split('/').map(str::trim);
        let word = parts.next().unwrap_or_default();
        // A forced pass may be left out.
        let moves = game.parse_move(&position, word).map(|mv| vec![mv]).or_else(|cause| {
            let moves = game.parse_line(&position, word).ok();
            moves
                .filter(|moves| matches!(moves[..], [Move::Pass, _]))
                .ok_or(format!("move {word}: {cause}"))
        })?;
        self.gui.moves.extend(moves);
        let spent =
            parts.nth(1).and_then(|time| Duration::try_from_secs_f64(time.parse().ok()?).ok());
        let mover = self.gui.position().to_move().opponent();
        if let Some(left) = self.time_left.as_mut().map(|it| &mut it[usize::from(mover == Side::O)])
        {
            *left = left.saturating_sub(spent.unwrap_or_default());
        }
        Ok(())
    }

    fn proved_empties(&self) -> u32 {
        let by_gui =
            self.depth.saturating_add(PROOF_PLIES).min(MOST_PROVED_EMPTIES).max(self.depth);
        self.gui.args.depth.map_or(by_gui, |depth| depth.min(by_gui))
    }

    /// How far to look with so many empties.
    fn reach(&self, empties: u32) -> u32 {
        let depth = if empties <= self.proved_empties() { empties } else { self.depth };
        self.gui.args.depth.map_or(depth, |most| most.min(depth))
    }

    fn go(&mut self, control: &Control) -> anyhow::Result<()> {
        let (started, position) = (Instant::now(), self.gui.position());
        let empties = self.gui.game.empties(&position);
        let left = self.time_left.map(|it| it[usize::from(position.to_move() == Side::O)]);
        let time = left.map(|left| Clock::sudden_death(left).allowance(empties));
        let query = self.gui.args.query(time, Some(self.reach(empties))).control(control);
        let answer = self.gui.solver.analyse(&position, &query)?;
        let (score, nodes) = match &answer {
            Answer::Proved(it) => (it.score.unwrap_or(0) as f32, it.nodes),
            Answer::Guessed(it) => (points(it.estimate), it.nodes),
        };
        let (mv, seconds) =
            (name(answer.best_move().unwrap_or(Move::Pass)), started.elapsed().as_secs_f64());
        output::print(format_args!(
            "nodestats {nodes} {seconds:.3}\n=== {mv}/{score:.2}/{seconds:.3}"
        ))
    }

    /// Ever deeper values of the best `count` moves.
    fn hint(&mut self, count: usize, control: &Control) -> anyhow::Result<()> {
        let (game, position) = (self.gui.game, self.gui.position());
        let (empties, started) = (game.empties(&position), Instant::now());
        let reach = self.reach(empties);
        let early =
            (HINT_STEP as u32..reach.min(empties.saturating_sub(PROOF_PLIES))).step_by(HINT_STEP);
        output::print("status thinking")?;
        for (round, depth) in early.chain([reach]).enumerate() {
            let time = self.gui.args.time.map(|time| time.saturating_sub(started.elapsed()));
            let query = self.gui.args.query(time, Some(depth)).control(control);
            let query = query.all_moves(count > 1).line_limit(usize::MAX);
            let answer = self.gui.solver.analyse(&position, &query)?;
            let is_cut_short = matches!(&answer, Answer::Guessed(it) if it.depth < depth);
            if round == 0 || !is_cut_short {
                hint_lines(&answer).take(count).try_for_each(output::print)?;
            }
            if is_cut_short {
                break;
            }
        }
        output::print("status")
    }

    /// The score of each position of the game, for Black, as the GUI's graph has it.
    fn analyse(&mut self, control: &Control) -> anyhow::Result<()> {
        if self.gui.moves.is_empty() {
            return self.analyse_start(control);
        }
        let (game, depth, time) = (self.gui.game, self.reach(u32::MAX), self.gui.args.time);
        let proved_empties = self.proved_empties();
        let reviewer = Reviewer {
            outcomes_only: false,
            must_prove: &|position| game.empties(position) <= proved_empties,
            is_in_reach: &|_| false,
            game: &game,
            margin: &|_, _| 0.0,
            estimates: (Some(depth), time),
            proof_time: time,
            spare_time: Duration::ZERO,
            deciding_time: Duration::ZERO,
            total_time: None,
            repetitions: None,
            control,
        };
        let GuiGame { solver, start, moves, .. } = &mut self.gui;
        let mut positions = vec![*start];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(game.play(&positions[ply], mv).into_state());
        }
        let mut printed = Ok(());
        let mut show = |it: &Judgement<Move>| {
            let last = (it.ply + 1 == moves.len()).then_some((moves.len(), -it.played_score));
            for (ply, score) in last.into_iter().chain([(it.ply, it.best_score)]) {
                printed = output::print(analysis_line(ply, &positions[ply], score));
            }
        };
        reviewer.review(solver, start, moves, &mut show)?;
        printed
    }

    /// A game with no moves has nothing to review, but still one position.
    fn analyse_start(&mut self, control: &Control) -> anyhow::Result<()> {
        let start = self.gui.start;
        let depth = self.reach(self.gui.game.empties(&start));
        let query = self.gui.args.query(None, Some(depth)).control(control);
        let score = match self.gui.solver.analyse(&start, &query)? {
            Answer::Proved(it) => it.score.unwrap_or(0),
            Answer::Guessed(_) if control.is_cancelled() => return Ok(()),
            Answer::Guessed(it) => points(it.estimate).round() as Score,
        };
        output::print(analysis_line(0, &start, score))
    }
}

/// `score` is for the player to move.
fn analysis_line(ply: usize, position: &Position, score: Score) -> String {
    format!("analysis {ply} {}.00", if position.to_move() == Side::X { score } else { -score })
}

fn points(estimate: Option<Estimate>) -> f32 {
    estimate.unwrap_or_default().points()
}

/// A `search` line for each move that has a value, the best first. `100%` marks a proof.
fn hint_lines(answer: &Answer<Move>) -> impl Iterator<Item = String> {
    let (line, score, mut others, depth): (_, _, Vec<_>, _) = match answer {
        Answer::Proved(it) => {
            let others = it.moves.iter().map(|it| (it.mv, it.score.unwrap_or(0) as f32));
            (&it.line, it.score.unwrap_or(0) as f32, others.collect(), "100%".to_owned())
        }
        Answer::Guessed(it) => {
            let others = it.moves.iter().map(|it| (it.mv, points(it.estimate)));
            (&it.line, points(it.estimate), others.collect(), it.depth.to_string())
        }
    };
    others.retain(|&(mv, _)| Some(mv) != answer.best_move());
    others.sort_by_key(|&(_, score)| Reverse(Estimate::new(score)));
    let best = (!line.is_empty()).then(|| (line.iter().copied().map(name).collect(), score));
    let lines = best.into_iter().chain(others.into_iter().map(|(mv, score)| (name(mv), score)));
    lines.map(move |(line, score): (String, f32)| format!("search {line} {score:.2} 0 {depth}"))
}
