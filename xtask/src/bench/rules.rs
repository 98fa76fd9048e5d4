//! The games from rules files: a race with the ladder's Rust, and the results that they cite.

use std::process::Command;

use anyhow::{Result, anyhow};
use bestmove_games::rules::{Cost, SHIPPED, known_results};
use serde_json::{Value, json};

use super::process::{Bestmove, measure, median};
use super::row::Table;
use super::size::Size;

/// Each rung of the ladder that has the rules alone, and the same job for a shipped file.
const RACES: [(&str, &str, &str); 6] = [
    ("hex-4x4", "hex --size 4", "win"),
    ("four-4x4", "mnk --size 4 --line 4", "draw"),
    ("four-5x4", "mnk --width 5 --height 4 --line 4", "draw"),
    ("domineering-6x6", "domineering --size 6", "win"),
    ("breakthrough-5x4", "breakthrough --width 5 --height 4", "loss"),
    ("breakthrough-4x5", "breakthrough --width 4 --height 5", "loss"),
];

pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    let size = bestmove.size;
    let ladder = size.build("ladder", "bin", "ladder", None)?;
    for (rung, game, outcome) in &RACES[..size.pick(1, RACES.len())] {
        let row =
            bestmove.row(&format!("{game} --wld --threads 1"), &json!({"outcome": outcome}))?;
        let runs = (0..size.pick(1, 3)).map(|_| Ok(measure(Command::new(&ladder).arg(rung))?.0));
        table.add(&row.against_process(median(runs.collect::<Result<_>>()?)))?;
    }
    for (name, text) in SHIPPED.iter().filter(|it| size == Size::Full || it.0 == "hexapawn") {
        table.add(&bestmove.row(&format!("{name} --threads 1"), &json!({"exact": true}))?)?;
        let results =
            known_results(text).map_err(|mistake| anyhow!("{name}: {}", mistake.cause))?;
        for known in results.iter().filter(|it| it.cost != Cost::Beyond) {
            let mut expected = json!({"outcome": known.outcome.to_string()});
            let mut command = format!("{name} --exact --threads 1 --memory 4GiB");
            for (option, value) in json!(known.options).as_object().into_iter().flatten() {
                command += &match value {
                    Value::String(text) => format!(" --{option} {text}"),
                    _ => format!(" --{option}"),
                };
            }
            match known.plies {
                Some(plies) => expected["plies"] = plies.into(),
                None => command += " --wld",
            }
            let arguments: Vec<_> = command.split(' ').collect();
            table.add(&bestmove.named_row(
                &format!("{name}, {}", known.rules),
                &arguments,
                &expected,
            )?)?;
        }
    }
    Ok(())
}
