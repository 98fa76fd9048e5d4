//! Numbers and lists, as people read and write them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use unit_prefix::NumberPrefix;

/// A number with commas between its thousands.
pub fn digits(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", digits(thousands), number % 1000),
    }
}

/// A count and its noun: `1 ply`, `1,200 plies`.
pub fn count(number: u64, noun: &str) -> String {
    let digits = digits(number);
    let is_consonant = |letter: char| !"aeiou".contains(letter);
    match noun.strip_suffix('y').filter(|stem| stem.ends_with(is_consonant)) {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{digits} {stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => {
            format!("{digits} {noun}es")
        }
        None => format!("{digits} {noun}s"),
    }
}

/// A size such as `1.50 GiB`.
pub fn bytes(bytes: u64) -> String {
    match NumberPrefix::binary(bytes as f64) {
        NumberPrefix::Standalone(bytes) => format!("{bytes} B"),
        NumberPrefix::Prefixed(prefix, number) => format!("{number:.2} {prefix}B"),
    }
}

/// A time in the largest unit of which it has about two or more.
pub fn roughly(time: Duration) -> String {
    let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let fitting = units.into_iter().find(|(seconds, _)| time.as_secs_f64() >= 1.5 * seconds);
    let (seconds, unit) = fitting.unwrap_or((1.0, "second"));
    count((time.as_secs_f64() / seconds).round() as u64, unit)
}

/// An estimate between a loss and a win, as the chance to win: `62%`. A draw counts half.
pub fn chance(estimate: f32) -> Option<String> {
    (estimate.abs() < 1.0)
        .then(|| format!("{}%", (50.0 + 50.0 * estimate).round().clamp(1.0, 99.0)))
}

/// The JSON field `seconds`, to the microsecond.
pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// The items of a list with spaces or commas in it.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// Whether `symbol` would act on a terminal, reorder the text about it, or make XML ill-formed.
pub fn is_unprintable(symbol: char) -> bool {
    let is_directional = matches!(symbol, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    symbol.is_control() || is_directional || matches!(symbol, '\u{FFFE}' | '\u{FFFF}')
}

/// `text` as the content of an HTML or XML element.
pub fn markup(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(symbol)),
        _ if symbol != '\n' && is_unprintable(symbol) => symbol.escape_default().to_string(),
        _ => symbol.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A parser for the whole numbers in `range`. Its error says what would be right.
pub fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_commas_and_plurals() {
        let counts = [(1, "ply"), (1_002_003, "ply"), (2, "day"), (0, "box"), (1000, "loss")];
        let words = counts.map(|(number, noun)| count(number, noun));
        assert_eq!(words, ["1 ply", "1,002,003 plies", "2 days", "0 boxes", "1,000 losses"]);
    }
}
