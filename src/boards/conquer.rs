//! Conquer (Ming Mang): rook moves that turn the runs they enclose, in a fight for more than half of the board.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;

/// The game on `N` by `N` points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conquer<const N: u8> {
    pub board: Board,
    /// Passes just made in a row.
    pub passes: u8,
}

impl<const N: u8> Conquer<N> {
    pub const GRID: &'static Grid = &Grid::rectangle(N, N);
    const LINES: &'static [Direction; 4] = &Self::GRID.straight;
    const WINNING_AREA: i32 = (N * N / 2 + 1) as i32;

    /// Whether the mover's pieces, with the regions that touch only them, are more than half of the board.
    #[inline(always)]
    fn has_conquered(board: Board) -> bool {
        let mut area = Self::GRID.points & !board.enemy;
        let mut flood = board.enemy;
        while count(area) >= Self::WINNING_AREA && flood != 0 {
            flood = count_slides(Self::LINES, flood, area & !board.own).1;
            area &= !flood;
        }
        board.own != 0 && count(area) >= Self::WINNING_AREA
    }

    #[inline(always)]
    fn turned(&self, mv: Move) -> Bitboard {
        enclosed(Self::LINES, mv.to(), self.board.enemy, mv.applied_to(self.board.own))
    }

    /// The mover's threats, and its pieces that are hard to enclose. Also the points that it reaches.
    #[inline(always)]
    fn worth(board: Board) -> (Value, Bitboard) {
        let (slides, reached) = count_slides(Self::LINES, board.own, board.empty(Self::GRID));
        let threats = count(beyond_runs(Self::LINES, board.own, board.enemy) & reached);
        let corners = count(board.own & const { Self::GRID.corners() });
        let edge = count(board.own & !const { Self::GRID.inner(1) });
        (slides / 2 + 15 * threats + 25 * corners + 3 * edge, reached)
    }
}

impl<const N: u8> Game for Conquer<N> {
    type Move = Move;
    type Moves = ArrayVec<Move, { MAX_SLIDES + 1 }>;

    fn start() -> Self {
        let white = Self::GRID.block((0, 0), (0, N - 1)) | Self::GRID.block((0, 0), (N - 2, 0));
        let black = Self::GRID.points & !Self::GRID.inner(1) & !white;
        Conquer { board: Board::new(white, black, Side::White), passes: 0 }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(Self::GRID, &mut fields)?;
        let passes = fields.number("the number of passes", 2)?;
        Ok(Conquer { board: board.with_counter(fields)?, passes })
    }

    fn fen(&self) -> String {
        format!("{} {} {}", self.board.text(Self::GRID), self.passes, self.board.counter)
    }

    fn drawing(&self) -> String {
        drawing::plain(Self::GRID, &self.board.letters())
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
        let empty = self.board.empty(Self::GRID);
        if !self.is_over() {
            for_each_slide(Self::LINES, self.board.own, empty, empty, |from, to| out.push(Move::step(from, to)));
            out.push(Move::PASS);
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let (slides, _) = count_slides(Self::LINES, self.board.own, self.board.empty(Self::GRID));
        if self.is_over() { 0 } else { slides as usize + 1 }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let (board, turned) = (self.board, self.turned(mv));
        let passes = if mv == Move::PASS { self.passes + 1 } else { 0 };
        Conquer { board: board.next(mv.applied_to(board.own) | turned, board.enemy ^ turned, turned != 0), passes }
    }

    fn result(&self) -> Outcome {
        let conqueror = [self.board, self.board.flipped()].into_iter().find(|&board| Self::has_conquered(board));
        conqueror.map_or(Outcome::draw(Ending::Rule("two passes")), |board| {
            Outcome::win(board.turn, Ending::Rule("holding most of the board"))
        })
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(Self::GRID)
    }
}

impl<const N: u8> Strategy for Conquer<N> {
    const SWING: Value = 150;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.board;
        let ((own, own_reach), (enemy, enemy_reach)) = (Self::worth(board), Self::worth(board.flipped()));
        // What the other side cannot slide to, nor step to from there, is the making of a walled region.
        let empty = board.empty(Self::GRID);
        let sheltered = |reach: Bitboard| count(empty & !reach) + count(empty & !reach & !spread(Self::LINES, reach));
        let territory = (sheltered(enemy_reach) - sheltered(own_reach)) * (3 + board.lead().abs() / 2);
        board.faded(self.material() + own - enemy + territory, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let makes_contact = mv.to() & spread(Self::LINES, self.board.enemy) != 0;
        if makes_contact { 15 + promise_of_taking(self.turned(mv)) } else { 0 }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.passes == 2 || Self::has_conquered(self.board) || Self::has_conquered(self.board.flipped())
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Self::Moves) {
        let Board { own, enemy, .. } = self.board;
        let (empty, targets) = (self.board.empty(Self::GRID), beyond_runs(Self::LINES, own, enemy));
        for_each_slide(Self::LINES, own, empty, targets, |from, to| out.push(Move::step(from, to)));
        out.retain(|mv| self.turned(*mv) != 0);
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}
