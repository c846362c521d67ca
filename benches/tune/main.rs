//! Tunes the numbers in `src/engine/knobs.rs` by games at a fixed number of nodes. `docs/learning.md` has the method.

mod pair;

use std::array::from_fn;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, ensure};
use clap::{Parser, ValueEnum};
use rayon::prelude::*;
use zeka::chess::Chess;
use zeka::engine::knobs::{self, KNOBS, Values};
use zeka::game::Game;
use zeka::support::zobrist::mix;
use zeka::testing::matches::stats::{Estimate, Sample};

use pair::Pair;

/// The score that e times the thinking time is worth. It charges a setting for making its nodes dearer.
const WORTH_OF_TIME: f64 = 0.25;
/// A lead moves each knob by this many steps, divided by the pairs so far.
const GAIN: f64 = 40.0;
/// The pairs that the starting values count for.
const TRUST: f64 = 1_000.0;
const PAIRS_BETWEEN_LINES: u64 = 100;

#[derive(Clone, Copy, ValueEnum)]
enum Task {
    /// Move the values towards those that win, and print them from time to time.
    Spsa,
    /// Play the values against those that are built in.
    Duel,
}

#[derive(Parser)]
struct Arguments {
    task: Task,
    /// NAME=VALUE for each knob that does not start at its built-in value.
    values: Vec<String>,
    /// An EPD file of openings.
    #[arg(long)]
    book: PathBuf,
    /// Nodes a move.
    #[arg(long, default_value_t = 15_000)]
    nodes: u64,
    /// Pairs of games.
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(2..))]
    pairs: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    ensure!(knobs::CAN_TURN, "the knobs are fixed in this build: add --features tuning");
    let (book, values) = (read_book(&arguments.book)?, read_values(&arguments.values)?);
    let dice = (0..arguments.pairs).map(|pair| fastrand::Rng::with_seed(mix(mix(arguments.seed) ^ pair)));
    let play = |rng: &mut fastrand::Rng, settings| pair::play(book[rng.usize(..book.len())], settings, arguments.nodes);
    match arguments.task {
        Task::Spsa => {
            let tuner = Mutex::new(Tuner { values: values.map(f64::from), pairs: 0 });
            let tuner = || tuner.lock().expect("no game has panicked");
            dice.par_bridge().for_each(|mut rng| {
                let push: Values = from_fn(|knob| if rng.bool() { KNOBS[knob].step } else { -KNOBS[knob].step });
                let settings = [1, -1].map(|sign| tuner().pushed(push.map(|step| sign * step)));
                let pair = play(&mut rng, settings);
                tuner().learn(push, &pair, arguments.pairs);
            });
        }
        Task::Duel => {
            let settings = [values, read_values(&[])?];
            report(&dice.par_bridge().map(|mut rng| play(&mut rng, settings)).collect::<Vec<_>>());
        }
    }
    Ok(())
}

/// Simultaneous perturbation: all knobs are pushed at random one way and the other, and drift to the side that wins.
struct Tuner {
    values: [f64; KNOBS.len()],
    pairs: u64,
}

impl Tuner {
    fn pushed(&self, push: Values) -> Values {
        from_fn(|knob| self.values[knob].round() as i32 + push[knob])
    }

    fn learn(&mut self, push: Values, pair: &Pair, last_pair: u64) {
        self.pairs += 1;
        let lead = pair.half_points as f64 / 4.0 - 0.5;
        let drift = (lead - WORTH_OF_TIME * pair.slowness) * GAIN / (TRUST + self.pairs as f64);
        self.values = from_fn(|knob| self.values[knob] + drift * f64::from(push[knob]));
        if self.pairs.is_multiple_of(PAIRS_BETWEEN_LINES) || self.pairs == last_pair {
            let values = KNOBS.iter().zip(self.values).map(|(knob, value)| format!("{}={value:.0}", knob.name));
            println!("{} pairs: {}", self.pairs, values.collect::<Vec<_>>().join(" "));
        }
    }
}

fn report(pairs: &[Pair]) {
    let counts = from_fn(|half_points| pairs.iter().filter(|pair| pair.half_points == half_points).count() as u64);
    let Estimate { elo, elo_error, .. } = Sample::Pairs(counts).estimate();
    let slowness = pairs.iter().map(|pair| pair.slowness).sum::<f64>() / pairs.len() as f64;
    println!("{} games: {elo:+.1} ± {elo_error:.1} Elo, in {:.3} times the CPU time", 2 * pairs.len(), slowness.exp());
}

fn read_book(path: &Path) -> anyhow::Result<Vec<Chess>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let opening = |line: &str| {
        let position = Chess::from_fen(&line.split_whitespace().take(4).collect::<Vec<_>>().join(" "))?;
        ensure!(position.count_moves() > 0, "the game is already over");
        Ok(position)
    };
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let book = lines
        .map(|(line, number)| opening(line).with_context(|| format!("{}, line {number}", path.display())))
        .collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!book.is_empty(), "{} has no openings", path.display());
    Ok(book)
}

fn read_values(texts: &[String]) -> anyhow::Result<Values> {
    let mut values: Values = from_fn(|knob| KNOBS[knob].value);
    for text in texts {
        let (name, value) = text.split_once('=').with_context(|| format!("{text} is not NAME=VALUE"))?;
        let knob = KNOBS.iter().position(|knob| knob.name == name).with_context(|| format!("{name} is no knob"))?;
        values[knob] = value.parse::<i16>().with_context(|| format!("bad value for {name}"))?.into();
    }
    Ok(values)
}
