//! The process's dealings with its terminal.

pub(crate) mod dialogue;
pub(crate) mod interrupt;
mod margin;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod status;
pub(crate) mod style;
