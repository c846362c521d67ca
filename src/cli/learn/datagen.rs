//! `zeka datagen`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::learned_game;
use crate::boards::search::evaluator_for;
use crate::catalogue;
use crate::cli::{Verdict, progress};
use crate::engine::eval::Evaluator;
use crate::game::settings::{Evaluation, Settings};
use crate::learn::boards::play::BoardPlayer;
use crate::learn::chess_play::ChessPlayer;
use crate::learn::data::{GameData, PlaySettings};
use crate::learn::datagen::{Datagen, NewSelfPlayer};
use crate::learn::variants::ChessVariant;
use crate::support::system;

/// Play games against itself to learn from; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeka datagen games.zg --games 100000 --seed 1")]
pub(crate) struct Args {
    /// The file to append the games to
    file: PathBuf,
    /// Chess, a variant, or a board game at its full size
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

/// What makes each thread's player, and the checksum of their evaluation.
fn players(id: &'static str, settings: Settings) -> anyhow::Result<(Box<NewSelfPlayer>, u32)> {
    if let Some(variant) = ChessVariant::find(id) {
        let evaluator =
            Evaluator::load_for(variant.id, settings.evaluation, &settings.eval_file).map_err(anyhow::Error::msg)?;
        return Ok((Box::new(move || Ok(Box::new(ChessPlayer::new(variant, &settings)?))), evaluator.checksum()));
    }
    let game = learned_game(id)?;
    ensure!(settings.evaluation != Evaluation::Material, "{id} plays by --evaluation best or handwritten");
    let evaluator = evaluator_for(Some(game.features), &settings).map_err(anyhow::Error::msg)?;
    let checksum = evaluator.as_ref().map_or(0, |evaluator| evaluator.weights.checksum());
    Ok((Box::new(move || Ok(Box::new(BoardPlayer::new(&game, evaluator.clone())))), checksum))
}

pub(crate) fn run(args: Args) -> anyhow::Result<Verdict> {
    let started = Instant::now();
    let id = catalogue::find(&args.game)?.rules_id;
    let eval_file = args.eval_file.unwrap_or_default();
    let settings = Settings { hash_mb: 1, evaluation: args.evaluation, eval_file, ..Settings::default() };
    let (new_player, evaluator) = players(id, settings)?;
    let datagen = Datagen {
        id: ChessVariant::find(id).map_or(id, |variant| variant.id),
        new_player,
        seed: args.seed,
        games: args.games,
        threads: args.threads.map_or_else(system::core_count, usize::from),
        deadline: args.time.and_then(|time| started.checked_add(time)),
        settings: PlaySettings { nodes: args.nodes.try_into().unwrap_or(u32::MAX), evaluator },
    };
    let failure = || format!("cannot add games to {}", args.file.display());
    let file = datagen.open(&args.file).with_context(failure)?;
    if let Some(damage) = file.damage {
        let offset = damage.first_offset;
        progress::note(format_args!("warning: the game at byte {offset} is damaged, and will be passed over"));
    }

    let bar = progress::bar(args.games - file.present_count());
    let positions = AtomicU64::new(0);
    let on_game = |game: &GameData| {
        bar.inc(1);
        bar.set_message(format!("{} positions", positions.fetch_add(game.moves.len() as u64, Relaxed)));
    };
    datagen.fill(&file, &on_game).with_context(failure)?;
    let added = bar.position();
    bar.finish_and_clear();

    let positions = positions.into_inner();
    progress::note(format_args!("{:.0} positions a second", positions as f64 / started.elapsed().as_secs_f64()));
    let total = format!("seed {} now has {} of {} games", args.seed, file.present_count() + added, args.games);
    writeln!(io::stdout(), "added {added} games, {positions} positions; {total}")?;
    Ok(Verdict::Done)
}
