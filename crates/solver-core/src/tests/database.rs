//! Arrays against the graph solver, and the files that hold them.

use std::fs;
use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::conformance::{Conformance, Promise};
use crate::limits::{Control, Query};
use crate::model::{Error, Game, Next, Score};
use crate::solver::{Solver, Strategy};
use crate::tablebase::{
    Address, BuildOptions, Database, Indexed, Row, Rows, Slot, Solved, Step, Subspace, Verdict,
};

/// Positions in levels of equal size. A move stays in its level or goes one down.
#[derive(Clone, Debug)]
struct Maze {
    subspaces: Vec<Subspace>,
    width: usize,
    moves: Vec<Vec<Next<usize>>>,
    scores: Vec<Score>,
    has_rows: bool,
    flaw: Option<Promise>,
}

impl Maze {
    fn new(
        levels: usize,
        moves: Vec<Vec<Next<usize>>>,
        scores: Vec<Score>,
        has_rows: bool,
    ) -> Self {
        let width = moves.len() / levels;
        let level = |level: usize| {
            Subspace::new(
                format!("level-{level}"),
                width as u64,
                vec![level, level.saturating_sub(1)],
            )
        };
        Self {
            subspaces: (0..levels).map(level).collect(),
            width,
            moves,
            scores,
            has_rows,
            flaw: None,
        }
    }

    /// Rows need turns that alternate, and a loss at each end.
    fn random(seed: u64, has_rows: bool) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (levels, width) = (3, 40);
        let mut moves_from = |state: usize| {
            let targets = (state / width).saturating_sub(1) * width..(state / width + 1) * width;
            let count = rng.random_range(usize::from(state == levels * width - 1)..4);
            let next = |_| match rng.random_range(targets.clone()) {
                to if !has_rows && rng.random_bool(0.2) => Next::Again(to),
                to => Next::Opponent(to),
            };
            (0..count).map(next).collect()
        };
        let moves = (0..levels * width).map(&mut moves_from).collect();
        let scores =
            (0..levels * width).map(|_| if has_rows { -1 } else { rng.random_range(-1..=1) });
        Self::new(levels, moves, scores.collect(), has_rows)
    }

    /// Each position leads to the one before, so its distance is its number.
    fn corridor(length: usize, has_rows: bool) -> Self {
        let moves =
            (0..length).map(|state| state.checked_sub(1).map(Next::Opponent).into_iter().collect());
        Self::new(2, moves.collect(), vec![-1; length], has_rows)
    }

    fn all(&self) -> Vec<usize> {
        (0..self.subspaces.len()).collect()
    }

    fn build_in(&self, folder: &Path) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        Database::in_folder(self.clone(), folder).build(
            &self.all(),
            &BuildOptions::new(),
            |step| steps.push(step),
        )?;
        Ok(steps)
    }

    fn verdicts_in(&self, folder: &Path) -> Result<Vec<Option<Verdict>>, Error> {
        let database = Database::in_folder(self.clone(), folder);
        (0..self.moves.len()).map(|state| database.verdict(&state)).collect()
    }
}

impl Game for Maze {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        self.moves.len() - 1
    }
    fn moves(&self, &state: &usize) -> impl Iterator<Item = usize> {
        0..self.moves[state].len()
    }
    fn play(&self, &state: &usize, mv: usize) -> Next<usize> {
        self.moves[state][mv]
    }
    fn final_score(&self, &state: &usize) -> Score {
        self.scores[state]
    }
}

impl Indexed for Maze {
    fn subspaces(&self) -> &[Subspace] {
        &self.subspaces
    }
    fn rank(&self, &state: &usize) -> Option<Slot> {
        let state = if self.flaw == Some(Promise::Rank) { state & !1 } else { state };
        Some(Slot { subspace: state / self.width, index: (state % self.width) as u64 })
    }
    fn unrank(&self, slot: Slot) -> usize {
        slot.subspace * self.width + slot.index as usize
    }
    fn unmoves(&self, &state: &usize) -> impl Iterator<Item = usize> {
        let moves =
            (0..).zip(&self.moves).flat_map(|(from, moves)| moves.iter().map(move |to| (from, to)));
        let parents = moves.filter(move |(_, to)| *to.state() == state).map(|(from, _)| from);
        parents.skip(usize::from(self.flaw == Some(Promise::Unmove)))
    }
    fn fingerprint(&self) -> Vec<u8> {
        self.width.to_le_bytes().into()
    }
    fn rows(&self, _: &[usize]) -> Option<Box<dyn Rows + '_>> {
        self.has_rows.then(|| Box::new(self.clone()) as _)
    }
}

/// Each level is one row.
impl Rows for Maze {
    fn width(&self, _: usize) -> usize {
        self.width
    }
    fn partner(&self, subspace: usize) -> usize {
        subspace
    }
    fn open(&self, row: Row, solved: &Solved<'_>, moves: &mut [u8], exits: &mut [Verdict]) {
        for (source, nexts) in
            self.moves[row.subspace * self.width..][..self.width].iter().enumerate()
        {
            for Slot { subspace, index } in nexts.iter().filter_map(|next| self.rank(next.state()))
            {
                if subspace == row.subspace {
                    moves[source] += 1;
                } else if self.flaw != Some(Promise::Rows) {
                    let after = solved.cells(subspace, 0..self.width).get(index as usize);
                    exits[source] = exits[source].max(after.before_reply());
                }
            }
        }
    }
    fn columns(&self, _: Row, tokens: &[u32], columns: &mut Vec<u32>) {
        columns.extend(tokens);
    }
    fn unmove(&self, row: Row, tokens: &[u32], sources: &mut Vec<u32>) {
        for &token in tokens {
            let state = row.subspace * self.width + token as usize;
            let in_row = self.unmoves(&state).filter(|parent| parent / self.width == row.subspace);
            sources.extend(in_row.map(|parent| (parent % self.width) as u32));
        }
    }
    fn locate(&self, _: Row, sources: &[u32], addresses: &mut Vec<Address>) {
        addresses.extend(sources.iter().map(|&token| Address { row: 0, token }));
    }
    fn spare_columns(&self, _: Row) -> Vec<u32> {
        Vec::new()
    }
}

fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn both_array_solvers_agree_with_the_graph() {
    for seed in 0..60 {
        let maze = Maze::random(seed, seed % 2 == 0);
        let database = Database::in_memory(maze.clone());
        let job = BuildOptions::new().threads(1 + seed as usize % 3);
        database.build(&maze.all(), &job, drop).unwrap();
        database.verify(&maze.all(), &job, drop).unwrap();
        let mut arrays = Solver::new(maze.clone()).database(database);
        let mut graph = Solver::new(maze.clone()).strategy(Strategy::Retrograde);
        for state in 0..maze.moves.len() {
            let query = Query::new().all_moves(true);
            let [found, truth] =
                [&mut arrays, &mut graph].map(|solver| solver.solve_with(&state, &query).unwrap());
            assert_eq!(
                (found.score, found.plies, found.line, found.moves),
                (truth.score, truth.plies, truth.line, truth.moves),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn distances_beyond_one_byte_survive_the_files() {
    for has_rows in [false, true] {
        let (maze, folder) = (Maze::corridor(1200, has_rows), tempfile::tempdir().unwrap());
        maze.build_in(folder.path()).unwrap();
        let expected = (0..1200).map(|plies| Some(Verdict::new(plies % 2 * 2 - 1, plies as u32)));
        assert!(maze.verdicts_in(folder.path()).unwrap().into_iter().eq(expected));
    }
}

#[test]
fn no_change_to_a_file_gives_a_value() {
    let (maze, folder) = (Maze::random(1, true), tempfile::tempdir().unwrap());
    maze.build_in(folder.path()).unwrap();
    let path = folder.path().join("level-1.bmdb");
    let whole = fs::read(&path).unwrap();
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let refusal = message(maze.verdicts_in(folder.path()));
        assert!(refusal.contains("level-1.bmdb"), "{refusal}");
        refusal
    };
    for at in 0..whole.len() {
        assert!(refusal(&whole[..at]).contains("cut off"));
        for flip in [1, 0x80] {
            let mut bytes = whole.clone();
            bytes[at] ^= flip;
            refusal(&bytes);
            assert!(message(maze.build_in(folder.path())).contains("level-1.bmdb"));
        }
    }
    assert!(refusal(&[&whole[..], &[0]].concat()).contains("damaged"));
    assert!(refusal(&[&whole[..8], &[2], &whole[9..]].concat()).contains("version 2"));
    assert!(refusal(b"Dear diary, today I").contains("no bestmove database"));
    assert!(refusal(&fs::read(folder.path().join("level-0.bmdb")).unwrap()).contains("renamed"));
    assert!(
        message(maze.build_in(folder.path())).contains("renamed"),
        "a build overwrites nothing"
    );
    assert!(message(Maze::corridor(10, true).verdicts_in(folder.path())).contains("other rules"));
}

#[test]
fn verify_finds_a_wrong_value_under_a_right_checksum() {
    let (mut maze, folder) = (Maze::corridor(20, true), tempfile::tempdir().unwrap());
    maze.build_in(folder.path()).unwrap();
    maze.moves[15].push(Next::Opponent(12));
    let (database, mut passed) = (Database::in_folder(maze, folder.path()), Vec::new());
    let fault =
        message(database.verify(&[0, 1], &BuildOptions::new(), |subspace| passed.push(subspace)));
    assert!(
        fault.contains(
            "level-1.bmdb: position 5 is stored as a win in 15, but its moves give a win in 13"
        ),
        "{fault}"
    );
    assert_eq!(passed, [0]);
}

#[test]
fn a_build_goes_on_from_the_finished_subspaces() {
    let (maze, folder) = (Maze::random(2, true), tempfile::tempdir().unwrap());
    let (database, control) = (Database::in_folder(maze.clone(), folder.path()), Control::new());
    assert!(matches!(
        database.build(&[2], &BuildOptions::new().memory(10), drop),
        Err(Error::Memory)
    ));
    let stopped =
        database.build(&[2], &BuildOptions::new().control(&control), |_| control.cancel());
    assert!(matches!(stopped, Err(Error::Cancelled)));
    fs::write(folder.path().join("level-1.part"), "what a kill left").unwrap();
    assert_eq!(maze.build_in(folder.path()).unwrap(), [Step::Stored(1), Step::Stored(2)]);
    assert_eq!(maze.build_in(folder.path()).unwrap(), []);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3 + usize::from(!cfg!(unix)));
    database.verify(&maze.all(), &BuildOptions::new(), drop).unwrap();
}

#[test]
fn a_second_build_waits_for_the_first() {
    let (maze, folder) = (Maze::random(3, true), tempfile::tempdir().unwrap());
    let [first, second] = [(); 2].map(|()| Database::in_folder(maze.clone(), folder.path()));
    let (tell, heard) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        let start_the_second = |step| {
            if step == Step::Stored(0) {
                scope.spawn(|| {
                    second
                        .build(&[2], &BuildOptions::new(), |step| tell.send(step).unwrap())
                        .unwrap()
                });
                assert_eq!(heard.recv(), Ok(Step::Waiting));
            }
        };
        first.build(&[1], &BuildOptions::new(), start_the_second).unwrap();
    });
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [Step::Stored(2)]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_finished_subspaces_whole() {
    let (maze, folder) = (Maze::random(4, true), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink("other-disk/file", folder.path().join("level-1.bmdb")).unwrap();
    let fault = message(maze.build_in(folder.path()));
    assert!(fault.contains("level-1.bmdb: cannot be written: No such file"), "{fault}");
    fs::create_dir(folder.path().join("other-disk")).unwrap();
    assert_eq!(maze.build_in(folder.path()).unwrap(), [Step::Stored(1), Step::Stored(2)]);
}

#[test]
fn the_conformance_check_finds_wrong_ranks_unmoves_and_rows() {
    for flaw in [None, Some(Promise::Rank), Some(Promise::Unmove), Some(Promise::Rows)] {
        let maze = Maze { flaw, ..Maze::corridor(20, true) };
        assert_eq!(Conformance::new(&maze).indexed().check().err().map(|it| it.promise), flaw);
    }
}

#[test]
fn a_worker_prepares_its_database() {
    for seed in 0..40 {
        let maze = Maze::random(seed, seed % 2 == 0);
        let expected = Solver::new(maze.clone()).solve(&maze.start()).unwrap();
        let worker = Solver::new(maze.clone()).database(Database::in_memory(maze.clone()));
        match super::cluster::solve_alone(worker, 10_000) {
            Ok(solution) => {
                assert_eq!(solution.score, expected.score);
                assert!(solution.line_complete || solution.score == Some(0));
            }
            Err(error) => panic!("seed {seed}: {error}"),
        }
    }
}
