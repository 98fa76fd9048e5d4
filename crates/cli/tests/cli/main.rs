//! The binary, as its users run it.

mod bad_input;
mod batch;
mod contest;
mod othello;
mod play;
mod process;
mod run;
mod solving;
