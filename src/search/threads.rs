//! The threads of a search.

use std::sync::RwLock;
use std::thread;

use crate::game::settings::Notice;
use crate::support::system::{available_memory, spawn_searcher};

/// How many of `wanted` search threads, each needing `bytes_each`, the system will run; and a notice if not all.
pub fn grant_threads(wanted: usize, bytes_each: usize) -> (usize, Option<Notice>) {
    let fitting = || {
        available_memory().map_or(wanted, |free| usize::try_from(free / 2 / bytes_each.max(1) as u64).unwrap_or(wanted))
    };
    let helpers = if wanted > 1 { wanted.min(fitting()).saturating_sub(1) } else { 0 };
    // The only way to learn the limit on threads or address space is to start them all at once.
    let gate = RwLock::new(());
    let granted = thread::scope(|scope| {
        let _closed = gate.write();
        let mut reserved = Vec::new();
        let mut start_one = || {
            let mut room = Vec::<u8>::new();
            let is_started =
                room.try_reserve_exact(2 * bytes_each).is_ok() && spawn_searcher(scope, || drop(gate.read())).is_ok();
            reserved.push(room);
            is_started
        };
        1 + (0..helpers).take_while(|_| start_one()).count()
    });
    if granted >= wanted {
        return (granted, None);
    }
    // At the very limit nothing would be left for the rest of the program.
    let granted = granted.div_ceil(2);
    (granted, Some(Notice::Warning(format!("the system cannot run {wanted} threads; using {granted}"))))
}
