//! The moves of a game, as people write them down.

use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Move, Othello, Position, Rules, Side, Square};
use bestmove_records::dialect::{excerpt, is_ending};

const PASS_WORDS: [&str; 7] = ["pass", "pa", "ps", "--", "@@@@", "@@", "z0"];

pub(super) fn is_pass(word: &str) -> bool {
    PASS_WORDS.iter().any(|pass| word.eq_ignore_ascii_case(pass))
}

/// The square that `word` names, on the largest board.
#[inline]
pub(super) fn square(word: &[u8]) -> Option<Square> {
    let &[letter, digit] = word else { return None };
    let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
    Square::new(digit.wrapping_sub(b'1').into(), column.into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// The number of a move, or of a pair of moves.
    Number(u32),
    /// What should be a move.
    Word(&'a str),
}

/// The parts of a transcript, which needs nothing between its moves.
pub(super) struct Tokens<'a> {
    rest: &'a str,
    is_at_start: bool,
    last_number: Option<u32>,
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '.')
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, is_at_start: true, last_number: None }
    }

    /// Digits with no dot after them might be a square that lost its letter, so they must go on
    /// from the number before.
    fn number(&mut self) -> Option<u32> {
        let (digits, after) = self.rest.split_at(leading_digits(self.rest));
        let number: u32 = digits.parse().ok()?;
        let step = self.last_number.and_then(|last| number.checked_sub(last));
        let is_in_order = self.is_at_start || matches!(step, Some(1 | 2));
        let stands_apart = after.starts_with(is_separator).then_some(after);
        self.rest = after.strip_prefix(['.', ')', ':']).or(stands_apart.filter(|_| is_in_order))?;
        self.last_number = Some(number);
        Some(number)
    }

    #[inline]
    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest;
        let letter = rest.chars().next()?.len_utf8();
        let length = match leading_digits(&rest[letter..]) {
            0 if !self.is_at_start && is_ending(rest) => return None,
            0 => (PASS_WORDS.iter().map(|pass| pass.len()))
                .find(|&length| rest.get(..length).is_some_and(is_pass))
                .unwrap_or_else(|| rest.find(is_separator).unwrap_or(rest.len())),
            digits => letter + digits,
        };
        self.rest = &rest[length..];
        Some(&rest[..length])
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        self.rest = self.rest.trim_start_matches(is_separator);
        if let Some(after) = self.rest.strip_prefix('-').filter(|after| !after.starts_with('-'))
            && !self.is_at_start
        {
            self.rest = after.trim_start_matches(is_separator);
        }
        let token = match self.rest.as_bytes().first()? {
            b'0'..=b'9' | b'(' if !self.is_at_start && is_ending(self.rest) => None,
            b'0'..=b'9' if let Some(number) = self.number() => Some(Token::Number(number)),
            _ => self.word().map(Token::Word),
        };
        self.is_at_start = false;
        token
    }
}

/// Checks written moves by playing them, and puts in the passes that were left out.
pub(super) struct Replay<'a> {
    game: &'a Othello,
    position: Position,
    moves: Vec<Move>,
    written: usize,
}

impl<'a> Replay<'a> {
    pub(super) fn new(game: &'a Othello, start: Position) -> Self {
        Self { game, position: start, moves: Vec::with_capacity(64), written: 0 }
    }

    pub(super) fn into_moves(self) -> Vec<Move> {
        self.moves
    }

    /// Plays the move in `word`. A format that names the `side` is held to it.
    #[inline]
    pub(super) fn play(&mut self, word: &str, side: Option<Side>) -> Result<(), NotationError> {
        self.written += 1;
        if side.is_none_or(|side| side == self.position.to_move)
            && let Some(square) = square(word.as_bytes())
            && self.place(square)
        {
            return Ok(());
        }
        self.play_with_care(word, side).map_err(|error| error.in_move(self.written, &excerpt(word)))
    }

    /// Nearly every move is a legal disc, and its flips show that with no list of moves.
    #[inline]
    fn place(&mut self, square: Square) -> bool {
        if self.game.empty_squares(&self.position) & square.bit() == 0 {
            return false;
        }
        let next = self.game.play(&self.position, Move::Place(square)).into_state();
        let is_legal = next.mover != self.position.other || self.game.rules == Rules::Free;
        if is_legal {
            self.position = next;
            self.moves.push(Move::Place(square));
        }
        is_legal
    }

    fn play_with_care(&mut self, word: &str, side: Option<Side>) -> Result<(), NotationError> {
        let first_legal = self.game.moves(&self.position).next();
        match first_legal {
            // Some programs pad a short game with passes.
            None if is_pass(word) => return Ok(()),
            None => return self.game.parse_move(&self.position, word).map(drop),
            Some(Move::Pass) if !is_pass(word) => self.push(Move::Pass),
            Some(_) => {}
        }
        let mover = self.position.to_move;
        if side.is_some_and(|side| side != mover) {
            return Err(NotationError::new(format_args!("it is {mover}'s turn")));
        }
        self.push(self.game.parse_move(&self.position, word)?);
        Ok(())
    }

    fn push(&mut self, mv: Move) {
        self.position = self.game.play(&self.position, mv).into_state();
        self.moves.push(mv);
    }
}
