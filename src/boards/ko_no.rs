//! Ko No: steps along ranks and files, where two pieces in a line of three take the third.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const FEWEST_PIECES: i32 = 2;

/// The game on `N` by `N` points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KoNo<const N: u8>(pub Board);

impl<const N: u8> KoNo<N> {
    pub const GRID: &'static Grid = &Grid::rectangle(N, N);
    const LINES: &'static [Direction; 4] = &Self::GRID.straight;

    /// What the mover takes by a step.
    #[inline(always)]
    fn victims(&self, mv: Move) -> Bitboard {
        let (own, enemy, to) = (mv.applied_to(self.0.own), self.0.enemy, first(mv.to()));
        let file = const { Self::GRID.block((0, 0), (0, N - 1)) } << (to % N);
        let rank = const { Self::GRID.rows(0, 0) } << (to - to % N);
        let taken_along = |line: Bitboard, direction: Direction| {
            let pair = own & line;
            let ends = direction.ahead(pair & direction.ahead(pair)) | direction.behind(pair & direction.behind(pair));
            if count((own | enemy) & line) == 3 { enemy & ends } else { 0 }
        };
        taken_along(file, Self::LINES[0]) | taken_along(rank, Self::LINES[1])
    }

    /// The empty points on which a further piece of the mover would line up two against one.
    #[inline(always)]
    fn firing_points(board: Board) -> Bitboard {
        let mut found = 0;
        for line in Self::LINES {
            let beside_enemy = line.ahead(board.enemy);
            found |= line.ahead(board.own & beside_enemy) | beside_enemy & line.behind(board.own);
        }
        found & board.empty(Self::GRID)
    }

    /// The mover's safe room, its hold on the centre, and its pairs, which are what captures.
    #[inline(always)]
    fn worth(board: Board) -> Value {
        let neighbours = spread(Self::LINES, board.own);
        let room = count_steps(Self::LINES, board.own, board.empty(Self::GRID));
        let centre = count(board.own & const { Self::GRID.inner(1) });
        let threats = count(Self::firing_points(board) & neighbours);
        3 * room + 8 * centre + 4 * count(board.own & neighbours) + 8 * threats
    }

    #[inline(always)]
    fn has_too_few(&self) -> bool {
        count(self.0.own).min(count(self.0.enemy)) < FEWEST_PIECES
    }
}

impl<const N: u8> Game for KoNo<N> {
    type Move = Move;
    /// One step at most for each of the 40 pairs of neighbours.
    type Moves = ArrayVec<Move, 40>;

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
        if !self.has_too_few() {
            for_each_step(Self::LINES, self.0.own, self.0.empty(Self::GRID), |from, to| out.push(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.has_too_few() { 0 } else { count_steps(Self::LINES, self.0.own, self.0.empty(Self::GRID)) as usize }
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

impl<const N: u8> Strategy for KoNo<N> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.0;
        let placement = Self::worth(board) - Self::worth(board.flipped()) + 3 * board.pursuit(Self::LINES);
        board.faded(board.material_with_trades() + placement, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.0.lead()
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        promise_of_taking(self.victims(mv))
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Self::Moves) {
        for_each_step(Self::LINES, self.0.own, Self::firing_points(self.0), |from, to| out.push(Move::step(from, to)));
        out.retain(|mv| self.victims(*mv) != 0);
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.0.urgency(COUNTER_LIMIT)
    }
}
