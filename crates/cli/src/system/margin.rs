//! The terminal, a few columns narrower than it is.
//!
//! indicatif fills its line, and a terminal echoes Ctrl-C as `^C`. If that made the line wrap, the
//! spinner could not be erased.

use std::io;

use console::Term;
use indicatif::TermLike;

const SPARE_COLUMNS: u16 = 5;

#[derive(Debug)]
pub(super) struct WithMargin(pub(super) Term);

macro_rules! as_the_terminal {
    ($($method:ident($($argument:ident: $kind:ty)?))*) => {$(
        fn $method(&self $(, $argument: $kind)?) -> io::Result<()> {
            TermLike::$method(&self.0 $(, $argument)?)
        }
    )*};
}

impl TermLike for WithMargin {
    fn width(&self) -> u16 {
        self.0.width().saturating_sub(SPARE_COLUMNS).max(1)
    }

    as_the_terminal! {
        move_cursor_up(n: usize) move_cursor_down(n: usize) move_cursor_right(n: usize)
        move_cursor_left(n: usize) write_line(text: &str) write_str(text: &str) clear_line() flush()
    }
}
