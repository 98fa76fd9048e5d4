//! GGF, the format of game servers and of NBoard: `(;GM[Othello]BO[8 <rows> *]B[d3/eval/time];)`.

use std::time::Duration;

use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Place, Record, Variant};
use crate::othello::transcript::{Replay, excerpt};
use crate::othello::{Othello, Position, Side};
use crate::text::{ADVICE, is_garbled};

/// Where a game opens in `line`.
pub(super) fn opening(line: &str) -> Option<usize> {
    memchr::memchr_iter(b'(', line.as_bytes()).find(|&at| {
        let after = line[at + 1..].trim_start();
        let tagged = after.trim_start_matches([';', ' ']);
        let letters = tagged.bytes().take(3).take_while(u8::is_ascii_alphabetic).count();
        (matches!(letters, 1 | 2) && tagged[letters..].trim_start().starts_with('['))
            || after.trim_end() == ";"
    })
}

/// Whether `line` has the like of `B[d3]W[`, and so is a part of a game.
pub(super) fn has_properties(line: &str) -> bool {
    let is_tag = |tag: &str| tag.len() <= 2 && tag.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut tags = line.split(']').skip(1).filter_map(|rest| Some(rest.split_once('[')?.0));
    tags.any(|tag| !tag.is_empty() && is_tag(tag))
}

/// The text of one game, which may come in several lines.
#[derive(Debug, Default)]
pub(super) struct Collector {
    text: String,
    is_in_value: bool,
}

impl Collector {
    /// Whether `line` can be more of this game, and is not what follows one that was cut off.
    pub(super) fn goes_on_in(&self, line: &str) -> bool {
        self.is_in_value || line.contains(['[', ')']) || line.starts_with([';', '%', '#', '/'])
    }

    /// Takes in `line`. If the game closes there, it returns what follows.
    pub(super) fn add<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        // Most games are one line with no comment, and need no look at each byte.
        if self.text.is_empty()
            && let Some(at) = memchr::memchr3(b')', b'%', b'#', line.as_bytes())
            && line.as_bytes()[..=at].ends_with(b"];)")
        {
            self.text += &line[..at];
            return Some(&line[at + 1..]);
        }
        for (at, byte) in line.bytes().enumerate() {
            match byte {
                b'[' | b']' => self.is_in_value = byte == b'[',
                b'/' if !line[at..].starts_with("//") => {}
                b')' | b'%' | b'#' | b'/' if !self.is_in_value => {
                    self.text += &line[..at];
                    return (byte == b')').then(|| &line[at + 1..]);
                }
                _ => {}
            }
        }
        self.text += line;
        None
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn record(&self, place: Place, variant: &Variant) -> Result<Record, NotationError> {
        let properties = Properties::parse(&self.text)?;
        let (game, start) = properties.start(variant)?;
        let mut replay = Replay::new(&game, start);
        let mut clocks =
            ["TB", "TW"].map(|tag| clock(properties.get(tag).or(properties.get("TI"))?));
        for &(side, value) in &properties.moves {
            let (name, notes) = cut(value, b'/').unwrap_or((value, ""));
            replay.play(name.trim_ascii(), Some(side))?;
            if let Some(left) = &mut clocks[usize::from(side == Side::O)] {
                let spent = cut(notes, b'/').and_then(|(_, time)| duration(time));
                *left = left.saturating_sub(spent.unwrap_or_default());
            }
        }
        let mut record = Record::at(place, game, start, replay.into_moves());
        let names = properties.get("PB").zip(properties.get("PW"));
        record.players = names.map(|(x, o)| [x, o].map(str::to_owned));
        if record.players.iter().flatten().any(|name| is_garbled(name)) {
            record.notes.push(format!("in a player's name, {ADVICE}"));
        }
        record.time_left = clocks[0].zip(clocks[1]).map(Into::into);
        Ok(record)
    }
}

/// As `split_once`, whose set-up costs more than the search in texts as short as these.
#[inline]
fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == mark)?;
    Some((&text[..at], &text[at + 1..]))
}

/// The main time of `15:00/00:05/02:00`. A game with no clock has 0.
fn clock(setting: &str) -> Option<Duration> {
    duration(setting.split(['/', ',']).next()?).filter(|time| !time.is_zero())
}

/// `7.50` or `15:00`, to the millisecond.
#[inline]
fn duration(text: &str) -> Option<Duration> {
    let (mut minutes, mut seconds, mut millis, mut place) = (0_u32, 0_u32, 0, None);
    for byte in text.trim_ascii().bytes() {
        let digit = u32::from(byte.wrapping_sub(b'0'));
        match (byte, place) {
            (b'0'..=b'9', None) => seconds = seconds.checked_mul(10)?.checked_add(digit)?,
            (b'0'..=b'9', Some(worth)) => {
                (millis, place) = (millis + digit * worth, Some(worth / 10))
            }
            (b':', None) => {
                (minutes, seconds) = (minutes.checked_mul(60)?.checked_add(seconds)?, 0)
            }
            (b'.', None) => place = Some(100),
            _ => return None,
        }
    }
    Some(Duration::new(60 * u64::from(minutes) + u64::from(seconds), millis * 1_000_000))
}

struct Properties<'a> {
    moves: Vec<(Side, &'a str)>,
    others: Vec<(&'a str, &'a str)>,
}

impl<'a> Properties<'a> {
    fn parse(text: &'a str) -> Result<Self, NotationError> {
        let mut properties = Self { moves: Vec::with_capacity(64), others: Vec::with_capacity(16) };
        let mut rest = unpadded(text);
        while !rest.is_empty() {
            let (tag, value, after) = property(rest).ok_or_else(|| {
                let quote = excerpt(rest);
                NotationError::new(format_args!("'{quote}' is no GGF property, such as B[d3]"))
            })?;
            match tag.as_bytes() {
                b"B" | b"b" => properties.moves.push((Side::X, value)),
                b"W" | b"w" => properties.moves.push((Side::O, value)),
                _ => properties.others.push((tag, value.trim())),
            }
            rest = unpadded(after);
        }
        Ok(properties)
    }

    fn get(&self, tag: &str) -> Option<&'a str> {
        self.others.iter().find(|(known, _)| known.eq_ignore_ascii_case(tag)).map(|it| it.1)
    }

    fn start(&self, variant: &Variant) -> Result<(Othello, Position), NotationError> {
        let is_othello =
            |name: &&str| ["Othello", "Reversi"].iter().any(|it| it.eq_ignore_ascii_case(name));
        if let Some(name) = self.get("GM").filter(|name| !is_othello(name)) {
            let name = excerpt(name);
            return Err(NotationError::new(format_args!("this is a game of {name}, not Othello")));
        }
        let kind = self.get("TY").unwrap_or("8").to_ascii_lowercase();
        check_kind(&kind)?;
        let (side, squares) = number(self.get("BO").unwrap_or(kind.trim_start_matches('s')));
        let game = variant.of_size((board_side(side)?, board_side(side)?))?;
        let start = match self.get("BO") {
            Some(_) => game.parse_position(squares),
            None if kind.contains('r') => Err(NotationError::new("a random start must be given")),
            None => Ok(game.start()),
        };
        Ok((game, start.map_err(|cause| NotationError::new(format_args!("BO: {cause}")))?))
    }
}

#[inline]
fn unpadded(text: &str) -> &str {
    &text[text.bytes().take_while(|byte| matches!(byte, b';' | b' ' | b'\t')).count()..]
}

/// Takes `TAG[value]` off the front: the tag, the value and the rest.
#[inline]
fn property(text: &str) -> Option<(&str, &str, &str)> {
    let (tag, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let rest = rest.trim_ascii_start().strip_prefix('[').filter(|_| !tag.is_empty())?;
    let (value, rest) = rest.split_at(rest.bytes().position(|byte| matches!(byte, b'[' | b']'))?);
    Some((tag, value, rest.strip_prefix(']')?))
}

fn number(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn board_side(digits: &str) -> Result<usize, NotationError> {
    let board = match digits.parse() {
        Ok(side @ 1..=8) => return Ok(side),
        Ok(88) => "the octagon board (88)".to_owned(),
        Ok(side) => format!("a {side}x{side} board"),
        Err(_) => {
            return Err(NotationError::new("BO must start with the board's size, as in BO[8"));
        }
    };
    Err(NotationError::new(format_args!("{board} is not supported; sides go up to 8")))
}

/// A type is a size and letters. Synchro (s), komi (k), a random start (r) and a choice of colour
/// (b, w) change neither the legal moves nor the best ones.
fn check_kind(kind: &str) -> Result<(), NotationError> {
    let name = if kind.contains('a') {
        "anti-Othello, where the fewest discs win,"
    } else if kind.contains(|symbol: char| !symbol.is_ascii_digit() && !"skrbw".contains(symbol)) {
        "this variant"
    } else {
        let side = number(kind.trim_start_matches('s')).0;
        return if side.is_empty() { Ok(()) } else { board_side(side).map(drop) };
    };
    Err(NotationError::new(format_args!("TY[{}]: {name} is not supported", excerpt(kind))))
}
