//! Morris's rules, and a position that is given piece by piece.

use bestmove_analysis::games::morris::storage::stored_in;
use bestmove_analysis::{Error, Replay};
use bestmove_games::morris::{Morris, Setup};
use bestmove_solver_core::Game;

use crate::keywords::Keywords;

pub(super) fn start(keywords: &mut Keywords) -> Result<Box<dyn Replay>, Error> {
    let rules = keywords.path("rules")?.unwrap_or("nodiag".into());
    let game = Morris::load_encoded(&rules, keywords.encoding()?);
    let mut game = game.map_err(|cause| Error::bad_input("rules", cause))?;
    if keywords.flag("bar_center")? {
        game = game.bar_center().map_err(|cause| Error::bad_input("bar_center", cause))?;
    }
    let game = stored_in(game, keywords.path("db")?.as_deref())?;

    const PIECES: [&str; 4] = ["white", "black", "hand", "turn"];
    let given: Vec<_> = PIECES.into_iter().filter(|name| keywords.has(name)).collect();
    let (white, black) = (keywords.text("white")?, keywords.text("black")?);
    let (hand, mut setup) = (keywords.text("hand")?, Setup::default());
    setup.white = white.as_deref().unwrap_or_default();
    setup.black = black.as_deref().unwrap_or_default();
    (setup.hand, setup.turn) = (hand.as_deref(), keywords.parsed("turn", str::parse)?);
    let position = match given.join(", ") {
        names if names.is_empty() => game.start(),
        names if keywords.has("position") || keywords.has("file") => {
            return Err(Error::bad_input(names, "this goes with neither a position nor a file"));
        }
        names => game.set_up(&setup).map_err(|cause| Error::bad_input(names, cause))?,
    };
    Ok(<dyn Replay>::new(game, position))
}
