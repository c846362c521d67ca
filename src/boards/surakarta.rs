//! Surakarta: steps to any neighbour, and captures that travel round the loops at the corners.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 50;
pub const GRID: Grid = Grid::rectangle(6, 6);
const NEIGHBOURS: [Direction; 8] = GRID.compass(GRID.points);
const PLACES: u32 = 24;
const LINE_LENGTH: u32 = 6;
const LAP: u64 = (1 << PLACES) - 1;

/// The small circuit and the large one. A loop follows every sixth place.
pub const CIRCUITS: [[Point; PLACES as usize]; 2] = [circuit(1), circuit(2)];

const fn circuit(inset: u8) -> [Point; PLACES as usize] {
    let (mut places, mut step) = ([0; PLACES as usize], 0);
    while step < 6 {
        let (near, far, index) = (inset, 5 - inset, step as usize);
        places[index] = 6 * near + step;
        places[index + 6] = 6 * step + far;
        places[index + 12] = 6 * far + 5 - step;
        places[index + 18] = 6 * (5 - step) + near;
        step += 1;
    }
    places
}

/// For each rank and each set of its points, their places: the small circuit's 24 bits, then the large one's.
static PLACES_BY_RANK: [[u64; 64]; 6] = {
    let (mut table, mut place) = ([[0; 64]; 6], 0);
    while place < 2 * PLACES as usize {
        let point = CIRCUITS[place / PLACES as usize][place % PLACES as usize] as usize;
        let mut row = 0;
        while row < 64 {
            table[point / 6][row] |= (row as u64 >> (point % 6) & 1) << place;
            row += 1;
        }
        place += 1;
    }
    table
};

#[inline(always)]
fn places_of(pieces: Bitboard) -> u64 {
    let mut places = 0;
    for (rank, table) in PLACES_BY_RANK.iter().enumerate() {
        places |= table[(pieces >> (6 * rank)) as usize % 64];
    }
    places
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surakarta(pub Board);

impl Surakarta {
    /// Every capture passes a loop, and is made by the piece nearest to that loop on one side of it.
    #[inline(always)]
    fn add_captures(&self, out: &mut <Self as Game>::Moves) {
        let (occupied, listed) = (places_of(self.0.own | self.0.enemy), out.len());
        for (circuit, shift) in CIRCUITS.iter().zip([0, PLACES]) {
            for start in (0..PLACES).step_by(LINE_LENGTH as usize) {
                let from_loop = |places: u64| {
                    let lap = places >> shift & LAP;
                    (lap | lap << PLACES) >> start & LAP
                };
                let nearest = |places: u64, is_ahead: bool| {
                    let distance = if is_ahead { places.trailing_zeros() } else { places.ilog2() };
                    circuit[((start + distance) % PLACES) as usize]
                };
                let pieces = from_loop(occupied);
                if pieces == 0 {
                    break;
                }
                for goes_ahead in [true, false] {
                    let from = nearest(pieces, !goes_ahead);
                    let others = pieces & !from_loop(PLACES_BY_RANK[usize::from(from / 6)][1 << (from % 6)]);
                    if self.0.own & bit(from) != 0 && others != 0 {
                        let capture = Move::step(from, nearest(others, goes_ahead));
                        if self.0.enemy & capture.to() != 0 && !out[listed..].contains(&capture) {
                            out.push(capture);
                        }
                    }
                }
            }
        }
    }
}

/// Pieces on crossings work on two lines. One in a corner is safe, but takes no part.
#[inline(always)]
fn worth(board: Board) -> Value {
    const BOTH_CIRCUITS: Bitboard = GRID.named("c2 d2 b3 e3 b4 e4 c5 d5");
    let room = count(spread(&NEIGHBOURS, board.own) & board.empty(&GRID));
    let crossings = 4 * count(board.own & const { GRID.inner(1) }) + 5 * count(board.own & BOTH_CIRCUITS);
    room + crossings - 10 * count(board.own & const { GRID.corners() })
}

impl Game for Surakarta {
    type Move = Move;
    /// A step for each of the 110 pairs of neighbours, and a capture each way through each of 8 loops.
    type Moves = ArrayVec<Move, { 110 + 16 }>;

    fn start() -> Self {
        Self(Board::facing(&GRID, 2))
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen(&GRID, text).map(Self)
    }

    fn fen(&self) -> String {
        self.0.fen(&GRID)
    }

    fn drawing(&self) -> String {
        drawing::plain(&GRID, &self.0.letters()) + "Loops: a2-b1 a3-c1 f2-e1 f3-d1 f5-e6 f4-d6 a5-b6 a4-c6\n"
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
        if self.0.enemy != 0 {
            self.add_captures(out);
            for_each_step(&NEIGHBOURS, self.0.own, self.0.empty(&GRID), |from, to| out.push(Move::step(from, to)));
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        Self(self.0.after_taking(mv, mv.to() & self.0.enemy))
    }

    fn result(&self) -> Outcome {
        self.0.loss(1)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        let stop = self.0.draw(repeats, COUNTER_LIMIT)?;
        Some(self.0.by_count(count(self.0.own), count(self.0.enemy), stop.ending))
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(&GRID)
    }
}

impl Strategy for Surakarta {
    /// A lead wins when the counter runs out, so it grows as the counter does.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.0;
        let waiting = board.lead().signum() * (40 + 2 * Value::from(board.counter.min(COUNTER_LIMIT)));
        board.material_with_trades() + waiting + worth(board) - worth(board.flipped())
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.0.lead()
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        promise_of_taking(mv.to() & self.0.enemy)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.0.enemy == 0 || spread(&NEIGHBOURS, self.0.own) & self.0.empty(&GRID) == 0 && self.count_moves() == 0
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Self::Moves) {
        self.add_captures(out);
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.0.counter.into()
    }
}
