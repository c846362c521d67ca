//! One engine at one board: its process, which is replaced when it fails, and its pondering.

use std::time::Instant;

use super::config::Entrant;
use super::game_record::Forfeit;
use crate::catalogue::GameInfo;
use crate::game::Side;
use crate::testing::client::{Answer, ClientDialect, EngineClient, EngineFault, Hooks, StartError};

pub(super) struct Player<'a> {
    pub entrant: &'a Entrant,
    hooks: Hooks,
    engine: Option<EngineClient>,
    /// The `position` command that it is pondering on.
    pondering: Option<String>,
}

impl<'a> Player<'a> {
    pub fn new(entrant: &'a Entrant, hooks: Hooks, engine: Option<EngineClient>) -> Player<'a> {
        Player { entrant, hooks, engine, pondering: None }
    }

    pub fn dialect(&self) -> ClientDialect {
        self.entrant.setup.dialect.unwrap_or(ClientDialect::Uci)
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
    pub fn ask(&mut self, position: &str, limits: &str) -> Result<Instant, EngineFault> {
        let command = if self.pondering.as_deref() == Some(position) {
            self.pondering = None;
            "ponderhit\n".to_owned()
        } else {
            self.stop_pondering()?;
            self.engine()?.process.discard_output()?;
            format!("{position}go{limits}\n")
        };
        let asked = Instant::now();
        self.engine()?.process.send(&command)?;
        Ok(asked)
    }

    pub fn await_move(&mut self, deadline: Instant) -> Result<Answer, EngineFault> {
        self.engine()?.await_move(deadline)
    }

    pub fn ponder(&mut self, position: String, limits: &str) -> Result<(), EngineFault> {
        self.engine()?.process.send(&format!("{position}go ponder{limits}\n"))?;
        self.pondering = Some(position);
        Ok(())
    }

    fn stop_pondering(&mut self) -> Result<(), EngineFault> {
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
        if self.entrant.restarts {
            self.quit();
        }
    }

    pub fn quit(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.quit();
        }
    }
}
