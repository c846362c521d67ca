//! One engine at one board: its process, which is replaced when it fails, and its pondering.

use std::time::Instant;

use super::config::Entrant;
use super::game_record::Forfeit;
use crate::catalogue::GameInfo;
use crate::game::Side;
use crate::records::polyglot::PolyglotBook;
use crate::testing::client::{Answer, EngineClient, EngineFault, Hooks, SearchRequest, StartError};

pub(super) struct Player<'a> {
    pub entrant: &'a Entrant,
    pub name: &'a str,
    pub book: Option<&'a PolyglotBook>,
    hooks: Hooks,
    engine: Option<EngineClient>,
    /// The move that it is pondering on.
    pondering: Option<String>,
}

impl<'a> Player<'a> {
    pub fn new(
        entrant: &'a Entrant,
        name: &'a str,
        book: Option<&'a PolyglotBook>,
        hooks: Hooks,
        engine: Option<EngineClient>,
    ) -> Player<'a> {
        Player { entrant, name, book, hooks, engine, pondering: None }
    }

    fn engine(&mut self) -> Result<&mut EngineClient, EngineFault> {
        self.engine.as_mut().ok_or(EngineFault::Gone(None))
    }

    pub fn announce_game(&mut self) {
        if let Some(engine) = &mut self.engine
            && engine.announce_new_game().is_err()
        {
            self.engine = None;
        }
    }

    /// Makes the engine ready for the announced game. One that died since its last game gets a new process, not a loss.
    pub fn prepare(&mut self, game: &'static GameInfo) -> Result<(), StartError> {
        let answer_timeout = self.entrant.pace.answer_timeout();
        if let Some(engine) = &mut self.engine
            && engine.await_new_game(answer_timeout).is_ok()
        {
            return Ok(());
        }
        self.engine = None;
        let mut engine = self.entrant.setup.start(game, answer_timeout, &self.hooks)?;
        let ready = engine.announce_new_game().and_then(|()| engine.await_new_game(answer_timeout));
        ready.map_err(|fault| StartError::failed(&engine.process, fault, "readyok"))?;
        self.engine = Some(engine);
        Ok(())
    }

    /// Asks for a move, and returns the moment from which its clock runs.
    pub fn ask(&mut self, request: &SearchRequest<'_>) -> Result<Instant, EngineFault> {
        if self.pondering.take_if(|guess| request.moves.last().is_some_and(|mv| mv.text == *guess)).is_some() {
            return self.engine()?.ponder_hit();
        }
        self.stop_pondering()?;
        self.engine()?.go(request, false)
    }

    pub fn await_move(&mut self, deadline: Instant) -> Result<Answer, EngineFault> {
        self.engine()?.await_move(deadline)
    }

    /// The last move of `request` is its guess.
    pub fn ponder(&mut self, request: &SearchRequest<'_>) -> Result<(), EngineFault> {
        self.engine()?.go(request, true)?;
        self.pondering = request.moves.last().map(|mv| mv.text.clone());
        Ok(())
    }

    pub fn stop_pondering(&mut self) -> Result<(), EngineFault> {
        if self.pondering.take().is_some() {
            self.engine()?.process.send("stop\n")?;
            self.await_move(Instant::now() + self.entrant.pace.answer_timeout())?;
        }
        Ok(())
    }

    /// Kills an engine that has failed, since nothing is known of its state.
    pub fn dismiss(&mut self, side: Side, cause: String) -> Forfeit {
        self.pondering = None;
        let last_lines = self.engine.take().map_or(Vec::new(), |engine| engine.process.last_lines());
        Forfeit { side, cause, last_lines }
    }

    pub fn end_game(&mut self) {
        if self.stop_pondering().is_err() {
            self.engine = None;
        }
        if self.entrant.restarts || self.engine.as_ref().is_some_and(EngineClient::needs_restart) {
            self.quit();
        }
    }

    pub fn quit(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.quit();
        }
    }
}
