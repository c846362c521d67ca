//! The chess engine: one search for standard chess and every variant.
//!
//! | File | What it holds |
//! | --- | --- |
//! | `root` | Root moves, aspiration windows, MultiPV, the use of time |
//! | `pvs` | PVS, upcoming repetition, TT cutoffs, hindsight, IIR, the move loop |
//! | `pruning` | RFP, razoring, NMP, ProbCut, LMP, futility, history and SEE pruning |
//! | `extensions`, `lmr` | Singular extensions, multi-cut; LMR |
//! | `qsearch` | Quiescence search |
//! | `mate` | A second search, for mates alone |
//! | `movepick`, `see` | Move ordering: the TT move, captures by SEE, killers |
//! | `history`, `correction` | Butterfly, continuation, pawn and capture history; correction history |
//! | `syzygy`, `table_root` | Syzygy tablebases: WDL in the search, and DTZ at the root |
//! | `eval` | NNUE with its accumulators, and the hand-written evaluation |
//!
//! Iterative deepening, Lazy SMP, the TT and the levels are in [`crate::search`]. Only a `SearchWorker` is compiled
//! for each variant and processor, and everything else meets it as a `dyn RootWorker`.

pub mod bench;
mod correction;
pub mod eval;
mod extensions;
mod forcing;
mod history;
pub(crate) mod lmr;
mod mate;
mod movepick;
pub mod params;
mod pruning;
mod pvs;
mod qsearch;
mod root;
mod see;
mod state;
pub mod syzygy;
mod table_root;
mod thread;
mod wdl;
mod worker;

use std::marker::PhantomData;

use self::root::RootPosition;
use self::state::EngineState;
use crate::chess::{Move, Position, Variant};
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};
use crate::game::{Game, Record, Search, Searcher};

/// Searches positions of the variant `V`.
pub struct Engine<V> {
    state: EngineState,
    variant: PhantomData<V>,
}

impl<V: Variant> Default for Engine<V> {
    fn default() -> Self {
        Engine { state: EngineState::new(V::ID), variant: PhantomData }
    }
}

impl<V: Variant> Engine<V> {
    /// An engine that is ready to search. It fails if a file that `settings` names is refused.
    pub fn new(settings: &Settings) -> Result<Self, String> {
        Ok(Engine { state: EngineState::configured(V::ID, settings)?, variant: PhantomData })
    }

    /// Searches all moves of a position that has some, without reports.
    pub fn best_move(&mut self, record: &Record<Position<V>>, limits: &Limits, signals: &Signals) -> Best<Move> {
        self.think(&Search { record, root_moves: &record.position().legal_moves(), limits, signals }, &mut |_| {})
    }
}

impl<V: Variant> Searcher<Position<V>> for Engine<V> {
    fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        self.state.configure(settings)
    }

    fn forget(&mut self) {
        self.state.forget();
    }

    #[inline(never)]
    fn think(&mut self, search: &Search<'_, Position<V>>, report: &mut dyn FnMut(&Report<Move>)) -> Best<Move> {
        let position = search.record.position();
        let mut moves = search.root_moves.to_vec();
        moves.retain(|&mv| !mv.is_castle() || !V::is_disputed(position, mv));
        let root = RootPosition {
            position: position.as_standard(),
            moves: if moves.is_empty() { search.root_moves } else { &moves },
            earlier_keys: search.record.recent_keys().collect(),
            is_stalemate_by_count: V::IS_STALEMATE_BY_COUNT,
            start_worker: &|thread| worker::start(position, thread),
        };
        self.state.think(&root, search.limits, search.signals, report)
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        self.state.take_notices()
    }

    fn describe_evaluation(&mut self, position: &Position<V>) -> String {
        self.state.evaluator().describe(position)
    }
}
