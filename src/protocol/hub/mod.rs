//! The Hub protocol, version 2, by which draughts programs drive an engine for international draughts.

mod message;

use std::io::{BufRead, Write};
use std::sync::Arc;
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use super::lines::next_line;
use super::output::SharedOutput;
use crate::catalogue::{self, Driver};
use crate::game::limits::{Limits, Signals};
use crate::game::settings::{Notice, Settings};
use crate::support::system::spawn_searcher;
use crate::support::text::quoted;
use message::{Message, done_line, error_line, fen_of, info_line};

const MAX_THREADS: usize = 256;
const MAX_HASH_MB: usize = 1 << 20;
/// The limit of a search for which no `level` was given.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// Speaks Hub until `quit` or the end of input.
pub fn serve(mut input: impl BufRead, output: impl Write + Send) {
    let output = SharedOutput::new(Box::new(output));
    thread::scope(|scope| {
        let mut session = HubSession::new(scope, &output);
        while let Some(line) = next_line(&mut input) {
            let outcome = match line {
                Ok(line) if Message::parse(&line).command == "quit" => return session.signal(Signals::stop),
                Ok(line) => session.execute(&Message::parse(&line)),
                // The old position must not be taken for the one that was lost.
                Err(dropped) if dropped.start.starts_with("pos") => session.place(Err(dropped.reason)),
                Err(dropped) => Err(dropped.reason),
            };
            if let Err(reason) = outcome {
                output.send(&error_line(&reason));
            }
        }
        session.take_engine();
    });
}

/// Where a game began, if not at the start, and its moves since.
#[derive(Default)]
struct HubPosition {
    fen: Option<String>,
    moves: Vec<String>,
}

impl HubPosition {
    fn read(message: &Message<'_>) -> Result<HubPosition, String> {
        let fen = match (message.value("pos"), message.value("start")) {
            (Some(position), _) => Some(fen_of(position)?),
            (None, Some(_)) => None,
            (None, None) => return Err("pos needs pos=POSITION or start".to_owned()),
        };
        let position = HubPosition { fen, moves: message.moves() };
        position.set_up(&mut *new_game())?;
        Ok(position)
    }

    fn set_up(&self, game: &mut dyn Driver) -> Result<(), String> {
        game.reset();
        if let Some(fen) = &self.fen {
            game.load(fen).map_err(|error| error.to_string())?;
        }
        for mv in &self.moves {
            game.play(mv).map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}

fn new_game() -> Box<dyn Driver> {
    catalogue::find("international-draughts").expect("a registered game").driver()
}

/// A search, which may have ended. Its thread hands the engine back.
struct RunningSearch<'scope> {
    thread: ScopedJoinHandle<'scope, Box<dyn Driver>>,
    signals: Arc<Signals>,
    is_finite: bool,
}

struct HubSession<'scope, 'env, 'out> {
    scope: &'scope Scope<'scope, 'env>,
    output: &'env SharedOutput<'out>,
    settings: Settings,
    position: Result<HubPosition, String>,
    limits: Limits,
    /// `None` while a search has it.
    engine: Option<Box<dyn Driver>>,
    search: Option<RunningSearch<'scope>>,
}

impl<'scope, 'env, 'out> HubSession<'scope, 'env, 'out> {
    fn new(scope: &'scope Scope<'scope, 'env>, output: &'env SharedOutput<'out>) -> Self {
        HubSession {
            scope,
            output,
            settings: Settings::default(),
            position: Ok(HubPosition::default()),
            limits: Limits::move_time(USUAL_TIME),
            engine: None,
            search: None,
        }
    }

    /// The protocol asks that unknown commands and arguments be ignored.
    fn execute(&mut self, message: &Message<'_>) -> Result<(), String> {
        match message.command {
            "hub" => self.introduce(),
            "set-param" => self.set_parameter(message)?,
            "init" => {
                self.engine = Some(self.configured_engine());
                self.output.send("ready\n");
            }
            "new-game" => {
                let mut engine = self.take_engine();
                engine.forget();
                self.engine = Some(engine);
            }
            "pos" => self.place(HubPosition::read(message))?,
            "level" => self.limits = message.limits()?,
            "go" => {
                if let Err(reason) = self.go(message) {
                    self.output.send(&(error_line(&reason) + "done\n"));
                }
            }
            "ponder-hit" => self.signal(Signals::start_clock),
            "stop" => self.signal(Signals::stop),
            "ping" => _ = self.output.send("pong\n"),
            _ => {}
        }
        Ok(())
    }

    fn introduce(&self) {
        let version = env!("CARGO_PKG_VERSION");
        let Settings { threads, hash_mb, .. } = &self.settings;
        self.output.send(&format!(
            "id name=zeka version={version} author=\"the zeka developers\"\n\
             param name=variant value=normal type=enum values=\"normal\"\n\
             param name=threads value={threads} type=int min=1 max={MAX_THREADS}\n\
             param name=hash value={hash_mb} type=int min=1 max={MAX_HASH_MB}\n\
             wait\n"
        ));
    }

    fn set_parameter(&mut self, message: &Message<'_>) -> Result<(), String> {
        let name = message.value("name").unwrap_or_default();
        let value = message.value("value").unwrap_or_default();
        let number = |most: usize| {
            let number = value.parse().ok().filter(|number| (1..=most).contains(number));
            number.ok_or_else(|| format!("{name} must be a number from 1 to {most}, not {}", quoted(value)))
        };
        match name {
            "variant" if value == "normal" => {}
            "variant" => return Err(format!("the only variant is normal, not {}", quoted(value))),
            "threads" => self.settings.threads = number(MAX_THREADS)?,
            "hash" => self.settings.hash_mb = number(MAX_HASH_MB)?,
            _ => return Err(format!("unknown parameter {}; they are variant, threads and hash", quoted(name))),
        }
        Ok(())
    }

    fn place(&mut self, position: Result<HubPosition, String>) -> Result<(), String> {
        self.position = position;
        self.position.as_ref()?;
        Ok(())
    }

    fn signal(&self, send: fn(&Signals)) {
        if let Some(search) = &self.search {
            send(&search.signals);
        }
    }

    /// Waits for a search that will end by itself, and stops any other.
    fn take_engine(&mut self) -> Box<dyn Driver> {
        let Some(search) = self.search.take() else { return self.engine.take().unwrap_or_else(new_game) };
        if !search.is_finite || search.signals.on_clock().is_none() {
            search.signals.stop();
        }
        search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn configured_engine(&mut self) -> Box<dyn Driver> {
        let mut engine = self.take_engine();
        for notice in engine.configure(&self.settings) {
            if let Notice::Warning(reason) | Notice::Error(reason) = notice {
                self.output.send(&error_line(&reason));
            }
        }
        engine
    }

    fn go(&mut self, message: &Message<'_>) -> Result<(), String> {
        let mut engine = self.configured_engine();
        self.position.as_ref()?.set_up(&mut *engine)?;
        if engine.legal().is_empty() {
            return Err(format!("the game is over in {}", engine.fen()));
        }
        let signals = Arc::new(if message.value("ponder").is_some() { Signals::pondering() } else { Signals::start() });
        let output = self.output;
        let limits = self.limits.clone();
        let thread_signals = signals.clone();
        let think = move || {
            let mut report = |report| {
                if !output.send(&info_line(&report)) {
                    thread_signals.stop();
                }
            };
            let line = engine.think(None, &limits, &thread_signals, &mut report).line;
            output.send(&done_line(&line));
            engine
        };
        let thread = spawn_searcher(self.scope, think).map_err(|error| format!("cannot start a search: {error}"))?;
        self.search = Some(RunningSearch { thread, signals, is_finite: self.limits.is_finite() });
        Ok(())
    }
}
