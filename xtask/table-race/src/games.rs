//! Games for the races, beside those of `bestmove-games`.

use bestmove_solver_core::{Game, Next, Score};

/// Connect Four on six columns of five. A column takes six bits.
pub(crate) struct ConnectFour;

const BOTTOM_ROW: u64 = 0o01_01_01_01_01_01;
const BOARD: u64 = 0o37 * BOTTOM_ROW;

impl ConnectFour {
    /// The cells on which the next discs would land.
    #[inline]
    fn tops(position: u64) -> u64 {
        let smear = |bits: u64, by: u32| bits | bits >> by & ((0o77 >> by) * BOTTOM_ROW);
        let filled = [1, 2, 4].into_iter().fold(position, smear);
        filled & !(filled >> 1 & BOARD)
    }
}

impl Game for ConnectFour {
    /// The discs of whoever moved last, and a bit above the top of each column.
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        BOTTOM_ROW
    }

    #[inline]
    fn moves(&self, &position: &u64) -> impl Iterator<Item = u64> {
        let tops = Self::tops(position);
        let discs = position ^ tops;
        let fours = |step: u32| {
            let pairs = discs & discs >> step;
            pairs & pairs >> (2 * step)
        };
        let is_lost = fours(1) | fours(5) | fours(6) | fours(7) != 0;
        let mut open = if is_lost { 0 } else { tops & BOARD };
        std::iter::from_fn(move || {
            let cell = open & open.wrapping_neg();
            open ^= cell;
            (cell != 0).then_some(cell)
        })
    }

    #[inline]
    fn play(&self, &position: &u64, cell: u64) -> Next<u64> {
        let all_discs = Self::tops(position) - BOTTOM_ROW;
        Next::Opponent(position ^ all_discs | cell << 1)
    }

    fn final_score(&self, &position: &u64) -> Score {
        let discs = position ^ Self::tops(position);
        let has_four = |step| (1..4).fold(discs, |run, along| run & discs >> (along * step)) != 0;
        -Score::from([1, 5, 6, 7].into_iter().any(has_four))
    }
}

/// A counter goes round a ring, by one or two squares or by a jump that each square has. Whoever
/// finds it on a trap has lost.
///
/// Every square can be reached, and play can go on for ever. The jumps scatter the graph over
/// memory, as a real game's moves do.
pub(crate) struct Ring {
    pub(crate) squares: u64,
}

const SQUARES_TO_A_TRAP: u64 = 16;

impl Game for Ring {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        1
    }

    fn moves(&self, &square: &u64) -> impl Iterator<Item = u64> {
        let jump = square.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 16;
        let ends = [square + 1, square + 2, jump].map(|to| to % self.squares);
        ends.into_iter().filter(move |_| !square.is_multiple_of(SQUARES_TO_A_TRAP))
    }

    fn play(&self, _: &u64, to: u64) -> Next<u64> {
        Next::Opponent(to)
    }

    fn final_score(&self, _: &u64) -> Score {
        -1
    }
}
