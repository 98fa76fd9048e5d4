//! The words that people and apps put about a game: `Tiger: f5d6c3`, `Black: Ann`, `35-29`.

use super::dialect::Looks;
use super::draft::Names;
use super::ending::is_ending;
use super::movetext::main_line;
use super::tags::key;

/// Fields that a shared game comes with.
const FIELDS: [&str; 13] = [
    "black", "white", "result", "score", "winner", "date", "time", "event", "site", "round",
    "players", "opponent", "opening",
];
/// Labels that only say what follows.
const LABELS: [&str; 6] = ["moves", "movelist", "transcript", "game", "kifu", "position"];

/// A line that has words before or after its record.
pub(super) struct Labelled<'a> {
    pub(super) record: &'a str,
    /// `None` for a label such as `Moves:`, with which an app shares a game in a message.
    pub(super) name: Option<&'a str>,
}

/// Whether it is too long, or too well spelt, to be a mistyped move.
fn is_word(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z'])
        || word.chars().filter(|c| c.is_alphabetic()).count() > 2
        || !word.is_ascii()
}

/// Parts `text` into a record and its name. A mistyped move must not pass for a name, so only a
/// clear gap parts them, or any space beside moves that are written without spaces.
pub(super) fn split<'a>(text: &'a str, dialect: &dyn Looks) -> Option<Labelled<'a>> {
    const MOST_GAPS: usize = 400;
    let is_gap = |symbol: char| symbol.is_whitespace() || ":=|-–\"(),".contains(symbol);
    let count = |text: &str| {
        let counts: Vec<_> =
            main_line(text).into_iter().map(|it| dialect.count_moves(it)).collect();
        let is_moves = counts.first() > Some(&0) && !counts.windows(2).any(|pair| pair == [0, 0]);
        if is_moves { counts.into_iter().sum() } else { 0 }
    };
    let without_moves = |text: &'a str| -> Vec<_> {
        let has_move =
            |word: &str| !word.contains(':') && dialect.count_moves(word.trim_matches(is_gap)) > 0;
        text.split_whitespace().filter(|word| !has_move(word)).collect()
    };
    let is_name = |text: &'a str| {
        let words = || text.split(is_gap).filter(|word| !word.is_empty());
        let counts: Vec<_> = words().map(|word| dialect.count_moves(word)).collect();
        counts.first() == Some(&0)
            && !counts.iter().any(|&count| count > 1)
            && !counts.windows(2).any(|pair| pair[0] > 0 && pair[1] > 0)
            && words().any(is_word)
            && !matches!(key(text).as_str(), "black" | "white")
            && dialect.is_prose(&without_moves(text).join(" "))
    };
    let gaps = text.match_indices([' ', '\t', ':', '=']).take(MOST_GAPS);
    gaps.into_iter().find_map(|(at, mark)| {
        let (before, after) = (text[..at].trim_end(), text[at + 1..].trim_start());
        let gap = &text[before.len()..text.len() - after.len()];
        let is_clear = gap != " " || after.starts_with(['-', '–', '|', '(', '"', '=']);
        let is_glued = |text: &str| !text.contains(' ') && count(text) > 1;
        let is_label = || is_clear && LABELS.contains(&key(before).as_str());
        if is_name(before) {
            let record = after.trim_start_matches(['=', '|', ' ', '\t']);
            let record = record.strip_prefix("- ").unwrap_or(record);
            let record = match record.strip_prefix('(') {
                Some(inner) => inner.strip_suffix(')')?,
                None => record,
            };
            let least = if is_label() { 1 } else { 2 };
            let is_position = || (is_label() || record.len() > 8) && dialect.is_position(record);
            let is_record = if is_clear {
                count(record) >= least || is_position()
            } else {
                is_glued(record.split(' ').next()?)
            };
            return is_record.then(|| Labelled { record, name: (!is_label()).then_some(before) });
        }
        let name = after.trim_start_matches(['-', '–', '|', '=', ' ']).trim_matches('"');
        let is_record = if is_clear {
            count(before) > 0 || dialect.is_position(before)
        } else {
            is_glued(before)
        };
        let name = name.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(name);
        (is_record && mark != ":" && is_name(name))
            .then_some(Labelled { record: before, name: Some(name) })
    })
}

/// Whether a line of prose is a field or a result. A player's name goes into `heading`.
pub(super) fn take_remark(text: &str, heading: &mut Names) -> bool {
    let field = text.split_once(':').map(|(name, value)| (key(name), value.trim()));
    if let Some((name, value)) = field.filter(|(name, _)| FIELDS.contains(&name.as_str())) {
        let player = value.contains(char::is_alphabetic).then(|| value.to_owned());
        match name.as_str() {
            "black" => heading.black = player,
            "white" => heading.white = player,
            _ => {}
        }
        return true;
    }
    let is_count =
        |text: Option<&str>| text.is_some_and(|it| it.len() < 3 && it.parse::<u8>().is_ok());
    let is_edge =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, '(' | ')' | ',' | '.' | '!');
    is_ending(text)
        || text.match_indices([':', '-', '–']).any(|(at, mark)| {
            is_count(text[..at].trim_end().rsplit(is_edge).next())
                && is_count(text[at + mark.len()..].trim_start().split(is_edge).next())
        })
}
