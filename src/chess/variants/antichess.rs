//! Antichess, giveaway and suicide: captures are forced, and losing every man wins.

use std::cmp::Ordering;

use super::{Standard, Variant, WinCondition};
use crate::chess::{Bitboard, Board, Move, Position, Role};
use crate::game::messages::Text;
use crate::game::{Ending, FenError, Outcome, Side};

/// The three differ only in castling, and in whether a stalemate goes to the side with fewer men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losing<const CASTLES: bool, const FEWER_MEN_WIN: bool>;

/// Captures are forced, and losing every man or being stalemated wins. There is no castling.
pub type Antichess = Losing<false, false>;
/// Antichess with castling.
pub type Giveaway = Losing<true, false>;
/// Giveaway in which a stalemate goes to the side with fewer men.
pub type Suicide = Losing<true, true>;

impl<const CASTLES: bool, const FEWER_MEN_WIN: bool> Variant for Losing<CASTLES, FEWER_MEN_WIN> {
    const ID: &'static str = match (CASTLES, FEWER_MEN_WIN) {
        (_, true) => "suicide",
        (true, _) => "giveaway",
        _ => "antichess",
    };
    const START: &'static str =
        if CASTLES { Standard::START } else { "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1" };
    const CASTLES: bool = CASTLES;
    const IS_STALEMATE_BY_COUNT: bool = FEWER_MEN_WIN;
    const WIN_CONDITION: WinCondition = WinCondition::Loss;
    const FORCED_CAPTURE: bool = true;
    const PROMOTIONS: &'static [Role] = &[Role::Rook, Role::King, Role::Knight, Role::Bishop, Role::Queen];

    #[inline(always)]
    fn guards_king(_side: Side) -> bool {
        false
    }

    #[inline(always)]
    fn checkers(_board: &Board, _side: Side) -> Bitboard {
        Bitboard::EMPTY
    }

    #[inline(always)]
    fn early_end(position: &Position<Self>) -> Option<Outcome> {
        let winner = [position.turn, !position.turn].into_iter().find(|&side| position.board.side(side).is_empty())?;
        Some(Outcome::win(winner, Ending::Rule("the loss of all men")))
    }

    fn is_disputed(_position: &Position<Self>, _castling: Move) -> bool {
        FEWER_MEN_WIN
    }

    #[inline(always)]
    fn without_moves(position: &Position<Self>) -> Outcome {
        let us = position.turn;
        match position.board.side(us).len().cmp(&position.board.side(!us).len()) {
            Ordering::Equal if FEWER_MEN_WIN => Outcome::draw(Ending::Stalemate),
            Ordering::Greater if FEWER_MEN_WIN => Outcome::win(!us, Ending::Stalemate),
            _ => Outcome::win(us, Ending::Stalemate),
        }
    }

    #[inline(always)]
    fn can_win(position: &Position<Self>, side: Side) -> bool {
        let board = &position.board;
        let ours = board.side(side);
        let theirs = board.side(!side);
        if ours.is_empty() || theirs.is_empty() {
            ours.is_empty()
        } else if board.occupied() == board.role(Role::Bishop) {
            [Bitboard::DARK, !Bitboard::DARK].into_iter().all(|colour| !ours.meets(colour) || theirs.meets(colour))
        } else if board.occupied() == board.role(Role::Knight) && board.occupied().len() == 2 {
            // Knights change colour with every move, so only one of the two can ever capture.
            let are_on_one_colour = ours.meets(Bitboard::DARK) == theirs.meets(Bitboard::DARK);
            (position.turn == side) == are_on_one_colour
        } else {
            true
        }
    }

    fn check_men(board: &Board, _turn: Side) -> Result<(), FenError> {
        if board.occupied().is_empty() { Err(FenError::of(Text::EmptyBoard, &[])) } else { Ok(()) }
    }
}
