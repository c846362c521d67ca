//! The rules of Petteia.

use arrayvec::ArrayVec;

use super::{COUNTER_LIMIT, FEWEST_PIECES, Geometry, Petteia};
use crate::boards::kit::*;

impl<S: Size<Geometry>> Petteia<S> {
    #[inline(always)]
    pub(super) fn victims(&self, mv: Move) -> Bitboard {
        let Geometry { grid, corners, .. } = self.size.geometry();
        let touched = spread(&grid.straight, mv.to()) & self.board.enemy;
        if touched == 0 {
            return 0;
        }
        let own = mv.applied_to(self.board.own);
        let cornered = touched & corners & !spread(&grid.straight, grid.points & !own);
        cornered | enclosed(&grid.straight, mv.to(), self.board.enemy, own)
    }
}

impl<S: Size<Geometry>> Game for Petteia<S> {
    type Move = Move;
    type Moves = ArrayVec<Move, MAX_SLIDES>;

    fn start() -> Self {
        Self::start_on(S::FULL)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        Ok(Petteia { board: Board::from_fen(self.grid(), text)?, ..*self })
    }

    fn fen(&self) -> String {
        self.board.fen(self.grid())
    }

    fn drawing(&self) -> String {
        drawing::plain(self.grid(), &self.board.letters())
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
        if self.board.fewer() >= FEWEST_PIECES {
            let lines = &self.grid().straight;
            let empty = self.board.empty(self.grid());
            for_each_slide(lines, self.board.own, empty, empty, |from, to| out.add(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.board.fewer() < FEWEST_PIECES {
            return 0;
        }
        let (slides, _) = count_slides(&self.grid().straight, self.board.own, self.board.empty(self.grid()));
        slides as usize
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        Petteia { board: self.board.after_taking(mv, self.victims(mv)), ..*self }
    }

    fn result(&self) -> Outcome {
        self.board.loss(FEWEST_PIECES)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(self.grid())
    }
}
