//! The one implementation of [`Driver`]. It is compiled for each game, so it only passes calls on.

use super::driver::SearcherState;
use super::{Driver, GameInfo, Spelling, Successor};
use crate::boards::kit::scene::{Cell, Scene, Visible};
use crate::boards::kit::setup::Setup;
use crate::boards::kit::words::{Attempt, Explained, Message};
use crate::game::limits::{Limits, Signals};
use crate::game::perft::Perft;
use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};
use crate::game::{
    CastlingStyle, FenError, Game, MoveCounter, MoveError, Outcome, Record, Search, Searcher, Side, after_cold,
};
use crate::solve::{Session, Solvable, Solver};

pub(super) struct GameDriver<G: Solvable, S> {
    game: GameInfo,
    start: G,
    record: Record<G>,
    style: CastlingStyle,
    /// Until a client names a style, `KQkq` may be the rights of Chess960, as in the perft suites that circulate.
    reading_style: CastlingStyle,
    searcher: S,
    searcher_state: SearcherState,
    solver: Option<Session<G::Code>>,
}

impl<G: Solvable + Visible + Explained, S: Searcher<G>> GameDriver<G, S> {
    pub(super) fn boxed(game: &GameInfo, start: G) -> Box<dyn Driver> {
        Box::new(Self {
            game: *game,
            start,
            record: Record::new(start),
            style: game.castling_style,
            reading_style: CastlingStyle::KingTakesRook,
            searcher: S::for_game(&start),
            searcher_state: SearcherState::default(),
            solver: None,
        })
    }

    fn position(&self) -> G {
        self.record.position().with_castling_style(self.style)
    }
}

fn spelling<G: Game>(position: &G, mv: G::Move) -> Spelling {
    Spelling { text: position.move_text(mv), notation: position.notation(mv) }
}

/// The text of a line from `position`, which is the record's, as far as the game goes.
#[inline(never)]
fn line_text<G: Game>(record: &Record<G>, mut position: G, line: &[G::Move]) -> Vec<String> {
    let mut texts = Vec::new();
    for &mv in &line[..record.plies_to_end(line)] {
        texts.push(position.move_text(mv));
        position = after_cold(&position, mv);
    }
    texts
}

impl<G: Solvable + Visible + Explained, S: Searcher<G>> Driver for GameDriver<G, S> {
    fn game(&self) -> &GameInfo {
        &self.game
    }

    fn reset(&mut self) {
        self.record = Record::new(self.start);
    }

    fn set_fen(&mut self, fen: &str, repairs: &mut Vec<String>) -> Result<(), FenError> {
        let position = self.start.with_castling_style(self.reading_style).with_fen(fen, repairs)?;
        self.record = Record::new(position.with_castling_style(self.style));
        Ok(())
    }

    fn set_castling_style(&mut self, style: CastlingStyle) {
        self.style = style;
        self.reading_style = style;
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

    fn cells(&self) -> Vec<Cell> {
        self.start.cells()
    }

    fn uncounted_scene(&self) -> Scene {
        self.record.position().scene()
    }

    fn fen_of(&self, setup: &Setup) -> String {
        self.start.fen_of(setup)
    }

    fn switches(&self) -> Vec<bool> {
        self.record.position().switches()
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

    fn move_counter(&self) -> Option<MoveCounter> {
        self.record.position().move_counter()
    }

    fn recent_keys(&self) -> Vec<u64> {
        self.record.recent_keys().collect()
    }

    fn is_trapped(&self, should_stop: &dyn Fn() -> bool) -> Option<bool> {
        self.record.position().is_trapped(should_stop)
    }

    fn legal(&self) -> Vec<String> {
        let position = self.position();
        let mut texts = Vec::new();
        for &mv in position.legal_moves().iter() {
            texts.push(position.move_text(mv));
        }
        texts
    }

    fn successors(&self) -> Vec<Successor> {
        let position = self.position();
        let mut successors = Vec::new();
        for &mv in position.legal_moves().iter() {
            let scene = after_cold(&position, mv).scene();
            successors.push(Successor { spelling: spelling(&position, mv), routes: position.routes(mv), scene });
        }
        successors
    }

    fn spell(&self, text: &str) -> Result<Spelling, MoveError> {
        let position = self.position();
        Ok(spelling(&position, position.parse_move(text)?))
    }

    fn narrate(&self, text: &str) -> Result<Vec<Message>, MoveError> {
        let position = self.position();
        Ok(position.narrate(position.parse_move(text)?))
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        self.record.position().object(attempt)
    }

    fn play(&mut self, text: &str) -> Result<(), MoveError> {
        self.record.play(self.position().parse_move(text)?);
        Ok(())
    }

    fn play_nth(&mut self, index: usize) -> bool {
        let mv = self.record.position().legal_moves().get(index).copied();
        mv.map(|mv| self.record.play(mv)).is_some()
    }

    fn undo(&mut self) -> bool {
        self.record.undo().is_some()
    }

    fn count_by_move(&self, depth: u32, perft: &Perft<'_>) -> Option<Vec<u64>> {
        perft.count_by_move(self.record.position(), depth)
    }

    fn searcher_state(&mut self) -> &mut SearcherState {
        &mut self.searcher_state
    }

    fn configure_searcher(&mut self, settings: &Settings) -> Vec<Notice> {
        self.searcher.configure(settings)
    }

    fn forget(&mut self) {
        self.searcher.forget();
    }

    fn run_searcher(
        &mut self,
        only: Option<&[String]>,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(Report<String>),
    ) -> Option<Best<String>> {
        let position = self.position();
        let mut wanted = Vec::new();
        for text in only.unwrap_or_default() {
            if let Ok(mv) = position.parse_move(text) {
                wanted.push(mv);
            }
        }
        let mut root_moves = Vec::new();
        for &mv in position.legal_moves().iter() {
            if only.is_none() || wanted.contains(&mv) {
                root_moves.push(mv);
            }
        }
        if root_moves.is_empty() {
            return None;
        }
        let record = &self.record;
        let search = Search { record, root_moves: &root_moves, limits, signals };
        let mut spelled = |found: &Report<G::Move>| report(found.with_line(line_text(record, position, &found.line)));
        let best = self.searcher.think(&search, &mut spelled);
        Some(Best { line: line_text(record, position, &best.line), score: best.score, nodes: best.nodes })
    }

    fn take_searcher_notices(&mut self) -> Vec<Notice> {
        self.searcher.take_notices()
    }

    fn searcher_evaluation(&mut self) -> String {
        self.searcher.describe_evaluation(self.record.position())
    }

    fn solver(&mut self) -> &mut dyn Solver {
        let position = self.position();
        let solver = self.solver.get_or_insert_with(|| Session::new(self.game.stored_id(), position));
        solver.move_to(position);
        solver
    }
}
