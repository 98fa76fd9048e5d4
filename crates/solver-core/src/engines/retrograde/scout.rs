//! Plays the moves of some positions, and looks up where they lead. It changes nothing that threads
//! share.

use super::Job;
use super::lists::Edge;
use super::names::{Name, Names};
use crate::limits::Meter;
use crate::model::{Error, Game, Hints, Next, Score, checked_score};

/// How many look-ups wait for memory together.
const WARMED: usize = 128;

/// A move whose position is still to be looked up.
struct Arrival<S, K> {
    name: Name<S, K>,
    next: Next<S>,
    /// The place of the position that it comes from, and its own among the moves there.
    from: u32,
    place: u32,
    guess: Option<u32>,
}

/// A move to an unfinished position that had no number yet.
pub(super) struct Stranger<S, K> {
    pub(super) name: Name<S, K>,
    pub(super) state: S,
    /// Its edge, which leads to 0 for now, and its place among the moves of its position.
    pub(super) edge: usize,
    pub(super) place: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    /// The moves to unfinished positions.
    pub(super) edges: usize,
    /// The best score of a move that ends the game.
    pub(super) exit: Option<Score>,
}

/// The lists are all in the order of the positions and their moves.
pub(super) struct Scout<G: Game, K> {
    arrivals: Vec<Arrival<G::State, K>>,
    pub(super) options: Vec<Options>,
    pub(super) edges: Vec<u32>,
    pub(super) strangers: Vec<Stranger<G::State, K>>,
    /// What it may still take for them.
    bytes_left: usize,
}

impl<G: Game, K: Copy + Eq + std::hash::Hash> Scout<G, K> {
    pub(super) fn new() -> Self {
        let (options, edges, strangers) = Default::default();
        Self { arrivals: Vec::with_capacity(WARMED), options, edges, strangers, bytes_left: 0 }
    }

    /// Follows each move of `states`, and keeps what it finds in at most so many `bytes`.
    pub(super) fn follow(
        &mut self,
        (job, names): (&Job<'_, G, impl Hints<G, Key = K>>, &Names<G, K>),
        (states, bytes): (&[G::State], usize),
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let game = job.game;
        self.options.clear();
        self.options.resize(states.len(), Options::default());
        self.edges.clear();
        self.bytes_left = bytes;
        for (state, from) in states.iter().zip(0..) {
            // Large positions are not worth holding on to.
            let most = WARMED / (1 + game.heap_bytes(state) / 1024);
            for (place, mv) in game.moves(state).enumerate() {
                meter.step()?;
                let next = game.play(state, mv);
                let name = Name::new((game, job.hints), job.folding, next.state());
                let place = u32::try_from(place).map_err(|_| Error::Memory)?;
                self.arrivals.push(Arrival { name, next, from, place, guess: None });
                if self.arrivals.len() >= most {
                    self.look_up(game, names)?;
                }
            }
        }
        self.look_up(game, names)
    }

    fn look_up(&mut self, game: &G, names: &Names<G, K>) -> Result<(), Error> {
        let mut bytes = self.arrivals.len() * size_of::<u32>();
        self.arrivals.iter().for_each(|arrival| names.warm(&arrival.name));
        self.arrivals.iter_mut().for_each(|arrival| arrival.guess = names.guess(&arrival.name));
        self.arrivals.iter().for_each(|it| names.warm_guess(it.guess.unwrap_or(0), &it.name));
        for Arrival { name, next, from, place, guess } in self.arrivals.drain(..) {
            let (options, sign) = (&mut self.options[from as usize], next.sign());
            let number = guess.and_then(|guess| names.confirm(guess, &name, next.state()));
            if number.is_none() {
                let state = next.into_state();
                if game.is_over(&state) {
                    options.exit = options.exit.max(Some(sign * checked_score(game, &state)?));
                    continue;
                }
                bytes += size_of::<Stranger<G::State, K>>() + game.heap_bytes(&state);
                self.strangers.push(Stranger { name, state, edge: self.edges.len(), place });
            }
            options.edges += 1;
            self.edges.push(Edge::new(number.unwrap_or(0), sign == 1).0);
        }
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Error::Memory)?;
        Ok(())
    }
}
