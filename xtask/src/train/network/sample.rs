//! A labelled position, as it is kept in memory and on disk.

/// The two sides' discs, the mover's first, and the likely score. All are little-endian.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample(pub(super) [u8; Sample::BYTES]);

impl Sample {
    pub(super) const BYTES: usize = 18;
    const PARTS_OF_A_DISC: f32 = 64.0;

    pub(super) fn new([mover, other]: [u64; 2], score: f32) -> Self {
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&mover.to_le_bytes());
        bytes[8..16].copy_from_slice(&other.to_le_bytes());
        bytes[16..]
            .copy_from_slice(&((score * Self::PARTS_OF_A_DISC).round() as i16).to_le_bytes());
        Self(bytes)
    }

    #[inline(always)]
    pub(super) fn discs(&self) -> [u64; 2] {
        let words = self.0.as_chunks().0;
        [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
    }

    #[inline(always)]
    pub(super) fn score(&self) -> f32 {
        f32::from(i16::from_le_bytes([self.0[16], self.0[17]])) / Self::PARTS_OF_A_DISC
    }
}
