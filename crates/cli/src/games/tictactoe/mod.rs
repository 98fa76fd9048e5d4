//! The learner of `bestmove tictactoe`, on the command line and behind the page.

mod api;
mod learn;

use std::sync::{Arc, Mutex};

use bestmove_games::tictactoe::Symmetry;
use bestmove_games::tictactoe::learner::Course;
use learn::LearnArgs;

use crate::args::values;
use crate::plugin::{Registry, Verb};

const LEARN: Verb = Verb::new::<LearnArgs>(
    "learn",
    "Learn the game from experience, against a random player",
    |call| learn::run(call.registry, &call.args()?),
);

pub(super) fn plug_into(registry: Registry) -> Registry {
    let course = Course::new(Symmetry::Folded, values::fresh_seed());
    let endpoints = api::endpoints(&Arc::new(Mutex::new(course)));
    registry.with_verbs("tictactoe", [LEARN]).with_endpoints(endpoints)
}
