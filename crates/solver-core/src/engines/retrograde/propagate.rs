//! Works back from the endings, the highest stakes first. What is never reached is a draw.

use std::collections::BTreeMap;

use bestmove_hashtable::advice::prefetch;

use super::THREADED_FROM;
use super::edges::{Node, Unmoves};
use super::memory::Memory;
use super::record::Record;
use crate::limits::{Crew, Measure, Meter};
use crate::model::{Error, Score, Value};

/// A large graph is read at random. Doing one step for so many nodes before the next step lets
/// their waits for memory overlap.
const NODES_AT_ONCE: usize = 32;
/// How many nodes a thread takes at a time.
const SHARE: usize = 1024;

/// One shard's part of the graph.
#[derive(Default)]
pub(super) struct Part {
    pub(super) records: Vec<Record>,
    pub(super) unmoves: Unmoves,
}

/// Closes every position that is no draw. In each list of nodes here, the flag marks a win.
pub(super) fn propagate(parts: &[Part], memory: &Memory, crew: Crew<'_>) -> Result<(), Error> {
    let _phase = crew.watch.phase("working back", Measure::Step("ply"));
    let mut meter = crew.watch.meter();
    for (stake, exits) in exits_by_stake(parts, memory, &mut meter)?.into_iter().rev() {
        let mut round = Round { parts, memory, stake, plies: 1 };
        let mut closed = Vec::new();
        for &node in &exits {
            meter.step()?;
            round.learn(node, &mut closed)?;
        }
        memory.free(exits);
        let mut level = vec![closed];
        while level.iter().any(|nodes| !nodes.is_empty()) {
            round.plies += 1;
            crew.watch.advance(1);
            let mut shares = level.iter().flat_map(|nodes| nodes.chunks(SHARE));
            let next = if level.iter().map(Vec::len).sum::<usize>() < THREADED_FROM {
                let mut closed = Vec::new();
                shares.try_for_each(|nodes| round.step_back(nodes, &mut closed, &mut meter))?;
                vec![closed]
            } else {
                crew.share(shares, Vec::new, |closed, nodes| {
                    round.step_back(nodes, closed, &mut crew.watch.meter())
                })?
            };
            std::mem::replace(&mut level, next).into_iter().for_each(|nodes| memory.free(nodes));
        }
    }
    Ok(())
}

/// The positions whose exit wins or loses.
fn exits_by_stake(
    parts: &[Part],
    memory: &Memory,
    meter: &mut Meter<'_>,
) -> Result<BTreeMap<Score, Vec<Node>>, Error> {
    let mut stakes = BTreeMap::new();
    for (shard, part) in parts.iter().enumerate() {
        for (index, exit) in part.records.iter().map(Record::exit).enumerate() {
            meter.step()?;
            if exit != 0 {
                let node = Node::new(shard, index).with_flag(exit > 0);
                memory.push(stakes.entry(exit.abs()).or_default(), node)?;
            }
        }
    }
    Ok(stakes)
}

/// Closes the positions that are won or lost by `stake` in `plies`.
struct Round<'a> {
    parts: &'a [Part],
    memory: &'a Memory,
    stake: Score,
    plies: u32,
}

impl Round<'_> {
    #[inline]
    fn record(&self, node: Node) -> &Record {
        &self.parts[node.shard()].records[node.index()]
    }

    /// Tells `node` that one of its moves wins or loses, as its flag says.
    #[inline]
    fn learn(&self, node: Node, closed: &mut Vec<Node>) -> Result<(), Error> {
        let score = if node.flag() { self.stake } else { -self.stake };
        if self.record(node).learn(Value { score, plies: self.plies }) {
            self.memory.push(closed, node)?;
        }
        Ok(())
    }

    /// Takes back each move into `nodes`, which were closed with one ply less.
    fn step_back(
        &self,
        nodes: &[Node],
        closed: &mut Vec<Node>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let origins = |node: &Node| self.parts[node.shard()].unmoves.of(node.index());
        for nodes in nodes.chunks(NODES_AT_ONCE) {
            nodes.iter().for_each(|node| self.parts[node.shard()].unmoves.prefetch(node.index()));
            nodes.iter().for_each(|node| prefetch(origins(node).as_ptr()));
            nodes.iter().flat_map(origins).for_each(|&origin| prefetch(self.record(origin)));
            for node in nodes {
                for origin in origins(node) {
                    meter.step()?;
                    let (moves_again, is_won) = (origin.flag(), node.flag());
                    self.learn(origin.with_flag(moves_again == is_won), closed)?;
                }
            }
        }
        Ok(())
    }
}
