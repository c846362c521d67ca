//! Hash keys, made at compile time so that they are the same in every build.

/// Scrambles a word; no two inputs give the same output (the SplitMix64 finaliser).
#[inline(always)]
pub const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// `N` random keys. Each `stream` gives a different set.
pub const fn keys<const N: usize>(stream: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut state = mix(stream.wrapping_add(1));
    let mut index = 0;
    while index < N {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        keys[index] = mix(state);
        index += 1;
    }
    keys
}
