//! A block of names in order, each with a value.

use super::numbers::{put, put_bytes, take, take_bytes};
use crate::model::{Score, Value};

#[derive(Default)]
pub(super) struct Page {
    names: Vec<u8>,
    /// Where each name starts and ends.
    entries: Vec<(usize, usize, Value)>,
}

impl Page {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn push(&mut self, name: &[u8], value: Value) {
        self.entries.push((self.names.len(), self.names.len() + name.len(), value));
        self.names.extend_from_slice(name);
    }

    /// The place and the value of `name`, or else the place where it would stand.
    pub(super) fn find(&self, name: &[u8]) -> Result<(usize, Value), usize> {
        let found = self.entries.binary_search_by(|it| self.names[it.0..it.1].cmp(name));
        found.map(|place| (place, self.entries[place].2))
    }

    /// Like things stand together, and a name has only the bytes in which it differs from the one
    /// before.
    fn columns(&self) -> [Vec<u8>; 4] {
        let [mut lengths, mut tails, mut scores, mut plies] = <[Vec<u8>; 4]>::default();
        let mut last: &[u8] = &[];
        for &(start, end, value) in &self.entries {
            let name = &self.names[start..end];
            let shared = name.iter().zip(last).take_while(|(new, old)| new == old).count();
            put(&mut lengths, shared as u64);
            put(&mut lengths, (name.len() - shared) as u64);
            tails.extend_from_slice(&name[shared..]);
            put(
                &mut scores,
                u64::from(value.score.unsigned_abs()) * 2 + u64::from(value.score < 0),
            );
            put(&mut plies, value.plies.into());
            last = name;
        }
        [lengths, tails, scores, plies]
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.columns().iter().for_each(|column| put_bytes(&mut bytes, column));
        bytes
    }

    pub(super) fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut column = || take_bytes(&mut bytes);
        let (mut lengths, mut tails) = (column()?, column()?);
        let (mut scores, mut plies) = (column()?, column()?);
        let (mut page, mut name) = (Self::default(), Vec::new());
        while !lengths.is_empty() {
            name.truncate(take(&mut lengths)?);
            name.extend_from_slice(tails.split_off(..take::<usize>(&mut lengths)?)?);
            let score = Score::from(take::<u16>(&mut scores)?);
            let score = if score % 2 == 1 { -(score / 2) } else { score / 2 };
            page.push(&name, Value { score, plies: take(&mut plies)? });
        }
        Some(page)
    }
}
