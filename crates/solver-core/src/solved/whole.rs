//! A game that is yet to be solved whole, and how it is to be stored.

use std::fmt;
use std::path::Path;

use super::naming::{Hinted, Namer, Spelling, nameless};
use super::walk::Orbits;
use super::{FILE, SolvedGame};
use crate::engines::retrograde::Folding;
use crate::model::{Error, Evaluator, Fault, Game, Hints, Notation};
use crate::solver::Solver;
use crate::tablebase::{Catalogue, Indexed, Origin, Ranked, Subspaces};

const SAMPLED_MOVES: u64 = 20_000;

type Printer<G> = fn(&G, &<G as Game>::State) -> String;
type Parser<G> = fn(&G, &str) -> Option<<G as Game>::State>;
pub(super) type OrbitMaker<S> = Box<dyn Fn(&S) -> Option<Box<dyn Orbits<S>>> + Send + Sync>;

/// A game and a first position, from which a [`SolvedGame`] is made or opened.
///
/// A position is stored under its [`Hints::thorough_key`], or else under its text. Neither may
/// change from one run to the next.
pub struct WholeGame<G: Game> {
    pub(super) namer: Box<dyn Namer<G>>,
    pub(super) spelling: Spelling<G>,
    /// Writes the first position and reads it back.
    notation: Option<(Printer<G>, Parser<G>)>,
    pub(super) ranked: Option<Box<dyn Ranked<G::State>>>,
    pub(super) orbits: Option<OrbitMaker<G::State>>,
    pub(super) root: G::State,
    pub(super) origin: Origin,
    pub(super) threads: usize,
    pub(super) memory: usize,
}

impl<G: Game> WholeGame<G> {
    /// The game of `solver` from its start, with that solver's keys, threads and memory.
    pub fn new<H, E>(solver: Solver<G, H, E>) -> Self
    where
        G: Send + 'static,
        H: Hints<G> + Send + 'static,
        E: Evaluator<G>,
    {
        let (threads, memory) = solver.means();
        let (game, hints, _) = solver.into_parts();
        Self {
            root: game.start(),
            namer: Box::new(Hinted(game, hints)),
            spelling: Spelling { folding: Folding::ByThoroughKey, writer: None },
            notation: None,
            ranked: None,
            orbits: None,
            origin: Origin { sampled_moves: SAMPLED_MOVES, ..Origin::default() },
            threads,
            memory,
        }
    }

    /// Begins at `root`, and not at the start.
    pub fn root(self, root: G::State) -> Self {
        Self { root, ..self }
    }

    /// Stores the positions that have no key by their text. A stored game then also tells its root.
    pub fn notation(mut self) -> Self
    where
        G: Notation + 'static,
    {
        self.notation = Some((G::format_position, |game, text| game.parse_position(text).ok()));
        self.spelling.writer.get_or_insert(Box::new(G::format_position));
        self
    }

    /// Stores every position under this name, and uses no key.
    pub fn names(self, name: impl Fn(&G, &G::State) -> String + Send + Sync + 'static) -> Self {
        Self { spelling: Spelling { folding: Folding::None, writer: Some(Box::new(name)) }, ..self }
    }

    /// Stores a `title` for people, and any text that says what the `rules` are. A stored game opens
    /// only under the same text.
    pub fn rules(mut self, title: &str, rules: &str) -> Self {
        (self.origin.title, self.origin.rules) = (title.to_owned(), rules.to_owned());
        self
    }

    /// Sets how many moves are played to see that a stored game has these rules: by default 20,000.
    /// Few will do where the text of the [`rules`](Self::rules) leaves nothing out.
    pub fn spot_check(mut self, moves: u64) -> Self {
        self.origin.sampled_moves = moves;
        self
    }

    /// Offers the same game with ranks and un-moves. They are used if the ranks fit in the memory,
    /// and play seems to reach a fair part of them.
    pub fn ranks(self, game: impl Indexed<State = G::State> + Send + 'static) -> Self {
        Self { ranked: Some(Box::new(Subspaces::new(game))), ..self }
    }

    /// Lets a game that is stored by its ranks be counted an orbit at a time. `of_root` gives those
    /// of the symmetries that leave the root as it is.
    pub fn orbits(
        self,
        of_root: impl Fn(&G::State) -> Option<Box<dyn Orbits<G::State>>> + Send + Sync + 'static,
    ) -> Self {
        Self { orbits: Some(Box::new(of_root)), ..self }
    }

    /// Opens the game that is stored in `folder`, and reads no more of it than it is asked for.
    ///
    /// It fails if there is none, or one that is damaged, newer or of other rules.
    pub fn open(mut self, folder: impl AsRef<Path>) -> Result<SolvedGame<G>, Error> {
        let folder = folder.as_ref();
        let stored = self.stored_in(folder)?.ok_or_else(|| Fault::Unbuilt.in_file(folder))?;
        SolvedGame::new(self, stored)
    }

    /// The catalogue in `folder`, if there is one. From here on its root is this game's.
    pub(super) fn stored_in(&mut self, folder: &Path) -> Result<Option<Catalogue>, Error> {
        let path = folder.join(FILE);
        self.ranked.iter_mut().for_each(|ranked| ranked.set_folder(folder));
        let Some((origin, catalogue)) = Catalogue::open(&path, self.memory / 2)? else {
            return Ok(None);
        };
        let is_alike = origin.rules == self.origin.rules;
        let parse = |(_, parse): (_, Parser<G>)| parse(self.game(), &origin.root);
        if let Some(root) = self.notation.filter(|_| is_alike).and_then(parse) {
            self.root = root;
        }
        if !is_alike
            || (origin.is_ranked && self.ranked.is_none())
            || origin.signature != self.sample(origin.sampled_moves, &mut |_| Ok(()))?
        {
            return Err(self.other_than(origin).in_file(&path));
        }
        self.origin = origin;
        Ok(Some(catalogue))
    }

    /// What is wrong with a file that has this `origin`.
    pub(super) fn other_than(&self, origin: Origin) -> Fault {
        match origin.rules == self.origin.rules {
            true => Fault::OtherPlay,
            false if origin.title.is_empty() || origin.title == self.origin.title => {
                Fault::OtherRules
            }
            false => Fault::OtherGame(origin.title),
        }
    }

    /// Notes its root, and what the spot check finds from there.
    pub(super) fn sign(&mut self) -> Result<(), Error> {
        self.origin.signature = self.sample(self.origin.sampled_moves, &mut |_| Ok(()))?;
        let text = self.notation.map(|(write, _)| write(self.game(), &self.root));
        self.origin.root = text.unwrap_or_default();
        Ok(())
    }

    pub(super) fn game(&self) -> &G {
        self.namer.game()
    }

    pub(super) fn name(&self, state: &G::State) -> Result<Vec<u8>, Error> {
        self.namer.name(&self.spelling, state).ok_or_else(nameless)
    }
}

impl<G: Game> fmt::Debug for WholeGame<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WholeGame").field("title", &self.origin.title).finish_non_exhaustive()
    }
}

/// What a stored game says of itself: the texts that [`WholeGame::rules`] was given, and its root.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredRules {
    /// For people.
    pub title: String,
    /// For programs.
    pub rules: String,
    /// The position from which the others follow. It is empty without a notation.
    pub root: String,
}

impl StoredRules {
    /// Those of the game in `folder`; `None` if it holds none.
    pub fn read(folder: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let stored = Catalogue::open(&folder.as_ref().join(FILE), 0)?;
        Ok(stored.map(|(Origin { title, rules, root, .. }, _)| Self { title, rules, root }))
    }
}
