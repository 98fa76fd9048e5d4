//! The wording of the mistakes in a rules file.

use std::fmt::Display;

use bestmove_analysis::Mistake;

pub(super) type Result<T> = std::result::Result<T, Mistake>;

pub(super) fn mistake(line: impl Into<Option<usize>>, cause: impl Display) -> Mistake {
    Mistake { line: line.into(), cause: cause.to_string() }
}

/// A user's word, fit to be shown in a message.
pub(super) fn quoted(word: &str) -> String {
    const MOST_SHOWN: usize = 40;
    let shown: String = word.chars().take(MOST_SHOWN).collect();
    format!("`{}{}`", shown.escape_debug(), if shown.len() < word.len() { "..." } else { "" })
}

/// Says that `word` is no `sort` of word, and names the nearest of the `known`, or else them all.
pub(super) fn unknown(sort: &str, word: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 24;
    let plain: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let distance = |other: &str| strsim::osa_distance(&plain, other);
    let nearest = known.iter().min_by_key(|it| distance(it));
    let advice = match nearest.filter(|it| 2 * distance(it) < it.len().max(plain.len())) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.len() > MOST_LISTED => {
            format!("give {}, ...", known[..MOST_LISTED].join(", "))
        }
        None => format!("give one of {}", known.join(", ")),
    };
    format!("unknown {sort} {}: {advice}", quoted(word))
}
