//! Starting an engine: the greeting, the choice of game, and the options.

use std::io;
use std::time::{Duration, Instant};

use super::{Dialect, Engine, Fault, Hooks, Launch, Process};
use crate::catalogue::{self, Entry, Family};
use crate::game::CastlingStyle;
use crate::support::text::quoted;

/// An engine of unknown protocol that ignores the first greeting for this long gets the other one.
const SECOND_GREETING_AFTER: Duration = Duration::from_secs(2);

/// All that it takes to start one engine.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Setup {
    pub launch: Launch,
    /// `None` finds it out.
    pub dialect: Option<Dialect>,
    /// Lines to send before the greeting.
    pub preamble: String,
    /// Names and values. A button has no value.
    pub options: Vec<(String, Option<String>)>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot be started: {0}")]
    Spawn(io::Error),
    #[error("{fault} before it sent '{awaited}'")]
    Failed { fault: Fault, awaited: String, last_lines: Vec<String> },
    #[error("does not play {game}: {reason}")]
    WrongGame { game: &'static str, reason: &'static str },
}

impl StartError {
    pub fn failed(process: &Process, fault: Fault, awaited: &str) -> StartError {
        StartError::Failed { fault, awaited: awaited.to_owned(), last_lines: process.last_lines() }
    }

    /// The error, then the engine's last lines.
    pub fn in_full(&self) -> String {
        match self {
            StartError::Failed { last_lines, .. } => format!("{self}; its last lines:\n  {}", last_lines.join("\n  ")),
            _ => self.to_string(),
        }
    }
}

/// What an engine says of itself.
#[derive(Default)]
struct Greeting {
    name: Option<String>,
    /// Each option's name, and the values of a combo.
    options: Vec<(String, Vec<String>)>,
}

impl Greeting {
    fn hear(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["id", "name", name @ ..] if !name.is_empty() => {
                self.name = Some(name.join(" ").chars().filter(|c| !c.is_control()).take(80).collect());
            }
            ["option", "name", rest @ ..] => {
                let name = rest.split(|&word| word == "type").next().unwrap_or_default().join(" ");
                let values = rest.split(|&word| word == "var").skip(1).map(|words| words.join(" "));
                self.options.push((name, values.collect()));
            }
            _ => {}
        }
    }

    fn option(&self, name: &str) -> Option<&(String, Vec<String>)> {
        self.options.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name))
    }

    /// The option and value that select `game`, or why there is none.
    fn choose(&self, game: &'static Entry, dialect: Dialect) -> Result<Option<(&'static str, String)>, &'static str> {
        if game.id == catalogue::chess().id {
            return Ok(None);
        }
        if game.castling_style == CastlingStyle::KingTakesRook {
            let listed = self.option("UCI_Chess960").ok_or("it has no option UCI_Chess960");
            return listed.map(|_| Some(("UCI_Chess960", "true".to_owned())));
        }
        let Some((_, values)) = self.option("UCI_Variant") else {
            // UGI has no way to name a game: most of its engines play just one.
            return if dialect == Dialect::Ugi { Ok(None) } else { Err("it has no option UCI_Variant") };
        };
        let by_id = values.iter().find(|value| value.eq_ignore_ascii_case(game.id));
        let by_alias = || values.iter().find(|value| catalogue::find(value).is_ok_and(|entry| entry.id == game.id));
        let value = by_id.or_else(by_alias).cloned().or_else(|| values.is_empty().then(|| game.id.to_owned()));
        value.map(|value| Some(("UCI_Variant", value))).ok_or("its option UCI_Variant does not list that game")
    }
}

/// Greets in each of `dialects` in turn until one is answered.
fn greet(process: &mut Process, dialects: &[Dialect], deadline: Instant) -> Result<(Dialect, Greeting), Fault> {
    let mut greeting = Greeting::default();
    for (index, dialect) in dialects.iter().enumerate() {
        process.send(&format!("{}\n", dialect.word()))?;
        let is_last = index + 1 == dialects.len();
        let until = if is_last { deadline } else { deadline.min(Instant::now() + SECOND_GREETING_AFTER) };
        loop {
            let line = match process.receive(until) {
                Err(Fault::Silent) => break,
                other => other?.text,
            };
            match dialects.iter().find(|dialect| line.strip_suffix("ok") == Some(dialect.word())) {
                Some(&answered) => return Ok((answered, greeting)),
                None => greeting.hear(&line),
            }
        }
    }
    Err(Fault::Silent)
}

impl Setup {
    pub fn new(launch: Launch) -> Setup {
        Setup { launch, dialect: None, preamble: String::new(), options: Vec::new() }
    }

    /// The value that is set for an option.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(set, _)| set.eq_ignore_ascii_case(name))?.1.as_deref()
    }

    /// Starts the engine and makes it ready to play `game`. Each of its two answers may take `patience`.
    pub fn start(&self, game: &'static Entry, patience: Duration, hooks: &Hooks) -> Result<Engine, StartError> {
        let mut process = Process::spawn(&self.launch, hooks).map_err(StartError::Spawn)?;
        let likely =
            if game.family == Family::Chess { [Dialect::Uci, Dialect::Ugi] } else { [Dialect::Ugi, Dialect::Uci] };
        let dialects = self.dialect.map_or(likely.to_vec(), |dialect| vec![dialect]);
        let (dialect, greeting) = process
            .send(&self.preamble)
            .and_then(|()| greet(&mut process, &dialects, Instant::now() + patience))
            .map_err(|fault| StartError::failed(&process, fault, &format!("{}ok", dialects[0].word())))?;
        let choice = match self.option("UCI_Variant").or(self.option("UCI_Chess960")) {
            Some(_) => greeting.choose(game, dialect).unwrap_or(None),
            None => greeting.choose(game, dialect).map_err(|reason| StartError::WrongGame { game: game.id, reason })?,
        };
        process
            .send(&self.option_commands(choice, &greeting))
            .and_then(|()| process.await_ready(patience))
            .map_err(|fault| StartError::failed(&process, fault, "readyok"))?;
        let unlisted = self.options.iter().filter(|(name, _)| greeting.option(name).is_none());
        let unlisted_options = unlisted.map(|(name, _)| quoted(name)).collect();
        Ok(Engine { process, dialect, name: greeting.name, unlisted_options })
    }

    fn option_commands(&self, choice: Option<(&str, String)>, greeting: &Greeting) -> String {
        let mut options = self.options.clone();
        // Some engines size their table by the number of threads.
        options.sort_by_key(|(name, _)| !name.eq_ignore_ascii_case("Threads"));
        let command = |(name, value): (String, Option<String>)| {
            let name = greeting.option(&name).map_or(&name, |(listed, _)| listed);
            format!("setoption name {name}{}\n", value.map_or(String::new(), |value| format!(" value {value}")))
        };
        choice.map(|(name, value)| (name.to_owned(), Some(value))).into_iter().chain(options).map(command).collect()
    }
}
