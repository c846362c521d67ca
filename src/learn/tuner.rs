//! Fitting the hand-written evaluation's weights by gradient descent.

use rayon::prelude::*;

use super::adam::Adam;
use super::expectation;
use super::trainer::{Losses, Schedule};
use crate::chess::{Position, Variant};
use crate::engine::eval::{self, FULL_PHASE, TERM_COUNT, Tally, Weights};
use crate::game::{Game, Side};

/// A position as the counts of its terms, White's less Black's.
pub struct Counted {
    terms: Box<[(u16, i16)]>,
    base: f32,
    /// The middlegame's and the endgame's share.
    shares: [f32; 2],
    /// For White.
    target: f32,
}

struct Counter([i16; TERM_COUNT]);

impl Tally for Counter {
    fn add(&mut self, side: Side, term: usize, count: i32) {
        self.0[term] += side.pick(count, -count) as i16;
    }
}

impl Counted {
    /// `target` is for the side to move.
    pub fn new<V: Variant>(position: &Position<V>, target: f32) -> Counted {
        let mut counter = Counter([0; TERM_COUNT]);
        eval::tally(position, &mut counter);
        let early = eval::phase(position) as f32 / FULL_PHASE as f32;
        Counted {
            terms: (0..).zip(counter.0).filter(|&(_, count)| count != 0).collect(),
            base: eval::base_value(position) as f32,
            shares: [early, 1.0 - early],
            target: position.turn().pick(target, 1.0 - target),
        }
    }

    fn prediction(&self, weights: &[[f32; 2]]) -> f32 {
        let mut sums = [0.0; 2];
        for &(term, count) in &self.terms {
            let [early, late] = weights[usize::from(term)];
            sums = [sums[0] + early * f32::from(count), sums[1] + late * f32::from(count)];
        }
        expectation(self.base + sums[0] * self.shares[0] + sums[1] * self.shares[1])
    }

    /// Adds the gradient of the squared error, by the logit, and returns that error.
    fn learn(&self, weights: &[[f32; 2]], gradient: &mut [[f32; 2]]) -> f32 {
        let prediction = self.prediction(weights);
        let error = prediction - self.target;
        let [early, late] = self.shares.map(|share| share * 2.0 * error * prediction * (1.0 - prediction));
        for &(term, count) in &self.terms {
            let slopes = &mut gradient[usize::from(term)];
            *slopes = [slopes[0] + early * f32::from(count), slopes[1] + late * f32::from(count)];
        }
        error * error
    }
}

pub struct Tuner {
    weights: Vec<[f32; 2]>,
    adam: Adam,
    epochs_done: usize,
}

impl Tuner {
    pub fn new(start: &Weights) -> Tuner {
        let weights = (0..TERM_COUNT).map(|term| start.get(term).map(|weight| weight as f32)).collect();
        Tuner { weights, adam: Adam::new(2 * TERM_COUNT), epochs_done: 0 }
    }

    /// One pass over `training`. The schedule's decay is the pull towards zero that a whole pass puts on each
    /// centipawn, so it holds back the terms that few positions speak for, and hardly touches the others.
    pub fn epoch(&mut self, training: &mut [Counted], held_out: &[Counted], schedule: &Schedule) -> Losses {
        fastrand::Rng::with_seed(schedule.seed.wrapping_add(self.epochs_done as u64)).shuffle(training);
        let (batches, mut total) = (training.len().div_ceil(schedule.batch), 0.0);
        let mut gradient = vec![[0.0; 2]; TERM_COUNT];
        for (index, batch) in training.chunks(schedule.batch).enumerate() {
            total += f64::from(batch.iter().map(|sample| sample.learn(&self.weights, &mut gradient)).sum::<f32>());
            let (weights, gradient) = (self.weights.as_flattened_mut(), gradient.as_flattened_mut());
            gradient
                .iter_mut()
                .zip(&*weights)
                .for_each(|(slope, weight)| *slope += schedule.decay * weight / batches as f32);
            let rate = schedule.rate_after(self.epochs_done as f32 + index as f32 / batches as f32);
            self.adam.step(weights, gradient, rate, 0.0);
        }
        self.epochs_done += 1;
        Losses { training: (total / training.len() as f64) as f32, held_out: self.loss(held_out) }
    }

    pub fn loss(&self, samples: &[Counted]) -> f32 {
        let error = |sample: &Counted| f64::from(sample.prediction(&self.weights) - sample.target).powi(2);
        (samples.par_iter().map(error).sum::<f64>() / samples.len() as f64) as f32
    }

    pub fn weights(&self) -> Weights {
        let mut weights = Weights::default();
        for (term, pair) in self.weights.iter().enumerate() {
            weights.set(term, pair.map(|weight| weight.round() as i16));
        }
        weights
    }
}
