//! SGF: a tree of nodes with properties, as in `(;GM[2]PB[Ann];B[f5](;W[d6])(;W[f6]))`.
//!
//! GGF, the format of game servers, is the same with one node and a few more properties:
//! `(;GM[Othello]BO[8 <rows> *]B[d3/eval/time]W[c5];)`.

use std::borrow::Cow;
use std::time::Duration;

use crate::clock::{clock, millis};
use crate::cursor::Cursor;
use crate::dialect::Spelling;
use crate::draft::Draft;
use crate::ending::{Colour, is_among, is_ending};
use crate::error::excerpt;
use crate::tag_pair::opens_tag;
use crate::tags::Role;
use crate::text::{Encoding, Line, LineError};

/// Properties that end as a move's does, and may hold a point or a move that was not played.
const MARKUP: &str = "LB VW KB KW";

/// A game tree, as far as it is read.
struct Tree<'a> {
    draft: &'a mut Draft,
    spelling: &'a dyn Spelling,
    /// For each open bracket, the move before it.
    forks: Vec<u32>,
    is_past_main_line: bool,
    has_resigned: bool,
    /// The name of the property, which may have several values.
    name: String,
    has_value: bool,
    /// A value that has not closed yet.
    value: String,
    is_in_value: bool,
    /// Its last `[` had a backslash, and so opens no property.
    is_escaped: bool,
    /// The node's comment, which may stand before its move.
    comment: String,
    encoding: Option<Encoding>,
    /// By colour, in milliseconds.
    clocks: [Option<u64>; 2],
    used: [u64; 2],
}

/// Reads the game that opens at `start` in `line`.
pub(crate) fn read(
    mut line: Line,
    mut start: usize,
    cursor: &mut Cursor<'_>,
    draft: &mut Draft,
    spelling: &dyn Spelling,
) {
    draft.custom = Colour::Black;
    let mut tree = Tree {
        draft,
        spelling,
        forks: Vec::new(),
        is_past_main_line: false,
        has_resigned: false,
        name: String::new(),
        has_value: false,
        value: String::new(),
        is_in_value: false,
        is_escaped: false,
        comment: String::new(),
        encoding: None,
        clocks: [None; 2],
        used: [0; 2],
    };
    let mut is_ascii = true;
    loop {
        is_ascii &= cursor.by_sgf.is_none() || line.text.is_ascii();
        if let Some(rest) = tree.scan(&line.text[std::mem::take(&mut start)..]) {
            break cursor.unread_part(line.number, rest);
        }
        match cursor.next_line() {
            Some(Ok(next)) if tree.goes_on_in(next.text.trim()) => {
                if next.number != line.number {
                    tree.end_line(&line.text);
                    tree.draft.enter_line(next.number);
                }
                line = next;
            }
            Some(Err(error)) if !matches!(error, LineError::Io(_)) => break tree.draft.fail(error),
            other => break other.into_iter().for_each(|line| cursor.unread(line)),
        }
    }
    if !tree.forks.is_empty() {
        tree.draft.fail("the game is cut off before the ) that closes it");
    } else if !is_ascii && cursor.by_sgf.is_some_and(|it| !it.is(tree.encoding.unwrap_or_default()))
    {
        tree.draft.fail("its CA is not the first game's; save it apart, or give --encoding");
    }
    let left = |colour: Colour| {
        Some(Duration::from_millis(
            tree.clocks[colour as usize]?.saturating_sub(tree.used[colour as usize]),
        ))
    };
    tree.draft.heading.time_left = left(Colour::Black).zip(left(Colour::White)).map(Into::into);
}

/// The encoding that the first `CA` names, in the first bytes of a file.
pub(crate) fn encoding(start: &[u8]) -> Option<Encoding> {
    let is_property = |&at: &usize| {
        matches!(start[..at].trim_ascii_end(), [.., b';' | b']']) && start[..at].contains(&b'(')
    };
    // In a file of PGN, that is only a part of some name.
    let is_pgn = start.trim_ascii_start().starts_with(b"[");
    let at = memchr::memmem::find_iter(start, b"CA[").find(is_property).filter(|_| !is_pgn)?;
    Encoding::named_in_ascii(start[at + 3..].split(|&byte| byte == b']').next()?)
}

/// Old files spell a property out, as in `AddBlack`, and only its capitals count.
fn short_name(name: &str) -> Cow<'_, str> {
    // These must be known even where the capitals were lost.
    const LONG: &str =
        "black white addblack addwhite addempty player playerblack playerwhite game size";
    const SHORT: [&str; 10] = ["B", "W", "AB", "AW", "AE", "PL", "PB", "PW", "GM", "SZ"];
    let is_capital = |c: char| c.is_ascii_uppercase();
    if name.len() <= 2 && name.chars().all(is_capital) {
        return name.into();
    }
    match LONG.split(' ').position(|long| long.eq_ignore_ascii_case(name)) {
        Some(at) => SHORT[at].into(),
        None if name.len() > 2 && name.contains(is_capital) => name.matches(is_capital).collect(),
        None => name.to_ascii_uppercase().into(),
    }
}

/// Whether `text` starts a game, and no variation: only a root has these properties.
fn opens_root(text: &str) -> bool {
    let node = text.strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';'));
    node.and_then(|node| node.trim_start().split_once('[')).is_some_and(|(name, rest)| {
        // In a comment that quotes a game, the closing brackets are escaped.
        is_among(&short_name(name), "GM FF CA AP SZ")
            && !rest.split(']').next().is_some_and(|value| value.ends_with('\\'))
    })
}

/// Where a game opens in `line`, unless that is in a comment.
pub(crate) fn tree_opening(line: &str) -> Option<usize> {
    const MOST_LETTERS: usize = 16;
    let opening = memchr::memchr_iter(b'(', line.as_bytes()).find(|&at| {
        let after = line[at + 1..].trim_start();
        let tagged = after.trim_start_matches([';', ' ']);
        let letters = tagged.bytes().take(MOST_LETTERS).take_while(u8::is_ascii_alphabetic).count();
        // With no semicolon, it must be unlike a remark such as `(in [2003])`.
        let is_property = match after.starts_with(';') {
            true => {
                tagged.is_empty()
                    || (letters > 0 && tagged[letters..].trim_start().starts_with('['))
            }
            false => matches!(letters, 1 | 2) && tagged[letters..].starts_with('['),
        };
        is_property || (after.is_empty() && line[..at].trim().is_empty())
    });
    opening.filter(|&at| !opens_comment(&line.as_bytes()[..at]))
}

/// Whether a comment starts in what stands before a game. `#3`, `100%` and an address are none.
fn opens_comment(before: &[u8]) -> bool {
    before.split(u8::is_ascii_whitespace).any(|word| {
        matches!(word, [b'#' | b'%' | b'{', ..] | [b'/', b'/', ..])
            && !matches!(word, [b'#', b'0'..=b'9', ..])
    })
}

/// Whether `start`, a line as far as a `)`, is SGF or GGF that may have closed a game there.
pub(crate) fn ends_tree(start: &[u8]) -> bool {
    let before = start[..start.len() - 1].trim_ascii_end();
    let before = before.strip_suffix(b";").unwrap_or(before);
    let first_mark = || start.iter().position(|byte| b"()%#/{;,\"\t".contains(byte));
    let is_after_junk =
        || memchr::memmem::find(start, b"(;GM[").is_some_and(|at| !opens_comment(&start[..at]));
    // A name in a tag of PGN may hold anything.
    let is_in_tag = || str::from_utf8(start).is_ok_and(|it| opens_tag(it.trim_ascii_start()));
    matches!(before.trim_ascii_end(), [] | [.., b']' | b')'])
        && (first_mark().is_some_and(|at| matches!(start[at..], [b'(', b';', ..] | [b')', ..]))
            || (is_after_junk() && !is_in_tag()))
}

/// Takes `d3/-1.5/2.00]` off the front: the move, its time in milliseconds, and the rest.
#[inline(always)]
fn split_move(text: &str) -> Option<(&str, u64, &str)> {
    let bytes = text.as_bytes();
    let length = match bytes {
        [b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9', b']' | b'/', ..] => 2,
        _ => bytes.iter().position(|byte| b"]/[\\ ".contains(byte))?,
    };
    let (mut rest, mut time) = (&bytes[length..], 0);
    if let [b'/', value @ ..] = rest {
        rest = &value[value.iter().position(|byte| b"]/[".contains(byte))?..];
        if let [b'/', after @ ..] = rest {
            (time, rest) = millis(after);
        }
    }
    let after = rest.strip_prefix(b"]")?;
    Some((&text[..length], time, &text[text.len() - after.len()..]))
}

/// GGF's result, which is Black's margin as in `-2.000:t`, as SGF writes it.
fn from_margin(result: &str) -> Option<String> {
    let (margin, how) = result.split_once(':').unwrap_or((result, ""));
    Some(match margin.parse::<f32>().ok()? {
        0.0 => "draw".to_owned(),
        0.0.. => format!("B+{how}"),
        _ => format!("W+{how}"),
    })
}

impl Tree<'_> {
    /// Whether `line` can be more of this game, and is not what follows one that was cut off.
    fn goes_on_in(&self, line: &str) -> bool {
        let has_syntax = line.contains(['[', '(', ')']) || line.starts_with([';', '%', '#', '/']);
        let is_name = line.bytes().all(|byte| byte.is_ascii_alphabetic());
        !opens_root(line) && (self.is_in_value || (!opens_tag(line) && (has_syntax || is_name)))
    }

    /// A line break in a value stays, unless it is escaped.
    fn end_line(&mut self, line: &str) {
        let backslashes = line.len() - line.trim_end_matches('\\').len();
        if self.is_in_value && backslashes.is_multiple_of(2) && self.draft.keep("") {
            self.value.push('\n');
        }
    }

    /// Takes in a line. If the tree ends there, it returns what follows.
    fn scan<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let mut rest = if self.is_in_value { self.take_value(line) } else { line };
        loop {
            let is_between = self.has_value || self.name.is_empty();
            match *rest.as_bytes() {
                [] | [b'%' | b'#', ..] | [b'/', b'/', ..] => return None,
                [colour @ (b'B' | b'W'), b'[', ..]
                    if is_between && let Some((word, time, after)) = split_move(&rest[2..]) =>
                {
                    self.name.clear();
                    self.play(
                        if colour == b'B' { Colour::Black } else { Colour::White },
                        word,
                        time,
                    );
                    rest = after;
                }
                [b'(', ..] if !self.forks.is_empty() && opens_root(rest) => return Some(rest),
                [mark @ (b'(' | b';' | b')'), ..] => {
                    self.end_node();
                    rest = &rest[1..];
                    if mark == b'(' && self.draft.keep("") {
                        self.forks.push(self.draft.tip);
                    } else if mark == b')' {
                        (self.draft.tip, self.is_past_main_line) =
                            (self.forks.pop().unwrap_or(0), true);
                        if self.forks.is_empty() {
                            return Some(rest);
                        }
                    }
                }
                [b'[', ..] if !self.name.is_empty() => rest = self.take_value(&rest[1..]),
                [b'A'..=b'Z' | b'a'..=b'z', ..] => {
                    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                    // A line may break between the two letters of a name.
                    if is_between || rest.len() < line.len() || self.name.len() + letters > 2 {
                        self.end_property();
                    }
                    self.name += &rest[..letters];
                    rest = &rest[letters..];
                }
                [..=b' ', ..] => rest = &rest[1..],
                _ => {
                    self.draft
                        .fail(format_args!("'{}' is no property, such as B[d3]", excerpt(rest)));
                    rest = &rest[rest.ceil_char_boundary(1)..];
                }
            }
        }
    }

    fn end_property(&mut self) {
        if !self.name.is_empty() && !self.has_value {
            self.draft
                .fail(format_args!("'{}' is no property, such as B[d3]", excerpt(&self.name)));
        }
        self.name.clear();
        self.has_value = false;
    }

    fn end_node(&mut self) {
        self.end_property();
        if !self.comment.is_empty() {
            self.draft.comment(self.draft.tip, &std::mem::take(&mut self.comment));
        }
    }

    /// Takes in as much of a value as `text` has, and returns what follows it.
    fn take_value<'a>(&mut self, mut text: &'a str) -> &'a str {
        (self.is_in_value, self.has_value) = (true, true);
        loop {
            let at = memchr::memchr2(b']', b'\\', text.as_bytes()).unwrap_or(text.len());
            if self.value.is_empty() || self.draft.keep(&text[..at]) {
                self.value += &text[..at];
            }
            self.is_escaped = self.is_escaped && !text[..at].contains('[');
            let Some(after) = text.get(at + 1..) else { return "" };
            // Some programs do not escape the brackets in a name such as `Club [SWE]`.
            let is_inner = || after.bytes().find(|byte| b"[];()%#".contains(byte)) == Some(b']');
            let (literal, rest) = match text.as_bytes()[at] {
                b'\\' => after.split_at(after.ceil_char_boundary(1)),
                _ if is_inner() => ("]", after),
                _ => {
                    let (name, mut value) =
                        (std::mem::take(&mut self.name), std::mem::take(&mut self.value));
                    self.property(&short_name(&name), &value);
                    value.clear();
                    (self.name, self.value, self.is_in_value) = (name, value, false);
                    return after;
                }
            };
            if self.draft.keep("") {
                self.value += literal;
            }
            self.is_escaped |= literal == "[";
            text = rest;
        }
    }

    fn property(&mut self, name: &str, value: &str) {
        let tight = || value.replace(char::is_whitespace, "");
        if let Some((before, inner)) = value.rsplit_once('[')
            && (before.ends_with(";B") || before.ends_with(";W"))
            && !inner.contains(']')
            && !self.is_escaped
        {
            return self
                .draft
                .fail(format_args!("{name} has no ] before the move {}", excerpt(inner)));
        }
        let role = match name {
            "B" | "W" => {
                let (colour, value) = (Colour::named(name).unwrap_or_default(), tight() + "]");
                let whole = (value[..value.len() - 1].split('/').next().unwrap_or_default(), 0, "");
                let (word, time, _) =
                    split_move(&value).filter(|it| it.2.is_empty()).unwrap_or(whole);
                return self.play(colour, word, time);
            }
            "C" | "GC" if self.draft.keep(value) => return self.comment.extend([value, "\n"]),
            "CA" => return self.encoding = Encoding::named_in_ascii(value.as_bytes()),
            "TI" => return self.clocks = self.clocks.map(|own| own.or(clock(value))),
            "TB" => return self.clocks[Colour::Black as usize] = clock(value),
            "TW" => return self.clocks[Colour::White as usize] = clock(value),
            "PL" if self.draft.has_moves() => return,
            "AB" | "AW" | "AE" if self.draft.has_moves() => {
                let cause = "sets up stones after the first move, which no game allows";
                return self.draft.fail(format_args!("{name} {cause}"));
            }
            "AB" | "AW" | "AE" | "PL" | "TY" => {
                return self.draft.set(Role::Property, name, &tight(), self.spelling);
            }
            "RE" if let Some(result) = from_margin(&tight()) => {
                return self.draft.set_tag(name, &result, Role::Result);
            }
            "RE" => Role::Result,
            "PB" => Role::Player(Colour::Black),
            "PW" => Role::Player(Colour::White),
            "GN" | "ON" => Role::Name,
            "EV" => Role::Event,
            "GM" | "RU" => Role::Kind,
            "XO" => Role::Options,
            "SZ" => Role::Size,
            "HA" => Role::SetUp,
            "KM" => Role::Komi,
            "FEN" | "BO" => Role::Position,
            _ if name.ends_with(['B', 'W'])
                && value.starts_with(char::is_alphabetic)
                && self.spelling.move_length(value) == Some(value.len())
                && !is_among(name, MARKUP) =>
            {
                return self
                    .draft
                    .fail(format_args!("{}[{value}] is no move of B or W", excerpt(name)));
            }
            _ => return,
        };
        let value =
            if value.contains('\n') { value.replace('\n', " ").into() } else { Cow::from(value) };
        self.draft.set(role, name, &value, self.spelling);
    }

    #[inline(always)]
    fn play(&mut self, colour: Colour, word: &str, time: u64) {
        self.used[colour as usize] = self.used[colour as usize].saturating_add(time);
        match word.as_bytes() {
            [b'A'..=b'H' | b'a'..=b'h', _] if !self.has_resigned => {
                self.draft.push(word, Some(colour))
            }
            _ => self.play_with_care(colour, word),
        }
    }

    fn play_with_care(&mut self, colour: Colour, word: &str) {
        if self.has_resigned && !self.is_past_main_line {
            self.draft
                .fail(format_args!("{} is played after the game was given up", excerpt(word)));
        } else if word.len() > 5 && word.starts_with(char::is_alphabetic) && is_ending(word, false)
        {
            self.has_resigned = true;
            if !self.is_past_main_line {
                self.draft.set_tag("", &format!("{colour:?} {word}"), Role::Result);
            }
        } else if word.starts_with('x')
            && self.spelling.is_sequel(word)
            && self.draft.push_sequel(word)
        {
            // A capture in a node of its own is part of the move before it.
        } else {
            self.draft.push(if matches!(word, "" | "tt") { "pass" } else { word }, Some(colour));
        }
    }
}
