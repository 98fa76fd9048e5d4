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
    /// For the root and for the position after it: the moves that are settled, and all that are left
    /// to search there. A win may need only one of them.
    Moves([(u32, u32); 2]),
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
            Measure::Moves(plies) => {
                f.write_str(name)?;
                let mut plies = ["move", "reply"].into_iter().zip(plies).filter(|it| it.1.1 > 0);
                plies.try_for_each(|(word, (done, all))| {
                    write!(f, ", {word} {} of {all}", all.min(done + 1))
                })
            }
        }
    }
}

#[test]
fn a_proof_shows_the_move_and_the_reply_that_it_is_at() {
    let shown =
        |plies| Phase { name: "proving", done: 0, measure: Measure::Moves(plies) }.to_string();
    assert_eq!(shown([(0, 0); 2]), "proving");
    assert_eq!(shown([(0, 12), (20, 20)]), "proving, move 1 of 12, reply 20 of 20");
}
