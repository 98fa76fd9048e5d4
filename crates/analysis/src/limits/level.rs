use std::time::Duration;

use super::Limits;

/// A named strength of the computer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// One word.
    pub name: &'static str,
    /// How far it searches.
    pub limits: Limits,
    /// It moves at random one time in so many.
    pub(crate) slips_once_in: Option<u32>,
}

impl Level {
    /// Where a game is small enough to prove, only slips make the computer beatable. Elsewhere few
    /// playouts make it short-sighted too.
    pub(crate) const USUAL: &[Self] = &[
        Self::by_time("beginner", 1).playing_out(30).slipping_once_in(2),
        Self::by_time("casual", 2).playing_out(300).slipping_once_in(5),
        Self::by_time("club", 2).playing_out(3000).slipping_once_in(20),
        Self::within("perfect", Limits::new(None, None)),
    ];

    /// A level that looks so many plies ahead.
    pub const fn by_depth(name: &'static str, plies: u32) -> Self {
        Self::within(name, Limits::new(None, Some(plies)))
    }

    /// A level that thinks for up to so many seconds a move.
    pub const fn by_time(name: &'static str, seconds: u64) -> Self {
        Self::within(name, Limits::new(Some(Duration::from_secs(seconds)), None))
    }

    /// A level that searches within `limits`.
    pub const fn within(name: &'static str, limits: Limits) -> Self {
        Self { name, limits, slips_once_in: None }
    }

    /// The same level, which plays one in so many moves at random.
    pub const fn slipping_once_in(self, moves: u32) -> Self {
        Self { slips_once_in: Some(moves), ..self }
    }

    /// The same level, which makes at most so many playouts where it has no proof and no evaluator.
    pub const fn playing_out(self, playouts: u64) -> Self {
        Self { limits: self.limits.with_playouts(playouts), ..self }
    }

    /// How it plays, in words that follow its name.
    pub fn about(&self) -> String {
        let limits = self.limits;
        match self.slips_once_in {
            Some(moves) => format!("moves at random one time in {moves}"),
            None if limits.time.is_some() => {
                format!("thinks for up to {limits}, and is perfect once it has a proof")
            }
            None if limits.depth.is_some() => format!("looks {limits} ahead"),
            None => "plays perfectly wherever it finds a proof, and elsewhere as well as it can"
                .to_owned(),
        }
    }
}
