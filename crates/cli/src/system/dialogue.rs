//! Questions and answers: with line editing on a terminal, and plainly from a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::Context;
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::system::status::bad_input;
use crate::system::{host, output};

/// No move is this long, so input that is must be the wrong file.
const MOST_LINE_BYTES: usize = 1 << 20;

/// The user pressed Ctrl-C.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Questions to a person at the terminal, or to a script.
#[derive(Debug)]
pub struct Dialogue {
    editor: Option<DefaultEditor>,
    /// Standard output is kept for JSON.
    is_on_stderr: bool,
}

impl Dialogue {
    /// It speaks on standard output, or on standard error where that holds JSON.
    pub fn new(is_on_stderr: bool) -> Self {
        let config =
            Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm).build();
        let has_terminal = host::current().is_none() && io::stdin().is_terminal();
        let editor = has_terminal.then(|| DefaultEditor::with_config(config).ok());
        Self { editor: editor.flatten(), is_on_stderr }
    }

    /// Prints `text` and a newline.
    pub fn say(&self, text: impl Display) -> anyhow::Result<()> {
        self.write(&format!("{text}\n"))
    }

    fn write(&self, text: &str) -> anyhow::Result<()> {
        if self.is_on_stderr {
            output::to_stderr(text);
            return Ok(());
        }
        output::to_stdout(text)
    }

    /// The answer without the spaces around it, or `None` at the end of input.
    pub fn ask(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        let line = match self.editor.as_mut().map(|editor| editor.readline(prompt)) {
            None if let Some(host) = host::current() => host.ask(prompt)?,
            None => self.read_piped(prompt)?,
            Some(Ok(line)) => Some(line),
            Some(Err(ReadlineError::Eof)) => None,
            Some(Err(ReadlineError::Interrupted)) => return Err(Interrupted.into()),
            Some(Err(ReadlineError::Io(error))) if error.kind() == io::ErrorKind::InvalidData => {
                Some(char::REPLACEMENT_CHARACTER.into())
            }
            Some(Err(error)) => return Err(error).context("cannot read from the terminal"),
        };
        let is_padding = |c: char| c.is_whitespace() || c == '\u{FEFF}';
        Ok(line.map(|line| line.trim_matches(is_padding).to_owned()))
    }

    /// Echoes the answer, so that the output reads as it would on a terminal.
    fn read_piped(&self, prompt: &str) -> anyhow::Result<Option<String>> {
        self.write(prompt)?;
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(MOST_LINE_BYTES as u64).read_until(b'\n', &mut bytes);
        let length = read.context("cannot read standard input")?;
        if length == MOST_LINE_BYTES {
            return Err(bad_input("standard input", "a line is over 1 MiB; give one move a line"));
        }
        let line = String::from_utf8_lossy(&bytes).into_owned();
        self.say(output::printable(line.trim()))?;
        Ok((length > 0).then_some(line))
    }
}
