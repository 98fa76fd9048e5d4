//! A game as a file has it, before any move is checked.

use bestmove_solver_core::{NotationError, Outcome};

use super::ending::{Colour, Verdict};
use super::tags::{Role, Tag, is_usual, key, names_game};
use crate::text::{ADVICE, is_garbled};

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
    pub(crate) verdict: Option<Verdict>,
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

    /// The result that the file gives, for the player of the `first` colour.
    pub(crate) fn outcome(&self, first: Colour) -> Option<Outcome> {
        self.verdict.map(|verdict| verdict.for_first(first))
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) heading: Heading,
    /// The start, in FEN or in the game's own notation.
    pub(crate) position: Option<Tag>,
    /// SGF's set-up: `AB`, `AW`, `AE` and `PL`.
    pub(crate) stones: Vec<Tag>,
    pub(crate) kinds: Vec<Tag>,
    pub(crate) sizes: Vec<Tag>,
    turn: Option<Tag>,
    set_up: Option<Tag>,
    /// The first tag that no game can follow.
    fault: Option<NotationError>,
    /// The main line, with a space after each word, and no numbers, comments or glyphs.
    pub(crate) moves: String,
    /// Who played each word of `moves`, in SGF.
    pub(crate) colours: Vec<Colour>,
}

impl Entry {
    pub(super) fn set(&mut self, role: Role, name: &str, value: &str) {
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
            Role::Result => self.heading.verdict = Verdict::parse(value).or(self.heading.verdict),
            Role::Position if self.position.as_ref().is_some_and(|it| it.value != value) => {
                self.fault.get_or_insert(tag().refuse("the game already has another start"));
            }
            Role::Position => self.position = Some(tag()),
            Role::Turn => self.turn = Some(tag()),
            Role::Oddity if is_usual(value) => {}
            Role::Oddity | Role::Rule => drop(self.fault.get_or_insert(tag().not_understood())),
            _ if is_usual(value) => {}
            Role::Label if !names_game(value) => {}
            Role::SetUp => self.set_up = Some(tag()),
            Role::Kind if key(value) == "fromposition" => self.set_up = Some(tag()),
            Role::Kind | Role::Label => self.kinds.push(tag()),
            Role::Size => self.sizes.push(tag()),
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

    /// Itself, unless a tag was refused, or it promises a start of its own and gives none.
    pub(super) fn checked(self) -> Result<Self, NotationError> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        match &self.set_up {
            Some(tag) if self.position.is_none() && self.stones.is_empty() => {
                Err(tag.refuse("the game has a start of its own, but no FEN or stones give it"))
            }
            _ => Ok(self),
        }
    }

    /// Refuses a tag by which another side than `to_move` starts.
    pub(crate) fn check_turn(&self, to_move: Colour) -> Result<(), NotationError> {
        match &self.turn {
            Some(tag) if Colour::named(&tag.value).is_some_and(|named| named != to_move) => {
                Err(tag.refuse(format_args!("{to_move:?} is to move at the start; give a FEN")))
            }
            _ => Ok(()),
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
