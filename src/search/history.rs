//! Tables of scores that follow what a search finds.

/// No score goes beyond this.
pub const HISTORY_LIMIT: i32 = 16_384;

/// Builds a table on the heap: it would not fit a small stack.
pub fn zeroed<const ROW: usize, const ROWS: usize>() -> Box<[[i16; ROW]; ROWS]> {
    vec![[0; ROW]; ROWS].into_boxed_slice().try_into().expect("the vector has that length")
}

/// History gravity: moves a score towards the limit by less the nearer it is.
#[inline(always)]
pub fn apply_bonus(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
}
