use std::io;
use std::path::{Path, PathBuf};

use super::Error;

/// A file of a [`Database`](crate::tablebase::Database) that cannot be used. The message names it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct FileError {
    path: PathBuf,
    fault: Fault,
}

impl FileError {
    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

const REMEDY: &str = "delete it, and build it again";

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot be read: {0}")]
    Read(io::Error),
    #[error("cannot be written: {0}; what was finished is whole")]
    Write(io::Error),
    #[error("this is no bestmove database file")]
    Foreign,
    #[error("this is format version {0}, which takes a newer bestmove")]
    Newer(u32),
    #[error("this was built for other rules; give each set of rules its own folder")]
    OtherRules,
    #[error("this was built for other rules: {}; choose those, or another folder", .0.escape_debug())]
    OtherGame(String),
    #[error(
        "this was built for other rules, or from another position: the game's moves, keys or \
         endings differ; give each its own folder"
    )]
    OtherPlay,
    #[error(
        "this was built from a position that does not lead to this one; give it another folder"
    )]
    OtherRoot,
    #[error("no finished database is there; build it first")]
    Unbuilt,
    #[error("this holds the subspace {0}, so it was renamed; {REMEDY}")]
    Misnamed(String),
    #[error("the file is cut off; {REMEDY}")]
    CutOff,
    #[error("the file is damaged in {0}; {REMEDY}")]
    Damaged(String),
    #[error("{0}; {REMEDY}")]
    Wrong(String),
    #[error("this subspace is not stored yet")]
    Absent,
}

impl Fault {
    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error::File(FileError { path: path.to_owned(), fault: self })
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutOff,
            _ => Self::Read(error),
        }
    }
}
