//! Answers, for people.

pub(crate) mod cell;
pub mod chart;
pub(crate) mod entry;
pub mod picture;
pub(crate) mod report;
pub mod table;
