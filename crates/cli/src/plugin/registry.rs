use std::fmt;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use bestmove_analysis::{Listing, Playable};
use bestmove_solver_core::query::Control;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Verb;
use crate::system::status::bad_input;

/// The games that a program offers, with their own verbs and requests. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    games: bestmove_analysis::Registry,
    /// Each with the name of its game.
    verbs: Vec<(String, Verb)>,
    endpoints: Vec<Endpoint>,
    pub(crate) links: Vec<String>,
    /// What those lead to, if not to this process's binary.
    pub(crate) executable: Option<PathBuf>,
    is_of_one_game: bool,
    /// The command that started this program, for advice that names it.
    pub(crate) program: Option<String>,
}

impl Registry {
    /// That of a program whose commands leave the game's name out, as in `kalah play`.
    pub fn of_one_game(listing: Listing) -> Self {
        Self { is_of_one_game: true, ..Self::default().with_listing(listing) }
    }

    /// The same games and `G`, which takes the place of any other of its name.
    pub fn with<G: Playable>(self) -> Self {
        self.with_listing(Listing::of::<G>())
    }

    /// The same, for a game that is made at run time.
    pub fn with_listing(mut self, listing: Listing) -> Self {
        self.verbs.retain(|(game, _)| *game != listing.name);
        Self { games: self.games.with_listing(listing), ..self }
    }

    /// Gives the `game` of this name verbs of its own. One may replace a verb of all games.
    ///
    /// # Panics
    ///
    /// If no such game has been added.
    pub fn with_verbs(mut self, game: &str, verbs: impl IntoIterator<Item = Verb>) -> Self {
        assert!(self.named(game).is_ok(), "add the game {game:?} before its verbs");
        self.verbs.extend(verbs.into_iter().map(|verb| (game.to_owned(), verb)));
        self
    }

    /// Gives these games a link: called by its name, the program is that game's command. The command
    /// `links` makes them. A name that no game has is left out.
    pub fn with_links<'a>(mut self, games: impl IntoIterator<Item = &'a str>) -> Self {
        let games = games.into_iter().filter(|game| self.games.named(game).is_ok());
        self.links.extend(games.map(str::to_owned));
        self
    }

    /// Makes the links lead to this file, for a program that an interpreter runs.
    pub fn with_executable(self, path: PathBuf) -> Self {
        Self { executable: Some(path), ..self }
    }

    /// Adds requests to the page's API. Each takes the place of any other of its path.
    pub fn with_endpoints(mut self, endpoints: impl IntoIterator<Item = Endpoint>) -> Self {
        self.endpoints.extend(endpoints);
        self
    }

    pub(crate) fn called(&self, program: &str) -> Self {
        Self { program: Some(program.to_owned()), ..self.clone() }
    }

    pub(crate) fn sole_game(&self) -> Option<&Listing> {
        if let [game] = self.games() { self.is_of_one_game.then_some(game) } else { None }
    }

    pub(crate) fn verbs_of<'a>(&'a self, game: &'a str) -> impl Iterator<Item = &'a Verb> + Clone {
        self.verbs.iter().filter(move |(owner, _)| owner == game).map(|(_, verb)| verb)
    }

    pub(crate) fn endpoint(&self, path: &str) -> Option<&Endpoint> {
        self.endpoints.iter().rfind(|it| it.path == path)
    }
}

impl From<bestmove_analysis::Registry> for Registry {
    fn from(games: bestmove_analysis::Registry) -> Self {
        Self { games, ..Self::default() }
    }
}

impl Deref for Registry {
    type Target = bestmove_analysis::Registry;

    fn deref(&self) -> &Self::Target {
        &self.games
    }
}

type Answer = dyn Fn(&[u8], &Control) -> anyhow::Result<String> + Send + Sync;

/// One more request of the page's JSON API. It is answered on a thread of its own.
#[derive(Clone)]
pub struct Endpoint {
    path: &'static str,
    pub(crate) is_post: bool,
    pub(crate) answer: Arc<Answer>,
}

impl Endpoint {
    /// A `GET` of this path.
    pub fn get<T: Serialize>(
        path: &'static str,
        answer: impl Fn() -> T + Send + Sync + 'static,
    ) -> Self {
        let answer = move |_: &[u8], _: &Control| Ok(serde_json::to_string(&answer())?);
        Self { path, is_post: false, answer: Arc::new(answer) }
    }

    /// A `POST` of JSON to this path. The `Control` is cancelled when the server stops.
    pub fn post<A: DeserializeOwned, T: Serialize>(
        path: &'static str,
        answer: impl Fn(A, &Control) -> anyhow::Result<T> + Send + Sync + 'static,
    ) -> Self {
        let answer = move |body: &[u8], quit: &Control| {
            Ok(serde_json::to_string(&answer(Self::parse(body)?, quit)?)?)
        };
        Self { path, is_post: true, answer: Arc::new(answer) }
    }

    pub(crate) fn parse<T: DeserializeOwned>(body: &[u8]) -> anyhow::Result<T> {
        serde_json::from_slice(body).map_err(|why| bad_input("the request's JSON", why))
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Endpoint").field(&self.path).finish()
    }
}
