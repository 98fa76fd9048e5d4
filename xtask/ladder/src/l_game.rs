//! De Bono's L-game, on 4 by 4 squares. Put your L somewhere else, and then move one of the two
//! coins if you like. Whoever cannot move their L loses.

use bestmove_solver_core::Outcome::Draw;
use bestmove_solver_core::hints::{Grid, HintSet};
use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Game, Next, Query, Score, Solver};

use crate::bits::cells;
use crate::rung::{Nodes, Rung, expect, outcome};

pub(crate) const RUNGS: &[Rung] = &[
    Rung::new("l-game", || outcome(Solver::new(LGame::new()), Draw)),
    Rung::new("l-game-with-key", folded),
];

/// The key folds the eight images of each position, and the census does not. Of 2,296 positions, 15
/// are finished.
fn folded() -> Nodes {
    let mut solver = Solver::new(LGame::new())
        .trusted_hints(HintSet::new().key(key))
        .strategy(Strategy::Retrograde);
    let start = solver.game().start();
    let solution = solver.solve(&start)?;
    let unfolded = solver.census(&start, &Query::new())?.total();
    expect(
        (solution.outcome, solution.nodes, unfolded),
        (Draw, 2296 - 15, 8 * 2296),
        solution.nodes,
    )
}

const GRID: Grid = Grid::new(4, 4);

/// The squares of the mover's L, of the other L, and of the coins.
type Position = [u64; 3];

struct LGame {
    /// Every way to lay an L.
    shapes: Vec<u64>,
}

impl LGame {
    fn new() -> Self {
        let upright = [0, 1, 2, 4, 5, 6].map(|corner| 0x311 << corner);
        Self {
            shapes: GRID.symmetries().flat_map(|it| upright.map(|shape| it.bits(shape))).collect(),
        }
    }
}

impl Game for LGame {
    type State = Position;
    /// Where the L and the coins lie afterwards.
    type Move = (u64, u64);

    fn start(&self) -> Position {
        [0x0446, 0x6220, 0x8001]
    }

    fn moves(&self, &[own, other, coins]: &Position) -> impl Iterator<Item = (u64, u64)> {
        let fits = move |&shape: &u64| shape != own && shape & (other | coins) == 0;
        self.shapes.iter().copied().filter(fits).flat_map(move |shape| {
            let empty = 0xFFFF & !(shape | other | coins);
            let moved = move |from: u32| cells(empty).map(move |to| coins ^ (1 << from | 1 << to));
            std::iter::once(coins).chain(cells(coins).flat_map(moved)).map(move |it| (shape, it))
        })
    }

    fn play(&self, &[_, other, _]: &Position, (shape, coins): (u64, u64)) -> Next<Position> {
        Next::Opponent([other, shape, coins])
    }

    fn final_score(&self, _: &Position) -> Score {
        -1
    }
}

fn key(_: &LGame, position: &Position) -> Option<u64> {
    GRID.symmetries()
        .map(|it| position.iter().fold(0, |key, &part| key << 16 | it.bits(part)))
        .min()
}
