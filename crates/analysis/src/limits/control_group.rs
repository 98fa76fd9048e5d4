//! The memory that Linux's control groups leave to this process, as in a container or a Slurm job.

use std::fs;
use std::path::{Path, PathBuf};

/// A full group can still run a small job, since the kernel reclaims or swaps to make room.
const LEAST_FREE: u64 = 16 << 20;

/// The names that one version of control groups uses.
struct Version {
    file_system: &'static str,
    /// What `/proc/self/cgroup` and the mount's options call the hierarchy. Version 2 has just one.
    controller: Option<&'static str>,
    /// Files with a limit. Above `memory.high` a process is not killed, but slowed to a crawl.
    limits: &'static [&'static str],
    /// The file with the memory of the group and all below it.
    usage: &'static str,
    /// The rows of `memory.stat` with the part of that which the kernel gives up when asked.
    reclaimable: &'static [&'static str],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: Some("memory"),
        limits: &["memory.limit_in_bytes"],
        usage: "memory.usage_in_bytes",
        reclaimable: &["total_active_file", "total_inactive_file"],
    },
    Version {
        file_system: "cgroup2",
        controller: None,
        limits: &["memory.max", "memory.high"],
        usage: "memory.current",
        reclaimable: &["active_file", "inactive_file", "slab_reclaimable"],
    },
];

/// The least that is free in this process's group and in any above it, where others may use some.
/// `None` if nothing sets a limit. `root` is where `proc` and `sys` are.
pub(super) fn free_bytes(root: &Path) -> Option<u64> {
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let mounts = fs::read(root.join("proc/self/mountinfo")).ok()?;
    let mounts = String::from_utf8_lossy(&mounts);
    let free_under = |version: &Version| {
        let group = groups.lines().find_map(|line| version.group(line))?;
        let folders = mounts.lines().filter_map(|line| version.folders(line, group)).flatten();
        folders.filter_map(|folder| version.free_in(&root.join(folder))).min()
    };
    VERSIONS.iter().filter_map(free_under).min()
}

fn lists(list: &str, name: &str) -> bool {
    list.split(',').any(|it| it == name)
}

impl Version {
    /// The group in a line such as `0::/user.slice/job`, if it is of this version.
    fn group<'a>(&self, line: &'a str) -> Option<&'a Path> {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        lists(controllers, self.controller.unwrap_or_default()).then_some(Path::new(group))
    }

    /// The folders of `group` and of those above it, as far as this line of `mountinfo` shows them.
    fn folders(&self, line: &str, group: &Path) -> Option<Vec<PathBuf>> {
        let (mount, source) = line.split_once(" - ")?;
        let (mut mount, mut source) = (mount.split(' '), source.split(' '));
        let (top, place) = (mount.nth(3)?, Path::new(mount.next()?.trim_start_matches('/')));
        let (file_system, options) = (source.next()?, source.nth(1)?);
        let is_ours = file_system == self.file_system
            && self.controller.is_none_or(|name| lists(options, name));
        // A container may see its own group at the top, under a name that it is not told.
        let below_top = group.strip_prefix(top).unwrap_or(Path::new(""));
        is_ours.then(|| below_top.ancestors().map(|group| place.join(group)).collect())
    }

    fn free_in(&self, folder: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
        // No limit is written as `max`.
        let number = |text: &str| text.trim().parse::<u64>().ok();
        let stat = read("memory.stat");
        let row = |name: &str| {
            stat.lines().find_map(|line| number(line.strip_prefix(name)?.strip_prefix(' ')?))
        };
        let limits = self.limits.iter().filter_map(|name| number(&read(name)));
        // Version 1 also tells the limit of the groups above that are out of sight.
        let limit = limits.chain(row("hierarchical_memory_limit")).min()?;
        let reclaimable = self.reclaimable.iter().filter_map(|name| row(name)).sum();
        let used = number(&read(self.usage)).unwrap_or(0).saturating_sub(reclaimable);
        Some(limit.saturating_sub(used).max(LEAST_FREE.min(limit)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIFIED: &str = "24 1 8:1 / / rw - ext4 /dev/sda1 rw\n\
        30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

    /// The free MiB on a made-up machine. Each number in its `files` is in MiB too.
    fn free(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("proc/self/cgroup", groups);
        write("proc/self/mountinfo", mounts);
        let in_bytes = |word: &str| match word.parse::<u64>() {
            Ok(mebibytes) => format!("{}\n", mebibytes << 20),
            Err(_) => format!("{word} "),
        };
        for (name, text) in files {
            let text: String = text.split(' ').map(in_bytes).collect();
            write(&format!("sys/fs/cgroup/{name}"), &text);
        }
        free_bytes(root.path()).map(|bytes| bytes >> 20)
    }

    #[test]
    fn the_lower_of_max_and_high_counts() {
        for (max, high, expected) in [
            ("max", "max", None),
            ("900", "max", Some(800)),
            ("max", "500", Some(400)),
            ("900", "500", Some(400)),
            ("900", "90", Some(16)),
        ] {
            let files =
                [("job/memory.max", max), ("job/memory.high", high), ("job/memory.current", "100")];
            assert_eq!(free("0::/job\n", UNIFIED, &files), expected);
        }
    }

    #[test]
    fn others_in_a_group_above_count_and_their_cached_files_do_not() {
        let files = [
            ("users/memory.max", "1000"),
            ("users/memory.current", "950"),
            ("users/memory.stat", "anon 600 file 350 shmem 100 inactive_file 200 active_file 50"),
            ("users/me/job/memory.max", "800"),
            ("users/me/job/memory.current", "10"),
        ];
        assert_eq!(free("0::/users/me/job\n", UNIFIED, &files), Some(300));
        assert_eq!(free("0::/system\n", UNIFIED, &files), None);
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_top() {
        let files = [("memory.max", "500"), ("memory.current", "100")];
        let mounted_below = UNIFIED.replace("0:26 /", "0:26 /docker/7f");
        assert_eq!(free("0::/\n", UNIFIED, &files), Some(400));
        assert_eq!(free("0::/docker/7f\n", &mounted_below, &files), Some(400));
    }

    #[test]
    fn version_1_is_read_too() {
        let groups = "5:cpu,cpuacct:/\n4:memory:/slurm/job\n0::/\n";
        let mounts = "31 24 0:27 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n\
            32 24 0:28 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n";
        let files = [
            ("memory/slurm/memory.limit_in_bytes", "1000"),
            ("memory/slurm/memory.usage_in_bytes", "900"),
            ("memory/slurm/memory.stat", "active_file 1 total_active_file 200"),
            ("memory/slurm/job/memory.usage_in_bytes", "10"),
            ("memory/slurm/job/memory.stat", "hierarchical_memory_limit 700"),
        ];
        assert_eq!(free(groups, mounts, &files), Some(300));
        assert_eq!(free(groups, mounts, &files[3..]), Some(690));
    }
}
