use std::any::TypeId;
use std::sync::Arc;

use super::Replay;
use crate::error::Error;
use crate::history::History;
use crate::limits::Level;
use crate::playable::{Options, Playable, RuleOption};

/// What a registered game says of itself. [`Playable`] explains each field.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the item of `Playable` with the same name")]
pub struct Listing {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub help: &'static str,
    pub move_help: &'static str,
    pub sides: Option<[&'static str; 2]>,
    pub score_unit: Option<&'static str>,
    pub levels: &'static [Level],
    pub required_position: Option<(&'static str, &'static str)>,
    pub rule_options: Vec<RuleOption>,
    #[doc(hidden)]
    pub pieces: [char; 2],
    #[doc(hidden)]
    pub colours: Option<[&'static str; 2]>,
    #[doc(hidden)]
    pub presets: Vec<&'static str>,
    type_id: TypeId,
    start: fn(Options) -> Result<Box<dyn Replay>, Error>,
}

impl Listing {
    /// The listing of `G`.
    pub fn of<G: Playable>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            about: G::ABOUT,
            help: G::HELP,
            move_help: G::MOVE_HELP,
            sides: G::SIDES,
            score_unit: G::SCORE_UNIT,
            levels: if G::LEVELS.is_empty() { Level::USUAL } else { G::LEVELS },
            required_position: G::REQUIRED_POSITION,
            rule_options: G::rule_options(),
            pieces: G::PIECES,
            colours: G::COLOURS,
            presets: G::presets(),
            type_id: TypeId::of::<G>(),
            start: |options| {
                let game = G::with_options(&options)?;
                let start = game.start();
                Ok(Box::new(History::new(Arc::new(game), Some(Arc::new(options)), start)))
            },
        }
    }

    /// Whether this is the listing of `G`.
    pub fn is<G: Playable>(&self) -> bool {
        self.type_id == TypeId::of::<G>()
    }

    /// The game at its start, under these rules.
    pub fn start(&self, options: &Options) -> Result<Box<dyn Replay>, Error> {
        (self.start)(options.completed(&self.rule_options)?)
    }

    /// Fails for a game that has no usual start, and so needs a position.
    pub fn require_start(&self) -> Result<(), Error> {
        let Some((what, example)) = self.required_position else { return Ok(()) };
        let cause = format_args!("give {what}, as in `{} {example}`", self.name);
        Err(Error::bad_input("position", cause))
    }

    /// The level of this name, or by default the strongest.
    pub fn level(&self, name: Option<&str>) -> Result<Level, Error> {
        let is_named = |it: &&Level| name.is_none_or(|name| it.name.eq_ignore_ascii_case(name));
        self.levels.iter().rfind(is_named).copied().ok_or_else(|| {
            let names: Vec<_> = self.levels.iter().map(|level| level.name).collect();
            Error::bad_input("level", format_args!("give one of {}", names.join(", ")))
        })
    }
}
