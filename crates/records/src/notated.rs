//! The records of a game of which only the notation is known.

use std::io::Read;
use std::sync::Arc;

use bestmove_solver_core::{Notation, NotationError, Side};

use crate::dialect::{Colour, Dialect, Draft, Replay, Spelling};
use crate::ending::is_score;
use crate::format::Reading;
use crate::movetext;
use crate::prose::has_word;
use crate::record::{Record, Records};
use crate::source::Source;

/// The records of `bytes`, in the dialect [`Notated`].
pub fn read<'a, G: Notation + Send + 'a>(
    game: G,
    start: G::State,
    name: &str,
    bytes: impl Read + Send + 'a,
    reading: Reading,
) -> Records<'a, G> {
    Source { reading, ..Source::new(bytes) }.records(Notated::new(Arc::new(game), start, name))
}

/// The dialect of a game of which only the notation is known.
#[derive(Debug)]
pub struct Notated<G: Notation> {
    game: Arc<G>,
    start: G::State,
    name: String,
    /// A move may start with a digit, so a number needs its dot.
    has_digit_moves: bool,
}

impl<G: Notation> Notated<G> {
    /// A game that gives no position begins at `start`. A tag that names a game must give `name`.
    pub fn new(game: Arc<G>, start: G::State, name: &str) -> Self {
        let first = game.moves(&start).next().map(|mv| game.format_move(mv));
        let has_digit_moves = first.is_none_or(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        Self { game, start, name: name.to_owned(), has_digit_moves }
    }

    fn opens_with(&self, word: &str) -> bool {
        self.game.parse_move(&self.start, word).is_ok()
    }
}

/// The word that `text` starts with, and whether it looks like a move. The moves of most games
/// have a digit in them, and no long words.
fn first_word(text: &str, has_digit_moves: bool) -> Option<(&str, bool)> {
    const MOST_BYTES: usize = 64;
    let word = movetext::word(&text[..text.floor_char_boundary(MOST_BYTES)]);
    let word = word.split("//").next()?.trim_end_matches(['!', '?', '+', '.']);
    let is_mark = word.is_empty() || word.starts_with(['.', '…', '!', '?']);
    let is_short = word.len() < 9 && word.matches(char::is_alphabetic).count() < 4;
    let has_digit =
        word.find(|c: char| c.is_ascii_digit()).is_some_and(|at| at > 0 || has_digit_moves);
    (!is_mark && (word.contains(':') || !is_score(word, false)))
        .then_some((word, is_short && has_digit))
}

impl<G: Notation> Spelling for Notated<G> {
    fn move_length(&self, text: &str) -> Option<usize> {
        let (word, is_like_move) = first_word(text, self.has_digit_moves)?;
        (is_like_move || self.opens_with(word)).then_some(word.len())
    }
}

impl<G: Notation> Dialect for Notated<G> {
    type Game = G;

    fn spelling(&self) -> &dyn Spelling {
        self
    }

    fn is_position(&self, text: &str) -> bool {
        !text.is_empty() && self.game.parse_position(text).is_ok()
    }

    /// What has no word in it, and does not start with a move, can only be meant as a position.
    fn has_position(&self, text: &str) -> bool {
        let first = text.split([' ', ',', '\t']).find(|it| !it.ends_with('.') || it.contains('/'));
        let is_rule = !text.contains(|c: char| c.is_alphanumeric() || c == '/');
        let is_board = text.matches('/').count() > 1 && !text.contains([' ', ':']);
        self.is_position(text)
            || (!is_rule
                && (is_board || !has_word(text))
                && !first.is_some_and(|it| self.opens_with(it)))
    }

    fn set_up(&self, draft: &Draft) -> Result<Record<G>, NotationError> {
        draft.check_names(&[&self.name])?;
        let start = draft.start(|text| self.game.parse_position(text))?;
        Ok(Record::new(self.game.clone(), start.unwrap_or_else(|| self.start.clone())))
    }

    /// A game's own `parse_line` may know more spellings than its `parse_move`.
    fn play(
        replay: &mut Replay<'_, G>,
        word: &str,
        _: Option<Colour>,
    ) -> Result<(), NotationError> {
        replay.parse(word).or_else(|cause| {
            let game = replay.game();
            let moves = game.parse_line(replay.state(), word).ok().filter(|it| !it.is_empty());
            moves
                .ok_or(cause)?
                .into_iter()
                .for_each(|mv| replay.push(mv, game.play(replay.state(), mv)));
            Ok(())
        })
    }

    fn side_to_move(&self, state: &G::State) -> Option<Side> {
        (*state == self.game.start()).then_some(Side::First)
    }
}
