//! The rules of Hexxagon.

use arrayvec::ArrayVec;

use super::{CELLS_58, COUNTER_LIMIT, Hexxagon};
use crate::boards::kit::*;

impl Hexxagon {
    /// One slanted rank of the drawing, with the names of its ends.
    fn drawn_rank(&self, rank: u8) -> String {
        let radius = self.grid().ranks / 2;
        let low = rank.saturating_sub(radius);
        let high = (rank + radius).min(2 * radius);
        let mut cells = String::new();
        for file in low..=high {
            let cell = self.grid().point((file, rank));
            cells.push(' ');
            cells.push(cell.map_or('#', |cell| drawing::symbol(&self.board.letters(), cell)));
        }
        let margin = " ".repeat(rank.abs_diff(radius).into());
        let name = |file: u8| format!("{}{}", char::from(b'a' + file), rank + 1);
        format!("{margin}{cells}{margin}    {} to {}\n", name(low), name(high))
    }
}

impl Game for Hexxagon {
    type Move = Move;
    /// A clone onto each cell, and one jump at most for each pair of cells two apart.
    type Moves = ArrayVec<Move, { 61 + 61 * 12 / 2 }>;

    fn start() -> Self {
        Self::start_on(&CELLS_58)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        Ok(Hexxagon { board: Board::from_fen(self.grid(), text)?, ..*self })
    }

    fn fen(&self) -> String {
        self.board.fen(self.grid())
    }

    fn drawing(&self) -> String {
        (0..self.grid().ranks).rev().map(|rank| self.drawn_rank(rank)).collect()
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
        for to in points(self.board.empty(self.grid())) {
            if self.near(to) & self.board.own != 0 {
                out.add(Move::place(to));
            }
            for from in points(self.far(to) & self.board.own) {
                out.add(Move::step(from, to));
            }
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let Board { own, enemy, .. } = self.board;
        let turned = self.near(first(mv.to())) & enemy;
        Hexxagon { board: self.board.next(mv.applied_to(own) | turned, enemy ^ turned, mv.from() == 0), ..*self }
    }

    /// The empty cells go to the side that can still move.
    fn result(&self) -> Outcome {
        let own = count(self.board.own);
        self.board.by_count(own, count(self.grid().points) - own, Ending::Rule("the count of cells"))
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
