//! How mill games are written in files.

use std::io::Read;
use std::sync::Arc;

use bestmove_records::dialect::{self, Colour, Dialect, Draft, Replay, Spelling, Tag};
use bestmove_records::{Reading, Record, Records, Source};
use bestmove_solver_core::tablebase::Indexed;
use bestmove_solver_core::{self as core, Game, Notation, NotationError};

use super::{Morris, Position, Side, sanmill, transcript};

/// What a tag may call a game, and the preset that this means. 5 is the number of nine men's
/// morris in SGF, and 70 on PlayOK.
const KINDS: [(&str, &[&str]); 3] = [
    ("six", &["six", "sixmensmorris"]),
    ("nine", &["nine", "ninemensmorris", "9mensmorris", "9mm", "mühle", "5", "70"]),
    ("twelve", &["twelve"]),
];
/// Games that no preset is, and how they differ from the nearest.
const OTHERS: [(&[&str], &str); 2] = [
    (
        &["twelvemensmorris", "12mensmorris", "12mm"],
        "as Sanmill plays this, a full board loses for White, and under --rules twelve it is a draw",
    ),
    (
        &["morabaraba"],
        "as a sport and in Sanmill, a piece may not go straight back into the mill that it left, and \
         under --rules twelve it may",
    ),
];

impl Morris {
    /// The games and positions of a file. It also takes Sanmill's FEN, and the tags that name a
    /// mill game.
    pub fn records(self: Arc<Self>, source: Source<'_>) -> Records<'_, Self> {
        source.records(MillDialect(self))
    }

    /// The same for plain `bytes`.
    pub fn read<'a>(self, bytes: impl Read + Send + 'a, reading: Reading) -> Records<'a, Self> {
        let mut source = Source::new(bytes);
        source.reading = reading;
        Arc::new(self).records(source)
    }

    fn check_kind(&self, tag: &Tag, draft: &Draft) -> Result<(), NotationError> {
        let (gist, source) = (tag.gist(), self.source().unwrap_or_default());
        // Finding a board's symmetries takes too long to be done for each game of a file.
        let is_same =
            |it: Morris| it.pieces == self.pieces && it.fingerprint() == self.fingerprint();
        if tag.value == source || matches!(gist.as_str(), "mill" | "morris") {
            Ok(())
        } else if let Some((_, difference)) = OTHERS.iter().find(|it| it.0.contains(&gist.as_str()))
        {
            draft.refuse_rules(tag, difference)
        } else if let Some((preset, _)) = KINDS.iter().find(|it| it.1.contains(&gist.as_str())) {
            match source == *preset || Morris::preset(preset).is_ok_and(is_same) {
                true => Ok(()),
                false => draft.refuse_rules(tag, format_args!("this game needs --rules {preset}")),
            }
        } else if tag.key() == dialect::key(source) {
            Ok(())
        } else {
            draft.refuse_unknown(tag)
        }
    }
}

struct MillDialect(Arc<Morris>);

impl Dialect for MillDialect {
    type Game = Morris;

    fn spelling(&self) -> &dyn Spelling {
        &*self.0
    }

    fn is_position(&self, text: &str) -> bool {
        self.has_position(text) && self.0.parse_position(text).is_ok()
    }

    fn has_position(&self, text: &str) -> bool {
        let is_key = |key: &str| {
            ["white", "black", "hand", "turn"].iter().any(|it| it.eq_ignore_ascii_case(key))
        };
        let is_field = |word: &str| {
            word.split_once([':', '=']).is_some_and(|it| !it.1.is_empty() && is_key(it.0))
        };
        text.split_whitespace().any(|word| is_field(word) || sanmill::is_fen(word))
    }

    fn set_up(&self, draft: &Draft) -> Result<Record<Morris>, NotationError> {
        let game = &self.0;
        draft.kinds.iter().try_for_each(|tag| game.check_kind(tag, draft))?;
        draft.sizes.iter().try_for_each(|tag| draft.refuse_unknown(tag))?;
        draft.refuse_properties()?;
        game.check_numbers(draft)?;
        let start = draft.start(|text| game.parse_position(text))?;
        Ok(Record::new(game.clone(), start.unwrap_or_else(|| game.start())))
    }

    fn play(
        replay: &mut Replay<'_, Morris>,
        word: &str,
        colour: Option<Colour>,
    ) -> Result<(), NotationError> {
        transcript::play(replay, word, colour)
    }

    fn first_colour(&self) -> Option<Colour> {
        Some(Colour::White)
    }

    fn side_to_move(&self, position: &Position) -> Option<core::Side> {
        Some(core::Side::of(usize::from(position.turn == Side::Black)))
    }

    fn advice(&self, draft: &Draft) -> Option<String> {
        let is_from_start = draft.start(|_| Ok(())).is_ok_and(|it| it.is_none());
        let advice = transcript::other_rules(&draft.moves().collect::<Vec<_>>().join(" "));
        let is_own = |it: &String| self.0.source().is_some_and(|own| it.ends_with(own));
        advice.filter(|it| is_from_start && !is_own(it))
    }
}
