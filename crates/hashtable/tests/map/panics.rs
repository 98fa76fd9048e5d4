//! A panic at each call of a key's `Hash`, `Eq` or `Clone` in turn. The map must keep its entries,
//! and drop each of them exactly once.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use bestmove_hashtable::Map;

use crate::Masked;

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Hash,
    Eq,
    Clone,
}

/// Panics at one call, once so many like it have passed.
struct Fuse(Call, Cell<Option<usize>>);

impl Fuse {
    fn burn(&self, call: Call) {
        if let Some(left) = self.1.get().filter(|_| call == self.0) {
            self.1.set(left.checked_sub(1));
            if left == 0 {
                // Unlike `panic!`, this prints nothing.
                resume_unwind(Box::new(()));
            }
        }
    }
}

/// The fuse's count of owners is the count of living keys and values. The box lets Valgrind see
/// one that is dropped twice, or never.
struct Fused(Box<u64>, Rc<Fuse>);

impl Hash for Fused {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.1.burn(Call::Hash);
        hasher.write_u64(*self.0);
    }
}

impl PartialEq for Fused {
    fn eq(&self, other: &Self) -> bool {
        self.1.burn(Call::Eq);
        self.0 == other.0
    }
}

impl Eq for Fused {}

impl Clone for Fused {
    fn clone(&self) -> Self {
        self.1.burn(Call::Clone);
        Self(self.0.clone(), self.1.clone())
    }
}

/// Grows a map twice, thins it and copies it. Says whether it panicked.
fn survives(call: Call, calls_before: usize) -> bool {
    let fuse = Rc::new(Fuse(call, Cell::new(Some(calls_before))));
    let fused = |number| Fused(Box::new(number), fuse.clone());
    let mut map = Map::<_, _, BuildHasherDefault<Masked<7>>>::default();
    let mut model = BTreeSet::new();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        for number in (0..40).chain(30..35) {
            map.insert(fused(number), fused(number));
            model.insert(number);
        }
        for number in (0..40).step_by(3) {
            map.remove(&fused(number));
            model.remove(&number);
        }
        assert_eq!(map.clone().len(), model.len());
    }));

    assert_eq!(outcome.is_err(), fuse.1.take().is_none(), "only the fuse may panic");
    assert_eq!((map.len(), map.iter().count()), (model.len(), model.len()));
    assert!(model.iter().all(|&number| map.get(&fused(number)) == Some(&fused(number))));
    assert_eq!(Rc::strong_count(&fuse), 1 + 2 * model.len());
    drop(map);
    assert_eq!(Rc::strong_count(&fuse), 1);
    outcome.is_err()
}

/// How many calls there were to inject a panic into.
fn panics_survived(call: Call) -> usize {
    (0..).take_while(|&calls_before| survives(call, calls_before)).count()
}

#[test]
fn in_hash() {
    let (inserts, removals, moved_by_growth) = (45, 14, 14 + 28);
    assert_eq!(panics_survived(Call::Hash), inserts + removals + moved_by_growth);
}

#[test]
fn in_eq() {
    assert!(panics_survived(Call::Eq) > 100);
}

#[test]
fn in_clone() {
    assert_eq!(panics_survived(Call::Clone), 2 * (40 - 14));
}
