//! Where a game came from, and what was assumed of it.

use bestmove_analysis::files::{Entry, Origin};

use crate::system::output;

/// The file and the line, if there is a file.
pub(crate) fn place(origin: &Origin) -> Option<String> {
    Some(format!("{}, {}", output::printable(origin.file.as_deref()?), origin.place))
}

/// What a file calls a game: its name, its players and its event, each after a separator.
pub(crate) fn heading(entry: &Entry) -> String {
    let players =
        entry.heading.players.as_ref().map(|[first, second]| format!("{first} against {second}"));
    let parts = [&entry.heading.name, &players, &entry.heading.event].into_iter().flatten();
    parts.map(|part| format!("; {}", output::printable(part))).collect()
}

/// Tells the user what was assumed.
pub(crate) fn show_notes(entry: &Entry) {
    for note in &entry.heading.notes {
        let place = place(&entry.origin).unwrap_or_else(|| "note".to_owned());
        output::note(format_args!("{place}: {}", output::printable(note)));
    }
}
