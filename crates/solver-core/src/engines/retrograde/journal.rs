//! What a walk writes down as it goes, so that another can go on from there.
//!
//! It holds no states, which need not have a written form. The walk finds them again by playing
//! one move for each.

use crate::model::{Error, Score};

/// What was found out about one position.
pub(crate) struct Entry<'a> {
    pub(crate) exit: Option<Score>,
    /// How many edges it has, and those, unless there was no room for them.
    pub(crate) count: usize,
    pub(crate) edges: &'a [u32],
    /// The places of the moves that were the first to reach a position.
    pub(crate) firsts: &'a [u32],
}

pub(crate) trait Journal {
    /// The next entry that an earlier walk wrote.
    fn read(&mut self) -> Result<Option<Entry<'_>>, Error>;

    /// Adds an entry, once all are read.
    fn write(&mut self, entry: &Entry<'_>) -> Result<(), Error>;

    /// The error for an entry that the rules do not bear out.
    fn misfit(&self) -> Error;
}
