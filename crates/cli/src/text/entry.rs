//! Where a game came from, and what was assumed of it.

use bestmove_analysis::files::Entry;

use crate::system::output;

pub(crate) fn place_in(entry: &Entry, file: &str) -> String {
    format!("{}, {}", output::printable(file), entry.place)
}

/// Tells the user what was assumed. `file` is its name, if there is one.
pub(crate) fn show_notes(entry: &Entry, file: Option<&str>) {
    for note in &entry.notes {
        let place = file.map_or("note".to_owned(), |file| place_in(entry, file));
        output::note(format_args!("{place}: {}", output::printable(note)));
    }
}
