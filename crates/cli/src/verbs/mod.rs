//! The verbs that every game has. None of them knows a game's types.

mod batch;
mod choice;
mod cluster;
pub(crate) mod database;
mod desk;
mod export;
mod openings;
mod perft;
mod play;
mod prove;
mod puzzles;
mod review;
mod rules;
mod side_by_side;
mod solve;
mod table;
mod tree;

pub(crate) use prove::CheckArgs;
pub(crate) use rules::VERB as RULES;
pub(crate) use solve::VERB as SOLVE;

use crate::plugin::{Call, Verb};

pub(crate) const COMMON: &[Verb] = &[
    play::VERB,
    crate::contest::VERB,
    perft::VERB,
    review::VERB,
    puzzles::VERB,
    openings::VERB,
    export::VERB,
    tree::VERB,
    table::VERB,
    database::BUILD,
    database::STATS,
    prove::VERB,
    cluster::VERB,
];
