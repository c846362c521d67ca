//! Any game behind one interface that speaks strings. What is the same for all games is compiled once, here.

use std::time::Duration;

use super::GameInfo;
use super::perfect::{self, Advice};
use crate::boards::kit::look::Tally;
use crate::boards::kit::scene::{Cell, Scene};
use crate::boards::kit::setup::Setup;
use crate::boards::kit::words::Attempt;
use crate::game::limits::{Limits, Signals};
use crate::game::messages::{Lang, Message, Say, Text};
use crate::game::perft::Perft;
use crate::game::report::{Best, Report};
use crate::game::score::{Bound, Score, TABLE_WIN};
use crate::game::settings::{Notice, Settings};
use crate::game::{CastlingStyle, FenError, MoveCounter, MoveError, Outcome, Side};
use crate::solve::Solver;
use crate::support::text::quoted;

/// A legal move's two spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// For protocols: `g1f3`.
    pub text: String,
    /// For records: `Nf3`.
    pub notation: String,
}

/// A legal move and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Successor {
    pub spelling: Spelling,
    /// See [`crate::game::Game::routes`].
    pub routes: Vec<String>,
    /// The board after the move. Its tally is not to be shown.
    pub scene: Scene,
}

/// What a driver keeps of its engine whatever the game.
#[derive(Default)]
pub struct SearcherState {
    /// `None` until the engine is configured.
    settings: Option<Settings>,
    notices: Vec<Notice>,
}

/// One game in progress and its engine. The engine takes no memory until it is configured or asked to think.
///
/// These methods are compiled for each game, so they are thin. Callers use those of `dyn Driver` where there is one.
pub trait Driver: Send {
    fn game(&self) -> &GameInfo;

    /// Goes back to the start position.
    fn reset(&mut self);
    fn set_fen(&mut self, fen: &str, repairs: &mut Vec<String>) -> Result<(), FenError>;
    fn set_castling_style(&mut self, style: CastlingStyle);

    fn fen(&self) -> String;
    fn drawing(&self) -> String;
    /// See [`crate::game::Game::details`].
    fn details(&self) -> Vec<(&'static str, String)>;
    fn cells(&self) -> Vec<Cell>;
    fn uncounted_scene(&self) -> Scene;
    /// See [`crate::boards::kit::scene::Visible::fen_of`].
    fn fen_of(&self, setup: &Setup) -> String;
    fn switches(&self) -> Vec<bool>;
    fn turn(&self) -> Side;
    /// See [`crate::game::Game::key`].
    fn key(&self) -> u64;
    /// The result if the game is over. Repetition and no-progress rules count.
    fn outcome(&self) -> Option<Outcome>;
    /// See [`crate::game::Game::can_win`].
    fn can_win(&self, side: Side) -> bool;

    /// See [`crate::game::Game::move_counter`].
    fn move_counter(&self) -> Option<MoveCounter>;
    /// The keys of the earlier positions that could still recur.
    fn recent_keys(&self) -> Vec<u64>;
    /// See [`crate::solve::Solvable::is_trapped`].
    fn is_trapped(&self, should_stop: &dyn Fn() -> bool) -> Option<bool>;

    fn legal(&self) -> Vec<String>;
    fn successors(&self) -> Vec<Successor>;
    fn spell(&self, text: &str) -> Result<Spelling, MoveError>;
    /// See [`crate::boards::kit::words::Explained`].
    fn narrate(&self, text: &str) -> Result<Vec<Message>, MoveError>;
    fn object(&self, attempt: &Attempt) -> Option<Message>;
    fn play(&mut self, text: &str) -> Result<(), MoveError>;
    /// Plays the move with this index among those of [`Driver::legal`]; false if there are not so many.
    fn play_nth(&mut self, index: usize) -> bool;
    /// Takes back the last move; false if there is none.
    fn undo(&mut self) -> bool;

    /// The count under each of the moves of [`Driver::legal`].
    fn count_by_move(&self, depth: u32, perft: &Perft<'_>) -> Option<Vec<u64>>;

    fn searcher_state(&mut self) -> &mut SearcherState;
    fn configure_searcher(&mut self, settings: &Settings) -> Vec<Notice>;
    /// See [`crate::game::Searcher::forget`].
    fn forget(&mut self);
    /// The search alone, without the solver's tables. `None` if there is no move to search.
    fn run_searcher(
        &mut self,
        only: Option<&[String]>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(Report<String>),
    ) -> Option<Best<String>>;
    fn take_searcher_notices(&mut self) -> Vec<Notice>;
    fn searcher_evaluation(&mut self) -> String;

    /// The solver, set to the present position. It keeps its tables and proofs for as long as the driver lives.
    fn solver(&mut self) -> &mut dyn Solver;
}

impl dyn Driver + '_ {
    /// Starts from `fen` and returns what had to be repaired. A refused FEN changes nothing.
    pub fn load(&mut self, fen: &str) -> Result<Vec<String>, FenError> {
        let mut repairs = Vec::new();
        if let Err(error) = self.set_fen(fen, &mut repairs) {
            let mut start = self.game().driver();
            start.set_castling_style(CastlingStyle::default());
            let say = |lang: Lang| lang.fill(Text::FenAndExample, &[&quoted(fen), &error.say(lang), &start.fen()]);
            return Err(FenError::worded(&say));
        }
        Ok(repairs)
    }

    pub fn scene(&self) -> Scene {
        let scene = self.uncounted_scene();
        if self.game().look().tally == Tally::Pieces { scene.counted() } else { scene }
    }

    /// See [`Perft::divide`].
    pub fn divide(&self, depth: u32, perft: &Perft<'_>) -> Option<Vec<(String, u64)>> {
        let counts = self.count_by_move(depth, perft)?;
        Some(self.legal().into_iter().zip(counts).collect())
    }

    pub fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        self.searcher_state().settings = Some(settings.clone());
        self.configure_searcher(settings)
    }

    /// Searches the legal moves among `only`, or all moves for `None`.
    pub fn think(
        &mut self,
        only: Option<&[String]>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(Report<String>),
    ) -> Best<String> {
        let advice = if only.is_none() { self.consult_tables(limits, signals) } else { None };
        self.ensure_configured();
        let best = match &advice {
            None => self.run_searcher(only, limits, signals, report),
            Some(advice) => {
                let mut amended = |found| report(advice.amended(found));
                self.run_searcher(Some(&advice.moves), limits, signals, &mut amended)
            }
        };
        let Some(mut best) = best else {
            let last = report_without_moves(self.outcome(), self.turn());
            let score = last.score;
            report(last);
            return Best { line: Vec::new(), score, nodes: 0 };
        };
        if let Some(advice) = advice {
            advice.amend(&mut best.score, &mut best.line);
        }
        best
    }

    /// See [`crate::game::Searcher::take_notices`].
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = std::mem::take(&mut self.searcher_state().notices);
        notices.extend(self.take_searcher_notices());
        notices
    }

    pub fn describe_evaluation(&mut self) -> String {
        self.ensure_configured();
        self.searcher_evaluation()
    }

    fn ensure_configured(&mut self) {
        if self.searcher_state().settings.is_none() {
            self.configure(&Settings::default());
        }
    }

    fn consult_tables(&mut self, limits: &Limits, signals: &Signals) -> Option<Advice> {
        let settings = self.searcher_state().settings.clone().unwrap_or_default();
        // Syzygy's tables know the fifty-move rule, so where they are given they decide.
        if self.game().has_fide_rules() && !settings.syzygy_path.is_empty() {
            return None;
        }
        perfect::consult(self, &settings, limits, signals).unwrap_or_else(|error| {
            self.searcher_state().notices.push(Notice::Error(error.to_string()));
            None
        })
    }
}

/// What a search reports when it has no move to search.
fn report_without_moves(outcome: Option<Outcome>, mover: Side) -> Report<String> {
    let (score, wdl) = match outcome.and_then(|outcome| outcome.winner) {
        None => (Score::Centipawns(0), [0, 1000, 0]),
        // `mate 0` always means lost, so a game already won shows as a win by a table does.
        Some(winner) if winner == mover => (Score::from_value(TABLE_WIN), [1000, 0, 0]),
        Some(_) => (Score::Mate(0), [0, 0, 1000]),
    };
    Report {
        depth: 0,
        selective_depth: 0,
        rank: 1,
        score,
        bound: Bound::Exact,
        wdl: Some(wdl),
        nodes: 0,
        time: Duration::ZERO,
        hash_full: 0,
        tablebase_hits: 0,
        line: Vec::new(),
    }
}
