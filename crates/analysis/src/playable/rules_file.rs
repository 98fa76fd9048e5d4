//! The file that a game is made from.

use std::sync::OnceLock;

/// The text of a game's rules, for a game that is made from a file.
///
/// Its records and proofs carry the [essence](Self::essence) as the option [`OPTION`](Self::OPTION),
/// so that a [`Registry`](crate::Registry) can make the game again without the file.
#[derive(Clone, Debug)]
pub struct RulesFile {
    text: String,
    distil: fn(&str) -> String,
    /// Most games of a program are never played, so this waits until it is needed.
    essence: OnceLock<String>,
}

impl RulesFile {
    /// The option that holds a rules file.
    pub const OPTION: &str = "source";

    /// `distil` gives the essence of the text.
    pub fn new(text: &str, distil: fn(&str) -> String) -> Self {
        Self { text: text.to_owned(), distil, essence: OnceLock::new() }
    }

    /// The file as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same rules without their titles, comments and layout. It is a rules file too.
    pub fn essence(&self) -> &str {
        self.essence.get_or_init(|| (self.distil)(&self.text))
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        text == self.text || text == self.essence()
    }
}
