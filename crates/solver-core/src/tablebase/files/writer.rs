//! Writes subspaces into a folder, so that a kill at any moment leaves only whole files.

use std::fs;
use std::path::Path;

use super::blocks;
use super::format::{BLOCK_SLOTS, Header, Packer};
use crate::disk::{self, LockFile};
use crate::limits::{Crew, Watch};
use crate::model::{Error, Fault};
use crate::tablebase::index::{Subspace, Tabulation};

const LOCK_FILE: &str = "build.lock";
/// Blocks that a thread packs at a time.
const BATCH: usize = 64;

/// The right to write into a folder.
pub(crate) struct FolderLock {
    _lock: LockFile,
}

impl FolderLock {
    /// Calls `on_wait` once if another build has the folder, and waits for it to end.
    pub(crate) fn take(
        folder: &Path,
        watch: &Watch,
        on_wait: impl FnOnce(),
    ) -> Result<Self, Error> {
        let unwritable = |error| Fault::Write(error).in_file(folder);
        disk::create_folder(folder).map_err(unwritable)?;
        let mut on_wait = Some(on_wait);
        let patience = || {
            on_wait.take().into_iter().for_each(|tell| tell());
            watch.check()
        };
        Ok(Self { _lock: LockFile::take(&folder.join(LOCK_FILE), patience)?.map_err(unwritable)? })
    }

    pub(crate) fn write(
        &self,
        path: &Path,
        (subspace, fingerprint): (&Subspace, &[u8]),
        Tabulation { table, census }: &Tabulation,
        crew: Crew<'_>,
    ) -> Result<(), Error> {
        let unwritable = |error| Fault::Write(error).in_file(path);
        let slots = table.low.len();
        let mut blocks = vec![Vec::new(); slots.div_ceil(BLOCK_SLOTS)];
        let pack = |(): &mut (), (batch, blocks): (usize, &mut [Vec<u8>])| {
            let mut packer = Packer::new().map_err(unwritable)?;
            for (start, block) in (batch * BATCH * BLOCK_SLOTS..).step_by(BLOCK_SLOTS).zip(blocks) {
                let cells = table.cells().slice(start..slots.min(start + BLOCK_SLOTS));
                *block = packer.pack(cells).map_err(unwritable)?;
            }
            Ok(())
        };
        crew.share(blocks.chunks_mut(BATCH).enumerate(), || (), pack)?;
        let header = Header {
            slots: subspace.size,
            data_bytes: blocks.iter().map(|block| block.len() as u64).sum(),
            is_wide: !table.high.is_empty(),
            census: *census,
            name: subspace.name.clone(),
            fingerprint: fingerprint.into(),
        };

        // What a killed build of the first release left.
        let _ = fs::remove_file(path.with_extension("part"));
        let written = header.to_bytes().and_then(|header| blocks::write(path, &header, &blocks));
        written.map_err(unwritable)
    }
}
