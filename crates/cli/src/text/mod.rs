//! Answers, for people.

pub(crate) mod cell;
pub(crate) mod chart;
pub(crate) mod entry;
pub(crate) mod picture;
pub(crate) mod report;
pub(crate) mod table;
