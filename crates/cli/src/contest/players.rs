//! The players that every game has.

use std::time::Duration;

use bestmove_analysis::{Analyst, Level, Limits, Listing, Replay, Request, Resources};
use bestmove_solver_core::query::TreeSearch;

use super::{Contestant, Player, Terms};
use crate::args::values;

pub(super) const NAMES: [&str; 5] =
    ["random", "mcts", "mcts:PLAYOUTS", "mcts:SECONDSs", "flat:PLAYOUTS"];
pub(super) const HELP: &str = "  \
  random: any legal move
  mcts: Monte Carlo tree search alone, for --time or else 0.1 s
  mcts:1000, mcts:0.5s: the same, for so many playouts or seconds
  flat:30: flat Monte Carlo, with so many playouts for each legal move";

pub(super) const RANDOM: Level =
    Level::within("random", Limits::new(None, None)).slipping_once_in(1);
const USUAL_TIME: Duration = Duration::from_millis(100);

enum Usual {
    Level(Level),
    /// With its own limits, if it has any.
    TreeSearch(Option<Limits>),
    Flat(u64),
}

/// The player of this `name`, if there is one. The error is for a wrong number in it.
pub(super) fn named(name: &str, listing: &Listing) -> Result<Option<Box<dyn Contestant>>, String> {
    let (name, playouts) = (name.to_ascii_lowercase(), values::whole(1..=u64::MAX));
    Ok(Some(Box::new(match name.split_once(':') {
        _ if let Ok(level) = listing.level(Some(&name)) => Usual::Level(level),
        None if name == RANDOM.name => Usual::Level(RANDOM),
        None if name == "mcts" => Usual::TreeSearch(None),
        Some(("mcts", amount)) => Usual::TreeSearch(Some(match amount.strip_suffix('s') {
            Some(seconds) => Limits::new(Some(values::seconds(seconds)?), None),
            None => Limits::default().with_playouts(playouts(amount)?),
        })),
        Some(("flat", amount)) => Usual::Flat(playouts(amount)?),
        _ => return Ok(None),
    })))
}

impl Contestant for Usual {
    fn enter<'a>(&'a self, terms: &'a Terms<'_>) -> anyhow::Result<Box<dyn Player + 'a>> {
        let given = terms.limits;
        let (level, tree_search) = match *self {
            Self::Flat(playouts) => return Ok(Box::new(Flat { playouts, terms })),
            Self::Level(mut level) => {
                if given != Limits::default() {
                    (level.limits.time, level.limits.depth) = (given.time, given.depth);
                }
                (level, TreeSearch::Fallback)
            }
            Self::TreeSearch(own) => {
                let limits = own.unwrap_or(Limits::new(given.time.or(Some(USUAL_TIME)), None));
                (Level::within("mcts", limits), TreeSearch::Alone)
            }
        };
        Ok(Box::new(Computer { level, tree_search, terms, analyst: None }))
    }
}

/// It moves as the computer does in `play`.
struct Computer<'a> {
    level: Level,
    tree_search: TreeSearch,
    terms: &'a Terms<'a>,
    analyst: Option<Box<dyn Analyst>>,
}

impl Player for Computer<'_> {
    /// Proofs serve the next game too, but estimates would make it depend on the games before.
    fn start(&mut self, _: &dyn Replay) -> anyhow::Result<()> {
        self.analyst.take_if(|_| self.level.limits.depth.is_some());
        Ok(())
    }

    fn choose(&mut self, game: &dyn Replay, seed: u64) -> anyhow::Result<Option<String>> {
        if let Some(mv) = game.slip(&self.level, seed) {
            return Ok(Some(mv));
        }
        let mut request = Request::reply(self.level.limits, seed);
        (request.line_limit, request.tree_search) = (0, self.tree_search);
        let resources = Resources::new(1, self.terms.budget);
        let analyst = self.analyst.get_or_insert_with(|| game.analyst(resources));
        let report = analyst.report(game, &request, self.terms.control);
        Ok(report.map_err(|error| anyhow::Error::new(error).context("found no move"))?.best_move)
    }
}

struct Flat<'a> {
    playouts: u64,
    terms: &'a Terms<'a>,
}

impl Player for Flat<'_> {
    fn choose(&mut self, game: &dyn Replay, seed: u64) -> anyhow::Result<Option<String>> {
        Ok(game.flat_monte_carlo(self.playouts, seed, self.terms.control)?)
    }
}
