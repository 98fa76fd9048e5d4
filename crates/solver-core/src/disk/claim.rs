//! What stands in for a lock on a file system that has none.
//!
//! A process makes an empty file with a name of its own, and then looks for those of others. Of two
//! that do so at once, at least one sees the other and steps back.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::folder_of;

/// Another's claim that stands for so long is not waited for.
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE_MS: u64 = 40;

/// The sole right to a path, until it is dropped.
#[derive(Debug)]
pub(crate) struct Claim(PathBuf);

impl Claim {
    /// Waits for other claims to `path`, for as long as `patience` does not fail. The inner error
    /// says that one does not go away, or that the folder takes no file.
    pub(crate) fn take<E>(
        path: &Path,
        mut patience: impl FnMut() -> Result<(), E>,
    ) -> Result<io::Result<Self>, E> {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let prefix = format!(".bestmove-{:08x}-claim-", crc32fast::hash(name));
        let mut waited_for: Option<(OsString, Instant)> = None;
        loop {
            let rival = match Self::attempt(folder_of(path), &prefix) {
                Ok(Ok(claim)) => return Ok(Ok(claim)),
                Ok(Err(rival)) => rival,
                Err(error) => return Ok(Err(error)),
            };
            waited_for.take_if(|(earlier, _)| *earlier != rival);
            let (rival, since) = waited_for.get_or_insert((rival, Instant::now()));
            if since.elapsed() > PATIENCE {
                let file = folder_of(path).join(rival);
                let cause =
                    format!("another run is using it; if none is, delete {}", file.display());
                return Ok(Err(io::Error::new(io::ErrorKind::ResourceBusy, cause)));
            }
            patience()?;
            std::thread::sleep(Duration::from_millis(1 + random() % LONGEST_PAUSE_MS));
        }
    }

    /// The claim, or else the name of a rival's.
    fn attempt(folder: &Path, prefix: &str) -> io::Result<Result<Self, OsString>> {
        let machine = this_machine();
        let process = format!("{:08x}-{}", machine.unwrap_or(0), std::process::id());
        let own = format!("{prefix}{process}-{:016x}", random());
        let is_dead = |rest: &str| {
            let process = rest.strip_prefix(&format!("{:08x}-", machine?))?.split('-').next()?;
            Path::new("/proc").join(process).try_exists().ok().map(|is_alive| !is_alive)
        };
        let rival = || -> io::Result<Option<OsString>> {
            for entry in fs::read_dir(folder)? {
                let name = entry?.file_name();
                match name.to_str().filter(|it| *it != own).and_then(|it| it.strip_prefix(prefix)) {
                    Some(rest) if is_dead(rest) == Some(true) => {
                        _ = fs::remove_file(folder.join(&name))
                    }
                    Some(_) => return Ok(Some(name)),
                    None => {}
                }
            }
            Ok(None)
        };
        if let Some(rival) = rival()? {
            return Ok(Err(rival));
        }
        File::create_new(folder.join(&own))?;
        let claim = Self(folder.join(&own));
        Ok(rival()?.map_or(Ok(claim), Err))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

fn random() -> u64 {
    RandomState::new().hash_one(std::process::id())
}

/// A number that processes share if they can see each other in Linux's `/proc`.
fn this_machine() -> Option<u32> {
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    let (processes, user) = (fs::read_link("/proc/self/ns/pid").ok()?, std::env::var_os("USER"));
    Some(crc32fast::hash(format!("{boot}{processes:?}{user:?}").as_bytes()))
}
