//! Writing that never panics, and keeps colour only on a terminal that wants it.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
use bestmove_analysis::words::is_unprintable;
use serde::Serialize;

use super::host;
use super::style::{BAD, paint};

/// Prints `text` and a newline on standard output.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    to_stdout(&format!("{text}\n"))
}

/// Writes `text` to standard output at once.
pub fn to_stdout(text: &str) -> anyhow::Result<()> {
    let write = |mut stdout: Box<dyn Write>, text: &str| {
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    };
    // A stream that strips colours makes a write of each piece between them.
    let written = if let Some(host) = host::current() {
        host.print(&strip_str(text).collect::<String>())
    } else if !text.contains('\x1B') {
        write(Box::new(io::stdout().lock()), text)
    } else if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
        write(Box::new(io::stdout().lock()), &strip_str(text).collect::<String>())
    } else {
        write(Box::new(anstream::stdout().lock()), text)
    };
    written.context("cannot write to standard output")
}

/// Prints one line of JSON on standard output.
pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    print(json_text(value)?)
}

/// JSON escapes the first control characters by itself. A name from a file may have worse.
pub fn json_text(value: &impl Serialize) -> anyhow::Result<String> {
    let text = serde_json::to_string(value)?;
    let escape = |c: char| {
        if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    Ok(if text.is_ascii() { text } else { text.chars().map(escape).collect() })
}

/// Prints `text` and a newline on standard error.
pub fn note(text: impl Display) {
    to_stderr(&format!("{text}\n"));
}

/// Writes `text` to standard error. If that fails, there is nowhere left to say so.
pub fn to_stderr(text: &str) {
    match host::current() {
        Some(host) => host.note(&strip_str(text).collect::<String>()),
        None => _ = anstream::stderr().write_all(text.as_bytes()),
    }
}

/// Prints an error message. It may quote the input, so control characters are escaped.
pub fn error(message: impl Display) {
    note(format_args!("{} {}", paint(BAD, "error:"), printable(&message.to_string())));
}

/// `text` with its control characters and direction marks escaped, so that it stays one harmless
/// line.
pub fn printable(text: &str) -> String {
    if !text.contains(is_unprintable) {
        return text.to_owned();
    }
    let escape =
        |c: char| if is_unprintable(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}
