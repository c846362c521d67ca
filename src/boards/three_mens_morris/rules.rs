//! The rules of three men's morris.

use arrayvec::ArrayVec;

use super::{COUNTER_LIMIT, GRID, ThreeMensMorris, is_line};
use crate::boards::kit::*;

const PIECES: u8 = 3;

impl Game for ThreeMensMorris {
    type Move = Move;
    /// One step at most for each of the 12 pairs of neighbours.
    type Moves = ArrayVec<Move, 12>;

    fn start() -> Self {
        ThreeMensMorris { board: Board::new(0, 0, Side::White), hands: [PIECES; 2] }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen_with_hands(&GRID, text, PIECES).map(|(board, hands)| ThreeMensMorris { board, hands })
    }

    fn fen(&self) -> String {
        self.board.fen_with_hands(&GRID, self.hands)
    }

    fn drawing(&self) -> String {
        drawing::lined(&GRID, &self.board.letters(), &|point| spread(&GRID.straight, point))
            + &drawing::tally("In hand", self.hands)
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(u16::from_le_bytes(self.hands).into())
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        let empty = self.board.empty(&GRID);
        if is_line(self.board.own) || is_line(self.board.enemy) {
            return;
        }
        if self.hands[self.board.turn] > 0 {
            out.add_all(points(empty).map(Move::place));
        } else {
            for_each_step(&GRID.straight, self.board.own, empty, |from, to| out.add(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let is_placement = mv.from() == 0;
        let mut hands = self.hands;
        hands[self.board.turn] -= u8::from(is_placement);
        ThreeMensMorris { board: self.board.next(mv.applied_to(self.board.own), self.board.enemy, is_placement), hands }
    }

    fn result(&self) -> Outcome {
        let turn = self.board.turn;
        for side in [!turn, turn] {
            if is_line(self.board.of(side)) {
                return Outcome::win(side, Ending::Rule("three in a line"));
            }
        }
        Outcome::win(!turn, NO_MOVE)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(&GRID)
    }
}
