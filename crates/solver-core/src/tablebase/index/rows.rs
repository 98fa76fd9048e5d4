use super::{Solved, Verdict};

/// The bulk view of a group of subspaces, which keeps the work on each row in the CPU's cache.
///
/// A subspace is cut into rows of equal width, in the order of its slots. Each row has as many
/// *sources*: positions of the partner subspace, all of whose moves within the group lead into
/// this row. Every position of the group is a source of at least one row. On a board, a row is all
/// positions with the same pieces for the player to move, and its sources are the same boards with
/// the other player to move.
///
/// Turns must alternate, and a player with no move must lose. A position has at most 254 moves.
pub trait Rows: Sync {
    /// The slots in a row of `subspace`, and the number of its sources.
    fn width(&self, subspace: usize) -> usize;

    /// The subspace to which the sources of `subspace` belong.
    fn partner(&self, subspace: usize) -> usize;

    /// For each source, sets the number of its `moves` into the row, and the best verdict that it
    /// can get by leaving the group. All `exits` start as [`Verdict::LOST`], which no move gives.
    fn open(&self, row: Row, solved: &Solved<'_>, moves: &mut [u8], exits: &mut [Verdict]);

    /// Appends the place in the row of each of these [`Address::token`]s.
    fn columns(&self, row: Row, tokens: &[u32], columns: &mut Vec<u32>);

    /// Appends the source of each move that leads to one of these positions in the row.
    fn unmove(&self, row: Row, tokens: &[u32], sources: &mut Vec<u32>);

    /// Appends the address of each of these sources in the partner subspace, spare copies included.
    /// Mirror images in a row are decided in the same round, so one of them may stand for all.
    fn locate(&self, row: Row, sources: &[u32], addresses: &mut Vec<Address>);

    /// The columns of the row that are spare copies of others.
    fn spare_columns(&self, row: Row) -> Vec<u32>;
}

/// One of the [`Rows`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its subspace.
    pub subspace: usize,
    /// Its number there, from 0.
    pub number: u32,
}

/// A position among the [`Rows`] of a subspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// The number of its row.
    pub row: u32,
    /// Its name within the row, in whatever form is quickest for the game.
    pub token: u32,
}
