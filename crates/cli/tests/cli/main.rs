//! The binary, as its users run it.

mod bad_input;
mod batch;
mod cluster;
mod contest;
mod engines;
mod every_game;
mod heaps;
mod kalah;
mod learn;
mod manual;
mod morris_database;
mod morris_verbs;
mod othello;
mod page;
mod play;
mod process;
mod review;
mod run;
mod solving;
