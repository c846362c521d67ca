//! Othello's placements, with the four axes in one vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Geometry;
use crate::boards::kit::Bitboard;
use crate::support::cpu::Avx2;

/// The squares, empty or not, that end a run of `enemy` which begins beside one of `own`.
#[inline(always)]
pub(super) fn beyond_runs(_cpu: Avx2, geometry: &Geometry, own: Bitboard, enemy: Bitboard) -> Bitboard {
    // SAFETY: `_cpu` is the proof that this processor has AVX2.
    unsafe { beyond_runs_on_axes(geometry, own, enemy) }
}

#[target_feature(enable = "avx2")]
#[inline]
fn vector(words: &[u64; 4]) -> __m256i {
    _mm256_set_epi64x(words[3] as i64, words[2] as i64, words[1] as i64, words[0] as i64)
}

#[target_feature(enable = "avx2")]
#[inline]
fn union(sets: __m256i) -> Bitboard {
    let two = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as Bitboard
}

#[target_feature(enable = "avx2")]
#[inline]
fn beyond_runs_on_axes(geometry: &Geometry, own: Bitboard, enemy: Bitboard) -> Bitboard {
    let step = vector(&geometry.shifts);
    let stride = _mm256_add_epi64(step, step);
    let own = _mm256_set1_epi64x(own as i64);
    let inside = _mm256_and_si256(_mm256_set1_epi64x(enemy as i64), vector(&geometry.insides));
    // A run has six discs at most: two single steps and two double ones.
    macro_rules! beyond {
        ($shift:ident) => {{
            let pairs = _mm256_and_si256(inside, $shift(inside, step));
            let mut run = _mm256_and_si256(inside, $shift(own, step));
            for (through, length) in [(inside, step), (pairs, stride), (pairs, stride)] {
                run = _mm256_or_si256(run, _mm256_and_si256(through, $shift(run, length)));
            }
            $shift(run, step)
        }};
    }
    union(_mm256_or_si256(beyond!(_mm256_sllv_epi64), beyond!(_mm256_srlv_epi64)))
}
