//! What several motifs need to know: who attacks which squares.

use crate::chess::{Bitboard, Board, Piece, Role, Square, attacks};
use crate::game::Side;

/// The squares that one side attacks.
pub struct Control {
    pub by_role: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn of(board: &Board, side: Side) -> Control {
        let pawns = board.pieces(side, Role::Pawn);
        let mut control = Control { by_role: [Bitboard::EMPTY; 6], once: Bitboard::EMPTY, twice: Bitboard::EMPTY };
        control.add(Role::Pawn, attacks::pawns(side, pawns));
        control.add(Role::Knight, attacks::knights(board.pieces(side, Role::Knight)));
        control.add(Role::King, attacks::kings(board.pieces(side, Role::King)));
        control.add_sliders(board, Piece::new(side, Role::Bishop));
        control.add_sliders(board, Piece::new(side, Role::Rook));
        control.add_sliders(board, Piece::new(side, Role::Queen));
        control
    }

    #[inline(always)]
    fn add_sliders(&mut self, board: &Board, piece: Piece) {
        for square in board.pieces(piece.side(), piece.role()) {
            self.add(piece.role(), attacks::of(piece, square, board.occupied()));
        }
    }

    #[inline(always)]
    fn add(&mut self, role: Role, attacked: Bitboard) {
        self.by_role[role] |= attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }
}

/// The board as one side means to attack it.
pub(super) struct Outlook<'a> {
    pub board: &'a Board,
    pub us: Side,
    pub ours: &'a Control,
    pub theirs: &'a Control,
    pub their_king: Square,
    /// Attacked twice, and defended by the king or the queen alone, if at all.
    pub weak: Bitboard,
    /// Where a piece of ours may go and not be lost.
    pub safe: Bitboard,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, us: Side, ours: &'a Control, theirs: &'a Control) -> Outlook<'a> {
        let [pawn, knight, bishop, rook, ..] = theirs.by_role;
        let weak = ours.twice & !(pawn | knight | bishop | rook | theirs.twice);
        let their_king = board.pieces(!us, Role::King).lowest();
        Outlook { board, us, ours, theirs, their_king, weak, safe: !board.side(us) & (!theirs.once | weak) }
    }
}
