//! King and rook against king, solved whole and counted.
//!
//! `cargo run --release --example rook_ending --features database`

use std::collections::{BTreeMap, HashSet};

use bestmove_solver_core::hints::HintSet;
use bestmove_solver_core::solved::WholeGame;
use bestmove_solver_core::{Error, Game, Next, Query, Score, Solver};

/// A file and a rank, from 0.
type Square = (i8, i8);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    /// White sets the pieces up, so that every legal position can follow.
    Empty,
    WhiteToMove(Pieces),
    BlackToMove(Pieces),
    RookTaken,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pieces {
    king: Square,
    rook: Square,
    black: Square,
}

const STEPS: [Square; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(|at| (at % 8, at / 8))
}

fn ray((file, rank): Square, step: Square) -> impl Iterator<Item = Square> {
    let squares = (1..8).map(move |far| (file + far * step.0, rank + far * step.1));
    squares.take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
}

fn around(square: Square) -> impl Iterator<Item = Square> {
    STEPS.into_iter().filter_map(move |step| ray(square, step).next())
}

fn touch(one: Square, other: Square) -> bool {
    one.0.abs_diff(other.0) <= 1 && one.1.abs_diff(other.1) <= 1
}

impl Pieces {
    /// Only the white king stops the rook: the black one cannot hide behind itself.
    fn rook_reach(self) -> impl Iterator<Item = Square> {
        let line = move |&step| ray(self.rook, step).take_while(move |&to| to != self.king);
        STEPS[..4].iter().flat_map(line)
    }

    fn is_legal(&self) -> bool {
        self.rook != self.king && self.rook != self.black && !touch(self.king, self.black)
    }

    fn is_check(self) -> bool {
        self.rook_reach().any(|square| square == self.black)
    }

    /// The least number of its eight mirror images.
    fn number(self) -> u64 {
        let image = |mirror: u8| {
            [self.king, self.rook, self.black].into_iter().fold(0, |number, (file, rank)| {
                let (file, rank) = if mirror & 4 == 0 { (file, rank) } else { (rank, file) };
                let flip =
                    |line: i8, bit: u8| (if mirror & bit == 0 { line } else { 7 - line }) as u64;
                number << 6 | flip(file, 1) << 3 | flip(rank, 2)
            })
        };
        (0..8).map(image).fold(u64::MAX, u64::min)
    }
}

struct RookEnding;

impl Game for RookEnding {
    type State = State;
    /// Where the pieces stand afterwards.
    type Move = Pieces;

    fn start(&self) -> State {
        State::Empty
    }

    fn moves(&self, state: &State) -> impl Iterator<Item = Pieces> {
        let moves: Vec<_> = match *state {
            State::Empty => squares()
                .flat_map(|king| squares().map(move |rook| (king, rook)))
                .flat_map(|(king, rook)| squares().map(move |black| Pieces { king, rook, black }))
                .filter(Pieces::is_legal)
                .collect(),
            State::WhiteToMove(it) => around(it.king)
                .map(|king| Pieces { king, ..it })
                .chain(it.rook_reach().map(|rook| Pieces { rook, ..it }))
                .filter(Pieces::is_legal)
                .collect(),
            State::BlackToMove(it) => around(it.black)
                .map(|black| Pieces { black, ..it })
                .filter(|next| !touch(next.king, next.black) && !next.is_check())
                .collect(),
            State::RookTaken => Vec::new(),
        };
        moves.into_iter()
    }

    fn play(&self, state: &State, next: Pieces) -> Next<State> {
        Next::Opponent(match state {
            State::BlackToMove(_) if next.black == next.rook => State::RookTaken,
            State::BlackToMove(_) => State::WhiteToMove(next),
            _ => State::BlackToMove(next),
        })
    }

    fn final_score(&self, state: &State) -> Score {
        if matches!(state, State::BlackToMove(pieces) if pieces.is_check()) { -1 } else { 0 }
    }
}

fn key(_: &RookEnding, state: &State) -> Option<u64> {
    Some(match state {
        State::Empty => 0,
        State::RookTaken => 1,
        State::WhiteToMove(pieces) => pieces.number() << 2 | 2,
        State::BlackToMove(pieces) => pieces.number() << 2 | 3,
    })
}

/// The positions with Black to move, up to symmetry, by White's moves to mate. A draw has none.
fn mates() -> Result<BTreeMap<Option<u64>, u32>, Error> {
    let solver = Solver::new(RookEnding).hints(HintSet::new().key(key));
    let solved = WholeGame::new(solver).solve(&Query::new())?;
    let (mut seen, mut mates) = (HashSet::new(), BTreeMap::new());
    for position in solved.positions() {
        if let (State::BlackToMove(pieces), value) = position?
            && seen.insert(pieces.number())
        {
            *mates.entry(value.plies.map(|plies| plies / 2)).or_default() += 1;
        }
    }
    Ok(mates)
}

fn main() -> Result<(), Error> {
    let mates = mates()?;
    println!("{} positions with Black to move, up to symmetry", mates.values().sum::<u32>());
    for (moves, positions) in mates {
        let result = moves.map_or("drawn".to_owned(), |moves| format!("mate in {moves}"));
        println!("{positions:>6} {result}");
    }
    Ok(())
}

/// The figures are those of Bain and van Hoff's table (1994).
#[test]
fn the_longest_mate_takes_sixteen_moves() {
    let mates = mates().unwrap();
    assert_eq!((mates.values().sum::<u32>(), mates[&None]), (28_056, 2_796));
    assert_eq!((mates[&Some(0)], mates.last_key_value()), (27, Some((&Some(16), &390))));
}
