//! The move generator under test: an engine that knows `go perft`, or a perftree script.

use std::time::{Duration, Instant};

use anyhow::{Context, Error, anyhow, bail};

use crate::catalogue::{self, Entry};
use crate::support::text::quoted;
use crate::testing::client::{Fault, Hooks, Launch, Process, Setup, StartError, position_command};

const PATIENCE: Duration = Duration::from_secs(10);
/// The slowest generator that is not taken for hung.
const NODES_PER_SECOND: u64 = 2_000;

/// A count for each move, as it was printed.
#[derive(Debug, Default)]
pub(super) struct Divide {
    pub moves: Vec<(String, u64)>,
    pub total: u64,
}

/// Why there is no count, with the last lines of the talk.
pub(super) struct Failure(pub String);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Engine,
    /// An engine that does not answer `uci`, as perftree allows.
    Ungreeted,
    Script,
}

pub struct Suspect {
    setup: Setup,
    game: &'static Entry,
    kind: Kind,
    /// A running engine. One that fails is replaced for the next question.
    process: Option<Process>,
}

enum Printed<'a> {
    Move(&'a str, u64),
    Total(u64),
}

/// Reads `e2e4: 20`, `e2e4 20`, `Nodes searched: 400` and their like.
fn read_line(line: &str) -> Option<Printed<'_>> {
    let words: Vec<&str> = line.split([' ', '\t', ':']).filter(|word| !["", "-", "=", "->"].contains(word)).collect();
    let (count, label) = words.split_last()?;
    let count = count.replace([',', '_'], "").parse().ok()?;
    let is_of_total = |word: &&str| ["nodes", "searched", "total", "perft"].contains(&word.to_lowercase().as_str());
    match label {
        [mv] if mv.contains(|c: char| c.is_ascii_digit()) || mv.starts_with("O-O") => Some(Printed::Move(mv, count)),
        _ => label.iter().all(is_of_total).then_some(Printed::Total(count)),
    }
}

fn read_divide(process: &mut Process, deadline: Instant) -> Result<Divide, String> {
    let mut divide = Divide::default();
    loop {
        let line = process.receive(deadline).map_err(|fault| fault.to_string())?.text;
        match read_line(&line) {
            Some(Printed::Move(mv, count)) => divide.moves.push((mv.to_owned(), count)),
            Some(Printed::Total(total)) => return Ok(Divide { total, ..divide }),
            None if line.starts_with("bestmove") => return Err("searched for a move instead of counting".to_owned()),
            None => {}
        }
    }
}

impl Suspect {
    /// Starts `command`. One that exits when it is greeted is taken for a perftree script, as `is_script` says outright.
    pub fn start(command: &str, game: &'static Entry, is_script: bool) -> anyhow::Result<Suspect> {
        let setup = Setup::new(Launch::new(command, None).map_err(Error::msg)?);
        let (kind, process) = match (!is_script).then(|| setup.start(game, PATIENCE, &Hooks::default())) {
            Some(Ok(engine)) => (Kind::Engine, Some(engine.process)),
            None | Some(Err(StartError::Failed { fault: Fault::Gone(_), .. })) => (Kind::Script, None),
            Some(Err(StartError::Failed { fault: Fault::Silent, .. })) if game.id == catalogue::chess().id => {
                (Kind::Ungreeted, None)
            }
            Some(Err(error)) => bail!("{} {}", quoted(command), error.in_full()),
        };
        let mut suspect = Suspect { setup, game, kind, process };
        if let Err(Failure(failure)) = suspect.divide(&game.driver().fen(), &[], 1, 0)? {
            let asked = if kind == Kind::Script { "run as a perftree script" } else { "given 'go perft 1'" };
            bail!("{} must print 'MOVE: COUNT' lines and then the total; {asked}, it {failure}", quoted(command));
        }
        Ok(suspect)
    }

    pub(super) fn game(&self) -> &'static Entry {
        self.game
    }

    fn spawn(&self, arguments: Vec<String>) -> anyhow::Result<Process> {
        let mut launch = self.setup.launch.clone();
        launch.arguments.extend(arguments);
        Process::spawn(&launch, &Hooks::default()).with_context(|| format!("cannot start {}", quoted(&launch.program)))
    }

    fn engine(&mut self) -> anyhow::Result<Process> {
        match self.process.take() {
            Some(process) => Ok(process),
            None if self.kind == Kind::Ungreeted => self.spawn(Vec::new()),
            None => match self.setup.start(self.game, PATIENCE, &Hooks::default()) {
                Ok(engine) => Ok(engine.process),
                Err(error) => Err(anyhow!("on its restart the engine {}", error.in_full())),
            },
        }
    }

    /// The count after `moves` from `fen`. `expected` is the right total, which sets the time allowed.
    pub(super) fn divide(
        &mut self,
        fen: &str,
        moves: &[String],
        depth: u32,
        expected: u64,
    ) -> anyhow::Result<Result<Divide, Failure>> {
        let (mut process, asked) = if self.kind == Kind::Script {
            let line = (!moves.is_empty()).then(|| moves.join(" "));
            (self.spawn([depth.to_string(), fen.to_owned()].into_iter().chain(line).collect())?, Ok(()))
        } else {
            let mut process = self.engine()?;
            // Whatever followed the last total must not be read as part of the next count.
            let cleared =
                if self.kind == Kind::Engine { process.await_ready(PATIENCE) } else { process.discard_output() };
            let asked = cleared
                .and_then(|()| process.send(&format!("{}go perft {depth}\n", position_command(Some(fen), moves))));
            (process, asked)
        };
        let deadline = Instant::now() + PATIENCE + Duration::from_secs((expected / NODES_PER_SECOND).min(1 << 30));
        match asked.map_err(|fault| fault.to_string()).and_then(|()| read_divide(&mut process, deadline)) {
            Ok(divide) => {
                self.process = (self.kind != Kind::Script).then_some(process);
                Ok(Ok(divide))
            }
            Err(cause) => {
                Ok(Err(Failure(format!("{cause}; its last lines:\n  {}", process.last_lines().join("\n  ")))))
            }
        }
    }
}
