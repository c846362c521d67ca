//! Starting an engine: the greeting, the choice of game, and the options.

use std::io;
use std::time::{Duration, Instant};

use super::options::{ListedOption, Reply};
use super::{ClientDialect, EngineClient, EngineFault, Hooks, Launch, Process, hub, xboard};
use crate::catalogue::{self, Family, GameInfo};
use crate::support::text::quoted;

/// An engine of unknown protocol that ignores the first greeting for this long gets the other one.
const SECOND_GREETING_AFTER: Duration = Duration::from_secs(2);

const MOST_WARNINGS: usize = 10;

/// All that it takes to start one engine.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Setup {
    pub launch: Launch,
    /// `None` finds it out.
    pub dialect: Option<ClientDialect>,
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
    Failed { fault: EngineFault, awaited: String, last_lines: Vec<String> },
    #[error("does not play {game}: {reason}")]
    WrongGame { game: &'static str, reason: &'static str },
    #[error("refuses its settings: {0}")]
    Refused(String),
}

impl StartError {
    pub fn failed(process: &Process, fault: EngineFault, awaited: &str) -> StartError {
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
    options: Vec<ListedOption>,
}

/// The option that selects a game.
struct GameOption {
    name: &'static str,
    value: String,
}

impl Greeting {
    fn read_line(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["id", "name", name @ ..] if !name.is_empty() => {
                self.name = Some(name.join(" ").chars().filter(|c| !c.is_control()).take(80).collect());
            }
            ["option", "name", rest @ ..] => self.options.push(ListedOption::read(rest)),
            _ => {}
        }
    }

    fn option(&self, name: &str) -> Option<&ListedOption> {
        self.options.iter().find(|listed| listed.name.eq_ignore_ascii_case(name))
    }

    /// The options that select `game`, in their order; or why the engine does not play it.
    fn game_options(&self, game: &'static GameInfo, dialect: ClientDialect) -> Result<Vec<GameOption>, &'static str> {
        let mut options = Vec::new();
        if let Some(file) = game.file.filter(|_| self.option("VariantPath").is_some()) {
            options.push(GameOption { name: "VariantPath", value: file.to_owned() });
        }
        options.extend(self.variant_option(game.rules_id, !options.is_empty(), dialect)?);
        if game.is_chess960() {
            self.option("UCI_Chess960").ok_or("it has no option UCI_Chess960")?;
            options.push(GameOption { name: "UCI_Chess960", value: "true".to_owned() });
        }
        Ok(options)
    }

    /// A variant that `is_in_file` is not listed yet.
    fn variant_option(
        &self,
        id: &str,
        is_in_file: bool,
        dialect: ClientDialect,
    ) -> Result<Option<GameOption>, &'static str> {
        if id == catalogue::chess().id {
            return Ok(None);
        }
        let Some(ListedOption { values, .. }) = self.option("UCI_Variant") else {
            // UGI has no way to name a game: most of its engines play just one.
            return if dialect == ClientDialect::Ugi { Ok(None) } else { Err("it has no option UCI_Variant") };
        };
        let by_id = values.iter().find(|value| value.eq_ignore_ascii_case(id));
        let by_alias = || values.iter().find(|value| catalogue::find(value).is_ok_and(|entry| entry.id == id));
        let value = match by_id.or_else(by_alias) {
            Some(value) => value.clone(),
            None if values.is_empty() || is_in_file => id.to_owned(),
            None => return Err("its option UCI_Variant does not list that game"),
        };
        Ok(Some(GameOption { name: "UCI_Variant", value }))
    }

    /// The `setoption` line, with the name as the engine spells it.
    fn option_command(&self, name: &str, value: Option<&str>) -> String {
        let is_button = self.option(name).is_some_and(ListedOption::is_button);
        let name = self.option(name).map_or(name, |listed| &listed.name);
        match value {
            Some("false") if is_button => String::new(),
            Some(_) if is_button => format!("setoption name {name}\n"),
            Some(value) => format!("setoption name {name} value {value}\n"),
            None => format!("setoption name {name}\n"),
        }
    }
}

/// Greets in each of `dialects` in turn until one is answered.
fn greet(
    process: &mut Process,
    dialects: &[ClientDialect],
    deadline: Instant,
) -> Result<(ClientDialect, Greeting), EngineFault> {
    let mut greeting = Greeting::default();
    for (index, dialect) in dialects.iter().enumerate() {
        process.send(&format!("{}\n", dialect.word()))?;
        let is_last = index + 1 == dialects.len();
        let until = if is_last { deadline } else { deadline.min(Instant::now() + SECOND_GREETING_AFTER) };
        loop {
            let line = match process.receive(until) {
                Err(EngineFault::Silent) => break,
                other => other?.text,
            };
            match dialects.iter().find(|dialect| line.strip_suffix("ok") == Some(dialect.word())) {
                Some(&answered) => return Ok((answered, greeting)),
                None => greeting.read_line(&line),
            }
        }
    }
    Err(EngineFault::Silent)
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
    pub fn start(
        &self,
        game: &'static GameInfo,
        patience: Duration,
        hooks: &Hooks,
    ) -> Result<EngineClient, StartError> {
        let mut process = Process::spawn(&self.launch, hooks).map_err(StartError::Spawn)?;
        let dialects = match self.dialect {
            Some(ClientDialect::Xboard) => return xboard::start(process, self, game, patience),
            Some(ClientDialect::Hub) => return hub::start(process, self, game, patience),
            Some(dialect) => vec![dialect],
            None if game.family == Family::Chess => vec![ClientDialect::Uci, ClientDialect::Ugi],
            None => vec![ClientDialect::Ugi, ClientDialect::Uci],
        };
        let (dialect, greeting) = process
            .send(&self.preamble)
            .and_then(|()| greet(&mut process, &dialects, Instant::now() + patience))
            .map_err(|fault| StartError::failed(&process, fault, &format!("{}ok", dialects[0].word())))?;
        let user_selects_game = self.option("UCI_Variant").is_some() || self.option("UCI_Chess960").is_some();
        let game_options = match greeting.game_options(game, dialect) {
            Ok(options) => options,
            Err(_) if user_selects_game => Vec::new(),
            Err(reason) => return Err(StartError::WrongGame { game: game.id, reason }),
        };
        for (name, value) in &self.options {
            if let Some(listed) = greeting.option(name) {
                listed.check(value.as_deref()).map_err(StartError::Refused)?;
            }
        }
        let warnings = self.set_options(&mut process, &self.option_commands(game_options, &greeting), patience)?;
        let unlisted = self.options.iter().filter(|(name, _)| greeting.option(name).is_none());
        let unlisted_options = unlisted.map(|(name, _)| name.clone()).collect();
        Ok(EngineClient { name: greeting.name, unlisted_options, warnings, ..EngineClient::new(process, dialect) })
    }

    /// Sends `commands` and waits until the engine is ready. Returns its warnings.
    fn set_options(
        &self,
        process: &mut Process,
        commands: &str,
        patience: Duration,
    ) -> Result<Vec<String>, StartError> {
        let values: Vec<&str> = self.options.iter().filter_map(|(_, value)| value.as_deref()).collect();
        let deadline = Instant::now() + patience;
        let mut warnings = Vec::new();
        let mut received = process.send(&format!("{commands}isready\n")).and_then(|()| process.receive(deadline));
        loop {
            let line = received.map_err(|fault| StartError::failed(process, fault, "readyok"))?.text;
            match Reply::of(&line, &values) {
                _ if line.split_whitespace().next() == Some("readyok") => return Ok(warnings),
                // Without a setting, only a line that begins so is surely no remark about a default.
                Reply::Refusal if !commands.is_empty() || line.starts_with("info string error") => {
                    return Err(StartError::Refused(quoted(line.trim_start_matches("info string "))));
                }
                Reply::Warning if warnings.len() < MOST_WARNINGS => warnings.push(quoted(&line)),
                _ => {}
            }
            received = process.receive(deadline);
        }
    }

    fn option_commands(&self, game_options: Vec<GameOption>, greeting: &Greeting) -> String {
        let mut commands = String::new();
        for GameOption { name, value } in game_options {
            commands += &greeting.option_command(name, Some(&value));
        }
        let mut options = self.options.clone();
        // Some engines size their table by the number of threads.
        options.sort_by_key(|(name, _)| !name.eq_ignore_ascii_case("Threads"));
        for (name, value) in options {
            commands += &greeting.option_command(&name, value.as_deref());
        }
        commands
    }
}
