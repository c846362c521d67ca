//! The rules of Five Path and Five Field Kono.

use arrayvec::ArrayVec;

use super::{COUNTER_LIMIT, FivePath, GRID, HOMES};
use crate::boards::kit::*;

impl<const KONO: bool> FivePath<KONO> {
    #[inline(always)]
    fn has_won(&self, side: Side) -> bool {
        let goal = HOMES[!side];
        goal & self.board.empty(&GRID) == 0 && count(goal & self.board.of(side)) >= Self::ARRIVALS_NEEDED
    }
}

impl<const KONO: bool> Game for FivePath<KONO> {
    type Move = Move;
    /// One step at most for each of the 52 pairs of neighbours.
    type Moves = ArrayVec<Move, 52>;

    fn start() -> Self {
        FivePath { board: Board::new(HOMES[0], HOMES[1], Side::White) }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Ok(FivePath { board: Board::from_fen(&GRID, text)? })
    }

    fn fen(&self) -> String {
        self.board.fen(&GRID)
    }

    fn drawing(&self) -> String {
        drawing::plain(&GRID, &self.board.letters())
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(0)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        if !self.is_over() {
            let empty = self.board.empty(&GRID);
            for_each_step(Self::WAYS, self.board.own, empty, |from, to| out.add(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let is_won = self.has_won(Side::White) || self.has_won(Side::Black);
        if is_won { 0 } else { count_steps(Self::WAYS, self.board.own, self.board.empty(&GRID)) as usize }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        FivePath { board: self.board.after_taking(mv, 0) }
    }

    fn result(&self) -> Outcome {
        for side in [!self.board.turn, self.board.turn] {
            if self.has_won(side) {
                return Outcome::win(side, Ending::Rule("a full goal"));
            }
        }
        Outcome::draw(NO_MOVE)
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
