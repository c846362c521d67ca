//! The network in floating point: its output, its gradient, and its rounding to integers.

use arrayvec::ArrayVec;

use crate::support::nnue::kernels::LANES;
use crate::support::nnue::{ACTIVATION_ONE, Network, OUTPUT_ONE, Shape, WEIGHT_LIMIT};

pub(super) type Lanes = [f32; LANES];

/// A position as the network sees it.
pub struct Example {
    /// The active inputs from the mover's side, then from the other.
    pub features: [ArrayVec<u16, 160>; 2],
    pub bucket: usize,
    /// The logit to which the network adds its own.
    pub prior: f32,
    /// The mover's expected share of the point.
    pub target: f32,
}

impl Example {
    #[inline(always)]
    pub(super) fn inputs(&self) -> [&[u16]; 2] {
        [&self.features[0], &self.features[1]]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(super) shape: Shape,
    /// In the order of [`Shape::weight_count`].
    pub(super) weights: Vec<f32>,
}

#[inline(always)]
fn add(sums: &mut Lanes, row: &Lanes) {
    let mut lanes = *sums;
    for (lane, sum) in lanes.iter_mut().enumerate() {
        *sum += row[lane];
    }
    *sums = lanes;
}

/// What 1.0 becomes in the integer network, for the weight at `index`.
fn scale(shape: Shape, index: usize) -> f32 {
    let activation = f32::from(ACTIVATION_ONE);
    let output = f32::from(OUTPUT_ONE);
    if index < shape.outputs_at() {
        activation
    } else if index < shape.output_biases_at() {
        output
    } else {
        activation * output
    }
}

impl Model {
    pub fn random(shape: Shape, seed: u64) -> Model {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut noise =
            |count: usize, size: f32| (0..count).map(|_| (2.0 * rng.f32() - 1.0) * size).collect::<Vec<_>>();
        // Neurons start awake, and buckets start alike, so that a rare one is not left with noise.
        let outputs = noise(2 * shape.hidden, 1.5 / (shape.hidden as f32).sqrt()).repeat(shape.buckets);
        let mut weights = noise(shape.inputs * shape.hidden, 0.02);
        weights.extend(vec![0.25; shape.hidden]);
        weights.extend(outputs);
        weights.extend(vec![0.0; shape.buckets]);
        Model { shape, weights }
    }

    pub fn from_network(network: &Network) -> Model {
        let shape = network.shape();
        let unscaled = |(index, weight): (usize, i16)| f32::from(weight) / scale(shape, index);
        Model { shape, weights: network.weights().enumerate().map(unscaled).collect() }
    }

    /// The same function in a `shape` with no fewer neurons, and a multiple of the output buckets. `old_input` tells
    /// which input each one was, if it is not new. The new neurons are random, and have no say yet.
    pub(crate) fn widened(&self, shape: Shape, old_input: &dyn Fn(usize) -> Option<usize>, seed: u64) -> Model {
        let old = self.shape;
        let Shape { inputs, hidden, buckets } = shape;
        let noise = Model::random(Shape { hidden, ..old }, seed);
        let mut wide = Model { shape, weights: vec![0.0; shape.weight_count()] };
        let old_bucket = |bucket: usize| bucket * old.buckets / buckets;
        let output_rows = (0..2 * buckets).map(|row| Some(old.inputs + 1 + 2 * old_bucket(row / 2) + row % 2));
        let old_rows = (0..inputs).map(old_input).chain([Some(old.inputs)]).chain(output_rows);
        for (wide_row, row) in wide.weights.chunks_mut(hidden).zip(old_rows) {
            let Some(row) = row else { continue };
            if row <= old.inputs {
                wide_row.copy_from_slice(&noise.weights[row * hidden..][..hidden]);
            }
            wide_row[..old.hidden].copy_from_slice(&self.weights[row * old.hidden..][..old.hidden]);
        }
        let first_bias = wide.shape.output_biases_at();
        for bucket in 0..buckets {
            wide.weights[first_bias + bucket] = self.weights[old.output_biases_at() + old_bucket(bucket)];
        }
        wide
    }

    pub fn to_network(&self) -> Network {
        let rounded = |(index, weight): (usize, &f32)| (weight * scale(self.shape, index)).round() as i16;
        Network::new(self.shape, self.weights.iter().enumerate().map(rounded))
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub(super) fn clip(&mut self) {
        for weight in &mut self.weights {
            *weight = weight.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }

    /// Room for both sides' neurons.
    pub(super) fn scratch(&self) -> Vec<Lanes> {
        vec![[0.0; LANES]; 2 * self.shape.hidden / LANES]
    }

    /// The log of the mover's odds.
    pub fn logit(&self, example: &Example) -> f32 {
        self.judge(example, &mut self.scratch())
    }

    #[inline(always)]
    pub(super) fn judge(&self, example: &Example, neurons: &mut [Lanes]) -> f32 {
        example.prior + self.forward(example.inputs(), example.bucket, neurons)
    }

    /// The network's own logit. It leaves the clipped neurons in `neurons`.
    #[inline(always)]
    pub(super) fn forward(&self, inputs: [&[u16]; 2], bucket: usize, neurons: &mut [Lanes]) -> f32 {
        let rows = self.weights.as_chunks::<LANES>().0;
        let width = self.shape.hidden / LANES;
        let mut total = [0.0; LANES];
        for (side, &features) in inputs.iter().enumerate() {
            for block in 0..width {
                let mut sums = rows[self.shape.inputs * width + block];
                for &feature in features {
                    add(&mut sums, &rows[usize::from(feature) * width + block]);
                }
                let outputs = &rows[(self.shape.inputs + 1 + 2 * bucket + side) * width + block];
                for lane in 0..LANES {
                    sums[lane] = sums[lane].clamp(0.0, 1.0);
                    total[lane] += sums[lane] * sums[lane] * outputs[lane];
                }
                neurons[side * width + block] = sums;
            }
        }
        total.iter().sum::<f32>() + self.weights[self.shape.output_biases_at() + bucket]
    }

    /// Adds `slope` times the gradient of the logit, after [`Model::forward`] has left its `neurons`.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        inputs: [&[u16]; 2],
        bucket: usize,
        slope: f32,
        neurons: &[Lanes],
        gradient: &mut [f32],
    ) {
        gradient[self.shape.output_biases_at() + bucket] += slope;
        let rows = self.weights.as_chunks::<LANES>().0;
        let width = self.shape.hidden / LANES;
        let gradient = gradient.as_chunks_mut::<LANES>().0;
        for (side, &features) in inputs.iter().enumerate() {
            for block in 0..width {
                let output = (self.shape.inputs + 1 + 2 * bucket + side) * width + block;
                let mut by_output = [0.0; LANES];
                let mut by_sum = [0.0; LANES];
                for (lane, &neuron) in neurons[side * width + block].iter().enumerate() {
                    by_output[lane] = slope * neuron * neuron;
                    by_sum[lane] = 2.0 * slope * rows[output][lane] * if neuron < 1.0 { neuron } else { 0.0 };
                }
                add(&mut gradient[output], &by_output);
                add(&mut gradient[self.shape.inputs * width + block], &by_sum);
                for &feature in features {
                    add(&mut gradient[usize::from(feature) * width + block], &by_sum);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::chance::sigmoid;

    impl Model {
        /// Adds the gradient of the squared error to `gradient`, touching only the active rows, and returns that error.
        pub(in crate::learn) fn learn(&self, example: &Example, neurons: &mut [Lanes], gradient: &mut [f32]) -> f32 {
            let prediction = sigmoid(self.judge(example, neurons));
            let error = prediction - example.target;
            self.backward(
                example.inputs(),
                example.bucket,
                2.0 * error * prediction * (1.0 - prediction),
                neurons,
                gradient,
            );
            error * error
        }
    }

    #[test]
    fn widening_keeps_the_output_and_lets_the_new_neurons_learn() {
        let mut narrow = Model::random(Shape { inputs: 5, hidden: 32, buckets: 2 }, 1);
        *narrow.weights.last_mut().unwrap() = 0.5;
        let wide =
            narrow.widened(Shape { inputs: 11, hidden: 96, buckets: 4 }, &|input| (input < 10).then_some(input % 5), 2);
        let example =
            Example { features: [[0, 3], [3, 4]].map(ArrayVec::from_iter), bucket: 1, prior: 0.3, target: 0.9 };
        let expected = narrow.logit(&example);
        let example = Example { features: [vec![5, 8, 10], vec![3, 4]].map(ArrayVec::from_iter), bucket: 3, ..example };
        assert_eq!(wide.logit(&example), expected);
        let mut gradient = vec![0.0; wide.weights.len()];
        wide.learn(&example, &mut wide.scratch(), &mut gradient);
        assert_ne!(gradient[wide.shape.output_biases_at() - 1], 0.0);
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let model = Model::random(Shape { inputs: 5, hidden: 64, buckets: 2 }, 1);
        let example =
            Example { features: [[0, 3], [3, 4]].map(ArrayVec::from_iter), bucket: 1, prior: 0.3, target: 0.9 };
        let mut gradient = vec![0.0; model.weights.len()];
        model.learn(&example, &mut model.scratch(), &mut gradient);
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-3).count() > 200);
        for (index, slope) in gradient.into_iter().enumerate() {
            let loss_after = |change: f32| {
                let mut changed = model.clone();
                changed.weights[index] += change;
                (sigmoid(changed.logit(&example)) - example.target).powi(2)
            };
            let measured = (loss_after(0.01) - loss_after(-0.01)) / 0.02;
            assert!((measured - slope).abs() < 1e-4, "weight {index}: {measured} against {slope}");
        }
    }
}
