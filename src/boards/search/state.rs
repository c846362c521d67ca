//! What lasts from one search to the next, and the setting up of each search.

use super::movepick::{MoveIndex, MoveOrdering};
use super::repetition::KeyHistory;
use super::root::{BoardRoot, BoardRootSearch};
use super::worker::{BoardShared, BoardWorker};
use crate::game::Side;
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::score::Value;
use crate::game::settings::{Evaluation, Notice, Settings};
use crate::search::control::SearchControl;
use crate::search::levels::Handicap;
use crate::search::threads::{SearchThreads, ThreadSetup};
use crate::search::tt::TranspositionTable;

/// More than a thread's history and move stacks take.
const THREAD_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct BoardEngineState {
    settings: Settings,
    tt: TranspositionTable,
    threads: SearchThreads,
    /// One for each thread.
    orderings: Vec<MoveOrdering>,
}

impl BoardEngineState {
    pub fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        if settings.evaluation != self.settings.evaluation || settings.elo != self.settings.elo {
            self.forget();
        }
        let mut notices = Vec::from_iter(self.tt.resize(settings.hash_mb));
        if settings.threads != self.settings.threads {
            notices.extend(self.threads.resize(settings.threads, THREAD_BYTES));
        }
        self.settings.clone_from(settings);
        notices
    }

    pub fn forget(&mut self) {
        self.tt.clear();
        self.orderings.clear();
    }

    pub fn think(
        &mut self,
        root: &BoardRoot<'_>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Report<MoveIndex>),
    ) -> Best<MoveIndex> {
        self.tt.new_search();
        let settings = &self.settings;
        let handicap = settings.elo.map(|elo| Handicap::for_board_game(elo, fastrand::u64(..)));
        let mut limits = limits.clone();
        let mut thread_count = self.threads.count();
        if let Some(handicap) = &handicap {
            handicap.restrict(&mut limits);
            // Helpers would lift a weaker level above its depth.
            thread_count = 1;
        }
        let is_playing = settings.multi_pv == 1 && (limits.move_time.is_some() || limits.time_left.is_some());
        let has_contempt = is_playing && settings.evaluation != Evaluation::Material && root.contempt != 0;
        let shared = &BoardShared {
            is_selective: limits.mate.is_none(),
            control: SearchControl::new(limits, signals, &self.tt, settings),
            handicap,
            evaluation: settings.evaluation,
            contempt_side: has_contempt.then_some(root.turn),
        };

        self.orderings.resize_with(thread_count, MoveOrdering::default);
        let mut setups: Vec<ThreadSetup<'_>> = Vec::new();
        for ordering in &mut self.orderings {
            setups.push(Box::new(move || {
                let keys = KeyHistory::new(&root.earlier_keys, root.key);
                Box::new(BoardRootSearch::new(root, BoardWorker::new(shared, ordering, keys)))
            }));
        }
        self.threads.search(&shared.control, setups, report)
    }

    pub fn evaluation(&self) -> Evaluation {
        self.settings.evaluation
    }
}

/// Describes a position's values, which are given for the side to move, for the side that moves first.
pub(super) fn describe(mover: Side, first_colour: Side, material: Value, evaluation: Value) -> String {
    let [material, evaluation] = [material, evaluation].map(|value| f64::from(mover.pick(value, -value)) / 100.0);
    format!("Material: {material:+.2} (for {first_colour})\nStatic score: {evaluation:+.2} (for {first_colour})\n")
}
