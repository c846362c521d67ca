//! A network's weights, and the file that holds them (see docs/learning.md).

use super::kernels::{self, Block, LANES};
use crate::support::cpu::{self, Cpu};
use crate::support::framing::{Format, FrameError};

/// 1.0 in the first layer.
pub const ACTIVATION_ONE: i16 = 255;
/// 1.0 in the output layer.
pub const OUTPUT_ONE: i16 = 64;
/// Output weights stay within this, so that an activation times a weight fits 16 bits.
pub const WEIGHT_LIMIT: f32 = 1.98;
/// A score of this many centipawns stands for odds of e to 1. It makes a pawn about 100.
pub const CENTIPAWNS_PER_LOGIT: i32 = 200;

const FORMAT: Format = Format::new("a zeka network", b"ZEKA-NET", 1);
/// The body starts with the three numbers of the shape.
const HEADER_BYTES: usize = 3 * 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub inputs: usize,
    /// Neurons for each player: a multiple of 32.
    pub hidden: usize,
    pub buckets: usize,
}

impl Shape {
    pub const MAX_HIDDEN: usize = 2048;

    pub fn is_valid(self) -> bool {
        (1..=1 << 16).contains(&self.inputs)
            && (1..=Self::MAX_HIDDEN).contains(&self.hidden)
            && self.hidden.is_multiple_of(LANES)
            && (1..=LANES).contains(&self.buckets)
    }

    /// Weights lie in this order: a row for each input, the hidden biases, two rows for each bucket, the output biases.
    pub fn weight_count(self) -> usize {
        self.output_biases_at() + self.buckets
    }

    pub fn outputs_at(self) -> usize {
        (self.inputs + 1) * self.hidden
    }

    pub fn output_biases_at(self) -> usize {
        self.outputs_at() + 2 * self.buckets * self.hidden
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    /// Blocks in one row.
    width: usize,
    blocks: Vec<Block>,
}

impl Network {
    /// `weights` are in the order of [`Shape::weight_count`]; missing ones are 0.
    pub fn new(shape: Shape, weights: impl IntoIterator<Item = i16>) -> Network {
        let length = shape.weight_count().div_ceil(LANES);
        let mut blocks = Vec::with_capacity(length);
        cpu::prefer_large_pages(&mut blocks);
        blocks.resize(length, Block::ZERO);
        for (slot, weight) in blocks.iter_mut().flat_map(|block| &mut block.0).zip(weights) {
            *slot = weight;
        }
        Network { shape, width: shape.hidden / LANES, blocks }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, FrameError> {
        let frame = FORMAT.open(bytes)?;
        let [inputs, hidden, buckets] = frame.header()?;
        let shape = Shape { inputs: inputs as usize, hidden: hidden as usize, buckets: buckets as usize };
        if !shape.is_valid() {
            return Err(FrameError::Header);
        }
        let body = frame.body((HEADER_BYTES + 2 * shape.weight_count()) as u64)?;
        let (weights, _) = body[HEADER_BYTES..].as_chunks();
        Ok(Network::new(shape, weights.iter().map(|&pair| i16::from_le_bytes(pair))))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for size in [self.shape.inputs, self.shape.hidden, self.shape.buckets] {
            body.extend((size as u32).to_le_bytes());
        }
        body.extend(self.weights().flat_map(i16::to_le_bytes));
        FORMAT.to_bytes(&body)
    }

    pub fn weights(&self) -> impl Iterator<Item = i16> {
        self.blocks.iter().flat_map(|block| block.0).take(self.shape.weight_count())
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The length of an accumulator in blocks.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn row(&self, feature: usize) -> &[Block] {
        &self.blocks[feature * self.width..][..self.width]
    }

    /// The accumulator of an empty board.
    #[inline(always)]
    pub fn biases(&self) -> &[Block] {
        self.row(self.shape.inputs)
    }

    /// Computes an accumulator from nothing.
    #[inline(always)]
    pub fn refresh(&self, accumulator: &mut [Block], features: &[u16]) {
        accumulator.copy_from_slice(self.biases());
        for &feature in features {
            kernels::add(accumulator, self.row(feature.into()));
        }
    }

    /// Computes two accumulators from nothing, a block at a time, so that the sums stay in registers.
    #[inline(always)]
    pub fn refresh_both(&self, first: &mut [Block], second: &mut [Block], features: &[[u16; 2]]) {
        for (block, &bias) in self.biases().iter().enumerate() {
            let mut sums = [[bias]; 2];
            for pair in features {
                kernels::add(&mut sums[0], &[self.blocks[usize::from(pair[0]) * self.width + block]]);
                kernels::add(&mut sums[1], &[self.blocks[usize::from(pair[1]) * self.width + block]]);
            }
            [[first[block]], [second[block]]] = sums;
        }
    }

    /// Centipawns for the player whose accumulator is `ours`.
    #[inline(always)]
    pub fn output<C: Cpu>(&self, cpu: C, ours: &[Block], theirs: &[Block], bucket: usize) -> i32 {
        let first_row = self.shape.inputs + 1 + 2 * bucket;
        let sum = i64::from(kernels::activate(cpu, ours, self.row(first_row)))
            + i64::from(kernels::activate(cpu, theirs, self.row(first_row + 1)));
        let bias = self.blocks[self.blocks.len() - 1].0[bucket % LANES];
        let one = i64::from(ACTIVATION_ONE);
        ((sum + i64::from(bias) * one) * i64::from(CENTIPAWNS_PER_LOGIT) / (one * one * i64::from(OUTPUT_ONE))) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_back_and_any_damage_is_refused() {
        let network = Network::new(Shape { inputs: 3, hidden: 32, buckets: 2 }, -100..158);
        let bytes = network.to_bytes();
        assert_eq!(Network::from_bytes(&bytes), Ok(network));
        for at in 0..bytes.len() {
            assert!(Network::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x40;
            assert!(Network::from_bytes(&damaged).is_err(), "byte {at} changed");
        }
    }
}
