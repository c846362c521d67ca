//! What lasts from one search to the next, and the threads that share a search.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::deepen::{Deepening, Root};
use super::level::Level;
use super::ordering::{MoveIndex, Ordering};
use super::path::Path;
use super::worker::{Shared, Worker};
use crate::game::Side;
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::score::Value;
use crate::game::settings::{Evaluation, Notice, Settings};
use crate::search::clock::Budget;
use crate::search::threads::grant_threads;
use crate::search::tt::Table;
use crate::support::system::spawn_searcher;

/// More than a thread's statistics and stacks take.
const THREAD_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Engine {
    settings: Settings,
    table: Table,
    /// As many as the system would run of those asked for.
    helpers: usize,
    /// One for each thread.
    orderings: Vec<Ordering>,
}

impl Engine {
    pub fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        if (settings.evaluation, settings.elo) != (self.settings.evaluation, self.settings.elo) {
            self.forget();
        }
        let mut notices = Vec::from_iter(self.table.resize(settings.hash_mb));
        if settings.threads != self.settings.threads {
            let (threads, notice) = grant_threads(settings.threads, THREAD_BYTES);
            self.helpers = threads - 1;
            notices.extend(notice);
        }
        self.settings.clone_from(settings);
        notices
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.orderings.clear();
    }

    pub fn think(
        &mut self,
        root: &Root<'_>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Report<MoveIndex>),
    ) -> Best<MoveIndex> {
        let Engine { settings, table, helpers, orderings } = self;
        table.grow_older();
        let level = Level::for_rating(settings.elo);
        let counts_material_only = settings.evaluation == Evaluation::Material;
        let is_playing = settings.multi_pv == 1 && (limits.move_time.is_some() || limits.time_left.is_some());
        let shared = &Shared {
            table,
            signals,
            budget: Budget::new(limits, settings.move_overhead),
            max_nodes: limits.nodes.unwrap_or(u64::MAX).min(level.max_nodes),
            level,
            counts_material_only,
            ambitious: (is_playing && !counts_material_only && root.ambition != 0).then_some(root.turn),
            is_selective: limits.mate.is_none(),
            is_finished: false.into(),
            nodes: 0.into(),
        };
        // Helpers would lift a weaker level above its depth.
        orderings.resize_with(if settings.elo.is_some() { 1 } else { 1 + *helpers }, Ordering::default);
        let (leader, helpers) = orderings.split_first_mut().expect("there is at least one thread");
        let start =
            |ordering| Deepening::new(root, Worker::new(shared, ordering, Path::new(&root.earlier_keys, root.key)));
        let best = thread::scope(|scope| {
            for (ordering, number) in helpers.iter_mut().zip(1..) {
                // With fewer threads than were asked for, the search is only slower.
                if spawn_searcher(scope, move || start(ordering).help(1 + number % 3)).is_err() {
                    break;
                }
            }
            let best = start(leader).lead(limits, settings.multi_pv, report);
            shared.is_finished.store(true, Relaxed);
            best
        });
        Best { nodes: shared.nodes.load(Relaxed), ..best }
    }

    /// Describes a position's values, which are given for the side to move.
    pub fn describe(&self, mover: Side, material: Value, evaluation: Value) -> String {
        let used = if self.settings.evaluation == Evaluation::Material { material } else { evaluation };
        let pieces = |value: Value| f64::from(mover.pick(value, -value)) / 100.0;
        format!("Material: {:+.2} (for White)\nStatic score: {:+.2} (for White)\n", pieces(material), pieces(used))
    }
}
