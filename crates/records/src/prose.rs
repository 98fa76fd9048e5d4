//! The words that people put about a game: a title, a name as in `Tiger: f5d6c3`, or a field as in
//! `Black: Ann`. None of them may hide a move.

use std::ops::Range;

use crate::dialect::{Looks, Spelling};
use crate::draft::Draft;
use crate::ending::{is_among, is_ending, is_score};
use crate::movetext::Shape;
use crate::tags::{Role, key, names_game};

/// After one of these, the like of `B2` is no move.
const GROUPS: &str = "group section division pool table room class league round heat";
/// With a number or a denial, one of these makes a line a setting.
const RULES: &str = "flying pieces diagonals";
const STATES: &str = "no not with without off allowed enabled disabled forbidden each";
/// Near a number, so does one of these.
const ODDS: &str = "komi handicap";
/// A title that has one of these in it names the game.
const VARIANTS: [&str; 5] =
    ["Anti-Othello", "Anti-Reversi", "Morabaraba", "Lasker Morris", "Twelve Men's Morris"];
const SWITCHES: &str = "true false yes no on off";

/// Whether `text` has something too long, or too well spelt, to be a mistyped move.
pub(crate) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        word.len() > 2
            || (word == text.trim() && matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z']))
    })
}

/// The first few moves among the words of `text`. One that could as well be a number or a word,
/// such as `3` or `pass`, counts only at the start or beside another.
fn loose_moves(text: &str, spelling: &dyn Spelling) -> Vec<Range<usize>> {
    let (mut found, mut last, mut at) = (Vec::new(), None::<Range<usize>>, 0);
    while found.len() < 3
        && let Some(first) = text[at..].chars().next()
    {
        let (before, rest) = text.split_at(at);
        let is_inside = before.ends_with(char::is_alphanumeric);
        let may_start = first.is_alphanumeric() && !before.ends_with(char::is_alphabetic);
        let word = || rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let sequel = || (!is_inside && spelling.is_sequel(word())).then(|| word().len());
        let Some(length) = may_start.then(|| spelling.move_length(rest).or_else(sequel)).flatten()
        else {
            at += first.len_utf8();
            continue;
        };
        let (word, after) = rest.split_at(length);
        let is_next =
            |last: &Range<usize>| text[last.end..at].chars().all(|it| " \t,;".contains(it));
        let neighbour = last.take().filter(is_next);
        let is_whole = !is_inside && !after.starts_with(char::is_alphanumeric);
        let is_square = first.is_alphabetic() && word.contains(|c: char| c.is_ascii_digit());
        let is_plain = is_square || (is_whole && !word.parse::<u32>().is_ok_and(|it| it > 999));
        let is_group = is_among(before.split_whitespace().next_back().unwrap_or_default(), GROUPS);
        if is_plain && !(is_group && is_whole) {
            found.extend(neighbour.clone().filter(|it| found.last() != Some(it)));
            found.extend(
                (neighbour.is_some() || at == 0 || (is_square && is_whole))
                    .then_some(at..at + length),
            );
            last = Some(at..at + length);
        }
        at += length;
    }
    found
}

/// Whether `text` reads as no game and no position, not even a damaged one.
pub(crate) fn is_prose(text: &str, looks: &dyn Looks) -> bool {
    let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let has_moves = match &loose_moves(text, looks.moves())[..] {
        [] => !has_word(text) && text.as_bytes().windows(2).any(is_square),
        [only] => !has_word(text) || looks.is_game(&text[only.clone()]),
        _ => true,
    };
    !has_moves && !looks.has_start(text) && !has_properties(text)
}

/// Whether `text` has the like of `B[d3]W[`, and so is a part of SGF or GGF.
pub(crate) fn has_properties(text: &str) -> bool {
    let mut names = text.split(']').skip(1).filter_map(|rest| Some(rest.split_once('[')?.0));
    names.any(|name| {
        matches!(
            name.trim_start_matches(';').as_bytes(),
            [b'A'..=b'z'] | [b'A'..=b'z', b'A'..=b'z']
        )
    })
}

/// Parts `text` into a record and its name. A mistyped move must not pass for a name, so only a
/// clear gap parts them, or any space beside moves that are written without spaces.
pub(crate) fn split_name<'a>(text: &'a str, looks: &dyn Looks) -> Option<(&'a str, &'a str)> {
    const MOST_GAPS: usize = 24;
    let (spelling, marks) = (looks.moves(), [' ', '\t', '-', '–', '|', '=']);
    let moves = |text: &str| match Shape::of(text, spelling) {
        Shape { first_number: Some((0 | 2.., 0)), .. } => 0,
        shape => shape.opening_moves(),
    };
    let is_glued = |word: &str| {
        word.starts_with(char::is_alphabetic) && !word.contains(' ') && moves(word) > 1
    };
    let is_name =
        |name: &str| has_word(name) && !name.contains(['=', '{', '[']) && !looks.has_start(name);
    let unquoted = |text: &'a str| {
        let inner = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        inner.unwrap_or(text).trim_matches('"')
    };
    let gaps = text.match_indices([' ', '\t', ':', '=']).filter_map(|(at, mark)| {
        let before = Some(&text[..at]).filter(|it| !it.ends_with([' ', '\t']))?;
        let after = text[at + 1..].trim_start();
        let is_clear = mark != " "
            || after.len() + at + 1 < text.len()
            || after.starts_with(['-', '–', '|', '(', '"', '=']);
        let first = after.split(' ').next().unwrap_or_default();
        (is_clear || is_glued(first) || (!before.contains(' ') && is_glued(before)))
            .then_some((before, mark, after, is_clear))
    });
    gaps.take(MOST_GAPS).find_map(|(before, mark, after, is_clear)| {
        // A board may start with hyphens.
        let record = ["- ", "– ", "=", "|"].iter().find_map(|it| after.strip_prefix(it));
        let record = unquoted(record.unwrap_or(after).trim_start());
        // As in `Tiger (d3 line)`, one move may stand amid a name.
        let is_amid = |it: &Range<usize>| it.start > 0 && has_word(&before[it.end..]);
        let is_name_before = is_name(before)
            && !matches!(Role::of(before), Some(Role::Player(_)))
            && (matches!(&loose_moves(before, spelling)[..], [only] if is_amid(only))
                || loose_moves(before, spelling).is_empty());
        if is_name_before {
            let is_record = match is_clear {
                true => moves(record) > 1 || (record.len() > 8 && looks.is_start(record)),
                false => is_glued(record.split(' ').next()?),
            };
            return is_record.then_some((record, before));
        }
        let (name, shape) =
            (unquoted(after.trim_start_matches(marks)), Shape::of(before, spelling));
        let is_record =
            (shape.starts_well && shape.strays == 0) || (is_clear && looks.is_start(before));
        let is_name_after =
            mark != ":" && is_name(name) && !is_ending(name, true) && !names_game(name);
        (is_record
            && (is_clear || is_glued(before))
            && is_name_after
            && loose_moves(name, spelling).is_empty())
        .then_some((before, name))
    })
}

/// A line that says one thing about a game.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) role: Role,
    pub(crate) name: &'a str,
    pub(crate) value: &'a str,
}

impl<'a> Field<'a> {
    /// The like of `Black: Ann`, `MayFly = false`, `Komi 2.5`, `Anti Reversi` or `1-0`.
    pub(crate) fn parse(text: &'a str, looks: &dyn Looks) -> Option<Self> {
        let field = |role, name: &'a str, value: &'a str| {
            Some(Self { role, name: name.trim(), value: value.trim().trim_matches('"') })
        };
        if is_ending(text, true) {
            return field(Role::Result, "", text);
        }
        let at = text.find([':', '=']).or_else(|| text.find([' ', '\t', ',', ';']));
        let (name, rest) = text.split_at(at.unwrap_or(text.len()));
        let (mark, value) =
            (rest.get(..1).unwrap_or_default(), rest.get(1..).unwrap_or_default().trim());
        let (role, shape) = (Role::of(name.trim()), Shape::of(value, looks.moves()));
        let is_game = shape.starts_well && value.starts_with(char::is_alphabetic);
        let is_switch = is_among(value, SWITCHES);
        let is_figure = value.replace(',', ".").parse::<f32>().is_ok();
        let is_identifier = !name.trim().contains(' ')
            && (name.contains('_') || name.chars().skip(1).any(char::is_uppercase))
            && name.contains(char::is_lowercase);
        let words = || text.split(|c: char| !c.is_alphanumeric());
        let is_value = |word: &str| is_among(word, STATES) || word.parse::<u8>().is_ok();
        // As in `Date: 3 May f5d6c3`.
        let ends_in_game = || {
            matches!(&loose_moves(value, looks.moves())[..], [first, _, ..]
                if value[first.clone()].starts_with(char::is_alphabetic)
                    && looks.is_game(&value[first.start..]))
        };
        match (role, mark) {
            (Some(role @ (Role::Moves | Role::Position)), ":" | "=") => field(role, name, value),
            (Some(Role::Label), ":" | "=") if is_game => field(Role::Moves, name, value),
            _ if looks.has_start(text) || (is_game && shape.moves > 1) => None,
            (Some(Role::Player(_)), ":" | "=") if is_game && shape.strays == 0 => None,
            _ if role != Some(Role::Name) && ends_in_game() => None,
            (Some(role), ":" | "=") => field(role, name, value),
            (None, ":" | "=") if is_remark(name.trim()) && is_prose(text, looks) => {
                field(Role::Remark, name, value)
            }
            (Some(role), _)
                if role.is_of_rules()
                    && (is_switch || is_figure || names_game(value))
                    && !value.is_empty() =>
            {
                field(role, name, value)
            }
            (None, ":" | "=") if has_word(name) && (is_switch || (is_figure && is_identifier)) => {
                field(Role::Rule, name, value)
            }
            (None, "=") if has_word(name) && is_prose(text, looks) => {
                field(Role::Rule, name, value)
            }
            _ if text.starts_with(char::is_alphabetic)
                && Shape::of(text, looks.moves()).opening_moves() > 1 =>
            {
                None
            }
            // As in `Flying is off` and `10 pieces each`.
            _ if words().any(|it| is_among(it, RULES)) && words().any(is_value) => {
                field(Role::Rule, "the line", text)
            }
            _ if gives_odds(text) => field(Role::Rule, "the line", text),
            _ if has_word(text) && names_game(text) => field(Role::Label, "the title", text),
            _ => {
                field(Role::Label, "the title", variant_in(text).filter(|_| is_prose(text, looks))?)
            }
        }
    }

    /// Gives it to `draft`. One line may name both players.
    pub(crate) fn apply(self, draft: &mut Draft, spelling: &dyn Spelling) {
        let mut value = self.value;
        if let Role::Player(_) = self.role
            && let Some((before, second)) = value.split_once([':', '='])
            && let Some((first, name)) = before.trim_end().rsplit_once([' ', '\t', ',', ';'])
            && let Some(role @ Role::Player(_)) = Role::of(name)
        {
            draft.set(role, name, second, spelling);
            value = first.trim_end_matches([' ', '\t', ',', ';', '/', '|', '-']);
            value = value.trim_end_matches(" vs.").trim_end_matches(" vs");
        }
        draft.set(self.role, self.name, value, spelling);
    }
}

/// Whether a field of this name changes nothing, though it looks like a setting: `BlackRating: 1500`.
fn is_remark(name: &str) -> bool {
    let small = key(name);
    ["time", "clock", "rating", "rated", "ranked"].iter().any(|it| small.contains(it))
        || ["ID", "Id", "_id"].iter().any(|it| name.ends_with(it))
}

/// As in `2 corner handicap` and `komi is 6.5`.
fn gives_odds(text: &str) -> bool {
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    words.windows(3).any(|near| {
        near.iter().any(|it| is_among(it, ODDS))
            && near.iter().any(|it| matches!(it.parse::<u8>(), Ok(1..)))
    })
}

fn variant_in(title: &str) -> Option<&'static str> {
    let is_dealt = title.split(|c: char| !c.is_alphanumeric()).any(|it| is_among(it, "xot"));
    let title = key(title);
    VARIANTS.into_iter().find(|it| title.contains(&key(it))).or(is_dealt.then_some("XOT"))
}

/// Whether `text` has a score among its words, as `Ann 35:29 Bob` has.
pub(crate) fn has_score(text: &str) -> bool {
    let text = text.replace(" - ", "-").replace(" – ", "-");
    text.split([' ', '(', ')', ',', '!']).any(|word| is_score(word.trim_end_matches('.'), true))
}
