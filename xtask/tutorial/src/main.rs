//! The Rust blocks of `docs/tutorial.md`, one after another.
#![allow(unused, reason = "only the tutorial's tests use its later sections")]

include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));
