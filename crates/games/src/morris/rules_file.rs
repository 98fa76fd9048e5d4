//! Reads and checks a rules file.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::error::Place;
use super::game::FEWEST_PIECES;
use super::points::{self, MAX_POINTS, Point, Points};
use super::{Morris, RulesError};

const VERSION: i64 = 1;

type Name = Spanned<String>;
type Names = Spanned<Vec<Name>>;

/// Read if the whole cannot be, so that a newer file is refused for its version and not for a key that it adds.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

/// Declares the keys once, for serde and as a list of names.
macro_rules! keys {
    ($($key:ident: $value:ty,)*) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Keys {
            $($key: Option<$value>,)*
        }

        const KEYS: &[&str] = &[$(stringify!($key)),*];
    };
}

keys! {
    version: Spanned<i64>,
    points: Names,
    edges: Vec<Names>,
    lines: Vec<Names>,
    pieces: Spanned<i64>,
    line: Name,
    blocked: Name,
    full_board: Name,
    barred_first: Names,
    fly_at: Spanned<i64>,
}

pub(super) fn parse(text: &str, file: Option<&str>) -> Result<Morris, RulesError> {
    let source = Source { text: &super::rules_text::tidy(text, KEYS), file };
    let keys = source.read::<Keys>();
    let version = match &keys {
        Ok(keys) => keys.version.clone(),
        Err(_) => source.read::<Header>()?.version,
    };
    if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
        let cause = format!("this is version {version}, and only version {VERSION} can be read");
        return Err(source.error(&version, cause));
    }
    let keys = keys?;
    let captures = source.picks_second("line", keys.line.as_ref(), ["wins", "captures"])?;
    let names = source.names(source.required("points", keys.points)?)?;
    let pieces = source.required("pieces", keys.pieces)?;
    let lines = source.required("lines", keys.lines)?;
    let barred_first = keys.barred_first.map(|barred| source.set(&names, &barred));
    let neighbours = source.neighbours(&names, &source.required("edges", keys.edges)?)?;
    let lines: Vec<_> =
        lines.iter().map(|line| source.line(&names, line)).collect::<Result<_, _>>()?;
    let through = |point| lines.iter().copied().filter(|line| line.contains(point)).collect();
    Ok(Morris {
        points: (0..names.len() as Point).collect(),
        neighbours,
        lines_through: (0..names.len() as Point).map(through).collect(),
        lines,
        pieces: source.pieces(&pieces, names.len(), captures)?,
        captures,
        blocked_passes: source.picks_second(
            "blocked",
            keys.blocked.as_ref(),
            ["loses", "passes"],
        )?,
        full_board_draws: source.picks_second(
            "full_board",
            keys.full_board.as_ref(),
            ["blocks", "draws"],
        )?,
        barred_first: barred_first.transpose()?.unwrap_or_default(),
        fly_at: keys.fly_at.map_or(Ok(0), |count| source.fly_at(&count))?,
        pieces_place: source.place(Some(pieces.span())),
        names,
        folder: None,
        index: Default::default(),
    })
}

struct Source<'a> {
    text: &'a str,
    file: Option<&'a str>,
}

impl Source<'_> {
    fn place(&self, span: Option<Range<usize>>) -> Place {
        let breaks_before = |at| self.text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        let line = span.map(|span| 1 + breaks_before(span.start));
        Place { file: self.file.map(String::from), line }
    }

    fn error<T>(&self, value: &Spanned<T>, cause: impl Display) -> RulesError {
        self.place(Some(value.span())).error(cause)
    }

    fn read<T: DeserializeOwned>(&self) -> Result<T, RulesError> {
        toml::from_str(self.text).map_err(|error| {
            let plain_words = [("unknown field", "unknown key"), ("i64", "a whole number")];
            let reword = |cause: String, (from, to)| cause.replace::<&str>(from, to);
            let cause = plain_words.into_iter().fold(error.message().to_owned(), reword);
            self.place(error.span()).error(cause)
        })
    }

    fn required<T>(&self, key: &str, value: Option<T>) -> Result<T, RulesError> {
        value.ok_or_else(|| self.place(None).error(format_args!("the key `{key}` is missing")))
    }

    /// Whether `key` has the second of its two values. The first is the default.
    fn picks_second(
        &self,
        key: &str,
        value: Option<&Name>,
        [first, second]: [&str; 2],
    ) -> Result<bool, RulesError> {
        match value {
            Some(word) if word.get_ref().eq_ignore_ascii_case(second) => Ok(true),
            Some(word) if !word.get_ref().eq_ignore_ascii_case(first) => {
                let cause = format!("`{key}` is {first:?} or {second:?}, not {:?}", word.get_ref());
                Err(self.error(word, cause))
            }
            _ => Ok(false),
        }
    }

    fn names(&self, listed: Names) -> Result<Vec<String>, RulesError> {
        let count = listed.get_ref().len();
        if !(2..=MAX_POINTS).contains(&count) {
            let cause = format!("a board has from 2 to {MAX_POINTS} points, not {count}");
            return Err(self.error(&listed, cause));
        }
        let mut names = Vec::new();
        for spanned in listed.get_ref() {
            let name = spanned.get_ref();
            if let Some(fault) = name_fault(name, &names) {
                return Err(self.error(spanned, format_args!("the point {name:?} {fault}")));
            }
            names.push(name.clone());
        }
        Ok(names)
    }

    fn set(&self, names: &[String], listed: &Names) -> Result<Points, RulesError> {
        listed.get_ref().iter().try_fold(Points::default(), |set, name| {
            match points::lookup(names, name.get_ref()) {
                Ok(point) if !set.contains(point) => Ok(set.with(point)),
                Ok(_) => Err(self.error(name, format_args!("{name} is in this list twice"))),
                Err(cause) => Err(self.error(name, cause)),
            }
        })
    }

    fn neighbours(&self, names: &[String], edges: &[Names]) -> Result<Vec<Points>, RulesError> {
        let mut neighbours = vec![Points::default(); names.len()];
        for edge in edges {
            let ends: Vec<Point> = self.set(names, edge)?.iter().collect();
            let [one, other] = ends[..] else {
                let cause = format!("an edge joins 2 points, not {}", ends.len());
                return Err(self.error(edge, cause));
            };
            for (from, to) in [(one, other), (other, one)] {
                neighbours[usize::from(from)] = neighbours[usize::from(from)].with(to);
            }
        }
        Ok(neighbours)
    }

    fn line(&self, names: &[String], listed: &Names) -> Result<Points, RulesError> {
        let line = self.set(names, listed)?;
        if line.len() < 2 {
            return Err(self.error(listed, "a line needs at least 2 points"));
        }
        Ok(line)
    }

    fn pieces(
        &self,
        pieces: &Spanned<i64>,
        points: usize,
        captures: bool,
    ) -> Result<u8, RulesError> {
        let most = points / 2;
        match *pieces.get_ref() {
            ..1 => Err(self.error(pieces, "each player needs at least 1 piece")),
            count if captures && count < FEWEST_PIECES as i64 => {
                let cause = "where lines capture, each player needs at least 3 pieces: fewer lose";
                Err(self.error(pieces, cause))
            }
            count if count <= most as i64 => Ok(count as u8),
            count => Err(self.error(
                pieces,
                format_args!(
                    "there are more pieces than points: {count} for each player, where {points} \
                     points have room for {most} each"
                ),
            )),
        }
    }

    fn fly_at(&self, count: &Spanned<i64>) -> Result<usize, RulesError> {
        usize::try_from(*count.get_ref()).map_err(|_| {
            self.error(count, format_args!("`fly_at` is a number of pieces, not {count}"))
        })
    }
}

fn name_fault(name: &str, earlier: &[String]) -> Option<&'static str> {
    if name.is_empty() || !name.chars().all(|symbol| symbol.is_ascii_alphanumeric()) {
        Some("must be named by the letters a to z and digits alone")
    } else if name.contains(['x', 'X']) {
        Some("may not have an \"x\" in its name, which marks a capture in a move")
    } else if name.eq_ignore_ascii_case("pass") {
        Some("needs another name, since that one is a move")
    } else {
        points::find(earlier, name).map(|_| "is listed twice (capitals make no difference)")
    }
}
