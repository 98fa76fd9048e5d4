//! What a launcher such as `mpiexec` or `srun` tells the processes that it starts.

use std::env;

use anyhow::bail;

/// The variables with a process's rank and with the number of ranks, for MPICH, Open MPI, PMIx and
/// Slurm. Slurm's are last, as the others may run within its jobs. `SLURM_NTASKS` would not do: a
/// batch script has that too, and is one process.
const VARIABLES: [(&str, &str); 4] = [
    ("PMI_RANK", "PMI_SIZE"),
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMIX_RANK", "SLURM_STEP_NUM_TASKS"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
];

const CAUSE: &str = if cfg!(feature = "mpi") {
    "MPI does not connect them. Start it with the mpiexec of the MPI library that it was built \
     with, or give srun the --mpi option for that library"
} else {
    "this build has no MPI. Build the crate bestmove with `--features mpi`"
};

/// For a process that MPI finds alone. If it was started as one of several, each would solve the
/// whole position, and all would want the journal.
pub(super) fn refuse_if_one_of_several() -> anyhow::Result<()> {
    let number = |name: &str| env::var(name).ok()?.parse::<u64>().ok();
    let launcher = VARIABLES.iter().find_map(|&(name, size)| Some((name, number(name)?, size)));
    match launcher {
        Some((name, rank, size)) if rank > 0 || number(size) > Some(1) => bail!(
            "this process is one of several ({name}={rank}), but {CAUSE}. \
             If each is meant to run alone, unset {name}"
        ),
        _ => Ok(()),
    }
}
