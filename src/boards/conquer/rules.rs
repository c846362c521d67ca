//! The rules of Conquer.

use arrayvec::ArrayVec;

use super::{COUNTER_LIMIT, Conquer, Geometry};
use crate::boards::kit::*;

impl<S: Size<Geometry>> Conquer<S> {
    /// Whether the mover's pieces, with the regions that touch only them, are more than half of the board.
    #[inline(always)]
    pub(super) fn has_conquered(&self, board: Board) -> bool {
        let Geometry { grid, winning_area, .. } = self.size.geometry();
        let mut area = grid.points & !board.enemy;
        let mut flood = board.enemy;
        while count(area) >= *winning_area && flood != 0 {
            (_, flood) = count_slides(&grid.straight, flood, area & !board.own);
            area &= !flood;
        }
        board.own != 0 && count(area) >= *winning_area
    }

    #[inline(always)]
    pub(super) fn turned(&self, mv: Move) -> Bitboard {
        enclosed(&self.grid().straight, mv.to(), self.board.enemy, mv.applied_to(self.board.own))
    }
}

impl<S: Size<Geometry>> Game for Conquer<S> {
    type Move = Move;
    type Moves = ArrayVec<Move, { MAX_SLIDES + 1 }>;

    fn start() -> Self {
        Self::start_on(S::FULL)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(self.grid(), &mut fields)?;
        let passes = fields.number("the number of passes", 2)?;
        Ok(Conquer { board: board.with_counter(fields)?, passes, ..*self })
    }

    fn fen(&self) -> String {
        format!("{} {} {}", self.board.text(self.grid()), self.passes, self.board.counter)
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
        self.board.key(self.passes.into())
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        if !self.is_over() {
            let lines = &self.grid().straight;
            let empty = self.board.empty(self.grid());
            for_each_slide(lines, self.board.own, empty, empty, |from, to| out.add(Move::step(from, to)));
            out.add(Move::PASS);
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let (slides, _) = count_slides(&self.grid().straight, self.board.own, self.board.empty(self.grid()));
        if self.is_over() { 0 } else { slides as usize + 1 }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let turned = self.turned(mv);
        let board = self.board.next(mv.applied_to(self.board.own) | turned, self.board.enemy ^ turned, turned != 0);
        let passes = if mv == Move::PASS { self.passes + 1 } else { 0 };
        Conquer { board, passes, ..*self }
    }

    fn result(&self) -> Outcome {
        for board in [self.board, self.board.flipped()] {
            if self.has_conquered(board) {
                return Outcome::win(board.turn, Ending::Rule("holding most of the board"));
            }
        }
        Outcome::draw(Ending::Rule("two passes"))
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
