//! What the header of a whole game's file says of that game.

use std::io::{self, Read};

use super::format::{NAMED, seal, unseal};
use super::numbers::{put, put_bytes, take, take_bytes};
use crate::model::Fault;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) title: String,
    pub(crate) rules: String,
    /// The position from which all others follow, if it has a text.
    pub(crate) root: String,
    /// A checksum of so many moves, played at random from the root.
    pub(crate) sampled_moves: u64,
    pub(crate) signature: u64,
    /// Whether the values are in the files of subspaces, beside this one.
    pub(crate) is_ranked: bool,
}

impl Origin {
    /// The header of a file with so many names, in blocks of so many bytes.
    pub(crate) fn header(&self, (names, data_bytes): (u64, u64)) -> io::Result<Vec<u8>> {
        let mut fields = Vec::new();
        let numbers =
            [names, data_bytes, self.sampled_moves, self.signature, self.is_ranked.into()];
        numbers.into_iter().for_each(|number| put(&mut fields, number));
        for text in [&self.title, &self.rules, &self.root] {
            put_bytes(&mut fields, text.as_bytes());
        }
        seal(NAMED, &fields)
    }

    pub(crate) fn read(file: &mut impl Read) -> Result<(Self, (u64, u64)), Fault> {
        unseal(file, NAMED, |mut fields| {
            let mut number = || take::<u64>(&mut fields);
            let sizes = (number()?, number()?);
            let (sampled_moves, signature, is_ranked) = (number()?, number()?, number()? != 0);
            let mut text = || String::from_utf8(take_bytes(&mut fields)?.into()).ok();
            let (title, rules, root) = (text()?, text()?, text()?);
            Some((Self { title, rules, root, sampled_moves, signature, is_ranked }, sizes))
        })
    }
}
