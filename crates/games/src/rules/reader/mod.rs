//! From the text of a rules file to its [`Tables`]. `docs/rules-format.md` has the format.

mod board;
mod conditions;
mod file;
mod geometry;
mod moves;
mod node;
mod pieces;
mod prospects;

use std::cell::Cell as Counter;
use std::sync::Arc;

use bestmove_solver_core::Side;
pub use file::{Cost, MOST_BYTES};
pub(super) use file::{File, Known, MOST_IN_HAND, Settings};
use node::{Node, Value};
pub(super) use pieces::{BLOCK, Pieces};
use prospects::Prospects;

use super::error::{Result, mistake};
use super::layout::{Layout, Shape, axes};
use super::tables::{Cells, Rule, Tables, Turn, Verdict};

/// The most moves in a file, and the most ends.
const MOST_ENTRIES: usize = 32;
/// The most routes and sets of cells that a file's moves and ends may come to. It keeps the
/// number of a lane within 16 bits.
const MOST_WORK: usize = 60_000;

/// A game at one size.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub(super) file: Arc<File>,
    pub(super) layout: Layout,
    pub(super) pieces: Pieces,
    pub(super) settings: Settings,
    pub(super) tables: Tables,
}

/// All that gives the file's words their meaning for one player.
#[derive(Clone)]
struct Scope<'a> {
    file: &'a File,
    settings: &'a Settings,
    layout: &'a Layout,
    pieces: &'a Pieces,
    neighbours: &'a [Cells],
    start: &'a [Cells],
    side: Side,
    /// Which way is forward: to the right, and upwards.
    facing: [i32; 2],
    /// Those that the file names.
    regions: Vec<(String, Cells)>,
    /// Whether what can never happen is a mistake. At a size that the user chose it is none.
    is_strict: bool,
    work: &'a Counter<usize>,
}

impl File {
    /// Finds any mistake in the rules at their usual size, alone and in each variant.
    pub(super) fn check(self: &Arc<Self>) -> Result<()> {
        for variant in std::iter::once(None).chain(self.variants.iter().cloned().map(Some)) {
            self.read(
                Settings { variants: variant.into_iter().collect(), ..self.usual.clone() },
                true,
            )?;
        }
        Ok(())
    }

    pub(super) fn rules(self: &Arc<Self>, settings: Settings) -> Result<Rules> {
        self.read(settings, false)
    }

    fn read(self: &Arc<Self>, settings: Settings, is_strict: bool) -> Result<Rules> {
        let (root, pieces, work) = (&self.root, self.pieces()?, Counter::new(0));
        let (layout, marks) = board::read(root, self.shape, settings.size)?;
        let mut start = vec![0; pieces.0.len()];
        for (symbol, cell, line) in marks.into_iter().filter(|mark| mark.0 != '.') {
            start[usize::from(pieces.named(&symbol.to_string(), line)?)] |= 1 << cell;
        }
        let bare = Scope {
            file: self,
            settings: &settings,
            layout: &layout,
            pieces: &pieces,
            neighbours: &[],
            start: &start.clone(),
            side: Side::First,
            facing: [0, 1],
            regions: Vec::new(),
            is_strict,
            work: &work,
        };
        let neighbours = bare.adjacency()?;
        if let Some(table) = root.get("start").filter(|it| it.as_text().is_none()) {
            start = bare.start_by_regions(table)?;
        }
        let scope = Scope { neighbours: &neighbours, start: &start, ..bare };
        let scopes = [scope.of(Side::First)?, scope.of(Side::Second)?];
        let hands = pieces.hands(root.get("hand"), settings.hand)?;
        let turns = [scopes[0].blocked()?, scopes[1].blocked()?];
        let mut tables =
            Tables { neighbours: neighbours.clone(), start: start.clone(), hands, turns };
        scope.fill(&scopes, &mut tables)?;

        let block = Some(pieces.block());
        let blocks =
            |rule: &Rule| [rule.piece, rule.leaves, rule.promotion.map(|it| it.0)].contains(&block);
        if start.last() == Some(&0) && !tables.rules().any(blocks) {
            _ = (tables.start.pop(), tables.hands.pop());
        }
        Ok(Rules { layout, pieces, file: self.clone(), settings, tables })
    }
}

impl Scope<'_> {
    /// The same board in the eyes of `side`.
    fn of(&self, side: Side) -> Result<Self> {
        let root = &self.file.root;
        let facing = match root.get("forward") {
            None => [0, side.orient(1)],
            Some(node) => node.pair()?[side].word(&geometry::FACINGS)?,
        };
        let mut scope = Self { side, facing, regions: Vec::new(), ..self.clone() };
        // Before the start is known, `own-start` has no cells.
        let lenient =
            Self { is_strict: self.is_strict && !self.neighbours.is_empty(), ..scope.clone() };
        for entry in root.read("regions", Node::entries)?.unwrap_or_default() {
            if !entry.key.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-') {
                return Err(
                    entry.fault("a region's name is one word of letters, digits and hyphens")
                );
            }
            scope.regions.push((entry.key.clone(), lenient.united(entry, &|_| None)?));
        }
        Ok(scope)
    }

    fn adjacency(&self) -> Result<Vec<Cells>> {
        let Some(node) = self.file.root.get("adjacent") else {
            let has_diagonals = matches!(self.layout.shape, Shape::Square | Shape::Cube);
            return Ok(self.layout.neighbours(&|heading| !has_diagonals || axes(heading) == 1));
        };
        let is_chosen = self.directions(Some(node), false)?;
        let mut neighbours = self.layout.neighbours(&is_chosen);
        for (cell, ray) in self.layout.rays_where(&is_chosen) {
            ray.first().iter().for_each(|&&other| neighbours[usize::from(other)] |= 1 << cell);
        }
        Ok(neighbours)
    }

    fn start_by_regions(&self, table: &Node) -> Result<Vec<Cells>> {
        let Value::Table(entries) = &table.value else {
            return Err(
                table.takes("a picture, or a region for each piece, as in { x = \"home-row\" }")
            );
        };
        let mut start = self.start.to_vec();
        for entry in entries {
            let kind = self.pieces.named(&entry.key, entry.line)?;
            let cells = self.of(self.pieces.get(kind).owner.unwrap_or_default())?.region(entry)?;
            if let Some(cell) =
                super::tables::members(start.iter().fold(0, |all, it| all | it) & cells).next()
            {
                return Err(
                    entry.fault(format_args!("two pieces start on {}", self.layout.name(cell)))
                );
            }
            start[usize::from(kind)] |= cells;
        }
        Ok(start)
    }

    /// A turn without its moves and its ends.
    fn blocked(&self) -> Result<Turn> {
        let [own, enemy] =
            [self.side, self.side.opponent()].map(|it| self.pieces.owned_by(Some(it)));
        let verdicts =
            [&conditions::VERDICTS[..], &[("counts", Verdict::Counts(own, enemy))]].concat();
        let mut words: Vec<_> = verdicts.iter().map(|&(word, it)| (word, Some(it))).collect();
        words.push(("passes", None));
        let root = &self.file.root;
        let stated = root.read("blocked", |it| it.pair()?[self.side].word(&words))?.ok_or_else(|| {
            let cause = "say what a player with no move does: blocked = \"loses\", \"wins\", \"draws\", \
                         \"counts\" or \"passes\"";
            mistake(None, cause)
        })?;
        let both = root.read("both_blocked", |it| match stated {
            None => it.word(&verdicts),
            Some(_) => Err(it.fault("`both_blocked` needs blocked = \"passes\"")),
        })?;
        let verdict = stated.or(both).unwrap_or(Verdict::Draws);
        let blocked = if self.settings.is_misere { verdict.reversed() } else { verdict };
        Ok(Turn { moves: Vec::new(), ends: Vec::new(), passes: stated.is_none(), blocked })
    }

    /// Gives both turns their moves and their ends.
    fn fill(&self, scopes: &[Self; 2], tables: &mut Tables) -> Result<()> {
        let root = &self.file.root;
        let lack = || mistake(None, "the file needs `moves`, such as [{ place = \"anywhere\" }]");
        let mut moves = Vec::new();
        for entry in root.get("moves").ok_or_else(lack)?.some_items(1..=MOST_ENTRIES)? {
            let rules = [scopes[0].moves(entry)?, scopes[1].moves(entry)?];
            tables
                .turns
                .iter_mut()
                .zip(&rules)
                .for_each(|(turn, it)| turn.moves.extend_from_slice(it));
            moves.push((entry, rules));
        }
        tables.turns.iter_mut().for_each(|turn| turn.moves.sort_by_key(|rule| !rule.is_compulsory));

        let prospects = self.is_strict.then(|| Prospects::of(tables));
        let never = |entry: &Node, what: &str, causes: Vec<Option<&str>>| {
            let causes = causes.into_iter().collect::<Option<Vec<_>>>();
            let Some(causes) = causes.filter(|_| self.is_in_variant(entry)) else { return Ok(()) };
            let cause = causes.first().unwrap_or(&"no piece has a way to make it on this board");
            Err(entry.fault(format_args!("this {what}: {cause}")))
        };
        let mut ends = [Vec::new(), Vec::new()];
        if let Some(prospects) = &prospects {
            let mut earlier = [Vec::new(), Vec::new()];
            for (entry, rules) in &moves {
                let is_lasting = entry.get("variant").or(entry.get("unless")).is_none();
                let mut causes = Vec::new();
                for (own, earlier) in rules.iter().zip(&mut earlier) {
                    causes.extend(own.iter().map(|rule| prospects.against_move(rule, earlier)));
                    earlier.extend(own.iter().filter(|_| is_lasting));
                }
                never(entry, "move can never be made", causes)?;
            }
        }
        for entry in root.read("ends", |it| it.some_items(0..=MOST_ENTRIES))?.unwrap_or_default() {
            let mut causes = Vec::new();
            for (scope, earlier) in scopes.iter().zip(&mut ends) {
                let own = scope.ends(entry)?;
                causes.extend(own.iter().map(|end| prospects.as_ref()?.against_end(end, earlier)));
                earlier.extend(own);
            }
            never(entry, "end can never be met", causes)?;
        }
        tables.turns.iter_mut().zip(ends).for_each(|(turn, ends)| turn.ends = ends);
        Ok(())
    }

    fn is_in_variant(&self, entry: &Node) -> bool {
        let is_on = |key| {
            let name = entry.get(key)?.as_text()?;
            Some(self.settings.variants.iter().any(|it| it == name.trim()))
        };
        is_on("variant") != Some(false) && is_on("unless") != Some(true)
    }

    /// Whether a move or an end is this player's, in this variant.
    fn applies(&self, entry: &Node) -> Result<bool> {
        let player = entry.read("player", |it| it.word(&self.file.sides()))?;
        Ok(player.is_none_or(|side| side == self.side) && self.is_in_variant(entry))
    }

    /// Counts routes or sets of cells against the limit.
    fn spend(&self, node: &Node, work: usize) -> Result<()> {
        self.work.set(self.work.get() + work);
        let cause = format_args!(
            "the moves and the ends come to over {MOST_WORK} routes and sets of cells"
        );
        if self.work.get() > MOST_WORK { Err(node.fault(cause)) } else { Ok(()) }
    }
}
