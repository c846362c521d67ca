//! Chess and its variants. Standard chess also has tables.

use std::sync::Arc;

use super::chess_tables::{self, Endings};
use crate::chess::variants::Extras;
use crate::chess::{Bitboard, Board, Move, Piece, Position, Role, Variant};
use crate::game::{Game, Side};
use crate::solve::Solvable;
use crate::solve::tables::{Slice, Spot, Symmetries, Tiering};

/// No castling or en passant right lies on the fourth rank, so the turn can.
const BLACK_TO_MOVE: u64 = 1 << 24;
/// Above a side's pocket are the checks that it has yet to give.
const CHECKS_BYTE: usize = 6;
/// With more men than this, the search is unlikely to reach a table.
const MOST_MEN_NEAR_TABLES: u32 = 6;

/// The code is three planes of the roles' numbers, White's men, the rights, the promoted men, and each side's extras.
#[inline]
fn encode(board: &Board, turn: Side, extras: &Extras) -> [u64; 8] {
    let plane = |bit: usize| {
        let mut men = 0;
        for role in Role::ALL {
            if (role.index() + 1) & bit != 0 {
                men |= board.role(role).0;
            }
        }
        men
    };
    let [white, black] = Side::BOTH.map(|side| {
        let mut bytes = [0; 8];
        bytes[..6].copy_from_slice(&extras.pockets.unwrap_or_default()[side]);
        bytes[CHECKS_BYTE] = extras.checks_left.unwrap_or_default()[side];
        u64::from_le_bytes(bytes)
    });
    let rights = board.rights().0 | turn.pick(0, BLACK_TO_MOVE);
    [plane(1), plane(2), plane(4), board.side(Side::White).0, rights, extras.promoted.0, white, black]
}

/// `kept` shows which of the extras the variant has.
#[inline]
fn decode_extras(&[.., promoted, white, black]: &[u64; 8], kept: &Extras) -> Extras {
    let by_side = [white.to_le_bytes(), black.to_le_bytes()];
    Extras {
        pockets: kept.pockets.map(|_| by_side.map(|[pocket @ .., _, _]| pocket)),
        promoted: Bitboard(promoted),
        checks_left: kept.checks_left.map(|_| by_side.map(|bytes| bytes[CHECKS_BYTE])),
    }
}

impl<V: Variant> Solvable for Position<V> {
    type Code = [u64; 8];
    const ENTRY_COST: u64 = 24;

    fn encode(&self) -> [u64; 8] {
        encode(self.board(), self.turn(), &self.variant().extras())
    }

    fn decode(&self, code: &[u64; 8]) -> Self {
        let extras = decode_extras(code, &V::default().extras());
        let variant = V::from_extras(&extras).expect("a code comes from a legal position");
        let [ones, twos, fours, white_men, rights, ..] = *code;
        let men = Bitboard(ones | twos | fours).into_iter().map(|square| {
            let has = |set: u64| usize::from(Bitboard(set).has(square));
            let role = Role::from_index(has(ones) + 2 * has(twos) + 4 * has(fours) - 1);
            (Piece::new(Side::BOTH[1 - has(white_men)], role), square)
        });
        let turn = if rights & BLACK_TO_MOVE == 0 { Side::White } else { Side::Black };
        Position::compose(turn, men, Bitboard(rights & !BLACK_TO_MOVE), variant)
    }

    fn is_finished(&self) -> bool {
        self.count_moves() == 0
    }

    /// Forcing moves come first, for they leave the least to refute.
    fn priority(&self, mv: Move, child: &Self) -> i32 {
        let worth = |role: Option<Role>| role.map_or(0, |role| 10 + 5 * role.index() as i32);
        let gain = if V::FORCED_CAPTURE { 0 } else { worth(self.captured(mv)) + worth(mv.promotion()) };
        let replies = (child.count_moves() as u32 * 1024).isqrt() as i32;
        100 - replies + gain
    }

    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        if V::IS_STANDARD { chess_tables::spot_of(self.board(), self.turn()) } else { None }
    }

    fn at(&self, spot: Spot) -> Option<Self> {
        if V::IS_STANDARD { Some(chess_tables::position_at(spot)?.with_variant(V::default())) } else { None }
    }

    fn endings(&self) -> Vec<Slice> {
        match self.spot() {
            Some(spot) => vec![spot.slice],
            None if V::IS_STANDARD && self.board().occupied().len() <= MOST_MEN_NEAR_TABLES => {
                chess_tables::remnants(self.board(), self.turn())
            }
            None => Vec::new(),
        }
    }

    fn tiering(&self, _symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        V::IS_STANDARD.then(|| Box::new(Endings) as Box<dyn Tiering>)
    }
}
