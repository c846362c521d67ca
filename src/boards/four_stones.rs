//! Four Stones (Queah): four pieces each on 13 points, single jumps, and a reserve that refills the board.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const ON_BOARD: i32 = 4;
const RESERVE: u8 = 6;
/// Three trips there and back.
const LOSING_STEPS: u8 = 6;
pub const GRID: Grid = {
    let square = Grid::rectangle(5, 5);
    square.keeping(square.inner(1) | square.named("c1 a3 e3 c5"))
};
const LINES: [Direction; 4] = GRID.straight;

/// A side's latest steps between the same two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Shuttle {
    ends: u32,
    steps: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FourStones {
    pub board: Board,
    pub reserves: [u8; 2],
    /// Like repetition, this comes from the game's moves: it is in neither the FEN nor the key.
    shuttles: [Shuttle; 2],
}

impl FourStones {
    pub fn new(board: Board, reserves: [u8; 2]) -> FourStones {
        FourStones { board, reserves, shuttles: Default::default() }
    }

    #[inline(always)]
    fn pieces(&self, side: Side) -> i32 {
        count(self.board.of(side)) + i32::from(self.reserves[side])
    }

    #[inline(always)]
    fn must_place(&self) -> bool {
        count(self.board.own) < ON_BOARD && self.reserves[self.board.turn] > 0
    }

    /// The piece that a move jumps over, if any.
    #[inline(always)]
    fn victim(mv: Move) -> Bitboard {
        let (from, to) = (first(mv.from()), first(mv.to()));
        if mv.from() != 0 && matches!(from.abs_diff(to), 2 | 10) { bit((from + to) / 2) } else { 0 }
    }

    #[inline(always)]
    fn add_jumps(&self, out: &mut <Self as Game>::Moves) {
        for line in LINES {
            for to in points(line.ahead(line.ahead(self.board.own) & self.board.enemy) & self.board.empty(&GRID)) {
                out.push(Move::step(line.origin(to, 2), to));
            }
        }
    }

    /// The mover's room to step without being jumped, its threats, and its hold on the centre.
    #[inline(always)]
    fn worth(board: Board) -> Value {
        let empty = board.empty(&GRID);
        let (mut exposed, mut threats) = (0, 0);
        for line in LINES {
            exposed |= line.ahead(board.enemy) & line.behind(!board.enemy);
            threats |= line.ahead(board.own) & board.enemy & line.behind(empty);
        }
        let room = spread(&LINES, board.own) & empty;
        let centre = count(board.own & const { GRID.named("c3") });
        6 * count(room & !exposed) + 2 * count(room) + 10 * count(threats) + 8 * centre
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
        let (board, reserves) = Board::from_fen_with_hands(&GRID, text, ON_BOARD as u8 + RESERVE)?;
        Ok(Self::new(board.limited_to(ON_BOARD)?, reserves))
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
            return out.extend(points(empty).map(Move::place));
        }
        self.add_jumps(out);
        for_each_step(&LINES, self.board.own, empty, |from, to| out.push(Move::step(from, to)));
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let (turn, victim) = (self.board.turn, Self::victim(mv));
        let mut next = FourStones { board: self.board.after_taking(mv, victim), ..*self };
        next.reserves[turn] -= u8::from(mv.from() == 0);
        let (last, ends) = (self.shuttles[turn], (mv.from() | mv.to()) as u32);
        if victim != 0 {
            next.shuttles = Default::default();
        } else {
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

    fn move_text(&self, mv: Move) -> String {
        mv.text(&GRID)
    }
}

impl Strategy for FourStones {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.board;
        let total = self.pieces(Side::White) + self.pieces(Side::Black);
        let material = self.material() + self.material() * 3 / (total + 2);
        board.faded(material + Self::worth(board) - Self::worth(board.flipped()), COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * (self.pieces(self.board.turn) - self.pieces(!self.board.turn))
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        promise_of_taking(Self::victim(mv))
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.must_place()
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Self::Moves) {
        self.add_jumps(out);
    }

    /// A shuttle of one or two steps is too far from losing to matter.
    #[inline(always)]
    fn context(&self) -> u64 {
        let code = |shuttle: Shuttle| if shuttle.steps < 3 { 0 } else { shuttle.ends << 3 | u32::from(shuttle.steps) };
        u64::from(code(self.shuttles[0])) << 36
            ^ u64::from(code(self.shuttles[1])) << 8
            ^ self.board.urgency(COUNTER_LIMIT)
    }
}
