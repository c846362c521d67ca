//! The client side of UCI and UGI: drives another engine as a child process.

mod group;
mod inbox;
mod info;
mod interrupt;
mod launch;
mod options;
mod output;
#[cfg(unix)]
mod pipes;
mod process;
mod setup;

use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub use info::Info;
pub use interrupt::on_interrupt;
pub use launch::{Launch, split_words};
pub use output::{OutputLine, Tap};
pub use process::{Hooks, Process};
pub use setup::{Setup, StartError};

/// Time to save its state after `quit`.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum ClientDialect {
    Uci,
    Ugi,
}

impl ClientDialect {
    /// The word that opens the talk, and that begins its `ok` and its `newgame`.
    fn word(self) -> &'static str {
        match self {
            ClientDialect::Uci => "uci",
            ClientDialect::Ugi => "ugi",
        }
    }

    /// What stands before `time` and `inc` in a `go`, for White and for Black.
    pub fn clock_prefixes(self) -> [&'static str; 2] {
        match self {
            ClientDialect::Uci => ["w", "b"],
            ClientDialect::Ugi => ["p1", "p2"],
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

/// A `bestmove` line.
pub struct Answer {
    /// Empty if the line names no move.
    pub best: String,
    pub ponder: Option<String>,
    pub info: Info,
    pub arrived: Instant,
}

/// An engine that has been greeted and set up for one game.
pub struct EngineClient {
    pub process: Process,
    pub dialect: ClientDialect,
    /// From `id name`.
    pub name: Option<String>,
    /// Options that were sent although the engine does not list them.
    pub unlisted_options: Vec<String>,
    /// Its warnings about the options, in quotes.
    pub warnings: Vec<String>,
}

/// The `position` command, with its newline. `fen` is `None` for the start position.
pub fn position_command(fen: Option<&str>, moves: &[String]) -> String {
    let mut command = match fen {
        Some(fen) => format!("position fen {fen}"),
        None => "position startpos".to_owned(),
    };
    if !moves.is_empty() {
        command.push_str(" moves ");
        command.push_str(&moves.join(" "));
    }
    command + "\n"
}

impl EngineClient {
    /// Follow it with [`EngineClient::await_new_game`]. In between, the opponent can clear its tables too.
    pub fn announce_new_game(&mut self) -> Result<(), EngineFault> {
        self.process.send(&format!("{}newgame\nisready\n", self.dialect.word()))
    }

    pub fn await_new_game(&mut self, patience: Duration) -> Result<(), EngineFault> {
        self.process.await_word("readyok", Instant::now() + patience).map(drop)
    }

    pub fn await_move(&mut self, deadline: Instant) -> Result<Answer, EngineFault> {
        let OutputLine { text, arrived, info } = self.process.await_word("bestmove", deadline)?;
        let mut words = text.split_ascii_whitespace().skip(1);
        let best = words.next().unwrap_or_default().to_owned();
        let ponder = words.skip_while(|&word| word != "ponder").nth(1).map(str::to_owned);
        Ok(Answer { best, ponder, info, arrived })
    }

    /// Asks the engine to exit before it is killed.
    pub fn quit(mut self) {
        if self.process.send("quit\n").is_ok() {
            self.process.finish(QUIT_PATIENCE);
        }
    }
}
