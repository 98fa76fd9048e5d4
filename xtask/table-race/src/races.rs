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

/// Each is a [`Course::heat`], and its races. The look-ups read the table that the inserts filled.
pub(crate) const HEATS: [&[&str]; 3] = [&["inserts", "hits", "misses"], &["growth"], &["mix"]];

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

/// One side's seconds for an operation of each race of a heat, and its bytes in all and on huge pages.
struct Run {
    seconds: Vec<f64>,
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
    fn heat<S: Side<G::State>>(&self, races: &[&str]) -> Result<Run> {
        let (entries, (present, sum)) = (self.stored.len(), &self.present);
        let presized = |entries| S::presized(entries, self.hasher.clone());
        let filled = |mut side| {
            insert_all(&mut side, self.stored);
            Ok(side)
        };
        let huge_bytes = || bytes_in_proc("smaps_rollup", "AnonHugePages").unwrap_or(0);

        let huge_before = huge_bytes();
        let (filling, side) = timed(entries, || match races {
            ["mix"] => fill(self.game, presized(entries), entries, |_, _| {}),
            ["growth"] => on_huge_pages(|| filled(presized(0))),
            _ => filled(presized(entries)),
        });
        let (side, all_present, mut seconds) = (side?, (present.len(), *sum), vec![filling]);
        if races.contains(&"hits") {
            seconds.push(time_look_ups(&side, present, all_present)?);
            seconds.push(time_look_ups(&side, &self.absent, (0, 0))?);
        } else {
            ensure!(look_up(&side, present) == all_present, "{races:?} stored other values");
        }
        let huge_bytes = huge_bytes().saturating_sub(huge_before);
        Ok(Run { seconds, bytes: side.bytes(), huge_bytes })
    }

    /// Ours and then the rival's, under a new seed. Whoever goes second inherits the other's freed
    /// memory, so they take turns at that too.
    fn pair(&mut self, races: &[&str], turn: usize) -> Result<[Run; 2]> {
        self.hasher = DefaultHashBuilder::default();
        let early = (turn % 2 == 1).then(|| self.heat::<Rival<_>>(races)).transpose()?;
        let ours = self.heat::<Ours<_>>(races)?;
        let rival = early.map_or_else(|| self.heat::<Rival<_>>(races), Ok)?;
        // Only a table that is filled in one piece has pages that are all its own.
        let gap = ours.huge_bytes.abs_diff(rival.huge_bytes);
        ensure!(
            !races.contains(&"hits") || gap <= ours.bytes / 10 + (8 << 20),
            "the kernel gave one side {gap} more bytes of huge pages"
        );
        Ok([ours, rival])
    }
}

/// In each of the `heats` the sides take turns for so many `runs`, and each one's median counts.
/// `game` makes a game with at least the positions that it is asked for.
pub(crate) fn run<G: Game>(
    name: &str,
    (entries, runs, heats): (usize, usize, &[&[&str]]),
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

    let mut rows = Vec::new();
    for races in heats {
        let pairs = (0..runs).map(|turn| course.pair(races, turn)).collect::<Result<Vec<_>>>()?;
        rows.extend(races.iter().enumerate().map(|(race, title)| {
            let times = |side: usize| pairs.iter().map(move |pair| pair[side].seconds[race]);
            Row::Race {
                name: format!("{name}/{entries}/{title}"),
                seconds: [0, 1].map(|side| median(times(side).collect())),
                entry_bytes: [0, 1].map(|side| pairs[0][side].bytes as f64 / entries as f64),
            }
        }));
    }
    Ok(rows)
}
