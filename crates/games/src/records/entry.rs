//! A game as a file has it, before any move is checked.

use bestmove_solver_core::NotationError;

use super::error::excerpt;
use crate::text::{ADVICE, is_garbled};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Colour {
    #[default]
    White,
    Black,
}

/// What a file says about a game that does not change it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    /// Of the game, or of its opening.
    pub(crate) name: Option<String>,
    pub(crate) event: Option<String>,
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    /// Who starts by the format's custom, for a game that has no colours of its own.
    pub(super) first: Colour,
    pub(crate) notes: Vec<String>,
}

impl Heading {
    /// Takes out the players' names, with that of `first` first.
    pub(crate) fn take_players(&mut self, first: Colour) -> Option<[String; 2]> {
        let mut names = [self.white.take(), self.black.take()];
        if first == Colour::Black {
            names.reverse();
        }
        (names != [None, None]).then(|| names.map(|name| name.unwrap_or_else(|| "?".to_owned())))
    }

    pub(super) fn or(self, other: Self) -> Self {
        let (name, event) = (self.name.or(other.name), self.event.or(other.event));
        let (black, white) = (self.black.or(other.black), self.white.or(other.white));
        Self { name, event, black, white, ..self }
    }

    pub(super) fn note_garbled_names(&mut self) {
        let names = [&self.name, &self.event, &self.black, &self.white];
        if names.into_iter().flatten().any(|name| is_garbled(name)) {
            self.notes.push(format!("in a name, {ADVICE}"));
        }
    }
}

/// A tag or a property, as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) value: String,
}

impl Tag {
    /// The refusal of a tag that changes the game, since dropping it would give a wrong answer.
    pub(crate) fn refuse(&self, cause: impl std::fmt::Display) -> NotationError {
        NotationError::new(format_args!("{} {:?}: {cause}", self.name, excerpt(&self.value)))
    }

    pub(crate) fn not_understood(&self) -> NotationError {
        self.refuse("this changes the game, and is not understood")
    }

    /// The letters and digits of the value, in small letters.
    pub(crate) fn key(&self) -> String {
        key(&self.value)
    }
}

pub(crate) fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What a tag, a property or a column says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Name,
    Event,
    Black,
    White,
    Position,
    /// That the game has a start of its own.
    SetUp,
    /// Which game it is, or under which rules.
    Kind,
    Size,
    Komi,
}

impl Role {
    /// The role of a PGN tag, or of a column's [`key`].
    pub(super) fn of(name: &str) -> Option<Self> {
        const NAMES: [(Role, &[&str]); 9] = [
            (Role::Event, &["event", "tournament"]),
            (
                Role::Black,
                &[
                    "black",
                    "blackplayer",
                    "playerblack",
                    "blackname",
                    "pb",
                    "noir",
                    "schwarz",
                    "黒",
                ],
            ),
            (
                Role::White,
                &[
                    "white",
                    "whiteplayer",
                    "playerwhite",
                    "whitename",
                    "pw",
                    "blanc",
                    "weiss",
                    "weiß",
                    "白",
                ],
            ),
            (Role::Name, &["name", "opening", "title"]),
            (Role::Position, &["fen", "position", "startposition", "initialposition", "startfen"]),
            (Role::SetUp, &["setup", "handicap"]),
            (Role::Kind, &["variant", "gametype", "rule", "rules", "ruleset", "anti", "misere"]),
            (Role::Size, &["size", "boardsize"]),
            (Role::Komi, &["komi"]),
        ];
        let has = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        NAMES.iter().find(|(_, names)| has(names)).map(|&(role, _)| role)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) heading: Heading,
    /// The start, in FEN or in the game's own notation.
    pub(crate) position: Option<Tag>,
    /// SGF's set-up: `AB`, `AW`, `AE` and `PL`.
    pub(crate) stones: Vec<Tag>,
    pub(crate) kinds: Vec<Tag>,
    pub(crate) size: Option<Tag>,
    set_up: Option<Tag>,
    /// The main line, with a space after each word, and no numbers, comments or glyphs.
    pub(crate) moves: String,
    /// Who played each word of `moves`, in SGF.
    pub(crate) colours: Vec<Colour>,
}

impl Entry {
    pub(super) fn set(&mut self, role: Role, name: &str, value: &str) {
        const USUAL: [&str; 8] = ["", "0", "00", "no", "false", "none", "normal", "standard"];
        let value = value.trim();
        if matches!(value, "" | "?" | "-") {
            return;
        }
        let tag = || Tag { name: name.to_owned(), value: value.to_owned() };
        match role {
            Role::Name => self.heading.name = Some(value.to_owned()),
            Role::Event => self.heading.event = Some(value.to_owned()),
            Role::Black => self.heading.black = Some(value.to_owned()),
            Role::White => self.heading.white = Some(value.to_owned()),
            Role::Position => self.position = Some(tag()),
            _ if USUAL.contains(&key(value).as_str()) => {}
            Role::SetUp => self.set_up = Some(tag()),
            Role::Kind if key(value) == "fromposition" => self.set_up = Some(tag()),
            Role::Kind => self.kinds.push(tag()),
            Role::Size => self.size = Some(tag()),
            Role::Komi => self.heading.notes.push("scores are given without the komi".to_owned()),
        }
    }

    #[inline]
    pub(super) fn push_move(&mut self, word: &str) {
        // A copy of a known length needs no call.
        if word.len() == 2 {
            self.moves.push_str(&word[..2])
        } else {
            self.moves.push_str(word)
        }
        self.moves.push(' ');
    }

    /// Itself, unless it promises a start of its own and gives none.
    pub(super) fn checked(self) -> Result<Self, NotationError> {
        match &self.set_up {
            Some(tag) if self.position.is_none() && self.stones.is_empty() => {
                Err(tag.refuse("the game has a start of its own, but no FEN or stones give it"))
            }
            _ => Ok(self),
        }
    }

    /// The position that `parse` makes of the tag, if there is one.
    pub(crate) fn start<T>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, NotationError>,
    ) -> Result<Option<T>, NotationError> {
        let start = |tag: &Tag| parse(&tag.value).map_err(|cause| tag.refuse(cause));
        self.position.as_ref().map(start).transpose()
    }
}
