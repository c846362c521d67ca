//! King of the hill: a king that reaches the centre wins.

use super::{Variant, WinCondition};
use crate::chess::{Bitboard, Position, Role};
use crate::game::{Ending, Outcome};

/// A king that reaches one of the four centre squares wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KingOfTheHill;

impl KingOfTheHill {
    pub(crate) const HILL: Bitboard = Bitboard(0x0000_0018_1800_0000);
}

impl Variant for KingOfTheHill {
    const ID: &'static str = "kingofthehill";
    const WIN_CONDITION: WinCondition = WinCondition::Hill;

    #[inline(always)]
    fn early_end(position: &Position<Self>) -> Option<Outcome> {
        let king = (position.board.role(Role::King) & Self::HILL).first()?;
        Some(Outcome::win(position.piece_at(king)?.side(), Ending::Rule("the king on the hill")))
    }
}
