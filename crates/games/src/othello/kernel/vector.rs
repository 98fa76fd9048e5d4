use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// The numbers in a [`Vector`].
pub(crate) const LANES: usize = 4;

/// Bitboards or small numbers side by side, one in each 64-bit lane. Only its
/// [`Kernel`](super::Kernel) can make one, so it too is a proof of the CPU's instructions.
///
/// Arithmetic wraps, and a shift by 64 or more gives 0.
pub(crate) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Each board with its rows in the opposite order.
    fn upside_down(self) -> Self;

    /// These lanes where `condition` is not 0, and 0 in the others.
    fn only_where(self, condition: Self) -> Self;

    fn lanes(self) -> [u64; LANES];
}

/// Implements an operator of a vector type by one expression, in which `$a` is the vector's inside.
macro_rules! operator {
    ($vector:ident, $trait:ident::$method:ident, |$a:ident $(, $b:tt: $operand:ty)?| $result:expr) => {
        impl std::ops::$trait$(<$operand>)? for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $b: $operand)?) -> Self {
                let $a = self.0;
                Self($result)
            }
        }
    };
}
pub(super) use operator;
