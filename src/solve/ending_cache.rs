//! One thread's table for a game's last plies, which are too cheap for a shared one. It fits the processor's cache.

const SLOTS: usize = 1 << 14;

/// What is proved of a position's margin.
#[derive(Clone, Copy)]
pub struct EndingNote {
    pub low: i8,
    pub high: i8,
    /// Names a good move, as the game pleases.
    pub hint: u8,
}

impl EndingNote {
    pub const NOTHING: EndingNote = EndingNote { low: i8::MIN, high: i8::MAX, hint: u8::MAX };
}

/// It holds whole positions, so it can forget but not mistake. It takes no memory until it is used.
#[derive(Default)]
pub struct EndingCache {
    slots: Vec<([u64; 2], EndingNote)>,
}

#[inline(always)]
fn slot_of(code: [u64; 2]) -> usize {
    let mixed = code[0].wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ code[1].rotate_left(29);
    (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - SLOTS.ilog2())) as usize
}

impl EndingCache {
    #[inline(always)]
    pub fn get(&self, code: [u64; 2]) -> EndingNote {
        match self.slots.get(slot_of(code)) {
            Some(&(known, note)) if known == code => note,
            _ => EndingNote::NOTHING,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, code: [u64; 2], note: EndingNote) {
        if self.slots.is_empty() {
            self.allocate();
        }
        self.slots[slot_of(code)] = (code, note);
    }

    #[cold]
    fn allocate(&mut self) {
        self.slots = vec![([0; 2], EndingNote::NOTHING); SLOTS];
    }
}
