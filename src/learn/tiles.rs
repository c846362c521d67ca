//! A network's numbers in the order that suits training: 32 neurons of every row, then the next 32.
//!
//! A whole network overflows the processor's cache, but one tile fits. So many samples pass through a tile before the
//! next has its turn.

use super::Example;
use crate::game::chance::sigmoid;
use crate::support::nnue::Shape;
use crate::support::nnue::kernels::LANES;

/// One tile's part of a row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Strip(pub [f32; LANES]);

impl Strip {
    pub const ZERO: Strip = Strip([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Strip) {
        let mut lanes = self.0;
        for (lane, sum) in lanes.iter_mut().enumerate() {
            *sum += other.0[lane];
        }
        self.0 = lanes;
    }
}

/// The tiles in turn, then one strip of output biases.
#[derive(Clone)]
pub(super) struct Tiles(pub Vec<Strip>);

impl Tiles {
    /// The strips of one tile.
    #[inline(always)]
    pub fn rows(shape: Shape) -> usize {
        shape.inputs + 1 + 2 * shape.buckets
    }

    pub fn zeroed(shape: Shape) -> Tiles {
        Tiles(vec![Strip::ZERO; shape.weight_count().div_ceil(LANES)])
    }

    /// `numbers` are in the order of [`Shape::weight_count`].
    pub fn new(shape: Shape, numbers: &[f32]) -> Tiles {
        let mut tiles = Tiles::zeroed(shape);
        for (index, lanes) in numbers.chunks(LANES).enumerate() {
            tiles.0[place(shape, index)].0[..lanes.len()].copy_from_slice(lanes);
        }
        tiles
    }

    /// The inverse of [`Tiles::new`].
    pub fn write_to(&self, shape: Shape, numbers: &mut [f32]) {
        for (index, lanes) in numbers.chunks_mut(LANES).enumerate() {
            lanes.copy_from_slice(&self.0[place(shape, index)].0[..lanes.len()]);
        }
    }
}

fn place(shape: Shape, index: usize) -> usize {
    let width = shape.hidden / LANES;
    let rows = Tiles::rows(shape);
    if index < rows * width { index % width * rows + index / width } else { index }
}

struct Member {
    /// Where its inputs end.
    end: usize,
    bucket: usize,
    target: f32,
    prior: f32,
    /// What each lane of the tiles so far adds to the logit.
    terms: Strip,
    /// Of the loss against the logit, after the forward pass.
    slope: f32,
}

/// Samples that go through the tiles together.
#[derive(Default)]
pub(super) struct Convoy {
    /// Each from the mover's side and from the other.
    inputs: Vec<[u16; 2]>,
    members: Vec<Member>,
    /// Clipped, by tile and member.
    neurons: Vec<[Strip; 2]>,
}

impl Convoy {
    /// Enough to repay the loading of a tile.
    pub const LENGTH: usize = 2_048;

    /// Both sides of `example` must have as many inputs.
    #[inline(always)]
    pub fn push(&mut self, example: &Example) {
        let [ours, theirs] = example.inputs();
        let start = self.inputs.len();
        self.inputs.resize(start + ours.len(), [0; 2]);
        for (index, pair) in self.inputs[start..].iter_mut().enumerate() {
            *pair = [ours[index], theirs[index]];
        }
        let Example { bucket, target, prior, .. } = *example;
        self.members.push(Member { end: self.inputs.len(), bucket, target, prior, terms: Strip::ZERO, slope: 0.0 });
    }

    /// Adds the gradient of the members' squared errors to `gradient`, returns their sum, and is empty again.
    #[inline(always)]
    pub fn learn(&mut self, shape: Shape, weights: &Tiles, gradient: &mut Tiles) -> f32 {
        let rows = Tiles::rows(shape);
        let width = shape.hidden / LANES;
        self.neurons.resize(width * self.members.len(), [Strip::ZERO; 2]);
        for tile in 0..width {
            self.forward(shape, tile, &weights.0[tile * rows..][..rows]);
        }
        let mut total = 0.0;
        for member in &mut self.members {
            let mut logit = member.prior + weights.0[width * rows].0[member.bucket];
            for term in &member.terms.0 {
                logit += term;
            }
            let prediction = sigmoid(logit);
            let error = prediction - member.target;
            total += error * error;
            member.slope = 2.0 * error * prediction * (1.0 - prediction);
            gradient.0[width * rows].0[member.bucket] += member.slope;
        }
        for tile in 0..width {
            self.backward(shape, tile, &weights.0[tile * rows..][..rows], &mut gradient.0[tile * rows..][..rows]);
        }
        self.inputs.clear();
        self.members.clear();
        total
    }

    #[inline(always)]
    fn forward(&mut self, shape: Shape, tile: usize, weights: &[Strip]) {
        let neurons = &mut self.neurons[tile * self.members.len()..];
        let inputs = &self.inputs[..];
        let mut start = 0;
        for (index, member) in self.members.iter_mut().enumerate() {
            let mut ours = weights[shape.inputs];
            let mut theirs = ours;
            for pair in &inputs[start..member.end] {
                ours.add(&weights[usize::from(pair[0])]);
                theirs.add(&weights[usize::from(pair[1])]);
            }
            start = member.end;
            let outputs = &weights[shape.inputs + 1 + 2 * member.bucket..][..2];
            let (ours, theirs) = (clipped(ours), clipped(theirs));
            let mut terms = weighted_squares(ours, outputs[0]);
            terms.add(&weighted_squares(theirs, outputs[1]));
            member.terms.add(&terms);
            neurons[index] = [ours, theirs];
        }
    }

    #[inline(always)]
    fn backward(&self, shape: Shape, tile: usize, weights: &[Strip], gradient: &mut [Strip]) {
        let neurons = &self.neurons[tile * self.members.len()..];
        let inputs = &self.inputs[..];
        let mut start = 0;
        for (index, member) in self.members.iter().enumerate() {
            let row = shape.inputs + 1 + 2 * member.bucket;
            let ours = slopes(member.slope, neurons[index][0], weights[row], &mut gradient[row]);
            let theirs = slopes(member.slope, neurons[index][1], weights[row + 1], &mut gradient[row + 1]);
            gradient[shape.inputs].add(&ours);
            gradient[shape.inputs].add(&theirs);
            for &[our_input, their_input] in &inputs[start..member.end] {
                gradient[usize::from(our_input)].add(&ours);
                gradient[usize::from(their_input)].add(&theirs);
            }
            start = member.end;
        }
    }
}

#[inline(always)]
fn clipped(mut sums: Strip) -> Strip {
    for sum in &mut sums.0 {
        *sum = sum.clamp(0.0, 1.0);
    }
    sums
}

#[inline(always)]
fn weighted_squares(mut neurons: Strip, outputs: Strip) -> Strip {
    for (lane, neuron) in neurons.0.iter_mut().enumerate() {
        let square = *neuron * *neuron;
        *neuron = square * outputs.0[lane];
    }
    neurons
}

/// Adds the gradient of the output weights to `by_output`, and returns that of the neurons' sums.
#[inline(always)]
fn slopes(slope: f32, neurons: Strip, outputs: Strip, by_output: &mut Strip) -> Strip {
    let mut squares = Strip::ZERO;
    let mut by_sum = Strip::ZERO;
    for (lane, &neuron) in neurons.0.iter().enumerate() {
        squares.0[lane] = slope * neuron * neuron;
        by_sum.0[lane] = 2.0 * slope * outputs.0[lane] * if neuron < 1.0 { neuron } else { 0.0 };
    }
    by_output.add(&squares);
    by_sum
}

#[cfg(test)]
mod tests {
    use arrayvec::ArrayVec;

    use super::*;
    use crate::learn::Model;

    #[test]
    fn a_convoy_finds_the_loss_and_the_gradient_of_its_members() {
        let shape = Shape { inputs: 5, hidden: 96, buckets: 2 };
        let mut model = Model::random(shape, 1);
        *model.weights.last_mut().unwrap() = 0.5;
        let mut expected = vec![0.0; model.weights.len()];
        let mut loss = 0.0;
        let mut convoy = Convoy::default();
        for (features, bucket) in [([vec![0, 3], vec![3, 4]], 1), ([vec![1], vec![2]], 0), ([vec![4], vec![0]], 1)] {
            let example = Example { features: features.map(ArrayVec::from_iter), bucket, prior: 0.3, target: 0.1 };
            loss += model.learn(&example, &mut model.scratch(), &mut expected);
            convoy.push(&example);
        }
        let mut gradient = Tiles::zeroed(shape);
        assert!((convoy.learn(shape, &Tiles::new(shape, &model.weights), &mut gradient) - loss).abs() < 1e-5);
        let mut found = vec![0.0; expected.len()];
        gradient.write_to(shape, &mut found);
        for (index, (found, expected)) in found.into_iter().zip(expected).enumerate() {
            assert!((found - expected).abs() < 1e-6, "weight {index}: {found} against {expected}");
        }
    }
}
