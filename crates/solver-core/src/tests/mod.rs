//! Every engine against plain reference solvers, on seeded random games.

mod engines;
mod limits;
mod random_game;
