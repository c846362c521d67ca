//! What each variant changes. It is all resolved at compile time, so standard chess pays for none of it.

mod antichess;
mod atomic;
mod crazyhouse;
mod horde;
mod king_of_the_hill;
mod racing_kings;
mod standard;
mod three_check;

use std::fmt::Debug;

pub use antichess::{Antichess, Giveaway, Losing, Suicide};
pub use atomic::Atomic;
pub use crazyhouse::Crazyhouse;
pub use horde::Horde;
pub use king_of_the_hill::KingOfTheHill;
pub use racing_kings::RacingKings;
pub use standard::Standard;
pub use three_check::ThreeCheck;

use super::{Bitboard, Board, Move, Position, Role};
use crate::game::messages::Text;
use crate::game::{Ending, FenError, Outcome, Side};

/// The parts of a FEN that only some variants have.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub pockets: Option<[[u8; 6]; 2]>,
    pub promoted: Bitboard,
    pub checks_left: Option<[u8; 2]>,
}

impl Extras {
    /// Refuses what belongs to another variant. A mark of promotion is harmless anywhere.
    fn allow_only(&self, pockets: bool, checks: bool) -> Result<(), FenError> {
        if !pockets && self.pockets.is_some() {
            Err(FenError::of(Text::StrayPocket, &[]))
        } else if !checks && self.checks_left.is_some() {
            Err(FenError::of(Text::StrayChecks, &[]))
        } else {
            Ok(())
        }
    }
}

/// How a variant is won, beside mate.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinCondition {
    Mate,
    Checks,
    Hill,
    Race,
    Blast,
    Loss,
}

/// A variant's rules, with standard chess as the default. A value is what the variant keeps beside the board.
///
/// Only `ID` and `START` are stable; the trait is not meant to be implemented outside this crate.
pub trait Variant: Copy + Default + Debug + Eq + Send + Sync + 'static {
    /// The name under `UCI_Variant`.
    const ID: &'static str;
    /// The FEN of the start position.
    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    const IS_STANDARD: bool = false;
    #[doc(hidden)]
    const WIN_CONDITION: WinCondition = WinCondition::Mate;
    const CASTLES: bool = true;
    /// A stalemate goes to the side with fewer men.
    const IS_STALEMATE_BY_COUNT: bool = false;
    /// Captured men go into a pocket.
    const DROPS: bool = false;
    /// A capture blows up the men around it.
    const EXPLODES: bool = false;
    /// A side that can capture must.
    const FORCED_CAPTURE: bool = false;
    /// White's pawns may stand on the first rank, and step two from there.
    const PAWNS_ON_FIRST_RANK: bool = false;
    /// Whether each generated move needs [`Variant::allows`].
    const SCREENS_MOVES: bool = false;
    const PROMOTIONS: &'static [Role] = &[Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

    /// Whether `side` always has one king, which the generator keeps out of check.
    #[inline(always)]
    fn guards_king(_side: Side) -> bool {
        true
    }

    /// The men that give check to `side`.
    #[inline(always)]
    fn checkers(board: &Board, side: Side) -> Bitboard {
        board.king(side).map_or(Bitboard::EMPTY, |king| board.attackers(!side, king, board.occupied()))
    }

    /// Whether a generated move is legal, where [`Variant::SCREENS_MOVES`].
    fn allows(_position: &Position<Self>, _mv: Move) -> bool {
        true
    }

    /// Whether some clients allow this castling and others forfeit for it. The engine accepts it, but never plays it.
    #[doc(hidden)]
    fn is_disputed(_position: &Position<Self>, _castling: Move) -> bool {
        false
    }

    /// The result where a rule of the variant has ended the game.
    #[inline(always)]
    fn early_end(_position: &Position<Self>) -> Option<Outcome> {
        None
    }

    /// The result where the mover has no move.
    #[inline(always)]
    fn without_moves(position: &Position<Self>) -> Outcome {
        if position.is_check() {
            Outcome::win(!position.turn, Ending::Checkmate)
        } else {
            Outcome::draw(Ending::Stalemate)
        }
    }

    /// False only where the material rules out every win by `side`.
    #[inline(always)]
    fn can_win(_position: &Position<Self>, _side: Side) -> bool {
        true
    }

    /// Refuses men that cannot stand so in this variant.
    fn check_men(board: &Board, _turn: Side) -> Result<(), FenError> {
        Side::BOTH.into_iter().try_for_each(|side| check_kings(board, side, 1))
    }

    #[doc(hidden)]
    fn from_extras(extras: &Extras) -> Result<Self, FenError> {
        extras.allow_only(false, false).map(|()| Self::default())
    }

    #[doc(hidden)]
    #[inline(always)]
    fn extras(&self) -> Extras {
        Extras::default()
    }

    /// A hash of this value.
    #[inline(always)]
    fn key(&self) -> u64 {
        0
    }

    /// How many men of this role `side` may drop.
    #[inline(always)]
    fn in_pocket(&self, _side: Side, _role: Role) -> u8 {
        0
    }

    /// Updates the value before a move is made.
    #[inline(always)]
    fn note_move(&mut self, _mover: Side, _mv: Move, _captured: Option<Role>) {}

    /// Updates the value after a move that gives check.
    #[inline(always)]
    fn note_check(&mut self, _giver: Side) {}
}

fn check_kings(board: &Board, side: Side, wanted: u32) -> Result<(), FenError> {
    match board.pieces(side, Role::King).len() {
        count if count == wanted => Ok(()),
        0 => Err(FenError::of(Text::NoKing, &[&side])),
        count => {
            Err(FenError::of(Text::WrongKings, &[&side, &count, &if count > 1 { "kings" } else { "king" }, &wanted]))
        }
    }
}

/// Work that is generic over the variant, for [`visit`].
#[doc(hidden)]
pub trait Visitor {
    type Output;

    fn visit<V: Variant>(self) -> Self::Output;
}

/// Runs `visitor` for the variant with this id. `chess960` is standard chess.
#[doc(hidden)]
pub fn visit<T: Visitor>(id: &str, visitor: T) -> Option<T::Output> {
    Some(match id {
        Standard::ID | "chess960" => visitor.visit::<Standard>(),
        ThreeCheck::ID => visitor.visit::<ThreeCheck>(),
        KingOfTheHill::ID => visitor.visit::<KingOfTheHill>(),
        RacingKings::ID => visitor.visit::<RacingKings>(),
        Horde::ID => visitor.visit::<Horde>(),
        Atomic::ID => visitor.visit::<Atomic>(),
        Antichess::ID => visitor.visit::<Antichess>(),
        Giveaway::ID => visitor.visit::<Giveaway>(),
        Suicide::ID => visitor.visit::<Suicide>(),
        Crazyhouse::ID => visitor.visit::<Crazyhouse>(),
        _ => return None,
    })
}

/// Whether `id` names chess or a variant.
#[doc(hidden)]
pub fn has_id(id: &str) -> bool {
    struct Nothing;
    impl Visitor for Nothing {
        type Output = ();
        fn visit<V: Variant>(self) {}
    }
    visit(id, Nothing).is_some()
}
