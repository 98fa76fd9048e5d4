//! Monte Carlo tree search: a guess from the rules alone, where no proof is in reach.
//!
//! Each round walks down the [`Tree`], grows it, plays the game out, and counts the result. Finished
//! games and the hint `bounds` give proved bounds, which rise through the tree (MCTS-Solver). A move's
//! results later in a playout stand in for its own while those are few (RAVE), and the playouts
//! pick up [`Habits`].

mod habits;
mod kinds;
mod playout;
mod summary;
mod tree;

use habits::Habits;
use kinds::Kinds;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use summary::Summary;
use tree::{NodeId, ROOT, Tree};

use crate::limits::{Measure, Query, Watch};
use crate::model::{Bounds, Error, Game, Guess, Next, Score, Shortfall, Side, checked_score};

/// The moves that are looked at in one position. Where it has more, no loss is proved.
const MOST_MOVES: usize = 4096;
/// A larger tree plays hardly better.
const MOST_BYTES: usize = 512 << 20;
/// The plies of a playout, where the game does not say how long it lasts.
const USUAL_PLIES: u32 = 400;
const MOST_PLIES: u32 = 10_000;
/// A search with no time and no number of playouts ends after so many looks at the watch: about a
/// tenth of a second.
const UNLIMITED_POLLS: u64 = 256;

/// The hints that it uses, without their type, so that it is compiled once for a game.
pub(crate) struct Lore<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) bounds: &'a dyn Fn(&G::State, Score) -> Bounds,
    pub(crate) score_range: Bounds,
    pub(crate) plies_left: Option<u32>,
}

/// Guesses for an unfinished game, until it has made the query's playouts, has filled its `memory`,
/// has proved the value, or meets a limit of the `watch`. The caller fills in the shortfall.
pub(crate) fn guess<G: Game>(
    lore: Lore<'_, G>,
    (root, query): (&G::State, &Query),
    memory: usize,
    watch: &Watch,
) -> Result<Guess<G::Move>, Error> {
    let _phase = watch.phase("playing out", Measure::Nodes);
    let is_limited = watch.is_timed() || query.playouts.is_some();
    let polls_left = if is_limited { u64::MAX } else { UNLIMITED_POLLS };
    let mut search = Search {
        tree: Tree::new(lore.score_range, memory.min(MOST_BYTES), size_of::<G::Move>()),
        moves: lore.game.moves(root).take(1).collect(),
        kinds: Kinds::default(),
        habits: Habits::new(),
        listed: Vec::new(),
        generator: ChaCha8Rng::seed_from_u64(query.seed()),
        most_plies: lore
            .plies_left
            .map_or(USUAL_PLIES, |left| left.saturating_mul(2).min(MOST_PLIES)),
        pace: Pace { watch, nodes: 0, work: 0, polls_left },
        lore,
    };
    search.expand(ROOT, root, Side::First)?;
    let mut summary = Summary::new(&search.tree, query.all_moves);
    while summary.playouts() < query.playouts.unwrap_or(u64::MAX) && summary.is_open(&search.tree) {
        match search.round(root, summary.due_move(&search.tree)) {
            Ok(score) => summary.count(&search.tree, score),
            Err(error) => {
                Shortfall::of(error)?;
                break;
            }
        }
    }
    watch.count(search.pace.nodes);
    let legal = search.lore.game.moves(root).take_while(|_| query.all_moves);
    Ok(summary.guess(&search.tree, &search.moves, legal.collect(), query))
}

/// The root's mover is [`Side::First`] here.
struct Search<'a, G: Game> {
    lore: Lore<'a, G>,
    tree: Tree,
    /// The move that leads to each node.
    moves: Vec<G::Move>,
    kinds: Kinds<G::Move>,
    habits: Habits,
    /// Room for the moves of one position.
    listed: Vec<G::Move>,
    generator: ChaCha8Rng,
    most_plies: u32,
    pace: Pace<'a>,
}

impl<G: Game> Search<'_, G> {
    /// One way down the tree, through the `first` move if there is one, and on to the end of the game.
    /// It gives the root's score, unless the playout found no end.
    fn round(
        &mut self,
        root: &G::State,
        mut first: Option<NodeId>,
    ) -> Result<Option<Score>, Error> {
        let (mut node, mut state, mut side) = (ROOT, root.clone(), Side::First);
        self.tree.begin_round();
        let score = loop {
            if self.tree.is_ripe(node) {
                self.expand(node, &state, side)?;
            }
            if let Some(score) = self.tree.settled(node).filter(|_| first.is_none()) {
                break Some(side.orient(score));
            }
            let Some(child) = first.take().or_else(|| self.tree.choose(node)) else {
                break self.playout(state, side)?;
            };
            self.pace.spend(self.tree.children(node).len())?;
            self.habits.note_move(side, self.tree.enter(child, side));
            let next = self.lore.game.play(&state, self.moves[child]);
            (node, side, state) = (child, after(side, &next), next.into_state());
        };
        self.habits.end_round(score.unwrap_or(0));
        Ok(self.tree.end_round(score))
    }

    /// Gives `node` its children, in an order at random, which settles ties.
    fn expand(&mut self, node: NodeId, state: &G::State, side: Side) -> Result<(), Error> {
        let (game, mut listed) = (self.lore.game, std::mem::take(&mut self.listed));
        listed.clear();
        listed.extend(game.moves(state).take(MOST_MOVES));
        if self.tree.make_room(node, listed.len()) {
            self.moves.reserve_exact(self.tree.capacity() - self.moves.len());
            listed.shuffle(&mut self.generator);
            for &mv in &listed {
                // The root always gets all its moves, so that there is one to offer.
                self.pace
                    .spend(1)
                    .or_else(|limit| if node == ROOT { Ok(()) } else { Err(limit) })?;
                let next = game.play(state, mv);
                let is_over = game.is_over(next.state());
                let bounds = match is_over {
                    true => checked_score(game, next.state()).map(|it| Bounds::new(it, it))?,
                    false => self.hinted(next.state()),
                };
                self.tree.push(self.kinds.number(side, mv), next.sign(), bounds, is_over);
                self.moves.push(mv);
            }
            self.tree.adopt(node, listed.len(), listed.len() < MOST_MOVES);
        }
        self.listed = listed;
        Ok(())
    }

    /// What the hints say of an unfinished position: whether it is won, and if not, whether it is lost.
    #[inline]
    fn hinted(&self, state: &G::State) -> Bounds {
        let bounds = (self.lore.bounds)(state, 1).within(self.lore.score_range);
        if bounds.upper == 0 { (self.lore.bounds)(state, 0).within(bounds) } else { bounds }
    }
}

/// The side to move after `side` has moved.
#[inline]
fn after<S>(side: Side, next: &Next<S>) -> Side {
    if next.sign() > 0 { side } else { side.opponent() }
}

/// Counts positions, and checks the watch the more often the more moves they have.
struct Pace<'a> {
    watch: &'a Watch,
    nodes: u64,
    work: u64,
    polls_left: u64,
}

impl Pace<'_> {
    #[inline]
    fn spend(&mut self, moves: usize) -> Result<(), Error> {
        self.nodes += 1;
        self.work += 1 + moves as u64 / 8;
        if self.work < self.watch.poll_interval() {
            return Ok(());
        }
        self.work = 0;
        self.watch.count(std::mem::take(&mut self.nodes));
        self.polls_left = self.polls_left.saturating_sub(1);
        if self.polls_left == 0 { Err(Error::Deadline) } else { self.watch.check() }
    }
}
