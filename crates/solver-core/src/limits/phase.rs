use std::fmt;

/// The part of a long job that is under way, and how far that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phase {
    /// What is being done, such as `working back`.
    pub name: &'static str,
    /// How much of it is done.
    pub done: u64,
    /// What `done` counts.
    pub measure: Measure,
}

/// How the progress of a [`Phase`] is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// By the nodes alone.
    Nodes,
    /// As a share of this total.
    Of(u64),
    /// In steps of this name, such as `ply`, whose number is not known beforehand.
    Step(&'static str),
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, done, measure } = *self;
        match measure {
            Measure::Nodes => f.write_str(name),
            Measure::Of(total) => {
                write!(
                    f,
                    "{name}, {}%",
                    u128::from(done.min(total)) * 100 / u128::from(total.max(1))
                )
            }
            Measure::Step(step) => write!(f, "{name}, {step} {done}"),
        }
    }
}
