//! What the name of a tag or of a column says, and what a value's words do.

use bestmove_solver_core::NotationError;

use crate::ending::{Colour, is_among};
use crate::error::excerpt;

/// Words that leave a game as it is.
const USUAL: &str = "0 00 no off false none normal standard classic classical regular default \
    official tournament rules rated unrated casual friendly bullet blitz rapid";
/// Words that name a game, or a way to change one.
const GAMES: &str = "othello reversi xot morabaraba morris lasker chess checkers draughts go gomoku \
    hex rolit misere misère reverse reversed inverse losing giveaway octagon octagonal";
/// Parts of the names of a mill game's settings.
const SETTINGS: [&str; 9] = [
    "mayfly",
    "maymove",
    "mayremove",
    "diagonal",
    "piecescount",
    "piecesatleast",
    "placingphase",
    "stalemate",
    "boardfull",
];

/// The same, of those that are off in the usual game.
const ODDITIES: [&str; 6] =
    ["bannedlocation", "defendermove", "usemill", "repeatedmill", "custodian", "intervention"];

/// A tag or a property, as it was written.
#[derive(Clone, Debug)]
pub struct Tag {
    /// Such as `Variant`.
    pub name: String,
    /// Such as `Reversi`.
    pub value: String,
}

impl Tag {
    /// The refusal of a tag, since to drop it would give a wrong answer.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> NotationError {
        match self.name.as_str() {
            "" => NotationError::new(cause),
            name => NotationError::new(format_args!("{name} {:?}: {cause}", excerpt(&self.value))),
        }
    }

    /// The [`key`] of the value.
    pub fn key(&self) -> String {
        key(&self.value)
    }

    /// The key without words such as `standard`.
    pub fn gist(&self) -> String {
        key(&unusual_words(&self.value).collect::<String>().replace('×', "x"))
    }
}

/// The letters and digits of `text`, in small letters.
pub fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn unusual_words(value: &str) -> impl Iterator<Item = &str> {
    let words = value.split(|c: char| !c.is_alphanumeric() && c != '×');
    words.filter(|word| !word.is_empty() && !is_among(word, USUAL))
}

pub(crate) fn is_usual(value: &str) -> bool {
    unusual_words(value).next().is_none()
}

/// Whether a value is no more than a game's name or a board's size, as `Anti Reversi 6x6` is.
pub(crate) fn names_game(value: &str) -> bool {
    let is_size = |word: &str| {
        let sides = word.split_once(['x', '×']);
        sides.is_some_and(|sides| <[_; 2]>::from(sides).iter().all(|it| it.parse::<u8>().is_ok()))
    };
    let is_game = |word: &str| is_among(word.strip_prefix("anti").unwrap_or(word), GAMES);
    let value = value.to_lowercase();
    unusual_words(&value).all(|word| word == "anti" || is_game(word) || is_size(word))
        || (value.ends_with("s morris") && value.split(' ').count() <= 3)
}

/// What a tag, a property or a column says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Name,
    Event,
    Player(Colour),
    Moves,
    Result,
    Position,
    /// The side to move at the start.
    Turn,
    /// That the game has a start of its own.
    SetUp,
    /// Which game it is, or under which rules.
    Kind,
    /// The options of its rules, as this crate writes them.
    Options,
    /// Either that, or something harmless such as a number. The value shows which.
    Label,
    /// A rule that no game here has, unless it is turned off.
    Oddity,
    /// One rule of a game, whose rules can only be given as a whole.
    Rule,
    Size,
    Komi,
    /// A property of SGF or GGF that only a game can understand.
    Property,
    /// Something that changes nothing, such as a date.
    Remark,
}

impl Role {
    /// The role of a PGN tag, or of a column's [`key`].
    pub(crate) fn of(name: &str) -> Option<Self> {
        // Each tag of a file comes here, so nothing is allocated.
        let (mut small, mut length) = ([0; 32], 0);
        for (place, byte) in
            small.iter_mut().zip(name.bytes().filter(|&byte| !b"_ -".contains(&byte)))
        {
            (*place, length) = (byte.to_ascii_lowercase(), length + 1);
        }
        Some(match str::from_utf8(&small[..length]).ok()? {
            "site" | "date" | "round" | "time" | "blackelo" | "whiteelo" | "players"
            | "opponent" => Self::Remark,
            "moves" | "movelist" | "transcript" | "sequence" | "kifu" => Self::Moves,
            "event" | "tournament" => Self::Event,
            "black" | "blackplayer" | "playerblack" | "blackname" | "pb" | "noir" | "schwarz"
            | "黒" => Self::Player(Colour::Black),
            "white" | "whiteplayer" | "playerwhite" | "whitename" | "pw" | "blanc" | "weiss"
            | "weiß" | "白" => Self::Player(Colour::White),
            "name" | "opening" | "title" => Self::Name,
            "result" | "winner" | "score" | "termination" | "reason" | "endreason" => Self::Result,
            "fen" | "obf" | "position" | "startposition" | "startingposition" | "startpos"
            | "startfen" | "startboard" | "initialposition" | "initialfen" | "initialboard"
            | "setupposition" => Self::Position,
            "turn" | "tomove" | "sidetomove" | "firstmove" | "firstplayer" => Self::Turn,
            "setup" => Self::SetUp,
            "ruleoptions" => Self::Options,
            "gametype" => Self::Kind,
            "game" | "gamename" | "gamemode" | "mode" | "type" | "kind" | "category" | "board"
            | "boardtype" | "variation" => Self::Label,
            "misère" | "reverse" | "reversed" | "inverse" | "objective" | "goal" | "obstacles"
            | "holes" | "walls" | "blocked" | "blockedsquares" => Self::Oddity,
            "flying" | "fly" | "pieces" | "piececount" => Self::Rule,
            "size" | "boardsize" | "dimensions" | "width" | "height" | "boardwidth"
            | "boardheight" => Self::Size,
            "komi" => Self::Komi,
            name if ODDITIES.iter().any(|part| name.contains(part)) => Self::Oddity,
            name if name.contains("time") || name.contains("clock") => return None,
            name if SETTINGS.iter().any(|part| name.contains(part)) => Self::Rule,
            name if name.starts_with("anti") || name.contains("misere") => Self::Oddity,
            name if name.contains("variant") || name.contains("rule") => Self::Kind,
            name if name.contains("handicap") => Self::SetUp,
            _ => return None,
        })
    }

    /// Whether it says something of the rules or of the start.
    pub(crate) fn is_of_rules(self) -> bool {
        matches!(
            self,
            Self::Kind | Self::Oddity | Self::Rule | Self::Size | Self::Komi | Self::SetUp
        )
    }

    /// The role of a column, whose heading may be as wordy as `blackPlayerName`.
    pub(crate) fn of_column(heading: &str) -> Option<Self> {
        const PADDING: [&str; 6] = ["player", "user", "nick", "full", "display", "name"];
        let key = key(&heading.replace("'s", ""));
        let mut shorter = std::iter::successors(Some(key.as_str()), |key| {
            PADDING.iter().find_map(|word| key.strip_suffix(word).or(key.strip_prefix(word)))
        });
        let role = shorter.find_map(Self::of);
        // A row's side to move is that after its moves.
        role.filter(|&role| role != Self::Turn)
    }
}
