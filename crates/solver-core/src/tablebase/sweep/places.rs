//! Compact sets of places in a part.

/// Places in rising order, as the gaps between them, at two bytes each.
#[derive(Clone, Default)]
pub(super) struct Gaps {
    gaps: Vec<u16>,
    last: usize,
}

/// A gap of this length leads to no place, but only on to the next gap.
const LONG: u16 = u16::MAX;

impl Gaps {
    #[inline]
    pub(super) fn push(&mut self, place: usize) {
        let mut gap = place - std::mem::replace(&mut self.last, place);
        while gap >= LONG.into() {
            self.gaps.push(LONG);
            gap -= usize::from(LONG);
        }
        self.gaps.push(gap as u16);
    }

    /// Gives up its spare room, and returns the bytes that it keeps.
    pub(super) fn shrink(&mut self) -> usize {
        self.gaps.shrink_to_fit();
        size_of_val(&self.gaps[..])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        let mut place = 0;
        self.gaps.iter().filter_map(move |&gap| {
            place += usize::from(gap);
            (gap != LONG).then_some(place)
        })
    }
}

/// Places at a bit each, which are all put in and then all taken out. Empty, it takes no memory.
#[derive(Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    /// No word before this one has a mark.
    first: usize,
}

impl Marks {
    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Marks these `places`, of `all` that there are.
    pub(super) fn extend(&mut self, places: impl Iterator<Item = usize>, all: usize) {
        self.words.resize(all.div_ceil(64), 0);
        places.for_each(|place| self.words[place / 64] |= 1 << (place % 64));
    }

    /// Takes out the lowest place.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        while let Some(word) = self.words.get_mut(self.first) {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(self.first * 64 + bit);
            }
            self.first += 1;
        }
        *self = Self::default();
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_come_back_across_gaps_of_any_length() {
        let places = [0, 1, 65_535, 131_070, 196_606, 1_000_000];
        let (mut gaps, mut marks) = (Gaps::default(), Marks::default());
        places.into_iter().for_each(|place| gaps.push(place));
        marks.extend(places.into_iter().rev(), 1_000_001);
        assert!(gaps.iter().eq(places));
        assert!(std::iter::from_fn(|| marks.pop()).eq(places));
        assert!(marks.is_empty());
    }
}
