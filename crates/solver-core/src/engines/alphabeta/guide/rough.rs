//! Powers and logarithms to within a percent. They are quick, and alike on every platform.

const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: f32 = 127.0;
/// How far both curves bend away from a straight line between two powers of two.
const BEND: f32 = 0.345;

#[inline]
pub(super) fn exp2(x: f32) -> f32 {
    let biased = x.clamp(-60.0, 60.0) + EXPONENT_BIAS;
    let whole = biased as u32;
    let part = biased - whole as f32;
    f32::from_bits(whole << MANTISSA_BITS) * (1.0 + part - BEND * part * (1.0 - part))
}

/// For an `x` above 0.
#[inline]
pub(super) fn log2(x: f32) -> f32 {
    let (whole, part) = (x.to_bits() >> MANTISSA_BITS, x.to_bits() % (1 << MANTISSA_BITS));
    let part = part as f32 / (1 << MANTISSA_BITS) as f32;
    whole as f32 - EXPONENT_BIAS + part + BEND * part * (1.0 - part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_are_within_a_percent() {
        for x in (-4000..4000).map(|it| it as f32 / 97.0) {
            assert!((exp2(x) / x.exp2() - 1.0).abs() < 0.01, "{x}");
            assert!((log2(x.exp2()) - x).abs() < 0.01, "{x}");
        }
    }
}
