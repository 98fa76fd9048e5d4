//! Hits, misses, inserts and the memo's mix, for one game at one size.

use std::hash::Hash;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use bestmove_hashtable::DefaultHashBuilder;
use bestmove_solver_core::{Game, racing};

use crate::heap::bytes_in_proc;
use crate::row::Row;
use crate::tables::{Ours, Rival, Side};

/// The most keys that one pass of hits or misses looks up.
const MOST_LOOK_UPS: usize = 2_000_000;
/// The sides take turns until they have done so much, and each one's median counts.
const ENOUGH_ENTRIES: usize = 3_000_000;

/// A table in the memo's hands. It stops the search when it holds `limit` entries.
struct Limited<S, const PREFETCHES: bool> {
    side: S,
    limit: usize,
}

impl<K, S: Side<K>, const PREFETCHES: bool> racing::Table<K> for Limited<S, PREFETCHES> {
    const PREFETCHES: bool = PREFETCHES;

    #[inline(always)]
    fn len(&self) -> usize {
        self.side.len()
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        self.side.prefetch(key);
    }

    #[inline(always)]
    fn get(&self, key: &K) -> Option<u64> {
        self.side.get(key)
    }

    #[inline(always)]
    fn insert(&mut self, key: K, value: u64) -> bool {
        self.side.insert(key, value);
        self.side.len() < self.limit
    }
}

/// The entries that the memo stores, in their order.
pub(crate) fn record<G: Game>(game: &G, entries: usize) -> Result<Vec<(G::State, u64)>> {
    struct Recorder<K>(Ours<K>, Vec<(K, u64)>, usize);

    impl<K: Clone + Eq + Hash> racing::Table<K> for Recorder<K> {
        const PREFETCHES: bool = true;

        fn len(&self) -> usize {
            self.0.len()
        }

        fn prefetch(&self, key: &K) {
            self.0.prefetch(key);
        }

        fn get(&self, key: &K) -> Option<u64> {
            self.0.get(key).copied()
        }

        fn insert(&mut self, key: K, value: u64) -> bool {
            self.0.insert(key.clone(), value);
            self.1.push((key, value));
            self.1.len() < self.2
        }
    }

    let table = Side::presized(entries, DefaultHashBuilder::default());
    let trace = racing::search(game, Recorder(table, Vec::with_capacity(entries), entries))?.1;
    ensure!(trace.len() == entries, "the game has only {} positions", trace.len());
    Ok(trace)
}

/// What one side is given.
struct Course<'a, G: Game> {
    game: &'a G,
    hasher: DefaultHashBuilder,
    stored: &'a [(G::State, u64)],
    /// An even sample of `stored`, and the sum of its values.
    present: (Vec<G::State>, u64),
    /// What the solver would have stored next.
    absent: Vec<G::State>,
}

/// The seconds for each operation, and the table's bytes in all and on huge pages.
struct Lap {
    seconds: [f64; 3],
    bytes: usize,
    huge_bytes: usize,
}

fn timed<T>(operations: usize, work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_secs_f64() / operations as f64, result)
}

#[inline(never)]
pub(crate) fn insert_all<K: Clone>(side: &mut impl Side<K>, entries: &[(K, u64)]) {
    for (key, value) in entries {
        side.insert(key.clone(), *value);
    }
}

/// How many of `keys` are there, and the sum of their values.
#[inline(never)]
fn look_up<K>(side: &impl Side<K>, keys: &[K]) -> (usize, u64) {
    let found = keys.iter().filter_map(|key| side.get(key));
    found.fold((0, 0), |(count, sum), value| (count + 1, sum.wrapping_add(value)))
}

impl<G: Game> Course<'_, G> {
    fn plain<S: Side<G::State>>(&self) -> Result<Lap> {
        let huge_bytes = || bytes_in_proc("smaps_rollup", "AnonHugePages").unwrap_or(0);
        let huge_before = huge_bytes();
        let (inserts, side) = timed(self.stored.len(), || {
            let mut side = S::presized(self.stored.len(), self.hasher.clone());
            insert_all(&mut side, self.stored);
            side
        });
        let (present, sum) = &self.present;
        let (hits, found) = timed(present.len(), || look_up(&side, present));
        ensure!(found == (present.len(), *sum), "an entry is lost or changed");
        let (misses, found) = timed(self.absent.len(), || look_up(&side, &self.absent));
        ensure!(found.0 == 0, "a key was found that was never stored");
        let huge_bytes = huge_bytes().saturating_sub(huge_before);
        Ok(Lap { seconds: [inserts, hits, misses], bytes: side.bytes(), huge_bytes })
    }

    /// The seconds for each position that the memo solves, the game's own work included.
    fn mix<S: Side<G::State>, const PREFETCHES: bool>(&self) -> Result<f64> {
        let limit = self.stored.len();
        let (seconds, table) = timed(limit, || {
            let side = S::presized(limit, self.hasher.clone());
            racing::search(self.game, Limited::<S, PREFETCHES> { side, limit })
        });
        let (side, (present, sum)) = (table?.side, &self.present);
        let agrees = side.len() == limit && look_up(&side, present) == (present.len(), *sum);
        ensure!(agrees, "the search did not repeat its values");
        Ok(seconds)
    }
}

pub(crate) fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Runs the four races. `game` must have `positions` that are at least the number it is given.
pub(crate) fn run<G: Game>(name: &str, entries: usize, game: impl Fn(usize) -> G) -> Result<()> {
    let look_ups = entries.min(MOST_LOOK_UPS);
    let trace = record(&game(entries + look_ups), entries + look_ups)?;
    let (stored, later) = trace.split_at(entries);
    let sample = stored.iter().step_by(entries / look_ups);
    let sum = sample.clone().fold(0u64, |sum, (_, value)| sum.wrapping_add(*value));
    let mut course = Course {
        game: &game(entries),
        hasher: DefaultHashBuilder::default(),
        stored,
        present: (sample.map(|(key, _)| key.clone()).collect(), sum),
        absent: later.iter().map(|(key, _)| key.clone()).collect(),
    };

    let (mut laps, mut mixes) = (Vec::new(), Vec::new());
    for _ in 0..ENOUGH_ENTRIES.div_ceil(entries) {
        course.hasher = DefaultHashBuilder::default();
        laps.push([course.plain::<Ours<_>>()?, course.plain::<Rival<_>>()?]);
        mixes.push([course.mix::<Ours<_>, true>()?, course.mix::<Rival<_>, false>()?]);
    }

    let [ours, rival] = &laps[0];
    ensure!(
        ours.huge_bytes.abs_diff(rival.huge_bytes) <= ours.bytes / 10 + (8 << 20),
        "the kernel gave huge pages to one side only: {} bytes against {}",
        ours.huge_bytes,
        rival.huge_bytes
    );
    let row = |race: &str, seconds, rival_seconds| {
        let name = format!("{name}/{entries}/{race}");
        Row { name, ours: (seconds, ours.bytes), rival: Some((rival_seconds, rival.bytes)) }.print()
    };
    for (race, title) in ["inserts", "hits", "misses"].into_iter().enumerate() {
        let of = |side: usize| median(laps.iter().map(|lap| lap[side].seconds[race]).collect());
        row(title, of(0), of(1));
    }
    let of = |side: usize| median(mixes.iter().map(|mix| mix[side]).collect());
    row("mix", of(0), of(1));
    Ok(())
}
