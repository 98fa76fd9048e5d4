//! The tokens of PGN's movetext, which score sheets share.

use super::dialect::Looks;
use super::ending::{is_farewell, is_result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(u32),
    /// What should be a move, without its glyphs.
    Word(&'a str),
    /// `1-0`, `White resigns` and their kin.
    Result(&'a str),
    /// A `{` whose comment goes on in the next line.
    OpenComment,
    /// Any other bracket.
    Bracket(u8),
}

/// How a game numbers its moves, as far as it is read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbering {
    pub(super) last: u32,
    /// Its numbers have no dots. They are told from moves by their order.
    is_bare: bool,
    has_moves: bool,
    has_variation: bool,
}

impl Numbering {
    /// Whether it has moves and variations, which is a fault if the main line is empty.
    pub(super) fn has_moves_aside(self) -> bool {
        self.has_moves && self.has_variation
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tokens<'a> {
    pub(super) rest: &'a str,
    pub(super) numbering: Numbering,
    /// How many variations are open.
    pub(super) depth: usize,
    /// A semicolon starts a comment in PGN, and only parts the moves of a score sheet.
    pub(super) is_pgn: bool,
}

static ENDS_WORD: [bool; 256] = {
    let (marks, mut table, mut at) = (b" \t\x0B\x0C\x1A,;{}()[]$\"`%#", [false; 256], 0);
    while at < marks.len() {
        table[marks[at] as usize] = true;
        at += 1;
    }
    table
};

/// Whether `word` only says who stands better, as `+-` does. Two hyphens are a pass.
fn is_verdict(word: &str) -> bool {
    !matches!(word, "-" | "--") && word.chars().all(|symbol| "+-=/±∓∞⩲⩱".contains(symbol))
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, numbering: Numbering::default(), depth: 0, is_pgn: false }
    }

    /// Takes a move number off the front: `7.`, `7...`, `7)`, `7:` or `7`.
    fn number(&mut self) -> Option<u32> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (number, after) = (self.rest[..digits].parse::<u32>().ok()?, &self.rest[digits..]);
        let Numbering { last, is_bare, has_moves, .. } = self.numbering;
        let is_apart = matches!(after.as_bytes(), [] | [b' ' | b'\t' | b',' | b';', ..]);
        self.rest = match after.as_bytes() {
            [b'.', b'0' | b'5', ..] if is_result(&self.rest[..self.word_length()]) => return None,
            [b'.', ..] => &after[1..],
            [b')', ..] if self.depth == 0 => &after[1..],
            [b':', next, ..] if !next.is_ascii_digit() => &after[1..],
            _ if after.starts_with('…') => after,
            _ if is_apart && is_bare && matches!(number.checked_sub(last), Some(1 | 2)) => after,
            _ if is_apart && (number, last, has_moves) == (1, 0, false) => {
                let next = after.trim_start_matches([' ', '\t', ',', ';']);
                self.numbering.is_bare = next.starts_with(|c: char| c.is_ascii_alphabetic());
                self.numbering.is_bare.then_some(after)?
            }
            _ => return None,
        };
        Some(number)
    }

    fn word_length(&self) -> usize {
        let length = self.rest.bytes().position(|byte| ENDS_WORD[usize::from(byte)]);
        length.unwrap_or(self.rest.len())
    }

    /// Takes words such as `Black resigns` off the front, if they are all that is left.
    fn farewell(&mut self) -> Option<Token<'a>> {
        const MOST_BYTES: usize = 64;
        let ends = |byte: u8| matches!(byte, b'{' | b'[' | b'%' | b'#');
        let length = self.rest.bytes().take(MOST_BYTES).position(ends);
        let length = length.or((self.rest.len() < MOST_BYTES).then_some(self.rest.len()))?;
        let (words, rest) = self.rest.split_at(length);
        is_farewell(words).then(|| {
            self.rest = rest;
            Token::Result(words)
        })
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let (mut word, rest) = self.rest.split_at(self.word_length());
        if self.depth == 0
            && word.bytes().take(2).all(|byte| byte.is_ascii_alphabetic())
            && let Some(farewell) = self.farewell()
        {
            return Some(farewell);
        }
        self.rest = rest;
        if let Some((before, _)) = word.split_once("//") {
            (word, self.rest) = (before, "");
        }
        word = word.trim_start_matches(['.', '…']).trim_end_matches(['!', '?', '+', '.']);
        if is_result(word) {
            return Some(Token::Result(word));
        } else if is_verdict(word) {
            return None;
        }
        // A `#` that ends a move marks the winning one.
        if self.is_pgn {
            self.rest = self.rest.strip_prefix('#').unwrap_or(self.rest);
        }
        self.numbering.has_moves = true;
        Some(Token::Word(word))
    }

    fn count(&mut self, number: u32) -> Token<'a> {
        if self.depth == 0 {
            self.numbering.last = number;
        }
        Token::Number(number)
    }

    fn next_of_any_kind(&mut self) -> Option<Token<'a>> {
        loop {
            match *self.rest.as_bytes().first()? {
                b'0'..=b'9' if let Some(number) = self.number() => {
                    return Some(self.count(number));
                }
                byte if !ENDS_WORD[usize::from(byte)] => match self.word() {
                    None => {}
                    token => return token,
                },
                b'%' | b'#' => self.rest = "",
                b';' if self.is_pgn => self.rest = "",
                b'$' => self.rest = self.rest[1..].trim_start_matches(|c: char| c.is_ascii_digit()),
                b'{' => match self.rest.split_once('}') {
                    Some((_, rest)) => self.rest = rest,
                    None => {
                        self.rest = "";
                        return Some(Token::OpenComment);
                    }
                },
                b')' if self.depth > 0 => {
                    (self.depth, self.rest) = (self.depth - 1, &self.rest[1..])
                }
                b'(' => {
                    self.numbering.has_variation = true;
                    (self.depth, self.rest) = (self.depth + 1, &self.rest[1..]);
                }
                bracket @ (b')' | b'}' | b'[' | b']') => {
                    self.rest = &self.rest[1..];
                    return Some(Token::Bracket(bracket));
                }
                _ => self.rest = &self.rest[1..],
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    /// Nearly every token is like `f5 ` or `12. `, and needs no more than a glance.
    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let (number, length) = match *self.rest.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ref rest @ ..]
                if matches!(rest, [] | [b' ', ..]) =>
            {
                let word = &self.rest[..2];
                (self.rest, self.numbering.has_moves) = (&self.rest[2 + rest.len().min(1)..], true);
                return Some(Token::Word(word));
            }
            [ones @ b'0'..=b'9', b'.', b' ', ..] => (ones - b'0', 3),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'.', b' ', ..] => {
                (10 * (tens - b'0') + (ones - b'0'), 4)
            }
            _ => return self.next_of_any_kind(),
        };
        self.rest = &self.rest[length..];
        Some(self.count(number.into()))
    }
}

/// The next token outside all variations.
#[inline(always)]
pub(super) fn next_on_main_line<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    loop {
        let token = tokens.next()?;
        if tokens.depth == 0 || matches!(token, Token::OpenComment | Token::Bracket(_)) {
            return Some(token);
        }
    }
}

/// The moves of a whole game in `text`. What is out of place stays among them, to be refused.
pub fn main_line(text: &str) -> Vec<&str> {
    let (mut tokens, mut words) = (Tokens::new(text), Vec::new());
    let mut result = None;
    while let Some(token) = next_on_main_line(&mut tokens) {
        match token {
            Token::Number(_) => {}
            Token::Result(text) => result = Some(text),
            Token::Word(word) => words.extend(result.take().into_iter().chain([word])),
            Token::OpenComment => words.push("{"),
            Token::Bracket(_) => words.push(&text[text.len() - tokens.rest.len() - 1..][..1]),
        }
    }
    words.extend((tokens.depth > 0).then_some("("));
    if words.is_empty() && tokens.numbering.has_moves_aside() && text.contains(char::is_alphabetic)
    {
        words.push("(only variations)");
    }
    words
}

/// How a line numbers its moves.
#[derive(Debug, Default)]
pub(super) struct Shape {
    pub(super) first_number: Option<u32>,
    /// The moves before the first number.
    pub(super) unnumbered: usize,
    /// Whether the numbers are those of moves. In a numbered list of games, there is one number in
    /// a line, and more than a pair of moves follow it.
    pub(super) numbers_moves: bool,
}

pub(super) fn shape(mut tokens: Tokens<'_>, count_moves: impl Fn(&str) -> usize) -> Shape {
    let (mut shape, mut numbered) = (Shape::default(), 0);
    while let Some(token) = next_on_main_line(&mut tokens) {
        match (token, shape.first_number) {
            (Token::Number(number), None) => shape.first_number = Some(number),
            (Token::Number(_), Some(_)) => return Shape { numbers_moves: true, ..shape },
            (Token::Word(word), None) => shape.unnumbered += count_moves(word),
            (Token::Word(word), Some(_)) => numbered += count_moves(word),
            _ => break,
        }
    }
    Shape { numbers_moves: numbered <= 2, ..shape }
}

/// Whether `text` starts a game with numbered moves, which may go on in the next lines.
pub(super) fn opens_score_sheet(text: &str, dialect: &dyn Looks) -> bool {
    let mut tokens = Tokens::new(text);
    text.starts_with('1')
        && tokens.next() == Some(Token::Number(1))
        && matches!(tokens.next(), Some(Token::Word(word)) if dialect.count_moves(word) > 0)
        && shape(Tokens::new(text), |word| dialect.count_moves(word).max(1)).numbers_moves
}
