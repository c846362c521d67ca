//! What the machine can give: memory and threads.

use std::fs;
use std::thread::{self, Scope, ScopedJoinHandle};

/// Enough for a search to its deepest ply. Windows would give a thread 1 MB.
pub const STACK_BYTES: usize = 16 << 20;

pub fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Starts a thread with a search's stack, or says why the system would not.
pub fn spawn_searcher<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> std::io::Result<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
}

/// Bytes that can still be filled, where the system says.
///
/// Linux grants more than it has and kills the process that uses it, so a failed allocation is not warning enough.
pub fn available_memory() -> Option<u64> {
    let kilobytes = |file: &str, name: &str| -> Option<u64> {
        let text = fs::read_to_string(file).ok()?;
        let line = text.lines().find_map(|line| line.strip_prefix(name))?;
        line.split_whitespace().next()?.parse::<u64>().ok()
    };
    let number = |file: &str| fs::read_to_string(file).ok()?.trim().parse::<u64>().ok();
    let machine = kilobytes("/proc/meminfo", "MemAvailable:")? * 1024;
    let resident = kilobytes("/proc/self/status", "VmRSS:").unwrap_or(0) * 1024;
    let container =
        number("/sys/fs/cgroup/memory.max").or_else(|| number("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
    Some(container.map_or(machine, |limit| machine.min(limit.saturating_sub(resident))))
}

/// An empty vector with room for `megabytes` of items, or for as many as the system gives; and that number of items.
pub fn reserve_up_to<T>(megabytes: usize) -> (Vec<T>, usize) {
    let wanted = (megabytes as u64).saturating_mul(1 << 20);
    let ceiling = available_memory().map_or(wanted, |free| if wanted > free / 10 * 9 { free / 4 } else { wanted });
    let mut count = usize::try_from(ceiling).unwrap_or(usize::MAX) / size_of::<T>();
    let mut items = Vec::new();
    while count > 1 && items.try_reserve_exact(count).is_err() {
        count /= 4;
    }
    (items, count.max(1))
}
