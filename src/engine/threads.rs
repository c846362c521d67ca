//! Lazy SMP: every thread searches the same root, and they share only the table.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Engine;
use super::history::History;
use super::level::Handicap;
use super::worker::{Shared, Worker};
use crate::chess::{Move, Position, Variant};
use crate::game::Search;
use crate::game::report::{Best, Report};
use crate::game::settings::Notice;
use crate::search::clock::Budget;
use crate::support::cpu::{Avx2, Cpu, Portable};
use crate::support::system;

/// Gives each of `wanted` threads a history, or as many threads as the system will run.
pub(super) fn provide(histories: &mut Vec<History>, wanted: usize) -> Option<Notice> {
    let (granted, notice) = crate::search::threads::grant_threads(wanted, History::BYTES);
    histories.resize_with(granted, History::new);
    notice
}

pub(super) fn think<V: Variant>(
    engine: &mut Engine<V>,
    search: &Search<'_, Position<V>>,
    report: &mut dyn FnMut(&Report<Move>),
) -> Best<Move> {
    if engine.histories.is_empty() {
        engine.histories.push(History::new());
    }
    // Only standard chess is compiled twice. The variants choose instructions in their evaluation alone.
    if V::IS_STANDARD
        && let Some(avx2) = Avx2::detect()
    {
        think_on(avx2, engine, search, report)
    } else {
        think_on(Portable, engine, search, report)
    }
}

fn think_on<V: Variant, C: Cpu>(
    cpu: C,
    engine: &mut Engine<V>,
    search: &Search<'_, Position<V>>,
    report: &mut dyn FnMut(&Report<Move>),
) -> Best<Move> {
    engine.table.grow_older();
    let handicap = engine.settings.elo.map(|elo| Handicap::new(elo, engine.game_seed));
    let thread_count = if handicap.is_some() { 1 } else { engine.histories.len() };
    let tablebases = Some(&engine.tablebases).filter(|_| handicap.is_none());
    let verdict = tablebases.and_then(|tables| tables.rank_root(search.record, search.root_moves));
    let shared = Shared {
        search,
        table: &engine.table,
        evaluator: &engine.evaluator,
        // With the root in the tables, the moves are already sound, and probes would only hide the way to mate.
        tablebases: tablebases.filter(|_| verdict.is_none()),
        verdict,
        handicap,
        budget: Budget::new(search.limits, engine.settings.move_overhead),
        multi_pv: engine.settings.multi_pv,
        thread_count,
        counts: Default::default(),
    };
    let (own, others) = engine.histories[..thread_count].split_first_mut().expect("there is a history");
    thread::scope(|scope| {
        let shared = &shared;
        for history in others {
            // A thread that the system refuses now only makes the search slower.
            let _ = system::spawn_searcher(scope, move || Worker::new(cpu, shared, history).help());
        }
        let best = Worker::new(cpu, shared, own).lead(report);
        shared.counts.is_over.store(true, Relaxed);
        best
    })
}
