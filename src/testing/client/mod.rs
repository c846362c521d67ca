//! The client side of UCI, UGI, xboard's protocol and Hub: drives another engine as a child process.

mod consultant;
mod group;
mod hub;
mod inbox;
mod info;
mod interrupt;
mod launch;
mod options;
mod output;
#[cfg(unix)]
mod pipes;
mod process;
mod request;
mod setup;
mod xboard;

use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub use consultant::Consultant;
pub use info::{Info, principal_variation};
pub use interrupt::on_interrupt;
pub use launch::{Launch, split_words};
pub use output::{OutputLine, Tap};
pub use process::{Hooks, Process};
pub use request::{ClockReading, SearchLimits, SearchRequest, position_command};
pub use setup::{Setup, StartError};

/// Time to save its state after `quit`.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum ClientDialect {
    Uci,
    Ugi,
    Xboard,
    Hub,
}

impl ClientDialect {
    /// The word that opens the talk. In UCI and UGI it also begins the `ok` and the `newgame`.
    fn word(self) -> &'static str {
        match self {
            ClientDialect::Uci => "uci",
            ClientDialect::Ugi => "ugi",
            ClientDialect::Xboard => "xboard",
            ClientDialect::Hub => "hub",
        }
    }
}

/// Why an engine gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineFault {
    #[error("{}", .0.map_or("closed its input or output".to_owned(), |status| format!("exited ({status})")))]
    Gone(Option<ExitStatus>),
    #[error("did not answer in time")]
    Silent,
    #[error("flooded its output")]
    Flood,
    #[error("was interrupted")]
    Cancelled,
}

/// What an xboard engine may say in place of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Resignation,
    Draw,
    Win,
    /// That the last move was illegal.
    IllegalMove,
}

/// The end of a search.
pub struct Answer {
    /// Empty if the line names no move.
    pub best: String,
    pub ponder: Option<String>,
    pub claim: Option<Claim>,
    pub info: Info,
    pub arrived: Instant,
}

/// An engine that has been greeted and set up for one game.
pub struct EngineClient {
    pub process: Process,
    pub dialect: ClientDialect,
    /// From `id name`.
    pub name: Option<String>,
    /// Those of its options that the engine does not list.
    pub unlisted_options: Vec<String>,
    /// Its warnings about the options, in quotes.
    pub warnings: Vec<String>,
    xboard: xboard::XboardGame,
}

impl EngineClient {
    fn new(process: Process, dialect: ClientDialect) -> EngineClient {
        let xboard = xboard::XboardGame::default();
        EngineClient { process, dialect, name: None, unlisted_options: Vec::new(), warnings: Vec::new(), xboard }
    }

    /// Follow it with [`EngineClient::await_new_game`]. In between, the opponent can clear its tables too.
    pub fn announce_new_game(&mut self) -> Result<(), EngineFault> {
        match self.dialect {
            ClientDialect::Xboard => self.xboard.announce(&mut self.process),
            ClientDialect::Hub => self.process.send("new-game\nping\n"),
            _ => self.process.send(&format!("{}newgame\nisready\n", self.dialect.word())),
        }
    }

    pub fn await_new_game(&mut self, patience: Duration) -> Result<(), EngineFault> {
        let deadline = Instant::now() + patience;
        match self.dialect {
            ClientDialect::Xboard => self.xboard.await_new_game(&mut self.process, deadline),
            ClientDialect::Hub => self.process.await_word("pong", deadline).map(drop),
            _ => self.process.await_word("readyok", deadline).map(drop),
        }
    }

    /// Whether it plays only one game in each process.
    pub fn needs_restart(&self) -> bool {
        self.xboard.needs_restart()
    }

    /// Starts a search, and returns the moment from which its clock runs.
    pub fn go(&mut self, request: &SearchRequest<'_>, is_pondering: bool) -> Result<Instant, EngineFault> {
        let commands = match self.dialect {
            ClientDialect::Xboard => self.xboard.commands(request),
            ClientDialect::Hub => hub::commands(request, is_pondering),
            dialect => request.uci_commands(dialect, is_pondering),
        };
        self.process.discard_output()?;
        let asked = Instant::now();
        self.process.send(&commands).map(|()| asked)
    }

    /// Like [`EngineClient::go`], for an engine that ponders on the right move.
    pub fn ponder_hit(&mut self) -> Result<Instant, EngineFault> {
        let asked = Instant::now();
        let command = if self.dialect == ClientDialect::Hub { "ponder-hit\n" } else { "ponderhit\n" };
        self.process.send(command).map(|()| asked)
    }

    pub fn await_move(&mut self, deadline: Instant) -> Result<Answer, EngineFault> {
        match self.dialect {
            ClientDialect::Xboard => return self.xboard.await_move(&mut self.process, deadline),
            ClientDialect::Hub => return hub::await_move(&mut self.process, deadline),
            ClientDialect::Uci | ClientDialect::Ugi => {}
        }
        let OutputLine { text, arrived, info } = self.process.await_word("bestmove", deadline)?;
        let mut words = text.split_ascii_whitespace().skip(1);
        let best = words.next().unwrap_or_default().to_owned();
        let ponder = words.skip_while(|&word| word != "ponder").nth(1).map(str::to_owned);
        Ok(Answer { best, ponder, claim: None, info, arrived })
    }

    /// Asks the engine to exit before it is killed.
    pub fn quit(mut self) {
        if self.process.send("quit\n").is_ok() {
            self.process.finish(QUIT_PATIENCE);
        }
    }
}
