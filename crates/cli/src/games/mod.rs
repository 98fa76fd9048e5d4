//! One module a game: its arguments, its picture and its own verbs.

pub(crate) mod nim;
pub(crate) mod takeaway;

/// A row of so many counters in fives, or nothing if it would not fit a line.
fn counters(number: u64) -> String {
    const MOST_DRAWN: u64 = 50;
    let drawn = if number <= MOST_DRAWN { number } else { 0 };
    (0..drawn).map(|index| if index % 5 == 0 { " o" } else { "o" }).collect()
}
