//! Moves are `b2`, `a1-a2`, `d6xa1`, `d6-d5xd7` and `pass`.
//! A position is `white:a1,b2 black:c3 hand:1,2 turn:black`.

use bestmove_solver_core::{Game, Notation, NotationError};

use super::points::{self, Point, Points};
use super::position::Action;
use super::{Morris, Move, Position, Setup, sanmill};

impl Notation for Morris {
    fn format_move(&self, Move { action, capture }: Move) -> String {
        let capture = capture.map_or(String::new(), |victim| format!("x{}", self.name(victim)));
        match action {
            Action::Place(to) => format!("{}{capture}", self.name(to)),
            Action::Shift { from, to } => format!("{}-{}{capture}", self.name(from), self.name(to)),
            Action::Pass => "pass".into(),
        }
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, NotationError> {
        if self.is_over(position) {
            return Err(NotationError::new("the game is already over"));
        }
        let readings = self.readings(text).map_err(NotationError::new)?;
        let mut legal = readings.iter().copied().filter(|&mv| self.is_legal(position, mv));
        match (legal.next(), legal.next()) {
            (Some(mv), None) => Ok(mv),
            (Some(one), Some(other)) => Err(NotationError::new(format_args!(
                "that could be {} or {}; write the hyphen",
                self.format_move(one),
                self.format_move(other)
            ))),
            (None, _) => Err(NotationError::new(self.objection(position, readings[0]))),
        }
    }

    fn format_position(&self, position: &Position) -> String {
        let [white, black] = position.pieces.map(|pieces| self.list(pieces, ","));
        let [white_hand, black_hand] = position.hands;
        format!("white:{white} black:{black} hand:{white_hand},{black_hand} turn:{}", position.turn)
    }

    fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        if sanmill::is_fen(text) {
            return sanmill::parse(self, text);
        }
        const KEYS: [&str; 4] = ["white", "black", "hand", "turn"];
        let malformed = |cause: String| {
            NotationError::new(format_args!(
                "{cause}; a position looks like \"white:a1,b2 black:c3 hand:1,2 turn:black\""
            ))
        };
        let mut values = [None; KEYS.len()];
        for field in text.split_whitespace() {
            let known = field.split_once([':', '=']).and_then(|(key, value)| {
                Some((KEYS.iter().position(|known| known.eq_ignore_ascii_case(key))?, value))
            });
            let (key, value) =
                known.ok_or_else(|| malformed(format!("{field:?} is not understood")))?;
            if values[key].replace(value).is_some() {
                return Err(malformed(format!("{} is given twice", KEYS[key])));
            }
        }
        if values.iter().all(Option::is_none) {
            return Err(malformed("the position is empty".into()));
        }
        let [white, black, hand, turn] = values;
        self.set_up(&Setup {
            white: white.unwrap_or_default(),
            black: black.unwrap_or_default(),
            hand,
            turn: turn.map(str::parse).transpose()?,
        })
    }

    /// The moves may be numbered, a capture may stand apart as in `f2 xd6`, and on the board of nine
    /// men's morris the points may be PlayOK's numbers.
    fn parse_line(&self, position: &Position, text: &str) -> Result<Vec<Move>, NotationError> {
        self.read_moves(position, text)
    }
}

impl Morris {
    pub(super) fn name(&self, point: Point) -> &str {
        &self.names[usize::from(point)]
    }

    /// The names of `points`, or a hyphen if there are none.
    pub(super) fn list(&self, points: Points, separator: &str) -> String {
        if points.is_empty() {
            return "-".into();
        }
        points.iter().map(|point| self.name(point)).collect::<Vec<_>>().join(separator)
    }

    /// Every move that `text` could name, legal or not: at least one. Without its hyphen, `123`
    /// could be the point 123, `1-23` or `12-3`.
    pub(super) fn readings(&self, text: &str) -> Result<Vec<Move>, String> {
        let (action, victim) = match text.split_once(['x', 'X']) {
            Some((action, victim)) if self.captures => (action, Some(victim)),
            _ => (text, None),
        };
        let actions = self.actions(action.trim())?;
        let capture = victim.map(|name| points::lookup(&self.names, name.trim())).transpose()?;
        Ok(actions.into_iter().map(|action| Move { action, capture }).collect())
    }

    pub(super) fn actions(&self, text: &str) -> Result<Vec<Action>, String> {
        let find = |name: &str| points::find(&self.names, name.trim());
        let lookup = |name: &str| points::lookup(&self.names, name.trim());
        if text.eq_ignore_ascii_case("pass") {
            return Ok(vec![Action::Pass]);
        }
        if let Some((from, to)) = text.split_once('-') {
            return Ok(vec![Action::Shift { from: lookup(from)?, to: lookup(to)? }]);
        }
        let shifts = text.char_indices().filter_map(|(at, _)| {
            Some(Action::Shift { from: find(&text[..at])?, to: find(&text[at..])? })
        });
        let mut readings: Vec<_> =
            find(text).map(Action::Place).into_iter().chain(shifts).collect();
        readings.dedup();
        if readings.is_empty() {
            lookup(text)?;
        }
        Ok(readings)
    }

    /// Why `mv` is illegal.
    fn objection(&self, position: &Position, mv: Move) -> String {
        let Some(legal) = self.moves(position).find(|legal| legal.action == mv.action) else {
            return self.objection_to_action(position, mv.action);
        };
        let (victims, enemy) = (self.victims(position, mv.action), position.turn.opponent());
        let choice =
            format!("one of {}, as in {}", self.list(victims, " "), self.format_move(legal));
        match mv.capture {
            _ if victims.is_empty() => format!("{} captures nothing", self.format_move(legal)),
            None => format!("that fills a line, so it must capture {choice}"),
            Some(point) if position.owner(point) == Some(enemy) => {
                format!("{} stands in a line; capture {choice}", self.name(point))
            }
            Some(point) => {
                format!("{enemy} has no piece on {}; capture {choice}", self.name(point))
            }
        }
    }

    fn objection_to_action(&self, position: &Position, action: Action) -> String {
        let side = position.turn;
        let example = self.moves(position).next().map_or(String::new(), |mv| self.format_move(mv));
        let is_placing = position.in_hand(side) > 0;
        match action {
            _ if self.is_legal(position, Move::quiet(Action::Pass)) => {
                format!("{side} is blocked, and must pass")
            }
            Action::Pass => format!("{side} may not pass while there is a move, such as {example}"),
            Action::Place(_) if !is_placing => {
                format!("{side} has no piece left to place; move one, as in {example}")
            }
            Action::Shift { .. } if is_placing => {
                format!("{side} must place every piece before moving one; name a point to place on")
            }
            Action::Shift { from, .. } if position.owner(from) != Some(side) => {
                format!("{side} has no piece on {}", self.name(from))
            }
            Action::Place(to) | Action::Shift { to, .. } if position.owner(to).is_some() => {
                format!("{} is taken", self.name(to))
            }
            Action::Place(to) => format!("{} is barred on the first move", self.name(to)),
            Action::Shift { from, to } => {
                format!("no edge joins {} to {}", self.name(from), self.name(to))
            }
        }
    }
}
