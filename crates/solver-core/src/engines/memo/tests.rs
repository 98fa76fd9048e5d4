//! The walk where small games do not take it: large tables, deep paths and wide positions.

use super::*;
use crate::model::{Next, NoHints, Score};

/// Counts down by one, or by scattered leaps. Some positions have more moves than a batch holds.
struct Leaps;

const START: u32 = CACHED_ENTRIES as u32 + 50_000;

impl Game for Leaps {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        START
    }

    fn moves(&self, &left: &u32) -> impl Iterator<Item = u32> {
        let width = if left % 50 == 0 { 40 } else { left % 3 };
        let leap = move |index: u32| 1 + (left ^ index).wrapping_mul(0x9E37_79B9) % 23;
        [1].into_iter().chain((0..width).map(leap)).filter(move |&step| step <= left)
    }

    fn play(&self, left: &u32, step: u32) -> Next<u32> {
        if step == 5 { Next::Again(left - step) } else { Next::Opponent(left - step) }
    }

    fn final_score(&self, _: &u32) -> Score {
        -3
    }
}

/// Sends half of the positions to each of the memo's tables.
struct EvenKeys;

impl Hints<Leaps> for EvenKeys {
    type Key = u128;
    type Context = ();

    fn key(&self, _: &Leaps, &left: &u32) -> Option<u128> {
        (left % 2 == 0).then_some(u128::from(left) << 60)
    }
}

fn equals_counting_up(hints: impl Hints<Leaps>) {
    let mut memo = Memo::default();
    memo.fill((&Leaps, &hints), &START, usize::MAX, &Watch::default()).unwrap();
    assert!(memo.outgrows_caches());
    let mut values: Vec<Value> = Vec::new();
    for left in 0..=START {
        let children = Leaps.moves(&left).map(|step| Leaps.play(&left, step));
        let best = children
            .map(|child| values[*child.state() as usize].before_move(child.sign()))
            .max_by_key(|value| value.rank());
        values.push(best.unwrap_or(Value::at_end(Leaps.final_score(&left))));
        assert_eq!(memo.value(&Leaps, &hints, &left), values.last().copied(), "{left}");
    }
}

#[test]
fn prefetching_changes_no_value() {
    equals_counting_up(NoHints);
    equals_counting_up(EvenKeys);
}
