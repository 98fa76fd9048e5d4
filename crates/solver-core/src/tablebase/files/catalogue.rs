//! The values of a game whose positions have names, and no ranks. `docs/database.md` has the layout.
//!
//! It has a block for each [`PAGE`] names, then an index of the first name in each, and then the
//! counts.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use zstd::bulk::Compressor;

use super::blocks::{self, Blocks};
use super::format::decompress;
use super::numbers::{put, take};
use super::origin::Origin;
use super::page::Page;
use crate::limits::{Budget, Watch, lock};
use crate::model::{Error, Fault, Value};
use crate::tablebase::Counts;

const PAGE: usize = 1024;
/// About what a page takes once it is unpacked.
const PAGE_BYTES: usize = 64 * PAGE;

/// A page that was needed of late, with its number.
type Recent = Mutex<Option<(usize, Page)>>;

pub(crate) struct Catalogue {
    pub(crate) names: u64,
    store: Store,
    index: OnceLock<Page>,
    recent: Vec<Recent>,
}

enum Store {
    /// All blocks but that of the counts.
    Memory(Vec<Vec<u8>>),
    File(Blocks),
}

impl Catalogue {
    /// It keeps unpacked pages in about so many bytes of `memory`.
    fn new(names: u64, store: Store, memory: usize) -> Self {
        let recent = (0..pages(names).min(memory / PAGE_BYTES).max(1)).map(|_| Recent::default());
        Self { names, store, index: OnceLock::new(), recent: recent.collect() }
    }

    /// `None` if there is no such file.
    pub(crate) fn open(path: &Path, memory: usize) -> Result<Option<(Origin, Self)>, Error> {
        blocks::open(path, |mut file| {
            let (origin, (names, data_bytes)) = Origin::read(&mut file)?;
            let blocks = Blocks::new(path, file, (pages(names) + 2, data_bytes))?;
            Ok((origin, Self::new(names, Store::File(blocks), memory)))
        })
    }

    fn read<T>(&self, number: usize, unpack: impl Fn(&[u8]) -> Option<T>) -> Result<T, Error> {
        match &self.store {
            Store::Memory(blocks) => Ok(unpack(&blocks[number]).expect("it was packed just now")),
            Store::File(blocks) => blocks.read(number, unpack),
        }
    }

    fn page(&self, number: usize) -> Result<Page, Error> {
        self.read(number, |packed| Page::from_bytes(&decompress(packed)?))
    }

    pub(crate) fn value(&self, name: &[u8]) -> Result<Option<Value>, Error> {
        let index = match self.index.get() {
            Some(index) => index,
            None => self.page(pages(self.names)).map(|it| self.index.get_or_init(|| it))?,
        };
        let number = match index.find(name) {
            Ok((_, value)) => return Ok(Some(value)),
            Err(0) => return Ok(None),
            Err(next) => next - 1,
        };
        let found = match &mut *lock(&self.recent[number % self.recent.len()]) {
            Some((kept, page)) if *kept == number => page.find(name),
            other => other.insert((number, self.page(number)?)).1.find(name),
        };
        Ok(found.ok().map(|(_, value)| value))
    }

    /// Those in its file, if the build had the means to count.
    pub(crate) fn counts(&self) -> Result<Option<Counts>, Error> {
        let Store::File(blocks) = &self.store else { return Ok(None) };
        blocks.read(pages(self.names) + 1, |mut bytes| {
            let Some(draws) = take(&mut bytes) else { return Some(None) };
            let mut counts = Counts { draws, distances: Vec::new() };
            while !bytes.is_empty() {
                counts.distances.push([take(&mut bytes)?, take(&mut bytes)?]);
            }
            Some(Some(counts))
        })
    }

    /// The error for values that the rules do not bear out, if they come from a file.
    pub(crate) fn at_odds(&self) -> Option<Error> {
        let Store::File(blocks) = &self.store else { return None };
        Some(Fault::OtherPlay.in_file(&blocks.path))
    }

    pub(crate) fn check(&self, watch: &Watch) -> Result<(), Error> {
        if let Store::File(blocks) = &self.store { blocks.check(watch) } else { Ok(()) }
    }

    pub(crate) fn write(
        &self,
        path: &Path,
        origin: &Origin,
        counts: Option<&Counts>,
    ) -> Result<(), Error> {
        let block = |number| match &self.store {
            Store::Memory(blocks) => Ok(Cow::from(&blocks[number])),
            Store::File(blocks) => blocks.read(number, |packed| Some(packed.to_vec().into())),
        };
        let mut all = (0..=pages(self.names)).map(block).collect::<Result<Vec<_>, Error>>()?;
        let mut bytes = Vec::new();
        if let Some(Counts { draws, distances }) = counts {
            [draws].into_iter().chain(distances.as_flattened()).for_each(|&it| put(&mut bytes, it));
        }
        all.push(bytes.into());
        let header = origin.header((self.names, all.iter().map(|it| it.len() as u64).sum()));
        let written = header.and_then(|header| blocks::write(path, &header, &all));
        written.map_err(|error| Fault::Write(error).in_file(path))
    }
}

fn pages(names: u64) -> usize {
    names.div_ceil(PAGE as u64) as usize
}

/// Makes a [`Catalogue`] in memory, from names that come in order.
#[derive(Default)]
pub(crate) struct Cataloguer {
    compressor: Compressor<'static>,
    blocks: Vec<Vec<u8>>,
    index: Page,
    page: Page,
    names: u64,
}

impl Cataloguer {
    pub(crate) fn add(
        &mut self,
        name: &[u8],
        value: Value,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if self.page.len() == 0 {
            self.index.push(name, value);
        }
        self.page.push(name, value);
        self.names += 1;
        if self.page.len() == PAGE { budget.take(self.turn_page()?) } else { Ok(()) }
    }

    /// Gives the bytes that the page takes.
    fn turn_page(&mut self) -> Result<usize, Error> {
        let bytes = std::mem::take(&mut self.page).to_bytes();
        // Only a lack of memory makes it fail.
        let packed = self.compressor.compress(&bytes).map_err(|_: io::Error| Error::Memory)?;
        self.blocks.push(packed.as_slice().into());
        Ok(packed.len())
    }

    pub(crate) fn finish(mut self, memory: usize) -> Result<Catalogue, Error> {
        if self.page.len() > 0 {
            self.turn_page()?;
        }
        self.page = std::mem::take(&mut self.index);
        self.turn_page()?;
        Ok(Catalogue::new(self.names, Store::Memory(self.blocks), memory))
    }
}
