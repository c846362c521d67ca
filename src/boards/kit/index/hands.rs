//! The index of games with pieces in hand. The state is the mover's hand, and above it the other side's.

use super::{Board, Material, Packed};

#[inline(always)]
pub fn pack(board: Board, hands: [u8; 2]) -> Packed {
    [board.own, board.enemy, u16::from_le_bytes([hands[board.turn], hands[!board.turn]]).into()]
}

/// The mover's hand, and then the other side's.
#[inline(always)]
pub fn of(state: impl Into<u64>) -> [u8; 2] {
    (state.into() as u16).to_le_bytes()
}

/// The state as the other side sees it.
#[inline(always)]
pub fn swapped(state: u64) -> u64 {
    (state as u16).swap_bytes().into()
}

/// Each side's pieces on the board and in hand.
#[inline(always)]
pub fn totals(material: Material) -> [u8; 2] {
    let [own, enemy] = of(material.state);
    [material.own + own, material.enemy + enemy]
}

/// The material after a placing, or else a step, that takes up to `most` pieces.
pub fn after(material: Material, is_placing: bool, most: u8) -> Vec<Material> {
    let state = swapped(u64::from(material.state) - u64::from(is_placing)) as u32;
    (0..=most.min(material.enemy)).map(|taken| material.after(is_placing.into(), taken, state)).collect()
}
