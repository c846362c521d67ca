//! How a game ended.

use crate::game::Side;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    /// Fifty moves in chess, or the like counter of another game.
    NoProgress,
    /// A rule of the game's own, as a noun phrase: "three checks".
    Rule(&'static str),
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    /// The winner's lead in a game that is won on a count, else 0.
    pub margin: u8,
    pub ending: Ending,
}

impl Outcome {
    #[inline(always)]
    pub const fn win(winner: Side, ending: Ending) -> Outcome {
        Outcome { winner: Some(winner), margin: 0, ending }
    }

    #[inline(always)]
    pub const fn draw(ending: Ending) -> Outcome {
        Outcome { winner: None, margin: 0, ending }
    }

    /// The larger count wins by the difference.
    pub fn by_count(white: u32, black: u32, ending: Ending) -> Outcome {
        let winner = (white != black).then_some(if white > black { Side::White } else { Side::Black });
        let margin = u8::try_from(white.abs_diff(black)).unwrap_or(u8::MAX);
        Outcome { winner, margin, ending }
    }

    /// The result as PGN writes it.
    pub fn score_text(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |side| side.pick("1-0", "0-1"))
    }
}
