//! The four ways to find a value, what they share in turning one into a [`Solution`], and the tree
//! search that guesses one.
//!
//! [`Solution`]: crate::Solution

pub(crate) mod alphabeta;
mod folding;
pub(crate) mod line;
pub(crate) mod mcts;
pub(crate) mod memo;
pub(crate) mod probing;
pub(crate) mod retrograde;
pub(crate) mod solution;
pub(crate) mod theory;
