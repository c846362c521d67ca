//! The rules of nine and six men's morris.

use arrayvec::ArrayVec;

use super::{COUNTER_LIMIT, FEWEST_PIECES, Morris};
use crate::boards::kit::*;

impl<const MEN: u8> Morris<MEN> {
    /// Adds the moves that close a mill, and the others too unless `only_mills`.
    #[inline(always)]
    pub(super) fn add_moves(&self, only_mills: bool, out: &mut <Self as Game>::Moves) {
        let Board { own, enemy, turn, .. } = self.board;
        let empty = self.board.empty(Self::GRID);
        let loose = enemy & !Self::closers(enemy);
        let removable = if loose == 0 { enemy } else { loose };
        let mut add = |mv: Move, closers: Bitboard| {
            if mv.to() & closers != 0 && removable != 0 {
                out.add_all(points(removable).map(|victim| mv.removing(victim)));
            } else {
                out.add(mv);
            }
        };
        let targets = if only_mills { empty & Self::closers(own) } else { empty };
        if self.hands[turn] > 0 {
            for to in points(targets) {
                add(Move::place(to), Self::closers(own));
            }
            return;
        }
        let flies = self.flies(turn);
        for from in points(if flies { own } else { own & Self::neighbours(targets) }) {
            let closers = Self::closers(own ^ bit(from));
            let reach = if flies { targets } else { targets & Self::neighbours(bit(from)) };
            for to in points(if only_mills { reach & closers } else { reach }) {
                add(Move::step(from, to), closers);
            }
        }
    }
}

impl<const MEN: u8> Game for Morris<MEN> {
    type Move = Move;
    /// A step along each of the 32 edges with each of 9 removals, which is more than placing or flying give.
    type Moves = ArrayVec<Move, { 32 * 9 }>;

    fn start() -> Self {
        Morris { board: Board::new(0, 0, Side::White), hands: [MEN; 2] }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen_with_hands(Self::GRID, text, MEN).map(|(board, hands)| Morris { board, hands })
    }

    fn fen(&self) -> String {
        self.board.fen_with_hands(Self::GRID, self.hands)
    }

    fn drawing(&self) -> String {
        drawing::lined(Self::GRID, &self.board.letters(), &Self::neighbours) + &drawing::tally("In hand", self.hands)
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
        if !self.is_over() {
            self.add_moves(false, out);
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let (board, mut hands) = (self.board, self.hands);
        hands[board.turn] -= u8::from(mv.from() == 0);
        let is_progress = mv.from() == 0 || mv.removed() != 0;
        Morris { board: board.next(mv.applied_to(board.own), board.enemy & !mv.removed(), is_progress), hands }
    }

    fn result(&self) -> Outcome {
        self.board.loss_with(self.pieces(self.board.turn), self.pieces(!self.board.turn), FEWEST_PIECES)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(Self::GRID)
    }
}
