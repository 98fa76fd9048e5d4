//! The process's dealings with its machine and terminal.

pub(crate) mod interrupt;
pub(crate) mod memory;
pub(crate) mod output;
pub(crate) mod progress;
mod spinner;
pub(crate) mod style;
pub(crate) mod threads;
