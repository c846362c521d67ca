//! What lasts from one search to the next, and the setting up of each search.

use super::eval::Evaluator;
use super::mate::{MateMemory, MateSearch};
use super::root::{ChessRootSearch, RootPosition};
use super::syzygy::{self, Tablebases};
use super::table_root::RootRanking;
use super::thread::{SharedData, ThreadData, ThreadMemory};
use crate::chess::variants::Standard;
use crate::chess::{Move, Variant};
use crate::game::Game;
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};
use crate::search::control::SearchControl;
use crate::search::deepening::MoveCode;
use crate::search::levels::Handicap;
use crate::search::threads::{SearchThreads, ThreadSetup};
use crate::search::tt::TranspositionTable;

pub(super) struct EngineState {
    variant_id: &'static str,
    settings: Settings,
    tt: TranspositionTable,
    threads: SearchThreads,
    /// One for each thread.
    memories: Vec<ThreadMemory>,
    mate_memory: MateMemory,
    evaluator: Evaluator,
    tablebases: Tablebases,
    /// Makes a weakened engine's mistakes differ from game to game.
    game_seed: u64,
}

impl EngineState {
    pub fn new(variant_id: &'static str) -> EngineState {
        EngineState {
            variant_id,
            settings: Settings::default(),
            tt: TranspositionTable::default(),
            threads: SearchThreads::default(),
            memories: Vec::new(),
            mate_memory: MateMemory::default(),
            evaluator: Evaluator::Material,
            tablebases: Tablebases::default(),
            game_seed: fastrand::u64(..),
        }
    }

    pub fn configured(variant_id: &'static str, settings: &Settings) -> Result<EngineState, String> {
        let mut state = EngineState::new(variant_id);
        for notice in state.configure(settings) {
            if let Notice::Error(error) = notice {
                return Err(error);
            }
        }
        Ok(state)
    }

    pub fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        let is_first = self.memories.is_empty();
        let old = std::mem::replace(&mut self.settings, settings.clone());
        let mut notices = Vec::from_iter(self.tt.resize(settings.hash_mb));
        if is_first || settings.threads != old.threads {
            notices.extend(self.threads.resize(settings.threads, ThreadMemory::BYTES));
            self.memories.resize_with(self.threads.count(), ThreadMemory::new);
        }
        if is_first {
            self.evaluator = Evaluator::embedded_for(self.variant_id, settings.evaluation);
        }
        let mut is_other_evaluation = false;
        // A file may have been trained anew under the same name.
        if settings.evaluation != old.evaluation || !settings.eval_file.is_empty() || !old.eval_file.is_empty() {
            match Evaluator::load_for(self.variant_id, settings.evaluation, &settings.eval_file) {
                Ok(evaluator) => {
                    is_other_evaluation = evaluator != self.evaluator;
                    self.evaluator = evaluator;
                }
                Err(error) => {
                    notices.push(Notice::Error(error));
                    self.settings.eval_file = old.eval_file;
                }
            }
        }
        let has_other_tablebases = settings.syzygy_path != old.syzygy_path;
        if self.variant_id == Standard::ID && has_other_tablebases {
            self.tablebases = Tablebases::open(&settings.syzygy_path, &mut notices);
        }
        // Stored values come from the old way of judging.
        if !is_first && (is_other_evaluation || settings.elo != old.elo || has_other_tablebases) {
            self.forget();
        }
        notices
    }

    pub fn forget(&mut self) {
        self.tt.clear();
        for memory in &mut self.memories {
            memory.clear();
        }
        self.mate_memory = MateMemory::default();
        self.game_seed = fastrand::u64(..);
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.tablebases.take_notices()
    }

    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    pub fn think(
        &mut self,
        root: &RootPosition<'_>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Report<Move>),
    ) -> Best<Move> {
        if self.memories.is_empty() {
            self.memories.push(ThreadMemory::new());
        }
        self.tt.new_search();
        let handicap = self.settings.elo.map(|elo| Handicap::for_chess(elo, self.game_seed));
        let mut limits = limits.clone();
        let mut thread_count = self.memories.len();
        let mut tablebases = Some(&self.tablebases);
        if let Some(handicap) = &handicap {
            handicap.restrict(&mut limits);
            thread_count = 1;
            tablebases = None;
        }
        let control = SearchControl::new(limits, signals, &self.tt, &self.settings);
        let ranking = tablebases.and_then(|tables| RootRanking::new(tables, root));
        if ranking.is_some() {
            control.add_tablebase_hits(root.moves.len() as u64);
            // Probes would only hide the way to mate.
            tablebases = None;
        }
        let ranking = ranking.as_ref();
        let shared = &SharedData {
            control,
            evaluator: &self.evaluator,
            tablebases,
            root_lead: syzygy::lead(root.position.board()),
            handicap,
            thread_count,
            is_stalemate_by_count: root.is_stalemate_by_count,
        };

        let has_free_choice = self.variant_id == Standard::ID && root.moves.len() == root.position.count_moves();
        let mut mate_search = (has_free_choice && handicap.is_none())
            .then(|| MateSearch::new(&mut self.mate_memory, &root.position, &root.earlier_keys));
        let mut setups: Vec<ThreadSetup<'_>> = Vec::new();
        for memory in &mut self.memories[..thread_count] {
            // The main thread takes it.
            let mate_search = mate_search.take();
            setups.push(Box::new(move || {
                let thread = ThreadData::new(shared, memory, &root.earlier_keys);
                Box::new(ChessRootSearch::new(root, ranking, mate_search, thread))
            }));
        }
        let mut decoded = |found: &Report<MoveCode>| report(&found.with_line(decode(&found.line)));
        let best = self.threads.search(&shared.control, setups, &mut decoded);
        Best { line: decode(&best.line), score: best.score, nodes: best.nodes }
    }
}

fn decode(line: &[MoveCode]) -> Vec<Move> {
    line.iter().map(|&code| Move::from_code(code as u16)).collect()
}
