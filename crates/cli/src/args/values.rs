//! Parsers for the values of options. Each error says what would be right.

pub use bestmove_analysis::values::{bytes, seconds, threads};
pub use bestmove_analysis::words::whole;

/// A seed for a run that was given none: small enough to be typed again, and to survive any JSON
/// reader.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}
