//! The steps of a recipe for `zeka gpu`.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use clap::Parser;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::gpu::Args;
use super::{number_within, up_to_one};
use crate::chess::variants::Standard;
use crate::cli::{Verdict, kinds, progress};
use crate::engine::eval::Evaluator;
use crate::game::settings::Evaluation;
use crate::learn::gpu::{GameLimits, Lab, Lesson, Machine, Target};
use crate::protocol::lines::next_line;
use crate::support::files::{Output, open_input};

#[derive(Parser)]
#[command(multicall = true, subcommand_value_name = "STEP", subcommand_help_heading = "Steps")]
enum Step {
    /// Give a name to a network, which is widened to fit
    Load {
        name: String,
        /// [default: the embedded network]
        file: Option<String>,
        /// The centipawns that stand for odds of e to 1 in that network
        #[arg(long, value_name = "CP", default_value_t = 200.0, value_parser = scale)]
        scale: f32,
    },
    /// Make a network with random weights
    New { name: String },
    /// Copy a network, with the state of its training
    Copy { name: String, to: String },
    /// Write a network's file
    Save { name: String, file: PathBuf },
    /// Compare the kernels' moves, scores and gradient with zeka's own
    Check { name: String },
    /// Add the samples of a network's games against itself
    Play {
        name: String,
        #[command(flatten)]
        games: GameArgs,
    },
    /// Train a network on the samples
    Train(TrainArgs),
    /// Play two networks against each other, in pairs of games
    Match {
        name: String,
        other: String,
        #[command(flatten)]
        games: GameArgs,
    },
}

#[derive(clap::Args)]
struct GameArgs {
    /// How long to play; a match then finishes the pairs that it has begun
    #[arg(long, default_value_t = 10.0, value_parser = |text: &str| number_within(text, 0.001, 1e6))]
    seconds: f32,
    /// Begin no game once so many have ended
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// Nodes a move, after which the search finishes its iteration
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    nodes: u32,
}

#[derive(clap::Args)]
struct TrainArgs {
    name: String,
    /// Samples to learn from, counting each time that one is used
    #[arg(long, value_name = "N", value_parser = count)]
    visits: u64,
    /// Draw them from so many of the newest [default: all]
    #[arg(long, value_name = "N", value_parser = count)]
    newest: Option<u64>,
    /// The first learning rate
    #[arg(long, default_value_t = 0.001, value_parser = up_to_one)]
    rate: f32,
    /// The rate falls in a line to this
    #[arg(long, value_name = "RATE", default_value_t = 0.000_01, value_parser = up_to_one)]
    last_rate: f32,
    /// Weight decay
    #[arg(long, default_value_t = 0.01, value_parser = up_to_one)]
    decay: f32,
    /// Samples for each step
    #[arg(long, value_name = "N", default_value_t = 16_384)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Lesson::LARGEST_BATCH.into()))]
    batch: u32,
    /// The target's parts: the position's own score, the later ones about 4 and 16 plies on, and the result
    #[arg(long, value_name = "OWN,NEAR,FAR,RESULT", default_value = "0,0.7,0.28,0.02", value_parser = blend)]
    blend: [f32; 4],
    /// The centipawns that are to stand for odds of e to 1 [default: as many as now]
    #[arg(long, value_name = "CP", value_parser = scale)]
    scale: Option<f32>,
}

fn count(text: &str) -> Result<u64, &'static str> {
    let number = text.parse::<f64>().ok().filter(|number| (1.0..=1e15).contains(number));
    number.map(|number| number as u64).ok_or("a number from 1 to 1e15 is needed")
}

fn scale(text: &str) -> Result<f32, String> {
    number_within(text, 50.0, 400.0)
}

fn blend(text: &str) -> Result<[f32; 4], String> {
    let parts: Vec<f32> = text.split(',').map(up_to_one).collect::<Result<_, _>>()?;
    let is_whole = (parts.iter().sum::<f32>() - 1.0).abs() < 1e-4;
    parts.try_into().ok().filter(|_| is_whole).ok_or_else(|| "four shares that add up to 1 are needed".to_owned())
}

impl GameArgs {
    fn limits(&self) -> GameLimits {
        let games = self.games.unwrap_or(u64::MAX);
        GameLimits { time: Duration::from_secs_f32(self.seconds), games, nodes: self.nodes }
    }
}

impl TrainArgs {
    fn lesson(&self) -> Lesson {
        Lesson {
            target: Target { blend: self.blend, scale: self.scale },
            visits: self.visits,
            newest: self.newest.unwrap_or(u64::MAX),
            batch: self.batch,
            rates: [self.rate, self.last_rate],
            decay: self.decay,
        }
    }
}

/// A step that fails does not end the run, which would lose its samples.
pub(super) fn follow(args: &Args) -> anyhow::Result<Verdict> {
    ensure!(!args.recipe.is_dir(), "{} is a folder, not a file of steps", args.recipe.display());
    let input = open_input(&args.recipe).with_context(|| format!("cannot read {}", args.recipe.display()))?;
    let mut lab = Lab::open(if args.emulate { Machine::Emulator } else { Machine::Gpu }, args.hidden, args.seed)?;
    writeln!(io::stdout(), "{}", lab.description())?;
    let started = Instant::now();
    let mut failures = 0;
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input));
    for (line, number) in std::iter::from_fn(|| next_line(&mut text)).zip(1..) {
        match line.map_err(|dropped| anyhow!(dropped.reason)).and_then(|line| take_line(&mut lab, &line)) {
            Ok(None) => {}
            Ok(Some(news)) => writeln!(io::stdout(), "{:6.1} s  {news}", started.elapsed().as_secs_f32())?,
            Err(error) => {
                progress::note(format_args!("error: line {number}: {error:#}"));
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of the steps failed");
    Ok(Verdict::Done)
}

fn take_line(lab: &mut Lab, line: &str) -> anyhow::Result<Option<String>> {
    let words = shlex::split(line).context("a quotation mark is not closed")?;
    if words.is_empty() {
        return Ok(None);
    }
    match Step::try_parse_from(words) {
        Ok(step) => Ok(Some(format!("{line}: {}", take(lab, step)?))),
        Err(help) if !help.use_stderr() => Ok(Some(help.to_string())),
        Err(error) => bail!("{}", error.to_string().trim_start_matches("error: ").trim_end()),
    }
}

fn take(lab: &mut Lab, step: Step) -> anyhow::Result<String> {
    match step {
        Step::Load { name, file, scale } => {
            let file = file.unwrap_or_default();
            match Evaluator::load::<Standard>(Evaluation::Best, &file).map_err(|error| anyhow!(error))? {
                Evaluator::Network(network) => lab.load(&name, &network, scale).context("the network does not fit")?,
                _ => bail!("{file} holds hand-written weights, not a network"),
            }
        }
        Step::New { name } => lab.create(&name, 200.0)?,
        Step::Copy { name, to } => lab.copy(&name, &to)?,
        Step::Save { name, file } => {
            Output::claim(&file, kinds::NETWORK, &[])?.save(&lab.network(&name)?.to_bytes())?
        }
        Step::Check { name } => return check(lab, &name),
        Step::Play { name, games } => {
            let games = lab.play(&name, games.limits())?;
            return Ok(format!("{games}; {} samples in all", lab.sample_count()));
        }
        Step::Train(args) => {
            let losses = lab.train(&args.name, &args.lesson())?;
            return Ok(format!("training {:.6} held-out {:.6}", losses.training, losses.held_out));
        }
        Step::Match { name, other, games } => {
            let (games, estimate) = lab.play_match([&name, &other], games.limits())?;
            return Ok(format!("{games}; {:+.1} +/- {:.1} Elo", estimate.elo, estimate.elo_error));
        }
    }
    Ok("done".to_owned())
}

fn check(lab: &Lab, name: &str) -> anyhow::Result<String> {
    let found = lab.check(name)?;
    let news = format!(
        "{} wrong perfts in {}; scores within {:.1} centipawns; gradient within {:.2}%",
        found.wrong_perfts,
        found.positions,
        found.score_error,
        100.0 * found.gradient_error
    );
    ensure!(found.is_close(), "the kernels disagree with zeka: {news}");
    Ok(news)
}
