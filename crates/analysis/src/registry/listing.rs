use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::input::Arguments;
use super::{Entry, Replay};
use crate::error::Error;
use crate::history::{History, Rules};
use crate::limits::Level;
use crate::playable::{Facts, Given, Options, Playable, Record};

/// A game as a [`Registry`](crate::Registry) holds it: its [`Facts`], and a factory that makes it.
#[derive(Clone)]
pub struct Listing {
    facts: Arc<Facts>,
    factory: Arc<dyn Factory>,
}

/// A game's factory and its parser, without its types.
pub(super) trait Factory: Send + Sync {
    fn start(&self, options: &Options) -> Result<Box<dyn Replay>, Error>;

    /// What the game's own parser makes of the `arguments`, if it has one.
    fn parse(&self, arguments: &Arguments) -> Option<Result<Entry, Error>>;

    fn files_hold_start(&self) -> bool;

    fn stored_position(&self) -> Option<&str> {
        None
    }
}

type Make<G> = dyn Fn(&Options) -> Result<G, Error> + Send + Sync;

struct TypedFactory<G> {
    facts: Arc<Facts>,
    make: Box<Make<G>>,
}

impl<G> TypedFactory<G> {
    fn game(&self, options: &Options) -> Result<(G, Rules), Error> {
        let rules = Rules::new(&self.facts, options)?;
        Ok(((self.make)(rules.options.as_deref().unwrap_or(options))?, rules))
    }
}

impl<G: Playable> Factory for TypedFactory<G> {
    fn start(&self, options: &Options) -> Result<Box<dyn Replay>, Error> {
        let (game, rules) = self.game(options)?;
        let start = game.start();
        Ok(Box::new(History::new(Arc::new(game), rules, start)))
    }

    fn parse(&self, arguments: &Arguments) -> Option<Result<Entry, Error>> {
        let Arguments { options, position, files, selection, .. } = arguments;
        let (has_moves, has_file) = (selection.moves.is_some(), !files.is_empty());
        let chosen = options.clone().without(&self.facts.position_options);
        let (text, game) = (position.as_deref(), &|| Ok(self.game(&chosen)?.0));
        let given = Given { text, options, at_hand: None, has_moves, has_file, game };
        let entry = |record| Ok(Entry::of(record, Rules::new(&self.facts, &chosen)?));
        Some(G::parser().position(&given)?.and_then(entry))
    }

    fn files_hold_start(&self) -> bool {
        G::parser().files_hold_start()
    }
}

/// A game without its type, for [`Listing::of_any`]. Make one with `.into()`.
pub struct AnyGame(Box<dyn FnOnce(Rules) -> Box<dyn Replay>>);

impl<G: Playable> From<G> for AnyGame {
    fn from(game: G) -> Self {
        Self(Box::new(|rules| {
            let start = game.start();
            Box::new(History::new(Arc::new(game), rules, start))
        }))
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyGame").finish_non_exhaustive()
    }
}

struct AnyFactory {
    facts: Arc<Facts>,
    make: Box<Make<AnyGame>>,
}

impl Factory for AnyFactory {
    fn start(&self, options: &Options) -> Result<Box<dyn Replay>, Error> {
        let rules = Rules::new(&self.facts, options)?;
        let game = (self.make)(rules.options.as_deref().unwrap_or(options))?;
        Ok(game.0(rules))
    }

    fn parse(&self, _: &Arguments) -> Option<Result<Entry, Error>> {
        None
    }

    fn files_hold_start(&self) -> bool {
        false
    }
}

/// A game whose options and position default to those of a database.
struct Preset(Listing, Record);

impl Preset {
    fn options(&self, chosen: &Options) -> Options {
        // A size stands for both of these.
        let replaced = ["width", "height"].into_iter().filter(|_| chosen.has("size"));
        let without = |options: Options, name| options.with_that_of(name, &Options::default());
        chosen.or(&replaced.fold(self.1.options.clone(), without))
    }
}

impl Factory for Preset {
    fn start(&self, options: &Options) -> Result<Box<dyn Replay>, Error> {
        self.0.start(&self.options(options))
    }

    fn parse(&self, arguments: &Arguments) -> Option<Result<Entry, Error>> {
        let options = self.options(&arguments.options);
        self.0.factory.parse(&Arguments { options, ..arguments.clone() })
    }

    fn files_hold_start(&self) -> bool {
        self.0.factory.files_hold_start()
    }

    fn stored_position(&self) -> Option<&str> {
        self.1.position.as_deref()
    }
}

impl Listing {
    /// A game that is made at run time. `factory` gets the options that `facts` lists, with the
    /// usual texts filled in.
    pub fn new<G: Playable>(
        facts: Facts,
        factory: impl Fn(&Options) -> Result<G, Error> + Send + Sync + 'static,
    ) -> Self {
        let facts = Arc::new(facts);
        Self {
            factory: Arc::new(TypedFactory { facts: facts.clone(), make: Box::new(factory) }),
            facts,
        }
    }

    /// The same, for a game whose type depends on its options, as a small board may have a faster
    /// one. Its notation reads its positions.
    pub fn of_any(
        facts: Facts,
        factory: impl Fn(&Options) -> Result<AnyGame, Error> + Send + Sync + 'static,
    ) -> Self {
        let facts = Arc::new(facts);
        Self {
            factory: Arc::new(AnyFactory { facts: facts.clone(), make: Box::new(factory) }),
            facts,
        }
    }

    /// The listing of `G`.
    pub fn of<G: Playable>() -> Self {
        Self::new(G::facts(), G::with_options)
    }

    /// The same game, listed with other words. Its answers keep its own.
    pub fn described_as(&self, facts: Facts) -> Self {
        Self { facts: Arc::new(facts), factory: self.factory.clone() }
    }

    /// The same game, with the options and the position of `stored` where the user gives none.
    pub(super) fn preset(self, stored: Record) -> Self {
        let mut facts = Facts::clone(&self);
        for option in &mut facts.rule_options {
            let text = stored.options.text(&option.name);
            option.usual = text.map(Into::into).or(option.usual.take());
        }
        Self { facts: Arc::new(facts), factory: Arc::new(Preset(self, stored)) }
    }

    /// Where the build began, if this is the game of a database's folder.
    pub fn stored_position(&self) -> Option<&str> {
        self.factory.stored_position()
    }

    pub(super) fn factory(&self) -> &dyn Factory {
        &*self.factory
    }

    /// The game at its start, under these rules.
    pub fn start(&self, options: &Options) -> Result<Box<dyn Replay>, Error> {
        self.factory.start(options)
    }

    /// Fails for a game that has no usual start, and so needs a position.
    pub(super) fn require_start(&self) -> Result<(), Error> {
        let Some((what, example)) = &self.required_position else { return Ok(()) };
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

impl Deref for Listing {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Listing").field(&self.name).finish()
    }
}
