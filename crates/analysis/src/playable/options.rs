//! The choices that a game's rules leave to the user.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::Error;
use crate::words::whole;

/// One choice of rules. The name `last_wins` is the flag `--last-wins`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOption {
    /// Small letters, digits and underscores.
    pub name: &'static str,
    /// What it sets, in one line.
    pub help: &'static str,
    /// Whether it is on or off, and takes no text.
    pub is_flag: bool,
    /// Its text where the user gives none.
    pub usual: Option<&'static str>,
    /// The texts to offer, if there are only a few.
    pub choices: Vec<&'static str>,
    /// Whether its text is a list with commas, to which each use of the flag adds.
    #[doc(hidden)]
    pub is_list: bool,
    /// Whether it names a file, which no request to the page may do.
    #[doc(hidden)]
    pub is_path: bool,
}

impl RuleOption {
    /// An option that is off until the user turns it on.
    pub fn flag(name: &'static str, help: &'static str) -> Self {
        Self { is_flag: true, ..Self::text(name, help) }
    }

    /// An option that takes text, such as a number.
    pub fn text(name: &'static str, help: &'static str) -> Self {
        let (is_flag, is_list, is_path) = (false, false, false);
        Self { name, help, is_flag, usual: None, choices: Vec::new(), is_list, is_path }
    }

    /// Sets its text where the user gives none.
    pub fn usual(self, text: &'static str) -> Self {
        Self { usual: Some(text), ..self }
    }

    /// Sets the texts that the page offers. The game must still check what it is given.
    pub fn choices(self, choices: impl IntoIterator<Item = &'static str>) -> Self {
        Self { choices: choices.into_iter().collect(), ..self }
    }
}

/// What the user chose for each [`RuleOption`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Options(Map<String, Value>);

impl Options {
    /// The same options, with this one set to a text or a `bool`.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.to_owned(), value.into());
        self
    }

    /// Whether this option is set at all.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether this flag is on.
    pub fn flag(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| value == true)
    }

    /// The text of this option: the user's, or else its usual one.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }

    /// The text of this option as a whole number, or an error that says what would be right.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        let text = self.text(name).unwrap_or_default();
        whole(range)(text).map_err(|cause| Error::bad_input(name, cause))
    }

    /// These options with the usual texts filled in, if all are among the `known`.
    pub(crate) fn completed(&self, known: &[RuleOption]) -> Result<Self, Error> {
        let usual = known.iter().filter_map(|it| Some((it.name.to_owned(), it.usual?.into())));
        let mut completed = Self(usual.collect());
        for (name, value) in &self.0 {
            let Some(option) = known.iter().find(|option| option.name == name) else {
                return Err(Error::bad_input("options", format_args!("unknown field `{name}`")));
            };
            completed = match (value, option.is_flag) {
                (Value::Null, _) | (Value::Bool(false), true) => completed,
                (Value::Bool(true), true) | (Value::String(_), false) => {
                    completed.with(name, value.clone())
                }
                (Value::Number(number), false) => completed.with(name, number.to_string()),
                (_, true) => return Err(Error::bad_input(name, "give true or false")),
                (_, false) => return Err(Error::bad_input(name, "give a text")),
            };
        }
        Ok(completed)
    }

    /// The options that are not as usual, on one line: `seeds 3; misere`.
    pub(crate) fn describe(&self, known: &[RuleOption]) -> String {
        let describe = |option: &RuleOption| match self.text(option.name) {
            text if text == option.usual => self.flag(option.name).then(|| option.name.to_owned()),
            text => Some(format!("{} {}", option.name, text?.escape_debug())),
        };
        let unusual = known.iter().filter_map(describe).reduce(|all, it| format!("{all}; {it}"));
        unusual.unwrap_or("standard".to_owned())
    }
}
