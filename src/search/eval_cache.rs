//! The evaluations of recent positions. Each iteration and each re-search meets most of them again.

use crate::game::score::Value;
use crate::support::cpu;

const SLOTS: usize = 1 << 15;
const VALUE_BITS: u64 = 0xffff;

/// A slot is the high bits of a key, whose low bits chose it, and a value.
pub struct EvalCache(Box<[u64; SLOTS]>);

impl Default for EvalCache {
    fn default() -> EvalCache {
        EvalCache(vec![0; SLOTS].into_boxed_slice().try_into().expect("the vector has that length"))
    }
}

impl EvalCache {
    pub const BYTES: usize = size_of::<[u64; SLOTS]>();

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Value> {
        let slot = self.0[key as usize % SLOTS];
        if slot ^ key <= VALUE_BITS { Some(Value::from(slot as i16)) } else { None }
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, value: Value) {
        self.0[key as usize % SLOTS] = key & !VALUE_BITS | u64::from(value as u16);
    }
}
