//! Every kind of stored file, under a kill, on a full disk, and on a file system with no locks.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use crate::run::{BINARY, Run};

/// Commands that write more than 512 bytes into a file of the current folder, and its name.
const WRITERS: [(&str, &str); 5] = [
    ("tictactoe learn -s -500", "configs.txt"),
    ("morris build --rules six --up-to 6 --db .", "3-3.bmdb"),
    ("takeaway prove 201 --out loss.proof", "loss.proof"),
    ("takeaway tree 5 --out tree.svg", "tree.svg"),
    ("tictactoe learn -9 --plot curve.svg", "curve.svg"),
];

/// A write past 512 bytes kills the process.
const KILL: &str = "ulimit -c 0; ulimit -f 1;";
/// Such a write fails.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1;";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn shell(&self, script: &str) -> Output {
        Command::new("sh").args(["-c", script, BINARY]).current_dir(&self.0).output().unwrap()
    }

    /// Runs bestmove after the shell's commands in `setup`.
    fn run(&self, setup: &str, line: &str) -> Run {
        self.shell(&format!("{setup} exec \"$0\" {line}")).into()
    }

    fn kill(&self, line: &str) {
        let output = self.shell(&format!("{KILL} exec \"$0\" {line}"));
        assert!(output.status.signal().is_some(), "{line}: {output:?}");
    }

    fn names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        fs::read_dir(&self.0).unwrap().flatten().map(name).collect()
    }

    fn drafts(&self) -> Vec<String> {
        self.names().into_iter().filter(|name| name.ends_with(".part")).collect()
    }

    fn open(&self, name: &str) -> File {
        File::options().write(true).open(self.0.path().join(name)).unwrap()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }

    /// Each game in `configs.txt` went through one board with two marks.
    fn games(&self) -> u64 {
        let text = String::from_utf8(self.read("configs.txt").unwrap()).unwrap();
        let rows = text.lines().filter(|row| row.matches(['X', 'O']).count() == 2);
        let counts = rows.flat_map(|row| row.split_whitespace().skip(1).take(3));
        counts.map(|count| count.parse::<u64>().unwrap()).sum()
    }

    fn make_old(&self, name: &str) {
        self.open(name).set_modified(SystemTime::now() - Duration::from_hours(48)).unwrap();
    }
}

#[test]
fn the_next_save_clears_what_a_killed_one_left() {
    for (line, name) in WRITERS {
        let folder = Folder::new();
        folder.kill(line);
        assert_eq!(folder.drafts().len(), 1, "{line}");
        folder.run("", line).exits(0);
        assert_eq!(folder.names(), [name]);
    }
}

#[test]
fn a_kill_or_a_full_disk_leaves_the_old_file_whole() {
    for (line, name) in WRITERS {
        let folder = Folder::new();
        // A build never replaces a file.
        if !line.contains("build") {
            folder.run("", line).exits(0);
        }
        let old = folder.read(name);
        folder.kill(line);
        let stderr = folder.run(FULL_DISK, line).exits(1).stderr;
        assert!(stderr.contains(name) && stderr.contains("File too large"), "{stderr}");
        assert_eq!((folder.names().len(), folder.read(name)), (old.iter().len(), old));
    }
}

#[test]
fn a_draft_stays_while_its_writer_may_be_alive() {
    let (folder, [(one, _), .., (other, _), _]) = (Folder::new(), WRITERS);
    folder.kill(one);
    let drafts = folder.drafts();
    folder.run("", other).exits(0);
    assert_eq!(folder.drafts(), drafts, "it is new, and for another file");

    let writer = folder.open(&drafts[0]);
    writer.lock().unwrap();
    folder.make_old(&drafts[0]);
    folder.run("", one).exits(0);
    assert_eq!(folder.drafts(), drafts, "it is locked");

    writer.unlock().unwrap();
    folder.run("", other).exits(0);
    assert!(folder.drafts().is_empty());
}

#[test]
fn no_output_replaces_a_file_of_the_same_run() {
    let setup = "echo b2 a1 c3 > in.svg; mkdir sub; ln -s in.svg soft.svg; ln in.svg hard.svg; \
        ln -s new.svg dangling.svg; cp in.svg in.html; cp in.svg in.proof; cp in.svg found; \
        ln -s found found.svg; ln -s new.svg configs.txt;";
    for line in [
        "tictactoe review in.svg --plot in.svg",
        "tictactoe review --file soft.svg --plot sub/../in.svg",
        "tictactoe review in.svg --plot hard.svg",
        "tictactoe review - --plot soft.svg < in.svg",
        "tictactoe tree --depth 1 --out in.svg >> in.svg",
        "tictactoe tree --depth 1 --out found.svg",
        "tictactoe puzzles in.html --sheet ./in.html",
        "tictactoe prove in.proof --out in.proof",
        "tictactoe cluster in.svg --journal in.svg",
        "morris tree --rules in.svg --out in.svg",
        "tictactoe learn --store new.svg --plot sub/../new.svg",
        "tictactoe learn --store dangling.svg --plot new.svg",
        "tictactoe learn -s --plot new.svg",
    ] {
        let folder = Folder::new();
        assert!(folder.run(setup, line).exits(2).stderr.contains("would replace"), "{line}");
        for name in ["in.svg", "hard.svg", "in.html", "in.proof", "found"] {
            assert_eq!(folder.read(name).unwrap(), b"b2 a1 c3\n", "{line}");
        }
        assert_eq!(folder.read("new.svg"), None, "{line}");
    }
}

#[cfg(target_os = "linux")]
/// The tests may themselves run under `nohup`, so `env` sets what each signal does.
#[cfg(target_os = "linux")]
#[test]
fn sigterm_and_sighup_save_unless_they_are_ignored() {
    for (ignored, signals, status) in
        [("USR1", "TERM", 143), ("USR1", "HUP", 129), ("HUP", "HUP TERM", 143)]
    {
        let folder = Folder::new();
        let script = format!(
            "env --default-signal=HUP,TERM --ignore-signal={ignored} \
             \"$0\" tictactoe learn -s -h -999999999 > history & \
             until [ -s history ]; do sleep 0.01; done; \
             for it in {signals}; do kill -$it $!; done; wait $!"
        );
        Run::from(folder.shell(&script)).exits(status);
        assert!(folder.games() > 0, "{signals}");
    }
}

#[test]
fn a_pipe_is_written_and_not_replaced() {
    let run = Folder::new().run("ln -s /dev/stdout tree.svg;", "takeaway tree 2 --out tree.svg");
    assert!(run.exits(0).stdout.contains("</svg>"));
}

/// Stands in for the C library: no file can be locked, and each sync of a folder is told.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
const NO_LOCKS: &str = r#"
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
int flock(int file, int how) { errno = ENOSYS; return -1; }
int fsync(int file) {
    struct stat it;
    if (fstat(file, &it) == 0 && S_ISDIR(it.st_mode)) fputs("[folder synced]", stderr);
    return 0;
}
"#;

/// The folder of that library, and the shell's command that puts it in place.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn without_locks() -> (Folder, String) {
    let tools = Folder::new();
    fs::write(tools.0.path().join("mock.c"), NO_LOCKS).unwrap();
    Run::from(tools.shell("cc -shared -fPIC -o mock.so mock.c")).exits(0);
    let mock = format!("export LD_PRELOAD='{}/mock.so';", tools.0.path().display());
    (tools, mock)
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn learners_side_by_side_lose_no_game_without_locks() {
    let ((_tools, mock), folder) = (without_locks(), Folder::new());
    folder.shell(&format!(
        "{mock} for i in $(seq 16); do \"$0\" tictactoe learn -s -100 & done; wait"
    ));
    assert_eq!((folder.games(), folder.names().len()), (1600, 1));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn all_go_on_without_locks_and_sync_their_folder() {
    let (_tools, mock) = without_locks();
    let syncs = |folder: &Folder, line| {
        folder.run(&mock, line).exits(0).stderr.matches("[folder synced]").count()
    };
    for (line, name) in WRITERS.into_iter().chain([("nim cluster 1 2 --journal log", "log")]) {
        let folder = Folder::new();
        assert!(syncs(&folder, line) > 0, "{line}");
        assert_eq!(folder.names(), [name]);
    }
    assert_eq!(syncs(&Folder::new(), "morris build --rules six --up-to 6 --db new/newer"), 3);

    let (folder, (line, _)) = (Folder::new(), WRITERS[0]);
    folder.kill(line);
    syncs(&folder, line);
    assert_eq!(folder.drafts().len(), 1, "only its age can show that it is a leftover");
    folder.make_old(&folder.drafts()[0]);
    syncs(&folder, line);
    assert!(folder.drafts().is_empty());
}

/// Each limit on the size of a file kills the build at another place in its journal.
#[test]
fn a_killed_build_of_a_whole_game_goes_on() {
    let (folder, line) = (Folder::new(), "tictactoe build --db . --threads 1");
    for blocks in [1, 7, 19] {
        let output = folder.shell(&format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {line}"));
        assert!(output.status.signal().is_some(), "{output:?}");
        assert!(folder.run("", "tictactoe --db .").exits(1).stderr.contains("build it first"));
    }
    assert!(folder.run(FULL_DISK, line).exits(1).stderr.contains("game.journal"));
    folder.run("", line).exits(0);
    assert_eq!(folder.names(), ["game.bmdb"]);
    let whole = Folder::new();
    whole.run("", line).exits(0);
    assert_eq!(folder.read("game.bmdb"), whole.read("game.bmdb"));
}
