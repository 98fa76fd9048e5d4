//! Reads a subspace's file, a block at a time. No byte is used before its checksum is checked.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::format::{self, BLOCK_SLOTS, ENTRY_BYTES, Header};
use crate::limits::{Budget, Crew, Watch, lock};
use crate::model::{Error, Fault, Score};
use crate::tablebase::index::{Subspace, Verdict, Verdicts};

/// The blocks that are kept whole, for the moves of a position and of a line.
const RECENT_BLOCKS: usize = 32;
/// No block packs to more than this.
const MOST_PACKED_BYTES: u64 = 4 * BLOCK_SLOTS as u64;
/// A search needs only who wins, so four of its scores are kept in a byte.
const SCORES_PER_BYTE: usize = 4;

type Scores = OnceLock<Box<[u8]>>;

pub(crate) struct Reader {
    path: PathBuf,
    file: Mutex<File>,
    pub(crate) header: Header,
    entries_start: u64,
    recent: [Mutex<Option<(usize, Verdicts)>>; RECENT_BLOCKS],
    scores: OnceLock<Box<[Scores]>>,
}

impl Reader {
    /// `None` if there is no such file.
    pub(crate) fn open(
        path: &Path,
        subspace: &Subspace,
        fingerprint: &[u8],
    ) -> Result<Option<Self>, Error> {
        let opened = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(Fault::Read),
        };
        let reader = opened.and_then(|file| Self::check(path, file, subspace, fingerprint));
        reader.map(Some).map_err(|fault| fault.in_file(path))
    }

    fn check(
        path: &Path,
        mut file: File,
        subspace: &Subspace,
        fingerprint: &[u8],
    ) -> Result<Self, Fault> {
        let header = Header::read(&mut file)?;
        if header.fingerprint != fingerprint {
            return Err(Fault::OtherRules);
        } else if header.name != subspace.name {
            return Err(Fault::Misnamed(header.name));
        } else if header.slots != subspace.size {
            return Err(Fault::OtherRules);
        }
        let entries_start = file.stream_position()?;
        let data_start = entries_start + (header.blocks() * ENTRY_BYTES) as u64;
        match file
            .metadata()?
            .len()
            .checked_sub(data_start)
            .and_then(|data| data.checked_sub(header.data_bytes))
        {
            None => return Err(Fault::CutOff),
            Some(1..) => return Err(Fault::Damaged("its length".into())),
            Some(0) => {}
        }
        let (recent, scores) = Default::default();
        Ok(Self {
            path: path.into(),
            file: Mutex::new(file),
            header,
            entries_start,
            recent,
            scores,
        })
    }

    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(bytes)
    }

    fn block(&self, number: usize) -> Result<Verdicts, Error> {
        self.unpack(number).map_err(|fault| fault.in_file(&self.path))
    }

    /// Checks the checksum of every block, which is far quicker than unpacking them.
    pub(crate) fn check_blocks(&self, watch: &Watch) -> Result<(), Error> {
        (0..self.header.blocks()).try_for_each(|number| {
            watch.check()?;
            self.packed(number).map(drop).map_err(|fault| fault.in_file(&self.path))
        })
    }

    fn unpack(&self, number: usize) -> Result<Verdicts, Fault> {
        let slots = BLOCK_SLOTS.min(self.header.slots as usize - number * BLOCK_SLOTS);
        format::unpack(&self.packed(number)?, slots, self.header.is_wide)
            .ok_or_else(|| damaged_block(number))
    }

    /// The bytes of a block, if they have the right checksum.
    fn packed(&self, number: usize) -> Result<Vec<u8>, Fault> {
        let entry_at = |number: usize| self.entries_start + (number * ENTRY_BYTES) as u64;
        // The entry before says where this block starts. The first block has none, and starts at 0.
        let mut entries = [[0; ENTRY_BYTES]; 2];
        let present = &mut entries[usize::from(number == 0)..];
        self.read_at(entry_at(number.saturating_sub(1)), present.as_flattened_mut())?;
        let [start, end] = entries.map(|[end @ .., _, _, _, _]| u64::from_le_bytes(end));
        if start > end || end > self.header.data_bytes || end - start > MOST_PACKED_BYTES {
            return Err(damaged_block(number));
        }
        let mut packed = vec![0; (end - start) as usize];
        self.read_at(entry_at(self.header.blocks()) + start, &mut packed)?;
        if !entries[1].ends_with(&format::checksum(number, &packed).to_le_bytes()) {
            return Err(damaged_block(number));
        }
        Ok(packed)
    }

    pub(crate) fn verdict(&self, index: usize) -> Result<Verdict, Error> {
        let number = index / BLOCK_SLOTS;
        let block = match &mut *lock(&self.recent[number % RECENT_BLOCKS]) {
            Some((kept, block)) if *kept == number => block.cells().get(index % BLOCK_SLOTS),
            other => other.insert((number, self.block(number)?)).1.cells().get(index % BLOCK_SLOTS),
        };
        Ok(block)
    }

    /// The sign of the verdict. Those of the whole block are kept, while there is `room` for them.
    #[inline]
    pub(crate) fn score(&self, index: usize, room: &Room) -> Result<Score, Error> {
        let blocks =
            self.scores.get_or_init(|| (0..self.header.blocks()).map(|_| Scores::new()).collect());
        let (number, place) = (index / BLOCK_SLOTS, index % BLOCK_SLOTS);
        let scores = match blocks[number].get() {
            Some(scores) => scores,
            None if room.take(BLOCK_SLOTS / SCORES_PER_BYTE) => {
                let scores = pack_scores(&self.block(number)?);
                blocks[number].get_or_init(|| scores)
            }
            None => return self.verdict(index).map(Verdict::score),
        };
        Ok(Score::from(scores[place / SCORES_PER_BYTE] >> (place % SCORES_PER_BYTE * 2) & 3) - 1)
    }

    pub(crate) fn whole(&self, budget: &mut Budget, crew: Crew<'_>) -> Result<Verdicts, Error> {
        let slots = self.header.slots as usize;
        budget.take(slots << u8::from(self.header.is_wide))?;
        let high = if self.header.is_wide { vec![0; slots] } else { Vec::new() };
        let mut table = Verdicts { low: vec![0; slots], high };
        let mut high_blocks = table.high.chunks_mut(BLOCK_SLOTS);
        let blocks = table
            .low
            .chunks_mut(BLOCK_SLOTS)
            .map(|low| (low, high_blocks.next().unwrap_or_default()));
        let fill = |(): &mut (), (number, (low, high)): (usize, (&mut [u8], &mut [u8]))| {
            let block = self.block(number)?;
            low.copy_from_slice(&block.low);
            high.copy_from_slice(&block.high);
            Ok(())
        };
        crew.share(blocks.enumerate(), || (), fill)?;
        Ok(table)
    }
}

fn damaged_block(number: usize) -> Fault {
    Fault::Damaged(format!("block {number}"))
}

fn pack_scores(block: &Verdicts) -> Box<[u8]> {
    let mut codes = [0u8; BLOCK_SLOTS];
    // Plain loops over bytes, which become vector code.
    for (code, &low) in codes.iter_mut().zip(&block.low) {
        *code = if low == 0 { 1 } else { (!low & 1) * 2 };
    }
    for (code, &high) in codes.iter_mut().zip(&block.high) {
        *code ^= (high & 1) * 2;
    }
    let pack = |&four: &[u8; SCORES_PER_BYTE]| {
        let codes = u32::from_le_bytes(four);
        (codes | codes >> 6 | codes >> 12 | codes >> 18) as u8
    };
    codes.as_chunks().0.iter().map(pack).collect()
}

/// The memory that the readers of one database may keep scores in.
#[derive(Debug, Default)]
pub(crate) struct Room {
    limit: AtomicUsize,
    used: AtomicUsize,
}

impl Room {
    pub(crate) fn set_limit(&self, bytes: usize) {
        self.limit.store(bytes, Relaxed);
    }

    pub(crate) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    fn take(&self, bytes: usize) -> bool {
        let limit = self.limit.load(Relaxed);
        self.used
            .fetch_update(Relaxed, Relaxed, |used| Some(used + bytes).filter(|&all| all <= limit))
            .is_ok()
    }
}
