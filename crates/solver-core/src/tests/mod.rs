//! Every engine against plain reference solvers, on seeded random games.

mod conformance;
mod engines;
mod limits;
mod play;
mod random_game;
