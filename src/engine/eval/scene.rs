//! A variant's position as its network sees it.
//!
//! The inputs are those of chess, so that a variant can start from that network. What is not on the board, such as the
//! pocket, takes the inputs of pawns on the first and last ranks.

use super::features::Perspective;
use crate::chess::variants::WinCondition;
use crate::chess::{Bitboard, Piece, Position, Role, Square, Variant};
use crate::game::{Game, Side};

/// By role, how many men in a pocket have an input each.
const POCKET_NOTES: [u8; 5] = [6, 3, 3, 2, 2];
const KINGS_WING: Bitboard = Bitboard(0xf0f0_f0f0_f0f0_f0f0);

#[derive(Clone, Copy, Debug, Hash)]
pub struct Scene {
    black: Bitboard,
    /// The three bits of each man's role, which counts from 1.
    role_bits: [Bitboard; 3],
    /// For each side, a bit for each of its inputs that is no square.
    notes: [u16; 2],
    /// For each side, the square that chooses its view.
    anchors: [Square; 2],
    /// The side whose way up the board Black goes.
    blacks_facing: Side,
    pub turn: Side,
}

#[inline(always)]
fn notes_of<V: Variant>(position: &Position<V>, side: Side) -> u16 {
    let first = |count: u8| (1_u16 << count) - 1;
    match V::WIN_CONDITION {
        _ if V::DROPS => {
            let mut notes = 0;
            for (&role, most) in Role::ALL.iter().zip(POCKET_NOTES) {
                notes = notes << most | first(position.variant().in_pocket(side, role).min(most));
            }
            notes
        }
        WinCondition::Checks => first(3 - position.variant().extras().checks_left.map_or(3, |left| left[side].min(3))),
        WinCondition::Race => (side == Side::White).into(),
        _ => 0,
    }
}

/// The king. Where there is none to guard, the side's corner on the wing that has more of its men.
#[inline(always)]
fn anchor_of<V: Variant>(position: &Position<V>, side: Side) -> Square {
    let men = position.board().side(side);
    match position.board().king(side) {
        Some(king) if !V::FORCED_CAPTURE => king,
        _ => Square::new(if 2 * (men & KINGS_WING).len() > men.len() { 7 } else { 0 }, 0).seen_by(side),
    }
}

impl Scene {
    pub const EMPTY: Scene = Scene {
        black: Bitboard::EMPTY,
        role_bits: [Bitboard::EMPTY; 3],
        notes: [0; 2],
        anchors: [Square::new(0, 0); 2],
        blacks_facing: Side::Black,
        turn: Side::White,
    };

    #[inline(always)]
    pub fn of<V: Variant>(position: &Position<V>) -> Scene {
        let board = position.board();
        let any = |[a, b, c]: [Role; 3]| board.role(a) | board.role(b) | board.role(c);
        Scene {
            black: board.side(Side::Black),
            role_bits: [
                any([Role::Pawn, Role::Bishop, Role::Queen]),
                any([Role::Knight, Role::Bishop, Role::King]),
                any([Role::Rook, Role::Queen, Role::King]),
            ],
            notes: [notes_of(position, Side::White), notes_of(position, Side::Black)],
            anchors: [anchor_of(position, Side::White), anchor_of(position, Side::Black)],
            blacks_facing: if V::WIN_CONDITION == WinCondition::Race { Side::White } else { Side::Black },
            turn: position.turn(),
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.role_bits[0] | self.role_bits[1] | self.role_bits[2]
    }

    #[inline(always)]
    pub fn view(&self, side: Side, king_buckets: usize) -> Perspective {
        Perspective::facing(self.anchors[side], side, side.pick(Side::White, self.blacks_facing), king_buckets)
    }

    /// Calls `visit` with each input that is active here but not in `other`.
    #[inline(always)]
    pub fn for_each_input_beyond(&self, other: &Scene, view: Perspective, mut visit: impl FnMut(usize)) {
        let differs = |bit: usize| self.role_bits[bit] ^ other.role_bits[bit];
        for square in (differs(0) | differs(1) | differs(2) | (self.black ^ other.black)) & self.occupied() {
            let has = |bit: usize| usize::from(self.role_bits[bit].has(square)) << bit;
            let side = Side::BOTH[usize::from(self.black.has(square))];
            visit(view.feature(Piece::new(side, Role::from_index(has(0) + has(1) + has(2) - 1)), square));
        }
        for side in Side::BOTH {
            let notes = u64::from(self.notes[side] & !other.notes[side]);
            for square in Bitboard((notes | notes << 48) & Bitboard::BACK_RANKS.0) {
                visit(view.unturned().feature(Piece::new(side, Role::Pawn), square));
            }
        }
    }
}
