//! Fitting a network of chess or a variant to samples.

use std::hash::Hash;

use rayon::prelude::*;

use super::adam::Adam;
use super::tile_step::step;
use super::tiles::{Convoy, Tiles};
use super::{Example, Model};
use crate::game::chance::sigmoid;
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::nnue::Shape;

/// The last rate as a part of the first.
const FINAL_RATE: f32 = 0.01;

/// A stored position.
pub trait TrainingPosition: Send + Sync {
    fn example(&self, shape: Shape) -> Example;
}

#[derive(Clone, Copy, Debug)]
pub struct TrainingSchedule {
    pub epochs: usize,
    pub batch: usize,
    pub rate: f32,
    pub decay: f32,
    pub seed: u64,
}

impl TrainingSchedule {
    /// What shuffles the samples.
    pub(super) fn rng_for_epoch(&self, epoch: usize) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed.wrapping_add(epoch as u64))
    }

    /// The rate falls along a cosine. `done` counts epochs, and parts of one.
    pub(super) fn rate_after(&self, done: f32) -> f32 {
        let left = (1.0 + (std::f32::consts::PI * done / self.epochs as f32).cos()) / 2.0;
        self.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * left)
    }
}

/// Mean squared errors after an epoch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Losses {
    pub training: f32,
    pub held_out: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trainer {
    pub model: Model,
    pub(super) adam: Adam,
    /// One for each epoch so far.
    pub losses: Vec<Losses>,
    /// The parts into which a batch is cut for the threads. The order of the sums, and so the result, depends on it.
    pub shares: usize,
    /// See [`Trainer::run_identity`]. A checkpoint of version 1 has none.
    pub identity: Option<u64>,
}

impl Trainer {
    pub fn new(model: Model) -> Trainer {
        let shares = rayon::current_num_threads();
        Trainer { adam: Adam::new(model.weights.len()), model, losses: Vec::new(), shares, identity: None }
    }

    /// A hash of all that decides the network of a run which starts here.
    pub fn run_identity<S: Hash>(&self, training: &[S], schedule: &TrainingSchedule) -> u64 {
        let TrainingSchedule { epochs, batch, rate, decay, seed } = *schedule;
        let mut hasher = crc32fast::Hasher::new();
        (epochs as u64, batch as u64, rate.to_bits(), decay.to_bits(), seed).hash(&mut hasher);
        for weight in &self.model.weights {
            weight.to_bits().hash(&mut hasher);
        }
        S::hash_slice(training, &mut hasher);
        (training.len() as u64) << 32 | u64::from(hasher.finalize())
    }

    /// Puts `training` in the order in which the epochs so far have left it in an unbroken run.
    pub fn repeat_shuffles<S>(&self, training: &mut [S], schedule: &TrainingSchedule) {
        for epoch in 0..self.losses.len() {
            schedule.rng_for_epoch(epoch).shuffle(training);
        }
    }

    /// One pass over `training`, on the threads of the present rayon pool. `on_batch` hears each batch's size.
    pub fn epoch<S: TrainingPosition>(
        &mut self,
        training: &mut [S],
        held_out: &[S],
        schedule: &TrainingSchedule,
        on_batch: &dyn Fn(usize),
    ) -> Losses {
        let epoch = self.losses.len();
        schedule.rng_for_epoch(epoch).shuffle(training);
        let shape = self.model.shape;
        let mut state = [&self.model.weights, &self.adam.means, &self.adam.squares].map(|all| Tiles::new(shape, all));
        let mut shares: Vec<_> = (0..self.shares).map(|_| (Convoy::default(), Tiles::zeroed(shape))).collect();
        let batches = training.len().div_ceil(schedule.batch);
        let mut total = 0.0;
        for (index, batch) in training.chunks(schedule.batch).enumerate() {
            let parts = batch.par_chunks(batch.len().div_ceil(shares.len())).zip(&mut shares);
            total +=
                parts.map(|(part, (convoy, gradient))| learn(shape, &state[0], part, convoy, gradient)).sum::<f64>();
            let rate = schedule.rate_after(epoch as f32 + index as f32 / batches as f32);
            step(shape, &mut state, &mut shares, self.adam.next_stride(rate, schedule.decay));
            on_batch(batch.len());
        }
        for (tiles, all) in state.iter().zip([&mut self.model.weights, &mut self.adam.means, &mut self.adam.squares]) {
            tiles.write_to(shape, all);
        }
        let losses = Losses { training: (total / training.len() as f64) as f32, held_out: self.loss(held_out) };
        self.losses.push(losses);
        losses
    }

    pub fn loss<S: TrainingPosition>(&self, samples: &[S]) -> f32 {
        let error = |neurons: &mut Vec<_>, sample: &S| {
            let example = sample.example(self.model.shape);
            f64::from(sigmoid(self.model.judge(&example, neurons)) - example.target).powi(2)
        };
        (samples.par_iter().map_init(|| self.model.scratch(), error).sum::<f64>() / samples.len() as f64) as f32
    }
}

/// Adds the samples' gradients to `gradient`, and returns the sum of their losses.
fn learn<S: TrainingPosition>(
    shape: Shape,
    weights: &Tiles,
    samples: &[S],
    convoy: &mut Convoy,
    gradient: &mut Tiles,
) -> f64 {
    let mut total = 0.0;
    for members in samples.chunks(Convoy::LENGTH) {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            for sample in members {
                convoy.push(&sample.example(shape));
            }
        }));
        total += f64::from(learn_convoy(shape, weights, convoy, gradient));
    }
    total
}

#[inline(never)]
fn learn_convoy(shape: Shape, weights: &Tiles, convoy: &mut Convoy, gradient: &mut Tiles) -> f32 {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || convoy.learn(shape, weights, gradient)))
}
