//! The start of every file, and the bytes of a subspace's. `docs/database.md` has the layout.

use std::cell::RefCell;
use std::io::{self, Read};

use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::{CParameter, get_frame_content_size};

use crate::model::{Fault, Tally};
use crate::tablebase::index::{Cells, Census, Verdicts};

const MAGIC: [u8; 8] = *b"bestmvdb";
/// The version of a subspace's file, and that of a whole game's, which came later.
const RANKED: u32 = 1;
pub(super) const NAMED: u32 = 2;
/// The magic, the version and the length of the header's fields.
const PREAMBLE_BYTES: usize = 16;
/// Far above any real header, so that a damaged length asks for no memory.
const MOST_HEADER_BYTES: usize = 1 << 20;
pub(super) const BLOCK_SLOTS: usize = 1 << 14;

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

    pub(super) fn to_bytes(&self) -> io::Result<Vec<u8>> {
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
        seal(RANKED, &fields)
    }

    pub(super) fn read(file: &mut impl Read) -> Result<Self, Fault> {
        unseal(file, RANKED, Self::from_fields)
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

/// A header: its `fields`, between the preamble and a checksum.
pub(super) fn seal(version: u32, fields: &[u8]) -> io::Result<Vec<u8>> {
    if fields.len() > MOST_HEADER_BYTES {
        return Err(io::Error::other("the rules and the first position take over 1 MiB"));
    }
    let length = (fields.len() as u32).to_le_bytes();
    let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &length, fields].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

/// What `parse` makes of the fields of a header, which must have the `wanted` version.
pub(super) fn unseal<T>(
    file: &mut impl Read,
    wanted: u32,
    parse: impl FnOnce(&[u8]) -> Option<T>,
) -> Result<T, Fault> {
    let damaged = || Fault::Damaged("its header".into());
    let mut bytes = Vec::new();
    file.take(PREAMBLE_BYTES as u64).read_to_end(&mut bytes)?;
    if !bytes.iter().zip(MAGIC).all(|(&found, magic)| found == magic) {
        return Err(Fault::Foreign);
    }
    let &[_, _, version, length] = bytes.as_chunks::<4>().0 else { return Err(Fault::CutOff) };
    let (version, length) = (u32::from_le_bytes(version), u32::from_le_bytes(length) as usize);
    if version > wanted {
        return Err(Fault::Newer(version));
    } else if length > MOST_HEADER_BYTES {
        return Err(damaged());
    }
    bytes.resize(PREAMBLE_BYTES + length + 4, 0);
    file.read_exact(&mut bytes[PREAMBLE_BYTES..])?;
    let (checked, checksum) = bytes.split_at(PREAMBLE_BYTES + length);
    if crc32fast::hash(checked).to_le_bytes() != checksum {
        return Err(damaged());
    } else if version != wanted {
        return Err(Fault::OtherRules);
    }
    parse(&checked[PREAMBLE_BYTES..]).ok_or_else(damaged)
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

pub(super) fn decompress(packed: &[u8]) -> Option<Vec<u8>> {
    thread_local! {
        static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
    }
    let bytes = get_frame_content_size(packed).ok()??.try_into().ok()?;
    let mut unpacked = Vec::new();
    unpacked.try_reserve_exact(bytes).ok()?;
    DECOMPRESSOR.with_borrow_mut(|it| it.decompress_to_buffer(packed, &mut unpacked)).ok()?;
    Some(unpacked)
}

/// The block of so many `slots` that was packed into these bytes.
pub(super) fn unpack(packed: &[u8], slots: usize, is_wide: bool) -> Option<Verdicts> {
    let mut low = decompress(packed).filter(|low| low.len() == slots << u8::from(is_wide))?;
    Some(Verdicts { high: low.split_off(slots), low })
}
