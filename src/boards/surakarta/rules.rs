//! The rules of Surakarta.

use arrayvec::ArrayVec;

use super::{CIRCUITS, COUNTER_LIMIT, GRID, NEIGHBOURS, PLACES, Surakarta};
use crate::boards::kit::*;

const LINE_LENGTH: u32 = 6;
const LAP: u64 = (1 << PLACES) - 1;

/// For each rank and each set of its points, their places: the small circuit's 24 bits, then the large one's.
static PLACES_BY_RANK: [[u64; 64]; 6] = {
    let mut table = [[0; 64]; 6];
    let mut place = 0;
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

impl Surakarta {
    /// The pieces that are next to a loop on their circuit, which alone can capture or be captured: the mover's first.
    #[inline(always)]
    pub(super) fn gunners(&self) -> [Bitboard; 2] {
        let Board { own, enemy, .. } = self.board;
        let [up, right, down, left] = GRID.straight;
        let inner_files = const { GRID.block((1, 0), (4, 5)) };
        let inner_ranks = const { GRID.rows(1, 4) };
        let empty = self.board.empty(&GRID);
        let mut seen = 0;
        for (line, lanes) in [(up, inner_files), (down, inner_files), (right, inner_ranks), (left, inner_ranks)] {
            let mouths = lanes & !line.ahead(GRID.points);
            seen |= mouths | line.ahead(mouths & empty | line.run(mouths & empty, empty));
        }
        [own & seen, enemy & seen]
    }

    /// Every capture passes a loop, and is made by the piece nearest to that loop on one side of it.
    #[inline(always)]
    pub(super) fn add_captures(&self, out: &mut <Self as Game>::Moves) {
        let occupied = places_of(self.board.own | self.board.enemy);
        let listed = out.len();
        for (circuit, shift) in [(&CIRCUITS[0], 0), (&CIRCUITS[1], PLACES)] {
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
                    if self.board.own & bit(from) != 0 && others != 0 {
                        let capture = Move::step(from, nearest(others, goes_ahead));
                        if self.board.enemy & capture.to() != 0 && !out[listed..].contains(&capture) {
                            out.add(capture);
                        }
                    }
                }
            }
        }
    }
}

impl Game for Surakarta {
    type Move = Move;
    /// A step for each of the 110 pairs of neighbours, and a capture each way through each of 8 loops.
    type Moves = ArrayVec<Move, { 110 + 16 }>;

    fn start() -> Self {
        Surakarta { board: Board::facing(&GRID, 2) }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Ok(Surakarta { board: Board::from_fen(&GRID, text)? })
    }

    fn fen(&self) -> String {
        self.board.fen(&GRID)
    }

    fn drawing(&self) -> String {
        drawing::plain(&GRID, &self.board.letters()) + "Loops: a2-b1 a3-c1 f2-e1 f3-d1 f5-e6 f4-d6 a5-b6 a4-c6\n"
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(0)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        if self.board.enemy != 0 {
            self.add_captures(out);
            for_each_step(&NEIGHBOURS, self.board.own, self.board.empty(&GRID), |from, to| {
                out.add(Move::step(from, to))
            });
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        Surakarta { board: self.board.after_taking(mv, mv.to() & self.board.enemy) }
    }

    fn result(&self) -> Outcome {
        self.board.loss(1)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        let stop = self.board.draw(repeats, COUNTER_LIMIT)?;
        Some(self.board.by_count(count(self.board.own), count(self.board.enemy), stop.ending))
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(&GRID)
    }
}
