//! Three men's morris: place three pieces, then step them, until they stand in a line.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const PIECES: u8 = 3;
pub const GRID: Grid = Grid::rectangle(3, 3);
const WINNING_LINES: [Bitboard; 8] = [
    GRID.named("a1 b1 c1"),
    GRID.named("a2 b2 c2"),
    GRID.named("a3 b3 c3"),
    GRID.named("a1 a2 a3"),
    GRID.named("b1 b2 b3"),
    GRID.named("c1 c2 c3"),
    GRID.named("a1 b2 c3"),
    GRID.named("a3 b2 c1"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreeMensMorris {
    pub board: Board,
    pub hands: [u8; 2],
}

#[inline(always)]
fn is_line(pieces: Bitboard) -> bool {
    WINNING_LINES.contains(&pieces)
}

/// The mover's open pairs, its room, and its hold on the centre, which lies on four lines.
#[inline(always)]
fn worth(board: Board) -> Value {
    let mut pairs = 0;
    for line in WINNING_LINES {
        pairs += i32::from(line & board.enemy == 0 && count(line & board.own) == 2);
    }
    let room = count_steps(&GRID.straight, board.own, board.empty(&GRID));
    25 * pairs + 5 * room + 30 * count(board.own & const { GRID.named("b2") })
}

impl Game for ThreeMensMorris {
    type Move = Move;
    /// One step at most for each of the 12 pairs of neighbours.
    type Moves = ArrayVec<Move, 12>;

    fn start() -> Self {
        ThreeMensMorris { board: Board::new(0, 0, Side::White), hands: [PIECES; 2] }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen_with_hands(&GRID, text, PIECES).map(|(board, hands)| ThreeMensMorris { board, hands })
    }

    fn fen(&self) -> String {
        self.board.fen_with_hands(&GRID, self.hands)
    }

    fn drawing(&self) -> String {
        drawing::lined(&GRID, &self.board.letters(), &|point| spread(&GRID.straight, point))
            + &drawing::tally("In hand", self.hands)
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
        let empty = self.board.empty(&GRID);
        if is_line(self.board.own) || is_line(self.board.enemy) {
            return;
        }
        if self.hands[self.board.turn] > 0 {
            out.extend(points(empty).map(Move::place));
        } else {
            for_each_step(&GRID.straight, self.board.own, empty, |from, to| out.push(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let (board, mut hands, is_placement) = (self.board, self.hands, mv.from() == 0);
        hands[board.turn] -= u8::from(is_placement);
        ThreeMensMorris { board: board.next(mv.applied_to(board.own), board.enemy, is_placement), hands }
    }

    fn result(&self) -> Outcome {
        let turn = self.board.turn;
        let winner = [!turn, turn].into_iter().find(|&side| is_line(self.board.of(side)));
        winner.map_or(Outcome::win(!turn, NO_MOVE), |winner| Outcome::win(winner, Ending::Rule("three in a line")))
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(&GRID)
    }
}

impl Strategy for ThreeMensMorris {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        worth(self.board) - worth(self.board.flipped())
    }

    #[inline(always)]
    fn material(&self) -> Value {
        0
    }

    /// The game is small enough to search every move in full.
    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        SHARP + 100 * i32::from(is_line(mv.applied_to(self.board.own)))
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}
