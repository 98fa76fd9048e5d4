//! The binary, as its users run it.

mod bad_input;
mod batch;
mod club;
mod cluster;
mod contest;
mod database;
mod engines;
mod every_game;
mod export;
mod files;
mod heaps;
mod kalah;
mod learn;
mod manual;
mod morris_database;
mod morris_review;
mod morris_verbs;
mod opponent;
mod othello;
mod page;
mod play;
mod process;
mod proofs;
mod puzzles;
mod readme;
mod repetition;
mod review;
mod rules_files;
mod run;
mod season;
mod solving;
#[cfg(unix)]
mod stored_files;
mod trees;
