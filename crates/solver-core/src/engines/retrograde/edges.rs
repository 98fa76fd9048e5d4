//! The moves between unfinished positions. Each is kept in the shard that it leads to.

use bestmove_hashtable::advice::prefetch;

use super::memory::Memory;
use super::names::SHARDS;
use crate::limits::Meter;
use crate::model::Error;

/// An unfinished position: its shard and its index there. It has room for one flag.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Node(u32);

impl Node {
    pub(super) const MOST_IN_SHARD: usize = (1 << 31) / SHARDS;

    #[inline]
    pub(super) fn new(shard: usize, index: usize) -> Self {
        Self(((index * SHARDS + shard) as u32) << 1)
    }

    #[inline]
    pub(super) fn shard(self) -> usize {
        (self.0 >> 1) as usize % SHARDS
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 >> 1) as usize / SHARDS
    }

    #[inline]
    pub(super) fn with_flag(self, flag: bool) -> Self {
        Self(self.0 & !1 | u32::from(flag))
    }

    #[inline]
    pub(super) fn flag(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Positions are expanded in runs of so many neighbours, so that one byte says where a move began.
pub(super) const RUN: usize = 1 << u8::BITS;

#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Edge {
    /// The flag says that the same player moves again.
    to: Node,
    from: u8,
}

const _: () = assert!(size_of::<Edge>() == 5);

/// The moves into one shard, in the order in which they were found.
#[derive(Default)]
pub(super) struct EdgeLog {
    edges: Vec<Edge>,
    /// The first position of each run, and how many of the edges are that run's.
    runs: Vec<(Node, u32)>,
}

impl EdgeLog {
    /// Adds a move from the position at `offset` in the run that begins with `first`.
    #[inline]
    pub(super) fn push(
        &mut self,
        (first, offset): (Node, u8),
        to: Node,
        memory: &Memory,
    ) -> Result<(), Error> {
        if self.edges.len() == u32::MAX as usize {
            return Err(Error::Memory);
        }
        match self.runs.last_mut() {
            Some((run, edges)) if *run == first => *edges += 1,
            _ => memory.push(&mut self.runs, (first, 1))?,
        }
        memory.push(&mut self.edges, Edge { to, from: offset })
    }

    /// Sorts the moves by the position that they lead to, of which there are `nodes`.
    pub(super) fn into_unmoves(
        self,
        nodes: usize,
        memory: &Memory,
        meter: &mut Meter<'_>,
    ) -> Result<Unmoves, Error> {
        let mut starts = memory.filled_table(0_u32, nodes + 1)?;
        for &Edge { to, .. } in &self.edges {
            meter.step()?;
            starts[to.index()] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        // Each entry now marks its node's end, and falls to the start as the edges are placed.
        let mut origins = memory.filled_table(Node::default(), self.edges.len())?;
        let (mut rest, mut places) = (&self.edges[..], Vec::new());
        for &(first, count) in &self.runs {
            let run = rest.split_off(..count as usize).expect("each edge is in one run");
            for edges in run.chunks(RUN) {
                for &Edge { to, .. } in edges {
                    meter.step()?;
                    starts[to.index()] -= 1;
                    places.push(starts[to.index()] as usize);
                    prefetch(&origins[starts[to.index()] as usize]);
                }
                for (place, &Edge { to, from }) in places.drain(..).zip(edges) {
                    let origin = Node::new(first.shard(), first.index() + usize::from(from));
                    origins[place] = origin.with_flag(to.flag());
                }
            }
        }
        memory.free(self.edges);
        memory.free(self.runs);
        Ok(Unmoves { starts, origins })
    }
}

/// Where the moves into each position of one shard come from.
#[derive(Default)]
pub(super) struct Unmoves {
    starts: Vec<u32>,
    /// The flag says that the same player moves again.
    origins: Vec<Node>,
}

impl Unmoves {
    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        prefetch(&self.starts[index]);
    }

    #[inline]
    pub(super) fn of(&self, index: usize) -> &[Node] {
        &self.origins[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
