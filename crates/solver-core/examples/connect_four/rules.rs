//! The rules of Connect Four.

use bestmove_solver_core::{Game, Next, Score};

use crate::board::{Board, Cells, Four};

#[derive(Clone, Debug)]
pub(crate) struct ConnectFour {
    pub(crate) board: Board,
    pub(crate) fours: [[Four; 64]; 4],
    /// The cells of each column, from the centre outwards.
    centre_first: Vec<Cells>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The discs of the player to move.
    pub(crate) mover: Cells,
    pub(crate) other: Cells,
    /// The empty cells that would give the mover four in a row.
    pub(crate) threats: Cells,
    /// Those of the other player.
    pub(crate) dangers: Cells,
    pub(crate) discs: u32,
    /// The last move made four in a row.
    pub(crate) is_lost: bool,
}

impl Position {
    pub(crate) fn filled(&self) -> Cells {
        self.mover | self.other
    }

    /// No two positions have the same: in each column, the sum shows the height and the owners.
    pub(crate) fn number(&self) -> u64 {
        self.filled() + self.mover
    }
}

impl ConnectFour {
    pub(crate) fn new(board: Board) -> Self {
        let mut columns: Vec<u32> = (0..board.width).collect();
        columns.sort_by_key(|column| (2 * column + 1).abs_diff(board.width));
        let centre_first = columns.into_iter().map(|column| board.column(column)).collect();
        Self { board, fours: board.fours(), centre_first }
    }

    /// The score for a win with the game's `disc`th disc: 1 with the winner's last, and 1 more for
    /// each turn sooner. It is 0 if the board is full before then.
    pub(crate) fn win_with(&self, disc: u32) -> Score {
        (self.board.size() + 2).saturating_sub(disc) as Score / 2
    }
}

impl Game for ConnectFour {
    type State = Position;
    /// The cell in which the disc lands.
    type Move = Cells;

    fn start(&self) -> Position {
        Position::default()
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Cells> {
        let playable = if position.is_lost { 0 } else { self.board.playable(position.filled()) };
        self.centre_first.iter().map(move |column| column & playable).filter(|&cell| cell != 0)
    }

    #[inline]
    fn play(&self, position: &Position, cell: Cells) -> Next<Position> {
        let (mover, other) = (position.other, position.mover | cell);
        Next::Opponent(Position {
            mover,
            other,
            threats: position.dangers & !cell,
            dangers: self.board.threats(other, mover | other),
            discs: position.discs + 1,
            is_lost: position.threats & cell != 0,
        })
    }

    fn final_score(&self, position: &Position) -> Score {
        if position.is_lost { -self.win_with(position.discs) } else { 0 }
    }

    fn is_over(&self, position: &Position) -> bool {
        position.is_lost || position.filled() == self.board.all
    }
}
