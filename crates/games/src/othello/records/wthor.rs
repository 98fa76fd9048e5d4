//! WTHOR, the binary format of the French federation's base of tournament games.

use std::io::{self, Read};

use bestmove_records::Cause;
use bestmove_records::dialect::Replay;
use bestmove_solver_core::{Game, NotationError, Outcome, Score};

use super::wthor_names::Lists;
use super::{Expected, Place, ReadError, Record, Variant};
use crate::othello::{Othello, Side, transcript};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
/// In a game: Black's discs as played, those under perfect play, and the first move.
const DISCS_AT: usize = 6;
const PERFECT_DISCS_AT: usize = 7;
const MOVES_AT: usize = 8;
/// What a depth of 0 in the header stands for.
const USUAL_DEPTH: u8 = 22;

#[derive(Clone, Copy, Debug)]
struct Header {
    games: usize,
    /// From so many empties on, the perfect play is counted.
    depth: u8,
}

impl Header {
    fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        match *bytes {
            [
                _,
                _,
                ..=12,
                ..=31,
                a,
                b,
                c,
                d,
                low,
                high,
                _,
                _,
                size @ (0 | 8 | 10),
                kind @ (0 | 1),
                depth,
                _,
            ] if bytes != [0; HEADER_BYTES] => {
                let games = u32::from_le_bytes([a, b, c, d]) as usize;
                match (size, kind) {
                    (10, _) => Err("this is WTHOR for a 10x10 board, and sides go up to 8"),
                    (_, 1) => Err("this is a WTHOR file of puzzles, not of games"),
                    _ if games == 0 && [low, high] != [0, 0] => Err(
                        "this is a WTHOR list of players or tournaments; games are in .wtb files",
                    ),
                    _ => Ok(Self { games, depth: if depth == 0 { USUAL_DEPTH } else { depth } }),
                }
            }
            _ => Err("this is not text, and has no whole WTHOR header"),
        }
    }
}

#[derive(Debug)]
pub(super) struct Wthor<R> {
    source: R,
    variant: Variant,
    names: Lists,
    header: Option<Header>,
    games_read: usize,
    is_done: bool,
}

impl<R: Read> Wthor<R> {
    pub(super) fn new(source: R, variant: Variant, names: Lists) -> Self {
        Self { source, variant, names, header: None, games_read: 0, is_done: false }
    }

    pub(super) fn read(&mut self) -> Result<Option<Record>, ReadError> {
        // Only a whole game lets the reading go on.
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(None);
        }
        let header = match self.header {
            Some(header) => header,
            None => {
                Header::parse(&self.take(HEADER_BYTES)?).map_err(|it| Place::Header.error(it))?
            }
        };
        self.header = Some(header);
        let game = self.variant.of_size((8, 8)).map_err(|cause| Place::Header.error(cause))?;
        let (bytes, games) = (self.take(GAME_BYTES)?, header.games);
        self.games_read += 1;
        let place = Place::Game(self.games_read);
        match (self.games_read <= games, bytes.len()) {
            (false, 0) => Ok(None),
            (false, _) => Err(place.error(format_args!(
                "the WTHOR header counts {games} games, so the bytes from here on are not read"
            ))),
            (true, GAME_BYTES) => {
                self.is_done = false;
                let mut record =
                    record(game, &bytes, header).map_err(|cause| place.error(cause))?;
                let id = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
                self.names.name([0, 2, 4].map(id), &mut record.heading);
                record.place = place;
                Ok(Some(record))
            }
            (true, _) => Err(place.error(format_args!(
                "the file is cut off here, though its WTHOR header counts {games} games"
            ))),
        }
    }

    /// So many bytes, or all that are left.
    fn take(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count);
        self.source.by_ref().take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn record(game: Othello, bytes: &[u8], header: Header) -> Result<Record, NotationError> {
    let codes = &bytes[MOVES_AT..];
    let played = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    let mut replay = Replay::new(&game, game.start());
    for (&code, number) in codes[..played].iter().zip(1..) {
        let (row @ 1..=8, column @ 1..=8) = (code / 10, code % 10) else {
            let error = NotationError::new("a square is 10 times its row, plus its column");
            return Err(error.in_move(number, &format!("byte {code}")));
        };
        let name = [b'a' + column - 1, b'0' + row];
        let name = str::from_utf8(&name).expect("it is a letter and a digit");
        transcript::play(&mut replay, name, None).map_err(|cause| cause.in_move(number, name))?;
    }
    let (end, outcome) = (*replay.state(), Outcome::of(2 * Score::from(bytes[DISCS_AT]) - 64));
    let on_board = Outcome::of(end.discs(Side::X).cmp(&end.discs(Side::O)) as Score);
    let mut record = Record::new(game, game.start()).with_moves(replay.into_moves());
    record.heading.outcome = Some(outcome);
    record.heading.cause = (outcome != on_board && game.is_over(&end)).then_some(Cause::Ruling);
    let for_black = 2 * Score::from(bytes[PERFECT_DISCS_AT]) - 64;
    let position = super::at_empties(&record, header.depth.into());
    record.expected = position.map(|position| {
        let score = if position.to_move() == Side::X { for_black } else { -for_black };
        Expected { position, score, move_scores: Vec::new() }
    });
    Ok(record)
}
