//! How the end of a game is written: `1-0`, `½–½`, `27:37`, `B+R`, `White resigns`.

use bestmove_solver_core::Outcome;

/// Each says that the game is over. A bare `draw` does not, since it may be a move of some game.
const DECISIVE: [&str; 15] = [
    "resign",
    "resigns",
    "resigned",
    "resignation",
    "forfeit",
    "forfeits",
    "forfeited",
    "timeout",
    "loses",
    "lost",
    "wins",
    "won",
    "agreed",
    "agreement",
    "drawn",
];
const LINKING: [&str; 8] = ["black", "white", "draw", "on", "by", "time", "game", "has"];

/// A player, as files name them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colour {
    /// Starts in PGN.
    #[default]
    White,
    /// Starts in SGF.
    Black,
}

impl Colour {
    pub(super) fn named(word: &str) -> Option<Self> {
        match word {
            _ if is_among(word, &["black", "b"]) => Some(Self::Black),
            _ if is_among(word, &["white", "w"]) => Some(Self::White),
            _ => None,
        }
    }
}

/// Who a file says has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// For the player who starts a game, whose points are written first.
    ForFirst(Outcome),
    /// This colour won.
    Winner(Colour),
    /// This colour lost.
    Loser(Colour),
}

impl Verdict {
    pub(super) fn parse(text: &str) -> Option<Self> {
        if let Some([first, second]) = score(text).or_else(|| words(text).find_map(score)) {
            // Two zeros are a game that nobody came to.
            let outcome = Outcome::of(i32::from(first) - i32::from(second));
            return (first + second > 0).then_some(Self::ForFirst(outcome));
        }
        let has = |names: &[&str]| words(text).any(|word| is_among(word, names));
        let first = words(text).next()?.split('+').next()?;
        match Colour::named(first) {
            None => has(&["draw", "drawn"]).then_some(Self::ForFirst(Outcome::Draw)),
            Some(colour) if first == text || text.contains('+') || has(&["wins", "won"]) => {
                Some(Self::Winner(colour))
            }
            Some(colour) => has(&DECISIVE[..10]).then_some(Self::Loser(colour)),
        }
    }

    pub(super) fn for_first(self, first: Colour) -> Outcome {
        match self {
            Self::ForFirst(outcome) => outcome,
            _ if self == Self::Winner(first) => Outcome::Win,
            Self::Loser(colour) if colour != first => Outcome::Win,
            _ => Outcome::Loss,
        }
    }
}

fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split([' ', '\t', ',', ';', '(', ')', '!']).map(|it| it.trim_matches('.'));
    words.filter(|word| !word.is_empty())
}

/// The half points of both players in `1-0`, `½–½` or `27:37`.
fn score(text: &str) -> Option<[u16; 2]> {
    const MOST_BYTES: usize = 16;
    const MOST_POINTS: u16 = 64;
    let halves = |text: &str| match text.trim() {
        "½" | "1/2" => Some(1),
        text => {
            let (whole, part) = text.split_once('.').unwrap_or((text, ""));
            let half = ["", "5"].iter().position(|&it| it == part.trim_end_matches('0'))?;
            let whole = whole.parse::<u16>().ok().filter(|&whole| whole <= MOST_POINTS)?;
            Some(2 * whole + u16::from(half == 1))
        }
    };
    let (first, second) =
        (text.len() <= MOST_BYTES).then_some(text)?.split_once(['-', '–', '—', ':'])?;
    Some([halves(first)?, halves(second)?])
}

/// Whether `word` is a result in every game. `21-22` and `0:1` are moves in some.
pub(super) fn is_result(word: &str) -> bool {
    if !word.starts_with(|first: char| first.is_ascii_digit() || first == '½') {
        return word == "*";
    }
    score(word).is_some_and(|halves| {
        word.matches(['.', '/', '½']).count() == 2
            || (matches!(halves, [0, 0 | 2 | 4] | [2 | 4, 0]) && !word.contains([':', '.']))
    })
}

/// Whether all of `text` says in words that the game is over, perhaps with its score.
pub fn is_farewell(text: &str) -> bool {
    is_ending(text) && words(text).any(|word| is_among(word, &DECISIVE))
}

/// Whether all of `text` is an ending, in a game whose moves are unlike any score.
pub fn is_ending(text: &str) -> bool {
    let ends = |word: &str| word == "*" || score(word).is_some() || is_among(word, &DECISIVE);
    score(text.trim_end_matches([' ', ',', ';', '.'])).is_some()
        || (words(text).all(|word| ends(word) || is_among(word, &LINKING)) && words(text).any(ends))
}
