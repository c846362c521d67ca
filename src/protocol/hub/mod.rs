//! The Hub protocol, version 2, by which draughts programs drive an engine for international draughts.

mod message;

use std::io::{BufRead, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use super::lines::next_line;
use crate::catalogue::{self, Driver};
use crate::game::limits::{Limits, Signals};
use crate::game::settings::{Notice, Settings};
use crate::support::system::spawn_searcher;
use crate::support::text::quoted;
use message::{Message, error_line, fen_of, info_line};

const MAX_THREADS: usize = 256;
const MAX_HASH_MB: usize = 1 << 20;
/// The limit of a search for which no `level` was given.
const USUAL_TIME: std::time::Duration = std::time::Duration::from_secs(1);

/// Talks until `quit` or the end of input.
pub fn serve(mut input: impl BufRead, output: impl Write + Send) {
    let voice = Voice(Mutex::new(output));
    thread::scope(|scope| {
        let mut session = Session::new(scope, &voice);
        while let Some(line) = next_line(&mut input) {
            let obeyed = match line {
                Ok(line) if Message::parse(&line).command == "quit" => return session.signal(Signals::stop),
                Ok(line) => session.obey(&Message::parse(&line)),
                // The old position must not be taken for the one that was lost.
                Err(dropped) if dropped.start.starts_with("pos") => session.place(Err(dropped.reason)),
                Err(dropped) => Err(dropped.reason),
            };
            if let Err(reason) = obeyed {
                voice.say(&error_line(&reason));
            }
        }
        session.take_engine();
    });
}

struct Voice<W>(Mutex<W>);

impl<W: Write> Voice<W> {
    /// False if the client no longer listens.
    fn say(&self, line: &str) -> bool {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{line}").and_then(|()| output.flush()).is_ok()
    }
}

/// Where a game began, if not at the start, and its moves since.
#[derive(Default)]
struct Placement {
    fen: Option<String>,
    moves: Vec<String>,
}

impl Placement {
    fn read(message: &Message<'_>) -> Result<Placement, String> {
        let fen = match (message.value("pos"), message.value("start")) {
            (Some(position), _) => Some(fen_of(position)?),
            (None, Some(_)) => None,
            (None, None) => return Err("pos needs pos=POSITION or start".to_owned()),
        };
        let placement = Placement { fen, moves: message.moves() };
        placement.set_up(&mut *new_game()).map(|()| placement)
    }

    fn set_up(&self, game: &mut dyn Driver) -> Result<(), String> {
        game.reset();
        if let Some(fen) = &self.fen {
            game.load(fen).map_err(|error| error.to_string())?;
        }
        self.moves.iter().try_for_each(|mv| game.play(mv)).map_err(|error| error.to_string())
    }
}

fn new_game() -> Box<dyn Driver> {
    catalogue::find("international-draughts").expect("a registered game").driver()
}

/// A search, which may have ended. Its thread hands the engine back.
struct Running<'scope> {
    thread: ScopedJoinHandle<'scope, Box<dyn Driver>>,
    signals: Arc<Signals>,
    is_finite: bool,
}

struct Session<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    voice: &'env Voice<W>,
    settings: Settings,
    placement: Result<Placement, String>,
    limits: Limits,
    /// `None` while a search has it.
    engine: Option<Box<dyn Driver>>,
    search: Option<Running<'scope>>,
}

impl<'scope, 'env, W: Write + Send> Session<'scope, 'env, W> {
    fn new(scope: &'scope Scope<'scope, 'env>, voice: &'env Voice<W>) -> Self {
        let (settings, limits) = (Settings::default(), Limits::move_time(USUAL_TIME));
        Session { scope, voice, settings, placement: Ok(Placement::default()), limits, engine: None, search: None }
    }

    /// The protocol asks that unknown commands and arguments be ignored.
    fn obey(&mut self, message: &Message<'_>) -> Result<(), String> {
        match message.command {
            "hub" => self.introduce(),
            "set-param" => self.set_parameter(message)?,
            "init" => {
                self.engine = Some(self.configured_engine());
                self.voice.say("ready");
            }
            "new-game" => {
                let engine = self.take_engine();
                self.engine.insert(engine).forget();
            }
            "pos" => self.place(Placement::read(message))?,
            "level" => self.limits = message.limits()?,
            "go" => {
                if let Err(reason) = self.go(message) {
                    self.voice.say(&(error_line(&reason) + "\ndone"));
                }
            }
            "ponder-hit" => self.signal(Signals::start_clock),
            "stop" => self.signal(Signals::stop),
            "ping" => _ = self.voice.say("pong"),
            _ => {}
        }
        Ok(())
    }

    fn introduce(&self) {
        let (version, Settings { threads, hash_mb, .. }) = (env!("CARGO_PKG_VERSION"), &self.settings);
        self.voice.say(&format!(
            "id name=zeka version={version} author=\"the zeka developers\"\n\
             param name=variant value=normal type=enum values=\"normal\"\n\
             param name=threads value={threads} type=int min=1 max={MAX_THREADS}\n\
             param name=hash value={hash_mb} type=int min=1 max={MAX_HASH_MB}\n\
             wait"
        ));
    }

    fn set_parameter(&mut self, message: &Message<'_>) -> Result<(), String> {
        let (name, value) = (message.value("name").unwrap_or_default(), message.value("value").unwrap_or_default());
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

    fn place(&mut self, placement: Result<Placement, String>) -> Result<(), String> {
        self.placement = placement;
        self.placement.as_ref().map(drop).map_err(String::clone)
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
                self.voice.say(&error_line(&reason));
            }
        }
        engine
    }

    fn go(&mut self, message: &Message<'_>) -> Result<(), String> {
        let mut engine = self.configured_engine();
        self.placement.as_ref()?.set_up(&mut *engine)?;
        if engine.legal().is_empty() {
            return Err(format!("the game is over in {}", engine.fen()));
        }
        let signals = Arc::new(if message.value("ponder").is_some() { Signals::pondering() } else { Signals::start() });
        let (voice, limits, heard) = (self.voice, self.limits.clone(), signals.clone());
        let think = move || {
            let mut report = |report| {
                if !voice.say(&info_line(&report)) {
                    heard.stop();
                }
            };
            let line = engine.think(None, &limits, &heard, &mut report).line;
            let named = ["move", "ponder"].iter().zip(line).map(|(name, mv)| format!(" {name}={mv}"));
            voice.say(&format!("done{}", named.collect::<String>()));
            engine
        };
        let thread = spawn_searcher(self.scope, think).map_err(|error| format!("cannot start a search: {error}"))?;
        self.search = Some(Running { thread, signals, is_finite: self.limits.is_finite() });
        Ok(())
    }
}
