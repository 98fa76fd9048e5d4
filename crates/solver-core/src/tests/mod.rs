//! Every engine against plain reference solvers, on seeded random games.

mod audit;
mod clock;
mod cluster;
mod conformance;
#[cfg(feature = "database")]
mod database;
mod engines;
mod learning;
mod limits;
mod loops;
mod play;
mod promises;
mod random_game;
mod repetitions;
#[cfg(feature = "database")]
mod solved;
mod subsets;
mod theory;
mod traps;
mod tree_search;
