//! Reads the `ends`, and the same conditions where they follow `when`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Scope;
use super::node::Node;
use crate::rules::error::Result;
use crate::rules::tables::{
    Cell, Cells, End, Form, MOST_CELLS, Test, Verdict, What, members, set_of,
};

const MOST_COUNTED: usize = 1024;

const CONDITIONS: [(&str, &[&str]); 8] = [
    ("line", &["of", "along", "longer", "gaps"]),
    ("shape", &["of", "turn"]),
    ("cycle", &["of"]),
    ("connect", &["of"]),
    ("reach", &["of"]),
    ("fill", &["of"]),
    ("count", &["in", "with_hand", "at_least", "at_most", "exactly"]),
    ("capture", &["of"]),
];
const END: [&str; 5] = ["mover", "player", "variant", "unless", "when"];

pub(super) const VERDICTS: [(&str, Verdict); 3] =
    [("wins", Verdict::Wins), ("loses", Verdict::Loses), ("draws", Verdict::Draws)];

/// The least and the most that `entry` allows, if it says.
pub(super) fn bounds(entry: &Node, range: RangeInclusive<usize>) -> Result<Option<(usize, usize)>> {
    let number = |key| entry.read(key, |it| it.number(range.clone()));
    match (number("exactly")?, number("at_least")?, number("at_most")?) {
        (None, None, None) => Ok(None),
        (Some(exact), None, None) => Ok(Some((exact, exact))),
        (Some(_), ..) => Err(entry.fault("`exactly` does not go with `at_least` or `at_most`")),
        (_, Some(least), Some(most)) if least > most => {
            Err(entry.fault("`at_least` is above `at_most`"))
        }
        (_, least, most) => {
            Ok(Some((least.unwrap_or(*range.start()), most.unwrap_or(*range.end()))))
        }
    }
}

fn at_least(least: u32, within: impl IntoIterator<Item = Cells>) -> Form {
    Form::Count { within: within.into_iter().collect(), least, most: u32::MAX, with_hand: false }
}

fn pattern(sets: BTreeSet<Cells>) -> Form {
    Form::Pattern(sets.into_iter().map(|set| [set, 0]).collect())
}

impl Scope<'_> {
    /// What one entry of `ends` means after this player's move.
    pub(super) fn ends(&self, entry: &Node) -> Result<Vec<End>> {
        // A player's name that is a key already keeps that meaning.
        let is_key = |name| {
            END.contains(&name) || CONDITIONS.iter().any(|it| it.0 == name || it.1.contains(&name))
        };
        let mut whose = self.file.sides();
        whose.retain(|&(name, _)| !is_key(name));
        whose.sort_unstable_by_key(|it| it.0);
        whose.dedup();
        whose.push(("mover", self.side));
        let keys: Vec<_> = END.into_iter().chain(whose.iter().map(|it| it.0)).collect();
        let head = entry.head(&CONDITIONS, &keys)?;
        let stated: Vec<_> =
            whose.iter().filter_map(|&(key, side)| Some((entry.get(key)?, side))).collect();
        let [(word, side)] = stated[..] else {
            return Err(
                entry.fault("an end has one result, such as mover = \"wins\" or first = \"loses\"")
            );
        };
        let verdict = word.word(&VERDICTS)?;
        let is_reversed = (side != self.side) != self.settings.is_misere;
        let verdict = if is_reversed { verdict.reversed() } else { verdict };
        if !self.applies(entry)? {
            return Ok(Vec::new());
        }
        let (when, tests) = (self.when(entry, true)?, self.tests(entry, head)?);
        Ok(tests.into_iter().map(|test| End { verdict, test, when: when.clone() }).collect())
    }

    /// The conditions of `entry`, which all must hold.
    pub(super) fn when(&self, entry: &Node, is_after_move: bool) -> Result<Vec<Test>> {
        let condition = |node: &Node| {
            if node.as_text().is_some() {
                node.word(&[("empty-hand", ())])?;
                if self.file.root.get("hand").is_none() {
                    return Err(node.fault("the file gives no `hand`"));
                }
                let form = Form::Count { within: vec![0], least: 0, most: 0, with_hand: true };
                return Ok(Test { of: self.pieces.handled(None, self.side)?, form });
            }
            let head = node.head(&CONDITIONS, &[])?;
            if head.key == "capture" && !is_after_move {
                return Err(head
                    .fault("a move's `when` is judged before it, so it cannot ask for `capture`"));
            }
            let only = <[Test; 1]>::try_from(self.tests(node, head)?);
            only.map(|[test]| test).map_err(|_| node.fault("say which pieces this is `of`"))
        };
        let nodes = entry.read("when", |it| it.some_items(1..=8))?;
        nodes.unwrap_or_default().iter().map(condition).collect()
    }

    /// A condition holds if any of these does.
    fn tests(&self, entry: &Node, head: &Node) -> Result<Vec<Test>> {
        let form = self.form(entry, head)?;
        let [own, enemy] =
            [self.side, self.side.opponent()].map(|it| self.pieces.owned_by(Some(it)));
        let alike = || self.pieces.any().kinds().map(|kind| What::of([kind])).collect();
        let subjects: Vec<What> = match entry.get("of").or(entry.get("count")) {
            Some(of) if of.key == "of" && of.as_text() == Some("alike") => alike(),
            Some(of) => vec![self.pieces.what(of, self.side)?],
            None if head.key != "capture" && own == What::NOTHING => alike(),
            None if head.key != "capture" => vec![own],
            None => vec![if enemy == What::NOTHING { self.pieces.any() } else { enemy }],
        };
        if let Form::Pattern(sets) = &form {
            self.spend(entry, sets.len() * subjects.len())?;
        }
        Ok(subjects.into_iter().map(|of| Test { of, form: form.clone() }).collect())
    }

    fn form(&self, entry: &Node, head: &Node) -> Result<Form> {
        Ok(match &*head.key {
            "line" if head.as_text().is_some() => {
                head.word(&[("full", ())])?;
                self.lines(entry, None)?
            }
            "line" => {
                self.lines(entry, self.settings.line.or(Some(head.number(1..=MOST_CELLS)?)))?
            }
            "shape" => pattern(self.shapes(entry, head)?),
            "cycle" => pattern(self.cycles(head)?),
            "reach" => at_least(1, [self.region(head)?]),
            "fill" => {
                self.region(head).map(|cells| at_least(cells.count_ones().max(1), [cells]))?
            }
            "capture" => Form::Captured(head.number(1..=MOST_CELLS)? as u32),
            "connect" if head.as_text() == Some("all") => Form::United,
            "connect" => {
                let regions = head.some_items(2..=8)?.iter().map(|it| self.region(it));
                Form::Connect(regions.collect::<Result<BTreeSet<_>>>()?.into_iter().collect())
            }
            _ => {
                let lack = || entry.fault("a count needs `at_least`, `at_most` or `exactly`");
                let (least, most) = bounds(entry, 0..=MOST_COUNTED)?.ok_or_else(lack)?;
                Form::Count {
                    within: vec![self.region_or_all(entry.get("in"))?],
                    least: least as u32,
                    most: most as u32,
                    with_hand: entry.flag_or("with_hand", false)?,
                }
            }
        })
    }

    /// The lines of this length, or else of the greatest that the board has.
    fn lines(&self, entry: &Node, length: Option<usize>) -> Result<Form> {
        let is_chosen = self.directions(entry.get("along"), false)?;
        let mut rays: Vec<Vec<Cell>> =
            self.layout.rays_where(&is_chosen).map(|(at, ray)| [&[at], ray].concat()).collect();
        let length = length.or(rays.iter().map(Vec::len).max()).unwrap_or(1);
        // A whole line is a ray that is no part of a longer one.
        let tails: BTreeSet<Vec<Cell>> = rays.iter().map(|ray| ray[1..].to_vec()).collect();
        rays.retain(|ray| ray.len() >= length && (ray.len() == 1 || !tails.contains(ray)));
        let may_be_longer = entry.flag_or("longer", true)?;
        if entry.flag_or("gaps", false)? {
            let within: BTreeSet<Cells> =
                rays.iter().map(|ray| set_of(ray.iter().copied())).collect();
            let (least, within) = (length as u32, within.into_iter().collect());
            let most = if may_be_longer { u32::MAX } else { least };
            return Ok(Form::Count { within, least, most, with_hand: false });
        }
        let mut pairs = BTreeSet::new();
        for ray in rays.iter().filter(|ray| ray.len() > 1 || may_be_longer) {
            for (at, window) in ray.windows(length).enumerate() {
                let flanks =
                    [ray.get(at.wrapping_sub(1)), ray.get(at + length)].into_iter().flatten();
                let flanks = if may_be_longer { 0 } else { set_of(flanks.copied()) };
                pairs.insert([set_of(window.iter().copied()), flanks]);
            }
        }
        Ok(Form::Pattern(pairs.into_iter().collect()))
    }

    /// The closed paths of so many edges, or on any other board of so many neighbouring cells.
    fn cycles(&self, head: &Node) -> Result<BTreeSet<Cells>> {
        let length = head.number(3..=12)?;
        let mut ways: Vec<Vec<(Cell, Cell)>> = vec![Vec::new(); MOST_CELLS];
        if let Some((_, links)) = &self.layout.points {
            for (edge, &[a, b]) in self.layout.cells().zip(links) {
                ways[usize::from(a)].push((b, edge));
                ways[usize::from(b)].push((a, edge));
            }
        } else {
            for (ways, &others) in ways.iter_mut().zip(self.neighbours) {
                ways.extend(members(others).map(|to| (to, to)));
            }
        }
        // Each path starts from its lowest point: that, its last one, all its points, and its cells.
        let starts = (0..MOST_CELLS as Cell).filter(|&at| !ways[usize::from(at)].is_empty());
        let mut paths: Vec<(Cell, Cell, Cells, Cells)> =
            starts.map(|at| (at, at, 1 << at, 0)).collect();
        let mut cycles = BTreeSet::new();
        while let Some((start, last, points, cells)) = paths.pop() {
            self.spend(head, 1)?;
            let is_complete = points.count_ones() as usize == length;
            for &(to, cell) in &ways[usize::from(last)] {
                if is_complete && to == start {
                    cycles.insert(cells | 1 << cell);
                } else if !is_complete && to > start && points >> to & 1 == 0 {
                    paths.push((start, to, points | 1 << to, cells | 1 << cell));
                }
            }
        }
        Ok(cycles)
    }
}
