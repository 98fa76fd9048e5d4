//! `othello cluster` on real ranks of this machine. It needs the feature `mpi`, and MPICH.
#![cfg(target_os = "linux")]

// The program's own, for ranks that misbehave as no command can make them.
#[path = "../src/verbs/cluster/launch.rs"]
mod launch;
#[allow(dead_code)]
#[path = "../src/verbs/cluster/ranks_mpi.rs"]
mod ranks;
mod message {
    pub(crate) type Message = String;
}

use std::fs;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::unistd::Pid;
use ranks::Ranks;
use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_bestmove");
/// A position that makes some hundreds of jobs.
const MIDDLING: &str = "--size 6 --moves c2,b4,c5,d2,e4,e3,d1,c1,b1";
/// One that will not be solved.
const ENDLESS: &str = "--size 8";

/// A folder for runs of `mpiexec`, with their journal and each rank's process id.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn start(&self, ranks: usize, position: &str) -> Child {
        let script = r#"echo $$ > "$PMI_RANK.pid" && exec "$@""#;
        let mut command = Command::new("mpiexec");
        command.args(["-n", &ranks.to_string(), "sh", "-c", script, "sh", BINARY]);
        command.args("othello cluster --json --threads 1 --journal journal".split(' '));
        // MPICH ends the ranks after so many seconds, also if a failed test has left them.
        command.args(position.split(' ')).env("MPIEXEC_TIMEOUT", "300").current_dir(&self.0);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn records(&self) -> u64 {
        self.read("journal").matches('\n').count().saturating_sub(1) as u64
    }

    fn pid(&self, rank: usize) -> String {
        self.read(&format!("{rank}.pid")).trim().to_owned()
    }

    fn signal(&self, name: &str, ranks: &[usize]) {
        let pids: Vec<_> = ranks.iter().map(|&rank| self.pid(rank)).collect();
        let kill = format!("kill -{name} {}", pids.join(" "));
        // The end of one rank may have ended the next already.
        Command::new("sh").args(["-c", &kill]).output().unwrap();
    }
}

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(200), "it never came true that {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[track_caller]
fn answer(child: Child, status: i32) -> Value {
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap_or_else(|why| panic!("{why}: {output:?}"))
}

fn plain_score(position: &str) -> Value {
    let mut command = Command::new(BINARY);
    command.args(["othello", "--json", "--exact"]).args(position.split(' '));
    answer(command.stdout(Stdio::piped()).spawn().unwrap(), 0)["score"].take()
}

#[test]
fn ranks_find_the_plain_solvers_score() {
    for (ranks, position) in [(1, "--size 4"), (2, "1 -1"), (3, "--size 4x6"), (4, MIDDLING)] {
        let site = Site::new();
        let answer = answer(site.start(ranks, position), 0);
        assert_eq!((&answer["score"], &answer["workers"]), (&plain_score(position), &ranks.into()));
    }
}

#[test]
fn a_solve_goes_on_after_any_kill_with_any_number_of_ranks() {
    let site = Site::new();
    for (ranks, victims) in [(3, &[2][..]), (2, &[0]), (4, &[0, 1, 2, 3])] {
        let (before, run) = (site.records(), site.start(ranks, MIDDLING));
        wait_until("jobs were done", || site.records() >= before + 10);
        site.signal("KILL", victims);
        assert!(!run.wait_with_output().unwrap().status.success());
    }
    let records = site.records();
    let answer = answer(site.start(2, MIDDLING), 0);
    assert_eq!((&answer["score"], &answer["exact"]), (&plain_score(MIDDLING), &true.into()));
    assert_eq!(answer["jobs_resumed"], records);
    assert_eq!(answer["jobs"], site.records() - records);
}

#[test]
fn idle_ranks_sleep_and_ctrl_c_prints_what_is_known() {
    let site = Site::new();
    let run = site.start(2, ENDLESS);
    wait_until("jobs were done", || site.records() >= 5);
    site.signal("STOP", &[0]);
    // A process that spins is always runnable, however busy the machine is.
    let tasks = format!("/proc/{}/task", site.pid(1));
    let is_asleep = || {
        std::thread::sleep(Duration::from_millis(3));
        let stat = |task: fs::DirEntry| fs::read_to_string(task.path().join("stat")).unwrap();
        fs::read_dir(&tasks).unwrap().all(|task| stat(task.unwrap()).contains(") S "))
    };
    wait_until("the idle rank sleeps", || (0..20).filter(|_| is_asleep()).count() >= 15);
    site.signal("CONT", &[0]);

    site.signal("INT", &[0, 1]);
    let answer = answer(run, 130);
    assert_eq!((&answer["exact"], &answer["stopped_by"]), (&false.into(), &"interrupt".into()));
}

#[test]
fn a_refusal_ends_all_ranks_with_one_message() {
    let site = Site::new();
    answer(site.start(1, "--size 4"), 0);
    let journal = site.read("journal");
    let output = site.start(3, ENDLESS).wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), stderr.matches("another position").count()), (Some(2), 1));
    assert_eq!(site.read("journal"), journal);
}

#[test]
fn a_launch_that_mpi_does_not_connect_fails() {
    let mut command = Command::new(BINARY);
    command.args(["othello", "cluster", "--size", "4"]);
    let output =
        command.env("SLURM_PROCID", "0").env("SLURM_STEP_NUM_TASKS", "2").output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("MPI does not connect them"));
}

/// The rank of this process, if [`on_ranks`] started it.
fn own_rank() -> Option<usize> {
    std::env::var("PMI_RANK").ok()?.parse().ok()
}

/// Runs the test of this name again, on so many ranks.
fn on_ranks(ranks: usize, test: &str) -> Output {
    let mut command = Command::new("mpiexec");
    command.args(["-n", &ranks.to_string()]).arg(std::env::current_exe().unwrap());
    command.args(["--exact", test, "--nocapture"]).env("MPIEXEC_TIMEOUT", "300");
    command.output().unwrap()
}

#[test]
fn a_panic_ends_all_ranks() {
    let Some(rank) = own_rank() else {
        let output = on_ranks(2, "a_panic_ends_all_ranks");
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        return;
    };
    let ranks = Ranks::join().unwrap();
    assert_eq!(rank, 0, "the other rank panics");
    wait_until("a message came", || ranks.receive().unwrap().is_some());
}

#[test]
fn only_ranks_on_the_same_cores_divide_them() {
    let Some(rank) = own_rank() else {
        let output = on_ranks(3, "only_ranks_on_the_same_cores_divide_them");
        let passed = String::from_utf8_lossy(&output.stdout).matches("1 passed").count();
        assert!(output.status.success() && passed == 3, "{output:?}");
        return;
    };
    let allowed = sched_getaffinity(Pid::this()).unwrap();
    let cores: Vec<_> = (0..CpuSet::count()).filter(|&it| allowed.is_set(it).unwrap()).collect();
    let bound = [cores[0], cores[0], cores[cores.len() - 1]];
    let mut own = CpuSet::new();
    own.set(bound[rank]).unwrap();
    sched_setaffinity(Pid::this(), &own).unwrap();
    let ranks = Ranks::join().unwrap();
    let sharers = bound.iter().filter(|&&core| core == bound[rank]).count();
    assert_eq!((ranks.on_this_machine(), ranks.on_these_cores()), (3, sharers));
}
