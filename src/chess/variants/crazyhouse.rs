//! Crazyhouse: a captured man changes sides and may be dropped back.

use super::{Extras, Variant};
use crate::chess::{Bitboard, Move, Position, Role};
use crate::game::messages::Text;
use crate::game::{FenError, Side};
use crate::support::zobrist;

/// A captured man goes into the capturer's pocket, and may be dropped back. A value holds the pockets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crazyhouse {
    pockets: [[u8; 6]; 2],
    /// Promoted men go back into a pocket as pawns.
    promoted: Bitboard,
}

impl Variant for Crazyhouse {
    const ID: &'static str = "crazyhouse";
    const DROPS: bool = true;

    #[inline(always)]
    fn can_win(position: &Position<Self>, _side: Side) -> bool {
        // All men are in play for both sides, so only a single knight or bishop is too few.
        let board = &position.board;
        let state = &position.variant;
        let count =
            |role: Role| board.role(role).len() + u32::from(state.pockets[0][role]) + u32::from(state.pockets[1][role]);
        count(Role::Pawn) + count(Role::Rook) + count(Role::Queen) + state.promoted.len() > 0
            || count(Role::Knight) + count(Role::Bishop) > 1
    }

    fn from_extras(extras: &Extras) -> Result<Self, FenError> {
        extras.allow_only(true, false)?;
        let pockets = extras.pockets.unwrap_or_default();
        if pockets.iter().any(|pocket| pocket[Role::King] > 0) {
            return Err(FenError::of(Text::KingInPocket, &[]));
        }
        Ok(Crazyhouse { pockets, promoted: extras.promoted })
    }

    #[inline(always)]
    fn extras(&self) -> Extras {
        Extras { pockets: Some(self.pockets), promoted: self.promoted, checks_left: None }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        const SALT: u64 = zobrist::keys::<1>(3)[0];
        let packed = |[p, n, b, r, q, _]: [u8; 6]| u64::from_le_bytes([p, n, b, r, q, 0, 0, 0]);
        let [white, black] = [packed(self.pockets[0]), packed(self.pockets[1])];
        zobrist::mix(zobrist::mix(zobrist::mix(white ^ SALT) ^ black) ^ self.promoted.0)
    }

    #[inline(always)]
    fn in_pocket(&self, side: Side, role: Role) -> u8 {
        self.pockets[side][role]
    }

    #[inline(always)]
    fn note_move(&mut self, mover: Side, mv: Move, captured: Option<Role>) {
        let pocket = &mut self.pockets[mover];
        if let Some(role) = mv.dropped() {
            pocket[role] = pocket[role].saturating_sub(1);
            return;
        }
        if let Some(role) = captured {
            let role = if self.promoted.has(mv.to()) { Role::Pawn } else { role };
            pocket[role] = pocket[role].saturating_add(1);
        }
        let is_promoted = mv.promotion().is_some() || self.promoted.has(mv.from()) && !mv.is_castle();
        self.promoted &= !mv.from().bit() & !mv.to().bit();
        if is_promoted {
            self.promoted |= mv.to().bit();
        }
    }
}
