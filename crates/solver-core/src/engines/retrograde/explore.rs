//! Finds the positions breadth first, and the moves between them.

use std::sync::{Mutex, PoisonError};

use super::edges::{EdgeLog, Node, RUN};
use super::memory::Memory;
use super::names::{Name, Names, SHARDS};
use super::numbering::Number;
use super::record::{Options, Record};
use super::{Job, THREADED_FROM};
use crate::limits::{Measure, Meter, lock};
use crate::model::{Error, Game, Hints, Key, Next, Outcome, Tally, checked_score};

/// How many bytes of positions a thread gathers at most before it looks them up.
const BATCH_BYTES: usize = 256 << 10;
/// How many look-ups wait for memory together.
const WARMED: usize = 128;

/// The positions that one lock guards.
pub(super) struct Shard<G: Game, K> {
    pub(super) names: Names<G, K>,
    pub(super) records: Vec<Record>,
    pub(super) edges: EdgeLog,
    /// How the finished games ended.
    pub(super) endings: Tally,
    /// A hint named one of its positions.
    pub(super) is_folded: bool,
    /// The positions of the last records, whose moves are still to be followed.
    fresh: Vec<G::State>,
}

impl<G: Game, K: Key> Shard<G, K> {
    fn new() -> Self {
        Self {
            names: Names::new(),
            records: Vec::new(),
            edges: EdgeLog::default(),
            endings: Tally::default(),
            is_folded: false,
            fresh: Vec::new(),
        }
    }

    /// The number of a position. One that was not met before joins the next layer.
    #[inline]
    fn number(
        &mut self,
        (game, memory): (&G, &Memory),
        (name, state): (&Name<G::State, K>, &G::State),
        meter: &mut Meter<'_>,
    ) -> Result<Number, Error> {
        self.is_folded |= name.may_fold();
        if let Some(number) = self.names.find(name, state) {
            return Ok(number);
        }
        meter.node()?;
        let number = self.names.add(game, (name, state), memory)?;
        if number.is_over() {
            self.endings.record(Outcome::of(checked_score(game, state)?));
        } else if number.index() == Node::MOST_IN_SHARD {
            return Err(Error::Memory);
        } else {
            memory.push(&mut self.records, Record::default())?;
            memory.take(game.heap_bytes(state))?;
            memory.push(&mut self.fresh, state.clone())?;
        }
        Ok(number)
    }
}

/// The positions within `depth` plies of the `roots`, and whether more lie beyond.
pub(super) fn explore<G: Game, K: Key>(
    job: &Job<'_, G, impl Hints<G, Key = K>>,
    roots: &[G::State],
    depth: Option<u32>,
) -> Result<(Vec<Shard<G, K>>, bool), Error> {
    let (game, memory, crew) = (job.game, &job.memory, job.crew);
    let _phase = crew.watch.phase("exploring", Measure::Step("ply"));
    let mut shards: Vec<_> = (0..SHARDS).map(|_| Mutex::new(Shard::new())).collect();
    let mut walker = Walker::new(crew.watch.meter());
    for root in roots {
        let name = Name::new((game, job.hints), root);
        lock(&shards[name.shard()]).number((game, memory), (&name, root), &mut walker.meter)?;
    }
    let (mut layer, mut distance) = (Vec::new(), 0);
    loop {
        for (at, shard) in shards.iter_mut().enumerate() {
            let Shard { records, fresh, .. } =
                shard.get_mut().unwrap_or_else(PoisonError::into_inner);
            if !fresh.is_empty() {
                layer.push((at, records.len() - fresh.len(), std::mem::take(fresh)));
            }
        }
        if layer.is_empty() || depth == Some(distance) {
            let open = |shard: Mutex<_>| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
            return Ok((shards.into_iter().map(open).collect(), !layer.is_empty()));
        }
        let mut runs = layer.iter().flat_map(|(shard, first, states)| {
            let firsts = (*first..).step_by(RUN).map(|index| Node::new(*shard, index));
            firsts.zip(states.chunks(RUN))
        });
        if layer.iter().map(|(.., states)| states.len()).sum::<usize>() < THREADED_FROM {
            runs.try_for_each(|run| walker.expand(job, &shards, run))?;
        } else {
            let start = || Walker::new(crew.watch.meter());
            crew.share(runs, start, |walker, run| walker.expand(job, &shards, run))?;
        }
        for (.., states) in layer.drain(..) {
            memory.give_back(states.iter().map(|state| game.heap_bytes(state)).sum());
            memory.free(states);
        }
        distance += 1;
        crew.watch.advance(1);
    }
}

/// A move whose position is still to be looked up.
struct Arrival<S, K> {
    name: Name<S, K>,
    next: Next<S>,
    /// The place in its run of the position that it comes from.
    from: u8,
}

/// One thread's share of the walk. It sorts moves by shard, and takes each lock once for many.
struct Walker<'a, G: Game, K> {
    arrivals: [Vec<Arrival<G::State, K>>; SHARDS],
    options: Vec<Options>,
    meter: Meter<'a>,
}

impl<'a, G: Game, K: Key> Walker<'a, G, K> {
    fn new(meter: Meter<'a>) -> Self {
        Self { arrivals: std::array::from_fn(|_| Vec::new()), options: Vec::new(), meter }
    }

    /// Follows the moves of a run of positions, which begins with `first`.
    fn expand(
        &mut self,
        job: &Job<'_, G, impl Hints<G, Key = K>>,
        shards: &[Mutex<Shard<G, K>>],
        (first, states): (Node, &[G::State]),
    ) -> Result<(), Error> {
        let (game, mut bytes) = (job.game, 0);
        self.options.resize(states.len(), Options::default());
        for (state, from) in states.iter().zip(0..=u8::MAX) {
            for mv in game.moves(state) {
                self.meter.step()?;
                let next = game.play(state, mv);
                let name = Name::new((game, job.hints), next.state());
                bytes += size_of::<Arrival<G::State, K>>() + game.heap_bytes(next.state());
                self.arrivals[name.shard()].push(Arrival { name, next, from });
                if bytes > BATCH_BYTES {
                    self.deliver((game, &job.memory), shards, first)?;
                    bytes = 0;
                }
            }
        }
        self.deliver((game, &job.memory), shards, first)?;
        let records = &mut lock(&shards[first.shard()]).records[first.index()..];
        for (record, options) in records.iter_mut().zip(self.options.drain(..)) {
            *record = Record::open(options);
        }
        Ok(())
    }

    /// Turns each arrival into an edge, or into an exit if it ends the game.
    fn deliver(
        &mut self,
        (game, memory): (&G, &Memory),
        shards: &[Mutex<Shard<G, K>>],
        first: Node,
    ) -> Result<(), Error> {
        // Threads that went round from the same shard would queue up behind each other.
        let start = first.index() / RUN * 17;
        for at in (start..start + SHARDS).map(|at| at % SHARDS) {
            if self.arrivals[at].is_empty() {
                continue;
            }
            let shard = &mut *lock(&shards[at]);
            for arrivals in self.arrivals[at].chunks(WARMED) {
                shard.names.warm(arrivals.iter().map(|arrival| arrival.name.hash));
                for Arrival { name, next, from } in arrivals {
                    let number =
                        shard.number((game, memory), (name, next.state()), &mut self.meter)?;
                    let options = &mut self.options[usize::from(*from)];
                    if number.is_over() {
                        options.add_exit(next.sign() * checked_score(game, next.state())?)?;
                    } else {
                        options.add_move()?;
                        let to = Node::new(at, number.index()).with_flag(next.sign() == 1);
                        shard.edges.push((first, *from), to, memory)?;
                    }
                }
            }
            self.arrivals[at].clear();
        }
        Ok(())
    }
}
