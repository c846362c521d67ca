//! The chess engine: one search for standard chess and every variant.

pub mod bench;
mod deepen;
pub mod eval;
mod forcing;
mod history;
pub mod knobs;
mod level;
mod node;
mod picker;
mod quiesce;
mod root;
mod see;
mod selection;
mod syzygy;
mod threads;
mod wdl;
mod worker;

use std::marker::PhantomData;

use self::eval::Evaluator;
use self::history::History;
use self::syzygy::Tablebases;
use crate::chess::{Move, Position, Variant};
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};
use crate::game::{Game, Record, Search, Searcher};
use crate::search::tt::Table;

/// Searches positions of the variant `V`.
pub struct Engine<V> {
    settings: Settings,
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
    evaluator: Evaluator,
    tablebases: Tablebases,
    /// Makes a weakened engine's mistakes differ from game to game.
    game_seed: u64,
    variant: PhantomData<V>,
}

impl<V: Variant> Default for Engine<V> {
    fn default() -> Self {
        Engine {
            settings: Settings::default(),
            table: Table::default(),
            histories: Vec::new(),
            evaluator: Evaluator::Material,
            tablebases: Tablebases::default(),
            game_seed: fastrand::u64(..),
            variant: PhantomData,
        }
    }
}

impl<V: Variant> Engine<V> {
    /// An engine that is ready to search. It fails if a file that `settings` names is refused.
    pub fn new(settings: &Settings) -> Result<Self, String> {
        let mut engine = Self::default();
        for notice in engine.configure(settings) {
            if let Notice::Error(error) = notice {
                return Err(error);
            }
        }
        Ok(engine)
    }

    /// Searches all moves of a position that has some, without reports.
    pub fn best_move(&mut self, record: &Record<Position<V>>, limits: &Limits, signals: &Signals) -> Best<Move> {
        self.think(&Search { record, root_moves: &record.position().legal_moves(), limits, signals }, &mut |_| {})
    }
}

impl<V: Variant> Searcher<Position<V>> for Engine<V> {
    fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        let is_first = self.histories.is_empty();
        let old = std::mem::replace(&mut self.settings, settings.clone());
        let mut notices = Vec::from_iter(self.table.resize(settings.hash_mb));
        if is_first || settings.threads != old.threads {
            notices.extend(threads::provide(&mut self.histories, settings.threads));
        }
        if is_first {
            self.evaluator = Evaluator::embedded::<V>(settings.evaluation);
        }
        let is_other_evaluation = (settings.evaluation, &settings.eval_file) != (old.evaluation, &old.eval_file);
        if is_other_evaluation {
            match Evaluator::load::<V>(settings.evaluation, &settings.eval_file) {
                Ok(evaluator) => self.evaluator = evaluator,
                Err(error) => {
                    notices.push(Notice::Error(error));
                    self.settings.eval_file = old.eval_file;
                }
            }
        }
        if V::IS_STANDARD && settings.syzygy_path != old.syzygy_path {
            self.tablebases = Tablebases::open(&settings.syzygy_path, &mut notices);
        }
        // Stored values come from the old way of judging.
        if !is_first && (is_other_evaluation || settings.elo != old.elo || settings.syzygy_path != old.syzygy_path) {
            self.forget();
        }
        notices
    }

    fn forget(&mut self) {
        self.table.clear();
        self.histories.iter_mut().for_each(History::clear);
        self.game_seed = fastrand::u64(..);
    }

    fn think(&mut self, search: &Search<'_, Position<V>>, report: &mut dyn FnMut(&Report<Move>)) -> Best<Move> {
        threads::think(self, search, report)
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        self.tablebases.take_notices()
    }

    fn describe_evaluation(&mut self, position: &Position<V>) -> String {
        self.evaluator.describe(position)
    }
}
