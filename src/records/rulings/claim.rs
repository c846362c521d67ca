//! The draws that a player may claim: threefold repetition and fifty moves.

use super::{PositionHistory, Reason};
use crate::chess::Move;
use crate::records::position::AnyPosition;

const FIFTY_MOVES: u32 = 100;

/// A draw that the player to move may claim, under either rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub reason: Reason,
    /// The move that must be announced with it, unless the position on the board is enough.
    pub with: Option<Move>,
}

impl Claim {
    /// The claim that the player to move has, if any. `history` ends with `position`.
    pub fn find(position: &dyn AnyPosition, history: &PositionHistory) -> Option<Claim> {
        let claims = [Claim::threefold(position, history), Claim::fifty_moves(position, history)];
        claims.into_iter().flatten().min_by_key(|claim| claim.with.is_some())
    }

    pub fn threefold(position: &dyn AnyPosition, history: &PositionHistory) -> Option<Claim> {
        let claim = Claim { reason: Reason::Threefold, with: None };
        if history.occurrences() >= 3 {
            Some(claim)
        } else if history.has_repeated() {
            claim.with_a_move(position, history)
        } else {
            None
        }
    }

    pub fn fifty_moves(position: &dyn AnyPosition, history: &PositionHistory) -> Option<Claim> {
        let claim = Claim { reason: Reason::FiftyMoves, with: None };
        if has_fifty_moves(position) {
            Some(claim)
        } else if position.quiet_plies() == FIFTY_MOVES - 1 {
            claim.with_a_move(position, history)
        } else {
            None
        }
    }

    /// Whether a move that leads from the end of `history` to `next` would serve for this claim.
    pub fn holds_after(self, next: &dyn AnyPosition, history: &PositionHistory) -> bool {
        if self.reason == Reason::Threefold { history.occurrences_if_next(next) >= 3 } else { has_fifty_moves(next) }
    }

    /// This claim with the first move that serves for it.
    fn with_a_move(self, position: &dyn AnyPosition, history: &PositionHistory) -> Option<Claim> {
        let mv = position.legal_moves().into_iter().find(|&mv| self.holds_after(&*position.after(mv), history))?;
        Some(Claim { with: Some(mv), ..self })
    }
}

/// A mate on the hundredth ply is a mate.
fn has_fifty_moves(position: &dyn AnyPosition) -> bool {
    position.quiet_plies() >= FIFTY_MOVES && position.count_moves() > 0
}
