//! PGN: tags such as `[Black "Ann"]`, and then numbered moves with comments and variations.
//!
//! A score sheet is PGN with no tags, and a plain game is a score sheet of one line.

use crate::cursor::Cursor;
use crate::dialect::Looks;
use crate::draft::Draft;
use crate::error::excerpt;
use crate::movetext::{Movetext, Shape};
use crate::sgf::tree_opening;
use crate::tag_pair::{opens_tag, split_name, split_tag};
use crate::tags::{Role, Tag};
use crate::text::{Line, LineError, MOST_BYTES};

/// A date or a rating is shorter, and in some games would pass for a position.
const LEAST_POSITION_BYTES: usize = 16;
/// A longer game is not played through again for each of its lines.
const MOST_TRIED_MOVES: usize = 512;

/// Which of the next lines may belong to a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// None.
    Line,
    /// Its first line tells: those that go on with its numbers, or that have a move each.
    Sheet,
    /// Any with moves, as a mail program may have wrapped it anywhere.
    Wrapped,
    /// All, up to its ending or the next game's tags.
    Pgn,
}

/// A game, as far as it is read.
pub(crate) struct Game<'a> {
    looks: &'a dyn Looks,
    style: Style,
    movetext: Movetext,
    /// The names of its tags, each with a quote after it.
    tags: String,
    /// A tag that is not known, and holds a position.
    stranger: Option<Tag>,
    /// One that holds moves.
    stray_moves: Option<Tag>,
    /// The start of a tag that was wrapped.
    open_tag: Option<String>,
    is_after_blank: bool,
    has_blank: bool,
    /// What follows it in its last line.
    rest: Option<String>,
}

impl<'a> Game<'a> {
    /// Reads the first line.
    pub(crate) fn open(text: &str, style: Style, draft: &mut Draft, looks: &'a dyn Looks) -> Self {
        let mut game = Self {
            looks,
            style,
            movetext: Movetext::default(),
            tags: String::new(),
            stranger: None,
            stray_moves: None,
            open_tag: None,
            is_after_blank: false,
            has_blank: false,
            rest: None,
        };
        game.movetext.is_pgn = style == Style::Pgn;
        game.scan(text, draft);
        game
    }

    /// Whether all words so far look right.
    pub(crate) fn is_clean(&self) -> bool {
        self.movetext.strays == 0
    }

    /// Reads the lines after the one of this `number`. A mere comment is no game.
    pub(crate) fn finish(
        mut self,
        mut number: usize,
        cursor: &mut Cursor<'_>,
        draft: &mut Draft,
    ) -> bool {
        let is_column = self.style == Style::Sheet
            && (draft.len(), self.movetext.numbers) == (1, None)
            && self.looks.moves().has_a_move_to_a_line();
        // In a numbered list of games, a line has one number, and more than a pair of moves.
        let is_sheet = self
            .movetext
            .numbers
            .is_some_and(|(first, last)| first < last || (first == 1 && self.movetext.since <= 2));
        let is_open = self.movetext.open_comment.is_some() || self.movetext.is_in_variation();
        if self.style == Style::Sheet && !is_column && !is_sheet && !is_open {
            self.style = Style::Line;
        }
        while self.rest.is_none()
            && (self.movetext.open_comment.is_some()
                || (self.movetext.ending.is_none() && self.is_game(draft)))
            && self.style != Style::Line
            && let Some(line) = self.next_line(is_column, cursor, draft)
        {
            number = line.number;
            draft.enter_line(number);
            self.scan(&line.text, draft);
        }
        self.movetext.finish(draft);
        if let Some(rest) = &self.rest {
            cursor.unread_part(number, rest);
        }
        if let Some(tag) = &self.open_tag {
            fail_at_tag(tag, draft);
        } else if draft.start.is_none() {
            if let Some(tag) = &self.stranger {
                draft.fail(tag.refuse("this holds a position; if it is the start, call it FEN"));
            } else if let Some(tag) = self.stray_moves.as_ref().filter(|_| !draft.has_moves()) {
                draft.fail(tag.refuse("this holds moves; if they are the game, call it Moves"));
            } else if let Some((first @ 2.., last)) = self.movetext.numbers
                && first < last
            {
                draft.fail(format_args!("the moves before number {first} are missing"));
            }
        }
        self.is_game(draft) || draft.is_faulty()
    }

    fn has_movetext(&self, draft: &Draft) -> bool {
        draft.has_moves() || self.movetext.numbers.is_some() || self.movetext.ending.is_some()
    }

    fn is_game(&self, draft: &Draft) -> bool {
        !self.tags.is_empty()
            || self.open_tag.is_some()
            || draft.has_moves()
            || self.movetext.numbers.is_some()
    }

    fn scan(&mut self, mut text: &str, draft: &mut Draft) {
        if let Some(start) = self.open_tag.take() {
            let whole = format!("{start} {text}");
            let rest = (!opens_tag(text)).then(|| self.tag(&whole, draft)).flatten();
            match rest.and_then(|rest| text.len().checked_sub(rest.len())) {
                Some(used) => text = &text[used..],
                None => fail_at_tag(&start, draft),
            }
        }
        loop {
            let is_tag = text.starts_with('[') && self.movetext.open_comment.is_none();
            let rest = is_tag.then_some(text);
            let Some(rest) = rest.or_else(|| self.movetext.scan(text, draft, self.looks.moves()))
            else {
                return;
            };
            if !rest.starts_with('[') || self.is_ended_by(rest, draft) {
                return self.rest = Some(rest.to_owned());
            } else if self.has_movetext(draft) {
                let word = excerpt(draft.moves().last().unwrap_or_default());
                draft.fail(format_args!("a [ follows '{word}', outside any comment"));
            }
            if self.style != Style::Pgn {
                return draft.fail(format_args!("'{}' is no move", excerpt(rest)));
            }
            text = self.tag(&rest[1..], draft).unwrap_or_else(|| {
                self.open_tag = Some(rest[1..].to_owned());
                ""
            });
        }
    }

    /// Whether `text` starts with a tag of the next game. A game may have no moves at all.
    fn is_ended_by(&self, text: &str, draft: &Draft) -> bool {
        let is_known = || self.tags.split_terminator('"').any(|it| it == split_name(&text[1..]).0);
        if !self.has_movetext(draft) {
            let first = &self.tags[..self.tags.bytes().position(|it| it == b'"').unwrap_or(0)];
            let is_first = !first.is_empty()
                && text[1..].starts_with(first)
                && first == split_name(&text[1..]).0;
            return is_first || (self.is_after_blank && is_known());
        }
        // A bare word between two tags does not make them two games.
        let is_apart =
            self.has_blank || self.movetext.numbers.is_some() || self.movetext.ending.is_some();
        opens_tag(text) && (is_apart || self.tags.is_empty() || draft.len() > 1 || is_known())
    }

    /// Takes in the tag that `text` starts with, and returns what follows it.
    fn tag<'t>(&mut self, text: &'t str, draft: &mut Draft) -> Option<&'t str> {
        let (name, value, rest) = split_tag(text)?;
        if self.tags.len() > MOST_BYTES {
            draft.fail("the game has too many tags");
            return Some(rest);
        }
        self.tags.reserve(if self.tags.is_empty() { 128 } else { 0 });
        self.tags.extend([name, "\""]);
        if name.contains(' ') && Shape::of(name, self.looks.moves()).moves > 0 {
            fail_at_tag(text, draft);
        }
        let role = Role::of(name);
        if matches!(role, None | Some(Role::Label)) {
            let tag = || Some(Tag { name: name.to_owned(), value: value.to_string() });
            if value.len() >= LEAST_POSITION_BYTES
                && !["Final", "End", "Current"].iter().any(|word| name.contains(word))
                && self.looks.is_start(&value)
            {
                self.stranger = tag();
            } else if value.starts_with(char::is_alphabetic)
                && self.looks.moves().move_length(&value).is_some_and(|it| it < value.len())
                && self.looks.is_game(&value)
            {
                self.stray_moves = tag();
            }
        }
        // `Moves` mostly counts them.
        if let Some(role) = role.filter(|&it| it != Role::Moves || value.parse::<u32>().is_err()) {
            draft.set(role, name, &value, self.looks.moves());
        }
        Some(rest)
    }

    /// The next line of this game, if it has one.
    fn next_line(
        &mut self,
        is_column: bool,
        cursor: &mut Cursor<'_>,
        draft: &mut Draft,
    ) -> Option<Line> {
        self.is_after_blank = false;
        loop {
            let mut line = match cursor.next_line()? {
                Ok(line) => line,
                Err(error) if self.style == Style::Pgn && !matches!(error, LineError::Io(_)) => {
                    draft.fail(error);
                    continue;
                }
                error => {
                    if self.style == Style::Pgn {
                        draft.fail("the game is cut off");
                    }
                    cursor.unread(error);
                    return None;
                }
            };
            if line.text.trim_ascii().is_empty() {
                (self.is_after_blank, self.has_blank) = (true, true);
                continue;
            }
            let goes_on = if self.movetext.open_comment.is_some() {
                // Either the comment quotes a game, or it has lost its end.
                let brace = |text: &str| text.chars().find(|c| matches!(c, '{' | '}'));
                !starts_game(&line.text)
                    || brace(&line.text).or_else(|| cursor.look_ahead(brace)) == Some('}')
            } else {
                join_cut_moves(&mut line, cursor, self.looks);
                self.goes_on_in(line.text.trim_ascii(), is_column, cursor, draft)
            };
            if !goes_on {
                cursor.unread(Ok(line));
                return None;
            }
            return Some(line);
        }
    }

    /// Whether a score sheet's next move would have a number, so that one with none is not its own.
    fn needs_number(&self, draft: &Draft) -> bool {
        let Some((first, last)) = self.movetext.numbers else { return false };
        let numbers_each_move = first < last && draft.len() == (last - first + 1) as usize;
        let is_pair_done = self.is_after_blank && self.movetext.since >= 2;
        self.style == Style::Sheet && (numbers_each_move || is_pair_done)
    }

    fn goes_on_in(
        &self,
        text: &str,
        is_column: bool,
        cursor: &mut Cursor<'_>,
        draft: &Draft,
    ) -> bool {
        let (last, spelling) = (self.movetext.numbers.map_or(0, |it| it.1), self.looks.moves());
        let is_first_again = || {
            let is_due = last > 1 || (last == 1 && self.movetext.since > 1);
            is_due && Shape::of(text, spelling).first_number == Some((1, 0))
        };
        if text.starts_with('[') {
            return self.style == Style::Pgn
                && (!self.has_movetext(draft) || !self.is_ended_by(text, draft));
        } else if self.movetext.is_in_variation() {
            return !starts_game(text);
        } else if (text.starts_with('(') && starts_game(text))
            || text.starts_with("{\"")
            || (matches!(text.as_bytes(), [b'1', ..=b'/' | b':'.., ..]) && is_first_again())
        {
            return false;
        } else if (self.style == Style::Pgn && (!self.is_after_blank || !draft.has_moves()))
            || text.starts_with(['{', '(', '$', '#', '%', ';'])
            || text.starts_with("//")
        {
            return true;
        }
        let shape = Shape::of(text, spelling);
        let is_short = shape.moves <= 2 || self.style != Style::Sheet;
        match shape.first_number {
            _ if shape.moves + shape.strays + shape.numbers == 0 => !self.looks.has_start(text),
            _ if (!shape.starts_well || shape.strays > 0) && self.looks.is_start(text) => false,
            Some((number, before))
                if last > 0 && (before > 0 || shape.starts_well || number == last + 1) =>
            {
                before <= 2 && (is_short || shape.numbers > 1)
            }
            _ if is_column && !self.is_after_blank && shape.starts_well => shape.moves == 1,
            _ if shape.starts_well && is_short && !is_column && !self.needs_number(draft) => {
                let mut longer = draft.clone();
                self.movetext.clone().scan(text, &mut longer, spelling);
                // Moves that fit neither here nor in a game of their own are a fault of this one.
                draft.len() > MOST_TRIED_MOVES
                    || self.looks.is_legal(&longer)
                    || !self.looks.is_game(text)
            }
            // A stray line amid the game must not cut it in two.
            _ => {
                let next = cursor.look_ahead(|next| Some(Shape::of(next, spelling)));
                !self.is_after_blank
                    && next.is_some_and(|next| match is_column {
                        true => (next.moves, next.strays, shape.moves) == (1, 0, 0),
                        false => {
                            last > 0 && next.first_number == Some((last + 1, 0)) && next.moves <= 2
                        }
                    })
            }
        }
    }
}

fn fail_at_tag(tag: &str, draft: &mut Draft) {
    draft.fail(format_args!("'[{}' is no PGN tag, such as [Black \"Ann\"]", excerpt(tag)));
}

fn starts_game(line: &str) -> bool {
    let line = line.trim_ascii_start();
    opens_tag(line) || (line.starts_with("(;") && tree_opening(line) == Some(0))
}

/// Joins the next lines to `line` while it ends inside a move, as `f5d6c` does above `3d3`.
/// Returns whether it did.
pub(crate) fn join_cut_moves(line: &mut Line, cursor: &mut Cursor<'_>, looks: &dyn Looks) -> bool {
    let is_cut = |text: &str| {
        let [.., before, b'a'..=b'z' | b'A'..=b'Z'] = text.as_bytes() else { return false };
        let moves = |text: &str| Shape::of(text, looks.moves()).moves;
        !before.is_ascii_alphabetic()
            && (1..moves(&format!("{text}1"))).contains(&moves(text))
            && !looks.has_start(text)
    };
    // A digit that numbers no move and no row.
    let completes = |text: &str| {
        matches!(
            text.trim_ascii().as_bytes(),
            [b'1'..=b'9'] | [b'1'..=b'9', b' ' | b'-' | b'A'.., ..]
        )
    };
    let length = line.text.len();
    while line.text.len() < MOST_BYTES / 16
        && is_cut(line.text.trim_ascii_end())
        && cursor.look_ahead(|next| Some(completes(next))) == Some(true)
        && let Some(Ok(next)) = cursor.next_line()
    {
        line.text = [line.text.trim_ascii_end(), next.text.trim_ascii_start()].concat();
    }
    line.text.len() != length
}
