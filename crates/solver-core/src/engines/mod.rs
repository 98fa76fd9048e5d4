//! The four ways to find a value, and what they share in turning one into a [`Solution`].
//!
//! [`Solution`]: crate::Solution

pub(crate) mod alphabeta;
mod folding;
pub(crate) mod line;
pub(crate) mod memo;
pub(crate) mod probing;
pub(crate) mod retrograde;
pub(crate) mod solution;
pub(crate) mod theory;
