//! The part of a file after its header: a directory, and blocks that each have a checksum.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::disk::Replacement;
use crate::limits::{Watch, lock};
use crate::model::{Error, Fault};

/// Where a block ends, and its checksum.
const ENTRY_BYTES: u64 = 12;

/// `None` if there is no such file.
pub(crate) fn open<T>(
    path: &Path,
    read: impl FnOnce(File) -> Result<T, Fault>,
) -> Result<Option<T>, Error> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        file => file.map_err(Fault::Read).and_then(read).map(Some).map_err(|it| it.in_file(path)),
    }
}

pub(super) struct Blocks {
    pub(super) path: PathBuf,
    file: Mutex<File>,
    count: usize,
    entries_start: u64,
    data_bytes: u64,
}

impl Blocks {
    /// So many blocks, of so many bytes in all, which fill the rest of `file`.
    pub(super) fn new(
        path: &Path,
        mut file: File,
        (count, data_bytes): (usize, u64),
    ) -> Result<Self, Fault> {
        let entries_start = file.stream_position()?;
        let rest = (count as u64).saturating_mul(ENTRY_BYTES).saturating_add(data_bytes);
        match file.metadata()?.len().checked_sub(entries_start.saturating_add(rest)) {
            None => Err(Fault::CutOff),
            Some(1..) => Err(Fault::Damaged("its length".into())),
            Some(0) => {
                Ok(Self { path: path.into(), file: file.into(), count, entries_start, data_bytes })
            }
        }
    }

    /// What `unpack` makes of a block, which it sees only if the checksum is right.
    pub(super) fn read<T>(
        &self,
        number: usize,
        unpack: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        let damaged = || Fault::Damaged(format!("block {number}"));
        let packed = self.packed(number).map_err(Fault::from);
        let block =
            packed.and_then(|packed| packed.as_deref().and_then(unpack).ok_or_else(damaged));
        block.map_err(|fault| fault.in_file(&self.path))
    }

    /// Checks the checksum of every block, which is far quicker than unpacking them.
    pub(super) fn check(&self, watch: &Watch) -> Result<(), Error> {
        (0..self.count).try_for_each(|it| watch.check().and_then(|()| self.read(it, |_| Some(()))))
    }

    fn packed(&self, number: usize) -> io::Result<Option<Vec<u8>>> {
        let entry_at = |number: usize| self.entries_start + number as u64 * ENTRY_BYTES;
        // The entry before says where this block starts. The first block has none, and starts at 0.
        let mut entries = [[0; ENTRY_BYTES as usize]; 2];
        let present = &mut entries[usize::from(number == 0)..];
        self.read_at(entry_at(number.saturating_sub(1)), present.as_flattened_mut())?;
        let [start, end] = entries.map(|[end @ .., _, _, _, _]| u64::from_le_bytes(end));
        if start > end || end > self.data_bytes {
            return Ok(None);
        }
        let mut packed = vec![0; (end - start) as usize];
        self.read_at(entry_at(self.count) + start, &mut packed)?;
        Ok(entries[1].ends_with(&checksum(number, &packed).to_le_bytes()).then_some(packed))
    }

    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(bytes)
    }
}

/// It covers the block's number too, so that a block in the wrong place is noticed.
fn checksum(block: usize, packed: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&(block as u64).to_le_bytes());
    hasher.update(packed);
    hasher.finalize()
}

/// Writes a whole file in one step.
pub(super) fn write(path: &Path, header: &[u8], blocks: &[impl AsRef<[u8]>]) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 20, Replacement::begin(path)?);
    file.write_all(header)?;
    let mut end = 0;
    for (number, block) in blocks.iter().map(AsRef::as_ref).enumerate() {
        end += block.len() as u64;
        file.write_all(&end.to_le_bytes())?;
        file.write_all(&checksum(number, block).to_le_bytes())?;
    }
    blocks.iter().try_for_each(|block| file.write_all(block.as_ref()))?;
    file.into_inner()?.finish()
}
