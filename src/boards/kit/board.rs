//! What nearly every position holds: each side's pieces, whose turn it is, and the no-progress counter.

use super::fields::Fields;
use super::moves::Move;
use super::{Bitboard, Direction, Grid, count, spread};
use crate::game::messages::Text;
use crate::game::score::Value;
use crate::game::{Ending, FenError, MoveCounter, Outcome, Side};
use crate::support::zobrist::mix;

pub const NO_MOVE: Ending = Ending::Rule("blockade");
pub const TOO_FEW_PIECES: Ending = Ending::Rule("loss of pieces");

/// This many plies before its limit, the counter starts to tell positions apart in the search's table.
const COUNTER_HORIZON: u16 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The pieces of the side to move.
    pub own: Bitboard,
    pub enemy: Bitboard,
    pub turn: Side,
    /// Plies since the last progress; always 0 in a game without such a rule.
    pub counter: u16,
}

impl Board {
    #[inline(always)]
    pub const fn new(white: Bitboard, black: Bitboard, turn: Side) -> Board {
        match turn {
            Side::White => Board { own: white, enemy: black, turn, counter: 0 },
            Side::Black => Board { own: black, enemy: white, turn, counter: 0 },
        }
    }

    /// The start of a game in which each side fills the `ranks` ranks nearest to it.
    pub const fn facing(grid: &Grid, ranks: u8) -> Board {
        Board::new(grid.rows(0, ranks - 1), grid.rows(grid.ranks - ranks, grid.ranks - 1), Side::White)
    }

    /// Reads the board and the side to move.
    pub fn read(grid: &Grid, fields: &mut Fields<'_>) -> Result<Board, FenError> {
        let [white, black] = fields.pieces(grid, ['w', 'b'])?;
        Ok(Board::new(white, black, fields.side()?))
    }

    /// Reads a whole FEN of board, side to move and counter.
    pub fn from_fen(grid: &Grid, text: &str) -> Result<Board, FenError> {
        let mut fields = Fields::new(text);
        Board::read(grid, &mut fields)?.with_counter(fields)
    }

    /// Reads the last field.
    pub fn with_counter(self, fields: Fields<'_>) -> Result<Board, FenError> {
        Ok(Board { counter: fields.counter()?, ..self })
    }

    /// Refuses a board on which a side has more than `most` pieces.
    pub fn limited_to(self, most: i32) -> Result<Board, FenError> {
        let check = |side| at_most(side, count(self.of(side)), most, "on the board");
        Side::BOTH.into_iter().try_for_each(check).map(|()| self)
    }

    /// Reads a whole FEN of board, side to move, both hands and counter. A side has `set` pieces at most.
    pub fn from_fen_with_hands(grid: &Grid, text: &str, set: u8) -> Result<(Board, [u8; 2]), FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(grid, &mut fields)?;
        let hands = [fields.number("White's hand", set)?, fields.number("Black's hand", set)?];
        for side in Side::BOTH {
            at_most(side, count(board.of(side)) + i32::from(hands[side]), set.into(), "on the board and in hand")?;
        }
        Ok((board.with_counter(fields)?, hands))
    }

    /// The FEN with a number for each side before the counter.
    pub fn fen_with_hands(&self, grid: &Grid, [white, black]: [u8; 2]) -> String {
        format!("{} {white} {black} {}", self.text(grid), self.counter)
    }

    /// The board and the side to move.
    pub fn text(&self, grid: &Grid) -> String {
        format!("{} {}", grid.board_text(&self.letters()), self.turn.letter())
    }

    /// The FEN that [`Board::from_fen`] reads.
    pub fn fen(&self, grid: &Grid) -> String {
        format!("{} {}", self.text(grid), self.counter)
    }

    pub fn letters(&self) -> [(char, Bitboard); 2] {
        Side::BOTH.map(|side| (side.letter(), self.of(side)))
    }

    #[inline(always)]
    pub fn of(&self, side: Side) -> Bitboard {
        if side == self.turn { self.own } else { self.enemy }
    }

    #[inline(always)]
    pub fn empty(&self, grid: &Grid) -> Bitboard {
        grid.points & !(self.own | self.enemy)
    }

    /// A hash of the pieces and the turn, and of whatever else a game packs into `state`.
    #[inline(always)]
    pub fn key(&self, state: u64) -> u64 {
        let state = (2 * state + self.turn.index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(self.own.wrapping_add(mix(self.enemy.wrapping_add(state))))
    }

    /// The board after a move that leaves the mover with `own` and the other side, now to move, with `enemy`.
    #[inline(always)]
    pub fn next(&self, own: Bitboard, enemy: Bitboard, is_progress: bool) -> Board {
        let counter = if is_progress { 0 } else { self.counter.saturating_add(1) };
        Board { own: enemy, enemy: own, turn: !self.turn, counter }
    }

    /// The board after a move that takes `victims` off it, in a game where only that is progress.
    #[inline(always)]
    pub fn after_taking(&self, mv: Move, victims: Bitboard) -> Board {
        self.next(mv.applied_to(self.own), self.enemy & !victims, victims != 0)
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn flipped(&self) -> Board {
        Board { own: self.enemy, enemy: self.own, turn: !self.turn, ..*self }
    }

    /// The same pieces with `side` to move.
    #[inline(always)]
    pub fn seen_by(&self, side: Side) -> Board {
        if side == self.turn { *self } else { self.flipped() }
    }

    /// The result where the side to move is blocked, or a side is down to fewer than `fewest` pieces.
    #[inline]
    pub fn loss(&self, fewest: i32) -> Outcome {
        self.loss_with(count(self.own), count(self.enemy), fewest)
    }

    /// Like [`Board::loss`], for a game that also has pieces off the board.
    #[inline]
    pub fn loss_with(&self, own: i32, enemy: i32, fewest: i32) -> Outcome {
        match (own < fewest, enemy < fewest) {
            (true, _) => Outcome::win(!self.turn, TOO_FEW_PIECES),
            (false, true) => Outcome::win(self.turn, TOO_FEW_PIECES),
            (false, false) => Outcome::win(!self.turn, NO_MOVE),
        }
    }

    /// The result of counting `own` for the side to move against `enemy`.
    #[inline]
    pub fn by_count(&self, own: i32, enemy: i32, ending: Ending) -> Outcome {
        let (white, black) = self.turn.pick((own, enemy), (enemy, own));
        Outcome::by_count(white.unsigned_abs(), black.unsigned_abs(), ending)
    }

    /// The draw on the third occurrence of a position, or when the counter reaches `limit`.
    #[inline(always)]
    pub fn draw(&self, repeats: u32, limit: u16) -> Option<Outcome> {
        if repeats >= 2 {
            Some(Outcome::draw(Ending::Repetition))
        } else {
            (self.counter >= limit).then_some(Outcome::draw(Ending::NoProgress))
        }
    }

    pub fn move_counter(&self, limit: u16) -> Option<MoveCounter> {
        Some(MoveCounter { plies: self.counter.into(), limit: limit.into() })
    }

    /// The counter once it is near `limit`, for [`crate::boards::search::Strategy::extra_key`].
    #[inline(always)]
    pub fn urgency(&self, limit: u16) -> u64 {
        u64::from(self.counter.saturating_sub(limit.saturating_sub(COUNTER_HORIZON)))
    }

    /// The mover's lead in pieces.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        count(self.own) - count(self.enemy)
    }

    /// The number of pieces of the side that has fewer.
    #[inline(always)]
    pub fn fewer(&self) -> i32 {
        count(self.own).min(count(self.enemy))
    }

    /// The lead in pieces, worth more as the board empties: the side that is ahead should trade.
    #[inline(always)]
    pub fn material_with_trades(&self) -> Value {
        self.lead() * (100 + 300 / (count(self.own | self.enemy) + 2))
    }

    /// Shrinks a value as the counter nears `limit`, so that the better side seeks progress.
    #[inline(always)]
    pub fn faded(&self, value: Value, limit: u16) -> Value {
        let limit = Value::from(limit);
        value * (3 * limit / 2 - Value::from(self.counter).min(limit)) / (3 * limit / 2)
    }

    /// Rewards the side with more pieces for bringing them within a few steps of the other's.
    #[inline(always)]
    pub fn pursuit(&self, directions: &[Direction]) -> Value {
        let lead = self.lead().signum();
        if lead == 0 {
            return 0;
        }
        let (hunters, mut near) = if lead > 0 { (self.own, self.enemy) } else { (self.enemy, self.own) };
        let mut closeness = 0;
        near |= spread(directions, near);
        for _ in 0..3 {
            near |= spread(directions, near);
            closeness += count(hunters & near);
        }
        lead * closeness
    }
}

/// Refuses a side that has more than `most` pieces.
fn at_most(side: Side, pieces: i32, most: i32, place: &str) -> Result<(), FenError> {
    if pieces <= most { Ok(()) } else { Err(FenError::of(Text::TooManyPieces, &[&side, &pieces, &place, &most])) }
}
