//! Nine and six men's morris: place, step or fly pieces into mills, each of which removes an enemy piece.
//!
//! Each ring is a byte, outermost first. Its points run anticlockwise from the lower left corner.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const FEWEST_PIECES: i32 = 3;
const CORNERS: Bitboard = 0x55_5555;
const MIDDLES: Bitboard = 0xaa_aaaa;
const THREE_RINGS: Grid =
    Grid::of_named(7, 7, "a1 d1 g1 g4 g7 d7 a7 a4 b2 d2 f2 f4 f6 d6 b6 b4 c3 d3 e3 e4 e5 d5 c5 c4");
const TWO_RINGS: Grid = Grid::of_named(5, 5, "a1 c1 e1 e3 e5 c5 a5 a3 b2 c2 d2 d3 d4 c4 b4 b3");

/// The game with `MEN` pieces a side: 9 on three rings, or 6 on two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Morris<const MEN: u8> {
    pub board: Board,
    pub hands: [u8; 2],
}

/// Each point one place on round its ring.
#[inline(always)]
fn onward(set: Bitboard) -> Bitboard {
    (set << 1) & 0xfe_fefe | (set >> 7) & 0x01_0101
}

#[inline(always)]
fn backward(set: Bitboard) -> Bitboard {
    (set >> 1) & 0x7f_7f7f | (set << 7) & 0x80_8080
}

/// Each middle point one ring further in, the innermost coming round to the outermost.
#[inline(always)]
fn inward(set: Bitboard) -> Bitboard {
    (set << 8 | set >> 16) & MIDDLES
}

impl<const MEN: u8> Morris<MEN> {
    const HAS_THREE_RINGS: bool = MEN == 9;
    pub const GRID: &'static Grid = if Self::HAS_THREE_RINGS { &THREE_RINGS } else { &TWO_RINGS };

    /// The points that a line joins to one of `set`.
    #[inline(always)]
    pub fn neighbours(set: Bitboard) -> Bitboard {
        onward(set) | backward(set) | (set << 8 | set >> 8) & MIDDLES & Self::GRID.points
    }

    /// The points, empty or not, whose two partners in some mill are both in `pieces`.
    #[inline(always)]
    pub fn closers(pieces: Bitboard) -> Bitboard {
        let (after, before) = (onward(pieces), backward(pieces));
        let on_rings = after & before & MIDDLES | (onward(after & pieces) | backward(before & pieces)) & CORNERS;
        on_rings | if Self::HAS_THREE_RINGS { inward(inward(pieces) & pieces) } else { 0 }
    }

    #[inline(always)]
    fn pieces(&self, side: Side) -> i32 {
        count(self.board.of(side)) + i32::from(self.hands[side])
    }

    #[inline(always)]
    fn flies(&self, side: Side) -> bool {
        Self::HAS_THREE_RINGS && self.hands[side] == 0 && count(self.board.of(side)) == FEWEST_PIECES
    }

    /// Adds the moves that close a mill, and the others too unless `only_mills`.
    #[inline(always)]
    fn add_moves(&self, only_mills: bool, out: &mut <Self as Game>::Moves) {
        let Board { own, enemy, turn, .. } = self.board;
        let (empty, loose) = (self.board.empty(Self::GRID), enemy & !Self::closers(enemy));
        let removable = if loose == 0 { enemy } else { loose };
        let mut add = |mv: Move, closers: Bitboard| {
            if mv.to() & closers != 0 && removable != 0 {
                out.extend(points(removable).map(|victim| mv.removing(victim)));
            } else {
                out.push(mv);
            }
        };
        let targets = if only_mills { empty & Self::closers(own) } else { empty };
        if self.hands[turn] > 0 {
            return points(targets).for_each(|to| add(Move::place(to), Self::closers(own)));
        }
        let flies = self.flies(turn);
        for from in points(if flies { own } else { own & Self::neighbours(targets) }) {
            let closers = Self::closers(own ^ bit(from));
            let reach = if flies { targets } else { targets & Self::neighbours(bit(from)) };
            points(if only_mills { reach & closers } else { reach }).for_each(|to| add(Move::step(from, to), closers));
        }
    }

    /// A side's room, its mills, its open mills, and the mills that it can open with no enemy near to block them.
    #[inline(always)]
    fn worth(&self, side: Side) -> Value {
        let (own, enemy, empty) = (self.board.of(side), self.board.of(!side), self.board.empty(Self::GRID));
        let (closers, room) = (Self::closers(own), Self::neighbours(own) & empty);
        let (open, in_mills) = (closers & empty, closers & own);
        if self.flies(side) {
            return 50 + 30 * count(open);
        }
        let movable = own & Self::neighbours(empty);
        let is_placing = self.hands[side] > 0;
        let mut ready = if is_placing { count(open) } else { 0 };
        for point in points(if is_placing { 0 } else { open & room }) {
            for from in points(Self::neighbours(bit(point)) & own) {
                // A piece that leaves one mill to close another does so at every move.
                let closes = Self::closers(own ^ bit(from)) & bit(point) != 0;
                ready += i32::from(closes) * if in_mills & bit(from) == 0 { 2 } else { 6 };
            }
        }
        let swinging = count(in_mills & movable & !Self::neighbours(enemy)).min(1);
        let cramp = [90, 50, 25, 10, 0][count(room).min(4) as usize] * i32::from(self.hands[side] <= 1);
        10 * count(room) + 3 * count(movable) + 5 * count(open) + 10 * ready + 25 * swinging + 3 * count(in_mills)
            - cramp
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

    fn move_text(&self, mv: Move) -> String {
        mv.text(Self::GRID)
    }
}

impl<const MEN: u8> Strategy for Morris<MEN> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let turn = self.board.turn;
        self.board.faded(self.material() + self.worth(turn) - self.worth(!turn), COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * (self.pieces(self.board.turn) - self.pieces(!self.board.turn))
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let enemy = self.board.enemy;
        let threats = Self::closers(enemy) & self.board.empty(Self::GRID);
        if mv.removed() == 0 {
            return 80 * count(mv.to() & threats);
        }
        let threats_left = threats & Self::closers(enemy ^ mv.removed()) & !mv.to();
        SHARP + 400 - 50 * count(threats_left).min(8)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        let turn = self.board.turn;
        let has_step = Self::neighbours(self.board.own) & self.board.empty(Self::GRID) != 0;
        self.pieces(turn).min(self.pieces(!turn)) < FEWEST_PIECES
            || !(has_step || self.hands[turn] > 0 || self.flies(turn))
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Self::Moves) {
        self.add_moves(true, out);
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}
