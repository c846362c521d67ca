//! The rules of Ko No.

use arrayvec::ArrayVec;

use super::{COUNTER_LIMIT, FEWEST_PIECES, Geometry, KoNo};
use crate::boards::kit::*;

impl<S: Size<Geometry>> KoNo<S> {
    /// What the mover takes by a step.
    #[inline(always)]
    pub(super) fn victims(&self, mv: Move) -> Bitboard {
        let Geometry { grid, first_file, first_rank, .. } = self.size.geometry();
        let own = mv.applied_to(self.board.own);
        let enemy = self.board.enemy;
        let taken_along = |line: Bitboard, direction: Direction| {
            let pair = own & line;
            let ends = direction.ahead(pair & direction.ahead(pair)) | direction.behind(pair & direction.behind(pair));
            if count((own | enemy) & line) == 3 { enemy & ends } else { 0 }
        };
        let to = first(mv.to());
        let file = to % grid.files;
        let [up, right, ..] = grid.straight;
        taken_along(first_file << file, up) | taken_along(first_rank << (to - file), right)
    }
}

impl<S: Size<Geometry>> Game for KoNo<S> {
    type Move = Move;
    /// One step at most for each of the 40 pairs of neighbours.
    type Moves = ArrayVec<Move, 40>;

    fn start() -> Self {
        Self::start_on(S::FULL)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        Ok(KoNo { board: Board::from_fen(self.grid(), text)?, ..*self })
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
            let empty = self.board.empty(self.grid());
            for_each_step(&self.grid().straight, self.board.own, empty, |from, to| out.add(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.board.fewer() < FEWEST_PIECES {
            return 0;
        }
        count_steps(&self.grid().straight, self.board.own, self.board.empty(self.grid())) as usize
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        KoNo { board: self.board.after_taking(mv, self.victims(mv)), ..*self }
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
