//! What the verbs share that are about a whole game: its rules, its database and its solving.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use bestmove_analysis::database::stored_game;
use bestmove_analysis::words::count;
use bestmove_analysis::{Budget, Effort, Listing, Options, Playable, Replay, outgrown};
use bestmove_games::morris::Morris;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::tablebase::Indexed;
use bestmove_solver_core::{Error, Game, Query};
use clap::Args;

use crate::args::options::EncodingArg;
use crate::system::{output, progress};

/// The options of the game, beside its preset or file.
#[derive(Debug, Args)]
pub(super) struct Variant {
    /// Bar the centre on the game's first move
    #[arg(long)]
    bar_center: bool,
    /// The database's folder, where lines capture [default: in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    pub(super) db: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
}

impl Variant {
    fn options(&self, rules: &Path) -> Options {
        let mut options = Options::default().with_path("rules", Some(rules.into()));
        options = options.with("bar_center", self.bar_center).with_path("db", self.db.clone());
        options.encoding = self.encoding.get();
        options
    }

    /// The game of a preset or a rules file, which the user gave as `argument`.
    pub(super) fn of(&self, argument: &str, rules: &Path) -> anyhow::Result<Morris> {
        let as_typed = |name: String| match &*name {
            "rules" => argument.to_owned(),
            _ => format!("--{}", name.replace('_', "-")),
        };
        Ok(Morris::with_options(&self.options(rules)).map_err(|error| error.blaming(as_typed))?)
    }
}

/// The rules of a verb that takes no position.
#[derive(Debug, Args)]
pub(crate) struct WholeGame {
    /// The same as --rules
    #[arg(value_name = "RULES", conflicts_with = "rules")]
    bare_rules: Option<PathBuf>,
    /// A preset or a rules file [default: those that --db holds, or else nodiag]
    #[arg(long)]
    rules: Option<PathBuf>,
    #[command(flatten)]
    pub(super) variant: Variant,
}

impl WholeGame {
    /// The preset or the file, and the argument that gave it.
    fn given(&self) -> (&str, &Path) {
        match (&self.bare_rules, &self.rules) {
            (Some(rules), _) => ("rules", rules),
            (_, Some(rules)) => ("--rules", rules),
            _ => ("--rules", Path::new(self.stored_preset().unwrap_or("nodiag"))),
        }
    }

    pub(super) fn game(&self) -> anyhow::Result<Morris> {
        let (argument, rules) = self.given();
        self.variant.of(argument, rules)
    }

    /// The start of a game without captures, for the verbs that all games have.
    pub(super) fn replay(&self, listing: &Listing) -> anyhow::Result<Box<dyn Replay>> {
        if let Some(rules) = self.bare_rules.as_ref().or(self.rules.as_ref()) {
            return Ok(listing.start(&self.variant.options(rules))?);
        }
        let Variant { bar_center, db, .. } = &self.variant;
        let stored = db.as_deref().map(stored_game).transpose()?.flatten();
        let stored = stored.filter(|it| it.game == listing.name).map(|it| it.options);
        let options = stored.unwrap_or_default().with_path(Options::DATABASE, db.clone());
        Ok(listing.start(&if *bar_center { options.with("bar_center", true) } else { options })?)
    }

    /// The preset that some file in `--db` was built for.
    fn stored_preset(&self) -> Option<&'static str> {
        let folder = self.variant.db.as_ref()?;
        Morris::preset_names().find(|name| {
            Morris::preset(name).is_ok_and(|game| {
                let database = game.stored_in(folder).database();
                let mut subspaces = 0..database.game().subspaces().len();
                subspaces.any(|subspace| matches!(database.census(subspace), Ok(Some(_))))
            })
        })
    }
}

/// Runs a job that solves all of `game`, and shows its progress. After Ctrl-C it says how far the
/// job came, and gives `None`.
pub(super) fn solve_whole<T>(
    game: &Morris,
    budget: Budget,
    control: &Control,
    job: impl FnOnce(&Query) -> Result<T, Error>,
) -> anyhow::Result<Option<T>> {
    let describe = || count(control.progress().nodes, "position");
    match progress::show(
        || progress::effort(control),
        || job(&Query::new().line_limit(0).control(control)),
    ) {
        Ok(result) => Ok(Some(result)),
        Err(Error::Cancelled) => {
            output::note(format_args!("Interrupted after {}.", describe()));
            Ok(None)
        }
        Err(Error::Memory) => {
            let cause = match game.why_too_large() {
                Some(cause) => format!("{cause}: {}", outgrown(game, &game.start(), budget)),
                None => budget.exceeded().to_string(),
            };
            let has_begun = control.progress().nodes > 0;
            let reach = has_begun.then(|| format!(". It stopped after {}", describe()));
            Err(anyhow!("{cause}{}", reach.unwrap_or_default()))
        }
        Err(error @ Error::Unsolved) if let Some(storage) = game.storage() => {
            Err(anyhow!("{error}: {}", storage.advice(&game.start())))
        }
        Err(error) => Err(error.into()),
    }
}
