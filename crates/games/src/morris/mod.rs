//! Morris games on any board of up to 32 points, described by a rules file.
//!
//! The players place their pieces in turn, White first, and then slide them along the edges.
//! A full line wins, or else captures a piece, as in nine men's morris. Endless play is a draw.
//!
//! ```
//! use bestmove_games::morris::Morris;
//! use bestmove_solver_core::{Game, Notation};
//!
//! let game = Morris::preset("nodiag")?;
//! let solution = game.clone().solver().solve(&game.start())?;
//! assert_eq!(solution.plies, Some(9));
//! assert_eq!(game.format_move(solution.line[0]), "b2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrays;
mod drawing;
mod error;
mod experts;
mod game;
mod grid;
mod input;
mod knowledge;
mod moves;
mod notation;
mod plugin;
mod points;
mod position;
mod records;
mod rules_file;
mod rules_text;
mod rules_writer;
mod sanmill;
mod setup;
mod sources;
pub mod storage;
#[cfg(test)]
mod tests;
mod transcript;

pub use error::RulesError;
pub use experts::Experts;
pub use game::Morris;
pub use knowledge::{MorrisEvaluator, MorrisHints};
pub use position::{Move, Position, Side};
pub use setup::Setup;
