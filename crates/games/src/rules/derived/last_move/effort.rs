//! The time and the memory that a leaf solver may take.

use std::cell::Cell;
use std::hash::Hash;

use bestmove_hashtable::Map;
use bestmove_solver_core::Error;
use bestmove_solver_core::hints::Leaf;

/// The nodes between two looks at the clock.
const POLL_NODES: u64 = 256;
/// With less, a search would forget what it needs the next moment.
const LEAST_MEMORY: usize = 1 << 20;

pub(super) struct Effort<'a> {
    leaf: &'a Leaf<'a>,
    pub(super) nodes: Cell<u64>,
    pub(super) memory: usize,
}

impl<'a> Effort<'a> {
    pub(super) fn new(leaf: &'a Leaf<'a>) -> Self {
        Self { leaf, nodes: Cell::new(0), memory: leaf.memory().max(LEAST_MEMORY) }
    }

    /// Counts a node, and fails if the search is to stop.
    #[inline(always)]
    pub(super) fn count(&self) -> Result<(), Error> {
        let nodes = self.nodes.get() + 1;
        self.nodes.set(nodes);
        if nodes.is_multiple_of(POLL_NODES) { self.leaf.check_after(nodes) } else { Ok(()) }
    }
}

/// A map that starts afresh when it has no room to grow.
#[derive(Debug)]
pub(super) struct Table<K, V>(Map<K, V>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Map::new())
    }
}

impl<K: Eq + Hash, V: Copy> Table<K, V> {
    #[inline(always)]
    pub(super) fn prefetch(&self, key: &K) {
        self.0.prefetch(key);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).copied()
    }

    /// While it grows, the old table and one of twice its size must fit into `memory`.
    #[inline]
    pub(super) fn put(&mut self, key: K, value: V, memory: usize) {
        let map = &mut self.0;
        if map.len() == map.capacity()
            && (3 * map.allocated_bytes() > memory || map.try_reserve(1).is_err())
        {
            map.clear();
        }
        map.insert(key, value);
    }
}
