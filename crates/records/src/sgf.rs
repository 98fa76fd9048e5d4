//! SGF: a tree of nodes with properties, as in `(;GM[2]PB[Ann];B[f5](;W[d6])(;W[f6]))`.
//!
//! The game is the first variation at each fork, so it ends at the first closing bracket.

use std::borrow::Cow;

use bestmove_solver_core::NotationError;

use super::cursor::Cursor;
use super::draft::Draft;
use super::ending::{Colour, Verdict, is_farewell};
use super::error::{excerpt, too_long};
use super::tag_pair::opens_tag;
use super::tags::{Role, Tag};
use crate::text::{Line, LineError, MOST_BYTES};

/// A game tree, as far as it is read.
#[derive(Default)]
struct Tree {
    entry: Draft,
    /// The first thing that is wrong. The tree is still read to its end, where the next begins.
    fault: Option<NotationError>,
    depth: usize,
    is_past_main_line: bool,
    has_resigned: bool,
    /// The name of the property, which may have several values.
    name: String,
    is_name_whole: bool,
    value: Option<String>,
    is_escaped: bool,
    /// The bytes of all that was kept.
    kept: usize,
}

/// The game that opens with the first character of `line`.
pub(super) fn read(mut line: Line, source: &mut Cursor<'_>) -> Result<Draft, NotationError> {
    let mut tree = Tree::default();
    tree.entry.heading.first = Colour::Black;
    loop {
        if let Some(rest) = tree.scan(&line.text) {
            source.unread_part(&line, rest);
            break;
        }
        match source.next_line() {
            Some(Ok(next)) if tree.goes_on_in(next.text.trim()) => {
                if next.number != line.number {
                    tree.end_line();
                }
                line = next;
            }
            Some(Err(error)) if !matches!(error, LineError::Io(_)) => {
                return Err(NotationError::new(error));
            }
            other => {
                other.into_iter().for_each(|line| source.unread(line));
                break;
            }
        }
    }
    if tree.depth > 0 {
        tree.fail("the game is cut off before the ) that closes it");
    }
    tree.fault.map_or_else(|| tree.entry.checked(), Err)
}

/// Old files spell a property out, as in `AddBlack`, and only its capitals count.
pub fn short_name(name: &str) -> Cow<'_, str> {
    // These must be known even where the capitals were lost.
    const SPELT_OUT: [(&str, &str); 10] = [
        ("black", "B"),
        ("white", "W"),
        ("addblack", "AB"),
        ("addwhite", "AW"),
        ("addempty", "AE"),
        ("player", "PL"),
        ("playerblack", "PB"),
        ("playerwhite", "PW"),
        ("game", "GM"),
        ("size", "SZ"),
    ];
    let is_capital = |c: char| c.is_ascii_uppercase();
    match SPELT_OUT.iter().find(|(long, _)| long.eq_ignore_ascii_case(name)) {
        Some(&(_, short)) => short.into(),
        None if name.chars().all(is_capital) => name.into(),
        None if name.len() > 2 && name.contains(is_capital) => name.matches(is_capital).collect(),
        None => name.to_ascii_uppercase().into(),
    }
}

/// Whether `text` starts a game, and no variation: only a root has these properties.
fn opens_root(text: &str) -> bool {
    let node = text.strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';'));
    node.and_then(|node| node.trim_start().split_once('[')).is_some_and(|(name, rest)| {
        // In a comment that quotes a game, the closing brackets are escaped.
        ["GM", "FF", "CA", "AP", "SZ"].contains(&&*short_name(name))
            && !rest.split(']').next().is_some_and(|value| value.ends_with('\\'))
    })
}

impl Tree {
    fn fail(&mut self, cause: impl std::fmt::Display) {
        self.fault.get_or_insert_with(|| NotationError::new(cause));
    }

    /// Whether `line` can be more of this game, and is not what follows one that was cut off.
    fn goes_on_in(&self, line: &str) -> bool {
        let has_syntax = line.contains(['[', '(', ')']) || line.starts_with([';', '%', '#', '/']);
        let is_name = line.bytes().all(|byte| byte.is_ascii_alphabetic());
        !opens_root(line) && (self.value.is_some() || (!opens_tag(line) && (has_syntax || is_name)))
    }

    /// A line break in a value is a space, unless it is escaped.
    fn end_line(&mut self) {
        if !std::mem::take(&mut self.is_escaped) {
            self.value.iter_mut().filter(|it| it.len() < MOST_BYTES).for_each(|it| it.push(' '));
        }
    }

    /// Takes in a line. If the tree ends there, it returns what follows.
    fn scan<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        for (at, symbol) in line.char_indices() {
            let rest = &line[at + symbol.len_utf8()..];
            if let Some(value) = &mut self.value {
                let is_escaped = std::mem::take(&mut self.is_escaped);
                // Some programs do not escape the bracket in a name such as `Club [SWE]`.
                let is_inner = || rest.starts_with(']') && value.contains('[');
                match symbol {
                    '\\' if !is_escaped => self.is_escaped = true,
                    ']' if !is_escaped && !is_inner() => self.end_value(),
                    _ if value.len() < MOST_BYTES => value.push(symbol),
                    _ => {}
                }
                continue;
            }
            match symbol {
                '(' if self.depth > 0 && opens_root(&line[at..]) => return Some(&line[at..]),
                '(' | ';' | ')' => {
                    if !self.name.is_empty() && !self.is_name_whole {
                        self.fail(format!("the property {} has no value", excerpt(&self.name)));
                    }
                    self.name.clear();
                    self.depth =
                        self.depth + usize::from(symbol == '(') - usize::from(symbol == ')');
                    self.is_past_main_line |= symbol == ')';
                    if self.depth == 0 {
                        return Some(rest);
                    }
                }
                '[' if !self.name.is_empty() => {
                    (self.value, self.is_name_whole) = (Some(String::new()), true)
                }
                'A'..='Z' | 'a'..='z' if self.is_name_whole || self.name.len() < MOST_BYTES => {
                    if std::mem::take(&mut self.is_name_whole) {
                        self.name.clear();
                    }
                    self.name.push(symbol);
                }
                '%' | '#' => break,
                '/' if rest.starts_with('/') => break,
                _ if symbol.is_whitespace() => {}
                _ => self.fail(format_args!(
                    "'{}' is no SGF property, such as B[d3]",
                    excerpt(&line[at..])
                )),
            }
        }
        None
    }

    fn end_value(&mut self) {
        let value = self.value.take().unwrap_or_default();
        if self.is_past_main_line || self.fault.is_some() {
            return;
        }
        let name = short_name(&self.name).into_owned();
        let role = match name.as_str() {
            "B" | "W" => {
                return self
                    .add_move(if name == "B" { Colour::Black } else { Colour::White }, &value);
            }
            "PL" if !self.entry.colours.is_empty() => return,
            "AB" | "AW" | "AE" if !self.entry.colours.is_empty() => {
                return self.fail(format_args!(
                    "{name} sets up stones after the first move, which no game allows"
                ));
            }
            "AB" | "AW" | "AE" | "PL" => {
                self.keep(&value);
                return self.entry.stones.push(Tag { name, value: value.replace(' ', "") });
            }
            "PB" => Role::Black,
            "PW" => Role::White,
            "GN" | "ON" => Role::Name,
            "RE" if value == "0" => return self.entry.set(Role::Result, &name, "draw"),
            "RE" => Role::Result,
            "EV" => Role::Event,
            "GM" | "RU" => Role::Kind,
            "SZ" => Role::Size,
            "HA" => Role::SetUp,
            "KM" => Role::Komi,
            "FEN" => Role::Position,
            "BO" | "TY" => {
                return self.fail(format_args!("{name} belongs to GGF, and this is read as SGF"));
            }
            _ => return,
        };
        self.keep(&value);
        self.entry.set(role, &name, &value);
    }

    fn add_move(&mut self, colour: Colour, value: &str) {
        self.keep(value);
        let word = value.replace(char::is_whitespace, "");
        if self.has_resigned {
            return self
                .fail(format_args!("{} is played after the game was given up", excerpt(&word)));
        } else if word.len() > 2 && is_farewell(value) {
            self.entry.heading.verdict.get_or_insert(Verdict::Loser(colour));
            self.has_resigned = true;
            return;
        }
        self.entry.push_move(if matches!(word.as_str(), "" | "tt") { "pass" } else { &word });
        self.entry.colours.push(colour);
    }

    fn keep(&mut self, value: &str) {
        self.kept += value.len() + 1;
        if self.kept > MOST_BYTES {
            self.fail(too_long());
        }
    }
}
