//! Games from rules files: a board, its pieces, their moves and the ends, in about ten lines of TOML.
//!
//! `docs/rules-format.md` has the format.
//!
//! ```
//! use bestmove_analysis::Options;
//!
//! let text = r#"
//!     size = 3
//!     moves = [{ place = "anywhere" }]
//!     ends = [{ line = 3, mover = "wins" }]
//!     blocked = "draws"
//! "#;
//! let mut game = bestmove_games::rules::listing("three", text)?.start(&Options::default())?;
//! game.play_all("a1 a2 b2 a3 c3")?;
//! assert_eq!(game.finish().map(|finish| finish.score), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The `reader` turns a file into `tables`, the `machine` plays by them, and `derived` has what
// follows from them.

mod derived;
mod drawing;
mod error;
mod layout;
mod machine;
mod notation;
mod options;
mod plugin;
mod ranks;
mod reader;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bestmove_analysis::{Error, Facts, Listing, Loader, Mistake, RulesFile};
pub use options::KnownResult;
use reader::File;
pub use reader::{Cost, MOST_BYTES};

macro_rules! shipped {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("shipped/", $name, ".toml")))),*] };
}

/// The name and the rules file of each game that comes with bestmove.
pub const SHIPPED: &[(&str, &str)] = shipped!(
    "connect4" "mnk" "qubic" "notakto" "wild-tictactoe" "sim" "hex" "y" "domineering" "cram" "snort"
    "nogo" "atari-go" "breakthrough" "hexapawn" "clobber" "amazons" "konane" "toads-and-frogs"
    "dodgem" "fox-and-hounds" "mu-torere" "neutreeko" "teeko"
);

/// Lets a [`Registry`](bestmove_analysis::Registry) take rules files.
pub const LOADER: Loader = Loader { load: listing, most_bytes: MOST_BYTES };

/// The game of a rules file, under this name, or the first mistake in the file.
pub fn listing(name: &str, text: &str) -> Result<Listing, Mistake> {
    let file = Arc::new(File::parse(text)?);
    file.check()?;
    Ok(listing_of(name, text, file))
}

/// The games of [`SHIPPED`]. None is compiled until it is played.
pub fn shipped() -> impl Iterator<Item = Listing> {
    let parse = |text| File::parse(text).expect("the tests read each shipped file");
    SHIPPED.iter().map(move |(name, text)| listing_of(name, text, Arc::new(parse(text))))
}

/// The same rules as a short file, without its name, its words and its known results. Files with
/// one essence are one game.
pub fn essence(text: &str) -> Result<String, Mistake> {
    Ok(File::parse(text)?.essence())
}

/// The results that a rules file cites.
pub fn known_results(text: &str) -> Result<Vec<KnownResult>, Mistake> {
    Ok(File::parse(text)?.known_results().collect())
}

fn listing_of(name: &str, text: &str, file: Arc<File>) -> Listing {
    let source = Some(RulesFile::new(text, |text| essence(text).unwrap_or_default()));
    Listing::of_any(Facts { source, ..file.facts(name) }, move |options| {
        let settings = file.settings(options)?;
        let described = file.describe(&settings);
        let culprit = ["size", "width", "height"].into_iter().find(|it| options.has(it));
        let misfit = |why: Mistake| {
            Error::bad_input(
                culprit.unwrap_or("options"),
                format_args!("at {described}, {}", why.cause),
            )
        };
        Ok(file.rules(settings).map_err(misfit)?.into_game())
    })
}
