//! A step of Adam on a network in tiles, each of which a thread can take by itself.

use rayon::prelude::*;

use super::adam::Stride;
use super::tiles::{Convoy, Strip, Tiles};
use crate::engine::eval::features::{self, Layout};
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::nnue::kernels::LANES;
use crate::support::nnue::{Shape, WEIGHT_LIMIT};

/// How much an input bucket learns from the samples of all buckets, beside its own.
const BUCKET_SHARING: f32 = 0.5;

/// One tile of everything that a step of Adam touches.
struct TileStep<'a> {
    /// The weights and their two moments.
    state: [&'a mut [Strip]; 3],
    /// One for each share of the batch.
    gradients: Vec<&'a mut [Strip]>,
}

/// Moves the weights against the sum of the shares' gradients, and clears those.
pub(super) fn step(shape: Shape, state: &mut [Tiles; 3], shares: &mut [(Convoy, Tiles)], stride: Stride) {
    let rows = Tiles::rows(shape);
    let [weights, means, squares] = state.each_mut().map(|tiles| tiles.0.chunks_mut(rows));
    let mut tiles = Vec::new();
    for ((weights, means), squares) in weights.zip(means).zip(squares) {
        tiles.push(TileStep { state: [weights, means, squares], gradients: Vec::new() });
    }
    for (_, gradient) in shares {
        for (tile, part) in tiles.iter_mut().zip(gradient.0.chunks_mut(rows)) {
            tile.gradients.push(part);
        }
    }
    let king_buckets = Layout::of(shape.inputs).map_or(1, |layout| layout.king_buckets);
    tiles.into_par_iter().for_each(|mut tile| {
        // The last one has only the output biases.
        let king_buckets = if tile.state[0].len() == rows { king_buckets } else { 1 };
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || tile.take(king_buckets, stride)));
    });
}

impl TileStep<'_> {
    #[inline(always)]
    fn take(&mut self, king_buckets: usize, stride: Stride) {
        let Some((sums, others)) = self.gradients.split_first_mut() else { return };
        for other in others {
            for (row, sum) in sums.iter_mut().enumerate() {
                sum.add(&other[row]);
                other[row] = Strip::ZERO;
            }
        }
        if king_buckets > 1 {
            share_between_buckets(sums, king_buckets);
        }
        let [weights, means, squares] = &mut self.state;
        for (row, sum) in sums.iter_mut().enumerate() {
            let (mut weight, mut mean, mut square) = (weights[row], means[row], squares[row]);
            for lane in 0..LANES {
                let moved = stride.moved(weight.0[lane], sum.0[lane], &mut mean.0[lane], &mut square.0[lane]);
                weight.0[lane] = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            }
            (weights[row], means[row], squares[row], *sum) = (weight, mean, square, Strip::ZERO);
        }
    }
}

/// Does the work of a weight that all buckets share (a factoriser): a rare bucket follows the common ones.
#[inline(always)]
fn share_between_buckets(gradient: &mut [Strip], buckets: usize) {
    for input in 0..features::INPUTS {
        let mut shared = Strip::ZERO;
        for bucket in 0..buckets {
            shared.add(&gradient[bucket * features::INPUTS + input]);
        }
        for slope in &mut shared.0 {
            *slope *= BUCKET_SHARING;
        }
        for bucket in 0..buckets {
            gradient[bucket * features::INPUTS + input].add(&shared);
        }
    }
}
