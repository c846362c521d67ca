//! `zeka solve`.

mod report;
mod watch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::choices::Language;
use super::progress::note;
use super::{Verdict, choices};
use crate::catalogue::{self, Driver, GameInfo, real_rules};
use crate::records::notation::Notation;
use crate::solve::{Error, Method, Request};
use crate::support::system::{available_memory, core_count};
use watch::RunWatcher;

const MEGABYTE: u64 = 1 << 20;
/// What the program takes before the solver has anything.
const OVERHEAD: u64 = 12 * MEGABYTE;
/// Where the system does not say how much is free.
const ASSUMED_MEMORY: u64 = 4096 * MEGABYTE;

const EXAMPLES: &str = "Examples:
  zeka solve three-mens-morris --all-moves
  zeka solve chess --fen '8/8/8/4k3/8/8/8/R3K3 w'
  zeka solve mangala-6x2 --json
  zeka solve ko-no --tables tables --verify
  zeka solve mangala --tables tables --memory 12000 --time 10800";

/// Prove who wins with perfect play, and how
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(group = clap::ArgGroup::new("task").conflicts_with_all(["all_moves", "method"]))]
pub struct Args {
    /// Any game that 'zeka games' lists
    #[arg(value_parser = catalogue::find, default_value = "chess")]
    game: &'static GameInfo,
    /// The game, as the other commands take it
    #[arg(long = "game", id = "named_game", value_name = "ID", value_parser = catalogue::find, conflicts_with = "game", hide = true)]
    named_game: Option<&'static GameInfo>,
    /// The position to solve [default: the start]
    #[arg(long, allow_hyphen_values = true)]
    fen: Option<String>,
    /// Moves to play first
    #[arg(long, value_name = "'M1 M2'")]
    moves: Option<String>,
    /// Prove the value of every move
    #[arg(long)]
    all_moves: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The language of the answer [default: the locale's]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory to take [default: half of what is free]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// Stop after this long, with what is proved by then; '90m' and '3h' work too [default: at Ctrl-C]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// Keep tables and proofs in this folder, and go on from those that are there
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Check that each value in each table follows from those after its moves; exit 1 if not
    #[arg(long)]
    verify: bool,
    /// Use this method alone [default: whichever suits the position]
    #[arg(long, value_parser = PossibleValuesParser::new(report::METHODS.map(|(name, _)| name)).try_map(method))]
    method: Option<Method>,
    /// Only count the positions that can be reached
    #[arg(long, group = "task")]
    count: bool,
    /// Only count the wins, draws and losses in the position's table
    #[arg(long, group = "task")]
    stats: bool,
    /// Only list the tiers of tables: level, name and size. Those of one level can be built side by side
    #[arg(long, group = "task")]
    jobs: bool,
    /// Only build this tier
    #[arg(long, value_name = "NAME", group = "task", requires = "tables")]
    tier: Option<String>,
}

fn method(name: String) -> Result<Method, &'static str> {
    report::METHODS.iter().find(|(known, _)| *known == name).map(|&(_, method)| method).ok_or("no such method")
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let parsed = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    parsed.ok_or("it must be a number of seconds from 0 up, or a time such as 90m")
}

impl Args {
    fn game(&self) -> &'static GameInfo {
        self.named_game.unwrap_or(self.game)
    }

    fn board(&self) -> anyhow::Result<Box<dyn Driver>> {
        choices::position(self.game(), self.fen.as_deref(), self.moves.as_deref().unwrap_or_default())
            .map(|(board, _)| board)
    }

    fn request(&self) -> Request {
        let free = available_memory();
        let wanted = match self.memory {
            Some(megabytes) => u64::from(megabytes) * MEGABYTE,
            None => free.unwrap_or(ASSUMED_MEMORY) / 2,
        };
        let memory = wanted.min(free.unwrap_or(u64::MAX));
        if memory < wanted {
            note(format_args!("warning: only {} MB of memory are free", memory / MEGABYTE));
        }
        Request {
            all_moves: self.all_moves,
            threads: self.threads.map_or_else(core_count, usize::from),
            memory: (memory - memory / 32).saturating_sub(OVERHEAD).max(memory / 4),
            folder: self.tables.clone(),
            verify: self.verify,
            method: self.method,
            ..Request::default()
        }
    }

    /// What goes to standard output.
    fn output(&self, board: &mut dyn Driver, watch: &RunWatcher) -> Result<String, Error> {
        let request = self.request();
        let id = self.game().id;
        let fen = board.fen();
        let mover = self.game().colour(board.turn());
        let solver = board.solver();
        if self.count {
            let positions = solver.count(&request, watch)?;
            let json = serde_json::json!({"game": id, "fen": fen, "reachable": positions});
            return Ok(format!("{}\n", if self.json { json } else { positions.into() }));
        }
        if self.stats {
            return Ok(report::census(&solver.census(&request, watch)?, self.json));
        }
        if self.jobs {
            return Ok(report::jobs(&solver.jobs()?, self.json));
        }
        if let Some(tier) = &self.tier {
            solver.build(tier, &request, watch)?;
            return Ok(String::new());
        }
        let solution = solver.solve(&request, watch)?;
        watch.finish(&solution, self.verify);
        // JSON is for programs, so the locale has no say in it.
        let lang = if self.json { self.lang.unwrap_or(Language::En).lang() } else { Language::or_locale(self.lang) };
        let caveat = real_rules::caveat(board, &solution, self.all_moves, watch, lang);
        let notation = if self.game().has_chess_pieces() { Notation::of_lang(lang) } else { Notation::English };
        let report =
            report::SolutionReport { id, fen, mover, solution, caveat, all_moves: self.all_moves, lang, notation };
        Ok(if self.json { report.json() } else { report.words() })
    }
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let mut board = args.board()?;
    let output = args.output(&mut *board, &RunWatcher::start(args.time));
    match output {
        Ok(text) => io::stdout().write_all(text.as_bytes())?,
        Err(error @ (Error::Wrong { .. } | Error::Damaged { .. })) if args.verify => {
            note(format_args!("error: {error}"));
            return Ok(Verdict::Wrong);
        }
        Err(error) => return Err(error.into()),
    }
    Ok(Verdict::Done)
}
