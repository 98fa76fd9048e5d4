use std::fmt;

/// Rules that cannot be read or played. The message names the file, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{cause}")]
pub struct RulesError {
    place: Place,
    cause: String,
}

impl RulesError {
    /// The line of the rules file that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }
}

/// A place in a rules file, as far as it is known. It displays as the start of a message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) file: Option<String>,
    pub(super) line: Option<usize>,
}

impl Place {
    pub(super) fn error(&self, cause: impl fmt::Display) -> RulesError {
        RulesError { place: self.clone(), cause: cause.to_string() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: "),
            (Some(file), None) => write!(f, "{file}: "),
            (None, Some(line)) => write!(f, "line {line}: "),
            (None, None) => Ok(()),
        }
    }
}
