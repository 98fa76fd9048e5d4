//! Hash tables for solving games.
//!
//! - [`Map`] is a growing open-addressing map, which keeps all that it is given.
//! - [`Cache`] has a fixed size and is shared between threads. It may forget, but it compares
//!   whole keys and never shows half a write, so what it returns is what was stored.
//!   [`AnyCache`] does the same for keys of any type.
//!
//! ```
//! use bestmove_hashtable::Map;
//!
//! let mut wins = Map::new();
//! *wins.entry("b2").or_insert(0) += 1;
//! assert_eq!(wins.get("b2"), Some(&1));
//! assert_eq!(wins.stats().entries, 1);
//! ```

// For the arrays of `bestmove-solver-core`; not part of the stable API.
#[doc(hidden)]
pub mod advice;
mod cache;
mod hasher;
mod map;

pub use cache::{AnyCache, Cache, Key, fixed_hash};
pub use hasher::{DefaultHashBuilder, DefaultHasher};
pub use map::{Entry, Map, Stats};

/// A table could not get the memory that it asked for. It is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no room for a hash table of that size")]
#[non_exhaustive]
pub struct AllocError;
