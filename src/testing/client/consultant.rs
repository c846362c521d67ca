//! An engine that is asked about single positions. It is started when it is needed, and again if it fails.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::{Answer, EngineClient, Hooks, SearchLimits, SearchRequest, Setup};
use crate::catalogue::GameInfo;
use crate::support::text::quoted;

const PATIENCE: Duration = Duration::from_secs(20);

pub struct Consultant {
    setup: Setup,
    limits: SearchLimits,
    /// When a search counts as hung.
    timeout: Duration,
    engine: Option<(&'static GameInfo, EngineClient)>,
}

impl Consultant {
    pub fn new(setup: Setup, limits: SearchLimits, timeout: Duration) -> Consultant {
        Consultant { setup, limits, timeout, engine: None }
    }

    fn start(&self, game: &'static GameInfo) -> anyhow::Result<EngineClient> {
        let program = quoted(&self.setup.launch.program);
        let started = self.setup.start(game, PATIENCE, &Hooks { keeps_lines: true, ..Hooks::default() });
        let engine = started.map_err(|error| anyhow!("engine {program} {}", error.in_full()))?;
        match engine.unlisted_options.first() {
            Some(option) => Err(anyhow!("engine {program} has no option {}", quoted(option))),
            None => Ok(engine),
        }
    }

    /// Searches afresh after `moves` from `fen`. The inner error is what the engine did in place of answering.
    pub fn ask(
        &mut self,
        game: &'static GameInfo,
        fen: &str,
        moves: &[String],
    ) -> anyhow::Result<Result<Answer, String>> {
        let mut board = game.driver();
        board.load(fen)?;
        let mut spelled = Vec::new();
        for mv in moves {
            spelled.push(board.spell(mv)?);
            board.play(mv)?;
        }
        let mut engine = match self.engine.take().filter(|(own, _)| *own == game) {
            Some((_, engine)) => engine,
            None => self.start(game)?,
        };
        let request = SearchRequest { game, fen: Some(fen), moves: &spelled, mover: board.turn(), limits: self.limits };
        let answer = engine
            .announce_new_game()
            .and_then(|()| engine.await_new_game(PATIENCE))
            .and_then(|()| engine.go(&request, false))
            .and_then(|asked: Instant| engine.await_move(asked + self.timeout));
        self.engine = answer.is_ok().then_some((game, engine));
        Ok(answer.map_err(|fault| fault.to_string()))
    }
}
