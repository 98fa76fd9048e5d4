//! `othello cluster` in one process, and its journal. `tests/mpi.rs` runs several ranks.

use std::fs;
use std::path::Path;

use bestmove_games::othello::{Othello, Rules};
use bestmove_solver_core::Game;
use bestmove_solver_core::cluster::{Journal, JournalError};
use serde_json::json;

use crate::run::{fields, json, run};

/// The whole journal of 4x4 from the start, as the first version of the format has it.
const VERSION_1: &[u8] = include_bytes!("version-1.journal");

fn with_journal(position: &str, path: &Path) -> String {
    format!("othello cluster {position} --journal '{}'", path.display())
}

/// Opens the journal of 4x4, and counts its reports.
fn open(path: &Path) -> Result<usize, JournalError> {
    let game = Othello::new(Rules::Standard, 4, 4).unwrap();
    Journal::open(path, &game, "othello standard", &game.start()).map(|(_, it)| it.len())
}

/// Where the last whole line of `bytes` ends.
fn whole_lines(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)
}

#[test]
fn it_finds_what_the_plain_solver_finds() {
    let over = "--board 'XXXXXXXXXXXXXXO- X'";
    let must_pass = "--board 'OX-------------- X'";
    for position in
        ["--size 4", "--size 4x6", "0", "1 -1 0 0 0 1", "--size 4 --wld", over, must_pass]
    {
        let plain = json(&format!("othello {position}"));
        let cluster = json(&format!("othello cluster {position} --threads 2"));
        let names = "position rules over exact outcome line_complete";
        assert_eq!(fields(&cluster, names), fields(&plain, names));
        if plain["rules"] == "free" {
            assert_eq!(cluster["best_move"], plain["best_move"]);
        }
        if !position.contains("--wld") {
            assert_eq!(cluster["score"], plain["score"]);
            let line: Vec<_> = cluster["line"].as_array().unwrap().iter().collect();
            let moves: Vec<_> = line.iter().map(|mv| mv.as_str().unwrap()).collect();
            let end = json(&format!("othello {position} --moves '{}'", moves.join(" ")));
            let score = plain["score"].as_i64().unwrap() * (-1i64).pow(line.len() as u32);
            assert_eq!(fields(&end, "over score"), json!([true, score]));
        }
    }
}

#[cfg(not(feature = "mpi"))]
#[test]
fn without_mpi_it_says_how_to_get_it_and_refuses_to_be_one_of_several() {
    for (variables, status) in [
        ("", 0),
        ("PMI_RANK=0 PMI_SIZE=2", 1),
        ("PMI_RANK=1", 1),
        ("PMIX_RANK=1", 1),
        ("OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=4", 1),
        ("SLURM_PROCID=3", 1),
        ("SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4", 1),
        // A batch script, and `mpiexec -n 1` within a job.
        ("SLURM_PROCID=0 SLURM_NTASKS=4", 0),
        ("PMI_RANK=0 PMI_SIZE=1 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=4", 0),
    ] {
        let mut command = crate::run::command("othello cluster --size 4");
        command.envs(variables.split(' ').filter_map(|it| it.split_once('=')));
        let run = crate::run::pipe(command, "").exits(status);
        assert!(run.stderr.contains("--features mpi"), "{run:?}");
        assert_eq!(run.stdout.is_empty(), status == 1);
    }
}

#[test]
fn a_limit_gives_an_estimate_and_the_next_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let line = with_journal("--size 8 --time 0.3", &folder.path().join("journal"));
    let (first, second) = (json(&line), json(&line));
    assert_eq!(fields(&first, "exact outcome stopped_by"), json!([false, null, "time"]));
    assert_eq!(second["jobs_resumed"], first["jobs"]);
}

#[test]
fn a_stored_journal_answers_with_no_job_and_a_torn_one_is_completed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    fs::write(&path, VERSION_1).unwrap();
    let line = with_journal("--size 4", &path);
    assert_eq!(fields(&json(&line), "score jobs"), json!([-10, 0]));

    fs::write(&path, &VERSION_1[..VERSION_1.len() - 20]).unwrap();
    assert_eq!(fields(&json(&line), "score jobs"), json!([-10, 1]));
    assert_eq!(fields(&json(&line), "score jobs"), json!([-10, 0]));
}

#[test]
fn a_journal_cut_anywhere_keeps_its_whole_records() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    for length in 0..=VERSION_1.len() {
        fs::write(&path, &VERSION_1[..length]).unwrap();
        let reports = open(&path).unwrap();
        let lines: Vec<_> = VERSION_1.split_inclusive(|&byte| byte == b'\n').collect();
        let kept = whole_lines(&VERSION_1[..length]).max(lines[0].len());
        assert_eq!(fs::read(&path).unwrap(), VERSION_1[..kept]);
        assert_eq!(lines[..=reports].concat().len(), kept);
    }
}

#[test]
fn a_journal_changed_anywhere_before_its_last_record_is_refused_and_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let flipped = (0..whole_lines(&VERSION_1[..VERSION_1.len() - 1]) - 1).map(|at| {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 1 << (at % 8);
        bytes
    });
    let mut lines: Vec<_> = VERSION_1.split_inclusive(|&byte| byte == b'\n').collect();
    lines.remove(1);
    for bytes in flipped.chain([lines.concat()]) {
        fs::write(&path, &bytes).unwrap();
        assert!(open(&path).is_err(), "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("precious");
    let text = str::from_utf8(VERSION_1).unwrap();
    for (position, content, status, cause) in [
        ("--size 4 --moves b1", text, 2, "another position: othello standard, -----OX--XO----- X"),
        ("--board '-----OX--XO----- X' --rules free", text, 2, "another position"),
        ("--size 4", "a thesis", 2, "not a journal"),
        ("--size 4", &text.replacen("split", "spilt", 1), 1, "damaged in line 2"),
        ("--size 4", &text.replacen("journal 1", "journal 12", 1), 1, "format 12"),
    ] {
        fs::write(&path, content).unwrap();
        let stderr = run(&with_journal(position, &path)).exits(status).stderr;
        assert!(stderr.contains("precious: ") && stderr.contains(cause), "{stderr}");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn two_runs_do_not_share_a_journal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().lock().unwrap();
    assert!(matches!(open(file.path()), Err(JournalError::InUse)));
}
