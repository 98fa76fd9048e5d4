//! Moves with their numbers, comments, variations and ending, as PGN and people write them.

use crate::dialect::Spelling;
use crate::draft::Draft;
use crate::ending::{is_ending, is_score};
use crate::error::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Move(&'a str),
    /// `7.`, `7...`, `7)` or `7:`.
    Number(u32),
    Ending(&'a str),
    /// Anything else, which only the game can refuse.
    Word(&'a str),
    Comment(&'a str),
    /// A `{` whose comment goes on in the next line.
    OpenComment(&'a str),
    Bracket(u8),
}

/// The start of `text`, up to a space or to a mark of PGN.
pub(crate) fn word(text: &str) -> &str {
    let ends = |byte: u8| byte <= b' ' || b",;{}()[]$\"`%#".contains(&byte);
    &text[..text.bytes().position(ends).unwrap_or(text.len())]
}

struct Tokens<'a> {
    rest: &'a str,
    spelling: &'a dyn Spelling,
    /// A semicolon starts a comment in PGN, and elsewhere only parts two moves.
    is_pgn: bool,
    is_in_variation: bool,
    is_after_move: bool,
}

impl<'a> Tokens<'a> {
    fn new(rest: &'a str, spelling: &'a dyn Spelling, is_pgn: bool) -> Self {
        Self { rest, spelling, is_pgn, is_in_variation: false, is_after_move: false }
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let bytes = self.rest.as_bytes();
        let digits = bytes.iter().take(6).take_while(|byte| byte.is_ascii_digit()).count();
        let mark = match bytes[digits..] {
            [b'.', b'0' | b'5', ..] if is_score(word(self.rest), self.spelling.has_counts()) => {
                None
            }
            [b')', ..] if self.is_in_variation => None,
            [b':', b'0'..=b'9', ..] => None,
            [b'.' | b')' | b':', ..] => Some(1),
            _ => self.rest[digits..].starts_with('…').then_some(0),
        }?;
        self.take(digits + mark);
        Some(bytes[..digits].iter().fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0')))
    }

    /// Takes words such as `Black resigns` off the front, if they are all that is left.
    fn ending(&mut self) -> Option<Token<'a>> {
        const MOST_BYTES: usize = 80;
        let length = self.rest.bytes().take(MOST_BYTES).position(|byte| b"{[%#".contains(&byte));
        let length = length.or((self.rest.len() < MOST_BYTES).then_some(self.rest.len()))?;
        let phrase = &self.rest[..length];
        let is_whole = !self.is_in_variation && phrase.contains(char::is_alphanumeric);
        (is_whole && is_ending(phrase, self.spelling.has_counts()))
            .then(|| Token::Ending(self.take(length).trim_end()))
    }

    /// What is no move and no number. `None` is something that means nothing, such as a glyph.
    fn other(&mut self, is_after_move: bool) -> Option<Token<'a>> {
        let first = self.rest.chars().next()?;
        match first {
            '#' if is_after_move && self.is_pgn => _ = self.take(1),
            '%' | '#' => self.rest = "",
            '/' if self.rest.starts_with("//") => self.rest = "",
            ';' if self.is_pgn => return Some(Token::Comment(&self.take(self.rest.len())[1..])),
            '$' => self.rest = self.rest[1..].trim_start_matches(|c: char| c.is_ascii_digit()),
            '{' => {
                return Some(match self.rest.find('}') {
                    Some(end) => Token::Comment(&self.take(end + 1)[1..end]),
                    None => Token::OpenComment(&self.take(self.rest.len())[1..]),
                });
            }
            '(' if let Some(ending) = self.ending() => return Some(ending),
            '(' | ')' | '[' | ']' | '}' => return Some(Token::Bracket(self.take(1).as_bytes()[0])),
            '-' | '–' | '→' if is_after_move => _ = self.take(first.len_utf8()),
            '\0'..=' '
            | ','
            | ';'
            | '.'
            | '!'
            | '?'
            | '"'
            | '`'
            | '…'
            | '、'
            | '・'
            | '①'..='⑳' => {
                self.take(first.len_utf8());
            }
            _ if let Some(ending) = self.ending() => return Some(ending),
            _ => {
                let word = self.take(word(self.rest).len()).trim_end_matches(['!', '?', '.']);
                if word == "*" || is_score(word, self.spelling.has_counts()) {
                    return Some(Token::Ending(word));
                }
                // Signs such as `+-` only say who stands better.
                return word
                    .contains(|it| !"+-–→=/±∓∞⩲⩱".contains(it))
                    .then_some(Token::Word(word));
            }
        }
        None
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let is_after_move = std::mem::take(&mut self.is_after_move);
            match *self.rest.as_bytes().first()? {
                b' ' => _ = self.take(1),
                b'0'..=b'9' if let Some(number) = self.number() => {
                    return Some(Token::Number(number));
                }
                _ if let Some(length) = self.spelling.move_length(self.rest) => {
                    self.is_after_move = true;
                    return Some(Token::Move(self.take(length)));
                }
                _ if let Some(token) = self.other(is_after_move) => return Some(token),
                _ => {}
            }
        }
    }
}

#[cold]
fn fail_after(ending: &str, word: &str, draft: &mut Draft) {
    let [word, ending] = [word, ending].map(excerpt);
    draft.fail(format_args!("'{word}' follows the ending {ending}; write it in braces"));
}

/// The items of a list as Python or JSON writes it, such as `['f5', 'd6']`.
pub(crate) fn unlisted(text: &str) -> Option<String> {
    let items = text.strip_prefix('[')?.strip_suffix(']')?;
    Some(items.replace(['\'', '"'], " "))
}

/// What a line holds, by its looks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    pub(crate) moves: usize,
    /// Words that are neither moves nor anything else.
    pub(crate) strays: usize,
    pub(crate) numbers: usize,
    /// The first number, and the moves before it.
    pub(crate) first_number: Option<(u32, usize)>,
    /// It starts with a move, or with a number and a move.
    pub(crate) starts_well: bool,
}

impl Shape {
    pub(crate) fn of(text: &str, spelling: &dyn Spelling) -> Self {
        let (mut tokens, mut shape) = (Tokens::new(text, spelling, false), Self::default());
        while let Some(token) = tokens.next() {
            let number = match token {
                Token::Number(number) => Some(number),
                Token::Word(word) if shape.moves == 0 || shape.numbers > 0 => word.parse().ok(),
                _ => None,
            };
            match (token, number) {
                (_, Some(number)) => {
                    shape.numbers += 1;
                    shape.first_number.get_or_insert((number, shape.moves));
                }
                (Token::Move(_), _) => {
                    shape.starts_well |= shape.moves + shape.strays == 0
                        && shape.numbers < 2
                        && !text.starts_with(['(', '[']);
                    shape.moves += 1;
                }
                (Token::Word(word), _) if !spelling.is_sequel(word) => shape.strays += 1,
                _ => {}
            }
        }
        shape
    }

    /// The moves of a text that starts with one.
    pub(crate) fn opening_moves(self) -> usize {
        if self.starts_well { self.moves } else { 0 }
    }
}

/// The moves of a game, as far as they are read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Movetext {
    pub(crate) is_pgn: bool,
    /// Words that do not look like moves.
    pub(crate) strays: usize,
    /// The first and the last number on the main line.
    pub(crate) numbers: Option<(u32, u32)>,
    /// The moves since the last number.
    pub(crate) since: usize,
    /// Whether a number counts a move, and not a pair, once that shows.
    counts_moves: Option<bool>,
    /// For each open variation, where its own line goes on.
    forks: Vec<u32>,
    is_after_fork: bool,
    pub(crate) open_comment: Option<String>,
    pub(crate) ending: Option<String>,
}

impl Movetext {
    pub(crate) fn is_in_variation(&self) -> bool {
        !self.forks.is_empty()
    }

    /// Takes in a line. It returns the rest, from a `[` or from the next game's first number on.
    pub(crate) fn scan<'a>(
        &mut self,
        mut text: &'a str,
        draft: &mut Draft,
        spelling: &dyn Spelling,
    ) -> Option<&'a str> {
        if let Some(mut comment) = self.open_comment.take() {
            let (part, rest) = text.split_once('}').map_or((text, None), |it| (it.0, Some(it.1)));
            if draft.keep(part) {
                comment.extend(["\n", part]);
            }
            let Some(rest) = rest else {
                self.open_comment = Some(comment);
                return None;
            };
            self.comment(&comment, draft);
            text = rest;
        }
        let mut tokens = Tokens::new(text, spelling, self.is_pgn);
        loop {
            tokens.is_in_variation = self.is_in_variation();
            let left = tokens.rest.len();
            match tokens.next()? {
                Token::Move(word) => self.push(word, draft),
                Token::Number(_) if self.is_in_variation() => {}
                Token::Number(1) if self.ending.is_some() => {
                    return Some(&text[text.len() - left..]);
                }
                Token::Number(number) if !self.count(number) => draft.fail(format_args!(
                    "the number {number} is out of order, so a move is missing or doubled"
                )),
                Token::Number(_) => {}
                // With no dot, it might be a square that lost its letter.
                Token::Word(word)
                    if (self.numbers.is_some() || !draft.has_moves())
                        && word
                            .parse()
                            .is_ok_and(|it| self.is_in_variation() || self.count(it))
                        && !self.is_after_fork => {}
                Token::Word(word) if spelling.is_sequel(word) && draft.push_sequel(word) => {}
                Token::Word(word) => {
                    self.strays += 1;
                    self.push(word, draft);
                }
                Token::Ending(_) if self.is_in_variation() => {}
                Token::Ending(ending) => {
                    draft.set_tag("", ending, crate::tags::Role::Result);
                    self.ending = Some(ending.to_owned());
                }
                Token::Comment(comment) => self.comment(comment, draft),
                Token::OpenComment(comment) => self.open_comment = Some(comment.to_owned()),
                Token::Bracket(b'[') => return Some(&text[text.len() - tokens.rest.len() - 1..]),
                Token::Bracket(b'(') if draft.keep("") => {
                    self.forks.push(draft.tip);
                    self.is_after_fork = true;
                    if draft.step_back().is_none() {
                        draft.fail("a ( opens a variation, and there is no main line before it");
                    }
                }
                Token::Bracket(b')') if let Some(tip) = self.forks.pop() => {
                    (draft.tip, self.is_after_fork) = (tip, false);
                }
                Token::Bracket(stray) => {
                    draft.fail(format_args!("a {} closes nothing", char::from(stray)));
                }
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, word: &str, draft: &mut Draft) {
        if let Some(ending) = &self.ending {
            fail_after(ending, word, draft);
        }
        self.since += usize::from(self.forks.is_empty());
        self.is_after_fork = false;
        draft.push(word, None);
    }

    /// A comment that opens a variation is on its first move.
    fn comment(&self, text: &str, draft: &mut Draft) {
        draft.comment(if self.is_after_fork { draft.len() as u32 + 1 } else { draft.tip }, text);
    }

    /// Takes in a number of the main line, if it is in order.
    #[inline]
    fn count(&mut self, number: u32) -> bool {
        let (first, last) = self.numbers.unwrap_or((number, number));
        let is_in_order = match (number.checked_sub(last).map(|step| step as usize), self.since) {
            _ if self.numbers.is_none() => true,
            (Some(0), since) => return number > 1 || since < 2,
            (Some(step @ (1 | 2)), 2) => *self.counts_moves.get_or_insert(step == 2) == (step == 2),
            (Some(step), since) => since > 0 && (step == 1 || step == since),
            (None, _) => false,
        };
        if is_in_order {
            (self.numbers, self.since) = (Some((first, number)), 0);
        }
        is_in_order
    }

    pub(crate) fn finish(&self, draft: &mut Draft) {
        if self.open_comment.is_some() {
            draft.fail("a comment opens with {, and no } closes it");
        } else if self.is_in_variation() {
            draft.fail("a variation opens with (, and no ) closes it");
        }
    }
}
