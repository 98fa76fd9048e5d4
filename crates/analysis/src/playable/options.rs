//! The choices that a game's rules leave to the user.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use bestmove_records::text::Encoding;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::Error;
use crate::words::{is_unprintable, whole};

/// What stands for a line of no options.
const NO_OPTIONS: &str = "standard";

/// One choice of rules. The name `last_wins` is the flag `--last-wins`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOption {
    /// Small letters, digits and underscores.
    pub name: String,
    /// What it sets, in one line.
    pub help: String,
    /// What it takes.
    pub kind: OptionKind,
    /// Its text where the user gives none.
    pub usual: Option<String>,
    /// The texts to offer, if there are only a few.
    pub choices: Vec<String>,
}

/// What a [`RuleOption`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// Nothing: it is on or off.
    Flag,
    /// A text, such as a number.
    Text,
    /// A text with commas, to which each use of the flag adds.
    List,
    /// A [`path`](Options::path). Neither a request to the page nor a proof can give one.
    Path,
    /// A [`path`](Options::path) on the command line and in Python, and a text elsewhere.
    PresetOrPath,
    /// Whatever a bare position may be. It is another name for that, among the `position_options`.
    Position,
}

impl RuleOption {
    /// An option of any kind.
    pub fn new(kind: OptionKind, name: &str, help: &str) -> Self {
        Self { name: name.into(), help: help.into(), kind, usual: None, choices: Vec::new() }
    }

    /// An option that is off until the user turns it on.
    pub fn flag(name: &str, help: &str) -> Self {
        Self::new(OptionKind::Flag, name, help)
    }

    /// An option that takes text, such as a number.
    pub fn text(name: &str, help: &str) -> Self {
        Self::new(OptionKind::Text, name, help)
    }

    /// Sets its text where the user gives none.
    pub fn usual(self, text: &str) -> Self {
        Self { usual: Some(text.into()), ..self }
    }

    /// Sets the texts that the page offers. The game must still check what it is given.
    pub fn choices<'a>(self, choices: impl IntoIterator<Item = &'a str>) -> Self {
        Self { choices: choices.into_iter().map(Into::into).collect(), ..self }
    }
}

/// What the user chose for each [`RuleOption`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Options {
    values: Map<String, Value>,
    /// They are never read from JSON, so that nothing from elsewhere can name a file here.
    #[serde(skip)]
    paths: BTreeMap<String, PathBuf>,
    /// That of the files which they name.
    #[serde(skip)]
    pub encoding: Encoding,
}

impl Options {
    /// The [`path`](Self::path) of a database to answer from, which every game takes.
    pub const DATABASE: &str = "db";

    /// The same options, with this one set to a text or a `bool`.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.insert(name.to_owned(), value.into());
        self
    }

    /// The same options, with this one set to a path on this machine, if there is one.
    pub fn with_path(mut self, name: &str, path: Option<PathBuf>) -> Self {
        self.paths.extend(path.map(|path| (name.to_owned(), path)));
        self
    }

    /// Whether this option is set at all.
    pub fn has(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|it| !it.is_null()) || self.paths.contains_key(name)
    }

    /// Whether this flag is on.
    pub fn flag(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| value == true)
    }

    /// The text of this option: the user's, or else its usual one.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.values.get(name)?.as_str()
    }

    /// The file or folder that this option names.
    pub fn path(&self, name: &str) -> Option<&Path> {
        self.paths.get(name).map(PathBuf::as_path)
    }

    /// What `parse` makes of the text of this option. Its error is put down to the option.
    pub fn parsed<T, E: Display>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        self.text(name).map(parse).transpose().map_err(|cause| Error::bad_input(name, cause))
    }

    /// The text of this option as a whole number, or an error that says what would be right.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        let text = self.text(name).unwrap_or_default();
        whole(range)(text).map_err(|cause| Error::bad_input(name, cause))
    }

    /// These options, and the `others` where these choose nothing.
    pub(crate) fn or(&self, others: &Self) -> Self {
        let mut all = Self { encoding: self.encoding, ..others.clone() };
        let is_chosen =
            |(_, value): &(String, Value)| !matches!(value, Value::Null | Value::Bool(false));
        all.values.extend(self.values.clone().into_iter().filter(is_chosen));
        all.paths.extend(self.paths.clone());
        all
    }

    /// These options without those of the given names.
    pub fn without(mut self, others: &[RuleOption]) -> Self {
        others.iter().for_each(|other| _ = self.values.remove(&other.name));
        self
    }

    /// These options with that of this `name` as the `others` have it, or lack it.
    pub fn with_that_of(mut self, name: &str, others: &Self) -> Self {
        self.values.remove(name);
        self.values.extend(others.values.get(name).map(|value| (name.to_owned(), value.clone())));
        self
    }

    /// These options with the usual texts filled in, if all are among the `known`.
    pub(crate) fn completed(&self, known: &[RuleOption]) -> Result<Self, Error> {
        let usual = known.iter().filter_map(|it| Some((it.name.clone(), it.usual.clone()?.into())));
        let mut completed = Self { values: usual.collect(), ..self.clone() };
        for (name, value) in &self.values {
            let Some(option) = known.iter().find(|option| option.name == *name) else {
                return Err(Error::bad_input("options", format_args!("unknown field `{name}`")));
            };
            let value = match (value, option.kind) {
                (Value::Null, _) | (Value::Bool(false), OptionKind::Flag) => continue,
                (Value::Bool(true), OptionKind::Flag) => Ok(value.clone()),
                (_, OptionKind::Flag) => Err("give true or false"),
                (_, OptionKind::Path) => Err("no request can name a file"),
                (Value::String(_), _) => Ok(value.clone()),
                (Value::Number(number), _) => Ok(number.to_string().into()),
                _ => Err("give a text"),
            };
            completed = completed.with(name, value.map_err(|cause| Error::bad_input(name, cause))?);
        }
        Ok(completed)
    }

    /// All of them but `except` on one line, as a file of games names them: `misere take=1,3`.
    pub(crate) fn to_line(&self, except: Option<&str>) -> String {
        let is_bare = |text: &str| {
            !text.is_empty() && text.chars().all(|it| it.is_ascii_graphic() && it != '"')
        };
        let word = |(name, value): (&String, &Value)| match value {
            _ if Some(name.as_str()) == except => None,
            Value::Null | Value::Bool(false) => None,
            Value::Bool(true) => Some(name.clone()),
            Value::String(text) if is_bare(text) => Some(format!("{name}={text}")),
            // JSON leaves some control characters as they are, and no file may hold them.
            value => Some(format!(
                "{name}={}",
                value.to_string().chars().map(escape).collect::<String>()
            )),
        };
        let mut words: Vec<_> = self.values.iter().filter_map(word).collect();
        words.sort_unstable();
        if words.is_empty() { NO_OPTIONS.to_owned() } else { words.join(" ") }
    }

    /// These options, and those of such a `line`.
    pub(crate) fn with_line(mut self, mut line: &str) -> Option<Self> {
        while !line.is_empty() && line != NO_OPTIONS {
            let (name, rest) = line.split_at(line.find(['=', ' ']).unwrap_or(line.len()));
            let (value, rest) = match rest.strip_prefix('=') {
                None => (Value::Bool(true), rest),
                Some(rest) if rest.starts_with('"') => {
                    let mut values = serde_json::Deserializer::from_str(rest).into_iter();
                    (values.next()?.ok()?, &rest[values.byte_offset()..])
                }
                Some(rest) => {
                    let (text, rest) = rest.split_once(' ').unwrap_or((rest, ""));
                    (text.into(), rest)
                }
            };
            (self, line) = (self.with(name, value), rest.trim_start());
        }
        Some(self)
    }

    /// The options that are not as usual, on one line: `seeds 3; misere`.
    pub(crate) fn describe(&self, known: &[RuleOption]) -> String {
        let describe = |RuleOption { name, usual, .. }: &RuleOption| match self.text(name) {
            text if text == usual.as_deref() => self.flag(name).then(|| name.clone()),
            text => Some(format!("{name} {}", text?.escape_debug())),
        };
        let unusual = known.iter().filter_map(describe).reduce(|all, it| format!("{all}; {it}"));
        unusual.unwrap_or("standard".to_owned())
    }
}

fn escape(symbol: char) -> String {
    if is_unprintable(symbol) { format!("\\u{:04x}", u32::from(symbol)) } else { symbol.into() }
}
