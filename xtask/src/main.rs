//! Benchmarks and training.

fn main() {}
