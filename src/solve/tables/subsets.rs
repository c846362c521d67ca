//! Numbering the words that have the same number of bits, in ascending order.

use std::array::from_fn;
use std::iter::{once, successors};

use once_cell::sync::Lazy;

static BINOMIALS: [[u64; 65]; 65] = {
    let mut table = [[0; 65]; 65];
    let mut n = 0;
    while n < 65 {
        table[0][n] = 1;
        let mut k = 1;
        while k <= n {
            table[k][n] = table[k - 1][n - 1] + table[k][n - 1];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The ways to take `k` things out of `n`, for `n` up to 64.
#[inline(always)]
pub fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[k][n]
}

/// Words of up to twice so many bits are ranked by two look-ups.
const HALF: usize = 13;

/// What the low half of a word adds to its rank; then the high half, for each number of bits in the low one.
pub struct Ranks {
    halves: Vec<[u32; 1 << HALF]>,
}

/// What the bits of `word` add to a rank, above `taken` other bits.
#[inline(always)]
fn rank_above(mut word: u64, mut taken: usize) -> u64 {
    let mut rank = 0;
    while word != 0 {
        taken += 1;
        rank += choose(word.trailing_zeros() as usize, taken);
        word &= word - 1;
    }
    rank
}

impl Ranks {
    pub fn shared() -> &'static Ranks {
        static RANKS: Lazy<Ranks> = Lazy::new(|| {
            let half = |shift: usize, taken: usize| from_fn(|bits| rank_above((bits as u64) << shift, taken) as u32);
            Ranks { halves: once(half(0, 0)).chain((0..=HALF).map(|taken| half(HALF, taken))).collect() }
        });
        &RANKS
    }

    #[inline(always)]
    pub fn of(&self, word: u64) -> usize {
        if word >> (2 * HALF) != 0 {
            return rank_above(word, 0) as usize;
        }
        let low = word as usize % (1 << HALF);
        let high = word as usize >> HALF;
        (self.halves[0][low] + self.halves[1 + low.count_ones() as usize][high]) as usize
    }
}

/// The word of `size` bits, among the lowest `width`, that has this rank.
#[inline(always)]
pub fn unrank(mut rank: u64, mut size: usize, mut width: usize) -> u64 {
    let mut word = 0;
    while size > 0 {
        width -= 1;
        let ways = choose(width, size);
        let is_taken = u64::from(ways <= rank);
        word |= is_taken << width;
        rank -= ways * is_taken;
        size -= is_taken as usize;
    }
    word
}

/// The words of `size` bits, in the order of their ranks.
pub fn words_of(size: usize) -> impl Iterator<Item = u64> {
    let next = |&word: &u64| {
        let carried = word.checked_add(word & word.wrapping_neg()).filter(|_| word != 0)?;
        Some(carried | (word ^ carried) >> 2 >> word.trailing_zeros())
    };
    successors(Some((1 << size) - 1), next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_words_in_ascending_order() {
        for (size, width) in [(0, 5), (3, 40), (8, 16), (23, 27)] {
            let words: Vec<u64> = (0..choose(width, size)).map(|rank| unrank(rank, size, width)).collect();
            assert!(words.is_sorted_by(|a, b| a < b));
            assert!(words_of(size).take(words.len()).eq(words.iter().copied()));
            for (rank, word) in words.into_iter().enumerate() {
                assert_eq!((Ranks::shared().of(word), word.count_ones() as usize), (rank, size));
            }
        }
    }
}
