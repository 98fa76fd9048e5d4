//! How the end of a game is written: `1-0`, `½–½`, `27:37`, `B+R`, `White resigns`.

use bestmove_solver_core::{NotationError, Outcome, Score, Side};

use crate::draft::Draft;
use crate::error::excerpt;
use crate::record::Cause;

const WINNING: &str = "wins won win winner victory beat beats defeats defeated";
const LOSING: &str = "loses lost lose loss loser";
const DRAWING: &str = "drawn draw tie tied jigo";
/// The player who is named with one of these has lost, unless it is a draw.
const CAUSES: [(Cause, &str); 4] = [
    (Cause::Time, "time timeout timeup timed flagged"),
    (Cause::Resignation, "resign resigns resigned resignation concedes conceded"),
    (Cause::Forfeit, "forfeit forfeits forfeited abandoned disconnect disconnected"),
    (Cause::Agreement, "agreed agreement"),
];
/// Alone, these end no game. A bare `draw` may be a move of some game.
const LINKING: &str = "black white draw tie win lose time on by for of out ran game has";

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
    pub(crate) fn named(word: &str) -> Option<Self> {
        let white = is_among(word, "white white's w").then_some(Self::White);
        is_among(word, "black black's b").then_some(Self::Black).or(white)
    }

    /// The colour of `side`, if this is the first side's.
    #[inline]
    pub(crate) fn of(self, side: Side) -> Self {
        if (self == Self::White) == (side == Side::First) { Self::White } else { Self::Black }
    }
}

pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|name| name.eq_ignore_ascii_case(word.as_bytes()))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split([' ', '\t', ',', ';', '(', ')', '!']);
    words.map(|word| word.trim_matches(['.', ':'])).filter(|word| !word.is_empty())
}

/// The half points of both players in `1-0`, `½–½` or `27:37`.
fn score(text: &str) -> Option<[u32; 2]> {
    let halves = |text: &str| match text.trim() {
        "½" | "1/2" => Some(1),
        text => {
            let (whole, part) = text.split_once('.').unwrap_or((text, ""));
            let half = ["", "5"].iter().position(|&it| it == part.trim_end_matches('0'))?;
            Some(2 * u32::from(whole.parse::<u8>().ok()?) + u32::from(half == 1))
        }
    };
    let (first, second) = (text.len() <= 16).then_some(text)?.split_once(['-', '–', '—', ':'])?;
    Some([halves(first)?, halves(second)?])
}

/// Whether `word` is points such as `1-0`, or else a count in a game that `has_counts`.
pub(crate) fn is_score(word: &str, has_counts: bool) -> bool {
    score(word).is_some_and(|it| has_counts || matches!(it, [0, 0 | 2 | 4] | [2 | 4, 0] | [1, 1]))
}

/// Whether all of `text` says that the game is over.
pub(crate) fn is_ending(text: &str, has_counts: bool) -> bool {
    let is_known = |word: &str| {
        word == "*"
            || is_score(word, has_counts)
            || CAUSES
                .iter()
                .map(|it| it.1)
                .chain([WINNING, LOSING, DRAWING, LINKING])
                .any(|it| is_among(word, it))
    };
    is_score(text.trim_end_matches([' ', ',', ';', '.']), has_counts)
        || (words(text).all(is_known) && words(text).any(|word| !is_among(word, LINKING)))
}

/// How the moves of a game end.
#[derive(Clone, Copy)]
pub(crate) struct End {
    /// The colour of the first side.
    pub(crate) first: Colour,
    pub(crate) mover: Side,
    pub(crate) is_mover_known: bool,
    /// For the mover, if the game was played out.
    pub(crate) score: Option<Score>,
}

/// The ways to give a result. Each outranks those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Count,
    Points,
    Words,
}

fn cause(text: &str) -> Option<Cause> {
    let has = |list: &&(Cause, &str)| words(text).any(|word| is_among(word, list.1));
    CAUSES.iter().find(has).map(|it| it.0)
}

/// The first side's result, by the first player that `text` says has won or lost. `mover` is
/// whoever is to move at the end.
fn in_words(text: &str, end: End) -> Option<Outcome> {
    let (mut player, mut sign) = (None, None);
    for word in words(text) {
        let mover = (word == "mover").then_some(end.first.of(end.mover));
        if let Some(colour) = Colour::named(word).or(mover) {
            player = Some(if colour == end.first { 1 } else { -1 });
        } else if is_among(word, DRAWING) {
            return Some(Outcome::Draw);
        } else if is_among(word, WINNING) {
            sign = sign.or(Some(1));
        } else if is_among(word, LOSING) || cause(word).is_some_and(|it| it != Cause::Agreement) {
            sign = sign.or(Some(-1));
        }
        if let Some((player, sign)) = player.zip(sign) {
            return Some(Outcome::of(player * sign));
        }
    }
    // A name alone is the winner's.
    player.filter(|_| words(text).count() == 1).map(Outcome::of)
}

/// `text` with colours for the players' names, and with SGF's `B+R` spelt out.
fn spelt_out(text: &str, names: &[Option<String>; 2]) -> String {
    if let Some((winner, how)) = text.split_once('+').filter(|it| Colour::named(it.0).is_some()) {
        let mut letters = [("r", "resign"), ("t", "time"), ("f", "forfeit")].into_iter();
        let how = letters.find(|it| is_among(how, it.0)).map_or(how, |it| it.1);
        return format!("{winner} wins {how}");
    }
    let mut players = [(&names[0], "white"), (&names[1], "black")];
    // One name may be a part of the other.
    players.sort_unstable_by_key(|it| std::cmp::Reverse(it.0.as_ref().map(String::len)));
    players.into_iter().fold(
        format!(" {text} ").replace(['(', ')'], " ").to_lowercase(),
        |text, (name, colour)| {
            let name = name.as_ref().filter(|name| Colour::named(name).is_none());
            let name =
                name.map_or(colour.to_owned(), |name| name.replace(['(', ')'], " ").to_lowercase());
            text.replace(&format!(" {name} "), &format!(" {colour} "))
        },
    )
}

/// Gives the draft's heading its outcome and its cause, from all that the file says of them.
pub(crate) fn judge(
    draft: &mut Draft,
    end: End,
    is_result: &dyn Fn([u32; 2]) -> bool,
) -> Result<(), NotationError> {
    let (mut best, mut why) = (None::<(Rank, Outcome, &str)>, None);
    for written in &draft.results {
        let (mut halves, mut by_words) = (score(written), None);
        if halves.is_none() {
            let text = spelt_out(written, &draft.names);
            (halves, by_words) = (words(written).find_map(score), in_words(&text, end));
            why = why.or(cause(&text));
        }
        let by_numbers = halves.and_then(|[first, second]| {
            let is_count = first + second > 4 && first % 2 == 0;
            let stands = || end.score.is_some() || is_result([first / 2, second / 2]);
            let rank = if is_count { Rank::Count } else { Rank::Points };
            // Two zeros are a game that nobody came to.
            (first + second > 0 && (!is_count || stands()))
                .then_some((rank, Outcome::of(first.cmp(&second) as Score)))
        });
        let Some((rank, outcome)) = by_words.map(|it| (Rank::Words, it)).or(by_numbers) else {
            continue;
        };
        if let Some((_, _, other)) = best.filter(|it| it.0 == rank && it.1 != outcome) {
            let [one, other] = [other, written].map(excerpt);
            return Err(NotationError::new(format_args!("the results {one} and {other} disagree")));
        }
        best = best.filter(|it| it.0 > rank).or(Some((rank, outcome, written)));
    }
    let sign = if end.mover == Side::First { 1 } else { -1 };
    let on_board = end.score.filter(|_| end.is_mover_known).map(|score| sign * score);
    let (rank, mut outcome) = best.map(|it| (it.0, it.1)).unzip();
    if let Some(komi) = draft.komi {
        draft.heading.notes.push("scores are given without the komi".to_owned());
        // White gets the komi.
        let komi = if end.first == Colour::White { komi } else { -komi };
        let with_komi = on_board.and_then(|score| (score as f32 + komi).partial_cmp(&0.0));
        let with_komi = with_komi.map(|order| Outcome::of(order as Score));
        outcome = outcome.filter(|_| rank > Some(Rank::Count)).or(with_komi).or(outcome);
    }
    if why.is_none() && outcome.zip(on_board).is_some_and(|it| it.0 != Outcome::of(it.1)) {
        why = draft
            .komi
            .map(|_| Cause::Komi)
            .or((rank == Some(Rank::Words)).then_some(Cause::Ruling));
        // Numbers may have been written with the other player first.
        let note = "the result is not that of the board, and has no cause, so the board decides";
        draft.heading.notes.extend(why.is_none().then(|| note.to_owned()));
    }
    (draft.heading.outcome, draft.heading.cause) = (outcome, why);
    Ok(())
}
