//! The cache's readers and writers, in the orders that the memory model allows. An
//! x86 CPU allows fewer, and so cannot show a missing fence. `.ci/loom` runs this.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use loom::model::Builder;
use loom::thread;

use super::Cache;
use super::lines::{FENCES, LEFT_OUT};

/// How often a thread is interrupted in one run, unless `LOOM_MAX_PREEMPTIONS` allows more.
const PREEMPTIONS: usize = 2;

/// So long that a line holds just one, and a new key drives the old one out.
type Key = [u64; 3];

const OLD: Key = [1, 1, 1];
const NEW: Key = [1, 2, 2];
/// Half of each, which nobody stores.
const TORN: Key = [1, 2, 1];

/// Says whether all that it saw was right.
type Scene = fn(Arc<Cache<Key>>) -> bool;

const SCENES: [(&str, Scene); 5] = [
    ("the old key has its own value", |cache| beside_a_writer(cache, |it| reads(it, OLD, 10))),
    ("the new key has its own value", |cache| beside_a_writer(cache, |it| reads(it, NEW, 20))),
    ("no torn key is found", |cache| beside_a_writer(cache, |it| it.get(TORN).is_none())),
    ("a merge is given its key's value", |cache| beside_a_writer(cache, merges_its_own)),
    ("a write is kept whole or dropped whole", two_writers_add),
];

fn reads(cache: &Cache<Key>, key: Key, value: u64) -> bool {
    cache.get(key).is_none_or(|found| found == value)
}

fn merges_its_own(cache: &Cache<Key>) -> bool {
    let mut given = None;
    cache.update(OLD, 1, |old| {
        given = old;
        10
    });
    given.is_none_or(|value| value == 10)
}

/// Runs `look` while another thread puts the new key in the place of the old.
fn beside_a_writer(cache: Arc<Cache<Key>>, look: fn(&Cache<Key>) -> bool) -> bool {
    let shared = Arc::clone(&cache);
    let looker = thread::spawn(move || look(&shared));
    cache.update(NEW, 1, |_| 20);
    let saw_right = looker.join().unwrap();
    saw_right && matches!([OLD, NEW].map(|key| cache.get(key)), [Some(10), None] | [None, Some(20)])
}

/// Each adds to the value. One may be dropped, but not both.
fn two_writers_add(cache: Arc<Cache<Key>>) -> bool {
    let add = |cache: &Cache<Key>, amount| cache.update(OLD, 1, |old| old.unwrap_or(0) + amount);
    let shared = Arc::clone(&cache);
    let other = thread::spawn(move || add(&shared, 1));
    let found_it_new = add(&cache, 2) | other.join().unwrap();
    !found_it_new && matches!(cache.get(OLD), Some(11..=13))
}

fn always_holds(scene: Scene) -> bool {
    struct Broken;
    let mut model = Builder::new();
    model.preemption_bound = model.preemption_bound.or(Some(PREEMPTIONS));
    let run = move || {
        let cache = Cache::new(0).unwrap();
        cache.update(OLD, 1, |_| 10);
        if !scene(Arc::new(cache)) {
            // Only unwinding stops loom.
            resume_unwind(Box::new(Broken));
        }
    };
    match catch_unwind(AssertUnwindSafe(|| model.check(run))) {
        Ok(()) => true,
        Err(cause) if cause.is::<Broken>() => false,
        Err(cause) => resume_unwind(cause),
    }
}

fn first_broken() -> Option<&'static str> {
    SCENES.into_iter().find(|&(_, scene)| !always_holds(scene)).map(|(promise, _)| promise)
}

#[test]
fn every_promise_holds_and_each_fence_is_needed_for_one() {
    assert_eq!(first_broken(), None);
    let fences = FENCES.take();
    assert!(!fences.is_empty());
    for fence in fences {
        LEFT_OUT.set(Some(fence));
        let broken =
            first_broken().unwrap_or_else(|| panic!("no scene needs the fence at {fence}"));
        println!("without the fence at {fence}, it is false that {broken}");
    }
}
