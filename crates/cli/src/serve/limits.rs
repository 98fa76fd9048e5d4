//! What one request may cost. `docs/page.md` states each of these.

use std::time::Duration;

pub(super) const CONNECTIONS: usize = 256;
pub(super) const HEAD_BYTES: usize = 64 << 10;
pub(super) const BODY_BYTES: usize = 64 << 10;
/// The time in which a request's head must arrive, and again its body.
pub(super) const ARRIVAL_TIME: Duration = Duration::from_secs(10);

pub(super) const FILE_BYTES: usize = 8 << 20;
pub(super) const FILE_RECORDS: usize = 20_000;
/// Reading stops at an answer of this size, since each entry repeats its rules, or after this time.
pub(super) const FILE_ANSWER_BYTES: usize = 32 << 20;
pub(super) const FILE_TIME: Duration = Duration::from_secs(10);

pub(super) const POSITION_BYTES: usize = 1024;
pub(super) const PLIES: usize = 2000;
pub(super) const VARIATIONS: usize = 200;
/// More legal moves than this are listed only in part, and without values.
pub(super) const LISTED_MOVES: usize = 2000;

pub(super) const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(5);
pub(super) const SEARCH_TIME: Duration = Duration::from_secs(60);
pub(super) const REVIEW_TIME: Duration = Duration::from_secs(30);
pub(super) const EVIDENCE_TIME: Duration = Duration::from_secs(30);
pub(super) const PROOF_LINES: u64 = 500_000;
/// The longest that a search waits for its turn.
pub(super) const WAITING_TIME: Duration = Duration::from_secs(60);

pub(super) const QUICK_SEARCHES: usize = 8;
pub(super) const QUICK_TIME: Duration = Duration::from_millis(100);
pub(super) const QUICK_MEMORY: u64 = 16 << 20;
pub(super) const LONG_SEARCHES: usize = 4;
/// The default for all long searches together.
pub(super) const LONG_MEMORY: u64 = 1 << 30;
