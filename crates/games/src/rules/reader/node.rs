//! TOML as a tree in which each value knows its line.

use std::fmt::{self, Display, Write};
use std::ops::RangeInclusive;

use bestmove_analysis::Mistake;
use bestmove_analysis::words::is_unprintable;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::rules::error::{Result, mistake, quoted, unknown};

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// An item of a list has the list's key.
    pub(super) key: String,
    pub(super) line: usize,
    /// For a text of several lines, the line on which its own first one stands.
    first_row: Option<usize>,
    pub(super) value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    Number(i64),
    Flag(bool),
    List(Vec<Node>),
    /// In the file's order.
    Table(Vec<Node>),
}

struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl Source<'_> {
    fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn table(&self, table: &DeTable<'_>) -> Result<Value> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_unstable_by_key(|(key, _)| key.span().start);
        let nodes = entries.into_iter().map(|(key, value)| self.node(key.get_ref(), value));
        nodes.collect::<Result<_>>().map(Value::Table)
    }

    fn node(&self, key: &str, spanned: &Spanned<DeValue<'_>>) -> Result<Node> {
        let line = self.line(spanned.span().start);
        let misfit = || mistake(line, format_args!("{} takes no such value", quoted(key)));
        let value = match spanned.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(it) => {
                Value::Number(i64::from_str_radix(it.as_str(), it.radix()).map_err(|_| misfit())?)
            }
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(key, item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => self.table(table)?,
            DeValue::Float(_) | DeValue::Datetime(_) => return Err(misfit()),
        };
        let opening = self.text.get(spanned.span()).and_then(|it| it.split_once('\n'));
        let first_row = opening.map(|(first, _)| line + usize::from(first.trim_end().len() == 3));
        Ok(Node { key: key.to_owned(), line, first_row, value })
    }
}

impl Node {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let source = Source { text, line_ends: text.match_indices('\n').map(|it| it.0).collect() };
        let table = DeTable::parse(text).map_err(|error| {
            let line = error.span().map(|span| source.line(span.start));
            let cause = error.message().replace(is_unprintable, " ");
            mistake(line, format_args!("this is not TOML: {cause}"))
        })?;
        let value = source.table(table.get_ref())?;
        Ok(Self { key: String::new(), line: 1, first_row: None, value })
    }

    pub(super) fn fault(&self, cause: impl Display) -> Mistake {
        mistake(self.line, cause)
    }

    /// The error for a value of the wrong sort.
    pub(super) fn takes(&self, what: impl Display) -> Mistake {
        self.fault(format_args!("{} takes {what}", quoted(&self.key)))
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub(super) fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.takes("a text in quotes"))
    }

    /// A text that people are shown.
    pub(super) fn prose(&self, most: usize) -> Result<String> {
        let text = self.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.contains(is_unprintable) || text.chars().count() > most {
            return Err(self.takes(format_args!("up to {most} printable characters")));
        }
        Ok(text)
    }

    pub(super) fn number(&self, range: RangeInclusive<usize>) -> Result<usize> {
        let number = if let Value::Number(it) = self.value { it.try_into().ok() } else { None };
        number.filter(|it| range.contains(it)).ok_or_else(|| {
            self.takes(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// The meaning of its text, which is one of these words.
    pub(super) fn word<T: Copy>(&self, words: &[(&str, T)]) -> Result<T> {
        let known = || words.iter().map(|it| it.0).collect::<Vec<_>>();
        let text =
            self.as_text().ok_or_else(|| self.takes(format!("one of {}", known().join(", "))))?;
        let found = words.iter().find(|(word, _)| *word == text);
        found.map(|it| it.1).ok_or_else(|| self.fault(unknown("word", text, &known())))
    }

    /// The items of a list. Any other value is a list of one.
    pub(super) fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The same, where there may be only so many.
    pub(super) fn some_items(&self, count: RangeInclusive<usize>) -> Result<&[Self]> {
        let (least, most) = (count.start(), count.end());
        let items = Some(self.items()).filter(|items| count.contains(&items.len()));
        items.ok_or_else(|| self.takes(format_args!("from {least} to {most} items")))
    }

    /// One value for both players, or a list of two.
    pub(super) fn pair(&self) -> Result<[&Self; 2]> {
        match self.items() {
            [both] => Ok([both, both]),
            [first, second] => Ok([first, second]),
            _ => Err(self.takes("one value, or a list of one for each player")),
        }
    }

    pub(super) fn entries(&self) -> Result<&[Self]> {
        let Value::Table(entries) = &self.value else { return Err(self.takes("a table in { }")) };
        Ok(entries)
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let Value::Table(entries) = &self.value else { return None };
        entries.iter().find(|entry| entry.key == key)
    }

    /// What `read` makes of the value of `key`, if there is one.
    pub(super) fn read<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(super) fn flag_or(&self, key: &str, usual: bool) -> Result<bool> {
        match self.get(key) {
            None => Ok(usual),
            Some(Self { value: Value::Flag(flag), .. }) => Ok(*flag),
            Some(other) => Err(other.takes("true or false")),
        }
    }

    /// Fails on any key but the `known`.
    pub(super) fn allow(&self, known: &[&str]) -> Result<()> {
        let stray = self.entries()?.iter().find(|entry| !known.contains(&&*entry.key));
        stray.map_or(Ok(()), |entry| Err(entry.fault(unknown("key", &entry.key, known))))
    }

    /// The entry that says what a table is. Each of the `heads` comes with the keys that go with
    /// it, and the `common` ones go with all.
    pub(super) fn head(&self, heads: &[(&str, &[&str])], common: &[&str]) -> Result<&Self> {
        let all = heads.iter().flat_map(|(head, keys)| keys.iter().chain([head])).chain(common);
        let mut all: Vec<&str> = all.copied().collect();
        all.sort_unstable();
        all.dedup();
        self.allow(&all)?;
        let Some((head, keys)) = heads.iter().find_map(|it| Some((self.get(it.0)?, it.1))) else {
            let names: Vec<_> = heads.iter().map(|it| it.0).collect();
            return Err(self.fault(format_args!("this needs one of the keys {}", names.join(", "))));
        };
        let fits = |key: &str| key == head.key || keys.contains(&key) || common.contains(&key);
        match self.entries()?.iter().find(|entry| !fits(&entry.key)) {
            Some(stray) => {
                Err(stray.fault(format_args!("`{}` does not go with `{}`", stray.key, head.key)))
            }
            None => Ok(head),
        }
    }

    /// The rows of a picture that are not blank, each with its line. A `/` ends a row too.
    pub(super) fn rows(&self) -> Result<Vec<(usize, &str)>> {
        let line = |index: usize| self.first_row.map_or(self.line, |first| first + index);
        let lines = self.text()?.lines().enumerate();
        let rows =
            lines.flat_map(|(index, text)| text.split('/').map(move |row| (line(index), row)));
        let rows: Vec<_> = rows.filter(|(_, row)| !row.trim().is_empty()).collect();
        if rows.is_empty() { Err(self.takes("a picture that is not blank")) } else { Ok(rows) }
    }
}

/// As TOML on one line.
impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |nodes: &[Self], write: fn(&Self) -> String| {
            nodes.iter().map(write).collect::<Vec<_>>().join(", ")
        };
        match &self.value {
            Value::Text(text) => {
                let is_picture = ["start", "points", "shape"].contains(&&*self.key);
                let line_end = if is_picture { "/" } else { " " };
                f.write_str(&literal(&text.trim().replace('\n', line_end)))
            }
            Value::Number(number) => write!(f, "{number}"),
            Value::Flag(flag) => write!(f, "{flag}"),
            Value::List(items) => write!(f, "[{}]", joined(items, Self::to_string)),
            Value::Table(entries) => write!(f, "{{ {} }}", joined(entries, Self::assignment)),
        }
    }
}

impl Node {
    pub(super) fn assignment(&self) -> String {
        let is_bare = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
        let key = &self.key;
        let is_bare = !key.is_empty() && key.chars().all(is_bare);
        format!("{} = {self}", if is_bare { key.clone() } else { literal(key) })
    }
}

fn literal(text: &str) -> String {
    let mut literal = String::from('"');
    for symbol in text.chars() {
        if is_unprintable(symbol) || "\"\\".contains(symbol) {
            _ = write!(literal, "\\U{:08X}", u32::from(symbol));
        } else {
            literal.push(symbol);
        }
    }
    literal + "\""
}
