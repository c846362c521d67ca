//! Training on the newest samples.

use anyhow::ensure;

use super::arguments::{Batch, Samples, Step, Views};
use super::device::{Buffer, Device};
use super::lab::{Lab, Pupil};
use crate::engine::eval::features::MAX_KING_BUCKETS;
use crate::learn::trainer::Losses;
use crate::support::nnue::CENTIPAWNS_PER_LOGIT;

const WARM_UP_STEPS: f32 = 200.0;
/// Added to the sigmoid's slope, so that the network still learns to rank positions that are all won.
pub(super) const LEAST_SLOPE: f32 = 0.02;
/// The golden section: steps of this share of a window visit it evenly.
const STRIDE: f64 = 0.618_034;

pub(super) struct TrainingMemory {
    views: Views,
    loss: Buffer<f64>,
}

impl TrainingMemory {
    pub fn new(device: &dyn Device, hidden: usize) -> anyhow::Result<TrainingMemory> {
        let room = 2 * Lesson::LARGEST_BATCH as usize;
        let views = Views {
            counts: Buffer::<u32>::new(device, MAX_KING_BUCKETS)?.address,
            planes: Buffer::<[u64; 12]>::new(device, MAX_KING_BUCKETS * room)?.address,
            slopes: Buffer::<u16>::new(device, MAX_KING_BUCKETS * room * hidden)?.address,
            room: room as u64,
        };
        Ok(TrainingMemory { views, loss: Buffer::new(device, 1)? })
    }
}

/// What the network is to predict.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The weights of this ply's score, of the later ones about 4 and 16 plies on, and of the result. They add up to 1.
    pub blend: [f32; 4],
    /// The centipawns that are to stand for odds of e to 1; by default as many as now.
    pub scale: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    pub target: Target,
    /// The samples to learn from, counting each time that one is used.
    pub visits: u64,
    /// They are drawn from so many of the newest.
    pub newest: u64,
    pub batch: u32,
    /// The rate falls in a line from the first to the last.
    pub rates: [f32; 2],
    pub decay: f32,
}

impl Lesson {
    pub const LARGEST_BATCH: u32 = 1 << 16;

    fn steps(&self) -> u64 {
        self.visits.div_ceil(self.batch.into())
    }

    /// It warms up first, since Adam's moments may be new.
    fn rate(&self, step: u64) -> f32 {
        let [first, last] = self.rates;
        (first + (last - first) * step as f32 / self.steps() as f32) * ((step + 1) as f32 / WARM_UP_STEPS).min(1.0)
    }
}

/// One that has no factor in common with `size`, so that every sample is visited before any is again.
fn stride_for(size: u64) -> u64 {
    let is_coprime = |stride: &u64| {
        let (mut a, mut b) = (size, *stride);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    ((size as f64 * STRIDE) as u64..size).find(is_coprime).unwrap_or(1)
}

impl Lab {
    /// Returns the mean loss along the way, and the held-out loss at the end.
    pub fn train(&mut self, name: &str, lesson: &Lesson) -> anyhow::Result<Losses> {
        self.pupil(name)?;
        ensure!(self.held_out > 0, "there are too few samples to learn from: play first");
        if let (Some(pupil), Some(scale)) = (self.pupils.get_mut(name), lesson.target.scale) {
            pupil.scale = scale;
        }
        let end = self.sample_count - self.held_out;
        let size = lesson.newest.min(end).min(self.samples.capacity - self.held_out);
        let first = self.rng.u64(..size);
        let pupil = self.pupil(name)?;
        let batch = self.batch(pupil, self.samples, end - size..end, lesson.target.blend);
        let batch = Batch { first, size: lesson.batch, ..batch };
        let training = self.mean_loss(batch, lesson.steps(), &|batch, step| {
            self.add_gradient(batch)?;
            let per_sample = 1.0 / lesson.batch as f32;
            let step = Step { rate: lesson.rate(step), decay: lesson.decay, per_sample, learns: 1, ..self.step(pupil) };
            self.launch("apply_step", &step)
        })?;

        let batch = self.batch(pupil, self.samples, end..self.sample_count, lesson.target.blend);
        let batch = Batch { size: self.held_out as u32, learns: 0, ..batch };
        let held_out = self.mean_loss(batch, 1, &|batch, _| self.launch("judge_batch", batch))?;
        Ok(Losses { training, held_out })
    }

    /// One that learns from the whole of `window`, in the count of all samples so far.
    pub(super) fn batch(
        &self,
        pupil: &Pupil,
        samples: Samples,
        window: std::ops::Range<u64>,
        blend: [f32; 4],
    ) -> Batch {
        let window_size = window.end - window.start;
        Batch {
            model: pupil.model(),
            views: self.training_memory.views,
            samples,
            window_start: window.start % samples.capacity,
            window_size,
            first: 0,
            stride: stride_for(window_size),
            loss: self.training_memory.loss.address,
            blend,
            logits_per_output: CENTIPAWNS_PER_LOGIT as f32 / pupil.scale,
            least_slope: LEAST_SLOPE,
            size: window_size.min(Lesson::LARGEST_BATCH.into()) as u32,
            learns: 1,
        }
    }

    pub(super) fn add_gradient(&self, batch: &Batch) -> anyhow::Result<()> {
        self.launch("judge_batch", batch)?;
        self.launch("sum_views", batch)
    }

    /// Rounds the weights for play, and drops any gradient.
    pub(super) fn round(&self, pupil: &Pupil) -> anyhow::Result<()> {
        self.launch("apply_step", &self.step(pupil))
    }

    /// One that moves no weight.
    fn step(&self, pupil: &Pupil) -> Step {
        let view_counts = self.training_memory.views.counts;
        Step { model: pupil.model(), view_counts, rate: 0.0, decay: 0.0, per_sample: 0.0, learns: 0 }
    }

    /// Gives `work` the batches from this one on, each with its number.
    fn mean_loss(
        &self,
        mut batch: Batch,
        steps: u64,
        work: &dyn Fn(&Batch, u64) -> anyhow::Result<()>,
    ) -> anyhow::Result<f32> {
        let loss = &self.training_memory.loss;
        loss.clear(&*self.device)?;
        for step in 0..steps {
            work(&batch, step)?;
            batch.first = (batch.first + u64::from(batch.size) * batch.stride) % batch.window_size;
        }
        Ok((loss.read(&*self.device)?[0] / steps as f64 / f64::from(batch.size)) as f32)
    }
}
