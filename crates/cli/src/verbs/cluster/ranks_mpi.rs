//! The processes of `mpiexec`. Only the main thread may use this.

use anyhow::{Context, ensure};
use mpi::Threading;
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, MatchedReceiveVec, Source};

use super::launch;
use super::message::Message;

/// As many as a CPU mask of the C library holds.
const MOST_CORES: usize = 1024;

pub(super) struct Ranks {
    world: SimpleCommunicator,
    on_this_machine: usize,
    on_these_cores: usize,
    /// Dropping it ends MPI, so it comes last.
    _universe: Universe,
}

impl Ranks {
    pub(super) fn join() -> anyhow::Result<Self> {
        let (universe, threading) =
            mpi::initialize_with_threading(Threading::Funneled).context("cannot start MPI")?;
        ensure!(threading >= Threading::Funneled, "this MPI library does not allow threads");
        let world = universe.world();
        if world.size() == 1 {
            launch::refuse_if_one_of_several()?;
        }
        let (machine, own) = (world.split_shared(0), allowed_cores());
        let on_this_machine = machine.size() as usize;
        let mut masks = vec![[false; MOST_CORES]; on_this_machine];
        machine.all_gather_into(&own[..], masks.as_flattened_mut());
        let overlaps = |mask: &&[bool; MOST_CORES]| mask.iter().zip(&own).any(|(a, b)| a & b);
        let on_these_cores = masks.iter().filter(overlaps).count().max(1);
        Ok(Self { world, on_this_machine, on_these_cores, _universe: universe })
    }

    /// Ends MPI, once all ranks have come here.
    pub(super) fn leave(self) {}

    pub(super) fn count(&self) -> usize {
        self.world.size() as usize
    }

    pub(super) fn on_this_machine(&self) -> usize {
        self.on_this_machine
    }

    /// The ranks that may run on a core of this one. A launcher that binds each rank to cores of
    /// its own has divided them already.
    pub(super) fn on_these_cores(&self) -> usize {
        self.on_these_cores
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

impl Drop for Ranks {
    /// Ending MPI waits for the other ranks, and after a panic they would wait for this one.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.world.abort(1);
        }
    }
}

/// The cores that this process may run on; all, where the system does not tell.
fn allowed_cores() -> [bool; MOST_CORES] {
    #[cfg(target_os = "linux")]
    if let Ok(mask) = nix::sched::sched_getaffinity(nix::unistd::Pid::this()) {
        return std::array::from_fn(|core| mask.is_set(core) == Ok(true));
    }
    [true; MOST_CORES]
}
