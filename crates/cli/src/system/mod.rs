//! The process's dealings with its terminal.

pub mod dialogue;
pub mod host;
pub mod interrupt;
mod margin;
pub mod output;
pub mod progress;
pub mod status;
pub(crate) mod style;
