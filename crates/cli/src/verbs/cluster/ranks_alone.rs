//! The one rank of a build without MPI.

use anyhow::bail;

use super::launch;
use super::message::Message;
use crate::system::output;

pub(super) struct Ranks;

impl Ranks {
    pub(super) fn join() -> anyhow::Result<Self> {
        launch::refuse_if_one_of_several()?;
        output::note(
            "This build has no MPI, so one process does all the jobs. To get it, install an MPI \
             library and libclang (Debian: mpich libmpich-dev libclang-dev), and build the crate \
             bestmove with `--features mpi`.",
        );
        Ok(Self)
    }

    pub(super) fn leave(self) {}

    pub(super) fn count(&self) -> usize {
        1
    }

    pub(super) fn on_this_machine(&self) -> usize {
        1
    }

    pub(super) fn on_these_cores(&self) -> usize {
        1
    }

    pub(super) fn is_leader(&self) -> bool {
        true
    }

    pub(super) fn send(&self, rank: usize, _: &Message) -> anyhow::Result<()> {
        bail!("there is no rank {rank}")
    }

    pub(super) fn receive(&self) -> anyhow::Result<Option<(usize, Message)>> {
        Ok(None)
    }
}
