//! The formats that all games share. Othello's and the mill games' own tests have more.

mod any_game;
mod players_files;
mod saved;
mod strict;
mod tables;
