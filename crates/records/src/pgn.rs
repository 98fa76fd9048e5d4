//! PGN: tags such as `[Black "Ann"]`, and then numbered moves with comments and variations.
//!
//! A score sheet is PGN with no tags. It has no result to end it, so it ends where its numbers do.

use bestmove_solver_core::NotationError;

use super::cursor::{Cursor, content};
use super::dialect::Looks;
use super::draft::Draft;
use super::ending::Verdict;
use super::error::{excerpt, too_long};
use super::format::tree_opening;
use super::movetext::{self, Numbering, Token, Tokens, next_on_main_line};
use super::tag_pair::{opens_tag, split_name, split_tag};
use super::tags::{Role, Tag};
use super::wrap;
use crate::text::{Line, LineError, MOST_BYTES};

/// A date or a rating is shorter, and in some games would pass for a position.
const LEAST_POSITION_BYTES: usize = 16;
const MOST_STRANGERS: usize = 16;

/// How much of PGN a game keeps to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Pgn,
    ScoreSheet,
    /// Moves after a label, which a mail program may have wrapped anywhere.
    Message,
    /// A move to a line, with no numbers.
    Column,
}

/// A game, as far as it is read.
#[derive(Default)]
struct Game {
    entry: Draft,
    /// The first thing that is wrong. The game is still read to its end, where the next begins.
    fault: Option<NotationError>,
    /// Semicolons start comments.
    is_pgn: bool,
    /// Any number of moves may stand in a line that has no number.
    is_wrapped: bool,
    is_column: bool,
    /// The names of its tags, each with a quote after it.
    tags: String,
    result: Option<String>,
    /// Tags that are not known, and whose values may be positions.
    strangers: Vec<Tag>,
    has_movetext: bool,
    numbering: Numbering,
    awaits_move: bool,
    depth: usize,
    is_in_comment: bool,
    is_after_blank: bool,
    /// The start of a tag that was wrapped.
    open_tag: Option<String>,
}

/// The game that starts in `line`, or `None` if there is only a comment.
pub(super) fn read(
    mut line: Line,
    style: Style,
    source: &mut Cursor<'_>,
    dialect: &dyn Looks,
) -> Result<Option<Draft>, NotationError> {
    let mut game = Game {
        is_pgn: style == Style::Pgn,
        is_wrapped: style != Style::ScoreSheet,
        is_column: style == Style::Column,
        ..Game::default()
    };
    game.entry.moves.reserve(256);
    game.tags.reserve(128);
    loop {
        if let Some(rest) = game.scan(&line.text) {
            let rest = if game.is_pgn && rest.trim_start().starts_with(';') { "" } else { rest };
            source.unread_part(&line, rest);
            break;
        } else if game.is_empty() && !game.is_in_comment {
            break;
        }
        match game.next_line(source, dialect) {
            Some(next) => line = next,
            None => break,
        }
    }
    if game.entry.position.is_none()
        && let Some(tag) = game.strangers.iter().find(|tag| dialect.is_position(&tag.value))
    {
        return Err(tag.not_understood());
    }
    game.finish()
}

impl Game {
    fn is_empty(&self) -> bool {
        self.tags.is_empty() && !self.has_movetext && self.open_tag.is_none()
    }

    fn fail(&mut self, cause: impl std::fmt::Display) {
        self.fault.get_or_insert_with(|| NotationError::new(cause));
    }

    fn fail_at_tag(&mut self, tag: &str) {
        self.fail(format_args!("'[{}' is no PGN tag, such as [Black \"Ann\"]", excerpt(tag)));
    }

    fn finish(mut self) -> Result<Option<Draft>, NotationError> {
        if let Some(tag) = self.open_tag.take() {
            self.fail_at_tag(&tag);
        } else if self.is_in_comment {
            self.fail("a comment opens with {, and no } closes it");
        } else if self.depth > 0 {
            self.fail("a variation opens with (, and no ) closes it");
        } else if self.entry.moves.is_empty() && self.numbering.has_moves_aside() {
            self.fail("all the moves stand in brackets, as variations, so there is no main line");
        }
        match self.fault {
            Some(fault) => Err(fault),
            None if self.is_empty() => Ok(None),
            None => self.entry.checked().map(Some),
        }
    }

    /// Takes in a line. If the game ends there, it returns what follows.
    fn scan<'a>(&mut self, mut text: &'a str) -> Option<&'a str> {
        if self.is_in_comment {
            (text, self.is_in_comment) = (text.split_once('}')?.1, false);
        } else if let Some(start) = self.open_tag.take() {
            let whole = format!("{start} {text}");
            match self.tag(&whole).and_then(|rest| text.len().checked_sub(rest.len())) {
                Some(used) => text = &text[used..],
                None => self.fail_at_tag(&start),
            }
        }
        let (numbering, depth, is_pgn) = (self.numbering, self.depth, self.is_pgn);
        let mut tokens = Tokens { rest: text, numbering, depth, is_pgn };
        let mut after_the_end = None;
        while after_the_end.is_none()
            && let Some(token) = next_on_main_line(&mut tokens)
        {
            match token {
                Token::Bracket(b'[') => {
                    let from_bracket = &text[text.len() - tokens.rest.len() - 1..];
                    if self.is_ended_by(from_bracket) {
                        after_the_end = Some(from_bracket);
                    } else if self.has_movetext {
                        self.fail("a [ stands among the moves, outside any comment");
                    } else {
                        (self.is_pgn, tokens.is_pgn) = (true, true);
                        tokens.rest = self.tag(tokens.rest).unwrap_or_else(|| {
                            self.open_tag = Some(tokens.rest.to_owned());
                            ""
                        });
                    }
                }
                Token::Bracket(stray) => {
                    self.fail(format_args!("a {} closes nothing", char::from(stray)))
                }
                Token::OpenComment => self.is_in_comment = true,
                Token::Result(result) => {
                    let verdict = &mut self.entry.heading.verdict;
                    *verdict = verdict.or_else(|| Verdict::parse(result));
                    after_the_end = Some(tokens.rest);
                }
                Token::Word(word) if self.result.as_deref() == Some(word) => {
                    after_the_end = Some(tokens.rest)
                }
                Token::Word(_) if self.entry.moves.len() > MOST_BYTES => self.fail(too_long()),
                Token::Word(word) => {
                    self.entry.push_move(word);
                    (self.has_movetext, self.awaits_move) = (true, false);
                }
                Token::Number(_) => (self.has_movetext, self.awaits_move) = (true, true),
            }
        }
        (self.numbering, self.depth) = (tokens.numbering, tokens.depth);
        after_the_end
    }

    /// Whether `text` starts with a tag of the next game. A game may have no moves at all.
    fn is_ended_by(&self, text: &str) -> bool {
        if self.has_movetext {
            return opens_tag(text);
        }
        let (name, mut names) = (split_name(&text[1..]).0, self.tags.split_terminator('"'));
        if self.is_after_blank { names.any(|it| it == name) } else { names.next() == Some(name) }
    }

    /// Takes in the tag that `text` starts with, and returns what follows it.
    fn tag<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (name, value, rest) = split_tag(text)?;
        if self.tags.len() < MOST_BYTES {
            self.tags.extend([name, "\""]);
            let is_the_end = || ["Final", "End", "Current"].iter().any(|word| name.contains(word));
            let role = Role::of(name);
            if let Some(role) = role {
                self.entry.set(role, name, &value);
            }
            if matches!(role, None | Some(Role::Label))
                && value.len() >= LEAST_POSITION_BYTES
                && self.strangers.len() < MOST_STRANGERS
                && !is_the_end()
            {
                self.strangers.push(Tag { name: name.to_owned(), value: value.to_string() });
            }
        } else {
            self.fail(too_long());
        }
        if name.eq_ignore_ascii_case("Result") {
            self.result = Some(value.into_owned());
        }
        Some(rest)
    }

    /// The next line of this game, if it has one.
    fn next_line(&mut self, source: &mut Cursor<'_>, dialect: &dyn Looks) -> Option<Line> {
        self.is_after_blank = false;
        loop {
            let mut next = source.next_line()?;
            if let (Ok(line), false) = (&mut next, self.is_in_comment) {
                wrap::join_cut_moves(line, source, dialect);
            }
            match next {
                Ok(line) if line.text.trim_ascii().is_empty() => self.is_after_blank = true,
                Ok(line) if self.is_in_comment && !starts_game(&line.text) => return Some(line),
                Ok(line) if self.is_in_comment => {
                    // Either the comment quotes a game, or it has lost its end.
                    let brace = |text: &str| text.chars().find(|c| matches!(c, '{' | '}'));
                    if brace(&line.text).or_else(|| source.look_ahead(brace)) == Some('}') {
                        return Some(line);
                    }
                    source.unread(Ok(line));
                    return None;
                }
                Ok(line) if self.goes_on_in(&line, dialect) => return Some(line),
                Err(error) if self.is_pgn && !matches!(error, LineError::Io(_)) => self.fail(error),
                other => {
                    if matches!(other, Err(LineError::Io(_))) && self.is_pgn {
                        self.fail("the game is cut off");
                    }
                    source.unread(other);
                    return None;
                }
            }
        }
    }

    fn goes_on_in(&self, line: &Line, dialect: &dyn Looks) -> bool {
        let text = line.text.trim_ascii_start();
        if text.starts_with('[') {
            return !self.has_movetext || !opens_tag(text);
        } else if text.contains('[') && starts_game(text) {
            return false;
        }
        let (numbering, depth, is_pgn) = (self.numbering, self.depth, self.is_pgn);
        let tokens = Tokens { rest: text, numbering, depth, is_pgn };
        let first = || tokens.clone().next();
        if text.starts_with('1') && numbering.last > 1 && first() == Some(Token::Number(1)) {
            return false;
        }
        let is_aside = || content(line).is_empty() || text.starts_with(['{', '(', '$']);
        if self.is_column {
            let is_over = matches!(first(), Some(Token::Result(_)));
            let is_next = !self.is_after_blank && dialect.is_lone_move(content(line));
            return is_next || is_over || depth > 0 || is_aside();
        }
        let is_unbroken = !self.tags.is_empty() && !self.is_after_blank;
        if is_unbroken || !self.has_movetext || self.awaits_move || depth > 0 || is_aside() {
            return true;
        }
        let shape = movetext::shape(tokens.clone(), |word| dialect.count_moves(word));
        match (first(), shape.first_number) {
            (None | Some(Token::Result(_)), _) => true,
            (_, Some(number)) if numbering.last > 0 => {
                let is_next = number > 1 && number >= numbering.last;
                is_next && shape.unnumbered <= 2 && (shape.numbers_moves || is_pgn)
            }
            // The last moves of a wrapped game have no number before them.
            _ if self.is_wrapped || shape.unnumbered <= 2 => {
                let mut longer = self.entry.clone();
                movetext::main_line(text).into_iter().for_each(|word| longer.push_move(word));
                dialect.is_game(&longer)
            }
            _ => false,
        }
    }
}

fn starts_game(line: &str) -> bool {
    let line = line.trim_ascii_start();
    opens_tag(line) || (line.starts_with("(;") && tree_opening(line) == Some(0))
}
