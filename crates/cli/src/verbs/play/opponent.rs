//! One game in the terminal: the person's moves and commands, and the computer's replies.

use bestmove_analysis::report::Report;
use bestmove_analysis::view::Finish;
use bestmove_analysis::words::count;
use bestmove_analysis::{Analyst, Level, Limits, Listing, Replay, Request};
use bestmove_solver_core::Side;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::save::Saver;
use crate::system::dialogue::{Dialogue, Interrupted};
use crate::system::interrupt::Interrupt;
use crate::system::output::printable;
use crate::system::status::Status;
use crate::system::style::{STRONG, UNSURE, paint};
use crate::text::picture;
use crate::text::report::{move_table, value_words};
use crate::text::table::wrap;
use crate::verbs::solve::{show_note, watch};

/// More legal moves than this are not listed.
const MOST_LISTED: usize = 100;

const COMMANDS: &str = "\
hint   the value of every move
undo   take back your last move, and the reply
save   write the game to a new file, such as: save club.pgn, or save club.sgf
board  show the position again
help   this text
quit   leave, as Ctrl-D does";

pub(super) const REPETITION_RULE: &str = "\
A game is drawn when a position stands for the third time, with the same side to move.
So hints and replies count a position that has stood twice as a draw.";

/// The computer, across the board from a person. Its replies and its hints share their tables.
pub(super) struct Opponent<'a> {
    pub(super) listing: &'a Listing,
    pub(super) analyst: Box<dyn Analyst>,
    pub(super) level: Level,
    pub(super) hint_limits: Limits,
    pub(super) seeds: ChaCha8Rng,
    pub(super) dialogue: Dialogue,
}

/// What a person did with a turn.
enum Choice {
    Moved,
    Undo,
    Quit,
}

impl Opponent<'_> {
    /// Plays `game` to its end against the side `person`, unless that person leaves.
    pub(super) fn play(
        &mut self,
        game: &mut dyn Replay,
        person: Side,
        saver: &mut Saver,
    ) -> anyhow::Result<Option<Finish>> {
        if game.side() != person {
            // The computer's opening move makes sense only after the board.
            self.dialogue.say(format_args!("\n{}\n", picture::draw(self.listing, game, &[])))?;
        }
        // How many moves came before each of the person's.
        let mut own_moves = Vec::new();
        while game.finish().is_none() {
            let plies = game.plies();
            if game.side() != person {
                self.reply(game)?;
                continue;
            }
            match self.converse(game, !own_moves.is_empty(), saver)? {
                Choice::Moved => own_moves.push(plies),
                Choice::Undo => {
                    game.truncate(own_moves.pop().unwrap_or(plies));
                    let moves = count((plies - game.plies()) as u64, "move");
                    self.dialogue.say(format_args!("Took back {moves}."))?;
                }
                Choice::Quit => break,
            }
        }
        Ok(game.finish())
    }

    fn reply(&mut self, game: &mut dyn Replay) -> anyhow::Result<()> {
        let seed = self.seeds.random();
        let (mv, doubt) = match game.slip(&self.level, seed) {
            Some(mv) => (mv, String::new()),
            None => {
                let mut request = Request::reply(self.level.limits, seed);
                request.line_limit = 0;
                let report = self.think(game, &request)??;
                let doubt = (!report.exact).then(|| paint(UNSURE, " (an estimate)"));
                (report.best_move.unwrap_or_default(), doubt.unwrap_or_default())
            }
        };
        let words = paint(STRONG, game.describe_move(&mv));
        self.dialogue.say(format_args!("Computer: {words}{doubt}"))?;
        Ok(game.play(&mv)?)
    }

    fn think(
        &mut self,
        game: &dyn Replay,
        request: &Request,
    ) -> Result<anyhow::Result<Report>, Interrupted> {
        let interrupt = Interrupt::catch();
        let report = watch(self.listing, &mut *self.analyst, game, request, interrupt.control());
        report.iter().for_each(show_note);
        if interrupt.status() == Status::Interrupted { Err(Interrupted) } else { Ok(report) }
    }

    fn converse(
        &mut self,
        game: &mut dyn Replay,
        can_undo: bool,
        saver: &mut Saver,
    ) -> anyhow::Result<Choice> {
        let side = self.listing.sides.as_ref().map(|names| format!(" as {}", names[game.side()]));
        let prompt = format!("Your move{}> ", side.unwrap_or_default());
        self.show(game)?;
        while let Some(answer) = self.dialogue.ask(&prompt)? {
            // A move comes first, since a rules file may give a point any name.
            let Err(objection) = game.play(&answer) else { return Ok(Choice::Moved) };
            let text = match answer.to_lowercase().as_str() {
                "" => continue,
                "quit" | "q" | "exit" => break,
                "undo" if can_undo => return Ok(Choice::Undo),
                "undo" => "You have no move to take back.".to_owned(),
                "hint" => self.hint(game)?,
                "board" => {
                    self.show(game)?;
                    continue;
                }
                "help" | "?" => {
                    format!("{}\n\n{REPETITION_RULE}\n\n{COMMANDS}", self.listing.move_help)
                }
                _ if let Some(told) = saver.obey(&answer, game) => told,
                _ => printable(&format!("Illegal move '{answer}': {objection}.")),
            };
            self.dialogue.say(text)?;
        }
        Ok(Choice::Quit)
    }

    fn show(&self, game: &dyn Replay) -> anyhow::Result<()> {
        let view = game.view(MOST_LISTED);
        let legal: Vec<_> = view.legal.iter().map(|it| it.name.as_str()).collect();
        let names = legal.iter().copied().chain((!view.legal_complete).then_some("..."));
        let board = picture::draw(self.listing, game, &legal);
        self.dialogue.say(format_args!("\n{board}\n\n{}", wrap("Legal moves:", names)))
    }

    fn hint(&mut self, game: &dyn Replay) -> Result<String, Interrupted> {
        let (mut request, unit) = (Request::default(), self.listing.unit());
        (request.limits, request.must_move) = (self.hint_limits, true);
        request.all_moves = game.has_at_most(Request::MOST_MOVES);
        Ok(match self.think(game, &request)? {
            Ok(report) => move_table(&report, unit).unwrap_or_else(|| {
                let best = game.describe_move(report.best_move.as_deref().unwrap_or_default());
                format!("Value: {}. One best move: {best}", value_words(&report.value, unit))
            }),
            Err(error) => format!("There is no hint ({error:#})."),
        })
    }
}
