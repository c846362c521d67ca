//! `zeka datagen`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::chess::Variant;
use crate::chess::variants::Visitor;
use crate::cli::{Verdict, progress};
use crate::engine::Engine;
use crate::game::settings::{Evaluation, Settings};
use crate::learn::datagen::{Pile, Plan};
use crate::support::system;

/// Play games against itself to learn from; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeka datagen games.zg --games 100000 --seed 1")]
pub(crate) struct Args {
    /// The file to append the games to
    file: PathBuf,
    /// Chess or a variant
    #[arg(long, value_name = "ID", default_value = "chess")]
    game: String,
    /// How many games of this seed the file should hold in the end
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    games: u64,
    /// Chooses the openings; give each machine and each round its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Nodes a move, after which the search finishes its iteration
    #[arg(long, value_name = "N", default_value_t = 250)]
    nodes: u64,
    /// Stop early, after a time such as 90s or 2h
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Games at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// What judges the positions
    #[arg(long, value_enum, default_value_t)]
    evaluation: Evaluation,
    /// A network or weights in place of the embedded ones
    #[arg(long, value_name = "FILE")]
    eval_file: Option<String>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Verdict> {
    super::in_variant(&args.game, &args)
}

impl Visitor for &Args {
    type Output = anyhow::Result<Verdict>;

    fn visit<V: Variant>(self) -> Self::Output {
        let (started, eval_file) = (Instant::now(), self.eval_file.clone().unwrap_or_default());
        let plan = Plan {
            seed: self.seed,
            games: self.games,
            soft_nodes: self.nodes,
            threads: self.threads.map_or_else(system::core_count, usize::from),
            deadline: self.time.and_then(|time| started.checked_add(time)),
            settings: Settings { hash_mb: 1, evaluation: self.evaluation, eval_file, ..Settings::default() },
        };
        Engine::<V>::new(&plan.settings).map_err(anyhow::Error::msg)?;
        let failure = || format!("cannot add games to {}", self.file.display());
        let pile = Pile::<V>::open(&self.file, self.seed).with_context(failure)?;
        if let Some(damage) = pile.damage {
            progress::note(format_args!(
                "warning: the game at byte {} is damaged, and will be passed over",
                damage.first_offset
            ));
        }
        let (held, plies) = (pile.held(self.games), AtomicU64::new(0));
        let bar = progress::bar(self.games - held);
        let count = |game: &crate::learn::data::GameData| {
            bar.inc(1);
            bar.set_message(format!("{} positions", plies.fetch_add(game.plies.len() as u64, Relaxed)));
        };
        pile.fill(&plan, &count).with_context(failure)?;
        let (added, plies) = (bar.position(), plies.into_inner());
        bar.finish_and_clear();
        progress::note(format_args!("{:.0} positions a second", plies as f64 / started.elapsed().as_secs_f64()));
        writeln!(
            io::stdout(),
            "added {added} games, {plies} positions; seed {} now has {} of {} games",
            self.seed,
            held + added,
            self.games
        )?;
        Ok(Verdict::Done)
    }
}
