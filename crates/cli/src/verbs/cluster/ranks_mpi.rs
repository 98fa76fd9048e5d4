//! The processes of `mpiexec`. Only the main thread may use this.

use anyhow::{Context, ensure};
use mpi::Threading;
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source};

use super::message::Message;

pub(super) struct Ranks {
    world: SimpleCommunicator,
    on_this_machine: usize,
    /// Dropping it ends MPI, so it comes last.
    _universe: Universe,
}

impl Ranks {
    pub(super) fn join() -> anyhow::Result<Self> {
        let (universe, threading) =
            mpi::initialize_with_threading(Threading::Funneled).context("cannot start MPI")?;
        ensure!(threading >= Threading::Funneled, "this MPI library does not allow threads");
        let world = universe.world();
        let on_this_machine = world.split_shared(0).size() as usize;
        Ok(Self { world, on_this_machine, _universe: universe })
    }

    pub(super) fn count(&self) -> usize {
        self.world.size() as usize
    }

    pub(super) fn on_this_machine(&self) -> usize {
        self.on_this_machine
    }

    pub(super) fn is_leader(&self) -> bool {
        self.world.rank() == 0
    }

    pub(super) fn send(&self, rank: usize, message: &Message) -> anyhow::Result<()> {
        self.world.process_at_rank(rank.try_into()?).send(&serde_json::to_vec(message)?[..]);
        Ok(())
    }

    /// A message that has arrived, and its sender. It does not wait.
    pub(super) fn receive(&self) -> anyhow::Result<Option<(usize, Message)>> {
        // A probe that finds nothing may have just taken a message in, which the next one finds.
        let probe = || self.world.any_process().immediate_matched_probe();
        let Some(found) = probe().or_else(probe) else { return Ok(None) };
        let (bytes, status) = found.matched_receive_vec::<u8>();
        let rank = status.source_rank() as usize;
        let message = serde_json::from_slice(&bytes)
            .with_context(|| format!("rank {rank} runs another version of bestmove"))?;
        Ok(Some((rank, message)))
    }
}
