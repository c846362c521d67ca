//! The men on the board and the rights that go with them: all that the move generator reads.

use super::{Bitboard, Castle, Move, MoveKind, Piece, Role, Square, attacks};
use crate::game::Side;

/// Where the men stand, with the castling and en passant rights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub(super) by_role: [Bitboard; 6],
    pub(super) by_side: [Bitboard; 2],
    /// The kings and rooks that may still castle. A rank has its king and a rook, or nothing.
    pub(super) unmoved: Bitboard,
    /// The square that a pawn has just passed over, or none.
    pub(super) en_passant: Bitboard,
}

/// The enemy pieces that check a king, and its own that may not leave their line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct KingSafety {
    pub checkers: Bitboard,
    pub pinned: Bitboard,
}

impl Board {
    /// The men of this role, of both sides.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.by_role[role]
    }

    /// All the men of `side`.
    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard {
        self.by_side[side]
    }

    /// The men of `side` that have this role.
    #[inline(always)]
    pub fn pieces(&self, side: Side, role: Role) -> Bitboard {
        self.side(side) & self.role(role)
    }

    /// All the men of both sides.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_side[0] | self.by_side[1]
    }

    /// The king of `side`. Some variants have none, or several: then the first.
    #[inline(always)]
    pub fn king(&self, side: Side) -> Option<Square> {
        self.pieces(side, Role::King).first()
    }

    /// The rooks with which castling is still allowed.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.unmoved & self.role(Role::Rook)
    }

    /// The men alone, as if `side` were White.
    #[inline(always)]
    pub(crate) fn seen_by(&self, side: Side) -> Board {
        let mut seen =
            Board { by_role: self.by_role, by_side: [self.side(side), self.side(!side)], ..Board::default() };
        if side == Side::Black {
            for set in &mut seen.by_role {
                set.0 = set.0.swap_bytes();
            }
            for set in &mut seen.by_side {
                set.0 = set.0.swap_bytes();
            }
        }
        seen
    }

    /// Rooks and queens of both sides.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// Bishops and queens of both sides.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    /// The pieces of `side` that would attack `square` if only `occupied` stood in the way.
    #[inline(always)]
    pub fn attackers(&self, side: Side, square: Square, occupied: Bitboard) -> Bitboard {
        self.side(side)
            & (attacks::pawn(!side, square) & self.role(Role::Pawn)
                | attacks::knight(square) & self.role(Role::Knight)
                | attacks::king(square) & self.role(Role::King)
                | attacks::rook(square, occupied) & self.straight_sliders()
                | attacks::bishop(square, occupied) & self.diagonal_sliders())
    }

    /// The squares that the pawns, knights and kings of `side` attack.
    #[inline(always)]
    pub(crate) fn stepper_attacks(&self, side: Side) -> Bitboard {
        attacks::pawns(side, self.pieces(side, Role::Pawn))
            | attacks::knights(self.pieces(side, Role::Knight))
            | attacks::kings(self.pieces(side, Role::King))
    }

    /// The squares that the sliders of `side` attack along ranks and files, and along diagonals.
    #[inline(always)]
    pub(crate) fn slider_attacks(&self, side: Side, occupied: Bitboard) -> (Bitboard, Bitboard) {
        let mut straight = Bitboard::EMPTY;
        let mut diagonal = Bitboard::EMPTY;
        for square in self.straight_sliders() & self.side(side) {
            straight |= attacks::rook(square, occupied);
        }
        for square in self.diagonal_sliders() & self.side(side) {
            diagonal |= attacks::bishop(square, occupied);
        }
        (straight, diagonal)
    }

    /// Every square that `side` attacks.
    #[inline(always)]
    pub(crate) fn attacked_by(&self, side: Side, occupied: Bitboard) -> Bitboard {
        let (straight, diagonal) = self.slider_attacks(side, occupied);
        self.stepper_attacks(side) | straight | diagonal
    }

    /// The sliders of `side` that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, side: Side, square: Square) -> Bitboard {
        self.side(side)
            & (attacks::straight(square) & self.straight_sliders()
                | attacks::diagonal(square) & self.diagonal_sliders())
    }

    #[inline(always)]
    pub(super) fn king_safety(&self, us: Side, king: Square) -> KingSafety {
        let steppers =
            attacks::pawn(us, king) & self.role(Role::Pawn) | attacks::knight(king) & self.role(Role::Knight);
        let mut safety = KingSafety { checkers: steppers & self.side(!us), pinned: Bitboard::EMPTY };
        for sniper in self.snipers(!us, king) {
            let shield = attacks::between(king, sniper) & self.occupied();
            if shield.is_empty() {
                safety.checkers |= sniper.bit();
            } else if !shield.has_several() {
                safety.pinned |= shield & self.side(us);
            }
        }
        safety
    }

    /// Adds or removes `piece` on each of `squares`.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.by_role[piece.role()] ^= squares;
        self.by_side[piece.side()] ^= squares;
    }

    /// Ends the castling rights that rest on any of `squares`.
    #[inline(always)]
    pub(super) fn disturb(&mut self, squares: Bitboard) {
        if self.unmoved.meets(squares) {
            self.unmoved &= !squares;
            for rank in [Bitboard::rank(0), Bitboard::rank(7)] {
                let left = self.unmoved & rank;
                if !left.has_several() || !left.meets(self.role(Role::King)) {
                    self.unmoved &= !rank;
                }
            }
        }
    }

    /// The board after a normal move of `role`, for counting: nothing but the bitboards is kept up.
    #[inline(always)]
    pub(super) fn after_step(&self, us: Side, role: Role, from: Square, to: Square) -> Board {
        let mut next = *self;
        let touched = from.bit() | to.bit();
        for men in &mut next.by_role {
            *men &= !to.bit();
        }
        next.by_side[!us] &= !to.bit();
        next.by_side[us] ^= touched;
        next.by_role[role] ^= touched;
        next.en_passant = Bitboard::EMPTY;
        if role == Role::Pawn && from.index().abs_diff(to.index()) == 16 {
            next.en_passant = from.bit().forward(us);
        }
        next.disturb(touched);
        next
    }

    /// Like [`Board::after_step`], for castling, en passant or a promotion.
    #[inline(always)]
    pub(super) fn after_special(&self, us: Side, mv: Move) -> Board {
        if mv.is_castle() {
            let mut next = *self;
            let castle = Castle::of(mv);
            next.toggle(Piece::new(us, Role::King), castle.king.bit() ^ castle.king_to.bit());
            next.toggle(Piece::new(us, Role::Rook), castle.rook.bit() ^ castle.rook_to.bit());
            next.unmoved &= !Bitboard::rank_of(us, 0);
            next.en_passant = Bitboard::EMPTY;
            return next;
        }
        let mut next = self.after_step(us, Role::Pawn, mv.from(), mv.to());
        if let MoveKind::Promotion(role) = mv.kind() {
            next.by_role[Role::Pawn] ^= mv.to().bit();
            next.by_role[role] ^= mv.to().bit();
        } else {
            next.toggle(Piece::new(!us, Role::Pawn), mv.passed_pawn().bit());
        }
        next
    }
}
