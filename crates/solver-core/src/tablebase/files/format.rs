//! The bytes of a subspace's file. `docs/database.md` has the layout.

use std::cell::RefCell;
use std::io::{self, Read};

use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::CParameter;

use crate::model::{Fault, Tally};
use crate::tablebase::index::{Cells, Census, Verdicts};

const MAGIC: [u8; 8] = *b"bestmvdb";
const VERSION: u32 = 1;
/// The magic, the version and the length of the header's fields.
const PREAMBLE_BYTES: usize = 16;
/// Far above any real header, so that a damaged length asks for no memory.
const MOST_HEADER_BYTES: usize = 1 << 20;
pub(super) const BLOCK_SLOTS: usize = 1 << 14;
/// Where a block ends, and its checksum.
pub(super) const ENTRY_BYTES: usize = 12;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(super) slots: u64,
    /// The length of all blocks together.
    pub(super) data_bytes: u64,
    /// Whether each block has high bytes after its low ones.
    pub(super) is_wide: bool,
    pub(crate) census: Census,
    pub(super) name: String,
    pub(super) fingerprint: Vec<u8>,
}

impl Header {
    pub(super) fn blocks(&self) -> usize {
        self.slots.div_ceil(BLOCK_SLOTS as u64) as usize
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Census { tally, longest_win, longest_loss } = self.census;
        let numbers = [
            self.slots,
            self.data_bytes,
            self.is_wide.into(),
            tally.wins,
            tally.losses,
            tally.draws,
            longest_win.into(),
            longest_loss.into(),
            self.name.len() as u64,
        ];
        let fields =
            [numbers.map(u64::to_le_bytes).as_flattened(), self.name.as_bytes(), &self.fingerprint]
                .concat();
        let length = (fields.len() as u32).to_le_bytes();
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &length, &fields].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(super) fn read(file: &mut impl Read) -> Result<Self, Fault> {
        let damaged = || Fault::Damaged("its header".into());
        let mut bytes = Vec::new();
        file.take(PREAMBLE_BYTES as u64).read_to_end(&mut bytes)?;
        if !bytes.iter().zip(MAGIC).all(|(&found, magic)| found == magic) {
            return Err(Fault::Foreign);
        }
        let &[_, _, version, length] = bytes.as_chunks::<4>().0 else { return Err(Fault::CutOff) };
        let (version, length) = (u32::from_le_bytes(version), u32::from_le_bytes(length) as usize);
        if version > VERSION {
            return Err(Fault::Newer(version));
        } else if length > MOST_HEADER_BYTES {
            return Err(damaged());
        }
        bytes.resize(PREAMBLE_BYTES + length + 4, 0);
        file.read_exact(&mut bytes[PREAMBLE_BYTES..])?;
        let (checked, checksum) = bytes.split_at(PREAMBLE_BYTES + length);
        if crc32fast::hash(checked).to_le_bytes() != checksum {
            return Err(damaged());
        }
        Self::from_fields(&checked[PREAMBLE_BYTES..]).ok_or_else(damaged)
    }

    fn from_fields(fields: &[u8]) -> Option<Self> {
        let numbers: &[[u8; 8]; 9] = fields.as_chunks().0.first_chunk()?;
        let [
            slots,
            data_bytes,
            is_wide,
            wins,
            losses,
            draws,
            longest_win,
            longest_loss,
            name_bytes,
        ] = numbers.map(u64::from_le_bytes);
        let (name, fingerprint) =
            fields[size_of_val(numbers)..].split_at_checked(name_bytes.try_into().ok()?)?;
        Some(Self {
            slots,
            data_bytes,
            is_wide: is_wide != 0,
            census: Census {
                tally: Tally { wins, losses, draws },
                longest_win: longest_win.try_into().ok()?,
                longest_loss: longest_loss.try_into().ok()?,
            },
            name: String::from_utf8(name.into()).ok()?,
            fingerprint: fingerprint.into(),
        })
    }
}

/// It covers the block's number too, so that a block in the wrong place is noticed.
pub(super) fn checksum(block: usize, packed: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&(block as u64).to_le_bytes());
    hasher.update(packed);
    hasher.finalize()
}

/// Compresses blocks.
pub(super) struct Packer(Compressor<'static>);

impl Packer {
    pub(super) fn new() -> io::Result<Self> {
        let mut compressor = Compressor::new(1)?;
        // Short repeats are chance, and cost more to describe than their bytes do.
        compressor.set_parameter(CParameter::MinMatch(7))?;
        Ok(Self(compressor))
    }

    pub(super) fn pack(&mut self, cells: Cells<'_>) -> io::Result<Vec<u8>> {
        let mut packed = self.0.compress(&[cells.low, cells.high].concat())?;
        packed.shrink_to_fit();
        Ok(packed)
    }
}

/// The block of so many `slots` that was packed into these bytes.
pub(super) fn unpack(packed: &[u8], slots: usize, is_wide: bool) -> Option<Verdicts> {
    thread_local! {
        static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
    }
    let bytes = slots << u8::from(is_wide);
    let low = DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(packed, bytes));
    let mut low = low.ok().filter(|low| low.len() == bytes)?;
    Some(Verdicts { high: low.split_off(slots), low })
}
