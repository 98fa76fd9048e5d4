//! The Grundy values of all piles, from a proof that they repeat.
//!
//! A pile's value is the least that none of its moves leads to. Once every amount fits, it thus
//! follows from the values of the last `largest` piles alone. If such a run of values occurs twice,
//! so does all that comes after it.

use bestmove_solver_core::{Error, Game};

use super::Takeaway;

/// The memory that [`Takeaway::period`] may take.
const MOST_BYTES: usize = 1 << 30;
/// Any odd number would do: equal hashes only prompt a comparison of the runs.
const HASH_BASE: u64 = 0x9E37_79B9_7F4A_7C15;

/// The Grundy value of every pile of a [`Takeaway`] game. The mover loses exactly at value 0.
///
/// Where the last player to move wins, these are the Sprague-Grundy values, and several piles are
/// worth their XOR. Otherwise they are the misère values, in which a finished game is worth 1, and
/// which do not add up.
///
/// ```
/// use bestmove_games::takeaway::Takeaway;
///
/// let period = Takeaway::new(0).with_amounts([1, 3, 4])?.with_last_wins(true).period()?;
/// assert_eq!((period.start(), period.length()), (0, 7));
/// assert_eq!(period.value(1_000_000_000_000_000_000), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    /// The amounts' greatest common divisor. Piles are counted in whole units of it.
    unit: u64,
    /// Up to the end of the first period, or else to the largest pile that was asked for.
    values: Vec<u32>,
    /// Where in `values` the period starts.
    start: usize,
}

impl Takeaway {
    /// Proves where the values of the piles begin to repeat. It fails with [`Error::Memory`] if
    /// that takes more than 1 GiB.
    pub fn period(&self) -> Result<Period, Error> {
        Period::up_to(self, None, |values, value| {
            if size_of_val(&values[..]) >= MOST_BYTES || values.try_reserve(1).is_err() {
                return Err(Error::Memory);
            }
            values.push(value);
            Ok(())
        })
    }

    /// The amounts' greatest common divisor.
    pub(super) fn unit(&self) -> u64 {
        fn gcd(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        self.amounts.iter().copied().fold(0, gcd)
    }
}

impl Period {
    /// The value of a pile.
    pub fn value(&self, pennies: u64) -> u64 {
        let (units, start) = (pennies / self.unit, self.start as u64);
        let length = self.values.len() as u64 - start;
        let index = if units < start { units } else { start + (units - start) % length };
        self.values[index as usize].into()
    }

    /// The least pile from which the values repeat.
    pub fn start(&self) -> u128 {
        self.start as u128 * u128::from(self.unit)
    }

    /// The least number of pennies after which they repeat.
    pub fn length(&self) -> u128 {
        (self.values.len() - self.start) as u128 * u128::from(self.unit)
    }

    /// Values that are right for all piles, or else up to `pennies` at least. Each is stored through `push`.
    pub(super) fn up_to(
        game: &Takeaway,
        pennies: Option<u64>,
        mut push: impl FnMut(&mut Vec<u32>, u32) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let unit = game.unit();
        let in_units = |amount| usize::try_from(amount / unit).map_err(|_| Error::Memory);
        let amounts: Vec<_> =
            game.moves(&pennies.unwrap_or(u64::MAX)).map(in_units).collect::<Result<_, _>>()?;
        let mut runs = Runs::new(amounts.last().copied().unwrap_or(1));
        let (mut values, mut seen_at) = (Vec::new(), vec![usize::MAX; amounts.len() + 2]);
        while pennies.is_none_or(|pennies| values.len() as u64 <= pennies / unit) {
            let pile = values.len();
            let mut moves = amounts.iter().map_while(|&amount| pile.checked_sub(amount)).peekable();
            let value = if moves.peek().is_none() {
                usize::from(!game.last_wins)
            } else {
                moves.for_each(|left| seen_at[values[left] as usize] = pile);
                seen_at.iter().take_while(|&&seen| seen == pile).count()
            };
            push(&mut values, value as u32)?;
            if let Some(length) = runs.repeat(&values) {
                let differs = |&pile: &usize| values[pile] != values[pile + length];
                let start = (0..values.len() - length).rfind(differs).map_or(0, |pile| pile + 1);
                values.truncate(start + length);
                values.shrink_to_fit();
                return Ok(Self { unit, values, start });
            }
        }
        Ok(Self { unit, values, start: 0 })
    }
}

/// Finds a run of values that occurs twice, by Brent's method: each is compared with one earlier
/// run, which moves up whenever the table has doubled.
struct Runs {
    width: usize,
    /// A rolling hash of the latest run.
    hash: u64,
    /// The weight in the hash of a value that has just left the run.
    leaving_weight: u64,
    /// The earlier run's end and hash.
    mark: Option<(usize, u64)>,
}

impl Runs {
    fn new(width: usize) -> Self {
        Self { width, hash: 0, leaving_weight: 1, mark: None }
    }

    /// Takes in the newest of `values`. If its run is the earlier one again, says how far apart
    /// they are.
    fn repeat(&mut self, values: &[u32]) -> Option<usize> {
        let end = values.len();
        self.hash = self.hash.wrapping_mul(HASH_BASE).wrapping_add(values[end - 1].into());
        if end <= self.width {
            self.leaving_weight = self.leaving_weight.wrapping_mul(HASH_BASE);
            return None;
        }
        let leaving = u64::from(values[end - 1 - self.width]);
        self.hash = self.hash.wrapping_sub(leaving.wrapping_mul(self.leaving_weight));
        let run = |end: usize| &values[end - self.width..end];
        match self.mark {
            Some((mark, hash)) if hash == self.hash && run(mark) == run(end) => {
                return Some(end - mark);
            }
            Some((mark, _)) if end < 2 * mark => {}
            _ => self.mark = Some((end, self.hash)),
        }
        None
    }
}
