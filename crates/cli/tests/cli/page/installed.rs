//! Finds the programs that the browser tests need.

use std::io::Write;
use std::path::PathBuf;

/// The first of these programs on the PATH. If there is none, it says that the test is left out.
pub(super) fn installed(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let paths = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    let mut paths = paths.map(|path| path.with_extension(std::env::consts::EXE_EXTENSION));
    paths.find(|path| path.is_file()).or_else(|| {
        let test = std::thread::current().name().unwrap_or("a browser test").to_owned();
        // The test harness would hide what `eprintln!` writes.
        let note = format!("left out: {test}, as {} is not on the PATH\n", names[0]);
        std::io::stderr().write_all(note.as_bytes()).unwrap();
        None
    })
}
