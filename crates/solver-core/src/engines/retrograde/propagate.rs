//! Turns the moves round, and works back from what is settled, the heaviest values first. What is
//! never reached is a draw.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use bestmove_hashtable::advice::prefetch;

use super::THREADED_FROM;
use super::lists::{Edge, Head, Lists, Replayer, is_same_position};
use super::values::{Code, NO_CODE, Values};
use crate::limits::{Budget, Crew, Measure, Meter, Watch};
use crate::model::Error;

/// A large graph is read at random. Doing one step for so many nodes before the next step lets
/// their waits for memory overlap.
const NODES_AT_ONCE: usize = 32;
/// How many nodes a thread takes at a time.
const SHARE: usize = 1024;

/// A position, and whether it wins.
#[derive(Clone, Copy)]
struct Node(u32);

impl Node {
    fn new(number: usize, wins: bool) -> Self {
        Self((number as u32) << 1 | u32::from(wins))
    }

    fn number(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn wins(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The moves into each position that is still open.
pub(super) struct Unmoves<'a> {
    values: &'a Values,
    starts: Vec<u32>,
    /// Each leads to where its move began.
    origins: Vec<u32>,
    /// For each position, its moves that are not known to lose, or 0 once it is closed.
    hopes: Vec<AtomicU32>,
    /// By the weight of their best move that is settled already, and whether that wins.
    seeds: BTreeMap<Code, Vec<Node>>,
}

impl<'a> Unmoves<'a> {
    /// The memory that it takes to work back, if it can be done at all.
    pub(super) fn bytes(lists: &Lists, values: &Values) -> Option<usize> {
        let words = u32::try_from(lists.edges).ok()? as usize + 2 * values.len();
        (words + 2 * lists.positions).checked_mul(size_of::<u32>())
    }

    /// Opens every position again whose weight is less than `settled`.
    pub(super) fn new(
        (lists, replay): (&mut Lists, Replayer<'_>),
        (values, settled): (&'a Values, Code),
        (mut budget, watch): (Budget, &Watch),
    ) -> Result<Self, Error> {
        let runs = lists.runs();
        let _phase = watch.phase("turning the moves round", Measure::Of(2 * runs.len() as u64));
        let mut starts = budget.filled_table(values.len() + 1, || 0_u32)?;
        let hopes = budget.filled_table(values.len(), AtomicU32::default)?;
        let mut seeds = BTreeMap::<_, Vec<_>>::new();
        let mut reader = Reader { values, settled, replay, watch, open: Vec::new() };
        for (run, words) in &runs {
            let open = reader.open_moves(*run, words, |number, count, best| {
                values.set(number, 0);
                hopes[number].store(count + u32::from(best != NO_CODE), Relaxed);
                if best != NO_CODE && best != 0 {
                    seeds.entry(best.abs()).or_default().push(Node::new(number, best > 0));
                }
            })?;
            open.iter().for_each(|&(to, _)| prefetch(&starts[to as usize]));
            open.iter().for_each(|&(to, _)| starts[to as usize] += 1);
        }
        for number in 1..starts.len() {
            starts[number] += starts[number - 1];
        }
        // Each entry now marks its position's end, and falls to the start as the moves are placed.
        let mut origins = budget.filled_table(starts[values.len()] as usize, || 0)?;
        for (run, words) in &runs {
            let open = reader.open_moves(*run, words, |_, _, _| {})?;
            open.iter().for_each(|&(to, _)| prefetch(&starts[to as usize]));
            for (to, _) in open.iter_mut() {
                starts[*to as usize] -= 1;
                *to = starts[*to as usize];
                prefetch(&origins[*to as usize]);
            }
            open.iter().for_each(|&(place, origin)| origins[place as usize] = origin.0);
        }
        Ok(Self { values, starts, origins, hopes, seeds })
    }

    /// Closes every position that is no draw.
    pub(super) fn propagate(mut self, crew: Crew<'_>) -> Result<(), Error> {
        let _phase = crew.watch.phase("working back", Measure::Step("round"));
        let mut meter = crew.watch.meter();
        while let Some((&(mut weight), _)) = self.seeds.last_key_value() {
            let mut level: Vec<Vec<Node>> = Vec::new();
            loop {
                let (mut closed, mut next) = (Vec::new(), Vec::new());
                for seed in self.seeds.remove(&weight).unwrap_or_default() {
                    meter.step()?;
                    self.learn(seed, weight, &mut closed);
                }
                let mut shares = level.iter().flat_map(|nodes| nodes.chunks(SHARE));
                if level.iter().map(Vec::len).sum::<usize>() < THREADED_FROM {
                    shares
                        .try_for_each(|it| self.step_back(it, weight, &mut closed, &mut meter))?;
                } else {
                    next = crew.share(shares, Vec::new, |closed, nodes| {
                        self.step_back(nodes, weight, closed, &mut crew.watch.meter())
                    })?;
                }
                next.push(closed);
                if next.iter().all(Vec::is_empty) {
                    break;
                }
                self.values.check(weight)?;
                crew.watch.advance(1);
                (level, weight) = (next, weight - 1);
            }
        }
        Ok(())
    }

    /// Tells a position that one of its moves wins or loses, with this `weight`.
    #[inline]
    fn learn(&self, node: Node, weight: Code, closed: &mut Vec<Node>) {
        let after = |hopes: u32| hopes.checked_sub(if node.wins() { hopes.max(1) } else { 1 });
        let before = self.hopes[node.number()].fetch_update(Relaxed, Relaxed, after);
        if before.ok().and_then(after) == Some(0) {
            self.values.set(node.number(), if node.wins() { weight } else { -weight });
            closed.push(node);
        }
    }

    /// Takes back each move into `nodes`, which were closed with one ply less.
    fn step_back(
        &self,
        nodes: &[Node],
        weight: Code,
        closed: &mut Vec<Node>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let origins = |node: &Node| {
            let start = |number: usize| self.starts[number] as usize;
            &self.origins[start(node.number())..start(node.number() + 1)]
        };
        for nodes in nodes.chunks(NODES_AT_ONCE) {
            nodes.iter().for_each(|node| prefetch(&self.starts[node.number()]));
            nodes.iter().for_each(|node| prefetch(origins(node).as_ptr()));
            nodes.iter().flat_map(origins).for_each(|&it| prefetch(&self.hopes[Edge(it).to()]));
            for node in nodes {
                for origin in origins(node).iter().map(|&word| Edge(word)) {
                    meter.step()?;
                    let wins = origin.moves_again() == node.wins();
                    self.learn(Node::new(origin.to(), wins), weight, closed);
                }
            }
        }
        Ok(())
    }
}

/// Sorts the moves of a run into the open ones and the settled ones.
struct Reader<'a> {
    values: &'a Values,
    settled: Code,
    replay: Replayer<'a>,
    watch: &'a Watch,
    /// Where each open move leads, and the same move turned round.
    open: Vec<(u32, Edge)>,
}

impl Reader<'_> {
    /// Tells `each` position's number, its open moves, and the best of its settled ones.
    fn open_moves(
        &mut self,
        run: usize,
        words: &[u32],
        mut each: impl FnMut(usize, u32, Code),
    ) -> Result<&mut [(u32, Edge)], Error> {
        let (values, mut meter, mut replayed) = (self.values, self.watch.meter(), Vec::new());
        self.watch.check()?;
        self.watch.advance(1);
        self.open.clear();
        words.iter().for_each(|&word| values.warm(Edge(word).to() * (word & 1) as usize));
        for position in words.chunk_by(is_same_position) {
            let (head, mut edges) = (Head(position[0]), &position[1..]);
            if head.is_kept() {
                (self.replay)(Edge(edges[0]).to(), &mut replayed, &mut meter)?;
                edges = &replayed;
                edges.iter().for_each(|&edge| values.warm(Edge(edge).to()));
            }
            let (number, earlier) = (head.number(run), self.open.len());
            let mut best = values.of_exit(head.exit());
            for edge in edges.iter().map(|&word| Edge(word)) {
                let after = values.get(edge.to());
                if after.abs() >= self.settled {
                    best = best.max(edge.before(after));
                } else {
                    let back = Edge::new(number as u32, edge.moves_again());
                    self.open.push((edge.to() as u32, back));
                }
            }
            each(number, (self.open.len() - earlier) as u32, best);
        }
        Ok(&mut self.open)
    }
}
