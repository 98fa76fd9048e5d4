//! Where a game's database lies, what it would take to build, and its check.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bestmove_solver_core::tablebase::{BuildOptions, Database, Indexed, Plan, Step};

use super::Morris;
use bestmove_analysis::Error;
use bestmove_analysis::system::cores;
use bestmove_analysis::words::{bytes, digits, roughly};

/// The game with its database in `folder`, or by default in the user's cache.
pub(super) fn stored_in(game: Morris, folder: Option<&Path>) -> Result<Morris, Error> {
    if let Some(file) = folder.filter(|path| path.exists() && !path.is_dir()) {
        let cause = format_args!("{} is a file, not a folder", file.display());
        return Err(Error::bad_input("db", cause));
    }
    let by_default = || game.has_captures().then(|| default_folder(&game)).flatten();
    Ok(match folder.map(Path::to_owned).or_else(by_default) {
        Some(folder) => game.stored_in(folder),
        None => game,
    })
}

/// Each set of rules has a folder of its own, named after their fingerprint.
fn default_folder(game: &Morris) -> Option<PathBuf> {
    let name = format!("morris-{:08x}", crc32fast::hash(&game.fingerprint()));
    Some(dirs::cache_dir()?.join("bestmove").join(name))
}

/// What a build takes, in words.
pub fn cost(game: &Morris, plan: &Plan, threads: usize) -> String {
    let seconds: f64 = plan.groups.iter().flatten().map(|&at| game.seconds_to_solve(at)).sum();
    let seconds = seconds / threads.min(cores()) as f64;
    format!(
        "{} positions: about {}, {} of memory and {} of disk",
        digits(plan.slots),
        roughly(Duration::from_secs_f64(seconds.max(1.0))),
        bytes(plan.memory),
        bytes(plan.disk)
    )
}

/// The command that stores the `wanted` subspaces, and its cost.
pub fn advice(database: &Database<Morris>, wanted: &[usize]) -> String {
    let game = database.game();
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    let (first, rules) = match game.source() {
        Some(source) => ("", quote(source)),
        None => ("with these rules saved as rules.toml, ", "rules.toml".to_owned()),
    };
    let mut command = format!("bestmove morris build --rules {rules}");
    if let Some(folder) = game.folder().filter(|&it| Some(it) != default_folder(game).as_deref()) {
        command += &format!(" --db {}", quote(&folder.to_string_lossy()));
    }
    let pieces = wanted.iter().map(|&subspace| pieces_in(game, subspace)).max();
    let built = up_to(game, pieces);
    if let Some(pieces) = pieces.filter(|_| built.len() < game.subspaces().len()) {
        command += &format!(" --up-to {pieces}");
    }
    match database.plan(&built) {
        Ok(plan) => format!("{first}`{command}` solves {}", cost(game, &plan, cores())),
        Err(error) => format!("`{command}` cannot run yet ({error})"),
    }
}

fn pieces_in(game: &Morris, subspace: usize) -> usize {
    let (mover, opponent) = game.subspace_pieces()[subspace];
    mover + opponent
}

/// The subspaces with at most so many pieces on the board.
pub fn up_to(game: &Morris, pieces: Option<usize>) -> Vec<usize> {
    let fits = |&subspace: &usize| pieces.is_none_or(|most| pieces_in(game, subspace) <= most);
    (0..game.subspaces().len()).filter(fits).collect()
}

/// [`Database::build`], compiled here so that a front end needs no copy of it.
#[inline(never)]
pub fn build(
    database: &Database<Morris>,
    subspaces: &[usize],
    options: &BuildOptions,
    tell: &mut dyn FnMut(Step),
) -> Result<(), bestmove_solver_core::Error> {
    database.build(subspaces, options, tell)
}

/// The same for [`Database::verify`].
#[inline(never)]
pub fn verify(
    database: &Database<Morris>,
    subspaces: &[usize],
    options: &BuildOptions,
    tell: &mut dyn FnMut(usize),
) -> Result<(), bestmove_solver_core::Error> {
    database.verify(subspaces, options, tell)
}
