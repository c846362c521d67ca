//! Endings that are known to be drawn by their men and squares, whatever the count of material says.

use super::{kpk, material};
use crate::chess::{Bitboard, Board, Role, Square};
use crate::game::Side;
use crate::game::score::Value;

/// What is left of a value, in sixteenths.
pub(super) const WHOLE: Value = 16;
const LIKELY_DRAW: Value = 4;
/// A little is kept, so that the better side still tries.
const NEARLY_SURE_DRAW: Value = 1;
const DRAW: Value = 0;

/// A board as the side that is ahead sees it.
struct Ending<'a> {
    board: &'a Board,
    leader: Side,
    is_leaders_turn: bool,
    king: Square,
    defender: Square,
}

/// The sixteenths that are left of `leader`'s advantage.
pub(super) fn scale(board: &Board, leader: Side, turn: Side) -> Value {
    let king_of = |side: Side| board.pieces(side, Role::King).lowest().seen_by(leader);
    let ending =
        Ending { board, leader, is_leaders_turn: turn == leader, king: king_of(leader), defender: king_of(!leader) };
    if board.pieces(leader, Role::Pawn).is_empty() { ending.without_pawns() } else { ending.with_pawns() }
}

/// Whether a side has nothing but bishops and pawns of one rook's file, as [`scale`] wants to know on a fuller board too.
#[inline(always)]
pub(super) fn may_have_wrong_rook_pawns(board: &Board, side: Side) -> bool {
    let others = board.side(side) & !board.role(Role::King) & !board.role(Role::Bishop);
    let pawns = board.pieces(side, Role::Pawn);
    others == pawns && !pawns.is_empty() && (!pawns.meets(!Bitboard::file(0)) || !pawns.meets(!Bitboard::file(7)))
}

impl Ending<'_> {
    /// A side's men but for its king.
    fn men(&self, side: Side) -> Bitboard {
        self.board.side(side) & !self.board.role(Role::King)
    }

    /// The square of a side's man of this role, if that is all that it has.
    fn only(&self, side: Side, role: Role) -> Option<Square> {
        let men = self.men(side);
        men.first()
            .filter(|_| !men.has_several() && men.meets(self.board.role(role)))
            .map(|man| man.seen_by(self.leader))
    }

    /// Whether a bishop of the leader could ever attack `square`.
    fn has_bishop_for(&self, square: Square) -> bool {
        let is_dark = Bitboard::DARK.has(square.seen_by(self.leader));
        self.board.pieces(self.leader, Role::Bishop).meets(if is_dark { Bitboard::DARK } else { !Bitboard::DARK })
    }

    fn without_pawns(&self) -> Value {
        let own = material(self.board, self.leader);
        let lead = own - material(self.board, !self.leader);
        let has_only_knights = self.men(self.leader) == self.board.pieces(self.leader, Role::Knight);
        let has_one_colour = !self.has_bishop_for(Square::new(0, 0)) || !self.has_bishop_for(Square::new(1, 0));
        let has_only_like_bishops =
            self.men(self.leader) == self.board.pieces(self.leader, Role::Bishop) && has_one_colour;
        if own <= 3 || has_only_like_bishops || (has_only_knights && own == 6 && self.men(!self.leader).is_empty()) {
            DRAW
        } else if self.is_queen_against_seventh_rank() {
            NEARLY_SURE_DRAW
        } else if lead <= 3 || (has_only_knights && lead <= 6) {
            LIKELY_DRAW
        } else {
            WHOLE
        }
    }

    /// A rook's or bishop's pawn on the seventh holds by stalemate, unless the queen's king is near.
    fn is_queen_against_seventh_rank(&self) -> bool {
        let (Some(queen), Some(pawn)) = (self.only(self.leader, Role::Queen), self.only(!self.leader, Role::Pawn))
        else {
            return false;
        };
        let goal = Square::new(pawn.file(), 0);
        let is_supported = pawn.rank() == 1 && self.defender.distance(pawn) == 1 && self.defender.distance(goal) <= 1;
        matches!(pawn.file(), 0 | 2 | 5 | 7) && is_supported && queen != goal && self.king.distance(pawn) > 4
    }

    fn with_pawns(&self) -> Value {
        let Ending { board, leader, king, defender, .. } = *self;
        if let Some(pawn) = self.only(leader, Role::Pawn)
            && self.men(!leader).is_empty()
        {
            return if kpk::is_won(king, pawn, defender, self.is_leaders_turn) { WHOLE } else { DRAW };
        }
        let pawns = board.pieces(leader, Role::Pawn);
        let first = pawns.lowest().seen_by(leader);
        let corner = Square::new(first.file(), 7);
        if may_have_wrong_rook_pawns(board, leader) && !self.has_bishop_for(corner) {
            if defender.distance(corner) <= 1 {
                // An enemy pawn on the next file may be forced to take, or be taken, and so bring a pawn across.
                return if self.men(!leader).is_empty() { DRAW } else { NEARLY_SURE_DRAW };
            }
            let is_blocking = defender.file() == corner.file()
                && pawns.into_iter().all(|pawn| pawn.seen_by(leader).rank() < defender.rank());
            if is_blocking && defender.distance(corner) < king.distance(corner) {
                return NEARLY_SURE_DRAW;
            }
        }
        let pieces = self.men(leader) & !pawns;
        if pawns.has_several() || pieces.has_several() || pieces.is_empty() {
            WHOLE
        } else {
            self.piece_and_pawn(pieces, first)
        }
    }

    fn piece_and_pawn(&self, piece: Bitboard, pawn: Square) -> Value {
        let Ending { board, leader, defender, .. } = *self;
        let is = |role: Role| piece.meets(board.role(role));
        let files_apart = defender.file().abs_diff(pawn.file());
        let is_in_front = defender.rank() > pawn.rank() && files_apart <= 1;
        let their_bishop = self.only(!leader, Role::Bishop);
        let has_minor = their_bishop.or(self.only(!leader, Role::Knight)).is_some();
        let is_in_corner = matches!(pawn.file(), 0 | 7) && defender.distance(Square::new(pawn.file(), 7)) <= 1;
        if is(Role::Knight) && pawn.rank() == 6 && is_in_corner && self.men(!leader).is_empty() {
            // Guarding the pawn with the king is stalemate.
            NEARLY_SURE_DRAW
        } else if is(Role::Bishop) && has_minor && is_in_front && files_apart == 0 && !self.has_bishop_for(defender) {
            NEARLY_SURE_DRAW
        } else if is(Role::Bishop) && their_bishop.is_some_and(|bishop| !self.has_bishop_for(bishop)) {
            LIKELY_DRAW
        } else if let Some(rook) = self.only(!leader, Role::Rook).filter(|_| is(Role::Rook)) {
            match pawn.file() {
                0 | 7 if is_in_front || self.is_vancura(pawn, rook) => LIKELY_DRAW / 2,
                // Philidor's position and its kin.
                _ if is_in_front => LIKELY_DRAW,
                _ => WHOLE,
            }
        } else {
            WHOLE
        }
    }

    /// Against a rook's pawn the king may wait in the far corner: its rook checks from the side, or the other is stuck.
    fn is_vancura(&self, pawn: Square, rook: Square) -> bool {
        let own_rook = self.board.pieces(self.leader, Role::Rook).lowest().seen_by(self.leader);
        let holds = if pawn.rank() == 6 { own_rook == Square::new(pawn.file(), 7) } else { rook.file() != pawn.file() };
        self.defender.rank() >= 4 && holds
    }
}
