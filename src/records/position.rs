//! A chess position whose variant is known only at run time, so that what uses it is compiled once.

use crate::chess::explain::{Attempt, Illegal, Man};
use crate::chess::san::{Candidates, San};
use crate::chess::{Board, Move, MoveList, Piece, Position, Role, Square, Variant};
use crate::game::{Game, MoveError, Outcome, Side};

/// Any [`Position`]. A method without a comment is the one of that name in [`Position`] or [`Game`].
pub trait AnyPosition {
    /// Whether it is standard chess or Chess960.
    fn is_standard(&self) -> bool;
    /// The plies that count for the fifty-move rule. With drops no move is progress for good, so there none count.
    fn quiet_plies(&self) -> u32;
    /// How many of `piece` wait to be dropped.
    fn in_pocket(&self, piece: Piece) -> u8;

    fn board(&self) -> &Board;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    fn man(&self, square: Square) -> Man;
    fn turn(&self) -> Side;
    fn key(&self) -> u64;
    fn is_check(&self) -> bool;
    fn en_passant(&self) -> Option<Square>;
    fn move_number(&self) -> u32;
    fn reversible_plies(&self) -> usize;
    fn can_win(&self, side: Side) -> bool;
    fn result(&self) -> Outcome;
    fn fen(&self) -> String;

    fn legal_moves(&self) -> MoveList;
    fn count_moves(&self) -> usize;
    fn mover(&self, mv: Move) -> Piece;
    fn captured(&self, mv: Move) -> Option<Role>;
    fn after(&self, mv: Move) -> Box<dyn AnyPosition>;

    fn move_text(&self, mv: Move) -> String;
    fn notation(&self, mv: Move) -> String;
    fn parse_move(&self, text: &str) -> Result<Move, MoveError>;
    fn candidates(&self, san: San) -> Candidates;
    fn read_attempt(&self, text: &str) -> Option<Attempt>;
    fn try_move(&self, attempt: Attempt) -> Result<Move, Illegal>;
}

/// Implements methods by those of the same name in `$owner`.
macro_rules! forward {
    ($($owner:ident::$name:ident($($argument:ident: $kind:ty),*) -> $output:ty;)*) => {
        $(fn $name(&self, $($argument: $kind),*) -> $output {
            $owner::$name(self, $($argument),*)
        })*
    };
}

impl<V: Variant> AnyPosition for Position<V> {
    fn is_standard(&self) -> bool {
        V::IS_STANDARD
    }

    fn quiet_plies(&self) -> u32 {
        if V::DROPS { 0 } else { self.halfmove_clock() }
    }

    fn in_pocket(&self, piece: Piece) -> u8 {
        self.variant().in_pocket(piece.side(), piece.role())
    }

    fn after(&self, mv: Move) -> Box<dyn AnyPosition> {
        Box::new(Game::after(self, mv))
    }

    forward! {
        Position::board() -> &Board;
        Position::piece_at(square: Square) -> Option<Piece>;
        Position::man(square: Square) -> Man;
        Position::is_check() -> bool;
        Position::en_passant() -> Option<Square>;
        Position::move_number() -> u32;
        Position::mover(mv: Move) -> Piece;
        Position::captured(mv: Move) -> Option<Role>;
        Position::candidates(san: San) -> Candidates;
        Position::read_attempt(text: &str) -> Option<Attempt>;
        Position::try_move(attempt: Attempt) -> Result<Move, Illegal>;
        Game::turn() -> Side;
        Game::key() -> u64;
        Game::reversible_plies() -> usize;
        Game::can_win(side: Side) -> bool;
        Game::result() -> Outcome;
        Game::fen() -> String;
        Game::legal_moves() -> MoveList;
        Game::count_moves() -> usize;
        Game::move_text(mv: Move) -> String;
        Game::notation(mv: Move) -> String;
        Game::parse_move(text: &str) -> Result<Move, MoveError>;
    }
}
