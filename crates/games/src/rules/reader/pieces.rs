//! The kinds of piece, and the words that choose among them.

use bestmove_solver_core::Side;

use super::file::{File, MOST_IN_HAND};
use super::node::{Node, Value};
use crate::rules::error::{Result, mistake, quoted, unknown};
use crate::rules::tables::{Kind, MOST_KINDS, What};

pub(in crate::rules) const BLOCK: char = '#';

#[derive(Clone, Copy, Debug)]
pub(in crate::rules) struct Piece {
    pub(in crate::rules) letter: char,
    pub(in crate::rules) owner: Option<Side>,
}

/// By their [`Kind`]. The last is the block.
#[derive(Clone, Debug)]
pub(in crate::rules) struct Pieces(pub(in crate::rules) Vec<Piece>);

impl File {
    /// The words for the two players.
    pub(super) fn sides(&self) -> Vec<(&str, Side)> {
        let own = self.players.iter().flatten().map(|name| &**name).zip(Side::BOTH);
        ["first", "second"].into_iter().zip(Side::BOTH).chain(own).collect()
    }

    pub(in crate::rules) fn pieces(&self) -> Result<Pieces> {
        let mut owners: Vec<_> =
            self.sides().into_iter().map(|(it, side)| (it, Some(side))).collect();
        owners.push(("neutral", None));
        let piece = |entry: &Node| match entry.key.as_bytes() {
            &[letter @ b'a'..=b'z'] => {
                Ok(Piece { letter: letter.into(), owner: entry.word(&owners)? })
            }
            _ => Err(entry
                .fault(format_args!("a piece is one small letter, not {}", quoted(&entry.key)))),
        };
        let usual = ['x', 'o'].into_iter().zip(Side::BOTH);
        let mut pieces: Vec<_> = match self.root.get("pieces") {
            None => usual.map(|(letter, side)| Piece { letter, owner: Some(side) }).collect(),
            Some(table) if (1..MOST_KINDS).contains(&table.entries()?.len()) => {
                table.entries()?.iter().map(piece).collect::<Result<_>>()?
            }
            Some(table) => return Err(table.takes(format_args!("1 to {} kinds", MOST_KINDS - 1))),
        };
        pieces.push(Piece { letter: BLOCK, owner: None });
        Ok(Pieces(pieces))
    }
}

impl Pieces {
    fn those(&self, test: impl Fn(&Piece) -> bool) -> What {
        What::of((0..).zip(&self.0).filter(|(_, piece)| test(piece)).map(|(kind, _)| kind))
    }

    pub(in crate::rules) fn owned_by(&self, owner: Option<Side>) -> What {
        self.those(|piece| piece.owner == owner && piece.letter != BLOCK)
    }

    pub(super) fn any(&self) -> What {
        self.those(|piece| piece.letter != BLOCK)
    }

    pub(super) fn block(&self) -> Kind {
        self.0.len() as Kind - 1
    }

    pub(in crate::rules) fn get(&self, kind: Kind) -> Piece {
        self.0[usize::from(kind)]
    }

    pub(in crate::rules) fn lettered(&self, letter: char) -> Option<Kind> {
        let is_it = |piece: &Piece| piece.letter.eq_ignore_ascii_case(&letter);
        self.0.iter().position(is_it).map(|kind| kind as Kind)
    }

    /// The kind that a picture or a key names.
    pub(super) fn named(&self, name: &str, line: usize) -> Result<Kind> {
        name.parse().ok().and_then(|letter| self.lettered(letter)).ok_or_else(|| {
            let letters: Vec<String> = self.0.iter().map(|piece| piece.letter.into()).collect();
            let cause =
                format_args!("{} is none of the pieces {}", quoted(name), letters.join(" "));
            mistake(line, cause)
        })
    }

    /// What some words and letters stand for, in the eyes of `side`.
    pub(super) fn what(&self, node: &Node, side: Side) -> Result<What> {
        let words = [
            ("empty", What::EMPTY),
            ("own", self.owned_by(Some(side))),
            ("enemy", self.owned_by(Some(side.opponent()))),
            ("neutral", self.owned_by(None)),
            ("any", self.any()),
        ];
        node.some_items(1..=16)?.iter().try_fold(What::NOTHING, |all, item| {
            let text = item.text()?;
            Ok(all.or(match words.iter().find(|(word, _)| *word == text) {
                Some(&(_, what)) => what,
                None if text.chars().count() == 1 => What::of([self.named(text, item.line)?]),
                None => return Err(item.fault(unknown("word", text, &words.map(|it| it.0)))),
            }))
        })
    }

    /// The kinds that `node` lets `side` handle. A letter of the other player's is left to that one.
    pub(super) fn handled(&self, node: Option<&Node>, side: Side) -> Result<What> {
        let (own, others) = (self.owned_by(Some(side)), self.owned_by(Some(side.opponent())));
        let Some(node) = node else {
            return Ok(if own == What::NOTHING { self.owned_by(None) } else { own });
        };
        node.some_items(1..=16)?.iter().try_fold(What::NOTHING, |all, item| {
            let what = self.what(item, side)?;
            if what.has_empty() {
                return Err(item.takes("a piece, which `empty` is not"));
            }
            Ok(if item.text()?.len() == 1 && others.covers(what) { all } else { all.or(what) })
        })
    }

    /// For each kind, how many are in hand. A number that the user has `chosen` replaces the file's.
    pub(super) fn hands(
        &self,
        node: Option<&Node>,
        chosen: Option<usize>,
    ) -> Result<Vec<Option<u8>>> {
        let mut hands = vec![None; self.0.len()];
        match node {
            Some(Node { value: Value::Table(entries), .. }) => {
                for entry in entries {
                    let kind = self.named(&entry.key, entry.line)?;
                    hands[usize::from(kind)] = Some(entry.number(0..=MOST_IN_HAND)? as u8);
                }
            }
            Some(node) => {
                let count = chosen.unwrap_or(node.number(0..=MOST_IN_HAND)?);
                hands[..self.block().into()].fill(Some(count as u8));
            }
            None => {}
        }
        Ok(hands)
    }
}
