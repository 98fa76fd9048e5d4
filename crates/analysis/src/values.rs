//! Parsers for the limits that a person gives as text. Each error says what would be right.

use std::time::Duration;

use crate::words::whole;

/// More threads than any one machine has cores.
const MOST_THREADS: usize = 1024;

/// A number of threads.
pub fn threads(text: &str) -> Result<usize, String> {
    whole(1..=MOST_THREADS)(text)
}

/// A time above 0.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds above 0, such as 5 or 0.5")
}

/// A size such as `512M`.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    let bytes = bytes.ok().filter(|&bytes| bytes > 0 && !text.contains('-'));
    bytes.ok_or("give a size above 0, such as 512M or 8G")
}
