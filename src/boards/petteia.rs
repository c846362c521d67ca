//! Petteia: rook moves that take the runs they enclose, and lone pieces in corners.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const FEWEST_PIECES: i32 = 2;

/// The game on `N` by `N` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Petteia<const N: u8>(pub Board);

impl<const N: u8> Petteia<N> {
    pub const GRID: &'static Grid = &Grid::rectangle(N, N);
    const LINES: &'static [Direction; 4] = &Self::GRID.straight;
    const CORNERS: Bitboard = Self::GRID.corners();

    #[inline(always)]
    fn victims(&self, mv: Move) -> Bitboard {
        let (own, enemy) = (mv.applied_to(self.0.own), self.0.enemy);
        let touched = spread(Self::LINES, mv.to()) & enemy;
        if touched == 0 {
            return 0;
        }
        let cornered = touched & Self::CORNERS & !spread(Self::LINES, Self::GRID.points & !own);
        cornered | enclosed(Self::LINES, mv.to(), enemy, own)
    }

    /// The empty squares on which a further piece of the mover would capture.
    #[inline(always)]
    fn closing_squares(board: Board) -> Bitboard {
        let half_cornered = board.enemy & Self::CORNERS & spread(Self::LINES, board.own);
        (beyond_runs(Self::LINES, board.own, board.enemy) | spread(Self::LINES, half_cornered))
            & board.empty(Self::GRID)
    }

    /// The mover's freedom, its threats, and its pieces on the edge, which can be enclosed one way only.
    #[inline(always)]
    fn worth(board: Board) -> Value {
        let (slides, reached) = count_slides(Self::LINES, board.own, board.empty(Self::GRID));
        let threats = count(Self::closing_squares(board) & reached);
        let edge = count(board.own & !const { Self::GRID.inner(1) | Self::CORNERS });
        slides / 2 + count(reached) + 12 * threats + 2 * edge
    }

    #[inline(always)]
    fn has_too_few(&self) -> bool {
        count(self.0.own).min(count(self.0.enemy)) < FEWEST_PIECES
    }
}

impl<const N: u8> Game for Petteia<N> {
    type Move = Move;
    type Moves = ArrayVec<Move, MAX_SLIDES>;

    fn start() -> Self {
        Self(Board::facing(Self::GRID, 1))
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen(Self::GRID, text).map(Self)
    }

    fn fen(&self) -> String {
        self.0.fen(Self::GRID)
    }

    fn drawing(&self) -> String {
        drawing::plain(Self::GRID, &self.0.letters())
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.0.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.0.key(0)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        let empty = self.0.empty(Self::GRID);
        if !self.has_too_few() {
            for_each_slide(Self::LINES, self.0.own, empty, empty, |from, to| out.push(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.has_too_few() { 0 } else { count_slides(Self::LINES, self.0.own, self.0.empty(Self::GRID)).0 as usize }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        Self(self.0.after_taking(mv, self.victims(mv)))
    }

    fn result(&self) -> Outcome {
        self.0.loss(FEWEST_PIECES)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.0.draw(repeats, COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(Self::GRID)
    }
}

impl<const N: u8> Strategy for Petteia<N> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.0;
        let placement = Self::worth(board) - Self::worth(board.flipped()) + 2 * board.pursuit(Self::LINES);
        board.faded(board.material_with_trades() + placement, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.0.lead()
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let makes_contact = mv.to() & spread(Self::LINES, self.0.enemy) != 0;
        if makes_contact { 30 + promise_of_taking(self.victims(mv)) } else { 0 }
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Self::Moves) {
        let (empty, targets) = (self.0.empty(Self::GRID), Self::closing_squares(self.0));
        for_each_slide(Self::LINES, self.0.own, empty, targets, |from, to| out.push(Move::step(from, to)));
        out.retain(|mv| self.victims(*mv) != 0);
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.0.urgency(COUNTER_LIMIT)
    }
}
