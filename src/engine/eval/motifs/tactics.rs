//! The motifs that come and go with a move: attacks on men and on the king.

use super::numbers::*;
use super::outlook::{Control, Outlook};
use super::{Motifs, bit};
use crate::chess::{Bitboard, Board, Role, Square, attacks};
use crate::engine::forcing::checking_squares;
use crate::game::Side;

impl Motifs {
    /// Both sides' men that are attacked, and their pieces that are not defended.
    #[inline(always)]
    pub(super) fn exposed_men(&mut self, board: &Board, white: &Control, black: &Control) {
        let is_black = board.side(Side::Black);
        let pick = |for_white: Bitboard, for_black: Bitboard| for_white & !is_black | for_black & is_black;
        let attacked_by = |role: Role| pick(black.by_role[role], white.by_role[role]);
        let attacked = pick(black.once, white.once);
        let twice = pick(black.twice, white.twice);
        let defended = pick(white.once, black.once);
        let by_own_pawn = pick(white.by_role[Role::Pawn], black.by_role[Role::Pawn]);

        // The three bits of the least attacker's role, or of 6 for none.
        let up_to_pawn = attacked_by(Role::Pawn);
        let up_to_knight = up_to_pawn | attacked_by(Role::Knight);
        let up_to_bishop = up_to_knight | attacked_by(Role::Bishop);
        let up_to_rook = up_to_bishop | attacked_by(Role::Rook);
        let up_to_queen = up_to_rook | attacked_by(Role::Queen);
        let ones = up_to_knight ^ up_to_pawn | up_to_rook ^ up_to_bishop | attacked ^ up_to_queen;
        let twos = up_to_rook ^ up_to_knight | !attacked;

        let exposed = attacked | !defended & !board.role(Role::Pawn);
        for square in exposed & board.occupied() & !board.role(Role::King) {
            let owner = bit(is_black, square);
            let least = bit(ones, square) + 2 * bit(twos, square) + 4 * bit(!up_to_rook, square);
            let defence = bit(defended, square) + bit(by_own_pawn, square);
            let state = ((role_index(board, square) * 7 + least) * 3 + defence) * 2 + bit(twice, square);
            self.add_if(true, owner, EXPOSED_MEN + state * 4 + ((square.index() / 16) ^ (3 * owner)));
        }
    }

    #[inline(always)]
    pub(super) fn king_attack(&mut self, outlook: &Outlook<'_>) {
        let Outlook { board, us, ours, their_king, weak, safe, .. } = *outlook;
        let [pawn, knight, bishop, rook, queen, _] = ours.by_role;
        let [_, for_knight, for_bishop, for_rook, for_queen, _] = checking_squares(board, !us, their_king);
        let checks = [knight & for_knight, bishop & for_bishop, rook & for_rook, queen & for_queen];
        for (index, &squares) in checks.iter().enumerate() {
            self.add_count(us, SAFE_CHECKS + 3 * index, 3, squares & safe);
        }
        self.add_count(us, UNSAFE_CHECKS, 3, (checks[0] | checks[1] | checks[2]) & !safe & !board.side(us));

        let ring = attacks::king(their_king);
        if ours.once.meets(ring) {
            for (index, &attacked) in [pawn, knight, bishop, rook, queen].iter().enumerate() {
                self.add_count(us, RING_ATTACKS + 4 * index, 4, attacked & ring);
            }
            let flights = ring & !board.side(!us) & !ours.once;
            self.add_if(true, us.index(), FLIGHTS + flights.len().min(5) as usize);
            self.add_count(us, WEAK_SQUARES, 3, weak & ring);
        }
    }

    /// What one more move would attack.
    #[inline(always)]
    pub(super) fn threats(&mut self, outlook: &Outlook<'_>) {
        let Outlook { board, us, ours, theirs, their_king, safe, .. } = *outlook;
        let knight_moves = ours.by_role[Role::Knight] & safe;
        let queens = board.pieces(!us, Role::Queen);
        let on_king = attacks::knight(their_king);
        let on_queen = attacks::knights(queens);
        let on_rook = attacks::knights(board.pieces(!us, Role::Rook));
        let forks = on_king & (on_queen | on_rook) | on_queen & on_rook;
        self.add_if(knight_moves.meets(forks), us.index(), KNIGHT_FORK);

        let empty = !board.occupied();
        let single_steps = board.pieces(us, Role::Pawn).forward(us) & empty;
        let steps = single_steps | (single_steps & Bitboard::rank_of(us, 2)).forward(us) & empty;
        let safe_steps = steps & !theirs.by_role[Role::Pawn] & (ours.once | !theirs.once);
        let their_pieces = board.side(!us) & !board.role(Role::Pawn);
        self.add_count(us, PAWN_THREATS, 2, attacks::pawns(us, safe_steps) & their_pieces);

        let mut slider_moves = Bitboard::EMPTY;
        for queen in queens {
            slider_moves |= attacks::bishop(queen, board.occupied()) & ours.by_role[Role::Bishop]
                | attacks::rook(queen, board.occupied()) & ours.by_role[Role::Rook];
        }
        self.add_count(us, QUEEN_THREATS, 2, knight_moves & on_queen);
        self.add_count(us, QUEEN_THREATS + 2, 2, slider_moves & safe & ours.twice);
    }

    #[inline(always)]
    pub(super) fn shields(&mut self, outlook: &Outlook<'_>) {
        let Outlook { board, us, their_king, .. } = *outlook;
        for sniper in board.snipers(us, their_king) {
            let between = attacks::between(their_king, sniper) & board.occupied();
            // With nothing between, any square serves.
            let shield = (between | Bitboard(1 << 63)).lowest();
            let kind = role_index(board, shield) + 5 * bit(board.role(Role::King), shield);
            self.add_if(between.len() == 1, us.index(), SHIELDS + 6 * bit(board.side(us), shield) + kind);
        }
    }
}

/// The role of the man on `square`, which is no king, without a branch.
#[inline(always)]
fn role_index(board: &Board, square: Square) -> usize {
    bit(board.role(Role::Knight) | board.role(Role::Rook), square)
        + 2 * bit(board.role(Role::Bishop) | board.role(Role::Rook), square)
        + 4 * bit(board.role(Role::Queen), square)
}
