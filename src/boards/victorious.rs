//! Victorious (Fangqi): fill the board, then slide pieces into squares of four, each of which removes an enemy piece.

use smallvec::SmallVec;

use super::kit::*;
use crate::support::text::quoted;

const COUNTER_LIMIT: u16 = 100;
const FEWEST_PIECES: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Placing,
    Clearing,
    Moving,
}

impl Phase {
    const LETTERS: [(&'static str, Phase); 3] = [("p", Phase::Placing), ("c", Phase::Clearing), ("m", Phase::Moving)];
}

/// The game on `FILES` by `RANKS` points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Victorious<const FILES: u8, const RANKS: u8> {
    pub board: Board,
    pub phase: Phase,
    /// The removals that each side has still to make.
    pub owed: [u8; 2],
}

impl<const FILES: u8, const RANKS: u8> Victorious<FILES, RANKS> {
    pub const GRID: &'static Grid = &Grid::rectangle(FILES, RANKS);
    const LINES: &'static [Direction; 4] = &Self::GRID.straight;
    /// A block of 2x2 points is known by its lower left point.
    const BLOCKS: Bitboard = Self::GRID.block((0, 0), (FILES - 2, RANKS - 2));

    /// For each of a block's four points, the blocks in which `set` holds that point.
    #[inline(always)]
    fn quarters(set: Bitboard) -> [Bitboard; 4] {
        let blocks = Self::BLOCKS;
        [set & blocks, set >> 1 & blocks, set >> FILES & blocks, set >> (FILES + 1) & blocks]
    }

    /// The blocks in which `set` holds at least one point, two, three, and all four.
    #[inline(always)]
    fn blocks_holding(set: Bitboard) -> [Bitboard; 4] {
        let [a, b, c, d] = Self::quarters(set);
        [a | b | c | d, a & b | c & d | (a | b) & (c | d), a & b & (c | d) | c & d & (a | b), a & b & c & d]
    }

    #[inline(always)]
    fn squares(pieces: Bitboard) -> Bitboard {
        Self::blocks_holding(pieces)[3]
    }

    /// The number of squares of `pieces` that hold `point`.
    #[inline(always)]
    pub fn squares_at(point: Bitboard, pieces: Bitboard) -> i32 {
        count(Self::squares(pieces) & Self::blocks_holding(point)[0])
    }

    #[inline(always)]
    fn points_of(blocks: Bitboard) -> Bitboard {
        let lower = blocks | blocks << 1;
        lower | lower << FILES
    }

    /// The points, empty or not, that `pieces` lack for a square.
    #[inline(always)]
    fn gaps(pieces: Bitboard) -> Bitboard {
        Self::points_of(Self::blocks_holding(pieces)[2]) & !pieces
    }

    #[inline(always)]
    fn removable(&self) -> Bitboard {
        let loose = self.board.enemy & !Self::points_of(Self::squares(self.board.enemy));
        if loose == 0 { self.board.enemy } else { loose }
    }

    /// Adds the slides that close a square, and the others too unless `only_squares`.
    #[inline(always)]
    fn add_slides(&self, only_squares: bool, out: &mut <Self as Game>::Moves) {
        let (own, empty, removable) = (self.board.own, self.board.empty(Self::GRID), self.removable());
        let gaps = Self::gaps(own);
        for_each_slide(Self::LINES, own, empty, if only_squares { gaps } else { empty }, |from, to| {
            let mv = Move::step(from, to);
            if gaps & mv.to() != 0 && Self::squares_at(mv.to(), mv.applied_to(own)) > 0 {
                out.extend(points(removable).map(|victim| mv.removing(victim)));
            } else if !only_squares {
                out.push(mv);
            }
        });
    }

    /// The position with the turn given to whoever clears next, or to Black for the first slide.
    #[inline(always)]
    fn handed_on(self) -> Self {
        let (phase, turn) = match self.owed {
            [0, 0] => (Phase::Moving, Side::Black),
            [0, _] => (Phase::Clearing, Side::Black),
            _ => (Phase::Clearing, Side::White),
        };
        Victorious { board: if turn == self.board.turn { self.board } else { self.board.flipped() }, phase, ..self }
    }

    /// Why the phase, the removals and the board do not fit together, if they do not.
    fn contradiction(&self) -> Option<&'static str> {
        let (turn, is_full) = (self.board.turn, self.board.empty(Self::GRID) == 0);
        match (self.phase, self.owed[turn], self.owed[!turn]) {
            (Phase::Placing, 0, 0) => is_full.then_some("a full board cannot be in phase p"),
            (Phase::Placing, ..) => Some("in phase p both numbers of removals must be 0"),
            (Phase::Clearing, 0, _) => Some("in phase c the side to move must have a removal to make"),
            (Phase::Clearing, _, 1..) if turn == Side::Black => Some("in phase c White makes all its removals first"),
            (Phase::Clearing, ..) | (Phase::Moving, 0 | 1, 0) => None,
            (Phase::Moving, ..) => Some("in phase m the side to move has 0 or 1 removals to make, and the other 0"),
        }
    }

    /// While the board fills: the mover's squares, and the blocks that it alone has begun.
    #[inline(always)]
    fn prospects(board: Board, is_to_move: bool) -> Value {
        let unspoiled = !Self::blocks_holding(board.enemy)[0];
        let [one, two, three, four] = Self::blocks_holding(board.own);
        let open = |blocks: Bitboard| count(blocks & unspoiled);
        let threats = count(Self::gaps(board.own) & board.empty(Self::GRID));
        // The side to move completes a square at once; the other only with a second threat.
        let certain = if is_to_move { threats > 0 } else { threats > 1 };
        4 * open(one) + 10 * open(two) + 16 * open(three) + 130 * open(four) + 90 * Value::from(certain)
    }

    /// Once it is full: the mover's room, its squares, those that it can reopen, and the gaps that it can reach.
    #[inline(always)]
    fn formation(board: Board) -> Value {
        let empty = board.empty(Self::GRID);
        let [_, two, three, four] = Self::blocks_holding(board.own);
        let unspoiled = !Self::blocks_holding(board.enemy)[0];
        let (_, reach) = count_slides(Self::LINES, board.own, empty);
        let (_, enemy_reach) = count_slides(Self::LINES, board.enemy, empty);
        let reopening = Self::points_of(four) & spread(Self::LINES, empty);
        let gaps = Self::points_of(three & !four) & empty;
        let shapes = 3 * count(two & unspoiled) + 6 * count(three) + 50 * count(four) + 60 * Value::from(four != 0);
        shapes + count(reach) + 50 * Value::from(reopening != 0) + 25 * count(gaps) + 40 * count(gaps & !enemy_reach)
    }
}

impl<const FILES: u8, const RANKS: u8> Game for Victorious<FILES, RANKS> {
    type Move = Move;
    /// Slides times removals have no useful bound, but hardly ever spill onto the heap.
    type Moves = SmallVec<[Move; 256]>;

    fn start() -> Self {
        Victorious { board: Board::new(0, 0, Side::White), phase: Phase::Placing, owed: [0, 0] }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(Self::GRID, &mut fields)?;
        let letter = fields.text("the phase")?;
        let (_, phase) = Phase::LETTERS
            .into_iter()
            .find(|&(known, _)| known == letter)
            .ok_or_else(|| FenError::new(format!("the phase must be p, c or m, not {}", quoted(letter))))?;
        let most = count(Self::BLOCKS) as u8;
        let owed = [fields.number("White's removals", most)?, fields.number("Black's removals", most)?];
        let position = Victorious { board: board.with_counter(fields)?, phase, owed };
        position.contradiction().map_or(Ok(position), |reason| Err(FenError::new(reason)))
    }

    fn fen(&self) -> String {
        let ((letter, _), [white, black]) = (Phase::LETTERS[self.phase as usize], self.owed);
        format!("{} {letter} {white} {black} {}", self.board.text(Self::GRID), self.board.counter)
    }

    fn drawing(&self) -> String {
        let owed = if self.owed == [0, 0] { String::new() } else { drawing::tally("Removals to make", self.owed) };
        drawing::plain(Self::GRID, &self.board.letters()) + &owed
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(u64::from(u16::from_le_bytes(self.owed)) << 2 | self.phase as u64)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        let listed = out.len();
        if self.phase == Phase::Placing {
            out.extend(points(self.board.empty(Self::GRID)).map(Move::place));
        } else if self.is_over() {
            return;
        } else if self.owed[self.board.turn] > 0 {
            out.extend(points(self.removable()).map(Move::remove));
        } else {
            self.add_slides(false, out);
        }
        if out.len() == listed {
            out.push(Move::PASS);
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let (turn, own) = (self.board.turn, mv.applied_to(self.board.own));
        let is_progress = self.phase == Phase::Placing || mv.removed() != 0;
        let mut next =
            Victorious { board: self.board.next(own, self.board.enemy & !mv.removed(), is_progress), ..*self };
        match self.phase {
            Phase::Placing if next.board.empty(Self::GRID) != 0 => next,
            Phase::Placing => {
                let squares = Side::BOTH.map(|side| count(Self::squares(next.board.of(side))) as u8);
                Victorious { owed: if squares == [0, 0] { [1, 1] } else { squares }, ..next }.handed_on()
            }
            Phase::Clearing => {
                next.owed[turn] -= 1;
                next.handed_on()
            }
            Phase::Moving => {
                let earns_another = mv.removed() != 0 && Self::squares_at(mv.to(), own) > 1;
                next.owed[turn] = earns_another.into();
                Victorious { board: if earns_another { next.board.flipped() } else { next.board }, ..next }
            }
        }
    }

    fn result(&self) -> Outcome {
        self.board.loss(FEWEST_PIECES)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(Self::GRID)
    }
}

impl<const FILES: u8, const RANKS: u8> Strategy for Victorious<FILES, RANKS> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.board;
        if self.phase == Phase::Placing {
            return Self::prospects(board, true) - Self::prospects(board.flipped(), false);
        }
        board.faded(self.material() + Self::formation(board) - Self::formation(board.flipped()), COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        let turn = self.board.turn;
        let owed = Value::from(self.owed[turn]) - Value::from(self.owed[!turn]);
        if self.phase == Phase::Placing { 0 } else { 100 * (self.board.lead() + owed) }
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let (own, enemy) = (Self::blocks_holding(self.board.own), Self::blocks_holding(self.board.enemy));
        let blocks = Self::blocks_holding(mv.to() | mv.removed())[0];
        if mv.removed() != 0 {
            let broken = Self::blocks_holding(mv.removed())[0] & enemy[2] & !own[0];
            let frees_square = spread(Self::LINES, mv.removed()) & Self::points_of(own[3]) != 0;
            let harm = 80 * count(broken) + 40 * i32::from(frees_square) + 40 * count(blocks & own[2]);
            return harm + if mv.from() == 0 { 0 } else { SHARP };
        }
        let begun = |own: [Bitboard; 4], spoiled: Bitboard| {
            let open = blocks & !spoiled;
            5 * count(open & own[0]) + 15 * count(open & own[1]) + 100 * count(open & own[2])
        };
        begun(own, enemy[0]) + begun(enemy, own[0])
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.phase != Phase::Placing && count(self.board.own).min(count(self.board.enemy)) < FEWEST_PIECES
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Self::Moves) {
        if self.phase == Phase::Moving && self.owed == [0, 0] {
            self.add_slides(true, out);
        }
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}
