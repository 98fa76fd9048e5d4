//! Reads the `moves`.

use std::collections::BTreeSet;

use super::Scope;
use super::conditions::bounds;
use super::node::Node;
use crate::rules::error::Result;
use crate::rules::layout::{Shape, difference, sum};
use crate::rules::tables::{
    Action, Cell, Cells, Enclosure, Hop, Kind, MOST_CELLS, Rule, Stride, What, flood, members,
    set_of,
};

/// A move records each turn of a capturing chain as one of at most so many.
const MOST_TURNS: usize = 8;

macro_rules! moving {
    ($($key:literal),*) => {
        &[$($key,)* "piece", "from", "to", "beside", "not_beside", "from_beside", "leaves", "promote", "promote_in"]
    };
}

const VERBS: [(&str, &[&str]); 8] = [
    ("place", &["piece", "onto", "shape", "turn", "run", "beside", "not_beside", "enclose"]),
    ("remove", &["from", "shape", "turn", "run", "beyond", "beside", "not_beside"]),
    ("step", moving!("onto")),
    ("leap", moving!("onto", "toward")),
    ("slide", moving!("onto", "until", "at_least", "at_most", "exactly")),
    ("hop", moving!("over", "capture", "chain", "until")),
    ("exit", &["piece", "from", "from_beside", "leaves"]),
    (
        "shoot",
        &["piece", "onto", "to", "beside", "not_beside", "until", "at_least", "at_most", "exactly"],
    ),
];
const FIRST_PART: [&str; 6] = ["player", "variant", "unless", "when", "must", "then"];
const SECOND_PART: [&str; 2] = ["when", "optional"];

type Routes = BTreeSet<Vec<Cell>>;

fn route(from: Cell, ahead: &[Cell]) -> Vec<Cell> {
    [&[from], ahead].concat()
}

/// Fails if `entry` has any of these keys.
fn refuse(entry: &Node, keys: &[&str], reason: &str) -> Result<()> {
    let stray = keys.iter().find_map(|key| entry.get(key));
    stray.map_or(Ok(()), |it| Err(it.fault(format_args!("`{}` does not go with {reason}", it.key))))
}

impl Scope<'_> {
    /// The rules that one entry of `moves` gives this player: one for each kind of piece.
    pub(super) fn moves(&self, entry: &Node) -> Result<Vec<Rule>> {
        let verb = entry.head(&VERBS, &FIRST_PART)?;
        if verb.key == "shoot" {
            return Err(verb.fault("`shoot` is the second part of a move: put it in a `then`"));
        }
        if !self.applies(entry)? {
            return Ok(Vec::new());
        }
        let mut rules = self.rules(entry, verb)?;
        let Some(second) = entry.get("then") else { return Ok(rules) };
        let sequel = second.head(&VERBS, &SECOND_PART)?;
        if sequel.key == "shoot" && ["exit", "remove"].contains(&&*verb.key) {
            return Err(
                sequel.fault(format_args!("after `{}` no piece is there to shoot", verb.key))
            );
        }
        if sequel.key == "shoot" {
            refuse(entry, &["shape", "run"], "`shoot`")?;
        }
        let (then, may_stop) = (self.rules(second, sequel)?, second.flag_or("optional", false)?);
        if rules.iter().chain(&then).any(|rule| rule.action.has_path()) {
            return Err(
                second.fault("a chain that turns and captures is a whole move, with no `then`")
            );
        }
        if then.is_empty() && !may_stop {
            return Ok(Vec::new());
        }
        for rule in &mut rules {
            self.spend(second, then.iter().map(|it| it.routes.len()).sum())?;
            (rule.then, rule.may_stop) = (then.clone(), may_stop);
        }
        Ok(rules)
    }

    fn rules(&self, entry: &Node, verb: &Node) -> Result<Vec<Rule>> {
        let what = |key| entry.read(key, |it| self.pieces.what(it, self.side));
        let (from, to) =
            (self.region_or_all(entry.get("from"))?, self.region_or_all(entry.get("to"))?);
        let (action, mut routes) = match &*verb.key {
            "place" => self.placing(entry, verb)?,
            "remove" => self.removing(entry, from)?,
            "step" => (Action::Step, self.rays(verb, 1..=1)?),
            "leap" => (Action::Step, self.leaps(entry, verb)?),
            "exit" => (Action::Exit, self.exits(verb)?),
            "hop" => self.hopping(entry, verb)?,
            _ => self.sliding(entry, verb)?,
        };
        if action.is_turning() {
            refuse(entry, &["from", "to", "beside", "not_beside"], "a chain that turns")?;
        }
        routes.retain(|it| {
            from >> it[0] & 1 == 1 && (action != Action::Step || to >> it[1] & 1 == 1)
        });
        let onto = what("remove")?.or(what("onto")?).unwrap_or(What::EMPTY);
        let rule = Rule {
            is_compulsory: entry.flag_or("must", false)?,
            to,
            beside: what("beside")?,
            not_beside: what("not_beside")?,
            from_beside: what("from_beside")?,
            when: self.when(entry, false)?,
            ..Rule::new(action, routes.into_iter().collect(), onto)
        };
        if verb.key == "remove" && rule.onto.has_empty() {
            return Err(verb.takes("a piece, which `empty` is not"));
        }
        let pieces: Vec<Option<Kind>> = match (&*verb.key, entry.get("piece")) {
            _ if rule.routes.is_empty() => Vec::new(),
            ("remove", _) => vec![None],
            ("shoot", None) => vec![Some(self.pieces.block())],
            (_, chosen) => self.pieces.handled(chosen, self.side)?.kinds().map(Some).collect(),
        };
        let for_piece = |piece: Option<Kind>| {
            self.spend(entry, rule.routes.len())?;
            let leaves = entry.read("leaves", |it| self.one_kind(it, piece))?;
            Ok(Rule { piece, leaves, promotion: self.promotion(entry, piece)?, ..rule.clone() })
        };
        pieces.into_iter().map(for_piece).collect()
    }

    /// The one kind that `node` names for this player, where `own` is the `moving` one.
    fn one_kind(&self, node: &Node, moving: Option<Kind>) -> Result<Kind> {
        if let Some(kind) = moving.filter(|_| node.as_text() == Some("own")) {
            return Ok(kind);
        }
        match self.pieces.handled(Some(node), self.side)?.kinds().collect::<Vec<_>>()[..] {
            [kind] => Ok(kind),
            _ => Err(node.takes("one kind of piece for each player who makes this move")),
        }
    }

    fn promotion(&self, entry: &Node, piece: Option<Kind>) -> Result<Option<(Kind, Cells)>> {
        let kind = entry.read("promote", |it| self.one_kind(it, piece))?;
        match (kind, entry.get("promote_in")) {
            (None, None) => Ok(None),
            (None, Some(region)) => Err(region.fault("`promote_in` needs `promote`")),
            (Some(kind), Some(region)) => Ok(Some((kind, self.region(region)?))),
            (Some(kind), None) => Ok(Some((kind, self.far_row()))),
        }
    }

    /// Each cell with so many of those ahead of it, in the `directions`.
    fn rays(&self, directions: &Node, length: std::ops::RangeInclusive<usize>) -> Result<Routes> {
        let is_chosen = self.directions(Some(directions), false)?;
        let rays =
            self.layout.rays_where(&is_chosen).filter(|(_, ray)| ray.len() >= *length.start());
        Ok(rays.map(|(from, ray)| route(from, &ray[..ray.len().min(*length.end())])).collect())
    }

    fn exits(&self, directions: &Node) -> Result<Routes> {
        let is_chosen = self.directions(Some(directions), false)?;
        let rays = self.layout.rays_where(&is_chosen);
        Ok(rays.filter(|(_, ray)| ray.is_empty()).map(|(from, _)| vec![from]).collect())
    }

    fn leaps(&self, entry: &Node, verb: &Node) -> Result<Routes> {
        let (layout, is_chosen) = (self.layout, self.directions(entry.get("toward"), true)?);
        let lengths = |[x, y, z]: [i32; 3]| {
            let mut parts =
                [x, y, if layout.shape.has_hexagons() { x + y } else { z }].map(i32::abs);
            parts.sort_unstable();
            parts
        };
        let span = match verb.items() {
            [word] if word.as_text().is_some() => word.word(&[("anywhere", None)])?,
            [x, y] => Some(lengths([
                x.number(0..=MOST_CELLS)? as i32,
                y.number(0..=MOST_CELLS)? as i32,
                0,
            ])),
            _ => return Err(verb.takes("two distances such as [1, 2], or \"anywhere\"")),
        };
        let place = |cell: Cell| layout.places.get(usize::from(cell)).copied().unwrap_or_default();
        let is_leap = |&[from, to]: &[Cell; 2]| {
            let step = difference(place(to), place(from));
            from != to
                && span.is_none_or(|it| it == lengths(step))
                && is_chosen(layout.shape.heading(step))
        };
        let pairs = layout.cells().flat_map(|from| layout.cells().map(move |to| [from, to]));
        Ok(pairs.filter(is_leap).map(Vec::from).collect())
    }

    fn is_full(entry: &Node) -> Result<bool> {
        Ok(entry.read("until", |it| it.word(&[("stopped", ())]))?.is_some())
    }

    fn sliding(&self, entry: &Node, verb: &Node) -> Result<(Action, Routes)> {
        let (least, most) = bounds(entry, 1..=MOST_CELLS)?.unwrap_or((1, MOST_CELLS));
        let stride = Stride { least: least as u8, is_full: Self::is_full(entry)? };
        let action =
            if verb.key == "shoot" { Action::Shoot(stride) } else { Action::Slide(stride) };
        Ok((action, self.rays(verb, least..=most)?))
    }

    fn hopping(&self, entry: &Node, verb: &Node) -> Result<(Action, Routes)> {
        let turns = entry.read("chain", |it| it.word(&[("straight", false), ("turning", true)]))?;
        let over = entry.read("over", |it| self.pieces.what(it, self.side))?;
        let captures = entry.flag_or("capture", false)?;
        let enemy = self.pieces.owned_by(Some(self.side.opponent()));
        let usual = if captures && enemy != What::NOTHING { enemy } else { self.pieces.any() };
        let (over, is_full) = (over.unwrap_or(usual), Self::is_full(entry)?);
        let hop = Hop { over, captures, turns: turns == Some(true), is_full };
        let routes = self.rays(verb, 2..=if turns == Some(false) { MOST_CELLS } else { 2 })?;
        let ways = |cell| routes.iter().filter(|route| route[0] == cell).count();
        if over.has_empty() {
            Err(entry.fault("a hop goes over a piece: to pass over an empty cell, use `leap`"))
        } else if is_full && (turns.is_none() || hop.turns && !captures) {
            Err(entry.fault("`until` needs a `chain` that is straight, or one that captures"))
        } else if hop.turns && captures && self.layout.cells().any(|cell| ways(cell) > MOST_TURNS) {
            Err(entry
                .fault(format_args!("a capturing chain turns in at most {MOST_TURNS} directions")))
        } else {
            Ok((Action::Hop(hop), routes))
        }
    }

    fn placing(&self, entry: &Node, verb: &Node) -> Result<(Action, Routes)> {
        if verb.as_text() == Some("lowest") {
            refuse(entry, &["shape", "turn", "run", "enclose", "onto"], "\"lowest\"")?;
            let down = match self.layout.shape {
                Shape::Cube => [0, 0, -1],
                shape => [0, if shape.has_hexagons() { 1 } else { -1 }, 0],
            };
            let cells = self.layout.cells().zip(&self.layout.places);
            let routes =
                cells.map(|(cell, &at)| route(cell, self.layout.at(sum(at, down)).as_slice()));
            return Ok((Action::Drop, routes.collect()));
        }
        let captures =
            entry.read("enclose", |it| it.word(&[("captures", true), ("barred", false)]))?;
        let [own, enemy] =
            [self.side, self.side.opponent()].map(|it| self.pieces.owned_by(Some(it)));
        if captures.is_some() {
            refuse(entry, &["shape", "run", "onto"], "`enclose`")?;
            if !own.covers(self.pieces.handled(entry.get("piece"), self.side)?) {
                return Err(entry.fault("`enclose` needs a piece of the mover's own"));
            }
        }
        let enclosure = captures.map(|captures| Enclosure { own, enemy, captures });
        Ok((Action::Place(enclosure), self.covers(entry, self.region(verb)?)?))
    }

    fn removing(&self, entry: &Node, within: Cells) -> Result<(Action, Routes)> {
        let Some(beyond) = entry.get("beyond") else {
            return Ok((Action::Remove, self.covers(entry, within)?));
        };
        refuse(entry, &["shape", "turn", "run"], "`beyond`")?;
        let next = self.layout.neighbours(&self.directions(Some(beyond), false)?);
        let swept = |cell: Cell| {
            route(
                cell,
                &members(flood(1 << cell, Cells::MAX, &next) ^ 1 << cell).collect::<Vec<_>>(),
            )
        };
        Ok((Action::Sweep, self.layout.cells().map(swept).collect()))
    }

    /// The sets of cells that one move covers, wherever they lie `within` a region.
    fn covers(&self, entry: &Node, within: Cells) -> Result<Routes> {
        let mut sets: BTreeSet<Cells> = self.layout.cells().map(|cell| 1 << cell).collect();
        match (entry.get("shape"), entry.get("run"), entry.get("turn")) {
            (Some(_), Some(run), _) => return Err(run.fault("`run` does not go with `shape`")),
            (None, _, Some(turn)) => return Err(turn.fault("`turn` needs a `shape`")),
            (Some(shape), ..) => sets = self.shapes(entry, shape)?,
            (_, Some(run), _) => {
                for ray in self.rays(run, 1..=MOST_CELLS)? {
                    sets.extend(
                        (2..=ray.len()).map(|length| set_of(ray[..length].iter().copied())),
                    );
                }
            }
            _ => {}
        }
        Ok(sets
            .into_iter()
            .filter(|set| set & !within == 0)
            .map(|set| members(set).collect())
            .collect())
    }
}
