//! Boards as sets of bits, with a byte for each row.

/// The numbers of the bits that are set.
pub(crate) fn cells(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(cell)
    })
}
