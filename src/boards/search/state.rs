//! What lasts from one search to the next, and the setting up of each search.

use std::sync::Arc;

use super::movepick::MoveIndex;
use super::root::{BoardRoot, BoardRootSearch};
use super::worker::{BoardMemory, BoardShared, BoardWorker, Judge};
use crate::boards::learned::{BoardWeights, Evaluator, Features};
use crate::game::Side;
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::score::Value;
use crate::game::settings::{Evaluation, Notice, Settings};
use crate::search::control::SearchControl;
use crate::search::eval_file;
use crate::search::levels::Handicap;
use crate::search::threads::{SearchThreads, ThreadSetup};
use crate::search::tt::TranspositionTable;
use crate::solve::tables::Tables;
use crate::solve::{self, Request};

/// More than a thread's history and move stacks take.
const THREAD_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(super) struct BoardEngineState {
    settings: Settings,
    tt: TranspositionTable,
    threads: SearchThreads,
    /// One for each thread.
    memories: Vec<BoardMemory>,
    /// `None` if the game has learned nothing, or the settings want none of it.
    evaluator: Option<Arc<Evaluator>>,
    /// Those in the folder that the settings name.
    tables: Option<Tables>,
}

/// What the settings need to know of a game.
pub(super) struct BoardResources {
    pub features: Option<&'static Features>,
    /// See [`super::Strategy::open_tables`].
    pub open_tables: fn(&Request) -> Option<Result<Tables, solve::Error>>,
}

/// The learned evaluation that the settings ask for.
pub fn evaluator_for(
    features: Option<&'static Features>,
    settings: &Settings,
) -> Result<Option<Arc<Evaluator>>, String> {
    let path = &settings.eval_file;
    if path.is_empty() {
        let is_wanted = |features: &&Features| settings.evaluation == Evaluation::Best && !features.embedded.is_empty();
        return Ok(features.filter(is_wanted).map(Evaluator::embedded));
    }
    let loaded = match features {
        None => Err("this board takes no file".to_owned()),
        Some(_) if settings.evaluation != Evaluation::Best => Err("Evaluation is not best".to_owned()),
        Some(features) => BoardWeights::from_file(path).and_then(|weights| Evaluator::new(features, weights)),
    };
    loaded.map(|evaluator| Some(Arc::new(evaluator))).map_err(|reason| eval_file::refusal(path, &reason))
}

impl BoardEngineState {
    pub fn configure(&mut self, game: &BoardResources, settings: &Settings) -> Vec<Notice> {
        if settings.evaluation != self.settings.evaluation || settings.elo != self.settings.elo {
            self.forget();
        }
        let mut notices = Vec::from_iter(self.tt.resize(settings.hash_mb));
        if settings.threads != self.settings.threads {
            notices.extend(self.threads.resize(settings.threads, THREAD_BYTES));
        }
        if settings.table_path != self.settings.table_path {
            self.forget();
            self.tables = None;
            match (!settings.table_path.is_empty())
                .then(|| (game.open_tables)(&Request::for_stored_tables(&settings.table_path)))
                .flatten()
            {
                Some(Ok(tables)) => self.tables = Some(tables),
                Some(Err(error)) => notices.push(Notice::Error(error.to_string())),
                None => {}
            }
        }
        match evaluator_for(game.features, settings) {
            Ok(evaluator) => self.use_evaluator(evaluator),
            Err(error) => notices.push(Notice::Error(error)),
        }
        self.settings.clone_from(settings);
        notices
    }

    pub fn use_evaluator(&mut self, evaluator: Option<Arc<Evaluator>>) {
        let is_same = match (&self.evaluator, &evaluator) {
            (Some(old), Some(new)) => Arc::ptr_eq(old, new) || old.weights == new.weights,
            (old, new) => old.is_none() && new.is_none(),
        };
        // Stored values come from the old way of judging. Before the first search there are none.
        if !is_same && !self.memories.is_empty() {
            self.forget();
        }
        self.evaluator = evaluator;
    }

    pub fn forget(&mut self) {
        self.tt.clear();
        self.memories.clear();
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
        let judge = judge(settings, self.evaluator.as_deref().filter(|_| root.has_view));
        let is_at_full_strength = handicap.is_none() && settings.evaluation != Evaluation::Material;
        let shared = &BoardShared {
            tables: self.tables.as_ref().filter(|_| is_at_full_strength && limits.mate.is_none()),
            is_selective: limits.mate.is_none(),
            control: SearchControl::new(limits, signals, &self.tt, settings),
            handicap,
            judge,
            swing: if let Judge::Learned(evaluator) = judge { evaluator.swing() } else { root.swing },
            contempt_side: has_contempt.then_some(root.turn),
        };

        self.memories.resize_with(thread_count, BoardMemory::default);
        let mut setups: Vec<ThreadSetup<'_>> = Vec::new();
        for memory in &mut self.memories {
            setups.push(Box::new(move || {
                memory.keys.reset(&root.earlier_keys, root.key);
                Box::new(BoardRootSearch::new(root, BoardWorker::new(shared, memory)))
            }));
        }
        self.threads.search(&shared.control, setups, report)
    }

    pub fn judge(&self) -> Judge<'_> {
        judge(&self.settings, self.evaluator.as_deref())
    }
}

fn judge<'a>(settings: &Settings, evaluator: Option<&'a Evaluator>) -> Judge<'a> {
    match evaluator {
        _ if settings.evaluation == Evaluation::Material => Judge::Material,
        Some(evaluator) => Judge::Learned(evaluator),
        None => Judge::Handwritten,
    }
}

/// Describes a position's values, which are given for the side to move, for the side that moves first.
pub(super) fn describe(mover: Side, first_colour: Side, material: Value, evaluation: Value) -> String {
    let [material, evaluation] = [material, evaluation].map(|value| f64::from(mover.pick(value, -value)) / 100.0);
    format!("Material: {material:+.2} (for {first_colour})\nStatic score: {evaluation:+.2} (for {first_colour})\n")
}
