//! What a rules file says whatever its size: its words, its options and its known results.

use bestmove_solver_core::Outcome;

use super::board;
use super::node::{Node, Value};
use crate::rules::error::{Result, mistake};
use crate::rules::layout::Shape;
use crate::rules::tables::MOST_CELLS;

/// The size of the largest rules file.
pub const MOST_BYTES: usize = 64 << 10;
pub(in crate::rules) const MOST_IN_HAND: usize = 127;
const MOST_VARIANTS: usize = 8;
const VERSION: i64 = 1;

/// The keys that decide the game and its notation, and those that only describe it.
const RULE_KEYS: [&str; 21] = [
    "version",
    "board",
    "size",
    "width",
    "height",
    "resize",
    "points",
    "edges",
    "cells",
    "adjacent",
    "players",
    "forward",
    "pieces",
    "hand",
    "regions",
    "start",
    "moves",
    "ends",
    "blocked",
    "both_blocked",
    "parameters",
];
const OTHER_KEYS: [&str; 5] = ["name", "about", "help", "colours", "known"];
const COLOURS: [(&str, &str); 8] = [
    ("black", "Black"),
    ("white", "White"),
    ("red", "Red"),
    ("blue", "Blue"),
    ("green", "Green"),
    ("yellow", "Gold"),
    ("orange", "Orange"),
    ("purple", "Purple"),
];

/// A file that is TOML with the right keys. Its rules are read when a size is chosen.
#[derive(Clone, Debug)]
pub(in crate::rules) struct File {
    pub(super) root: Node,
    pub(in crate::rules) title: Option<String>,
    pub(in crate::rules) about: String,
    pub(in crate::rules) help: String,
    pub(in crate::rules) players: Option<[String; 2]>,
    pub(in crate::rules) colours: Option<[String; 2]>,
    pub(in crate::rules) shape: Shape,
    pub(in crate::rules) is_resizable: bool,
    pub(in crate::rules) may_be_misere: bool,
    pub(in crate::rules) variants: Vec<String>,
    /// It has a `line` and a `hand` if those are parameters.
    pub(in crate::rules) usual: Settings,
    pub(in crate::rules) known: Vec<Known>,
}

/// The values of a file's parameters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::rules) struct Settings {
    /// The width and the height, which are equal on a board that has only a size.
    pub(in crate::rules) size: [usize; 2],
    pub(in crate::rules) line: Option<usize>,
    pub(in crate::rules) hand: Option<usize>,
    pub(in crate::rules) is_misere: bool,
    pub(in crate::rules) variants: Vec<String>,
}

/// A result that the file cites.
#[derive(Clone, Debug)]
pub(in crate::rules) struct Known {
    pub(in crate::rules) settings: Settings,
    pub(in crate::rules) outcome: Outcome,
    pub(in crate::rules) plies: Option<u32>,
    pub(in crate::rules) source: String,
    pub(in crate::rules) cost: Cost,
}

/// What it takes to confirm a known result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Well under a second.
    Quick,
    /// Up to a few minutes.
    Slow,
    /// More than that, or more memory than is usual.
    Beyond,
}

impl File {
    pub(in crate::rules) fn parse(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            let cause = format_args!("a rules file has at most {} KiB", MOST_BYTES >> 10);
            return Err(mistake(None, cause));
        }
        let root = Node::parse(&text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))?;
        if let Some(it) =
            root.get("version").filter(|it| !matches!(it.value, Value::Number(VERSION)))
        {
            return Err(
                it.fault(format_args!("this program reads version {VERSION} of the format"))
            );
        }
        root.allow(&[&RULE_KEYS[..], &OTHER_KEYS].concat())?;
        ["moves", "blocked"].into_iter().try_for_each(|key| refuse_if_sunk(&root, key))?;
        let (shape, size) = board::measure(&root)?;
        let mut file = Self {
            title: root.read("name", |it| it.prose(60))?.filter(|it| !it.is_empty()),
            about: root.read("about", |it| it.prose(200))?.unwrap_or_default(),
            help: root.read("help", |it| it.prose(4000))?.unwrap_or_default(),
            players: root.read("players", players)?,
            colours: root.read("colours", colours)?,
            shape,
            is_resizable: root.flag_or("resize", true)? && shape != Shape::Graph,
            may_be_misere: false,
            variants: variants(&root)?,
            usual: Settings { size, ..Settings::default() },
            known: Vec::new(),
            root,
        };
        file.read_parameters()?;
        let known = file.root.get("known").map_or(&[][..], Node::items);
        file.known = known.iter().map(|entry| file.known(entry)).collect::<Result<_>>()?;
        Ok(file)
    }

    /// The same rules with a line for each key, and nothing that only describes them.
    pub(in crate::rules) fn essence(&self) -> String {
        let entries = RULE_KEYS[1..].iter().filter_map(|key| self.root.get(key));
        entries.fold(format!("version = {VERSION}\n"), |text, it| text + &it.assignment() + "\n")
    }

    fn read_parameters(&mut self) -> Result<()> {
        for parameter in self.root.get("parameters").map_or(&[][..], Node::items) {
            let name = parameter.word(&["line", "hand", "misere"].map(|word| (word, word)))?;
            let lack = || parameter.fault(format_args!("the file has no `{name}` for this to set"));
            match name {
                "line" => {
                    let line =
                        entries(&self.root).find_map(|it| it.get("line")).ok_or_else(lack)?;
                    self.usual.line = Some(line.number(1..=MOST_CELLS)?);
                }
                "hand" => {
                    let hand = self.root.get("hand").ok_or_else(lack)?;
                    self.usual.hand = Some(hand.number(0..=MOST_IN_HAND)?);
                }
                _ => self.may_be_misere = true,
            }
        }
        Ok(())
    }

    fn known(&self, entry: &Node) -> Result<Known> {
        let mut keys = vec!["value", "plies", "source", "cost", "size", "width", "height"];
        keys.extend(self.usual.line.map(|_| "line"));
        keys.extend(self.usual.hand.map(|_| "hand"));
        keys.extend(self.may_be_misere.then_some("misere"));
        keys.extend(self.variants.first().map(|_| "variant"));
        entry.allow(&keys)?;
        let number = |key| entry.read(key, |it| it.number(0..=100_000));
        let variants: Vec<_> = self.variants.iter().map(|it| (&**it, it)).collect();
        let settings = Settings {
            size: board::stated_size(entry, self.shape, self.usual.size.map(Some))?,
            line: number("line")?.or(self.usual.line),
            hand: number("hand")?.or(self.usual.hand),
            is_misere: entry.flag_or("misere", false)?,
            variants: entry
                .read("variant", |it| it.word(&variants))?
                .into_iter()
                .cloned()
                .collect(),
        };
        let outcomes = [("win", Outcome::Win), ("loss", Outcome::Loss), ("draw", Outcome::Draw)];
        let costs = [("quick", Cost::Quick), ("slow", Cost::Slow), ("beyond", Cost::Beyond)];
        let outcome = entry.read("value", |it| it.word(&outcomes))?;
        Ok(Known {
            settings,
            outcome: outcome.ok_or_else(|| entry.fault("a known result needs a `value`"))?,
            plies: number("plies")?.map(|plies| plies as u32),
            source: entry.read("source", |it| it.prose(200))?.unwrap_or_default(),
            cost: entry.read("cost", |it| it.word(&costs))?.unwrap_or(Cost::Quick),
        })
    }
}

/// Fails if a key that each file needs stands only below a heading, where TOML gives it to that table.
fn refuse_if_sunk(root: &Node, key: &str) -> Result<()> {
    let mut tables = root.entries()?.iter().flat_map(Node::items);
    let sunk = tables.find_map(|table| Some((table.get(key)?, &table.key)));
    sunk.filter(|_| root.get(key).is_none()).map_or(Ok(()), |(node, table)| {
        Err(node.fault(format_args!(
            "`{key}` is part of `{table}` here: move it above the first heading in [ ]"
        )))
    })
}

/// The tables of the ends, and then those of the moves.
fn entries(root: &Node) -> impl Iterator<Item = &Node> {
    ["ends", "moves"].into_iter().filter_map(|key| root.get(key)).flat_map(Node::items)
}

fn variants(root: &Node) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for node in entries(root).flat_map(|it| [it.get("variant"), it.get("unless")]).flatten() {
        let name = plain_word(node)?;
        if !names.contains(&name) {
            names.push(name);
        }
        if names.len() > MOST_VARIANTS {
            return Err(node.fault(format_args!("a game has at most {MOST_VARIANTS} variants")));
        }
    }
    Ok(names)
}

fn players(node: &Node) -> Result<[String; 2]> {
    let [first, second] = node.pair()?.map(plain_word);
    let names = [first?, second?];
    if names[0].eq_ignore_ascii_case(&names[1]) || names[0] == "second" || names[1] == "first" {
        return Err(node.takes("the name of the first player, and then that of the second"));
    }
    Ok(names)
}

fn colours(node: &Node) -> Result<[String; 2]> {
    let [first, second] = node.pair()?.map(|it| it.word(&COLOURS));
    let colours = [first?, second?].map(str::to_owned);
    if colours[0] == colours[1] { Err(node.takes("two different colours")) } else { Ok(colours) }
}

fn plain_word(node: &Node) -> Result<String> {
    let text = node.prose(24)?;
    let is_word = text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || it == '-');
    if is_word { Ok(text) } else { Err(node.takes("one word of letters, digits and hyphens")) }
}
