//! Fitting a network to samples. It sees feature numbers, and knows no game.

use std::hash::Hash;

use rayon::prelude::*;

use super::adam::Adam;
use super::{Example, Model};
use crate::game::chance::sigmoid;
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::nnue::Shape;
use crate::support::nnue::kernels::LANES;

/// The last rate as a part of the first.
const FINAL_RATE: f32 = 0.01;
/// How much an input bucket learns from the samples of all buckets, beside its own.
const BUCKET_SHARING: f32 = 0.5;

/// A stored position.
pub trait TrainingPosition: Send + Sync {
    /// Where the inputs come in buckets of this size, which mean the same things in different circumstances.
    const INPUTS_PER_BUCKET: Option<usize> = None;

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
        let mut gradients = vec![vec![0.0; self.model.weights.len()]; self.shares];
        let batches = training.len().div_ceil(schedule.batch);
        let mut total = 0.0;
        for (index, batch) in training.chunks(schedule.batch).enumerate() {
            let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut gradients);
            total += shares.map(|(share, gradient)| f64::from(learn(&self.model, share, gradient))).sum::<f64>();
            let rate = schedule.rate_after(epoch as f32 + index as f32 / batches as f32);
            self.step(&mut gradients, S::INPUTS_PER_BUCKET, rate, schedule.decay);
            on_batch(batch.len());
        }
        let losses = Losses { training: (total / training.len() as f64) as f32, held_out: self.loss(held_out) };
        self.losses.push(losses);
        losses
    }

    fn step(&mut self, gradients: &mut [Vec<f32>], inputs_per_bucket: Option<usize>, rate: f32, decay: f32) {
        let Shape { inputs, hidden, .. } = self.model.shape;
        let Some((sum, others)) = gradients.split_first_mut() else { return };
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            for other in &mut *others {
                let other = &mut other[..sum.len()];
                for (index, sum) in sum.iter_mut().enumerate() {
                    *sum += std::mem::take(&mut other[index]);
                }
            }
            if let Some(count) = inputs_per_bucket.filter(|&count| count < inputs) {
                share_between_buckets(&mut sum[..inputs * hidden], count * hidden);
            }
            self.adam.step(&mut self.model.weights, sum, rate, decay);
            self.model.clip();
        }));
    }

    pub fn loss<S: TrainingPosition>(&self, samples: &[S]) -> f32 {
        let error = |neurons: &mut Vec<_>, sample: &S| {
            let example = sample.example(self.model.shape);
            f64::from(sigmoid(self.model.judge(&example, neurons)) - example.target).powi(2)
        };
        (samples.par_iter().map_init(|| self.model.scratch(), error).sum::<f64>() / samples.len() as f64) as f32
    }
}

/// Does the work of a weight that all buckets share (a factoriser): a rare bucket follows the common ones.
#[inline(always)]
fn share_between_buckets(gradient: &mut [f32], bucket_length: usize) {
    let blocks = gradient.as_chunks_mut::<LANES>().0;
    let stride = bucket_length / LANES;
    let buckets = blocks.len() / stride;
    for block in 0..stride {
        let mut total = [0.0; LANES];
        for bucket in 0..buckets {
            for (lane, total) in total.iter_mut().enumerate() {
                *total += blocks[bucket * stride + block][lane];
            }
        }
        for bucket in 0..buckets {
            for (lane, slope) in blocks[bucket * stride + block].iter_mut().enumerate() {
                *slope += BUCKET_SHARING * total[lane];
            }
        }
    }
}

/// Adds the samples' gradients to `gradient`, and returns the sum of their losses.
fn learn<S: TrainingPosition>(model: &Model, samples: &[S], gradient: &mut [f32]) -> f32 {
    let mut neurons = model.scratch();
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        let mut total = 0.0;
        for sample in samples {
            total += model.learn(&sample.example(model.shape), &mut neurons, gradient);
        }
        total
    }))
}
