//! Three-check: the third check wins.

use super::{Extras, Variant, WinCondition};
use crate::chess::{Position, Role};
use crate::game::messages::Text;
use crate::game::{Ending, FenError, Outcome, Side};
use crate::support::zobrist;

/// The third check wins. A value holds the checks left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreeCheck {
    /// The checks that each side has yet to give.
    left: [u8; 2],
}

impl Default for ThreeCheck {
    fn default() -> ThreeCheck {
        ThreeCheck { left: [3, 3] }
    }
}

impl Variant for ThreeCheck {
    const ID: &'static str = "3check";
    const WIN_CONDITION: WinCondition = WinCondition::Checks;

    #[inline(always)]
    fn early_end(position: &Position<Self>) -> Option<Outcome> {
        let winner = Side::BOTH.into_iter().find(|&side| position.variant.left[side] == 0)?;
        Some(Outcome::win(winner, Ending::Rule("three checks")))
    }

    #[inline(always)]
    fn can_win(position: &Position<Self>, side: Side) -> bool {
        position.board.side(side).meets(!position.board.role(Role::King))
    }

    fn from_extras(extras: &Extras) -> Result<Self, FenError> {
        extras.allow_only(false, true)?;
        match extras.checks_left {
            Some([0, 0]) => Err(FenError::of(Text::SixChecks, &[])),
            left => Ok(left.map_or_else(ThreeCheck::default, |left| ThreeCheck { left })),
        }
    }

    #[inline(always)]
    fn extras(&self) -> Extras {
        Extras { checks_left: Some(self.left), ..Extras::default() }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        const KEYS: [u64; 16] = zobrist::keys(2);
        KEYS[usize::from(self.left[0] * 4 + self.left[1]) % 16]
    }

    #[inline(always)]
    fn note_check(&mut self, giver: Side) {
        self.left[giver] = self.left[giver].saturating_sub(1);
    }
}
