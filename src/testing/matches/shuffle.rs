//! The random order of a book as fastchess and cutechess-cli make it, so that one `-srand` gives the same games.

use rand_mt::Mt64;

const WORDS: usize = 624;

/// Cute Chess's generator is a 32-bit Mersenne Twister, except that it joins a word's lowest bit to the next word.
struct CuteTwister {
    state: [u32; WORDS],
    index: usize,
}

impl CuteTwister {
    fn new(seed: u32) -> CuteTwister {
        let mut state = [seed; WORDS];
        for index in 1..WORDS {
            let last = state[index - 1];
            state[index] = (last ^ last >> 30).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
        }
        CuteTwister { state, index: 0 }
    }

    fn next(&mut self) -> u32 {
        let ahead = |steps: usize| self.state[(self.index + steps) % WORDS];
        let joined = (ahead(0) & 1) + (ahead(1) & 0x7fff_ffff);
        let mut word = ahead(397) ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        self.state[self.index] = word;
        self.index = (self.index + 1) % WORDS;
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }
}

fn shuffle(items: &mut [usize], draw: &mut dyn FnMut() -> u64) {
    for index in 0..items.len() {
        items.swap(index, index + (draw() % (items.len() - index) as u64) as usize);
    }
}

pub(super) fn as_fastchess(items: &mut [usize], seed: u64) {
    let mut twister = Mt64::new(seed);
    shuffle(items, &mut || twister.next_u64());
}

pub(super) fn as_cutechess(items: &mut [usize], seed: u64) {
    let mut twister = CuteTwister::new(seed as u32);
    shuffle(items, &mut || twister.next().into());
}
