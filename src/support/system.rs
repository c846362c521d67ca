//! What the machine can give: memory and threads.

use std::thread::{self, Scope, ScopedJoinHandle};

/// Enough for a search to its deepest ply. Windows would give a thread 1 MB.
pub const STACK_BYTES: usize = 16 << 20;
const MEGABYTE: u64 = 1 << 20;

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

/// Bytes that can still be filled: the least of what the machine, the cgroups (a container's, Slurm's) and
/// `ulimit -v` leave.
///
/// Linux grants more than it has and kills the process that uses it, so a failed allocation is not warning enough.
pub fn available_memory() -> Option<u64> {
    free_room().map(|room| room.memory.min(room.addresses))
}

/// How many threads, each with a stack and `bytes_each`, fit in half of what is free.
pub fn affordable_threads(bytes_each: usize) -> Option<u64> {
    /// The addresses that glibc's `malloc` reserves for a thread.
    const ARENA_BYTES: u64 = 64 << 20;
    let each = (STACK_BYTES + bytes_each) as u64;
    free_room().map(|room| (room.memory / each).min(room.addresses / (each + ARENA_BYTES)) / 2)
}

struct FreeRoom {
    memory: u64,
    addresses: u64,
}

#[cfg(feature = "cli")]
fn free_room() -> Option<FreeRoom> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let pid = sysinfo::get_current_pid().ok()?;
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let sizes = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, sizes);
    let process = system.process(pid)?;

    let mut room = FreeRoom { memory: system.available_memory(), addresses: u64::MAX };
    if let Some(cgroup) = process.cgroup_limits() {
        // Its `free_memory` would count cached files as taken.
        room.memory = room.memory.min(cgroup.total_memory.saturating_sub(cgroup.rss));
    }
    #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
    {
        use nix::sys::resource::{Resource, getrlimit};

        let (address_space, _) = getrlimit(Resource::RLIMIT_AS).ok()?;
        room.addresses = address_space.saturating_sub(process.virtual_memory());
    }
    Some(room)
}

/// The library alone and the WebAssembly build do not ask the system.
#[cfg(not(feature = "cli"))]
fn free_room() -> Option<FreeRoom> {
    None
}

/// An empty vector with room for `megabytes` of items, or for fewer where memory is short; and that number of items.
pub fn reserve_up_to<T>(megabytes: usize) -> (Vec<T>, usize) {
    let bytes = table_bytes((megabytes as u64).saturating_mul(MEGABYTE), available_memory());
    let mut count = usize::try_from(bytes).unwrap_or(usize::MAX) / size_of::<T>();
    let mut items = Vec::new();
    if items.try_reserve_exact(count).is_err() {
        count = count.min(MEGABYTE as usize / size_of::<T>());
    }
    (items, count.max(1))
}

/// A table that would take nearly all that is available was a mistake, and gets a modest share.
fn table_bytes(wanted: u64, available: Option<u64>) -> u64 {
    match available {
        Some(available) if wanted > available / 10 * 9 => available / 4,
        _ => wanted,
    }
}

/// Binds this thread, and what it starts from now on, to one processor. Only Linux hands a binding on.
#[cfg(feature = "cli")]
pub fn bind_thread(processor: usize) {
    core_affinity::set_for_current(core_affinity::CoreId { id: processor });
}

/// The processors that this process may use.
#[cfg(feature = "cli")]
pub fn processors() -> Vec<usize> {
    core_affinity::get_core_ids().unwrap_or_default().iter().map(|core| core.id).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_gets_what_it_asks_unless_that_is_nearly_all() {
        assert_eq!(table_bytes(900, Some(1_000)), 900);
        assert_eq!(table_bytes(901, Some(1_000)), 250);
        assert_eq!(table_bytes(901, None), 901);
        assert_eq!(reserve_up_to::<u64>(2).1, 2 << 17);
    }

    #[test]
    fn an_impossible_size_gives_a_smaller_table() {
        let (_, count) = reserve_up_to::<u64>(usize::MAX);
        assert!((1 << 17..1 << 42).contains(&(count as u64)), "{count}");
    }
}
