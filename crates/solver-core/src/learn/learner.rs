use std::fmt;
use std::hash::Hash;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::history::worth;
use super::{Dictionary, History};
use crate::model::{Game, Next};
use crate::play::{Decision, Finish, Player, PlayerError, Purpose, Round, Seat, generator};

/// The wins imagined for a configuration when a turn is judged after the game.
const HINDSIGHT_WINS: f32 = 1.0;

/// A player who knows only its [`Dictionary`].
///
/// On its turn it looks up the configuration that each legal move makes, and takes the one with
/// the most promising history; among those it knows nothing of, it picks at random. It never asks
/// whether a move wins, nor what could follow. When a game ends it updates the histories.
///
/// ```
/// use bestmove_solver_core::learn::{Dictionary, Learner};
/// use bestmove_solver_core::play::{Match, MatchError, RandomPlayer};
/// use bestmove_solver_core::{Game, Next};
#[doc = include_str!("../matches.txt")]
/// let mut learner = Learner::new(Dictionary::new(), Next::clone, 1);
/// let mut teacher = RandomPlayer::new(1);
/// let mut runner = Match::new(&Matches);
/// for _ in 0..1000 {
///     runner.play(&Matches.start(), &mut learner, &mut teacher)?;
/// }
/// let three_left = learner.dictionary().get(&Next::Opponent(3)).unwrap();
/// assert!(three_left.tally().wins > 900);
/// # Ok::<(), MatchError>(())
/// ```
pub struct Learner<K, F> {
    dictionary: Dictionary<K>,
    configuration: F,
    generator: ChaCha8Rng,
    /// The options of the present turn, kept so that a turn allocates nothing.
    options: Vec<(K, History)>,
    choices: Vec<Choice<K>>,
}

/// A turn of the game in progress.
struct Choice<K> {
    taken: K,
    /// The hope for the best of the configurations that were passed over.
    best_other: f32,
}

impl<K: Clone + Eq + Hash, F> Learner<K, F> {
    /// A learner who starts from `dictionary`, and whose choices follow from `seed`.
    ///
    /// `configuration` gives the key for the result of a move. `Next::clone` suits any game. A key
    /// that mirror images share makes learning faster.
    pub fn new(dictionary: Dictionary<K>, configuration: F, seed: u64) -> Self {
        let generator = generator(seed, Purpose::Learning);
        Self { dictionary, configuration, generator, options: Vec::new(), choices: Vec::new() }
    }

    /// What it has learned.
    pub fn dictionary(&self) -> &Dictionary<K> {
        &self.dictionary
    }

    /// Takes `mv` for its own choice on this turn, in place of [`Player::decide`], and will learn
    /// from it as such. So a game can be resumed from its moves. An illegal move is ignored.
    pub fn adopt<G: Game>(&mut self, round: &Round<'_, G>, mv: G::Move)
    where
        F: Fn(&Next<G::State>) -> K,
    {
        self.look_up_options(round);
        if let Some(index) = round.game().moves(round.state()).position(|legal| legal == mv) {
            self.note_choice(index);
        }
    }

    #[inline]
    fn look_up_options<G: Game>(&mut self, round: &Round<'_, G>)
    where
        F: Fn(&Next<G::State>) -> K,
    {
        let (game, state) = (round.game(), round.state());
        self.options.clear();
        for mv in game.moves(state) {
            let key = (self.configuration)(&game.play(state, mv));
            let history = self.dictionary.get(&key).copied().unwrap_or_default();
            self.options.push((key, history));
        }
    }

    #[inline]
    fn note_choice(&mut self, option: usize) {
        let taken = self.options[option].0.clone();
        let others = self.options.iter().filter(|(key, _)| *key != taken);
        let best_other = others.map(|(_, other)| other.hope(HINDSIGHT_WINS)).fold(0.0, f32::max);
        self.choices.push(Choice { taken, best_other });
    }

    /// The most promising option. A spotless record has as much hope as no record, so more games
    /// break a tie, and then chance does.
    #[inline]
    fn pick(&mut self) -> Option<usize> {
        let imagined = History::imagined_wins(self.options.iter().map(|(_, known)| known));
        let (mut picked, mut best, mut equals) = (None, (f32::MIN, 0.0), 0u32);
        for (index, (_, history)) in self.options.iter().enumerate() {
            let promise = (history.hope(imagined), history.games());
            if promise > best {
                (picked, best, equals) = (Some(index), promise, 1);
            } else if promise == best {
                equals += 1;
                if self.generator.random_range(0..equals) == 0 {
                    picked = Some(index);
                }
            }
        }
        picked
    }
}

impl<G, K, F> Player<G> for Learner<K, F>
where
    G: Game,
    K: Clone + Eq + Hash,
    F: Fn(&Next<G::State>) -> K,
{
    fn decide(&mut self, round: &Round<'_, G>) -> Result<Decision<G::Move>, PlayerError> {
        self.look_up_options(round);
        let Some(picked) = self.pick() else { return Ok(Decision::Quit) };
        self.note_choice(picked);
        Ok(round.game().moves(round.state()).nth(picked).map_or(Decision::Quit, Decision::Play))
    }

    fn started(&mut self, _: &Round<'_, G>, _: Seat) -> Result<(), PlayerError> {
        self.choices.clear();
        Ok(())
    }

    /// The last choice is rated by the result, and each earlier one by the best option that the
    /// next turn offered, so an experiment that fails spoils no rating but its own.
    fn ended(&mut self, _: &Round<'_, G>, seat: Seat, finish: &Finish) -> Result<(), PlayerError> {
        let Some(outcome) = finish.outcome(seat) else { return Ok(()) };
        let mut led_to = worth(outcome);
        for Choice { taken, best_other } in self.choices.drain(..).rev() {
            let history = self.dictionary.history_mut(taken);
            history.record(outcome, led_to);
            led_to = history.hope(HINDSIGHT_WINS).max(best_other);
        }
        Ok(())
    }
}

impl<K: fmt::Debug, F> fmt::Debug for Learner<K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner").field("dictionary", &self.dictionary).finish_non_exhaustive()
    }
}
