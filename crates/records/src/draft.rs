//! A game as a file has it, before any move is checked.

use std::collections::HashSet;
use std::fmt::Display;

use bestmove_solver_core::{NotationError, Side};

use crate::dialect::Spelling;
use crate::ending::Colour;
use crate::error::excerpt;
use crate::movetext::Movetext;
use crate::record::Heading;
use crate::tags::{Role, Tag, is_usual, key, names_game};

/// The limit of a record, with its comments and variations.
const MOST_BYTES: usize = 1 << 20;

/// A word that should be a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written {
    /// Where it ends in the draft's text.
    end: u32,
    /// The word before it, counted from 1. The start is 0.
    pub(crate) parent: u32,
    pub(crate) colour: Option<Colour>,
}

/// A game as a file has it, before any move is checked.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// What the file says about the game.
    pub heading: Heading,
    /// The tags that name the game or its rules.
    pub kinds: Vec<Tag>,
    /// The tags that give the board's size.
    pub sizes: Vec<Tag>,
    /// SGF's set-up `AB`, `AW`, `AE` and `PL`, and GGF's type `TY`.
    pub properties: Vec<Tag>,
    pub(crate) start: Option<Tag>,
    /// Single rules, which no game can follow.
    pub(crate) settings: Vec<Tag>,
    pub(crate) trusts_rules: bool,
    turn: Option<Tag>,
    options: Option<Tag>,
    /// A tag by which the game has a start of its own.
    set_up: Option<Tag>,
    /// By [`Colour`].
    pub(crate) names: [Option<String>; 2],
    /// Who starts by the format's custom, in a game that has no colours of its own.
    pub(crate) custom: Colour,
    /// Each text that says how the game ended.
    pub(crate) results: Vec<String>,
    pub(crate) komi: Option<f32>,
    text: String,
    written: Vec<Written>,
    /// The word that the next one follows.
    pub(crate) tip: u32,
    has_variations: bool,
    /// Each with the word that it follows.
    pub(crate) comments: Vec<(u32, String)>,
    /// The later lines, each with the number of words before it.
    lines: Vec<(usize, usize)>,
    kept: usize,
    /// The first thing that is wrong. A record is still read to its end, where the next begins.
    fault: Option<NotationError>,
}

/// Adds a paragraph to a comment.
pub(crate) fn append(comment: &mut Option<String>, text: &str) {
    match comment {
        Some(earlier) => earlier.extend(["\n", text]),
        None => *comment = Some(text.to_owned()),
    }
}

fn in_line(cause: &dyn Display, line: Option<&(usize, usize)>) -> NotationError {
    match line {
        Some((_, number)) => NotationError::new(format_args!("{cause} (in line {number})")),
        None => NotationError::new(cause),
    }
}

/// Each of the `options`, and then each line of the rules file that is quoted among them.
fn option_parts(options: &str) -> impl Iterator<Item = &str> {
    let (before, rest) = options.split_once('"').unwrap_or((options, ""));
    let (file, after) = rest.rsplit_once('"').unwrap_or((rest, ""));
    let words = before.split(' ').chain(after.split(' '));
    words.chain(file.split("\\n")).filter(|it| !it.is_empty())
}

impl Draft {
    /// Refuses the record. The first cause is the one that the user sees.
    pub fn fail(&mut self, cause: impl Display) {
        if self.fault.is_none() {
            self.fault = Some(in_line(&cause, self.lines.last()));
        }
    }

    /// Gives the position in which the moves begin.
    pub fn set_start(&mut self, text: &str) {
        self.set_tag("", text, Role::Position);
    }

    /// The position that `parse` makes of the start, if one is given.
    pub fn start<T>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, NotationError>,
    ) -> Result<Option<T>, NotationError> {
        let start = |tag: &Tag| parse(&tag.value).map_err(|cause| tag.refuse(cause));
        self.start.as_ref().map(start).transpose()
    }

    /// Adds the moves in `text`, which may have numbers, comments, variations and an ending.
    pub fn add_moves(&mut self, text: &str, spelling: &dyn Spelling) {
        let mut movetext = Movetext::default();
        for line in text.split(['\n', '\r']) {
            if let Some(rest) = movetext.scan(line, self, spelling) {
                self.fail(format_args!("'{}' is no part of the game before it", excerpt(rest)));
            }
        }
        movetext.finish(self);
    }

    /// The words of the main line.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        let mut main = 0;
        self.words().zip(1..).filter_map(move |((word, written), number)| {
            (written.parent == main).then(|| main = number).map(|()| word)
        })
    }

    /// The words of the main line and of all variations, in the file's order.
    pub fn every_move(&self) -> impl Iterator<Item = &str> {
        self.words().map(|(word, _)| word)
    }

    /// The colour that makes the first move, if the format says so.
    pub fn opener(&self) -> Option<Colour> {
        self.written.first()?.colour
    }

    /// Refuses a `tag` that names other rules, for this cause, unless the user said to trust theirs.
    pub fn refuse_rules(&self, tag: &Tag, cause: impl Display) -> Result<(), NotationError> {
        let help = "give --trust-rules to judge it by the chosen rules all the same";
        if self.trusts_rules { Ok(()) } else { Err(tag.refuse(format_args!("{cause}; {help}"))) }
    }

    /// As [`refuse_rules`](Self::refuse_rules), for a tag whose meaning is not known.
    pub fn refuse_unknown(&self, tag: &Tag) -> Result<(), NotationError> {
        self.refuse_rules(tag, "this changes the game, and is not understood")
    }

    /// Refuses all sizes and properties, and any name of a game or its rules but these.
    pub fn check_names(&self, names: &[impl AsRef<str>]) -> Result<(), NotationError> {
        let is_own = |tag: &&Tag| {
            names.iter().any(|name| [tag.key(), tag.gist()].contains(&key(name.as_ref())))
        };
        let strange = self.kinds.iter().filter(|tag| !is_own(tag)).chain(&self.sizes);
        strange.into_iter().try_for_each(|tag| self.refuse_unknown(tag))?;
        self.refuse_properties()
    }

    /// Refuses all [`properties`](Self::properties).
    pub fn refuse_properties(&self) -> Result<(), NotationError> {
        let cause = "this game has no such set-up; give its start as FEN[...]";
        self.properties.first().map_or(Ok(()), |tag| Err(tag.refuse(cause)))
    }

    /// Takes in a tag, a property, a cell or a field.
    pub(crate) fn set(&mut self, role: Role, name: &str, value: &str, spelling: &dyn Spelling) {
        match value.trim() {
            "" | "?" | "-" => {}
            value if role == Role::Moves => self.add_moves(value, spelling),
            value => self.set_tag(name, value, role),
        }
    }

    pub(crate) fn set_tag(&mut self, name: &str, value: &str, role: Role) {
        if role == Role::Remark || !self.keep(value) {
            return;
        }
        let tag = || Tag { name: name.to_owned(), value: value.to_owned() };
        match role {
            Role::Name => self.heading.name = Some(value.to_owned()),
            Role::Event => self.heading.event = Some(value.to_owned()),
            Role::Player(colour) => match &self.names[colour as usize] {
                Some(earlier) if earlier != value => {
                    self.fail(tag().refuse(format_args!("{colour:?} already has another name")));
                }
                _ => self.names[colour as usize] = Some(value.to_owned()),
            },
            Role::Result if value == "*" => {}
            Role::Result => self.results.push(value.to_owned()),
            Role::Position if self.start.as_ref().is_some_and(|it| it.value != value) => {
                self.fail(tag().refuse("the game already has another start"));
            }
            Role::Position => self.start = Some(tag()),
            Role::Property => self.properties.push(tag()),
            Role::Options => self.options = Some(tag()),
            Role::Turn => self.turn = Some(tag()),
            Role::Rule => self.settings.push(tag()),
            Role::Komi => match value.replace(',', ".").parse::<f32>() {
                Ok(komi) => self.komi = Some(komi).filter(|komi| komi.is_normal()),
                Err(_) if is_usual(value) => {}
                Err(_) => self.fail(tag().refuse("a komi is a number")),
            },
            _ if is_usual(value) => {}
            Role::Oddity => self.settings.push(tag()),
            Role::Label if !names_game(value) => {}
            Role::SetUp => self.set_up = Some(tag()),
            Role::Kind if value.len() > 11 && key(value) == "fromposition" => {
                self.set_up = Some(tag());
            }
            Role::Kind | Role::Label => self.kinds.push(tag()),
            Role::Size => self.sizes.push(tag()),
            Role::Moves | Role::Remark => {}
        }
    }

    /// Counts `text` against the limit, and says whether there is room for it.
    pub(crate) fn keep(&mut self, text: &str) -> bool {
        // However short, it costs its place in a list.
        self.kept += text.len() + 16;
        self.has_room()
    }

    #[inline]
    fn has_room(&mut self) -> bool {
        let has_room = self.kept + self.text.len() <= MOST_BYTES;
        if !has_room {
            self.fail(format_args!("the record is longer than the limit of {MOST_BYTES} bytes"));
        }
        has_room
    }

    /// What comes next stands in this later line.
    pub(crate) fn enter_line(&mut self, number: usize) {
        self.lines.pop_if(|last| last.0 == self.written.len());
        self.lines.push((self.written.len(), number));
    }

    /// Makes room for more words, unless they are past the limit.
    #[cold]
    fn grow(&mut self) -> bool {
        const WORDS: usize = 64;
        let has_room = self.has_room();
        if has_room {
            self.written.reserve(WORDS);
            self.text.reserve(2 * WORDS);
        }
        has_room
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, word: &str, colour: Option<Colour>) {
        if self.written.len() == self.written.capacity() && !self.grow() {
            return;
        }
        // A copy of a known length needs no call.
        match word.len() {
            2 => self.text.push_str(&word[..2]),
            _ if self.has_room() => self.text.push_str(word),
            _ => return,
        }
        self.has_variations |= self.tip as usize != self.written.len();
        self.written.push(Written { end: self.text.len() as u32, parent: self.tip, colour });
        self.tip = self.written.len() as u32;
    }

    /// Adds `word` to the move just before it, if there is one.
    pub(crate) fn push_sequel(&mut self, word: &str) -> bool {
        let follows = self.tip as usize == self.written.len() && self.has_room();
        let Some(last) = self.written.last_mut().filter(|_| follows) else { return false };
        self.text.push_str(word);
        last.end = self.text.len() as u32;
        true
    }

    /// Takes back the last move, as a variation does.
    pub(crate) fn step_back(&mut self) -> Option<()> {
        self.tip = self.written.get((self.tip as usize).checked_sub(1)?)?.parent;
        Some(())
    }

    /// Keeps a comment on the word of this number, or at 0 on the whole game.
    pub(crate) fn comment(&mut self, word: u32, text: &str) {
        match text.trim() {
            text if text.is_empty() || !self.keep(text) => {}
            text if word == 0 => append(&mut self.heading.comment, text),
            text => self.comments.push((word, text.to_owned())),
        }
    }

    /// The last comment on the last move of the main line.
    pub(crate) fn last_comment(&self) -> Option<&str> {
        self.comments.first()?;
        let next =
            |main, (it, number): (&Written, u32)| if it.parent == main { number } else { main };
        let last = self.written.iter().zip(1..).fold(0, next);
        self.comments.iter().rfind(|it| it.0 == last).map(|it| it.1.as_str())
    }

    #[inline]
    pub(crate) fn words(&self) -> impl Iterator<Item = (&str, Written)> {
        let mut rest = self.text.as_str();
        let mut start = 0;
        self.written.iter().map(move |&written| {
            let length = written.end - std::mem::replace(&mut start, written.end);
            let (word, after) = rest.split_at(length as usize);
            rest = after;
            (word, written)
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.written.len()
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.written.is_empty()
    }

    pub(crate) fn is_faulty(&self) -> bool {
        self.fault.is_some()
    }

    pub(crate) fn is_annotated(&self) -> bool {
        self.has_variations || !self.comments.is_empty()
    }

    #[cold]
    pub(crate) fn refuse_turn(&self, index: usize, mover: Colour) -> NotationError {
        self.refuse_move(index, &format_args!("it is {mover:?}'s turn"))
    }

    /// The error of the word at `index`.
    #[cold]
    pub(crate) fn refuse_move(&self, index: usize, cause: &dyn Display) -> NotationError {
        let parent = |&at: &usize| (self.written[at].parent as usize).checked_sub(1);
        let number = std::iter::successors(Some(index), parent).count();
        let word = self.words().nth(index).map_or("", |(word, _)| word);
        let is_main = self.moves().any(|it| std::ptr::eq(it, word));
        let place = if is_main { "" } else { "in a variation, " };
        let cause = format_args!("{place}move {number}, {}: {cause}", excerpt(word));
        in_line(&cause, self.lines.iter().rfind(|line| line.0 <= index))
    }

    /// Refuses options of the rules that are not the `chosen` ones.
    pub(crate) fn check_options(&self, chosen: Option<&str>) -> Result<(), NotationError> {
        let differing = self.options.as_ref().zip(chosen).filter(|(tag, it)| tag.value != *it);
        let Some((tag, chosen)) = differing else { return Ok(()) };
        let only_in = |one: &str, other: &str| {
            let shared: HashSet<_> = option_parts(other).collect();
            option_parts(one).filter(|word| !shared.contains(word)).collect::<Vec<_>>().join(" ")
        };
        let difference = match [only_in(&tag.value, chosen), only_in(chosen, &tag.value)]
            .map(|it| excerpt(&it.replace("\\\"", "'")))
        {
            [named, chosen] if chosen.is_empty() => format!("the chosen rules lack {named:?}"),
            [named, chosen] if named.is_empty() => format!("only the chosen rules have {chosen:?}"),
            [named, chosen] => format!("it has {named:?}, and the chosen rules have {chosen:?}"),
        };
        let is_same_file = rules_file(&tag.value) == rules_file(chosen);
        let file = if is_same_file { "" } else { "it was played under another rules file: " };
        self.refuse_rules(tag, format_args!("{file}{difference}"))
    }

    /// Refuses what is wrong in any game.
    pub(crate) fn check(&self) -> Result<(), NotationError> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let cause = "a single rule cannot be set, since rules are chosen as a whole";
        self.settings.iter().try_for_each(|tag| self.refuse_rules(tag, cause))?;
        match &self.set_up {
            Some(tag) if self.start.is_none() && self.properties.is_empty() => {
                Err(tag.refuse("the game has a start of its own, but no FEN or stones give it"))
            }
            _ => Ok(()),
        }
    }

    /// The colour of the first side, and the side to move at the start, as far as the game does not
    /// say them.
    pub(crate) fn colours(
        &self,
        first: Option<Colour>,
        known: Option<Side>,
    ) -> Result<(Colour, Side), NotationError> {
        let opener = self.opener();
        let by_opener = opener.zip(known).map(|(colour, side)| colour.of(side));
        let first = first.or(by_opener).unwrap_or(self.custom);
        let side = known.unwrap_or(Side::of(usize::from(opener.is_some_and(|it| it != first))));
        let mover = first.of(side);
        match &self.turn {
            _ if known.is_none() && self.start.is_some() => Ok((first, side)),
            Some(tag) if Colour::named(&tag.value).is_some_and(|named| named != mover) => {
                Err(tag.refuse(format_args!("{mover:?} is to move at the start; give a FEN")))
            }
            _ => Ok((first, side)),
        }
    }

    pub(crate) fn take_heading(&mut self, first: Colour, dealt: usize) -> Heading {
        let names = Side::BOTH.map(|side| self.names[first.of(side) as usize].take());
        if names != [None, None] {
            self.heading.players = Some(names.map(|it| it.unwrap_or_else(|| "?".to_owned())));
        }
        Heading { dealt, ..std::mem::take(&mut self.heading) }
    }
}

/// The text of the rules file among some options, still escaped. Each line of it is ended.
fn rules_file(options: &str) -> Option<&str> {
    Some(options.split_once("source=\"")?.1.split_once("\\n\"")?.0)
}
