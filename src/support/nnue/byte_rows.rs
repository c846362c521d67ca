//! Some of a network's rows at a byte for each weight, for inputs that are added afresh in each evaluation.
//!
//! The sums are bytes too, and saturate. That halves the work, and raises a network's loss by under 1 %.

use std::ops::Range;

use super::Network;
use super::kernels::{Block, LANES};

/// The weight that 1 in a byte stands for.
pub const BYTE_UNIT: i16 = 3;
/// The blocks whose sums, for both players, fill the registers of AVX2.
const SPAN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
struct Span([[i8; LANES]; SPAN]);

impl Span {
    const ZERO: Span = Span([[0; LANES]; SPAN]);

    #[inline(always)]
    fn add(&mut self, other: &Span) {
        for (index, sums) in self.0.iter_mut().enumerate() {
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum = sum.saturating_add(other.0[index][lane]);
            }
        }
    }

    /// Sets `out` to `base` plus this, as far as they reach.
    #[inline(always)]
    fn widen(&self, out: &mut [Block], base: &[Block]) {
        for (index, out) in out.iter_mut().take(SPAN).enumerate() {
            let mut sums = base[index].0;
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum = sum.wrapping_add(BYTE_UNIT * i16::from(self.0[index][lane]));
            }
            out.0 = sums;
        }
    }
}

/// The inputs come in pairs: what is one of them to a player is the other to the opponent.
#[derive(Debug, PartialEq)]
pub struct ByteRows {
    /// For each span of the neurons, the pairs of rows.
    spans: Vec<Vec<[Span; 2]>>,
}

impl ByteRows {
    pub fn new(network: &Network, inputs: Range<usize>) -> ByteRows {
        let mut spans = vec![vec![[Span::ZERO; 2]; inputs.len() / 2]; network.width().div_ceil(SPAN)];
        for (number, input) in inputs.enumerate() {
            for (index, block) in network.row(input).iter().enumerate() {
                let bytes = &mut spans[index / SPAN][number / 2][number % 2].0[index % SPAN];
                for (lane, byte) in bytes.iter_mut().enumerate() {
                    let weight = block.0[lane].clamp(-127 * BYTE_UNIT, 127 * BYTE_UNIT);
                    *byte = ((weight + weight.signum() * (BYTE_UNIT / 2)) / BYTE_UNIT) as i8;
                }
            }
        }
        ByteRows { spans }
    }

    /// Sets the first half of `out` to the first base plus the rows with these numbers, and the second half to the
    /// second base plus their partners.
    #[inline(always)]
    pub fn add_pairs(&self, out: &mut [Block], bases: [&[Block]; 2], numbers: &[u16]) {
        let (first_out, second_out) = out.split_at_mut(bases[0].len());
        for (index, pairs) in self.spans.iter().enumerate() {
            let mut first = Span::ZERO;
            let mut second = Span::ZERO;
            for &number in numbers {
                let pair = &pairs[usize::from(number / 2)];
                first.add(&pair[usize::from(number % 2)]);
                second.add(&pair[usize::from(1 - number % 2)]);
            }
            let start = index * SPAN;
            first.widen(&mut first_out[start..], &bases[0][start..]);
            second.widen(&mut second_out[start..], &bases[1][start..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::nnue::Shape;

    #[test]
    fn weights_are_rounded_and_sums_saturate_in_every_span() {
        let shape = Shape { inputs: 4, hidden: LANES * (SPAN + 1), buckets: 1 };
        let weights = [5, -4, 300, i16::MIN].into_iter().flat_map(|weight| vec![weight; shape.hidden]);
        let rows = ByteRows::new(&Network::new(shape, weights), 0..4);
        let base = [Block([1; LANES]); SPAN + 1];
        for (numbers, sums) in [(&[0][..], [7, -2]), (&[1, 2], [298, -374]), (&[2, 2], [382, -383])] {
            let mut out = [Block::ZERO; 2 * (SPAN + 1)];
            rows.add_pairs(&mut out, [&base, &base], numbers);
            assert_eq!(out, sums.map(|sum| [Block([sum; LANES]); SPAN + 1]).as_flattened(), "{numbers:?}");
        }
    }
}
