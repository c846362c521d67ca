//! Texel tuning: fitting the weights of a linear, tapered evaluation by gradient descent. It knows no game.

use rayon::prelude::*;

use super::adam::Adam;
use super::samples::Samples;
use super::trainer::{Losses, TrainingSchedule};
use crate::game::chance::Scale;

/// A term's weight, or its slope, early in the game and late.
pub type Tapered = [f32; 2];

/// The first step, in centipawns.
const RATE: f32 = 1.5;
const BATCHES_PER_EPOCH: usize = 400;

/// A position as the tuner sees it.
pub struct TermCounts {
    /// Each term that occurs, and its count.
    terms: Box<[(u16, i16)]>,
    /// The part of the evaluation that is not tuned.
    base: f32,
    /// What the early and the late weights count for here.
    shares: Tapered,
    target: f32,
}

impl TermCounts {
    /// `counts` has an entry for each term. They, `base` and `target` are all from the same side.
    pub(super) fn new(counts: &[i16], base: f32, shares: Tapered, target: f32) -> TermCounts {
        let terms = (0..).zip(counts.iter().copied()).filter(|&(_, count)| count != 0).collect();
        TermCounts { terms, base, shares, target }
    }

    fn prediction(&self, weights: &[Tapered]) -> f32 {
        let mut early_sum = 0.0;
        let mut late_sum = 0.0;
        for &(term, count) in &self.terms {
            let [early, late] = weights[usize::from(term)];
            early_sum += early * f32::from(count);
            late_sum += late * f32::from(count);
        }
        Scale::NETWORK.chance_f32(self.base + early_sum * self.shares[0] + late_sum * self.shares[1])
    }

    /// Adds the gradient of the squared error, by the logit, and returns that error.
    fn learn(&self, weights: &[Tapered], gradient: &mut [Tapered]) -> f32 {
        let prediction = self.prediction(weights);
        let error = prediction - self.target;
        let [early, late] = self.shares.map(|share| share * 2.0 * error * prediction * (1.0 - prediction));
        for &(term, count) in &self.terms {
            let slopes = &mut gradient[usize::from(term)];
            slopes[0] += early * f32::from(count);
            slopes[1] += late * f32::from(count);
        }
        error * error
    }
}

pub struct Tuner {
    samples: Samples<TermCounts>,
    weights: Vec<Tapered>,
    schedule: TrainingSchedule,
    adam: Adam,
    epochs_done: usize,
}

impl Tuner {
    /// `decay` is the pull towards zero that a whole pass puts on each centipawn, so it holds back the terms that
    /// few positions speak for, and hardly touches the others.
    pub fn new(samples: Samples<TermCounts>, weights: Vec<Tapered>, epochs: usize, decay: f32) -> Tuner {
        let batch = (samples.training.len() / BATCHES_PER_EPOCH).clamp(64, 8_192);
        let schedule = TrainingSchedule { epochs, batch, rate: RATE, decay, seed: 1 };
        Tuner { samples, adam: Adam::new(2 * weights.len()), weights, schedule, epochs_done: 0 }
    }

    pub fn weights(&self) -> &[Tapered] {
        &self.weights
    }

    /// One pass over the training samples.
    pub fn epoch(&mut self) -> Losses {
        let training = &mut self.samples.training;
        self.schedule.rng_for_epoch(self.epochs_done).shuffle(training);
        let batches = training.len().div_ceil(self.schedule.batch) as f32;
        let mut gradient = vec![[0.0; 2]; self.weights.len()];
        let mut total = 0.0;
        for (index, batch) in training.chunks(self.schedule.batch).enumerate() {
            let mut batch_loss = 0.0;
            for sample in batch {
                batch_loss += sample.learn(&self.weights, &mut gradient);
            }
            total += f64::from(batch_loss);
            let weights = self.weights.as_flattened_mut();
            let gradient = gradient.as_flattened_mut();
            for (slope, weight) in gradient.iter_mut().zip(&*weights) {
                *slope += self.schedule.decay * weight / batches;
            }
            let rate = self.schedule.rate_after(self.epochs_done as f32 + index as f32 / batches);
            self.adam.step(weights, gradient, rate, 0.0);
        }
        self.epochs_done += 1;
        let training = (total / training.len() as f64) as f32;
        Losses { training, held_out: self.held_out_loss() }
    }

    fn held_out_loss(&self) -> f32 {
        let held_out = &self.samples.held_out;
        let error = |sample: &TermCounts| f64::from(sample.prediction(&self.weights) - sample.target).powi(2);
        (held_out.par_iter().map(error).sum::<f64>() / held_out.len() as f64) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_behind_the_targets_are_found() {
        let truth = [[120.0, 40.0], [-30.0, 75.0]];
        let mut rng = fastrand::Rng::with_seed(1);
        let mut samples = Samples::new();
        for key in 0..20_000 {
            let early = rng.f32();
            let mut sample = TermCounts::new(&[rng.i16(-3..=3), rng.i16(-3..=3)], 20.0, [early, 1.0 - early], 0.0);
            sample.target = sample.prediction(&truth);
            samples.add_game(key, vec![sample]);
        }
        let mut tuner = Tuner::new(samples, vec![[0.0; 2]; 2], 4, 0.0);
        for _ in 0..4 {
            tuner.epoch();
        }
        for (found, due) in tuner.weights().as_flattened().iter().zip(truth.as_flattened()) {
            assert!((found - due).abs() < 0.5, "{:?}", tuner.weights());
        }
    }
}
