//! Any game behind one object-safe interface that speaks strings.

use super::perfect::{self, Advice};
use crate::game::limits::{Limits, Signals};
use crate::game::perft::Perft;
use crate::game::report::{Best, Report};
use crate::game::score::{Bound, Score};
use crate::game::settings::{Notice, Settings};
use crate::game::{CastlingStyle, FenError, Game, MoveError, Outcome, Record, Search, Searcher, Side};
use crate::solve::{Session, Solvable, Solver};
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
    /// See [`Game::routes`].
    pub routes: Vec<String>,
    pub fen: String,
}

/// One game in progress and its engine. The engine takes no memory until it is configured or asked to think.
pub trait Driver: Send {
    /// Goes back to the start position.
    fn reset(&mut self);
    /// Starts from `fen` and returns what had to be repaired. A refused FEN changes nothing.
    fn load(&mut self, fen: &str) -> Result<Vec<String>, FenError>;
    fn set_castling_style(&mut self, style: CastlingStyle);

    fn fen(&self) -> String;
    fn drawing(&self) -> String;
    /// See [`Game::details`].
    fn details(&self) -> Vec<(&'static str, String)>;
    fn turn(&self) -> Side;
    /// See [`Game::key`].
    fn key(&self) -> u64;
    /// The result if the game is over. Repetition and no-progress rules count.
    fn outcome(&self) -> Option<Outcome>;
    /// See [`Game::can_win`].
    fn can_win(&self, side: Side) -> bool;

    fn legal(&self) -> Vec<String>;
    fn successors(&self) -> Vec<Successor>;
    fn spell(&self, text: &str) -> Result<Spelling, MoveError>;
    fn play(&mut self, text: &str) -> Result<(), MoveError>;
    /// Takes back the last move; false if there is none.
    fn undo(&mut self) -> bool;

    /// See [`Perft::divide`].
    fn divide(&self, depth: u32, perft: &Perft<'_>) -> Option<Vec<(String, u64)>>;

    fn configure(&mut self, settings: &Settings) -> Vec<Notice>;
    /// See [`Searcher::forget`].
    fn forget(&mut self);
    /// Searches the legal moves among `only`, or all moves for `None`.
    fn think(
        &mut self,
        only: Option<&[String]>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(Report<String>),
    ) -> Best<String>;
    /// See [`Searcher::take_notices`].
    fn take_notices(&mut self) -> Vec<Notice>;
    fn describe_evaluation(&mut self) -> String;

    /// The solver, set to the present position. It keeps its tables and proofs for as long as the driver lives.
    fn solver(&mut self) -> &mut dyn Solver;
}

/// The one implementation of [`Driver`].
pub(super) struct GameDriver<G: Solvable, S> {
    id: &'static str,
    record: Record<G>,
    style: CastlingStyle,
    searcher: S,
    /// `None` until the searcher is configured.
    settings: Option<Settings>,
    notices: Vec<Notice>,
    solver: Option<Session<G::Code>>,
}

impl<G: Solvable, S: Searcher<G>> GameDriver<G, S> {
    pub(super) fn boxed(id: &'static str) -> Box<dyn Driver> {
        let record = Record::new(G::start());
        Box::new(Self {
            id,
            record,
            style: CastlingStyle::default(),
            searcher: S::default(),
            settings: None,
            notices: Vec::new(),
            solver: None,
        })
    }

    fn position(&self) -> G {
        self.record.position().with_castling_style(self.style)
    }

    fn ensure_configured(&mut self) {
        if self.settings.is_none() {
            self.configure(&Settings::default());
        }
    }

    fn consult_tables(&mut self, limits: &Limits, signals: &Signals) -> Option<Advice> {
        let settings = self.settings.clone().unwrap_or_default();
        // Syzygy's tables know the fifty-move rule, so where they are given they decide.
        if self.id.starts_with("chess") && !settings.syzygy_path.is_empty() {
            return None;
        }
        let advice = perfect::consult(self, &settings, limits, signals);
        advice.inspect_err(|error| self.notices.push(Notice::Error(error.to_string()))).ok().flatten()
    }
}

fn line_text<G: Game>(mut position: G, line: &[G::Move]) -> Vec<String> {
    let spell = |&mv: &G::Move| {
        let text = position.move_text(mv);
        position = position.after(mv);
        text
    };
    line.iter().map(spell).collect()
}

/// What a search reports when it has no move to search.
fn report_without_moves(outcome: Option<Outcome>, mover: Side) -> Report<String> {
    let (score, wdl) = match outcome.and_then(|outcome| outcome.winner) {
        None => (Score::Centipawns(0), [0, 1000, 0]),
        // `mate 0` always means lost, so a game already won shows as a win by a table does.
        Some(winner) if winner == mover => (Score::from_value(crate::game::score::TABLE_WIN), [1000, 0, 0]),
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
        time: std::time::Duration::ZERO,
        hash_full: 0,
        tablebase_hits: 0,
        line: Vec::new(),
    }
}

impl<G: Solvable, S: Searcher<G>> Driver for GameDriver<G, S> {
    fn reset(&mut self) {
        self.record = Record::new(G::start());
    }

    fn load(&mut self, fen: &str) -> Result<Vec<String>, FenError> {
        let (position, repairs) = G::from_fen_with_repairs(fen).map_err(|error| {
            FenError::new(format!("bad FEN {}: {error}; a right one is '{}'", quoted(fen), G::start().fen()))
        })?;
        self.record = Record::new(position);
        Ok(repairs)
    }

    fn set_castling_style(&mut self, style: CastlingStyle) {
        self.style = style;
    }

    fn fen(&self) -> String {
        self.position().fen()
    }

    fn drawing(&self) -> String {
        self.position().drawing()
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        self.position().details()
    }

    fn turn(&self) -> Side {
        self.record.position().turn()
    }

    fn key(&self) -> u64 {
        self.record.position().key()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.record.outcome()
    }

    fn can_win(&self, side: Side) -> bool {
        self.record.position().can_win(side)
    }

    fn legal(&self) -> Vec<String> {
        let position = self.position();
        position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect()
    }

    fn successors(&self) -> Vec<Successor> {
        let position = self.position();
        let successor = |&mv: &G::Move| Successor {
            spelling: Spelling { text: position.move_text(mv), notation: position.notation(mv) },
            routes: position.routes(mv),
            fen: position.after(mv).fen(),
        };
        position.legal_moves().iter().map(successor).collect()
    }

    fn spell(&self, text: &str) -> Result<Spelling, MoveError> {
        let position = self.position();
        let mv = position.parse_move(text)?;
        Ok(Spelling { text: position.move_text(mv), notation: position.notation(mv) })
    }

    fn play(&mut self, text: &str) -> Result<(), MoveError> {
        self.record.play(self.position().parse_move(text)?);
        Ok(())
    }

    fn undo(&mut self) -> bool {
        self.record.undo().is_some()
    }

    fn divide(&self, depth: u32, perft: &Perft<'_>) -> Option<Vec<(String, u64)>> {
        let position = self.position();
        Some(perft.divide(&position, depth)?.into_iter().map(|(mv, count)| (position.move_text(mv), count)).collect())
    }

    fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        self.settings = Some(settings.clone());
        self.searcher.configure(settings)
    }

    fn forget(&mut self) {
        self.searcher.forget();
    }

    fn think(
        &mut self,
        only: Option<&[String]>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(Report<String>),
    ) -> Best<String> {
        let advice = if only.is_none() { self.consult_tables(limits, signals) } else { None };
        let only = only.or(advice.as_ref().map(|advice| &advice.moves[..]));
        let position = self.position();
        let mut root_moves = position.legal_moves().to_vec();
        if let Some(only) = only {
            let wanted: Vec<G::Move> = only.iter().filter_map(|text| position.parse_move(text).ok()).collect();
            root_moves.retain(|mv| wanted.contains(mv));
        }
        if root_moves.is_empty() {
            let last = report_without_moves(self.record.outcome(), position.turn());
            let score = last.score;
            report(last);
            return Best { line: Vec::new(), score, nodes: 0 };
        }
        self.ensure_configured();
        let record = &self.record;
        let shown = |line: &[G::Move]| {
            let mut line = line.to_vec();
            record.cut_at_end(&mut line);
            line_text(position, &line)
        };
        let search = Search { record, root_moves: &root_moves, limits, signals };
        let best = self.searcher.think(&search, &mut |found| {
            report(advice.iter().fold(found.with_line(shown(&found.line)), |found, advice| advice.amended(found)));
        });
        let mut best = Best { line: shown(&best.line), score: best.score, nodes: best.nodes };
        advice.iter().for_each(|advice| advice.amend(&mut best.score, &mut best.line));
        best
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.drain(..).chain(self.searcher.take_notices()).collect()
    }

    fn describe_evaluation(&mut self) -> String {
        self.ensure_configured();
        self.searcher.describe_evaluation(self.record.position())
    }

    fn solver(&mut self) -> &mut dyn Solver {
        let position = self.position();
        let solver = self.solver.get_or_insert_with(|| Session::new(self.id, position));
        solver.move_to(position);
        solver
    }
}
