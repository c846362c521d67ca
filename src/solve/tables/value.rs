//! A position's value as one number, of which the side to move prefers the higher.

use crate::solve::Proved;

/// A final lead; or 0 for a draw, and a win or a loss that is nearer to `±WON` the sooner it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableValue(pub i16);

impl TableValue {
    const WON: i16 = 16_000;
    pub const DRAW: TableValue = TableValue(0);
    /// No legal position has this number.
    pub const VOID: TableValue = TableValue(i16::MIN);

    #[inline(always)]
    pub fn finished(score: i16, is_scored: bool) -> TableValue {
        TableValue(if is_scored { score } else { score.signum() * TableValue::WON })
    }

    /// The value of a win, loss or draw whose distance is known.
    #[inline]
    pub fn of(proved: Proved) -> Option<TableValue> {
        let score = proved.score()?;
        let plies = if score == 0 { 0 } else { i16::try_from(proved.plies()?).ok()? };
        (plies < TableValue::WON).then(|| TableValue(score * (TableValue::WON - plies)))
    }

    /// The distance of a win or a loss.
    #[inline(always)]
    pub fn plies(self) -> Option<u16> {
        let size = self.0.unsigned_abs();
        let won = TableValue::WON as u16;
        (1..=won).contains(&size).then(|| won - size)
    }

    /// What a move to a position of this value is worth. In a game of wins and losses nothing is `banked`.
    #[inline(always)]
    pub fn before(self, banked: i16, keeps_turn: bool, is_scored: bool) -> TableValue {
        // The longest distance stays a win, and so is never taken for a draw.
        let step = if self.0.unsigned_abs() > 1 { self.0.signum() } else { 0 };
        let value = if is_scored { self.0 + banked } else { self.0 - step };
        TableValue(if keeps_turn { value } else { -value })
    }

    #[inline(always)]
    pub fn proved(self, is_scored: bool) -> Proved {
        match self.plies() {
            Some(plies) if !is_scored => Proved::after_plies(self.0.signum(), plies),
            _ => Proved::exactly(self.0),
        }
    }
}
