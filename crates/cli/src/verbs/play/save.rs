//! The command `save`.

use std::ffi::OsString;
use std::path::Path;

use bestmove_analysis::export::Export;
use bestmove_analysis::files::Entry;
use bestmove_analysis::{Error, Replay};
use bestmove_solver_core::Side;

use crate::system::output::printable;

/// Saves one game. It replaces no file but those that it wrote itself.
pub(super) struct Saver {
    person: Side,
    written: Vec<String>,
}

impl Saver {
    pub(super) fn new(person: Side) -> Self {
        Self { person, written: Vec::new() }
    }

    /// What to tell the person, if `answer` is this command.
    pub(super) fn obey(&mut self, answer: &str, game: &dyn Replay) -> Option<String> {
        let (command, name) = answer.split_once(char::is_whitespace).unwrap_or((answer, ""));
        let told = command.eq_ignore_ascii_case("save").then(|| self.save(name.trim(), game))?;
        Some(printable(&match told {
            Ok(name) => format!("Saved as {name}."),
            Err(error) => format!("Not saved ({error})."),
        }))
    }

    fn save(&mut self, name: &str, game: &dyn Replay) -> Result<String, Error> {
        let mut sheet = Entry::new(game.branch()).sheet();
        let player = |side| if side == self.person { "Human" } else { "bestmove" }.to_owned();
        sheet.heading.players = Some(Side::BOTH.map(player));
        let is_free = |name: &String| !Path::new(name).exists();
        let mut numbered = (1..).map(|number| format!("{}-{number}.pgn", sheet.game));
        let name = match name.trim_matches(['"', '\'']) {
            "" => {
                self.written.last().cloned().or_else(|| numbered.find(is_free)).unwrap_or_default()
            }
            name => name.to_owned(),
        };
        if !is_free(&name) && !self.written.contains(&name) {
            return Err(Error::bad_input(name, "there is such a file already; give another name"));
        }
        let mut export = Export::new(&name, OsString::from(&name).into())?;
        export.add(&sheet)?;
        export.finish()?;
        self.written.push(name.clone());
        Ok(name)
    }
}
