//! Othello's own players in a match: each evaluation, and other programs.

mod gtp;
mod nboard;
mod peer;
mod searcher;

use std::time::Duration;

use bestmove_analysis::{Limits, Playable, Replay};
use bestmove_games::othello::{Evaluation, Othello, Position, Rules};
use bestmove_solver_core::Notation;
use clap::Args;
use gtp::GtpPlayer;
use nboard::NboardPlayer;
use peer::Peer;
use searcher::Searcher;

use crate::args::values;
use crate::contest::{self, Contestant, Guests, Player, Terms};
use crate::plugin::Verb;
use crate::system::status::bad_input;

const DEFAULT_LIMITS: Limits = Limits::new(None, Some(4));
/// The protocol has no time for a move, and some programs will not play without a depth.
const DEFAULT_NBOARD_DEPTH: u32 = 10;
/// An outside program may take this long over an answer, and five times `--time` on top.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// An opening has one random ply for so many squares: 8 plies on 8x8.
const SQUARES_PER_OPENING_PLY: usize = 8;

const EVALUATIONS: [Evaluation; 4] =
    [Evaluation::Discs, Evaluation::Corners, Evaluation::Patterns, Evaluation::Best];

const HELP: &str = "\
Othello's own players, and examples:
  discs, corners, patterns, best: the search with that evaluation, by default to --depth 4
  gtp:COMMAND, nboard:COMMAND: another program

  bestmove othello match corners discs --games 200 --depth 4
  bestmove othello match best 'gtp:gtp-rhino --level=4' --time 0.1";

pub(super) const VERB: Verb = Verb::new::<GuestArgs>("match", contest::ABOUT, |call| {
    contest::run(call, &call.args::<GuestArgs>()?)
})
.on_position(&[])
.arguments(|command, listing| {
    let command = GuestArgs::augment_args(contest::arguments(command, listing));
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    command.after_help(format!("{help}\n\n{HELP}"))
});

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Other programs")]
struct GuestArgs {
    /// How far an NBoard program looks ahead [default: as the others, or 10 with --time alone]
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    nboard_depth: Option<u32>,
    /// Give up on an outside program that takes longer over an answer [default: 10 plus 5 times --time]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
}

impl Guests for GuestArgs {
    fn names(&self) -> &[&str] {
        &["discs", "corners", "patterns", "best", "gtp:COMMAND", "nboard:COMMAND"]
    }

    fn named(&self, name: &str, start: &dyn Replay) -> anyhow::Result<Option<Box<dyn Contestant>>> {
        let (game, record) = (rules_of(start)?, start.record());
        let (kind, command) = name.split_once(':').unwrap_or_default();
        let protocol = match kind.to_ascii_lowercase().as_str() {
            "gtp" => Protocol::Gtp,
            "nboard" => Protocol::Nboard,
            _ => {
                let is_named = |it: &Evaluation| it.to_string().eq_ignore_ascii_case(name);
                let evaluation = EVALUATIONS.into_iter().find(is_named);
                return Ok(evaluation.map(|evaluation| Box::new(Own { game, evaluation }) as _));
            }
        };
        // A path on Windows is full of what a shell takes for escapes.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let cause = match shlex::split(&command).filter(|words| !words.is_empty()) {
            None => format!("give a command after {kind}:, with its quotes closed"),
            _ if game.rules() != Rules::Standard || game.rows() != game.columns() => {
                format!("{} knows only standard rules on a square board", protocol.name())
            }
            _ if protocol == Protocol::Gtp && record.position.is_some() => {
                "GTP cannot set up a position; give the moves that lead to it".to_owned()
            }
            Some(words) => {
                let name = name.to_owned();
                return Ok(Some(Box::new(Program { name, protocol, words, game, args: *self })));
            }
        };
        Err(bad_input(name, cause))
    }

    fn opening(&self, start: &dyn Replay) -> usize {
        rules_of(start).map_or(0, |game| game.rows() * game.columns() / SQUARES_PER_OPENING_PLY)
    }
}

fn rules_of(replay: &dyn Replay) -> anyhow::Result<Othello> {
    Ok(Othello::with_options(&replay.record().options)?)
}

fn position_of(game: &Othello, replay: &dyn Replay) -> anyhow::Result<Position> {
    Ok(game.parse_position(&replay.subject().position)?)
}

/// Our search, with one of its evaluations.
struct Own {
    game: Othello,
    evaluation: Evaluation,
}

impl Contestant for Own {
    fn enter<'a>(&'a self, terms: &'a Terms<'_>) -> anyhow::Result<Box<dyn Player + 'a>> {
        Ok(Box::new(Searcher::new(self.game, self.evaluation, terms)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Protocol {
    Gtp,
    Nboard,
}

impl Protocol {
    fn name(self) -> &'static str {
        match self {
            Self::Gtp => "GTP",
            Self::Nboard => "NBoard",
        }
    }
}

/// Another program. A thread keeps one process for all its games.
struct Program {
    name: String,
    protocol: Protocol,
    words: Vec<String>,
    game: Othello,
    args: GuestArgs,
}

impl Contestant for Program {
    fn enter<'a>(&'a self, terms: &'a Terms<'_>) -> anyhow::Result<Box<dyn Player + 'a>> {
        let (Limits { time, depth, .. }, game) = (terms.limits.or(DEFAULT_LIMITS), self.game);
        let usual = DEFAULT_TIMEOUT.saturating_add(time.unwrap_or_default().saturating_mul(5));
        let peer = Peer::start(&self.words, self.args.timeout.unwrap_or(usual), terms.control)
            .map_err(|why| bad_input(&self.name, format_args!("cannot start it: {why}")))?;
        let depth = self.args.nboard_depth.or(depth).unwrap_or(DEFAULT_NBOARD_DEPTH);
        Ok(match self.protocol {
            Protocol::Gtp => Box::new(GtpPlayer::new(peer, game, time)),
            Protocol::Nboard => Box::new(NboardPlayer { peer, game, depth }),
        })
    }

    fn is_outside(&self) -> bool {
        true
    }
}
