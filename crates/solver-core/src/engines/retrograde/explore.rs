//! Numbers the unfinished positions breadth first, and lists their moves.

use std::collections::VecDeque;

use super::journal::{Entry, Journal};
use super::lists::{Edge, Head, Lists};
use super::names::{Name, Names};
use super::scout::{Options, Scout, Stranger};
use super::{Job, THREADED_FROM};
use crate::limits::{Budget, Measure};
use crate::model::{Error, Game, Hints, Score};

/// A scout takes as many positions as have about so many moves.
const SCOUTED_MOVES: usize = 4096;
/// Threads are started anew for each batch, so each gets several scouts.
const SCOUTS_PER_THREAD: usize = 16;
/// Those beyond one for each thread get at most one part in so many of the memory that is left.
const SCOUTS_SHARE: usize = 8;
/// What one position's moves may take while they are followed, even if the budget is spent.
const LEAST_SCOUTED_BYTES: usize = 1 << 20;

pub(super) struct Explorer<'a, G: Game, H: Hints<G>> {
    job: &'a Job<'a, G, H>,
    pub(super) names: Names<G, H::Key>,
    pub(super) lists: Lists,
    /// The positions whose moves are not listed.
    pub(super) kept: Vec<G::State>,
    /// Those whose moves are still to be followed.
    pub(super) queue: VecDeque<G::State>,
    pub(super) budget: Budget,
    /// A move that ends the game with this score cannot be bettered.
    top_score: Score,
    /// The moves that a position had of late.
    breadth: usize,
}

impl<'a, G: Game, H: Hints<G>> Explorer<'a, G, H> {
    /// About what a scout holds, as its lists grow by doubling.
    const SCOUT_BYTES: usize = 2 * SCOUTED_MOVES * size_of::<Stranger<G::State, H::Key>>();

    /// Finds the positions within `depth` plies of the `roots`. The queue has any that lie beyond.
    pub(super) fn explore(
        job: &'a Job<'a, G, H>,
        (roots, depth): (&[G::State], Option<u32>),
        budget: Budget,
        mut journal: Option<&mut (dyn Journal + '_)>,
    ) -> Result<Self, Error> {
        let (game, watch) = (job.game, job.crew.watch);
        let _phase = watch.phase("exploring", Measure::Step("ply"));
        let (names, lists, top_score) = (Names::new(), Lists::new(budget), job.top_score());
        let (kept, queue, breadth) = (Vec::new(), VecDeque::new(), SCOUTED_MOVES);
        let mut it = Self { job, names, lists, kept, queue, budget, top_score, breadth };
        for root in roots.iter().filter(|root| !game.is_over(root)) {
            it.number(Name::new((game, job.hints), job.folding, root), root.clone())?;
        }
        watch.count(it.names.len().into());
        let (mut scouts, mut states, mut plies) = (Vec::new(), Vec::new(), 0);
        while !it.queue.is_empty() && depth != Some(plies) {
            let layer_end = it.names.len() as usize;
            while let left @ 1.. = layer_end - it.lists.positions {
                let known = it.names.len();
                if !journal.as_deref_mut().map_or(Ok(false), |journal| it.recall(left, journal))? {
                    it.advance(left, &mut scouts, &mut states, journal.as_deref_mut())?;
                }
                watch.count((it.names.len() - known).into());
                watch.check()?;
            }
            it.fit_queue();
            plies += 1;
            watch.advance(1);
        }
        it.budget.give_back(scouts.len().saturating_sub(job.crew.threads) * Self::SCOUT_BYTES);
        Ok(it)
    }

    /// Follows the moves of the next positions, of which `left` are in this layer.
    fn advance(
        &mut self,
        left: usize,
        scouts: &mut Vec<Scout<G, H::Key>>,
        states: &mut Vec<G::State>,
        mut journal: Option<&mut (dyn Journal + '_)>,
    ) -> Result<(), Error> {
        let (job, crew) = (self.job, self.job.crew);
        let bulk = 1 + job.game.heap_bytes(&self.queue[0]) / 64;
        let each = (SCOUTED_MOVES / self.breadth / bulk).max(1);
        let is_shared = crew.threads > 1 && left * self.breadth >= THREADED_FROM;
        let most = if is_shared { crew.threads * SCOUTS_PER_THREAD } else { 1 };
        let paid = scouts.len().max(crew.threads);
        let affordable = crew.threads + self.budget.left() / SCOUTS_SHARE / Self::SCOUT_BYTES;
        let count = left.div_ceil(each).min(most).min(paid.max(affordable));
        self.budget.take(count.saturating_sub(paid) * Self::SCOUT_BYTES)?;
        states.extend(self.queue.drain(..left.min(count * each)));
        if scouts.len() < count {
            scouts.resize_with(count, Scout::new);
        }
        let bytes = (self.budget.left() / count).max(LEAST_SCOUTED_BYTES);
        let names = &self.names;
        let follow = |(): &mut (), (scout, states): (&mut Scout<_, _>, _)| {
            scout.follow((job, names), (states, bytes), &mut crew.watch.meter())
        };
        let mut shares = scouts.iter_mut().zip(states.chunks(each));
        if is_shared {
            crew.share(shares, || (), follow)?;
        } else {
            shares.try_for_each(|share| follow(&mut (), share))?;
        }
        let edges: usize = scouts[..count].iter().map(|scout| scout.edges.len()).sum();
        self.breadth = (self.breadth / 2).max(edges / states.len() + 1);
        let mut states = states.drain(..);
        for scout in &mut scouts[..count] {
            self.enter(scout, &mut states, journal.as_deref_mut())?;
        }
        Ok(())
    }

    /// Takes over what a scout has found out about the next of `states`.
    fn enter(
        &mut self,
        Scout { options, edges, strangers, .. }: &mut Scout<G, H::Key>,
        states: &mut impl Iterator<Item = G::State>,
        mut journal: Option<&mut (dyn Journal + '_)>,
    ) -> Result<(), Error> {
        strangers.iter().for_each(|stranger| self.names.warm(&stranger.name));
        let (mut strangers, mut firsts, mut end) = (strangers.drain(..).peekable(), Vec::new(), 0);
        for (&Options { edges: count, exit }, state) in options.iter().zip(states) {
            end += count;
            firsts.clear();
            while let Some(Stranger { name, state, edge, place }) =
                strangers.next_if(|stranger| stranger.edge < end)
            {
                let (number, is_new) = self.number(name, state)?;
                edges[edge] |= Edge::new(number, false).0;
                firsts.extend(is_new.then_some(place));
            }
            let edges = if exit == Some(self.top_score) { &[] } else { &edges[end - count..end] };
            let mut entry = Entry { exit, count: edges.len(), edges, firsts: &firsts };
            if !self.list(state, &entry)? {
                entry.edges = &[];
            }
            journal.as_deref_mut().map_or(Ok(()), |journal| journal.write(&entry))?;
        }
        Ok(())
    }

    /// Enters some of the `left` positions as an earlier run found them, if it came so far.
    fn recall(&mut self, left: usize, journal: &mut dyn Journal) -> Result<bool, Error> {
        let Job { game, hints, folding, crew } = *self.job;
        for done in 0..left.min(crew.watch.poll_interval() as usize) {
            let Some(entry) = journal.read()? else { return Ok(done > 0) };
            let state = self.queue.pop_front().expect("the layer has a position left");
            let mut found = 0;
            for (place, mv) in game.moves(&state).enumerate() {
                let Some(&first) = entry.firsts.get(found) else { break };
                if first as usize == place {
                    let next = game.play(&state, mv).into_state();
                    let name = Name::new((game, hints), folding, &next);
                    found += usize::from(self.number(name, next)?.1);
                }
            }
            let is_known =
                |&edge: &u32| edge & 1 == 1 && Edge(edge).to() < self.names.len() as usize;
            if found < entry.firsts.len() || !entry.edges.iter().all(is_known) {
                return Err(journal.misfit());
            }
            self.list(state, &entry)?;
        }
        Ok(true)
    }

    /// The number of an unfinished position, and whether it is new. If so, it joins the queue.
    #[inline]
    fn number(
        &mut self,
        name: Name<G::State, H::Key>,
        state: G::State,
    ) -> Result<(u32, bool), Error> {
        if let Some(number) = self.names.find(&name, &state) {
            return Ok((number, false));
        }
        self.names.add(self.job.game, (name, &state), &mut self.budget)?;
        self.budget.take(self.job.game.heap_bytes(&state))?;
        if self.queue.len() == self.queue.capacity() {
            let more = self.queue.len() / 8 + 8;
            self.budget.take(more * size_of::<G::State>())?;
            self.queue.try_reserve_exact(more).map_err(|_| Error::Memory)?;
        }
        self.queue.push_back(state);
        Ok((self.names.len() - 1, true))
    }

    fn fit_queue(&mut self) {
        let (len, capacity) = (self.queue.len(), self.queue.capacity());
        if len == 0 || capacity > len + len / 4 + 64 {
            self.queue.shrink_to_fit();
            self.budget.give_back((capacity - self.queue.capacity()) * size_of::<G::State>());
        }
    }

    /// Lists the moves of the next position if there is room, and says so. If not, it keeps `state`.
    #[inline]
    fn list(&mut self, state: G::State, entry: &Entry<'_>) -> Result<bool, Error> {
        let heap_bytes = self.job.game.heap_bytes(&state);
        let kept_bytes = size_of::<u32>() + size_of::<G::State>() + heap_bytes;
        let room = self.lists.room(self.names.len() as usize).max(kept_bytes);
        let is_listed = entry.edges.len() == entry.count && size_of_val(entry.edges) <= room;
        let head = Head::new(self.lists.positions as u32, entry.exit, !is_listed);
        let index = [Edge::new(self.kept.len() as u32, false).0];
        let edges = if is_listed { entry.edges } else { &index };
        self.lists.push(head, (edges, entry.count), &mut self.budget)?;
        match is_listed {
            true => self.budget.give_back(heap_bytes),
            false => self.budget.push(&mut self.kept, state)?,
        }
        Ok(is_listed)
    }
}
