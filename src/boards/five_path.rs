//! Five Path and Five Field Kono: a race of single steps onto the other side's starting points.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 200;
pub const GRID: Grid = Grid::rectangle(5, 5);
/// Each side's starting points, which are the other's goal.
const HOMES: [Bitboard; 2] = [GRID.rows(0, 0) | GRID.named("a2 e2"), GRID.rows(4, 4) | GRID.named("a4 e4")];
/// No point is more steps than this from another that it can reach.
const LONGEST_WAY: usize = 4;

/// `KONO` is the Korean game: only diagonal steps, and all seven pieces must arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FivePath<const KONO: bool>(pub Board);

impl<const KONO: bool> FivePath<KONO> {
    const WAYS: &'static [Direction] = {
        const DIAGONAL: [Direction; 4] = GRID.diagonal;
        const ALL: [Direction; 6] =
            [DIAGONAL[0], DIAGONAL[1], DIAGONAL[2], DIAGONAL[3], GRID.straight[0], GRID.straight[2]];
        if KONO { &DIAGONAL } else { &ALL }
    };
    const ARRIVALS_NEEDED: i32 = if KONO { 7 } else { 4 };

    #[inline(always)]
    fn has_won(&self, side: Side) -> bool {
        let goal = HOMES[!side];
        goal & self.0.empty(&GRID) == 0 && count(goal & self.0.of(side)) >= Self::ARRIVALS_NEEDED
    }

    /// The steps from each of `sought` to the nearest of `sources`, over `passable` points.
    #[inline(always)]
    fn total_distance(sources: Bitboard, sought: Bitboard, passable: Bitboard) -> i32 {
        let (mut reached, mut distance) = (sources, count(sought));
        for _ in 0..LONGEST_WAY {
            reached |= spread(Self::WAYS, reached & (passable | sources));
            distance += count(sought & !reached);
        }
        distance
    }

    /// How far the mover's pieces are from the goal points that are left, and the empty ones from a piece.
    #[inline(always)]
    fn way_to_go(board: Board) -> Value {
        let (goal, empty) = (HOMES[!board.turn], board.empty(&GRID));
        let (travellers, arrived) = (board.own & !goal, count(board.own & goal));
        let marching = Self::total_distance(goal & !board.own, travellers, GRID.points);
        let filling = Self::total_distance(travellers, goal & empty, !board.enemy);
        30 * marching + 20 * filling + 30 * (Self::ARRIVALS_NEEDED - arrived).max(0)
    }

    /// How much of a lead the mover can use, in 64ths. It cannot win while too many enemy pieces are at home,
    /// and to crowd the doorway only shuts them in.
    #[inline(always)]
    fn openness(board: Board) -> Value {
        const DOORWAYS: [Bitboard; 2] = [GRID.rows(2, 3) & !HOMES[1], GRID.rows(1, 2) & !HOMES[0]];
        let (goal, doorway) = (HOMES[!board.turn], DOORWAYS[board.turn]);
        let squatters = count(board.enemy & goal) - (count(goal) - Self::ARRIVALS_NEEDED);
        let (crowd, lingerers) = ((count(board.own & doorway) - 2).max(0), count(board.enemy & (doorway | goal)));
        if squatters <= 0 { 64 } else { (56 - 4 * squatters - 8 * crowd - 2 * lingerers).max(4) }
    }
}

impl<const KONO: bool> Game for FivePath<KONO> {
    type Move = Move;
    /// One step at most for each of the 52 pairs of neighbours.
    type Moves = ArrayVec<Move, 52>;

    fn start() -> Self {
        Self(Board::new(HOMES[0], HOMES[1], Side::White))
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen(&GRID, text).map(Self)
    }

    fn fen(&self) -> String {
        self.0.fen(&GRID)
    }

    fn drawing(&self) -> String {
        drawing::plain(&GRID, &self.0.letters())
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
        if !self.is_over() {
            for_each_step(Self::WAYS, self.0.own, self.0.empty(&GRID), |from, to| out.push(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let is_won = self.has_won(Side::White) || self.has_won(Side::Black);
        if is_won { 0 } else { count_steps(Self::WAYS, self.0.own, self.0.empty(&GRID)) as usize }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        Self(self.0.after_taking(mv, 0))
    }

    fn result(&self) -> Outcome {
        let winner = [!self.0.turn, self.0.turn].into_iter().find(|&side| self.has_won(side));
        winner.map_or(Outcome::draw(NO_MOVE), |winner| Outcome::win(winner, Ending::Rule("a full goal")))
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.0.draw(repeats, COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(&GRID)
    }
}

impl<const KONO: bool> Strategy for FivePath<KONO> {
    const SWING: Value = 70;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let lead = Self::way_to_go(self.0.flipped()) - Self::way_to_go(self.0) + 20;
        lead * Self::openness(if lead > 0 { self.0 } else { self.0.flipped() }) / 64
    }

    /// No piece is ever taken, so this counts those that have arrived.
    #[inline(always)]
    fn material(&self) -> Value {
        100 * (count(self.0.own & HOMES[!self.0.turn]) - count(self.0.enemy & HOMES[self.0.turn]))
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let is_forward = (mv.to() > mv.from()) == (self.0.turn == Side::White);
        40 * i32::from(is_forward) + 20 * count(mv.to() & HOMES[!self.0.turn])
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.0.urgency(COUNTER_LIMIT)
    }
}
