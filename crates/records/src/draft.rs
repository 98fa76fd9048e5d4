//! A game as a file has it, before any move is checked.

use bestmove_solver_core::NotationError;

use super::ending::{Colour, Verdict};
use super::record::Heading;
use super::tags::{Role, Tag, is_usual, key, names_game};
use crate::text::{ADVICE, is_garbled};

/// What a file says about a game that does not change it.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// Of the game, or of its opening.
    pub name: Option<String>,
    /// Where it was played.
    pub event: Option<String>,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// Who starts by the format's custom, for a game that has no colours of its own.
    pub(super) first: Colour,
    /// Who won.
    pub verdict: Option<Verdict>,
    /// What the user should be told.
    pub notes: Vec<String>,
}

impl Names {
    /// Adds itself to `heading`. `first` is the colour that starts, if the game has colours.
    pub fn file(mut self, first: Option<Colour>, heading: &mut Heading) {
        self.note_garbled_names();
        let first = first.unwrap_or(self.first);
        let mut names = [self.white, self.black];
        if first == Colour::Black {
            names.reverse();
        }
        heading.players =
            (names != [None, None]).then(|| names.map(|it| it.unwrap_or_else(|| "?".to_owned())));
        heading.outcome = self.verdict.map(|it| it.for_first(first)).or(heading.outcome);
        (heading.name, heading.event) = (self.name.or(heading.name.take()), self.event);
        heading.notes.extend(self.notes);
    }

    pub(super) fn or(self, other: Self) -> Self {
        let (name, event) = (self.name.or(other.name), self.event.or(other.event));
        let (black, white) = (self.black.or(other.black), self.white.or(other.white));
        Self { name, event, black, white, ..self }
    }

    fn note_garbled_names(&mut self) {
        let names = [&self.name, &self.event, &self.black, &self.white];
        if names.into_iter().flatten().any(|name| is_garbled(name)) {
            self.notes.push(format!("in a name, {ADVICE}"));
        }
    }
}

/// A game as a file has it, before any move is checked.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub(super) heading: Names,
    /// The start, in FEN or in the game's own notation.
    pub position: Option<Tag>,
    /// SGF's set-up: `AB`, `AW`, `AE` and `PL`.
    pub stones: Vec<Tag>,
    /// The tags that name the game or its rules.
    pub kinds: Vec<Tag>,
    /// The tags that give the board's size.
    pub sizes: Vec<Tag>,
    turn: Option<Tag>,
    set_up: Option<Tag>,
    /// The first tag that no game can follow.
    fault: Option<NotationError>,
    /// The main line, with a space after each word, and no numbers, comments or glyphs.
    pub moves: String,
    /// Who played each word of `moves`, in SGF.
    pub colours: Vec<Colour>,
}

impl Draft {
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
    pub fn check_turn(&self, to_move: Colour) -> Result<(), NotationError> {
        match &self.turn {
            Some(tag) if Colour::named(&tag.value).is_some_and(|named| named != to_move) => {
                Err(tag.refuse(format_args!("{to_move:?} is to move at the start; give a FEN")))
            }
            _ => Ok(()),
        }
    }

    /// The position that `parse` makes of the tag, if there is one.
    pub fn start<T>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, NotationError>,
    ) -> Result<Option<T>, NotationError> {
        let start = |tag: &Tag| parse(&tag.value).map_err(|cause| tag.refuse(cause));
        self.position.as_ref().map(start).transpose()
    }
}
