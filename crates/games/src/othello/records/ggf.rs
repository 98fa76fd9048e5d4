//! GGF, the format of game servers and of NBoard: `(;GM[Othello]BO[8 <rows> *]B[d3/eval/time];)`.

use std::io::Read;
use std::time::Duration;

use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Record, Variant};
use crate::othello::transcript::Replay;
use crate::othello::{Othello, Position, Side};
use crate::records::{Heading, Source, excerpt, too_long, tree_opening};
use crate::text::{Line, MOST_BYTES};

/// The game that opens with the first character of `line`.
pub(super) fn read(
    mut line: Line,
    source: &mut Source<impl Read>,
    variant: &Variant,
) -> Result<(Record, Heading), NotationError> {
    let (mut game, mut start) = (Collector::default(), 1);
    loop {
        let text = &line.text[start..];
        let next_game = tree_opening(text);
        let (own, next) = text.split_at(next_game.unwrap_or(text.len()));
        let after = game.add(own.trim());
        if game.text.len() > MOST_BYTES {
            return Err(too_long());
        }
        if let Some(after) = after {
            source.unread_part(&line, &[after, next].concat());
            return game.record(variant);
        }
        source.unread_part(&line, next);
        let goes_on = |text: &str| text.is_empty() || game.goes_on_in(text);
        match source.next_line() {
            Some(Ok(more)) if next_game.is_none() && goes_on(more.text.trim()) => {
                (line, start) = (more, 0)
            }
            other => {
                other.into_iter().for_each(|line| source.unread(line));
                return Err(NotationError::new("the game is cut off before the ;) that closes it"));
            }
        }
    }
}

/// Whether `line` has the like of `B[d3]W[`, and so is a part of a game.
pub(super) fn has_properties(line: &str) -> bool {
    let is_tag = |tag: &str| tag.len() <= 2 && tag.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut tags = line.split(']').skip(1).filter_map(|rest| Some(rest.split_once('[')?.0));
    tags.any(|tag| !tag.is_empty() && is_tag(tag))
}

/// The text of one game, which may come in several lines.
#[derive(Debug, Default)]
struct Collector {
    text: String,
    /// How many square brackets are open.
    depth: usize,
}

impl Collector {
    /// Whether `line` can be more of this game, and is not what follows one that was cut off.
    fn goes_on_in(&self, line: &str) -> bool {
        self.depth > 0 || line.contains(['[', ')']) || line.starts_with([';', '%', '#', '/'])
    }

    /// Takes in `line`. If the game closes there, it returns what follows.
    fn add<'a>(&mut self, line: &'a str) -> Option<&'a str> {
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
                b'[' => self.depth += 1,
                b']' => self.depth = self.depth.saturating_sub(1),
                b'/' if !line[at..].starts_with("//") => {}
                b')' | b'%' | b'#' | b'/'
                    if self.depth == 0 || line.as_bytes()[..=at].ends_with(b"];)") =>
                {
                    self.text += &line[..at];
                    return (byte == b')').then(|| &line[at + 1..]);
                }
                _ => {}
            }
        }
        self.text += line;
        None
    }

    fn record(&self, variant: &Variant) -> Result<(Record, Heading), NotationError> {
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
        let mut record = Record::of(game, start, replay.into_moves());
        record.time_left = clocks[0].zip(clocks[1]).map(Into::into);
        let name = |tag| properties.get(tag).map(str::to_owned);
        let mut heading = Heading::default();
        (heading.black, heading.white) = (name("PB"), name("PW"));
        Ok((record, heading))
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
    // Brackets nest in a name such as `Club [SWE]`.
    let mut depth = 1;
    let end = rest.bytes().position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    })?;
    Some((tag, &rest[..end], &rest[end + 1..]))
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
