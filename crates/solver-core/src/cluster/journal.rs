//! The file of finished jobs.
//!
//! Each line is a text, a tab and a checksum: first a header, and then the reports. The checksum
//! is the CRC-32 of all texts so far, so a line that is missing or moved shows too.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::job::{JobResult, Report};
use crate::disk;
use crate::model::{Game, Notation};

const MAGIC: &str = "bestmove journal ";
const VERSION: &str = "1";
/// A written record outlives its process at once. This is how often it is also forced to disk.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);
/// The time that a run which was just killed gets to let go of the file.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

/// Why a journal cannot be used. A file that is refused is left as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// The file holds something else.
    #[error("this is not a journal")]
    NotAJournal,
    /// The file has a format that this version does not know.
    #[error("this journal has format {0}, and only format {VERSION} is known")]
    Version(String),
    /// The journal is of the game and position that are named here.
    #[error("this is the journal of another position: {0}")]
    OtherPosition(String),
    /// This line, counted from 1, is damaged and is not the last.
    #[error("the journal is damaged in line {0}")]
    Damaged(usize),
    /// Another run is writing to the file.
    #[error("another run is using this journal")]
    InUse,
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A file to which the reports of one solve are appended.
#[derive(Debug)]
pub struct Journal {
    file: File,
    checksum: u32,
    synced: Instant,
    _claim: Option<disk::Claim>,
}

type ReportOf<G> = Report<<G as Game>::State, <G as Game>::Move>;

impl Journal {
    /// Opens or starts the journal of `root`, and gives the reports that it holds. A torn last
    /// record is dropped. `rules` names the game on one line, with all that its positions do not say.
    pub fn open<G: Notation>(
        path: &Path,
        game: &G,
        rules: &str,
        root: &G::State,
    ) -> Result<(Self, Vec<ReportOf<G>>), JournalError> {
        // Windows does not let a handle that appends shorten its file.
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(JournalError::NotAJournal);
        }
        let claim = lock(&file, path)?;
        let header = format!("{MAGIC}{VERSION}\t{rules}\t{}", game.format_position(root));
        let mut reader = Reader { input: BufReader::new(&file), lines: 0, bytes: 0, checksum: 0 };
        let mut reports = Vec::new();
        if reader.header(&header)? {
            while let Some(text) = reader.record()? {
                let report = Report::decode(game, &text);
                reports.push(report.map_err(|_| JournalError::Damaged(reader.lines))?);
            }
        }
        let Reader { bytes, checksum, .. } = reader;
        if bytes < file.metadata()?.len() {
            file.set_len(bytes)?;
        }
        file.seek(SeekFrom::Start(bytes))?;
        let mut journal = Self { file, checksum, synced: Instant::now(), _claim: claim };
        if bytes == 0 {
            journal.write(&header)?;
            journal.file.sync_all()?;
            disk::sync_name(&disk::follow_links(path)?);
        }
        Ok((journal, reports))
    }

    /// Adds a report, unless its job was cancelled.
    pub fn append<G: Notation>(
        &mut self,
        game: &G,
        report: &ReportOf<G>,
    ) -> Result<(), JournalError> {
        if !matches!(report.result, JobResult::Cancelled) {
            self.write(&report.encode(game))?;
        }
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.checksum = checksum_after(self.checksum, text);
        self.file.write_all(line(text, self.checksum).as_bytes())
    }
}

fn checksum_after(earlier: u32, text: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(earlier);
    hasher.update(text.as_bytes());
    hasher.finalize()
}

fn line(text: &str, checksum: u32) -> String {
    format!("{text}\t{checksum:08x}\n")
}

fn lock(file: &File, path: &Path) -> Result<Option<disk::Claim>, JournalError> {
    let started = Instant::now();
    let patience = || (started.elapsed() <= LOCK_PATIENCE).then_some(()).ok_or(JournalError::InUse);
    if disk::wait_for_lock(file, patience)? {
        return Ok(None);
    }
    Ok(Some(disk::Claim::take(&disk::follow_links(path)?, || Ok::<_, JournalError>(()))??))
}

/// Reads lines as long as they are sound, and counts those.
struct Reader<'a> {
    input: BufReader<&'a File>,
    lines: usize,
    bytes: u64,
    checksum: u32,
}

impl Reader<'_> {
    /// Reads the header, and says whether there is one. If not, the file is empty or was torn
    /// within the header that is `expected`.
    fn header(&mut self, expected: &str) -> Result<bool, JournalError> {
        let (start, whole) = (self.input.fill_buf()?, line(expected, checksum_after(0, expected)));
        if start.len() < whole.len() && whole.as_bytes().starts_with(start) {
            return Ok(false);
        }
        let rest = start.strip_prefix(MAGIC.as_bytes()).ok_or(JournalError::NotAJournal)?;
        let version: String =
            rest.iter().take_while(|it| it.is_ascii_digit()).map(|&it| char::from(it)).collect();
        if !version.is_empty() && version != VERSION {
            return Err(JournalError::Version(version));
        }
        let text = self.record()?.ok_or(JournalError::Damaged(1))?;
        if text != expected {
            let subject = text.split_once('\t').map_or("", |(_, subject)| subject);
            return Err(JournalError::OtherPosition(subject.replace('\t', ", ")));
        }
        Ok(true)
    }

    /// The next line's text, or `None` at the end of the file or at a torn last line.
    fn record(&mut self) -> Result<Option<String>, JournalError> {
        let mut bytes = Vec::new();
        self.input.read_until(b'\n', &mut bytes)?;
        let sound = str::from_utf8(&bytes).ok().filter(|it| it.ends_with('\n')).and_then(|line| {
            let (text, stored) = line.trim_end().rsplit_once('\t')?;
            let checksum = checksum_after(self.checksum, text);
            (stored == format!("{checksum:08x}")).then_some((text, checksum))
        });
        let Some((text, checksum)) = sound else {
            let is_last = self.input.fill_buf()?.is_empty();
            return if is_last { Ok(None) } else { Err(JournalError::Damaged(self.lines + 1)) };
        };
        self.lines += 1;
        self.bytes += bytes.len() as u64;
        self.checksum = checksum;
        Ok(Some(text.to_owned()))
    }
}
