//! Reads a subspace's file, a block at a time. No byte is used before its checksum is checked.

use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::blocks::{self, Blocks};
use super::format::{self, BLOCK_SLOTS, Header};
use crate::limits::{Budget, Crew, Watch, lock};
use crate::model::{Error, Fault, Score};
use crate::tablebase::index::{Subspace, Verdict, Verdicts};

/// The blocks that are kept whole, for the moves of a position and of a line.
const RECENT_BLOCKS: usize = 32;
/// A search needs only who wins, so four of its scores are kept in a byte.
const SCORES_PER_BYTE: usize = 4;

type Scores = OnceLock<Box<[u8]>>;

pub(crate) struct Reader {
    pub(crate) header: Header,
    blocks: Blocks,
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
        blocks::open(path, |mut file| {
            let header = Header::read(&mut file)?;
            if header.fingerprint != fingerprint {
                return Err(Fault::OtherRules);
            } else if header.name != subspace.name {
                return Err(Fault::Misnamed(header.name));
            } else if header.slots != subspace.size {
                return Err(Fault::OtherRules);
            }
            let blocks = Blocks::new(path, file, (header.blocks(), header.data_bytes))?;
            let (recent, scores) = Default::default();
            Ok(Self { header, blocks, recent, scores })
        })
    }

    fn block(&self, number: usize) -> Result<Verdicts, Error> {
        let slots = BLOCK_SLOTS.min(self.header.slots as usize - number * BLOCK_SLOTS);
        self.blocks.read(number, |packed| format::unpack(packed, slots, self.header.is_wide))
    }

    pub(crate) fn check_blocks(&self, watch: &Watch) -> Result<(), Error> {
        self.blocks.check(watch)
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
        let high = budget.filled_table(if self.header.is_wide { slots } else { 0 }, || 0)?;
        let mut table = Verdicts { low: budget.filled_table(slots, || 0)?, high };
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
