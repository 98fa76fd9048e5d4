//! Numbers for moves, so that a move is known again in another position.

use crate::model::Side;

/// The number of one side's move.
pub(super) type Kind = u8;
/// Moves can only be compared, so a longer list would be slow to search. The rest share this number.
pub(super) const UNKNOWN: Kind = Kind::MAX;

pub(super) struct Kinds<M>([Vec<M>; 2]);

impl<M> Default for Kinds<M> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<M: Copy + Eq> Kinds<M> {
    /// The move of this number.
    #[inline]
    pub(super) fn get(&self, side: Side, kind: Kind) -> Option<M> {
        self.0[side].get(usize::from(kind)).copied()
    }

    /// The number of a move. A new move gets one while there is room.
    #[inline]
    pub(super) fn number(&mut self, side: Side, mv: M) -> Kind {
        let known = &mut self.0[side];
        let place = known.iter().position(|&it| it == mv).unwrap_or(known.len());
        if place == known.len() && place < usize::from(UNKNOWN) {
            known.push(mv);
        }
        place as Kind
    }
}
