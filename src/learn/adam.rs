//! AdamW: Adam with decoupled weight decay.

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Adam {
    pub steps: u32,
    /// The running means of each gradient and of its square.
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
}

impl Adam {
    pub fn new(count: usize) -> Adam {
        Adam { steps: 0, means: vec![0.0; count], squares: vec![0.0; count] }
    }

    /// Counts a step, and says how far it goes.
    pub fn next_stride(&mut self, rate: f32, decay: f32) -> Stride {
        self.steps = self.steps.saturating_add(1);
        let bias_correction = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        Stride {
            length: rate * bias_correction(SQUARE_MEMORY).sqrt() / bias_correction(MEAN_MEMORY),
            kept: 1.0 - rate * decay,
        }
    }

    /// Moves `weights` against `gradient`, and clears that.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32, decay: f32) {
        let stride = self.next_stride(rate, decay);
        let count = weights.len();
        let [gradient, means, squares] = [&mut gradient[..count], &mut self.means[..count], &mut self.squares[..count]];
        for (index, weight) in weights.iter_mut().enumerate() {
            *weight = stride.moved(*weight, gradient[index], &mut means[index], &mut squares[index]);
            gradient[index] = 0.0;
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stride {
    length: f32,
    /// The part of a weight that decay leaves.
    kept: f32,
}

impl Stride {
    /// The next value of `weight`. It updates that weight's two moments.
    #[inline(always)]
    pub fn moved(self, weight: f32, slope: f32, mean: &mut f32, square: &mut f32) -> f32 {
        // The tiny terms keep an idle weight's moments from becoming subnormal, which is slow.
        *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * slope + 1e-25;
        *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * slope * slope + 1e-25;
        self.kept * weight - self.length * *mean / (square.sqrt() + 1e-6)
    }
}
