//! The built-in games, which are solved on threads of their own while Python goes on.

mod files;
mod input;
mod learner;

use std::path::{Path, PathBuf};

use bestmove_analysis::export::Export;
use bestmove_analysis::files::Input;
use bestmove_analysis::{Error, season};
use bestmove_solver_core::query::Control;
pub(crate) use learner::learn;
use pyo3::prelude::*;

use crate::errors::{exception, refusal};
use crate::keywords::Keywords;
use crate::progress::Meter;
use crate::verbs::{Job, Verb, from_json, to_json};
use crate::waiting::interruptible;

/// The answer to `verb`, or for a file the list of its games' answers.
#[pyfunction]
pub(crate) fn ask_built_in(
    py: Python<'_>,
    verb: String,
    game: PathBuf,
    mut keywords: Keywords,
    meter: Meter,
) -> PyResult<Bound<'_, PyAny>> {
    let answer =
        interruptible(py, meter, move |control| ask(&verb, &game, &mut keywords, control))?;
    from_json(py, &answer.map_err(exception)?)
}

fn ask(
    name: &str,
    game: &Path,
    keywords: &mut Keywords,
    control: &Control,
) -> Result<String, Error> {
    let registry = bestmove_games::registry();
    let encoding = keywords.encoding()?;
    let listing = &if registry.is_rules_path(game) {
        keywords.rules_file = Some(game.to_owned());
        registry.load_file(game, encoding)?
    } else {
        registry.named(&game.to_string_lossy())?.clone()
    };
    match name {
        "export" => return files::export(listing, encoding, keywords, control),
        "openings" => return files::openings(listing, encoding, keywords, control),
        _ => {}
    }
    let (mut verb, mut player, mut out) = (Verb::new(name, keywords)?, None, None);
    if let Verb::Review(request) = &mut verb {
        out = keywords.output("out")?;
        player = keywords.text("player")?;
        request.empties = input::empties(listing, keywords)?;
    }
    let takes_several = matches!(verb, Verb::Solve(_) | Verb::Review(_));
    let mut job = Job::new(verb, keywords.resources()?);
    let input = input::read(listing, encoding, keywords)?;
    keywords.finish()?;
    job.export = out.map(|out| Export::new("out", out)).transpose()?;
    let answer = answer_all(&mut job, (name, takes_several), input, player, control)?;
    job.export.filter(|_| !control.is_cancelled()).map(Export::finish).transpose()?;
    Ok(answer)
}

fn answer_all(
    job: &mut Job,
    (name, takes_several): (&str, bool),
    input: Input,
    player: Option<String>,
    control: &Control,
) -> Result<String, Error> {
    let mut answer = |entry| job.answer(&entry, control, &|_| {});
    let entries: Box<dyn Iterator<Item = _>> = match (input, player) {
        (Input::One(_), Some(_)) => {
            return Err(Error::bad_input("player", "it chooses among all the games of a file"));
        }
        (Input::One(entry), None) => return answer(entry),
        (Input::Many(mut entries), _) if !takes_several => return answer(entries.only(name)?),
        (Input::Many(entries), None) => Box::new(entries),
        (Input::Many(entries), Some(player)) => season::Games::of(&player, entries)?.entries,
    };
    let answers = entries.take_while(|_| !control.is_cancelled()).map(|entry| answer(entry?));
    Ok(format!("[{}]", answers.collect::<Result<Vec<_>, _>>()?.join(",")))
}

/// What the proof at `path` proves.
#[pyfunction]
pub(crate) fn check_built_in(
    py: Python<'_>,
    path: PathBuf,
    mut keywords: Keywords,
    meter: Meter,
) -> PyResult<Bound<'_, PyAny>> {
    let answer = interruptible(py, meter, move |control| {
        let (encoding, time) = (keywords.encoding()?, keywords.time()?);
        let budget = keywords.resources()?.budget;
        keywords.finish()?;
        to_json(&bestmove_games::registry().check(&path, encoding, budget, time, control)?)
    })?;
    from_json(py, &answer.map_err(refusal)?)
}
