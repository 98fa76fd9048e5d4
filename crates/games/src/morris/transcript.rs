//! The moves of a mill game, as people and other programs write them down.

use std::borrow::Cow;
use std::sync::LazyLock;

use bestmove_solver_core::{Game, NotationError};

use super::{Morris, Move, Position, points};
use bestmove_records::dialect::{self, Colour, Replay, Spelling};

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
    fn with_point_names(&self, word: &str) -> Option<String> {
        word.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
        const MARKS: [char; 3] = ['-', 'x', 'X'];
        let named = |part: &str| {
            let digits = part.trim_end_matches(MARKS);
            let name = NUMBERED_POINTS.get(digits.parse::<usize>().ok()?.checked_sub(1)?)?;
            Some(format!("{name}{}", &part[digits.len()..]))
        };
        let named: String = word.split_inclusive(MARKS).map(named).collect::<Option<_>>()?;
        self.has_three_rings().then_some(named)
    }

    /// A written move in the game's own notation.
    fn spelt<'a>(&self, word: &'a str) -> Cow<'a, str> {
        let mut word = Cow::from(word);
        if !word.is_ascii() || word.contains([' ', '>']) {
            word = word.replace([' ', '>'], "").replace(['–', '→'], "-").replace('×', "x").into();
        }
        if matches!(&*word, "--" | "@@" | "Z0") && self.actions(&word).is_err() {
            return "pass".into();
        }
        self.with_point_names(&word).map_or(word, Cow::from)
    }

    /// The moves in `text`. A fault names the usual rules under which there is none.
    pub(super) fn read_moves(
        &self,
        start: &Position,
        text: &str,
    ) -> Result<Vec<Move>, NotationError> {
        let mut draft = dialect::Draft::default();
        draft.add_moves(text, self);
        self.check_numbers(&draft)?;
        dialect::parse_line(self, *start, text, play).map_err(|cause| {
            match (*start == self.start()).then(|| other_rules(text)).flatten() {
                Some(advice) => NotationError::new(format_args!("{cause}; {advice}")),
                None => cause,
            }
        })
    }

    /// Among names, a number is a slip and no point.
    pub(super) fn check_numbers(&self, draft: &dialect::Draft) -> Result<(), NotationError> {
        let is_number = |word: &str| self.with_point_names(word).is_some();
        let is_named = draft
            .moves()
            .next()
            .is_some_and(|first| !is_number(first) && self.move_length(first).is_some());
        match draft.every_move().zip(1..).find(|&(word, _)| is_named && is_number(word)) {
            Some((word, number)) => {
                Err(NotationError::new("there is no point of that name").in_move(number, word))
            }
            None => Ok(()),
        }
    }
}

/// Names the usual rules under which the moves in `text` are a game.
pub(super) fn other_rules(text: &str) -> Option<String> {
    let fits = |game: &&Morris| {
        dialect::parse_line(*game, game.start(), text, play).is_ok_and(|it| !it.is_empty())
    };
    Some(format!("these moves are legal with --rules {}", USUAL_RULES.iter().find(fits)?.source()?))
}

pub(super) fn play(
    replay: &mut Replay<'_, Morris>,
    word: &str,
    _: Option<Colour>,
) -> Result<(), NotationError> {
    replay.parse(&replay.game().spelt(word))
}

/// The length of the letters and digits that `text` starts with.
fn name_length(text: &str) -> usize {
    const MOST_BYTES: usize = 256;
    let text = &text[..text.floor_char_boundary(MOST_BYTES)];
    text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())
}

impl Spelling for Morris {
    /// Spaces may stand about the hyphen and the `x`, as in `d2 - d3 xa1`.
    fn move_length(&self, text: &str) -> Option<usize> {
        const MOST_PARTS: usize = 4;
        let is_move = |&length: &usize| {
            let (word, is_point) = (&text[..length], |it| points::find(&self.names, it).is_some());
            // Nearly every move is plain, and needs no list of its readings.
            word.splitn(2, '-').all(is_point) || self.readings(&self.spelt(word)).is_ok()
        };
        let mut end =
            if text.starts_with("--") || text.starts_with("@@") { 2 } else { name_length(text) };
        let mut longest = Some((end > 0).then_some(end)?).filter(is_move);
        for _ in 1..MOST_PARTS {
            let next = text[end..].trim_start_matches([' ', '-', '>', '–', '→', '×']);
            let has_x = self.captures
                && (text[..end].ends_with(['x', 'X']) || next.starts_with(['x', 'X']));
            let gap = text[end..text.len() - next.len()].trim();
            if name_length(next) == 0 || (gap.is_empty() && !has_x) {
                break;
            }
            end = text.len() - next.len() + name_length(next);
            // What stands apart may be a name or a dash, but `1-0` is no move 1.
            longest = Some(end).filter(is_move).or(longest.filter(|_| text[..end].contains(' ')));
        }
        // Before a name, the like of `1` numbers the move, and is no point of PlayOK's.
        let (word, rest) = text.split_at(longest?);
        let next = &rest.trim_start_matches([' ', '\t', ',', ';']);
        let is_count = word.parse::<u8>().is_ok()
            && self.with_point_names(word).is_some()
            && (rest.starts_with([':', '/', '.'])
                || next.get(..2).is_some_and(|it| points::find(&self.names, it).is_some()));
        (!is_count).then_some(word.len())
    }

    fn is_sequel(&self, word: &str) -> bool {
        let victim = word.strip_prefix(['x', 'X', '×']).filter(|_| self.captures);
        victim.is_some_and(|it| points::find(&self.names, &self.spelt(it)).is_some())
    }

    fn has_a_move_to_a_line(&self) -> bool {
        true
    }
}
