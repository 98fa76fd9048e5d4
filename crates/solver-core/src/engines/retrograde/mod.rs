//! Retrograde analysis over the graph of reachable positions. `docs/loops.md` argues why it is
//! right.

mod edges;
mod explore;
mod horizon;
mod memory;
mod names;
mod numbering;
mod propagate;
mod reading;
mod record;

use edges::EdgeLog;
use explore::{Shard, explore};
pub(crate) use horizon::{answer_within, glance};
use memory::Memory;
use names::{Name, Names};
use propagate::{Part, propagate};
pub(crate) use reading::{census, solution};
use record::Record;

use crate::limits::{Crew, Measure};
use crate::model::{Error, Game, Hints, Tally, Value};

/// A layer of fewer positions is not worth starting threads for. Tests start them for any.
const THREADED_FROM: usize = if cfg!(test) { 4 } else { 4096 };

/// What all steps of one solve share.
struct Job<'a, G, H> {
    game: &'a G,
    hints: Option<&'a H>,
    memory: Memory,
    crew: Crew<'a>,
}

/// The values of all positions reachable from some roots.
pub(crate) struct Graph<G: Game, H: Hints<G>> {
    /// The positions of each shard, and the records of its unfinished ones.
    names: Vec<Names<G, H::Key>>,
    records: Vec<Vec<Record>>,
    endings: Tally,
    /// Positions that share a key or an image are one node.
    is_folded: bool,
    roots: Vec<G::State>,
    /// A depth limit left some moves unexplored. A win or a loss is then only a bound on the
    /// score, and 0 says nothing.
    is_cut: bool,
}

impl<G: Game, H: Hints<G>> Graph<G, H> {
    /// Solves the positions within `depth` plies of the `roots`. Without `hints` none are folded.
    fn solve(
        (game, hints): (&G, Option<&H>),
        roots: Vec<G::State>,
        depth: Option<u32>,
        (memory, crew): (usize, Crew<'_>),
    ) -> Result<Self, Error> {
        let job = Job { game, hints, memory: Memory::new(memory), crew };
        let (mut shards, is_cut) = explore(&job, &roots, depth)?;
        let parts = turn_round(&mut shards, &job.memory, crew)?;
        propagate(&parts, &job.memory, crew)?;
        let mut endings = Tally::default();
        shards.iter().for_each(|shard| endings += shard.endings);
        let is_folded = shards.iter().any(|shard| shard.is_folded);
        let names = shards.into_iter().map(|shard| shard.names).collect();
        let records = parts.into_iter().map(|part| part.records).collect();
        Ok(Self { names, records, endings, is_folded, roots, is_cut })
    }

    pub(crate) fn value(&self, (game, hints): (&G, &H), state: &G::State) -> Option<Value> {
        let name = Name::new((game, self.is_folded.then_some(hints)), state);
        let number = self.names[name.shard()].find(&name, state)?;
        Some(if number.is_over() {
            Value::at_end(game.final_score(state))
        } else {
            self.records[name.shard()][number.index()].value()
        })
    }

    /// The outcomes of the positions that can arise from `root`, if the graph holds exactly those.
    fn census(&self, root: &G::State) -> Option<Tally> {
        let is_exact = !self.is_folded && !self.is_cut && self.roots.iter().eq([root]);
        is_exact.then(|| {
            let mut tally = self.endings;
            tally.extend(self.records.iter().flatten().map(|record| record.value().outcome()));
            tally
        })
    }
}

/// Takes the moves and the records out of each shard, and lays them out to be read at random.
fn turn_round<G: Game, K>(
    shards: &mut [Shard<G, K>],
    memory: &Memory,
    crew: Crew<'_>,
) -> Result<Vec<Part>, Error> {
    let _phase = crew.watch.phase("turning the moves round", Measure::Of(shards.len() as u64));
    let turn = |(edges, mut records, part): (EdgeLog, Vec<Record>, &mut Part)| {
        part.unmoves = edges.into_unmoves(records.len(), memory, &mut crew.watch.meter())?;
        part.records = memory.table(records.len())?;
        part.records.append(&mut records);
        memory.free(records);
        crew.watch.advance(1);
        Ok(())
    };
    let nodes: usize = shards.iter().map(|shard| shard.records.len()).sum();
    let mut parts: Vec<_> = shards.iter().map(|_| Part::default()).collect();
    let pieces = shards.iter_mut().zip(&mut parts).map(|(shard, part)| {
        (std::mem::take(&mut shard.edges), std::mem::take(&mut shard.records), part)
    });
    let pieces: Vec<_> = pieces.collect();
    if nodes < THREADED_FROM {
        pieces.into_iter().try_for_each(turn)?;
    } else {
        crew.share(pieces.into_iter(), || (), |(), piece| turn(piece))?;
    }
    Ok(parts)
}
