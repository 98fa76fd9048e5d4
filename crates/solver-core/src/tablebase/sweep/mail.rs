//! Carries newly decided positions to the part of the table that holds them.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::limits::lock;
use crate::tablebase::index::Address;

/// Addresses travel in bundles of one size, so that the allocator can reuse them.
const BUNDLE_SIZES: (usize, usize) = (16, 1024);
/// For each address that a post can take: its bytes in the post that is being read and in the one
/// that is being filled, its sorted token, and a quarter more for bundles that are not full.
const ADDRESS_BYTES: usize = (2 * size_of::<Address>() + size_of::<u32>()) * 5 / 4;

/// The mail for one round, with an inbox for each part.
pub(super) struct Post {
    inboxes: Vec<Mutex<Vec<Vec<Address>>>>,
    bundle: usize,
    /// The addresses that it can take, and those in the inboxes.
    capacity: usize,
    load: AtomicUsize,
}

impl Post {
    /// Two such posts, with so many threads that write to them, take about `bytes` together.
    pub(super) fn new(parts: usize, threads: usize, bytes: usize) -> Self {
        let capacity = (bytes / ADDRESS_BYTES).max(1);
        let share = (capacity / (4 * threads * parts).max(1)).clamp(BUNDLE_SIZES.0, BUNDLE_SIZES.1);
        let inboxes = (0..parts).map(|_| Mutex::default()).collect();
        Self { inboxes, bundle: 1 << share.ilog2(), capacity, load: AtomicUsize::new(0) }
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.load.load(Relaxed) >= self.capacity
    }

    pub(super) fn has_mail(&self, part: usize) -> bool {
        !lock(&self.inboxes[part]).is_empty()
    }

    /// Empties an inbox into `sorted`, for a part of so many `rows` from `first_row` on.
    pub(super) fn collect(&self, part: usize, first_row: u32, rows: usize, sorted: &mut Sorted) {
        let bundles = std::mem::take(&mut *lock(&self.inboxes[part]));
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
        if tokens.len() < total {
            tokens.clear();
            tokens.shrink_to_fit();
            *tokens = vec![0; total];
        }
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
    pub(super) post: &'a Post,
    bundles: Vec<Vec<Address>>,
}

impl<'a> Outbox<'a> {
    pub(super) fn new(post: &'a Post) -> Self {
        Self { post, bundles: vec![Vec::new(); post.inboxes.len()] }
    }

    #[inline]
    pub(super) fn send(&mut self, part: usize, address: Address) {
        let bundle = &mut self.bundles[part];
        if bundle.len() == bundle.capacity() {
            let empty = Vec::with_capacity(self.post.bundle);
            Self::hand_in(self.post, part, std::mem::replace(bundle, empty));
        }
        bundle.push(address);
    }

    #[cold]
    fn hand_in(post: &Post, part: usize, bundle: Vec<Address>) {
        if !bundle.is_empty() {
            post.load.fetch_add(bundle.len(), Relaxed);
            lock(&post.inboxes[part]).push(bundle);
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
