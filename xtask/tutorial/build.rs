//! Joins the tutorial's Rust blocks into a program.

use std::path::Path;
use std::{env, fs};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

fn main() -> std::io::Result<()> {
    let program: String =
        TUTORIAL.split("```").filter_map(|it| it.strip_prefix("rust\n")).collect();
    let folder = env::var_os("OUT_DIR").expect("cargo names the folder");
    fs::write(Path::new(&folder).join("tutorial.rs"), program)
}
