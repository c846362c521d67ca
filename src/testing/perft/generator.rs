//! The move generator under test: an engine that knows `go perft`, or a perftree script.

use std::time::{Duration, Instant};

use anyhow::{Context, Error, anyhow, bail};

use crate::catalogue::{self, GameInfo};
use crate::support::text::quoted;
use crate::testing::client::{EngineFault, Hooks, Launch, Process, Setup, StartError, position_command};

const PATIENCE: Duration = Duration::from_secs(10);
/// The slowest generator that is not taken for hung.
const NODES_PER_SECOND: u64 = 2_000;

const DEPTH_MARK: &str = "{depth}";

/// The words that engines put round a move and a count.
const LABELS: [&str; 8] = ["info", "string", "move", "nodes", "count", "searched", "total", "perft"];

/// A count for each move, as it was printed.
#[derive(Debug, Default)]
pub(super) struct MoveCounts {
    pub moves: Vec<(String, u64)>,
    pub total: u64,
}

/// Why there is no count, with the last lines of the exchange.
pub(super) struct NoCount(pub String);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Interface {
    Engine,
    /// An engine that does not answer `uci`, as perftree allows.
    Ungreeted,
    Script,
}

pub struct TestedGenerator {
    setup: Setup,
    game: &'static GameInfo,
    interface: Interface,
    /// What starts a count, with [`DEPTH_MARK`] for the depth.
    command: String,
    /// A running engine. One that fails is replaced for the next question.
    process: Option<Process>,
}

enum CountLine<'a> {
    Move(&'a str, u64),
    Total(u64),
}

/// Reads `e2e4: 20`, `move: e2e4 nodes: 20`, `1. e2e4 20`, `Nodes searched: 400` and their like.
fn read_line(line: &str) -> Option<CountLine<'_>> {
    let is_label = |word: &str| LABELS.contains(&word.to_lowercase().as_str());
    let mut words: Vec<&str> =
        line.split([' ', '\t', ':', '=']).filter(|word| !["", "-", "->"].contains(word)).collect();
    let count = words.pop()?.replace([',', '_'], "").parse().ok()?;
    words.retain(|word| !is_label(word));
    let is_move = |word: &str| word.contains(|c: char| c.is_ascii_digit()) || word.starts_with("O-O");
    let is_number = |word: &str| word.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
    match words[..] {
        [] => Some(CountLine::Total(count)),
        [mv] if is_move(mv) => Some(CountLine::Move(mv.trim_end_matches(','), count)),
        [number, mv] if is_number(number) && is_move(mv) && !is_number(mv) => Some(CountLine::Move(mv, count)),
        _ => None,
    }
}

fn read_divide(process: &mut Process, deadline: Instant) -> Result<MoveCounts, String> {
    let mut divide = MoveCounts::default();
    loop {
        let line = process.receive(deadline).map_err(|fault| fault.to_string())?.text;
        match read_line(&line) {
            Some(CountLine::Move(mv, count)) => divide.moves.push((mv.to_owned(), count)),
            Some(CountLine::Total(total)) if total > 0 && divide.moves.is_empty() => {
                return Err("printed a total, but no count for any move in a form that zeka reads".to_owned());
            }
            Some(CountLine::Total(total)) => return Ok(MoveCounts { total, ..divide }),
            None if line.starts_with("bestmove") => return Err("searched for a move instead of counting".to_owned()),
            None if line.starts_with("info string error") => return Err("refused the position or the count".to_owned()),
            None => {}
        }
    }
}

impl TestedGenerator {
    /// Starts `command`. One that exits when it is greeted is taken for a perftree script, as `is_script` says outright.
    /// `count` is the line that makes an engine count, which the depth follows unless it holds `{depth}`.
    pub fn start(
        command: &str,
        game: &'static GameInfo,
        is_script: bool,
        count: &str,
    ) -> anyhow::Result<TestedGenerator> {
        let count = if count.contains(DEPTH_MARK) { count.to_owned() } else { format!("{count} {DEPTH_MARK}") };
        let given = format!("given {} (--perft-command changes that)", quoted(&count.replace(DEPTH_MARK, "1")));
        let setup = Setup::new(Launch::new(command, None).map_err(Error::msg)?);
        let (interface, process) = if is_script {
            (Interface::Script, None)
        } else {
            match setup.start(game, PATIENCE, &Hooks::default()) {
                Ok(engine) => (Interface::Engine, Some(engine.process)),
                Err(StartError::Failed { fault: EngineFault::Gone(_), .. }) => (Interface::Script, None),
                Err(StartError::Failed { fault: EngineFault::Silent, .. }) if game.id == catalogue::chess().id => {
                    (Interface::Ungreeted, None)
                }
                Err(error) => bail!("{} {}", quoted(command), error.in_full()),
            }
        };
        let mut generator = TestedGenerator { setup, game, interface, command: count, process };
        if let Err(NoCount(failure)) = generator.divide(&game.driver().fen(), &[], 1, 0)? {
            let asked = if interface == Interface::Script { "run as a perftree script" } else { &given };
            bail!("{} must print 'MOVE: COUNT' lines and then the total; {asked}, it {failure}", quoted(command));
        }
        Ok(generator)
    }

    pub(super) fn game(&self) -> &'static GameInfo {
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
            None if self.interface == Interface::Ungreeted => self.spawn(Vec::new()),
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
    ) -> anyhow::Result<Result<MoveCounts, NoCount>> {
        let mut process = match self.interface {
            Interface::Script => self.spawn(script_arguments(fen, moves, depth))?,
            Interface::Engine | Interface::Ungreeted => self.engine()?,
        };
        let allowed = PATIENCE + Duration::from_secs((expected / NODES_PER_SECOND).min(1 << 30));
        let answer = match self.ask(&mut process, fen, moves, depth) {
            Ok(()) => read_divide(&mut process, Instant::now() + allowed),
            Err(fault) => Err(fault.to_string()),
        };
        match answer {
            Ok(counts) => {
                if self.interface != Interface::Script {
                    self.process = Some(process);
                }
                Ok(Ok(counts))
            }
            Err(cause) => {
                let last_lines = process.last_lines().join("\n  ");
                Ok(Err(NoCount(format!("{cause}; its last lines:\n  {last_lines}"))))
            }
        }
    }

    fn ask(&self, process: &mut Process, fen: &str, moves: &[String], depth: u32) -> Result<(), EngineFault> {
        // Whatever followed the last total must not be read as part of the next count.
        match self.interface {
            Interface::Script => return Ok(()),
            Interface::Engine => process.await_ready(PATIENCE)?,
            Interface::Ungreeted => process.discard_output()?,
        }
        let position = position_command(Some(fen), &mut moves.iter().map(String::as_str));
        process.send(&format!("{position}{}\n", self.command.replace(DEPTH_MARK, &depth.to_string())))
    }
}

/// As perftree passes them.
fn script_arguments(fen: &str, moves: &[String], depth: u32) -> Vec<String> {
    let mut arguments = vec![depth.to_string(), fen.to_owned()];
    if !moves.is_empty() {
        arguments.push(moves.join(" "));
    }
    arguments
}
