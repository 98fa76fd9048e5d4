//! Scores Connect Four positions.
//!
//! ```sh
//! echo 44455554221 | cargo run --release --example connect_four
//! ```
//!
//! `rules` is the game, and `hints` is what makes it fast.

mod board;
mod follow_up;
mod hints;
mod input;
mod ordering;
mod rules;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::{Bounds, MAX_SCORE, Query, Score, Solver};
use board::Board;
use clap::Parser;
use input::Record;
use rules::{ConnectFour, Position};

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// With bounds on the score, a win within so many plies is far cheaper to find than any win. So
/// short games are looked for first, one turn longer each time.
const HORIZONS: [u32; 7] = [4, 6, 8, 10, 12, 14, 16];

/// Reads one game a line, as columns from 1, and prints it with its score
///
/// An empty line is the start. The score is for the player to move: 0 for a draw, 1 for a win with
/// the last disc, 1 more for each turn sooner, and negative for a loss. A score after the moves is
/// checked.
#[derive(Debug, Parser)]
#[command(name = "connect_four")]
struct Args {
    /// Columns
    #[arg(long, default_value_t = 7)]
    width: u32,
    /// Rows
    #[arg(long, default_value_t = 6)]
    height: u32,
    /// Use no knowledge of the game beyond a compact key and centre-first move order
    #[arg(long)]
    plain: bool,
    /// Threads for each position; 0 is one for each core
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: u16,
    /// Budget for tables, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    memory: usize,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let game = match Board::new(args.width, args.height) {
        Ok(board) => ConnectFour::new(board),
        Err(cause) => return complain(cause, BAD_INPUT).into(),
    };
    let solver =
        Solver::new(game).threads(args.threads.into()).memory(args.memory.saturating_mul(1 << 20));
    let (input, output) = (io::stdin().lock(), &mut io::stdout().lock());
    let status = if args.plain {
        score_each(solver.trusted_hints(hints::Plain), &[], input, output)
    } else {
        let hints = hints::Informed::new(solver.game());
        score_each(solver.trusted_hints(hints), &HORIZONS, input, output)
    };
    status.unwrap_or_else(|error| complain(error, FAILED)).into()
}

/// Answers every good line, and returns the exit status.
fn score_each(
    mut solver: Solver<ConnectFour, impl Hints<ConnectFour>>,
    horizons: &[u32],
    input: impl BufRead,
    output: &mut impl Write,
) -> Result<u8, Box<dyn Error>> {
    let mut status = 0;
    for (number, line) in (1..).zip(input.split(b'\n')) {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let Record { moves, position, expected } = match Record::parse(solver.game(), &line) {
            Ok(record) => record,
            Err(cause) => {
                status = complain(format_args!("line {number}: {cause}"), BAD_INPUT);
                continue;
            }
        };
        let score = score(&mut solver, &position, horizons)?;
        match writeln!(output, "{moves} {score}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
        if let Some(expected) = expected.filter(|&expected| expected != score) {
            let cause = format_args!("line {number}: the score is {score}, not {expected}");
            status = status.max(complain(cause, FAILED));
        }
    }
    Ok(status)
}

/// Looks for an end within each of the `horizons`, and then for the score wherever it lies.
fn score(
    solver: &mut Solver<ConnectFour, impl Hints<ConnectFour>>,
    position: &Position,
    horizons: &[u32],
) -> Result<Score, bestmove_solver_core::Error> {
    let empties = solver.game().board.size() - position.discs;
    for plies in horizons.iter().filter(|&plies| 2 * plies <= empties) {
        let slower = solver.game().win_with(position.discs + plies) - 1;
        for window in [Bounds::new(slower, MAX_SCORE), Bounds::new(-MAX_SCORE, -slower)] {
            if let Some(score) = solver.solve_within(position, window, &Query::new())?.score() {
                return Ok(score);
            }
        }
    }
    // Unlike `solve`, this spends nothing on the best line.
    Ok(solver.solve_within(position, Bounds::ANY, &Query::new())?.lower)
}

fn complain(cause: impl std::fmt::Display, status: u8) -> u8 {
    eprintln!("error: {cause}");
    status
}
