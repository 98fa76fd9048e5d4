use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

/// Bitboards or small numbers side by side, one in each 64-bit lane. Only its
/// [`Kernel`](super::Kernel) can make one, so it too is a proof of the CPU's instructions.
///
/// Arithmetic wraps, and `*` takes the low half of each lane as a signed number.
pub(crate) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// 1, 4 or 8.
    const LANES: usize;

    /// The set bits of each lane.
    fn count_ones(self) -> Self;

    /// These lanes where `condition` is not 0, and 0 in the others.
    fn only_where(self, condition: Self) -> Self;

    /// Writes the lanes to the start of `out`.
    fn store(self, out: &mut [u64]);
}

/// Implements an operator of a vector type by one expression, in which `$a` is the vector's inside.
macro_rules! operator {
    ($vector:ident, $trait:ident::$method:ident, |$a:ident, $b:tt: $operand:ty| $result:expr) => {
        impl std::ops::$trait<$operand> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $operand) -> Self {
                let $a = self.0;
                Self($result)
            }
        }
    };
}
pub(super) use operator;
