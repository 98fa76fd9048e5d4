//! How the moves and positions of any rules file are written.

use bestmove_solver_core::{Game, Notation, NotationError, Score, Side};

use super::error::quoted;
use super::machine::{Bits, Gesture, Move, Position, RulesGame, Status};
use super::reader::{BLOCK, Rules};
use super::tables::{Action, Cells, Kind, What};

/// A blocked cell in a position's text, where `#` would begin a comment.
const WRITTEN_BLOCK: char = '*';
const SIDES: [&str; 2] = ["first", "second"];
/// The state of the game for the side to move, where its board does not tell.
const ENDS: [(&str, Option<Score>); 4] =
    [("playing", None), ("won", Some(1)), ("lost", Some(-1)), ("drawn", Some(0))];
const MOST_SUGGESTED: usize = 6;

impl Rules {
    fn write_gesture(&self, Gesture { action, choice, cells }: &Gesture, text: &mut String) {
        if let Some(kind) = *choice {
            text.extend([self.letter(kind), '@']);
        }
        let joint = match action {
            _ if action.has_path() => 'x',
            _ if action.moves() => '-',
            _ => '+',
        };
        text.extend(matches!(action, Action::Remove | Action::Sweep).then_some('x'));
        for (index, &cell) in cells.iter().enumerate() {
            text.extend((index > 0).then_some(joint));
            text.push_str(self.layout.name(cell));
        }
        text.push_str(if *action == Action::Exit { "-off" } else { "" });
    }

    /// Other ways to write a move of one part, with nothing but letters and digits.
    fn nicknames(&self, Gesture { action, choice, cells }: &Gesture) -> Vec<String> {
        let names: Vec<&str> = cells.iter().map(|&cell| self.layout.name(cell)).collect();
        let column = self.layout.places.get(usize::from(cells[0])).map(|place| place[0]);
        match (action, column.filter(|_| choice.is_none())) {
            (Action::Drop, Some(column)) => {
                vec![super::layout::letters(column), (column + 1).to_string()]
            }
            _ if action.moves() => vec![names.concat(), names.join("x")],
            _ if choice.is_none() => vec![names.concat(), names.into_iter().rev().collect()],
            _ => Vec::new(),
        }
    }

    pub(super) fn letter(&self, kind: Kind) -> char {
        Some(self.pieces.get(kind).letter).filter(|&it| it != BLOCK).unwrap_or(WRITTEN_BLOCK)
    }

    fn kind(&self, letter: char) -> Option<Kind> {
        let kind = self.pieces.lettered(if letter == WRITTEN_BLOCK { BLOCK } else { letter });
        kind.filter(|kind| self.tables.kinds().contains(kind))
    }

    fn write_position(&self, position: &Position<Cells>, plain_score: Option<Score>) -> String {
        let symbol = |&cell: &u8| position.kind_on(cell).map_or('.', |kind| self.letter(kind));
        let rows: Vec<String> =
            self.layout.rows.iter().map(|it| it.iter().map(symbol).collect()).collect();
        let status = position.status;
        let mut words = vec![rows.join("/"), SIDES[status.side()].to_owned()];
        let handed = self.tables.kinds().filter(|&it| self.tables.hands[usize::from(it)].is_some());
        words.extend(handed.map(|kind| format!("{}={}", self.letter(kind), status.hand(kind))));
        let end = ENDS.iter().find(|it| it.1 == status.score() && it.1 != plain_score);
        words.extend(end.map(|it| it.0.to_owned()));
        words.join(" ")
    }

    /// The position, and the state of the game if the text says.
    fn read_position(
        &self,
        text: &str,
    ) -> Result<(Position<Cells>, Option<Option<Score>>), String> {
        let (mut position, mut words) = (Position::<Cells>::default(), text.split_whitespace());
        let (mut cells, mut count) = (self.layout.rows.iter().flatten(), 0);
        while count < self.tables.cells()
            && let Some(word) = words.next()
        {
            for symbol in word.chars().filter(|&it| it != '/') {
                let kind = self.kind(symbol);
                if kind.is_none() && symbol != '.' {
                    let letters = self.tables.kinds().flat_map(|kind| [self.letter(kind), ' ']);
                    let letters: String = letters.collect();
                    return Err(format!(
                        "{} is none of {letters}and `.`",
                        quoted(&symbol.to_string())
                    ));
                }
                count += 1;
                cells
                    .next()
                    .zip(kind)
                    .into_iter()
                    .for_each(|(&at, kind)| position.put(kind, 1 << at));
            }
            let lengths = word.split_terminator('/').map(|row| row.chars().count());
            if word.trim_end_matches('/').contains('/')
                && !lengths.eq(self.layout.rows.iter().map(Vec::len))
            {
                return Err("these rows do not fit the board".to_owned());
            }
        }
        if count != self.tables.cells() {
            return Err(format!("the board has {} cells, not {count}", self.tables.cells()));
        }
        let (mut side, mut end, mut hands) = (None, None, self.hands_left(&position));
        for word in words {
            if let Some((letter, number)) = word.split_once('=') {
                let kind = letter.parse().ok().and_then(|it| self.kind(it)).map(usize::from);
                let most = kind.and_then(|kind| Some((kind, self.tables.hands[kind]?)));
                let (kind, most) =
                    most.ok_or(format!("no piece {} is held in hand", quoted(letter)))?;
                let number = number.parse().ok().filter(|&it| it <= most);
                hands[kind] = number.ok_or(format!("from 0 to {most} of {letter} are in hand"))?;
            } else if let Some(&(_, score)) = ENDS.iter().find(|it| it.0 == word && end.is_none()) {
                end = Some(score);
            } else if side.is_some() {
                return Err(format!("{} follows the side to move", quoted(word)));
            } else {
                side = Some(self.side(word).ok_or(format!("{} is no side to move", quoted(word)))?);
            }
        }
        let side = side.ok_or("say who is to move: add `first` or `second`")?;
        let held = (0..).zip(hands).map(|(kind, hand)| Status::one(kind) * u64::from(hand));
        position.status = Status(side.index() as u64 + held.sum::<u64>());
        Ok((position, end))
    }

    /// The hands, if every piece that has left one is still on the board.
    fn hands_left(&self, position: &Position<Cells>) -> Vec<u8> {
        let left = |kind: Kind| {
            let (start, hand) =
                (self.tables.start[usize::from(kind)], self.tables.hands[usize::from(kind)]);
            let placed = position.holding(What::of([kind])).count().saturating_sub(start.count());
            hand.unwrap_or(0).saturating_sub(placed as u8)
        };
        self.tables.kinds().map(left).collect()
    }

    fn side(&self, word: &str) -> Option<Side> {
        let named = |side: Side| {
            let own = self.file.players.as_ref().map(|names| &*names[side]);
            [SIDES[side]].into_iter().chain(own).any(|name| name.eq_ignore_ascii_case(word))
        };
        let owner = || self.pieces.get(self.kind(word.parse().ok()?)?).owner;
        Side::BOTH.into_iter().find(|&side| named(side)).or_else(owner)
    }
}

fn bare(text: &str) -> String {
    text.chars().filter(|it| !"-+@:/ ".contains(*it)).collect()
}

impl<B: Bits> RulesGame<B> {
    fn write_move(&self, mv: Move, text: &mut String) {
        text.clear();
        if mv == Move::PASS {
            return text.push_str("pass");
        }
        for gesture in self.0.gestures(mv) {
            text.extend((!text.is_empty()).then_some(':'));
            self.0.rules.write_gesture(&gesture, text);
        }
    }

    /// The score that the board alone shows, as if the other side had just moved.
    fn plain_score(&self, position: &Position<B>) -> Option<Score> {
        let going_on = Position { status: position.status.with_score(None), ..*position };
        (going_on != self.start()).then(|| self.0.judge(position, position))?
    }
}

impl<B: Bits> Notation for RulesGame<B> {
    fn format_move(&self, mv: Move) -> String {
        let mut text = String::new();
        self.write_move(mv, &mut text);
        text
    }

    fn parse_move(&self, position: &Position<B>, text: &str) -> Result<Move, NotationError> {
        let (text, mut name) = (text.trim().to_ascii_lowercase(), String::new());
        let exact = self.moves(position).find(|&mv| {
            self.write_move(mv, &mut name);
            name == text
        });
        if let Some(mv) = exact {
            return Ok(mv);
        }
        let text = bare(&text);
        let is_meant = |&mv: &Move| {
            let gestures: Vec<_> = self.0.gestures(mv).collect();
            let is_nickname =
                |only| mv != Move::PASS && self.0.rules.nicknames(only).contains(&text);
            bare(&self.format_move(mv)) == text
                || matches!(&gestures[..], [only] if is_nickname(only))
        };
        let meant: Vec<Move> = self.moves(position).filter(is_meant).take(MOST_SUGGESTED).collect();
        let (cause, moves) = match meant[..] {
            [mv] => return Ok(mv),
            [] if self.is_over(position) => {
                return Err(NotationError::new("the game is already over"));
            }
            [] => {
                let goes_on = |&mv: &Move| {
                    let name = self.format_move(mv);
                    name.split_once(':').is_some_and(|(first, _)| bare(first) == text)
                };
                let (cause, is_half) = match self.moves(position).any(|mv| goes_on(&mv)) {
                    true => ("that move has a second part; try", true),
                    false => ("that is no legal move; try", false),
                };
                let moves = self.moves(position).filter(|mv| !is_half || goes_on(mv));
                (cause, moves.take(MOST_SUGGESTED + 1).collect())
            }
            _ => ("that could be", meant),
        };
        let mut names: Vec<String> = moves.into_iter().map(|mv| self.format_move(mv)).collect();
        names.iter_mut().skip(MOST_SUGGESTED).for_each(|name| *name = "...".to_owned());
        Err(NotationError::new(format_args!("{cause} {}", names.join(", "))))
    }

    fn format_position(&self, position: &Position<B>) -> String {
        self.0.rules.write_position(&position.resized(), self.plain_score(position))
    }

    fn parse_position(&self, text: &str) -> Result<Position<B>, NotationError> {
        let example = || self.format_position(&self.start());
        let (position, end) = (self.0.rules.read_position(text)).map_err(|cause| {
            NotationError::new(format_args!("{cause}; the start is \"{}\"", example()))
        })?;
        let position = position.resized();
        let score = end.unwrap_or_else(|| self.plain_score(&position));
        if score.is_some_and(|it| it.abs() > super::derived::scores(&self.0.rules.tables).upper) {
            return Err(NotationError::new("nobody wins this game"));
        }
        Ok(Position { status: position.status.with_score(score), ..position })
    }
}
