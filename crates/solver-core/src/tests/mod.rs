//! Every engine against plain reference solvers, on seeded random games.

mod engines;
mod limits;
mod play;
mod random_game;
