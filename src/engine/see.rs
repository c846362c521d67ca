//! Static exchange evaluation (SEE): what a move wins once all captures on its square have been played out.

use crate::chess::{Bitboard, Move, Position, Role, Square, Variant, attacks};
use crate::game::score::Value;
use crate::game::{Game, Side};

/// A king is worth nothing here, since it is never taken.
const VALUES: [Value; 6] = [100, 300, 300, 500, 900, 0];

/// A captured man also fills the pocket, from which a small one drops as well as a big one.
const VALUES_WITH_DROPS: [Value; 6] = [200, 420, 420, 500, 750, 0];
const EXPLODED_KING: Value = 10_000;

/// Whether men are traded as in chess. Material says too little in antichess, and an explosion leaves nothing to take.
#[inline(always)]
pub(super) const fn has_exchanges<V: Variant>() -> bool {
    !V::FORCED_CAPTURE && !V::EXPLODES
}

#[inline(always)]
fn value<V: Variant>(role: Role) -> Value {
    if V::DROPS { VALUES_WITH_DROPS[role] } else { VALUES[role] }
}

/// What `side` wins in atomic when a man of `role` takes on `target`.
#[inline(always)]
pub(super) fn blast<V: Variant>(position: &Position<V>, side: Side, role: Role, target: Square) -> Value {
    let blasted = target.bit() | (attacks::king(target) & !position.board().role(Role::Pawn));
    let mut gain = -VALUES[role];
    for square in blasted {
        let Some(piece) = position.piece_at(square) else { continue };
        let value = if piece.role() == Role::King { EXPLODED_KING } else { VALUES[piece.role()] };
        gain += if piece.side() == side { -value } else { value };
    }
    gain
}

/// What `mv` wins at once.
#[inline(always)]
pub(super) fn gain<V: Variant>(position: &Position<V>, mv: Move) -> Value {
    if V::EXPLODES && position.captured(mv).is_some() {
        let role = position.mover(mv).role();
        let is_counted_twice = role != Role::Pawn && attacks::king(mv.to()).has(mv.from());
        let amends = if is_counted_twice || mv.is_en_passant() { VALUES[role] } else { 0 };
        return blast(position, position.turn(), role, mv.to()) + amends;
    }
    position.captured(mv).map_or(0, value::<V>)
        + mv.promotion().map_or(0, |role| value::<V>(role) - value::<V>(Role::Pawn))
}

/// Whether the exchange that `mv` starts wins at least `threshold`.
#[inline(always)]
pub(super) fn at_least<V: Variant>(position: &Position<V>, mv: Move, threshold: Value) -> bool {
    if V::FORCED_CAPTURE {
        return true;
    }
    if mv.is_castle() || V::EXPLODES {
        return threshold <= gain(position, mv);
    }
    // `balance` is always for the side that captured last, less the threshold.
    let mut balance = gain(position, mv) - threshold;
    let mut at_stake = value::<V>(mv.promotion().unwrap_or(position.mover(mv).role()));
    if balance < 0 || balance >= at_stake {
        return balance >= 0;
    }
    let board = position.board();
    let us = position.turn();
    let to = mv.to();
    let mut occupied = board.occupied();
    if !V::DROPS || mv.dropped().is_none() {
        occupied ^= mv.from().bit();
    }
    if mv.is_en_passant() {
        occupied ^= mv.passed_pawn().bit();
    }
    let pinned_away = position.pinned() & !attacks::line(board.pieces(us, Role::King).lowest(), to);
    let mut attackers = (board.attackers(us, to, occupied) | board.attackers(!us, to, occupied)) & !pinned_away;
    let mut side = !us;
    loop {
        attackers &= occupied;
        let own = attackers & board.side(side);
        let Some((role, attacker)) = least_valuable(position, own) else { break };
        if role == Role::King && attackers.meets(board.side(!side)) {
            break;
        }
        // The 1 gives a tie to the side that began.
        balance = at_stake - balance - 1;
        at_stake = value::<V>(role);
        side = !side;
        if balance >= at_stake {
            break;
        }
        occupied ^= attacker;
        // X-rays: sliders behind the man that has left.
        if matches!(role, Role::Pawn | Role::Bishop | Role::Queen) {
            attackers |= attacks::bishop(to, occupied) & board.diagonal_sliders();
        }
        if matches!(role, Role::Rook | Role::Queen) {
            attackers |= attacks::rook(to, occupied) & board.straight_sliders();
        }
    }
    side != us
}

#[inline(always)]
fn least_valuable<V: Variant>(position: &Position<V>, men: Bitboard) -> Option<(Role, Bitboard)> {
    if men.is_empty() {
        return None;
    }
    let role = Role::ALL.into_iter().find(
        #[inline(always)]
        |&role| men.meets(position.board().role(role)),
    )?;
    Some((role, (men & position.board().role(role)).lowest().bit()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Chess;

    #[test]
    fn an_exchange_wins_exactly_its_value() {
        for (fen, text, value) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "d1d5", 100),
            ("4k3/8/2p5/3p4/8/8/8/3RK3 w", "d1d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("4k3/8/2p5/3n4/8/4N3/8/3RK3 w", "e3d5", 100),
            ("4k3/8/2p5/8/8/4N3/8/3RK3 w", "e3d5", -200),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
            ("7r/P7/7k/8/8/8/8/4K3 w", "a7a8q", -100),
        ] {
            let position = Chess::from_fen(fen).unwrap();
            let mv = position.parse_move(text).unwrap();
            assert!(at_least(&position, mv, value) && !at_least(&position, mv, value + 1), "{fen} {text}");
        }
    }
}
