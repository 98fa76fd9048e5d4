//! A line of progress on the terminal, which leaves nothing behind.

use std::sync::{Mutex, MutexGuard};

use console::Term;

use super::threads::lock;

const FRAMES: [char; 4] = ['|', '/', '-', '\\'];

/// A terminal echoes Ctrl-C as `^C`. If two of them made the line wrap, it could not be erased.
const SPARE_COLUMNS: usize = 5;

/// Whether the line is on the screen. The lock is held while it is drawn or erased.
fn is_shown() -> MutexGuard<'static, bool> {
    static IS_SHOWN: Mutex<bool> = Mutex::new(false);
    lock(&IS_SHOWN)
}

/// Whether standard error is a terminal that can redraw a line.
pub(super) fn is_possible() -> bool {
    Term::stderr().is_term() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub(super) fn draw(step: usize, text: &str) {
    let mut is_shown = is_shown();
    let (_, columns) = Term::stderr().size();
    replace_line(&line(step, text, columns.into()));
    *is_shown = true;
}

/// Erases the line. None is drawn again while the result lives.
pub(super) fn erase() -> impl Sized {
    let mut is_shown = is_shown();
    if std::mem::take(&mut *is_shown) {
        replace_line("");
    }
    is_shown
}

fn line(step: usize, text: &str, columns: usize) -> String {
    let symbols = [FRAMES[step % FRAMES.len()], ' '].into_iter().chain(text.chars());
    symbols.take(columns.saturating_sub(SPARE_COLUMNS)).collect()
}

/// Progress that cannot be shown is no error.
fn replace_line(text: &str) {
    let terminal = Term::buffered_stderr();
    let _ = terminal.clear_line().and(terminal.write_str(text)).and(terminal.flush());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_echo_of_ctrl_c_fits_on_the_line() {
        assert_eq!(line(5, "3 s", 80), "/ 3 s");
        assert!(line(0, &"9".repeat(100), 40).len() + "^C^C".len() < 40);
    }
}
