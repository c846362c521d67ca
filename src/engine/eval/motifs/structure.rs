//! The motifs that last: pawns, material and room.

use super::numbers::*;
use super::outlook::Outlook;
use super::{Motifs, bit};
use crate::chess::{Bitboard, Board, Role, Square};
use crate::game::Side;

/// With more men than this, the network needs no help with the material.
const ENDING_MEN: u32 = 16;

impl Motifs {
    #[inline(always)]
    pub(super) fn passers(&mut self, outlook: &Outlook<'_>) {
        let Outlook { board, us, ours, theirs, their_king, .. } = *outlook;
        let mut held = board.pieces(!us, Role::Pawn) | theirs.by_role[Role::Pawn];
        for step in [8, 16, 32] {
            held |= Bitboard(us.pick(held.0 >> step, held.0 << step));
        }
        let our_king = board.pieces(us, Role::King).lowest();
        for pawn in board.pieces(us, Role::Pawn) & !held & !Bitboard::BACK_RANKS {
            let rank = usize::from(pawn.seen_by(us).rank());
            let stop = pawn.bit().forward(us).lowest();
            let goal = Square::new(pawn.file(), 7).seen_by(us);
            let is_out_of_reach = usize::from(their_king.distance(goal)) > (7 - rank).min(5);
            let race = 2 * rank.saturating_sub(2) + usize::from(is_out_of_reach);
            let kings = 3 * their_king.distance(stop).min(4) + our_king.distance(stop).saturating_sub(1).min(4) / 2;
            self.add_if(true, us.index(), PASSERS + 15 * race + usize::from(kings));
            let state = bit(board.occupied(), stop) + 2 * bit(ours.once, stop) + 4 * bit(theirs.once, stop);
            self.add_if(rank >= 4, us.index(), STOP_SQUARES + 8 * rank - 32 + state);
        }
    }

    #[inline(always)]
    pub(super) fn lone_bishop(&mut self, outlook: &Outlook<'_>) {
        let Outlook { board, us, .. } = *outlook;
        let ours = board.pieces(us, Role::Bishop);
        let theirs = board.pieces(!us, Role::Bishop);
        let colour = if ours.meets(Bitboard::DARK) { Bitboard::DARK } else { !Bitboard::DARK };
        let rival = usize::from(theirs.len() == 1) * (1 + usize::from(theirs.meets(colour)));
        let pawns = (board.pieces(us, Role::Pawn) & colour).len().min(6) as usize;
        self.add_if(ours.len() == 1, us.index(), LONE_BISHOPS + 7 * rival + pawns);
    }

    #[inline(always)]
    pub(super) fn mobility(&mut self, outlook: &Outlook<'_>) {
        let [_, knight, bishop, rook, queen, _] = outlook.ours.by_role;
        let reach = knight | bishop | rook | queen;
        let count = (reach & outlook.safe).len() as usize;
        self.add_if(!reach.is_empty(), outlook.us.index(), MOBILITY + (count / 3).min(15));
    }

    #[inline(always)]
    pub(super) fn pawn_structure(&mut self, outlook: &Outlook<'_>) {
        let Outlook { board, us, their_king, .. } = *outlook;
        let pawns = board.pieces(us, Role::Pawn);
        let their_pawns = board.pieces(!us, Role::Pawn);
        self.add_count(us, ISOLATED_PAWNS, 4, pawns & !files_of(pawns).sideways());
        let beside = their_king.bit() | their_king.bit().sideways();
        let open = (beside & !files_of(their_pawns)).len() + 4 * (beside & !files_of(pawns)).len().min(2);
        let has_heavy_pieces = board.straight_sliders().meets(board.side(us));
        self.add_if(has_heavy_pieces & (open > 0), us.index(), OPEN_FILES - 1 + open as usize);
    }

    #[inline(always)]
    pub(super) fn material(&mut self, outlook: &Outlook<'_>) {
        let Outlook { board, us, .. } = *outlook;
        if board.occupied().len() <= ENDING_MEN {
            let pawns = board.pieces(us, Role::Pawn).len().min(2) as usize;
            self.add_if(true, us.index(), MATERIAL + (18 * army(board, us) + army(board, !us)) * 3 + pawns);
        }
    }
}

/// The whole files on which `set` has a square.
#[inline(always)]
fn files_of(mut set: Bitboard) -> Bitboard {
    for step in [8, 16, 32] {
        set |= set.shifted(step);
    }
    set
}

/// A number below 18 for a side's pieces.
#[inline(always)]
fn army(board: &Board, side: Side) -> usize {
    let minors = (board.role(Role::Knight) | board.role(Role::Bishop)) & board.side(side);
    let [queens, rooks] = [board.pieces(side, Role::Queen), board.pieces(side, Role::Rook)];
    (9 * queens.len().min(1) + 3 * rooks.len().min(2) + minors.len().min(2)) as usize
}
