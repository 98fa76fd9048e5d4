//! The file from which a killed build goes on. `docs/database.md` has the layout.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::disk;
use crate::engines::retrograde::journal::{Entry, Journal};
use crate::model::{Error, Fault, Score};
use crate::tablebase::Origin;

/// Entries are written out once they are so many words, or so old.
const RECORD_WORDS: usize = 1 << 18;
const RECORD_TIME: Duration = Duration::from_millis(100);
/// The clock is read for one entry in so many.
const UNTIMED_ENTRIES: u32 = 64;
const NO_EXIT: Score = Score::MIN;

pub(super) struct JournalFile {
    path: PathBuf,
    file: File,
    /// The bytes that are still to be read.
    unread: u64,
    /// The record that is being read, and how far; or else the one that is being made.
    words: Vec<u32>,
    place: Option<usize>,
    entries: u32,
    written: Instant,
}

impl JournalFile {
    /// The journal at `path`, or a new one. `accept` judges whose an old one is.
    pub(super) fn open(
        path: &Path,
        origin: &Origin,
        accept: impl FnOnce(Origin) -> Result<(), Fault>,
    ) -> Result<Self, Error> {
        let open = || {
            if !path.exists() {
                let header = origin.header((0, 0));
                header.and_then(|header| disk::replace(path, &header)).map_err(Fault::Write)?;
            }
            let mut file =
                File::options().read(true).write(true).open(path).map_err(Fault::Write)?;
            accept(Origin::read(&mut file)?.0)?;
            let unread = file.metadata()?.len().saturating_sub(file.stream_position()?);
            let (path, words, written) = (path.into(), Vec::new(), Instant::now());
            Ok(Self { path, file, unread, words, place: Some(0), entries: 0, written })
        };
        open().map_err(|fault: Fault| fault.in_file(path))
    }

    pub(super) fn has_entries(&self) -> bool {
        self.unread > 0
    }

    /// Reads the next record. One that a kill has cut off is dropped, and ends the journal.
    fn read_record(&mut self) -> Result<bool, Fault> {
        let (start, mut head) = (self.file.stream_position()?, [[0; 4]; 3]);
        let damaged = || Fault::Damaged(format!("the record at byte {start}"));
        if let Some(rest) = self.unread.checked_sub(size_of_val(&head) as u64) {
            self.file.read_exact(head.as_flattened_mut())?;
            let [length, inverse, checksum] = head.map(u32::from_le_bytes);
            if length != !inverse {
                return Err(damaged());
            } else if let Some(rest) = rest.checked_sub(4 * u64::from(length)) {
                let mut bytes = vec![[0; 4]; length as usize];
                self.file.read_exact(bytes.as_flattened_mut())?;
                if checksum != checksum_at(start, bytes.as_flattened()) {
                    return Err(damaged());
                }
                (self.words, self.unread) =
                    (bytes.into_iter().map(u32::from_le_bytes).collect(), rest);
                return Ok(true);
            }
        }
        self.file.set_len(start).map_err(Fault::Write)?;
        self.file.seek(io::SeekFrom::Start(start))?;
        Ok(false)
    }

    fn write_record(&mut self) -> io::Result<()> {
        let bytes: Vec<_> = self.words.drain(..).map(u32::to_le_bytes).collect();
        let length = u32::try_from(bytes.len()).map_err(io::Error::other)?;
        let checksum = checksum_at(self.file.stream_position()?, bytes.as_flattened());
        self.written = Instant::now();
        self.file.write_all([length, !length, checksum].map(u32::to_le_bytes).as_flattened())?;
        self.file.write_all(bytes.as_flattened())
    }

    /// Writes out what it still holds.
    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let has_news = self.place.is_none() && !self.words.is_empty();
        let written = if has_news { self.write_record() } else { Ok(()) };
        written.map_err(|error| Fault::Write(error).in_file(&self.path))
    }
}

/// A journal that cannot be removed does no harm.
pub(super) fn remove(path: &Path) {
    let _ = fs::remove_file(path);
}

/// It covers the record's place too, so that none can be missing or moved.
fn checksum_at(start: u64, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(start as u32);
    hasher.update(bytes);
    hasher.finalize()
}

impl Journal for JournalFile {
    fn read(&mut self) -> Result<Option<Entry<'_>>, Error> {
        if self.place == Some(self.words.len()) {
            self.words.clear();
            self.place = self.read_record().map_err(|it| it.in_file(&self.path))?.then_some(0);
        }
        let Some(place) = self.place else { return Ok(None) };
        let mut words = &self.words[place..];
        let mut entry = || {
            let &[exit, count, firsts] = words.split_off(..3)?.first_chunk()?;
            let edges = words.split_off(..if firsts % 2 == 1 { count as usize } else { 0 })?;
            let exit = Some(exit as Score).filter(|&exit| exit != NO_EXIT);
            Some(Entry {
                exit,
                count: count as usize,
                edges,
                firsts: words.split_off(..firsts as usize / 2)?,
            })
        };
        let entry = entry().ok_or_else(|| self.misfit())?;
        self.place = Some(self.words.len() - words.len());
        Ok(Some(entry))
    }

    fn write(&mut self, &Entry { exit, count, edges, firsts }: &Entry<'_>) -> Result<(), Error> {
        let firsts_and_flag = 2 * firsts.len() as u32 + u32::from(!edges.is_empty());
        self.words.extend([exit.unwrap_or(NO_EXIT) as u32, count as u32, firsts_and_flag]);
        self.words.extend_from_slice(edges);
        self.words.extend_from_slice(firsts);
        self.entries = (self.entries + 1) % UNTIMED_ENTRIES;
        let is_due = self.entries == 0 && self.written.elapsed() >= RECORD_TIME;
        if is_due || self.words.len() >= RECORD_WORDS { self.flush() } else { Ok(()) }
    }

    fn misfit(&self) -> Error {
        Fault::Wrong("the game's moves are not those that it records".into()).in_file(&self.path)
    }
}
