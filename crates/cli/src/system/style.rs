//! The colours. Text may always hold them: `output` strips them where they do not belong.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const UNSURE: Style = AnsiColor::Yellow.on_default();
/// The pieces of the player who starts, and of the other.
pub(crate) const SIDES: [Style; 2] =
    [AnsiColor::Cyan.on_default().bold(), AnsiColor::Magenta.on_default().bold()];

/// `text` in `style`.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
