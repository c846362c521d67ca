//! SPSA: tuning the search's parameters by pairs of chess games at a fixed number of nodes.

use std::array::from_fn;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;
use cpu_time::ThreadTime;

use super::selfplay::{self, Arena};
use super::workers::{GameNumbers, run_on_threads};
use crate::catalogue;
use crate::chess::Chess;
use crate::chess::variants::Standard;
use crate::engine::Engine;
use crate::engine::params::{self, PARAMS, Values};
use crate::game::limits::Limits;
use crate::game::settings::Settings;
use crate::game::{Game, Side};
use crate::records::opening::rng_for_game;
use crate::testing::matches::adjudication::{Adjudication, DrawRule, ResignRule};
use crate::testing::matches::book::Book;
use crate::testing::matches::stats::{Estimate, Sample};

/// The score that e times the thinking time is worth. It charges a setting for making its nodes dearer.
const WORTH_OF_TIME: f64 = 0.25;
/// A lead moves each parameter by this many steps, divided by the pairs so far.
const GAIN: f64 = 40.0;
/// The pairs that the starting values count for.
const STARTING_PAIRS: f64 = 1_000.0;
const RESIGN: ResignRule = ResignRule { moves: 2, score: 451, is_two_sided: true };
const DRAW: DrawRule = DrawRule { from_move: 30, moves: 5, score: 9 };

pub fn built_in_values() -> Values {
    from_fn(|index| PARAMS[index].value)
}

/// The built-in values, changed by each `NAME=VALUE`.
pub fn parse_values(texts: &[String]) -> anyhow::Result<Values> {
    let mut values = built_in_values();
    for text in texts {
        let (name, value) = text.split_once('=').with_context(|| format!("{text} is not NAME=VALUE"))?;
        let index = PARAMS.iter().position(|parameter| parameter.name == name);
        let index = index.with_context(|| format!("{name} is not a parameter of the search"))?;
        values[index] = value.parse::<i16>().with_context(|| format!("bad value for {name}"))?.into();
    }
    Ok(values)
}

/// What [`parse_values`] reads, on one line.
pub fn describe_values(values: &Values) -> String {
    let texts: Vec<_> =
        PARAMS.iter().zip(values).map(|(parameter, value)| format!("{}={value}", parameter.name)).collect();
    texts.join(" ")
}

/// How one setting did against another in two games from one opening.
#[derive(Clone, Copy, Debug)]
pub struct PairResult {
    /// From 0 to 4.
    pub half_points: usize,
    /// The logarithm of its processor time over the other's.
    pub slowness: f64,
}

/// All parameters are pushed at random one way and the other, and drift to the side that wins.
pub struct Spsa {
    values: [f64; PARAMS.len()],
    pairs: u64,
}

impl Spsa {
    pub fn new(start: Values) -> Spsa {
        Spsa { values: start.map(f64::from), pairs: 0 }
    }

    pub fn values(&self) -> Values {
        self.values.map(|value| value.round() as i32)
    }

    /// `result` is that of the values plus `push` against the values less `push`.
    pub fn learn(&mut self, push: &Values, result: PairResult) {
        self.pairs += 1;
        let lead = result.half_points as f64 / 4.0 - 0.5;
        let drift = (lead - WORTH_OF_TIME * result.slowness) * GAIN / (STARTING_PAIRS + self.pairs as f64);
        for (value, &push) in self.values.iter_mut().zip(push) {
            *value += drift * f64::from(push);
        }
    }
}

/// How a setting did against the built-in one.
pub struct SpsaComparison {
    pub estimate: Estimate,
    /// Its processor time over the other's.
    pub time_ratio: f64,
}

/// The games to play.
pub struct Pairs {
    pub book: Book,
    pub count: u64,
    pub nodes: u64,
    pub seed: u64,
    pub threads: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pairs {
    /// `on_pair` hears the number of pairs so far, and the values after them.
    pub fn tune(&self, start: Values, on_pair: &(dyn Fn(u64, Values) -> io::Result<()> + Sync)) -> anyhow::Result<()> {
        let spsa = Mutex::new(Spsa::new(start));
        self.for_each_number(&|number| {
            // The book draws on the seed itself.
            let mut rng = rng_for_game(!self.seed, number);
            let push: Values = from_fn(|index| if rng.bool() { PARAMS[index].step } else { -PARAMS[index].step });
            let centre = lock(&spsa).values();
            let plus = from_fn(|index| centre[index] + push[index]);
            let minus = from_fn(|index| centre[index] - push[index]);
            let result = self.play_pair(number, [plus, minus])?;
            let mut spsa = lock(&spsa);
            spsa.learn(&push, result);
            Ok(on_pair(spsa.pairs, spsa.values())?)
        })
    }

    /// Plays `values` against the built-in ones, calling `on_pair` after each pair.
    pub fn compare(&self, values: Values, on_pair: &(dyn Fn() + Sync)) -> anyhow::Result<SpsaComparison> {
        let results = Mutex::new(Vec::new());
        self.for_each_number(&|number| {
            let result = self.play_pair(number, [values, built_in_values()])?;
            lock(&results).push(result);
            on_pair();
            Ok(())
        })?;
        let mut pentanomial = [0; 5];
        let mut slowness = 0.0;
        for result in lock(&results).iter() {
            pentanomial[result.half_points] += 1;
            slowness += result.slowness;
        }
        let time_ratio = (slowness / self.count as f64).exp();
        Ok(SpsaComparison { estimate: Sample::Pairs(pentanomial).estimate(), time_ratio })
    }

    fn for_each_number(&self, play: &(dyn Fn(u64) -> anyhow::Result<()> + Sync)) -> anyhow::Result<()> {
        let numbers = GameNumbers::below(self.count);
        run_on_threads(self.threads, &|| {
            while let Some(number) = numbers.take() {
                play(number)?;
            }
            Ok(())
        })
    }

    /// Engine 0 has the first of `values`, and the result is its.
    fn play_pair(&self, number: u64, values: [Values; 2]) -> anyhow::Result<PairResult> {
        let mut board = catalogue::chess().driver();
        self.book.opening(number).set_up(&mut *board)?;
        let settings = Settings { hash_mb: 1 + self.nodes as usize / 10_000, ..Settings::default() };
        let mut arena = selfplay::new_arena::<_, Engine<Standard>>(Chess::start(), &settings, 2)?;
        let adjudication = Adjudication { resign: Some(RESIGN), draw: Some(DRAW), ..Adjudication::default() };
        // A coarse clock can show no time at all for a short game.
        let mut times = [Duration::from_micros(1); 2];
        let mut half_points = 0;
        for first_side in Side::BOTH {
            let mut choose = |arena: &mut dyn Arena| {
                let engine = usize::from(arena.turn() != first_side);
                params::set(values[engine]);
                let started = ThreadTime::now();
                let choice = arena.search(engine, &Limits::nodes(self.nodes));
                times[engine] += started.elapsed();
                Some(choice)
            };
            arena.forget();
            let game = selfplay::play(&mut *arena, board.fen(), &adjudication, &mut choose);
            half_points += match game.context("an opening cannot be played")?.winner {
                Some(winner) if winner == first_side => 2,
                Some(_) => 0,
                None => 1,
            };
        }
        Ok(PairResult { half_points, slowness: times[0].div_duration_f64(times[1]).ln() })
    }
}
