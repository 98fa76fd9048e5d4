//! Move generation and flipping, for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx2_units;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
mod last_flips;
mod portable;
pub(super) mod units;
mod vector;

use std::ffi::OsString;
use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use avx2::Avx2;
#[cfg(target_arch = "x86_64")]
use avx512::Avx512;
pub(super) use lanes::{flips_in_lanes, moves_in_lanes};
use portable::Portable;
use units::{Row, Units};
pub(super) use vector::{LANES, Vector};

/// Chooses a slower kernel, so that a benchmark can measure it.
pub(super) const KERNEL_VARIABLE: &str = "BESTMOVE_KERNEL";

/// A value of this trait is the proof that the CPU has its instructions.
pub(super) trait Kernel: Copy {
    type Vector: Vector;
    type Units: Units;

    fn vector(self, lanes: [u64; LANES]) -> Self::Vector;

    /// A vector with `bits` in every lane.
    #[inline(always)]
    fn splat(self, bits: u64) -> Self::Vector {
        self.vector([bits; LANES])
    }

    /// The set bits of each lane.
    fn count_ones(self, bits: Self::Vector) -> Self::Vector;

    /// The empty squares of the 8x8 board on which `mover` would flip something.
    fn moves(self, mover: u64, other: u64) -> u64;

    /// The discs that `mover` flips by playing on the empty `square`.
    fn flips(self, mover: u64, other: u64, square: usize) -> u64;

    /// How many discs the owner of `mover` flips on `square`, the only empty one.
    fn last_flips(self, mover: u64, square: usize) -> i32;

    /// Some of the `discs` that no play can flip. Along each of its four lines, such a disc is one
    /// of the `line_ends`, or is next to another of them, or the line has none of `empties`.
    fn stable(self, discs: u64, empties: u64, line_ends: &[u64; 4]) -> u64;

    /// A row of the network's weights, ready to be summed.
    fn widen(self, row: &Row) -> Self::Units;

    /// Starts loading `place` into the CPU's cache, where there is an instruction for that.
    fn prefetch<T>(self, _place: &T) {}

    /// Calls `work` in a function of its own that is compiled for these instructions. Whatever
    /// is inlined into `work` may use them too.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// A kernel that this machine can run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cpu {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Evaluates `$body` with `$kernel` bound to the CPU's kernel.
macro_rules! with_kernel {
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        match $cpu {
            Cpu::Portable($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512($kernel) => $body,
        }
    };
}
pub(super) use with_kernel;

impl Cpu {
    pub(super) const PORTABLE: Self = Self::Portable(Portable);

    /// Every kernel that this machine can run, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let kernels = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        kernels.into_iter().flatten()
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    /// The kernel that [`KERNEL_VARIABLE`] names, if it is set, or a name that fits none here.
    pub(super) fn requested() -> &'static Result<Option<Self>, OsString> {
        static REQUEST: LazyLock<Result<Option<Cpu>, OsString>> = LazyLock::new(|| {
            let name = std::env::var_os(KERNEL_VARIABLE).filter(|name| !name.is_empty());
            name.map(|name| {
                Cpu::available().find(|cpu| name.eq_ignore_ascii_case(cpu.name())).ok_or(name)
            })
            .transpose()
        });
        &REQUEST
    }

    /// The requested kernel, or else the fastest.
    pub(super) fn chosen() -> Self {
        match *Self::requested() {
            Ok(Some(cpu)) => cpu,
            _ => Self::available().last().unwrap_or(Self::PORTABLE),
        }
    }

    #[inline(always)]
    pub(super) fn moves(self, mover: u64, other: u64) -> u64 {
        with_kernel!(self, |kernel| kernel.moves(mover, other))
    }

    #[inline(always)]
    pub(super) fn flips(self, mover: u64, other: u64, square: usize) -> u64 {
        with_kernel!(self, |kernel| kernel.flips(mover, other, square))
    }

    #[inline(always)]
    pub(super) fn stable(self, discs: u64, empties: u64, line_ends: &[u64; 4]) -> u64 {
        with_kernel!(self, |kernel| kernel.stable(discs, empties, line_ends))
    }

    #[inline(always)]
    pub(super) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        with_kernel!(self, |kernel| kernel.run(work))
    }
}

/// The squares seen from one square along each of the four steps.
#[repr(align(64))]
struct Rays {
    /// Towards the higher bits.
    up: [u64; 4],
    down: [u64; 4],
}

const fn ray(square: usize, rows: isize, columns: isize) -> u64 {
    let (mut row, mut column) = (square as isize / 8 + rows, square as isize % 8 + columns);
    let mut bits = 0;
    while row >= 0 && row < 8 && column >= 0 && column < 8 {
        bits |= 1 << (8 * row + column);
        (row, column) = (row + rows, column + columns);
    }
    bits
}

static RAYS: [Rays; 64] = {
    let mut rays = [const { Rays { up: [0; 4], down: [0; 4] } }; 64];
    let mut at = 0;
    while at < 64 {
        rays[at].up = [ray(at, 0, 1), ray(at, 1, 0), ray(at, 1, 1), ray(at, 1, -1)];
        rays[at].down = [ray(at, 0, -1), ray(at, -1, 0), ray(at, -1, -1), ray(at, -1, 1)];
        at += 1;
    }
    rays
};

/// For each step, where a disc can be bracketed without the line wrapping round the board's side.
const BRACKETABLE: [u64; 4] = {
    let inner = !(super::geometry::FILE_A | super::geometry::FILE_H);
    [inner, u64::MAX, inner, inner]
};

/// For 1, 2 and 4 of each step, the squares that lie so far up from another square.
const HAS_BELOW: [[u64; 4]; 3] = {
    use super::geometry::{FILE_A, FILE_H, STEPS};
    let mut masks = [[!FILE_A, u64::MAX, !FILE_A, !FILE_H]; 3];
    let mut index = 4;
    while index < 12 {
        let (doubling, line) = (index / 4, index % 4);
        let half = masks[doubling - 1][line];
        masks[doubling][line] = half & half << (STEPS[line] << (doubling - 1));
        index += 1;
    }
    masks
};
