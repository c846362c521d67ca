//! The NNUE's arithmetic: accumulator updates and the output layer.
//!
//! Sums wrap, so every path gives the same result on any input. There is no `zip`, which would be a call.
#![allow(unsafe_code)]

use super::ACTIVATION_ONE;
use crate::support::cpu::Cpu;

pub const LANES: usize = 32;

/// A cache line of neurons or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Block = Block([0; LANES]);
}

/// Sets `out` to `base` plus each of `added` minus each of `removed`.
#[inline(always)]
pub fn update<const A: usize, const R: usize>(
    out: &mut [Block],
    base: &[Block],
    added: [&[Block]; A],
    removed: [&[Block]; R],
) {
    for (index, out) in out.iter_mut().enumerate() {
        let mut sum = base[index].0;
        for row in added {
            combine(&mut sum, &row[index], i16::wrapping_add);
        }
        for row in removed {
            combine(&mut sum, &row[index], i16::wrapping_sub);
        }
        out.0 = sum;
    }
}

/// Adds one feature's weights to an accumulator.
#[inline(always)]
pub fn add(sums: &mut [Block], row: &[Block]) {
    for (index, sum) in sums.iter_mut().enumerate() {
        let mut lanes = sum.0;
        combine(&mut lanes, &row[index], i16::wrapping_add);
        sum.0 = lanes;
    }
}

/// Adds or takes away the rows that start at these places, by a sign of 1 or -1. `N` blocks of the sums stay in
/// registers meanwhile, so it must divide their number.
#[inline(always)]
pub fn add_signed<const N: usize>(sums: &mut [Block], rows: &[Block], changes: &[(u32, i16)]) {
    for (part, sums) in sums.as_chunks_mut::<N>().0.iter_mut().enumerate() {
        let mut held = *sums;
        for &(start, sign) in changes {
            let row = &rows[start as usize + N * part..][..N];
            for index in 0..N {
                combine(&mut held[index].0, &row[index], |sum, weight| sum.wrapping_add(weight.wrapping_mul(sign)));
            }
        }
        *sums = held;
    }
}

#[inline(always)]
pub fn subtract(sums: &mut [Block], row: &[Block]) {
    for (index, sum) in sums.iter_mut().enumerate() {
        let mut lanes = sum.0;
        combine(&mut lanes, &row[index], i16::wrapping_sub);
        sum.0 = lanes;
    }
}

#[inline(always)]
fn combine(sum: &mut [i16; LANES], block: &Block, operation: impl Fn(i16, i16) -> i16) {
    for (lane, sum) in sum.iter_mut().enumerate() {
        *sum = operation(*sum, block.0[lane]);
    }
}

/// SCReLU: the sum of each clipped neuron squared times its weight.
#[inline(always)]
pub fn activate<C: Cpu>(_cpu: C, neurons: &[Block], weights: &[Block]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx512().is_some() {
        // SAFETY: `_cpu` is the proof that this processor has AVX-512.
        return unsafe { activate_avx512(neurons, weights) };
    }
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx2().is_some() {
        // SAFETY: `_cpu` is the proof that this processor has AVX2.
        return unsafe { activate_avx2(neurons, weights) };
    }
    let mut sum = 0_i32;
    for (index, neurons) in neurons.iter().enumerate() {
        let weights = &weights[index].0;
        for (lane, &neuron) in neurons.0.iter().enumerate() {
            let weight = weights[lane];
            let clipped = neuron.clamp(0, ACTIVATION_ONE);
            sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    sum
}

/// The compiler does not find the multiply-and-add-pairs instruction for the plain loop.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn activate_avx2(neurons: &[Block], weights: &[Block]) -> i32 {
    use std::arch::x86_64::*;
    // SAFETY: a block is exactly two vectors long, and every bit pattern is a valid vector.
    let halves = |block: &Block| unsafe { std::mem::transmute::<Block, [__m256i; 2]>(*block) };
    let mut sum = _mm256_setzero_si256();
    for (index, neurons) in neurons.iter().enumerate() {
        let weights = halves(&weights[index]);
        for (half, &neurons) in halves(neurons).iter().enumerate() {
            let weights = weights[half];
            let clipped =
                _mm256_min_epi16(_mm256_max_epi16(neurons, _mm256_setzero_si256()), _mm256_set1_epi16(ACTIVATION_ONE));
            sum = _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped));
        }
    }
    let four = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn activate_avx512(neurons: &[Block], weights: &[Block]) -> i32 {
    use std::arch::x86_64::*;
    // SAFETY: a block is exactly one vector long, and every bit pattern is a valid vector.
    let vector = |block: &Block| unsafe { std::mem::transmute::<Block, __m512i>(*block) };
    let weights = &weights[..neurons.len()];
    let mut sum = _mm512_setzero_si512();
    for (index, neurons) in neurons.iter().enumerate() {
        let above_zero = _mm512_max_epi16(vector(neurons), _mm512_setzero_si512());
        let clipped = _mm512_min_epi16(above_zero, _mm512_set1_epi16(ACTIVATION_ONE));
        sum = _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, vector(&weights[index])), clipped));
    }
    _mm512_reduce_add_epi32(sum)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::cpu::{Avx2, Avx512, Portable};

    /// In wide numbers, which no compiler turns into the kernel's instructions.
    fn activate_by_definition(neurons: &[Block], weights: &[Block]) -> i32 {
        let lanes = |blocks: &[Block]| blocks.iter().flat_map(|block| block.0).map(i64::from).collect::<Vec<_>>();
        let term = |(neuron, weight): (i64, i64)| {
            let clipped = std::hint::black_box(neuron.clamp(0, ACTIVATION_ONE.into()));
            i64::from((clipped * weight) as i16) * clipped
        };
        lanes(neurons).into_iter().zip(lanes(weights)).map(term).sum::<i64>() as i32
    }

    #[test]
    fn every_kernel_of_this_processor_follows_the_definition_on_any_numbers() {
        let mut rng = fastrand::Rng::with_seed(1);
        for reach in [300, i16::MAX].repeat(200) {
            let mut row = || [(); 4].map(|()| Block([(); LANES].map(|()| rng.i16(-reach..=reach))));
            let neurons = row();
            let weights = row();
            let sums = [
                Some(activate(Portable, &neurons, &weights)),
                Avx2::detect().map(|cpu| activate(cpu, &neurons, &weights)),
                Avx512::detect().map(|cpu| activate(cpu, &neurons, &weights)),
            ];
            for sum in sums.into_iter().flatten() {
                assert_eq!(sum, activate_by_definition(&neurons, &weights));
            }
        }
    }
}
