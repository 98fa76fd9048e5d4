//! GGF, the format of game servers and of NBoard: `(;GM[Othello]BO[8 <rows> *]B[d3/eval/time];)`.

use std::time::Duration;

use bestmove_solver_core::{Game, Notation, NotationError, Outcome};

use super::ggf_time::{clock, millis};
use super::{Record, Variant, tagged};
use crate::othello::transcript::Replay;
use crate::othello::{Othello, Position, Rules, Side};
use crate::text::{Line, MOST_BYTES};
use bestmove_records::dialect::{
    Colour, Cursor, Names, Verdict, excerpt, is_farewell, key, short_name, too_long, tree_opening,
};

/// The game that opens with the first character of `line`.
pub(super) fn read(
    mut line: Line,
    source: &mut Cursor<'_>,
    variant: &Variant,
) -> Result<(Record, Names), NotationError> {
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

    fn record(&self, variant: &Variant) -> Result<(Record, Names), NotationError> {
        let properties = Properties::parse(&self.text)?;
        let (game, start) = properties.start(variant)?;
        let mut replay = Replay::new(&game, start);
        let mut clocks =
            ["TB", "TW"].map(|tag| clock(properties.get(tag).or(properties.get("TI"))?));
        let resigned = properties.moves.last().filter(|last| is_farewell(last.name));
        let played = properties.moves.len() - usize::from(resigned.is_some());
        for &Played { side, name, time } in &properties.moves[..played] {
            replay.play(name.trim_ascii(), Some(side))?;
            if let Some(left) = &mut clocks[usize::from(side == Side::O)] {
                *left = left.saturating_sub(millis(time).unwrap_or(0));
            }
        }
        let mut record = Record::new(game, start).with_moves(replay.into_moves());
        record.heading.time_left =
            clocks[0].zip(clocks[1]).map(|(x, o)| [x, o].map(Duration::from_millis));
        let name = |tag| properties.get(tag).map(str::to_owned);
        let mut heading = Names::default();
        (heading.black, heading.white) = (name("PB"), name("PW"));
        let loser =
            |it: &Played<'_>| if it.side == Side::X { Colour::Black } else { Colour::White };
        heading.verdict =
            properties.get("RE").and_then(verdict).or(resigned.map(loser).map(Verdict::Loser));
        Ok((record, heading))
    }
}

/// A result is Black's margin, as in `+64.000:r`.
fn verdict(result: &str) -> Option<Verdict> {
    let margin: f32 = result.split(':').next()?.parse().ok()?;
    Some(Verdict::ForFirst(Outcome::of(margin.partial_cmp(&0.0)? as i32)))
}

/// A move such as `B[d3/-1.5/2.00]`, without its evaluation.
struct Played<'a> {
    side: Side,
    name: &'a str,
    time: &'a str,
}

impl<'a> Played<'a> {
    /// Takes one off the front, in a single pass, since nearly every property is a move.
    #[inline]
    fn split(text: &'a str) -> Option<(Self, &'a str)> {
        let (side, rest) = match text.as_bytes().first()? {
            b'B' | b'b' => (Side::X, &text[1..]),
            b'W' | b'w' => (Side::O, &text[1..]),
            _ => return None,
        };
        let value = rest.trim_ascii_start().strip_prefix('[')?;
        let (mut slashes, mut found) = ([0; 2], 0);
        for (at, byte) in value.bytes().enumerate() {
            match byte {
                b'/' if found < 2 => (slashes[found], found) = (at, found + 1),
                b']' => {
                    let name = &value[..if found > 0 { slashes[0] } else { at }];
                    let time = if found > 1 { &value[slashes[1] + 1..at] } else { "" };
                    return Some((Self { side, name, time }, &value[at + 1..]));
                }
                b'[' => break,
                _ => {}
            }
        }
        None
    }
}

struct Properties<'a> {
    moves: Vec<Played<'a>>,
    others: Vec<(&'a str, &'a str)>,
}

impl<'a> Properties<'a> {
    fn parse(text: &'a str) -> Result<Self, NotationError> {
        let mut properties = Self { moves: Vec::with_capacity(64), others: Vec::with_capacity(16) };
        let mut rest = unpadded(text);
        while !rest.is_empty() {
            if let Some((played, after)) = Played::split(rest) {
                properties.moves.push(played);
                rest = unpadded(after);
                continue;
            }
            let (tag, value, after) = property(rest).ok_or_else(|| {
                let quote = excerpt(rest);
                NotationError::new(format_args!("'{quote}' is no GGF property, such as B[d3]"))
            })?;
            properties.add(tag, value.trim())?;
            rest = unpadded(after);
        }
        Ok(properties)
    }

    /// Keeps a property, unless to pass over it or its namesake would change the game.
    fn add(&mut self, tag: &'a str, value: &'a str) -> Result<(), NotationError> {
        let refuse = |cause| Err(NotationError::new(format_args!("{} {cause}", excerpt(tag))));
        match &*short_name(tag) {
            "B" | "W" | "AB" | "AW" | "AE" => {
                return refuse("belongs to SGF, and this is read as GGF");
            }
            "BO" | "TY" | "GM" if self.get(tag).is_some_and(|earlier| earlier != value) => {
                return refuse("is given twice, and differently");
            }
            _ => self.others.push((tag, value)),
        }
        Ok(())
    }

    fn get(&self, tag: &str) -> Option<&'a str> {
        self.others.iter().find(|(known, _)| known.eq_ignore_ascii_case(tag)).map(|it| it.1)
    }

    fn start(&self, variant: &Variant) -> Result<(Othello, Position), NotationError> {
        let is_othello = |name: &&str| {
            *name == "Othello" || tagged::unknown_part(&key(name), &variant.game).is_empty()
        };
        if let Some(name) = self.get("GM").filter(|name| !is_othello(name)) {
            let name = excerpt(name);
            return Err(NotationError::new(format_args!("this is a game of {name}, not Othello")));
        }
        if self.moves.is_empty() && ["GM", "BO", "TY"].iter().all(|tag| self.get(tag).is_none()) {
            return Err(NotationError::new("this looks like GGF, but has no board and no moves"));
        }
        let kind = self.get("TY").unwrap_or("8").to_ascii_lowercase();
        check_kind(&kind)?;
        let (side, squares) = number(self.get("BO").unwrap_or(kind.trim_start_matches('s')));
        let game = variant.of_size((board_side(side)?, board_side(side)?))?;
        let start = match self.get("BO") {
            Some(_)
                if game.rules() == Rules::Standard
                    && game.rows() == 8
                    && is_usual_start(squares) =>
            {
                Ok(game.start())
            }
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
    let is_name = matches!(tag.as_bytes(), [b'P' | b'p', _]);
    let end = if is_name {
        end_of_name(rest)?
    } else {
        rest.bytes().position(|byte| matches!(byte, b'[' | b']'))?
    };
    Some((tag, &rest[..end], rest[end..].strip_prefix(']')?))
}

/// A name such as `Club [SWE]` may have any brackets in it, so it runs up to the next property.
fn end_of_name(text: &str) -> Option<usize> {
    memchr::memchr_iter(b']', text.as_bytes()).find(|&at| {
        let after = unpadded(&text[at + 1..]);
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        after.is_empty() || (letters > 0 && after[letters..].trim_ascii_start().starts_with('['))
    })
}

fn is_usual_start(squares: &str) -> bool {
    const START: &str = "---------------------------O*------*O---------------------------*";
    squares.bytes().filter(|&byte| byte != b' ').eq(START.bytes())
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
