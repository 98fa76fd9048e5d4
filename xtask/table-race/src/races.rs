//! Hits, misses, inserts, growth and the memo's mix, for one game at one size.

use anyhow::{Result, ensure};
use bestmove_hashtable::DefaultHashBuilder;
use bestmove_solver_core::Game;

use crate::clock;
use crate::heap::{bytes_in_proc, on_huge_pages};
use crate::memo::{fill, record};
use crate::row::Row;
use crate::tables::{Ours, Rival, Side};

/// The most keys that one pass of hits or misses looks up.
const MOST_LOOK_UPS: usize = 2_000_000;
/// How often a filled table is read.
const PASSES: usize = 3;

const RACES: [&str; 5] = ["inserts", "growth", "hits", "misses", "mix"];

/// What both sides are given.
struct Course<'a, G: Game> {
    game: &'a G,
    hasher: DefaultHashBuilder,
    stored: &'a [(G::State, u64)],
    /// An even sample of `stored`, and the sum of its values.
    present: (Vec<G::State>, u64),
    /// What the solver would have stored next.
    absent: Vec<G::State>,
}

/// One side's seconds for an operation of each race, and its bytes in all and on huge pages.
struct Lap {
    seconds: [f64; RACES.len()],
    bytes: usize,
    huge_bytes: usize,
}

fn timed<T>(operations: usize, work: impl FnOnce() -> T) -> (f64, T) {
    let (seconds, result) = clock::timed(work);
    (seconds / operations as f64, result)
}

#[inline(never)]
fn insert_all<K: Clone>(side: &mut impl Side<K>, entries: &[(K, u64)]) {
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

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn time_look_ups<K>(side: &impl Side<K>, keys: &[K], expected: (usize, u64)) -> Result<f64> {
    let pass = |_| {
        let (seconds, found) = timed(keys.len(), || look_up(side, keys));
        ensure!(found == expected, "the count and sum found are {found:?}, not {expected:?}");
        Ok(seconds)
    };
    (0..PASSES).map(pass).collect::<Result<_>>().map(median)
}

impl<G: Game> Course<'_, G> {
    fn lap<S: Side<G::State>>(&self) -> Result<Lap> {
        let (entries, (present, sum)) = (self.stored.len(), &self.present);
        let presized = || S::presized(entries, self.hasher.clone());
        let huge_bytes = || bytes_in_proc("smaps_rollup", "AnonHugePages").unwrap_or(0);

        let huge_before = huge_bytes();
        let (inserts, side) = timed(entries, || {
            let mut side = presized();
            insert_all(&mut side, self.stored);
            side
        });
        let hits = time_look_ups(&side, present, (present.len(), *sum))?;
        let misses = time_look_ups(&side, &self.absent, (0, 0))?;
        let (bytes, huge_bytes) = (side.bytes(), huge_bytes().saturating_sub(huge_before));
        drop(side);

        let (growth, side) = timed(entries, || {
            let mut side = S::presized(0, self.hasher.clone());
            on_huge_pages(|| insert_all(&mut side, self.stored));
            side
        });
        ensure!(look_up(&side, present) == (present.len(), *sum), "growing changed the values");
        drop(side);

        let (mix, side) = timed(entries, || fill(self.game, presized(), entries, |_, _| {}));
        ensure!(look_up(&side?, present) == (present.len(), *sum), "the search changed its values");
        Ok(Lap { seconds: [inserts, growth, hits, misses, mix], bytes, huge_bytes })
    }
}

/// The sides take turns for so many `laps`, and each one's median counts. `game` makes a game with
/// at least the positions that it is asked for.
pub(crate) fn run<G: Game>(
    name: &str,
    entries: usize,
    laps: usize,
    game: impl Fn(usize) -> G,
) -> Result<Vec<Row>> {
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

    let mut results = Vec::new();
    for _ in 0..laps {
        course.hasher = DefaultHashBuilder::default();
        let [ours, rival] = [course.lap::<Ours<_>>()?, course.lap::<Rival<_>>()?];
        ensure!(
            ours.huge_bytes.abs_diff(rival.huge_bytes) <= ours.bytes / 10 + (8 << 20),
            "the kernel gave one side more huge pages: {} bytes against {}",
            ours.huge_bytes,
            rival.huge_bytes
        );
        results.push([ours, rival]);
    }
    let row = |(race, title): (usize, &str)| {
        let times = |side: usize| results.iter().map(move |lap| lap[side].seconds[race]);
        Row::Race {
            name: format!("{name}/{entries}/{title}"),
            seconds: [0, 1].map(|side| median(times(side).collect())),
            entry_bytes: [0, 1].map(|side| results[0][side].bytes as f64 / entries as f64),
        }
    };
    Ok((0..RACES.len()).zip(RACES).map(row).collect())
}
