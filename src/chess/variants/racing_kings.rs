//! Racing Kings: no checks, and the first king on the eighth rank wins.

use super::{Variant, WinCondition, check_kings};
use crate::chess::{Bitboard, Board, Move, Position, Role, attacks};
use crate::game::messages::Text;
use crate::game::{Ending, FenError, Outcome, Side};

const GOAL: Bitboard = Bitboard::rank(7);

/// No move may give check, and the first king on the eighth rank wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RacingKings;

impl Variant for RacingKings {
    const ID: &'static str = "racingkings";
    const START: &'static str = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    const CASTLES: bool = false;
    const WIN_CONDITION: WinCondition = WinCondition::Race;
    const SCREENS_MOVES: bool = true;

    #[inline(always)]
    fn allows(position: &Position<Self>, mv: Move) -> bool {
        let us = position.turn;
        let role = position.mover(mv).role();
        Self::checkers(&position.board.after_step(us, role, mv.from(), mv.to()), !us).is_empty()
    }

    #[inline(always)]
    fn early_end(position: &Position<Self>) -> Option<Outcome> {
        let board = &position.board;
        let ending = Ending::Rule("the race to the eighth rank");
        let has_white_arrived = board.pieces(Side::White, Role::King).meets(GOAL);
        let has_black_arrived = board.pieces(Side::Black, Role::King).meets(GOAL);
        match (has_white_arrived, has_black_arrived) {
            (false, false) => None,
            (true, true) => Some(Outcome::draw(ending)),
            (false, true) => Some(Outcome::win(Side::Black, ending)),
            (true, false) => {
                // White began, so Black gets one more move if it can arrive too.
                let steps = attacks::kings(board.pieces(Side::Black, Role::King)) & GOAL & !board.side(Side::Black);
                let can_follow =
                    position.turn == Side::Black && steps.meets(!board.attacked_by(Side::White, board.occupied()));
                (!can_follow).then_some(Outcome::win(Side::White, ending))
            }
        }
    }

    fn check_men(board: &Board, turn: Side) -> Result<(), FenError> {
        Side::BOTH.into_iter().try_for_each(|side| check_kings(board, side, 1))?;
        if !board.role(Role::Pawn).is_empty() {
            Err(FenError::of(Text::PawnsInRace, &[]))
        } else if !Self::checkers(board, turn).is_empty() {
            Err(FenError::of(Text::CheckInRace, &[&turn]))
        } else {
            Ok(())
        }
    }
}
