//! Carries newly decided positions to the part of the table that holds them.

use std::sync::Mutex;

use crate::limits::lock;
use crate::tablebase::index::Address;

/// Addresses travel in bundles of one size, so that the allocator can reuse them.
const BUNDLE: usize = 1024;

/// The mail of one round, with an inbox for each part.
pub(super) struct Post(Vec<Mutex<Vec<Vec<Address>>>>);

impl Post {
    pub(super) fn new(parts: usize) -> Self {
        Self((0..parts).map(|_| Mutex::default()).collect())
    }

    pub(super) fn has_mail(&self, part: usize) -> bool {
        !lock(&self.0[part]).is_empty()
    }

    /// Empties an inbox into `sorted`, for a part of so many `rows` from `first_row` on.
    pub(super) fn collect(&self, part: usize, first_row: u32, rows: usize, sorted: &mut Sorted) {
        let bundles = std::mem::take(&mut *lock(&self.0[part]));
        let Sorted { tokens, ends } = sorted;
        ends.clear();
        ends.resize(rows, 0);
        for bundle in &bundles {
            bundle.iter().for_each(|address| ends[(address.row - first_row) as usize] += 1);
        }
        let mut total = 0;
        for end in ends.iter_mut() {
            total += std::mem::replace(end, total);
        }
        tokens.resize(tokens.len().max(total), 0);
        for bundle in bundles {
            for address in bundle {
                let end = &mut ends[(address.row - first_row) as usize];
                tokens[*end] = address.token;
                *end += 1;
            }
        }
    }
}

/// The tokens of one inbox, row by row.
#[derive(Default)]
pub(super) struct Sorted {
    tokens: Vec<u32>,
    ends: Vec<usize>,
}

impl Sorted {
    pub(super) fn row(&mut self, row: usize) -> &mut [u32] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &mut self.tokens[start..self.ends[row]]
    }
}

/// One thread's unfinished bundles. They are sent when it is dropped.
pub(super) struct Outbox<'a> {
    post: &'a Post,
    bundles: Vec<Vec<Address>>,
}

impl<'a> Outbox<'a> {
    pub(super) fn new(post: &'a Post) -> Self {
        Self { post, bundles: vec![Vec::new(); post.0.len()] }
    }

    #[inline]
    pub(super) fn send(&mut self, part: usize, address: Address) {
        let bundle = &mut self.bundles[part];
        if bundle.len() == bundle.capacity() {
            Self::hand_in(self.post, part, std::mem::replace(bundle, Vec::with_capacity(BUNDLE)));
        }
        bundle.push(address);
    }

    #[cold]
    fn hand_in(post: &Post, part: usize, bundle: Vec<Address>) {
        if !bundle.is_empty() {
            lock(&post.0[part]).push(bundle);
        }
    }
}

impl Drop for Outbox<'_> {
    fn drop(&mut self) {
        for (part, bundle) in self.bundles.drain(..).enumerate() {
            Self::hand_in(self.post, part, bundle);
        }
    }
}
