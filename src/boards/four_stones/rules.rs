//! The rules of Four Stones.

use arrayvec::ArrayVec;

use super::{COUNTER_LIMIT, FourStones, GRID, LINES, ON_BOARD, Shuttle};
use crate::boards::kit::*;

const RESERVE: u8 = 6;
/// Three trips there and back.
pub(super) const LOSING_STEPS: u8 = 6;

/// The piece that a move jumps over, if any.
#[inline(always)]
pub(super) fn victim(mv: Move) -> Bitboard {
    let from = first(mv.from());
    let to = first(mv.to());
    if mv.from() != 0 && matches!(from.abs_diff(to), 2 | 10) { bit((from + to) / 2) } else { 0 }
}

impl FourStones {
    #[inline(always)]
    pub(super) fn must_place(&self) -> bool {
        count(self.board.own) < ON_BOARD.into() && self.reserves[self.board.turn] > 0
    }

    #[inline(always)]
    pub(super) fn add_jumps(&self, out: &mut <Self as Game>::Moves) {
        for line in LINES {
            for to in points(line.ahead(line.ahead(self.board.own) & self.board.enemy) & self.board.empty(&GRID)) {
                out.add(Move::step(line.origin(to, 2), to));
            }
        }
    }
}

impl Game for FourStones {
    type Move = Move;
    /// Four pieces with four directions each.
    type Moves = ArrayVec<Move, 16>;

    fn start() -> Self {
        Self::new(Board::new(GRID.named("c1 c2 d2 d3"), GRID.named("b3 b4 c4 c5"), Side::White), [RESERVE; 2])
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let (board, reserves) = Board::from_fen_with_hands(&GRID, text, ON_BOARD + RESERVE)?;
        Ok(Self::new(board.limited_to(ON_BOARD.into())?, reserves))
    }

    fn fen(&self) -> String {
        self.board.fen_with_hands(&GRID, self.reserves)
    }

    fn drawing(&self) -> String {
        drawing::lined(&GRID, &self.board.letters(), &|point| spread(&LINES, point))
            + &drawing::tally("In reserve", self.reserves)
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(u16::from_le_bytes(self.reserves).into())
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        let empty = self.board.empty(&GRID);
        if self.pieces(!self.board.turn) == 0 {
            return;
        }
        if self.must_place() {
            return out.add_all(points(empty).map(Move::place));
        }
        self.add_jumps(out);
        for_each_step(&LINES, self.board.own, empty, |from, to| out.add(Move::step(from, to)));
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let turn = self.board.turn;
        let victim = victim(mv);
        let mut next = FourStones { board: self.board.after_taking(mv, victim), ..*self };
        next.reserves[turn] -= u8::from(mv.from() == 0);
        if victim != 0 {
            next.shuttles = Default::default();
        } else {
            let last = self.shuttles[turn];
            let ends = (mv.from() | mv.to()) as u32;
            // A placing has only one end, so the step after it starts afresh.
            let steps = if ends == last.ends && mv.from() != 0 { last.steps.saturating_add(1) } else { 1 };
            next.shuttles[turn] = Shuttle { ends, steps };
        }
        next
    }

    fn result(&self) -> Outcome {
        self.board.loss_with(self.pieces(self.board.turn), self.pieces(!self.board.turn), 1)
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        if self.shuttles[!self.board.turn].steps >= LOSING_STEPS {
            Some(Outcome::win(self.board.turn, Ending::Rule("the back-and-forth rule")))
        } else {
            self.board.draw(0, COUNTER_LIMIT)
        }
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(&GRID)
    }
}
