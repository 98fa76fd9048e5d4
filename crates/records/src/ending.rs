//! How the end of a game is written: `1-0`, `½–½`, `27:37`, `B+R`, `White resigns`.

use bestmove_solver_core::{NotationError, Outcome, Score, Side};

use crate::draft::Draft;
use crate::error::excerpt;
use crate::prose::has_word;
use crate::record::Cause;

const WINNING: &str = "wins won win winner victory beat beats beaten defeats defeated";
const LOSING: &str = "loses lost lose loss loser";
const DRAWING: &str = "drawn draw tie tied jigo";
const CAUSES: [(Cause, &str); 5] = [
    (Cause::Time, "time timeout timeup timed outoftime flagged"),
    (Cause::Resignation, "resign resigns resigned resignation concedes conceded"),
    (Cause::Forfeit, "forfeit forfeits forfeited abandoned disconnect disconnected infraction"),
    (Cause::Agreement, "agreed agreement"),
    (Cause::Ruling, "adjudicated adjudication"),
];
/// These say nothing of who won, and do not claim to.
const IDLE: &str = "normal unterminated unfinished ongoing unknown void none finished completed";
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

/// The first side's result, by the player of whom `text` says that they won or lost. `mover` is
/// whoever is to move at the end.
fn in_words(text: &str, end: End) -> Option<Outcome> {
    let words: Vec<_> = words(text).collect();
    let player = |word: &&str| {
        let mover = (*word == "mover").then_some(end.first.of(end.mover));
        Colour::named(word).or(mover).map(|colour| if colour == end.first { 1 } else { -1 })
    };
    let find = |list: &str| words.iter().position(|word| is_among(word, list));
    let is_fault = |word: &&str| {
        matches!(cause(word), Some(Cause::Time | Cause::Resignation | Cause::Forfeit))
    };
    // The player who is named with a cause has lost, unless a verb says more.
    let verb = [(WINNING, 1), (LOSING, -1)].map(|(list, sign)| Some((find(list)?, sign)));
    let (at, sign) = match verb.into_iter().flatten().min() {
        _ if find("not").is_some() => return None,
        Some(verb) => verb,
        None if find(DRAWING).is_some() => return Some(Outcome::Draw),
        // A name alone is the winner's.
        None if words.len() == 1 => (0, 1),
        None => (words.iter().position(is_fault)?, -1),
    };
    let (before, after) = words.split_at(at);
    let agent = match after {
        [_, link, name, ..] if is_among(link, "by for") && player(name).is_some() => player(name),
        [verb, ..]
            if *verb == "beaten"
                || (*verb == "defeated" && !after.iter().any(|it| player(it).is_some())) =>
        {
            before.iter().rev().find_map(player).map(|it| -it)
        }
        [noun, name, ..] if is_among(noun, "winner loser") => player(name),
        _ => None,
    };
    let subject = agent.or_else(|| before.iter().rev().chain(after).find_map(player))?;
    Some(Outcome::of(subject * sign))
}

/// The score among the words of `text`. In `White 37-27`, the first number is White's.
fn score_in(text: &str, first: Colour) -> Option<[u32; 2]> {
    let before = std::iter::once("").chain(words(text));
    before.zip(words(text)).find_map(|(before, word)| {
        let [one, other] = score(word)?;
        let is_turned = Colour::named(before).is_some_and(|it| it != first);
        Some(if is_turned { [other, one] } else { [one, other] })
    })
}

/// Whether `text` is the like of `Ann lost on time`, and Ann has one of these `names`.
pub(crate) fn tells_ending(text: &str, names: &[Option<String>; 2]) -> bool {
    is_ending(&spelt_out(text, names), true)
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

/// Programs give the cause in a last comment, and people where a name would stand.
pub(crate) fn add_asides(draft: &mut Draft) {
    let asides = draft.last_comment().into_iter().chain(draft.heading.name.as_deref());
    let is_result = |it: &&str| cause(it).is_some() && tells_ending(it, &draft.names);
    let results: Vec<_> = asides.filter(is_result).map(str::to_owned).collect();
    draft.results.extend(results);
}

/// Gives the draft's heading its outcome and its cause, from all that the file says of them.
pub(crate) fn judge(
    draft: &mut Draft,
    end: End,
    is_result: &dyn Fn([u32; 2]) -> bool,
) -> Result<(), NotationError> {
    let (mut best, mut why) = (None::<(Rank, Outcome, &str)>, None);
    let mut obscure = None;
    for written in &draft.results {
        let (mut halves, mut by_words) = (score(written), None);
        if halves.is_none() {
            let text = spelt_out(written, &draft.names);
            (halves, by_words) = (score_in(&text, end.first), in_words(&text, end));
            why = why.or(cause(&text));
            if halves.is_none() && cause(&text).is_none() && !is_among(written, IDLE) {
                obscure = obscure.or(Some(written).filter(|it| has_word(it)));
            }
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
    if let Some(text) = obscure.filter(|_| outcome.is_none()) {
        let note = format!("the result {:?} is not understood; write it like 1-0", excerpt(text));
        draft.heading.notes.push(note);
    }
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
