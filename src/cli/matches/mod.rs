//! `zeka match`.

mod console;
mod entrant;
mod flags;
mod groups;
mod words;

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, process};

use anyhow::Context;

use self::console::Console;
pub(super) use self::console::Display;
use self::flags::Flags;
use super::progress::note;
use super::{Verdict, paths};
use crate::testing::client::on_interrupt;
use crate::testing::matches::config::Config;
use crate::testing::matches::{Match, Remark, SavedMatch};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
const MOST_REFUSALS_SHOWN: usize = 20;
const HELP: &str = include_str!("help.txt");

/// Play a match or a tournament between UCI or UGI engines, with Elo and SPRT
#[derive(clap::Args)]
#[command(override_help = HELP)]
pub struct Args {
    /// Two engines, or the flags of fastchess and cutechess-cli
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

/// The state file of the match that last ran in this folder.
fn newest_state() -> anyhow::Result<PathBuf> {
    let is_state = |name: &str| name.starts_with("zeka-") && name.ends_with(".state");
    let states = fs::read_dir(".")?.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_state));
    let unfinished = states.filter(|entry| !SavedMatch::has_ended(&entry.path()));
    let newest = unfinished.max_by_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    newest.map(|entry| entry.path()).context("no unfinished match is saved in this folder")
}

/// The match that `words` describe. Without engines, they add to the command line in a state file.
fn configure(words: &[String]) -> anyhow::Result<(Config, Display)> {
    let flags = Flags::parse(words)?;
    let path = match &flags.saved_state {
        _ if flags.has_engines() => return flags.into_config(),
        // fastchess saves every match under this name, so scripts resume from it without having named it.
        Some(path) if path == Path::new("config.json") && !path.exists() => newest_state()?,
        Some(path) => path.clone(),
        None if flags.storage.must_resume => newest_state()?,
        None => return flags.into_config(),
    };
    let saved = SavedMatch::load(&path)?;
    let path = path::absolute(path)?;
    // If the folder has moved, the current one is the best guess.
    let _ = env::set_current_dir(&saved.folder);
    let words = [&saved.arguments, words].concat();
    let (mut config, display) = Flags::parse(&words)?.into_config()?;
    config.storage.state = Some(path);
    config.storage.must_resume = true;
    config.storage.is_fresh = flags.storage.is_fresh;
    Ok((config, display))
}

fn announce(runner: &Match, concurrency: usize) {
    let scores = runner.scores();
    let plan = &scores.plan;
    let schedule = &plan.schedule;
    if scores.game_count() > 0 && scores.is_finished() {
        return note(format_args!("this is already done, with {} games; -fresh plays it anew", scores.game_count()));
    }
    let length =
        schedule.game_count(scores.shard).map_or("until the SPRT ends".to_owned(), |games| format!("{games} games"));
    let names = plan.names.join(" vs ");
    let seed = schedule.seed;
    note(format_args!(
        "{names}: {} ({}), {length}, {concurrency} at a time, -srand {seed}",
        plan.game, plan.conditions
    ));
    if let Some(path) = runner.state_path()
        && scores.game_count() > 0
    {
        note(format_args!("resuming after {} games from {}; -fresh starts anew", scores.game_count(), path.display()));
    }
    if let Some(size) = runner.book_size()
        && schedule.rounds.is_some_and(|rounds| rounds > size)
    {
        note(format_args!("warning: the book's {size} openings will repeat, which can make the error look too small"));
    }
}

/// `None` if the match was interrupted.
fn play(config: Config, display: &mut Display, cancel: Arc<AtomicBool>) -> anyhow::Result<Option<Verdict>> {
    let inputs = config.terms.input_files();
    display.claim_files(&paths(&inputs))?;
    let log = display.open_log(&paths(&inputs))?;
    let concurrency = config.concurrency;
    let started = Instant::now();
    let mut refusals = 0;
    let mut remark = |remark| match remark {
        Remark::Warning(text) => note(format_args!("warning: {text}")),
        Remark::Refusal(text) => {
            refusals += 1;
            if refusals <= MOST_REFUSALS_SHOWN {
                note(format_args!("error: {text}"));
            }
        }
    };
    let mut runner = Match::prepare(config, cancel, display.logs_all_lines.then(|| log.engine_log()), &mut remark)?;
    announce(&runner, concurrency);
    let mut console = Console::open(display, log, runner.scores())?;
    runner.play(&mut |game, scores| console.game_ended(game, scores))?;
    drop(console);
    display.conclude(runner.scores())?;
    if !runner.scores().is_finished() {
        if let Some(path) = runner.state_path() {
            note(format_args!("to resume, run the same command again, or: zeka match -config file={}", path.display()));
        }
        return Ok(None);
    }
    note(format_args!(
        "Finished match in {}",
        humantime::format_duration(Duration::from_secs(started.elapsed().as_secs()))
    ));
    if refusals > 0 {
        note(format_args!("error: the match went without {refusals} of the book's entries"));
    }
    runner.close()?;
    Ok(Some(if refusals > 0 { Verdict::Wrong } else { Verdict::Done }))
}

pub fn run(Args { words }: Args) -> anyhow::Result<Verdict> {
    if words.iter().any(|word| ["-h", "-help", "--help"].contains(&word.as_str())) {
        io::stdout().write_all(HELP.as_bytes())?;
        return Ok(Verdict::Done);
    }
    let (config, mut display) = configure(&words)?;
    let cancel = Arc::new(AtomicBool::new(false));
    let signalled = AtomicBool::new(false);
    let flag = cancel.clone();
    on_interrupt(move || {
        flag.store(true, Ordering::Relaxed);
        if signalled.swap(true, Ordering::Relaxed) {
            process::exit(INTERRUPTED);
        }
    })?;
    match play(config, &mut display, cancel)? {
        Some(verdict) => Ok(verdict),
        None => process::exit(INTERRUPTED),
    }
}
