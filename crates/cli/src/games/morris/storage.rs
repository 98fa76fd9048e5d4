//! Where a game's database lies, and what it would take to build.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bestmove_games::morris::Morris;
use bestmove_solver_core::{Database, Indexed, Plan};
use clap::Args;
use indicatif::{HumanBytes, HumanCount, HumanDuration};

use super::load;
use crate::game::CliGame;
use crate::status::bad_input;
use crate::system::threads::cores;

/// What one thread takes for a position, on the machine of `docs/benchmarks.md`.
const SECONDS_PER_SLOT: f64 = 125e-9;

#[derive(Debug, Args)]
pub(crate) struct Folder {
    /// The database's folder, where lines capture [default: in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    pub(super) db: Option<PathBuf>,
}

impl Folder {
    pub(super) fn apply(&self, game: Morris) -> anyhow::Result<Morris> {
        match &self.db {
            Some(path) if path.exists() && !path.is_dir() => {
                Err(bad_input("--db", format_args!("{} is a file, not a folder", path.display())))
            }
            Some(path) => Ok(game.stored_in(path)),
            None => Ok(with_default_folder(game)),
        }
    }
}

/// Each set of rules has a folder of its own, named after their fingerprint.
fn default_folder(game: &Morris) -> Option<PathBuf> {
    let name = format!("morris-{:08x}", crc32fast::hash(&game.fingerprint()));
    Some(dirs::cache_dir()?.join("bestmove").join(name))
}

pub(super) fn with_default_folder(game: Morris) -> Morris {
    let lacks_one = game.has_captures() && game.folder().is_none();
    match lacks_one.then(|| default_folder(&game)).flatten() {
        Some(folder) => game.stored_in(folder),
        None => game,
    }
}

/// The rules of a verb that takes no position.
#[derive(Debug, Args)]
pub(crate) struct WholeGame {
    /// The same as --rules
    #[arg(value_name = "RULES", conflicts_with = "rules")]
    bare_rules: Option<PathBuf>,
    /// A preset or a rules file [default: six or nine if --db holds it, or else nodiag]
    #[arg(long)]
    rules: Option<PathBuf>,
    /// Bar the centre on the game's first move
    #[arg(long)]
    bar_center: bool,
    #[command(flatten)]
    pub(super) folder: Folder,
}

impl WholeGame {
    pub(super) fn game(&self) -> anyhow::Result<Morris> {
        let (argument, rules) = match (&self.bare_rules, &self.rules) {
            (Some(rules), _) => ("rules", rules.as_path()),
            (_, Some(rules)) => ("--rules", rules.as_path()),
            _ => ("--rules", Path::new(self.stored_preset().unwrap_or("nodiag"))),
        };
        self.folder.apply(load(argument, rules, self.bar_center)?)
    }

    /// The preset that some file in `--db` was built for.
    fn stored_preset(&self) -> Option<&'static str> {
        let folder = self.folder.db.as_ref()?;
        Morris::preset_names().find(|name| {
            Morris::preset(name).is_ok_and(|game| {
                let database = game.stored_in(folder).database();
                let mut subspaces = 0..database.game().subspaces().len();
                subspaces.any(|subspace| matches!(database.census(subspace), Ok(Some(_))))
            })
        })
    }
}

pub(super) fn cost(plan: &Plan, threads: usize) -> String {
    let seconds = plan.slots as f64 * SECONDS_PER_SLOT / threads as f64;
    format!(
        "{} positions: about {}, {} of memory and {} of disk",
        HumanCount(plan.slots),
        HumanDuration(Duration::from_secs_f64(seconds.max(1.0))),
        HumanBytes(plan.memory),
        HumanBytes(plan.disk)
    )
}

/// The command that stores the `wanted` subspaces, and its cost.
pub(super) fn advice(database: &Database<Morris>, wanted: &[usize]) -> String {
    let game = database.game();
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    let mut command = format!("bestmove morris build --rules {}", quote(&game.rules_name()));
    if let Some(folder) = game.folder().filter(|&it| Some(it) != default_folder(game).as_deref()) {
        command += &format!(" --db {}", quote(&folder.to_string_lossy()));
    }
    let pieces = wanted.iter().map(|&subspace| pieces_in(game, subspace)).max();
    let built = up_to(game, pieces);
    if let Some(pieces) = pieces.filter(|_| built.len() < game.subspaces().len()) {
        command += &format!(" --up-to {pieces}");
    }
    match database.plan(&built) {
        Ok(plan) => format!("`{command}` solves {}", cost(&plan, cores())),
        Err(error) => format!("`{command}` cannot run yet ({error})"),
    }
}

fn pieces_in(game: &Morris, subspace: usize) -> usize {
    let (mover, opponent) = game.subspace_pieces()[subspace];
    mover + opponent
}

/// The subspaces with at most so many pieces on the board.
pub(super) fn up_to(game: &Morris, pieces: Option<usize>) -> Vec<usize> {
    let fits = |&subspace: &usize| pieces.is_none_or(|most| pieces_in(game, subspace) <= most);
    (0..game.subspaces().len()).filter(fits).collect()
}
