//! Links through which the binary acts as one game's command.

use std::ffi::OsString;

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, ensure};
use clap::Args;

use crate::plugin::Registry;
use crate::system::output;
use crate::system::status::Status;

const HELP: &str = "\
Installing does not make these links, because one could hide another program of its name.

Examples:
  bestmove links ~/.local/bin";

#[derive(Debug, Args)]
#[command(after_help = HELP)]
pub(crate) struct LinksArgs {
    /// The folder for the links, made if it is missing
    dir: PathBuf,
}

/// The command line with the game spelt out, if the binary was called by a link's name.
pub(crate) fn expand(registry: &Registry, mut words: Vec<OsString>) -> Vec<OsString> {
    let called = words.first().and_then(|path| Path::new(path).file_stem());
    if let Some(name) = registry.links.iter().find(|name| called == Some(name.as_ref())) {
        words.splice(..1, ["bestmove".into(), name.into()]);
    }
    words
}

/// Makes the links. A file that is in the way is never replaced, and then none is made.
pub(crate) fn run(registry: &Registry, LinksArgs { dir }: &LinksArgs) -> anyhow::Result<Status> {
    ensure!(!registry.links.is_empty(), "no game of this program has a link");
    let binary = registry.executable.clone().map_or_else(env::current_exe, Ok);
    let binary = binary.and_then(fs::canonicalize).context("cannot find this binary")?;
    let link = |name| dir.join(name).with_extension(env::consts::EXE_EXTENSION);
    let links: Vec<_> = registry.links.iter().map(link).collect();
    let is_ours = |link: &Path| fs::canonicalize(link).is_ok_and(|target| target == binary);
    for link in &links {
        let is_free = link.symlink_metadata().is_err() || is_ours(link);
        ensure!(is_free, "{} exists already; remove it, or choose another folder", link.display());
    }
    fs::create_dir_all(dir).with_context(|| format!("cannot make the folder {}", dir.display()))?;
    for link in links.iter().filter(|link| !is_ours(link)) {
        symlink(&binary, link).with_context(|| format!("cannot make {}", link.display()))?;
    }
    for link in &links {
        output::print(format_args!("{} -> {}", link.display(), binary.display()))?;
    }
    Ok(Status::Answered)
}
