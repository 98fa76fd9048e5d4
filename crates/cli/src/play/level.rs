//! Named strengths of the computer, for games that are too large to prove.

use std::time::Duration;

use crate::args::options::Limits;

#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) name: &'static str,
    pub(crate) limits: Limits,
}

impl Level {
    /// A level that looks so many plies ahead.
    pub(crate) const fn by_depth(name: &'static str, plies: u32) -> Self {
        Self { name, limits: Limits { depth: Some(plies), time: None, exact: false } }
    }

    /// A level that thinks for up to so many seconds a move.
    pub(crate) const fn by_time(name: &'static str, seconds: u64) -> Self {
        let time = Some(Duration::from_secs(seconds));
        Self { name, limits: Limits { time, depth: None, exact: false } }
    }
}

/// The limits of the last level. Without levels there are none.
pub(super) fn strongest(levels: &[Level]) -> Limits {
    levels.last().map(|level| level.limits).unwrap_or_default()
}

pub(super) fn help(levels: &[Level]) -> String {
    let entries: Vec<_> = levels.iter().map(|it| format!("{} ({})", it.name, it.limits)).collect();
    let default = levels.last().map_or("", |level| level.name);
    format!("The computer's strength: {} [default: {default}]", entries.join(", "))
}

pub(super) fn parser(levels: &'static [Level]) -> impl Fn(&str) -> Result<Limits, String> + Clone {
    move |text| {
        let level = levels.iter().find(|level| level.name.eq_ignore_ascii_case(text));
        level.map(|level| level.limits).ok_or_else(|| {
            let names: Vec<_> = levels.iter().map(|level| level.name).collect();
            if names.is_empty() {
                return "this game has no levels; --depth makes the computer weaker".to_owned();
            }
            format!("give one of {}", names.join(", "))
        })
    }
}
