//! `zeka match`.

mod compliance;
mod console;
mod detect;
mod display;
mod engines_json;
mod entrant;
mod flags;
mod groups;
mod length;
mod log;
mod pace;
mod words;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, process};

use anyhow::Context;

use self::console::Console;
pub(super) use self::display::Display;
use self::engines_json::EngineList;
use self::flags::Flags;
use self::log::Log;
use super::progress::note;
use super::{Verdict, paths};
use crate::support::text::quoted;
use crate::testing::client::on_interrupt;
use crate::testing::matches::config::Config;
use crate::testing::matches::convention::Convention;
use crate::testing::matches::ranking::RankingFormat;
use crate::testing::matches::{Match, Remark, SavedMatch, text};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
const MOST_REFUSALS_SHOWN: usize = 20;
const HELP: &str = include_str!("help.txt");

/// Play a match or a tournament between engines, with Elo and SPRT
#[derive(clap::Args)]
#[command(override_help = HELP)]
pub struct Args {
    /// Two engines, or the flags of fastchess and cutechess-cli
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

impl Args {
    /// The whole command line, if the program is called by the name of one that it stands in for.
    pub fn of_stand_in(arguments: &[OsString]) -> Option<Args> {
        let mut words = arguments.iter().map(|word| word.to_string_lossy().into_owned());
        let convention = detect::by_program_name(Path::new(&words.next()?).file_name()?.to_str()?)?;
        Some(Args { words: like(convention).chain(words).collect() })
    }
}

fn like(convention: Convention) -> impl Iterator<Item = String> {
    ["-like".to_owned(), convention.to_string()].into_iter()
}

fn unfinished_states(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let is_state = |name: &str| name.starts_with("zeka-") && name.ends_with(".state");
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_str().is_some_and(is_state) && !SavedMatch::has_ended(&entry.path()))
}

/// The state file of the match that last ran in this folder.
fn newest_state() -> anyhow::Result<PathBuf> {
    let unfinished = unfinished_states(Path::new(""));
    let newest = unfinished.max_by_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    newest.map(|entry| entry.path()).context("no unfinished match is saved in this folder")
}

/// A match that was saved in version 1 goes on with the meaning that its words had then.
fn with_engines(words: &[String], flags: Flags<'_>) -> anyhow::Result<(Config, Display)> {
    let (config, display) = flags.into_config()?;
    let states =
        unfinished_states(&config.storage.folder).map(|entry| entry.path()).chain(config.storage.state.clone());
    let saved: Vec<SavedMatch> = states.filter_map(|path| SavedMatch::load(&path).ok()).collect();
    if config.storage.is_fresh
        || !saved.iter().any(|saved| saved.predates_conventions() && words.starts_with(&saved.arguments))
    {
        return Ok((config, display));
    }
    Flags::parse(&words.iter().cloned().chain(like(Convention::Zeka)).collect::<Vec<_>>())?.into_config()
}

/// The match that `words` describe. Without engines, they add to the command line in a state file.
fn configure(words: &[String]) -> anyhow::Result<(Config, Display)> {
    let flags = Flags::parse(words)?;
    let path = match &flags.saved_state {
        _ if flags.has_engines() => return with_engines(words, flags),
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
    let mut words = [&saved.arguments, words].concat();
    words.extend(like(saved.convention));
    let (mut config, display) = Flags::parse(&words)?.into_config()?;
    config.storage.state = Some(path);
    config.storage.must_resume = true;
    config.storage.is_fresh = flags.storage.is_fresh;
    Ok((config, display))
}

fn announce(runner: &Match, concurrency: usize, convention: Convention) {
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
    let like = if convention.is_zeka() { String::new() } else { format!(", -like {convention}") };
    note(format_args!(
        "{names}: {} ({}), {length}, {concurrency} at a time{like}, -srand {seed}",
        plan.game, plan.conditions
    ));
    if let Some(model) = text::model(scores).filter(|_| !convention.is_zeka()) {
        note(format_args!("SPRT model: {model}"));
    }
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
    let inputs = paths(&inputs);
    display.claim_files(&inputs)?;
    let log = Log::open(display.log.as_deref().map(|path| (path, !display.replaces_log)), &inputs)?;
    if display.is_ambiguous {
        display
            .print("This line is read as fastchess reads it; -like cutechess-cli gives it that program's meaning.\n")?;
    }
    let concurrency = config.concurrency;
    let pgn = config.storage.pgn.clone();
    let started = Instant::now();
    let mut refusals = 0;
    let mut has_warned = false;
    let mut remark = |remark| match remark {
        Remark::Warning(text) => note(format_args!("warning: {text}")),
        Remark::UnlistedOption(name, option) => {
            has_warned = true;
            note(format_args!("warning: {name} does not list the option {}", quoted(&option)));
            if display.is_for_test_framework {
                let _ = display.print(&format!("Warning; {name} doesn't have option {option}\n"));
            }
        }
        Remark::Refusal(text) => {
            refusals += 1;
            if refusals <= MOST_REFUSALS_SHOWN {
                note(format_args!("error: {text}"));
            }
        }
    };
    let engine_log = display.logs_all_lines.then(|| log.engine_log());
    let mut runner = Match::prepare(config, cancel.clone(), engine_log, &mut remark)?;
    announce(&runner, concurrency, display.convention);
    let mut console = Console::open(display, log, pgn.as_deref(), &inputs, runner.scores())?;
    console.has_warned = has_warned;
    runner.play(&mut |event, scores| {
        console.hear(event, scores)?;
        cancel.fetch_or(display.is_strict && console.has_warned, Ordering::Relaxed);
        Ok(())
    })?;
    let Console { endings, has_warned, .. } = { console };
    display.conclude(runner.scores(), &endings)?;
    if display.is_strict && has_warned {
        note("error: -strict ends the match at a warning");
        return Ok(Some(Verdict::Wrong));
    }
    if !runner.scores().is_finished() {
        if let Some(path) = runner.state_path() {
            note(format_args!("to resume, run the same command again, or: zeka match -config file={}", path.display()));
        }
        return Ok(None);
    }
    let time = Duration::from_secs(started.elapsed().as_secs());
    match display.convention {
        Convention::Zeka => note(format_args!("Finished match in {}", humantime::format_duration(time))),
        Convention::Fastchess => {
            display.print(&format!(
                "Finished match\nTotal Time: {} (hours:minutes:seconds)\n\n",
                text::clock_time(time)
            ))?;
        }
        Convention::Cutechess => display.print(&(endings.text(&runner.scores().plan.names) + "Finished match\n"))?,
    }
    if refusals > 0 {
        note(format_args!("error: the match went without {refusals} of the book's entries"));
    }
    runner.close()?;
    Ok(Some(if refusals > 0 { Verdict::Wrong } else { Verdict::Done }))
}

/// The answer to a line that only asks something.
fn answer(words: &[String]) -> anyhow::Result<Option<String>> {
    let has = |flags: &[&str]| words.iter().any(|word| flags.contains(&word.as_str()));
    Ok(if has(&["-h", "-help", "--help"]) {
        Some(HELP.to_owned())
    } else if has(&["-v", "-version", "--version"]) {
        Some(format!("zeka {}\n", env!("CARGO_PKG_VERSION")))
    } else if has(&["-engines", "--engines"]) {
        Some(EngineList::load()?.names().iter().map(|name| format!("{name}\n")).collect())
    } else if words.windows(2).any(|pair| pair == ["-resultformat", "help"]) {
        Some(RankingFormat::help())
    } else {
        None
    })
}

pub fn run(Args { words }: Args) -> anyhow::Result<Verdict> {
    if let Some(place) = words.iter().position(|word| word == "--compliance") {
        return compliance::run(&words[place + 1..]);
    }
    if let Some(text) = answer(&words)? {
        io::stdout().write_all(text.as_bytes())?;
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
