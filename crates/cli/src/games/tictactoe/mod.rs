//! `bestmove tictactoe`.

mod learn;

use learn::LearnArgs;

use super::Extras;
use crate::verbs::Verb;

pub(super) const EXTRAS: Extras = Extras {
    own_verbs: &[Verb::own::<LearnArgs>(
        "learn",
        "Learn the game from experience, against a random player",
        |call| learn::run(call.registry, &call.args()?),
    )],
    examples: &["X.O/.X./...", "--moves b2,a1 --all"],
    ..Extras::NONE
};
