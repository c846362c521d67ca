//! The Hub protocol, version 2, by which draughts programs drive an engine for international draughts.

mod message;
mod worker;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::lines::next_line;
use super::output::SharedOutput;
use crate::catalogue::{self, Driver};
use crate::game::limits::{Limits, Signals};
use crate::game::settings::Settings;
use crate::support::system::spawn_searcher;
use crate::support::text::quoted;
use message::{Level, Message, error_line, fen_of};
use worker::HubJob;

const MAX_THREADS: usize = 256;
const MAX_HASH_MB: usize = 1 << 20;
/// The limit of a search for which no `level` was given.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// Speaks Hub until `quit` or the end of input.
pub fn serve(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = &SharedOutput::new(Box::new(output));
    let (jobs, inbox) = mpsc::channel();
    thread::scope(|scope| {
        spawn_searcher(scope, move || worker::work(&inbox, output))?;
        HubSession::new(jobs, output).listen(input);
        Ok(())
    })
}

/// Where a game began, if not at the start, and its moves since.
#[derive(Clone, Default)]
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

/// A search that runs, or waits its turn.
struct OpenSearch {
    signals: Arc<Signals>,
    is_finite: bool,
}

impl OpenSearch {
    /// The worker lets go of the signals when it has answered.
    fn is_open(&self) -> bool {
        Arc::strong_count(&self.signals) > 1
    }
}

struct HubSession<'a, 'out> {
    jobs: Sender<HubJob>,
    output: &'a SharedOutput<'out>,
    settings: Settings,
    position: Result<HubPosition, String>,
    /// From the `level` lines since the last search.
    level: Option<Level>,
    limits: Limits,
    searches: Vec<OpenSearch>,
}

impl<'a, 'out> HubSession<'a, 'out> {
    fn new(jobs: Sender<HubJob>, output: &'a SharedOutput<'out>) -> Self {
        HubSession {
            jobs,
            output,
            settings: Settings::default(),
            position: Ok(HubPosition::default()),
            level: None,
            limits: Limits::move_time(USUAL_TIME),
            searches: Vec::new(),
        }
    }

    fn listen(mut self, mut input: impl BufRead) {
        while let Some(line) = next_line(&mut input) {
            let outcome = match line {
                Ok(line) if Message::parse(&line).command == "quit" => return self.signal(Signals::stop),
                Ok(line) => self.execute(&Message::parse(&line)),
                // The old position must not be taken for the one that was lost.
                Err(dropped) if dropped.start.starts_with("pos") => self.place(Err(dropped.reason)),
                Err(dropped) => Err(dropped.reason),
            };
            if let Err(reason) = outcome {
                self.output.send(&error_line(&reason));
            }
        }
        self.stop_endless_searches();
    }

    /// The protocol asks that unknown commands and arguments be ignored.
    fn execute(&mut self, message: &Message<'_>) -> Result<(), String> {
        match message.command {
            "hub" => self.introduce(),
            "set-param" => self.set_parameter(message)?,
            "init" => {
                self.assign(HubJob::Configure(self.settings.clone()));
                self.assign(HubJob::Send("ready\n"));
            }
            "new-game" => self.assign(HubJob::Forget),
            "pos" => self.place(HubPosition::read(message))?,
            "level" => self.level = Some(message.add_to(&self.level.clone().unwrap_or_default())?),
            "go" => self.go(message),
            "ponder-hit" => self.signal(Signals::start_clock),
            "stop" => self.signal(Signals::stop),
            "ping" if self.is_searching() => _ = self.output.send("pong\n"),
            "ping" => self.assign(HubJob::Send("pong\n")),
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
             param name=table-path value=\"\" type=string\n\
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
            "table-path" => value.clone_into(&mut self.settings.table_path),
            _ => {
                return Err(format!(
                    "unknown parameter {}; they are variant, threads, hash and table-path",
                    quoted(name)
                ));
            }
        }
        Ok(())
    }

    fn place(&mut self, position: Result<HubPosition, String>) -> Result<(), String> {
        self.position = position;
        self.position.as_ref()?;
        Ok(())
    }

    fn signal(&self, send: fn(&Signals)) {
        for search in &self.searches {
            send(&search.signals);
        }
    }

    fn is_searching(&self) -> bool {
        self.searches.iter().any(OpenSearch::is_open)
    }

    fn stop_endless_searches(&mut self) {
        self.searches.retain(OpenSearch::is_open);
        for search in &self.searches {
            if !search.is_finite || search.signals.on_clock().is_none() {
                search.signals.stop();
            }
        }
    }

    /// The job waits for a search that will end by itself. Any other is stopped.
    fn assign(&mut self, job: HubJob) {
        self.stop_endless_searches();
        // The worker takes jobs for as long as the session lives.
        let _ = self.jobs.send(job);
    }

    fn go(&mut self, message: &Message<'_>) {
        if let Some(level) = self.level.take() {
            self.limits = level.limits();
        }
        let signals = Arc::new(if message.value("ponder").is_some() { Signals::pondering() } else { Signals::start() });
        self.assign(HubJob::Configure(self.settings.clone()));
        self.assign(HubJob::Search(self.position.clone(), self.limits.clone(), signals.clone()));
        self.searches.push(OpenSearch { signals, is_finite: self.limits.is_finite() });
    }
}
