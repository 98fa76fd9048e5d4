//! The moves of a mill game, as people and other programs write them down.

use std::sync::LazyLock;

use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Morris, Move, Position};
use bestmove_records::dialect::{excerpt, is_ending, main_line};

/// PlayOK numbers the points from 1, row by row from the top left.
const NUMBERED_POINTS: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", "e4", "f4", "g4", "c3",
    "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];

/// The rules of the games that people save, for advice.
static USUAL_RULES: LazyLock<Vec<Morris>> =
    LazyLock::new(|| ["nine", "twelve", "six"].into_iter().flat_map(Morris::preset).collect());

impl Morris {
    /// Whether its points are those of nine men's morris.
    pub(super) fn has_three_rings(&self) -> bool {
        self.names.len() == NUMBERED_POINTS.len()
            && self.names.iter().all(|name| NUMBERED_POINTS.contains(&name.as_str()))
    }

    /// A move in PlayOK's numbers, such as `21x5`, with the names of those points.
    pub(super) fn with_point_names(&self, word: &str) -> Option<String> {
        const MARKS: [char; 3] = ['-', 'x', 'X'];
        let named = |part: &str| {
            let digits = part.trim_end_matches(MARKS);
            let name = NUMBERED_POINTS.get(digits.parse::<usize>().ok()?.checked_sub(1)?)?;
            Some(format!("{name}{}", &part[digits.len()..]))
        };
        let named: String = word.split_inclusive(MARKS).map(named).collect::<Option<_>>()?;
        self.has_three_rings().then_some(named)
    }

    /// One word for each move: without the numbers and comments, and with its capture.
    fn written_moves(&self, text: &str) -> Vec<String> {
        // Where a point is called 1, that is no move number.
        let words =
            match self.names.iter().any(|name| name.starts_with(|c: char| c.is_ascii_digit())) {
                true => text
                    .split(|c: char| c == ',' || c.is_whitespace())
                    .filter(|it| !it.is_empty())
                    .collect(),
                false => main_line(text),
            };
        let is_mark =
            |symbol: char| symbol == '-' || (self.captures && matches!(symbol, 'x' | 'X'));
        let mut moves: Vec<String> = Vec::new();
        for word in words {
            let word = word.replace("->", "-").replace(['–', '→'], "-").replace('×', "x");
            match moves.last_mut() {
                _ if matches!(word.as_str(), "--" | "@@" | "Z0")
                    && self.actions(&word).is_err() =>
                {
                    moves.push("pass".to_owned());
                }
                Some(last) if word.starts_with(is_mark) || last.ends_with(is_mark) => {
                    *last += &word
                }
                _ => moves.push(word),
            }
        }
        // With a hyphen, a score could be a move.
        moves.pop_if(|last| last.contains(':') && is_ending(last));
        moves
    }

    /// As `play_written`. A fault names the usual rules under which there is none.
    pub(super) fn read_moves(
        &self,
        start: &Position,
        text: &str,
    ) -> Result<Vec<Move>, NotationError> {
        self.play_written(start, text).map_err(|cause| {
            let fits = |game: &&Morris| {
                game.play_written(&game.start(), text).is_ok_and(|it| !it.is_empty())
            };
            let is_from_start = *start == self.start();
            match is_from_start.then(|| USUAL_RULES.iter().find(fits)?.source()).flatten() {
                Some(rules) => NotationError::new(format_args!(
                    "{cause}; these moves are legal with --rules {rules}"
                )),
                None => cause,
            }
        })
    }

    fn play_written(&self, start: &Position, text: &str) -> Result<Vec<Move>, NotationError> {
        let written = self.written_moves(text);
        // Among names, a number is a slip and no point.
        let is_numbered = written.first().is_some_and(|word| self.with_point_names(word).is_some());
        let mut position = *start;
        let play = |(word, number): (&String, usize)| {
            let named = if is_numbered { self.with_point_names(word) } else { None };
            let mv = self.parse_move(&position, named.as_ref().unwrap_or(word));
            let mv = mv.map_err(|cause| cause.in_move(number, &excerpt(word)))?;
            position = self.play(&position, mv).into_state();
            Ok(mv)
        };
        written.iter().zip(1..).map(play).collect()
    }
}
