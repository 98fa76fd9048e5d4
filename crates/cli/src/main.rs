//! The `bestmove` command line.

fn main() {}
