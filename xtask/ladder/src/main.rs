//! Classic games, each written against the public API as a newcomer would write it.
//!
//! `ladder NAME` solves one rung, checks its value and prints the nodes. Without a name it lists
//! the rungs that take at most minutes. A new game is a module, and its line in [`GAMES`].

mod bits;
mod breakthrough;
mod dobutsu;
mod domineering;
mod dots_and_boxes;
mod four_in_a_row;
mod hex;
mod kalah;
mod l_game;
mod rung;

use std::process::ExitCode;

use rung::Rung;

const GAMES: &[&[Rung]] = &[
    four_in_a_row::RUNGS,
    hex::RUNGS,
    domineering::RUNGS,
    breakthrough::RUNGS,
    dots_and_boxes::RUNGS,
    kalah::RUNGS,
    l_game::RUNGS,
    dobutsu::RUNGS,
];

fn main() -> ExitCode {
    let rungs = || GAMES.iter().copied().flatten();
    let Some(name) = std::env::args().nth(1) else {
        rungs().filter(|rung| !rung.is_long).for_each(|rung| println!("{}", rung.name));
        return ExitCode::SUCCESS;
    };
    let Some(rung) = rungs().find(|rung| rung.name == name) else {
        let names: Vec<_> = rungs().map(|rung| rung.name).collect();
        eprintln!("there is no rung {name:?}; there are {}", names.join(", "));
        return ExitCode::FAILURE;
    };
    match (rung.climb)() {
        Ok(nodes) => println!("{nodes}"),
        Err(error) => {
            eprintln!("{name}: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
