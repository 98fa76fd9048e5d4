//! `Map` from outside. CI also runs these under Valgrind.

mod edges;
mod model;
mod panics;

use std::hash::{BuildHasherDefault, Hasher};

/// Keeps only the `MASK` bits of a key, so that keys collide as much as we like.
#[derive(Default)]
struct Masked<const MASK: u64>(u64);

impl<const MASK: u64> Hasher for Masked<MASK> {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().unwrap());
    }

    fn finish(&self) -> u64 {
        self.0 & MASK
    }
}

type Constant = BuildHasherDefault<Masked<0>>;
