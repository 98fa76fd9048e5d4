//! Lists and counts, laid out in columns.

use bestmove_analysis::words::digits;

/// Text is wrapped to so many columns.
const WIDTH: usize = 80;

/// A table of counts, each with its share of their sum.
pub fn shares(rows: &[(&str, u64)]) -> String {
    let total: u64 = rows.iter().map(|&(_, number)| number).sum();
    let label_width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let number_width = digits(total).len();
    let row = |&(label, number): &(&str, u64)| {
        let percent = 100.0 * number as f64 / total.max(1) as f64;
        let number = digits(number);
        format!("  {label:label_width$}  {number:>number_width$}  {percent:6.2}%")
    };
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

/// The words after `label`, on as many lines as they need, all indented alike.
pub fn wrap(label: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = label.to_owned();
    let mut column = label.len();
    for word in words {
        let word = word.as_ref();
        if column > label.len() && column + 1 + word.len() > WIDTH {
            text += "\n";
            text += &" ".repeat(label.len());
            column = label.len();
        }
        text += " ";
        text += word;
        column += 1 + word.len();
    }
    text
}
