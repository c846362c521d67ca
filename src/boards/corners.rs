//! Corners (Ugolki): a race of steps and jumps into the opposite corner, with no way back.

use arrayvec::ArrayVec;

use super::kit::*;

/// The game on `N` by `N` squares, with homes of `HOME` by `HOME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corners<const N: u8, const HOME: u8> {
    pub board: Board,
    /// Passes just made in a row.
    pub passes: u8,
}

impl<const N: u8, const HOME: u8> Corners<N, HOME> {
    pub const GRID: &'static Grid = &Grid::rectangle(N, N);
    /// Each side's home, which is the other's target.
    const HOMES: [Bitboard; 2] =
        [Self::GRID.block((N - HOME, 0), (N - 1, HOME - 1)), Self::GRID.block((0, N - HOME), (HOME - 1, N - 1))];
    const WAYS: [[Direction; 3]; 2] = {
        let ([up, right, down, left], [_, down_right, _, up_left]) = (Self::GRID.straight, Self::GRID.diagonal);
        [[up, left, up_left], [down, right, down_right]]
    };

    /// How far each square is from White's goal. Stragglers count extra, for they will have nothing to jump.
    const DISTANCES: [Value; 64] = {
        let (mut distances, mut point) = ([0; 64], 0);
        while point < N * N {
            let (across, up) = ((point % N) as Value, (N - 1 - point / N) as Value);
            let longer = if across > up { across } else { up };
            let outside = (longer >= HOME as Value) as Value;
            distances[point as usize] = 16 * longer + 12 * (across + up) + longer * longer + 20 * outside;
            point += 1;
        }
        distances
    };

    /// The staircases of White's target that grow from its corner. The squares from which a piece can enter
    /// nothing but such a staircase are the staircase and, where it spans the target, its rank or file beyond.
    const DEAD_ENDS: [(Bitboard, i32); 20] = {
        let (mut dead_ends, mut found, mut code) = ([(0, 0); 20], 0, 0);
        while code < (HOME + 1).pow(HOME as u32) {
            let (mut squares, mut room, mut widest, mut row) = (0, 0, HOME, 0);
            while row < HOME {
                let width = code / (HOME + 1).pow(row as u32) % (HOME + 1);
                if width > widest {
                    break;
                }
                if width > 0 {
                    let lowest = if row == HOME - 1 { 0 } else { N - 1 - row };
                    squares |=
                        Self::GRID.block((0, lowest), (if width == HOME { N - 1 } else { width - 1 }, N - 1 - row));
                }
                (room, widest, row) = (room + width as i32, width, row + 1);
            }
            if row == HOME {
                dead_ends[found] = (squares, room);
                found += 1;
            }
            code += 1;
        }
        dead_ends
    };

    #[inline(always)]
    fn has_arrived(&self, side: Side) -> bool {
        Self::HOMES[!side] & !self.board.of(side) == 0
    }

    /// Where one jump takes the mover's pieces on `from`.
    #[inline(always)]
    fn jumps(board: Board, from: Bitboard) -> Bitboard {
        let mut landings = 0;
        for way in &Self::WAYS[board.turn] {
            landings |= way.ahead(way.ahead(from) & (board.own | board.enemy));
        }
        landings & board.empty(Self::GRID)
    }

    /// Where steps and chains of jumps take the mover's pieces on `from`.
    #[inline(always)]
    fn destinations(board: Board, from: Bitboard) -> Bitboard {
        let (mut reached, mut front) = (spread(&Self::WAYS[board.turn], from) & board.empty(Self::GRID), from);
        while front != 0 {
            front = Self::jumps(board, front);
            reached |= front;
        }
        reached
    }

    /// Every route of jumps to `to`, as text.
    fn jump_routes(&self, at: Point, to: Bitboard) -> Vec<String> {
        let name = Self::GRID.name(at);
        if bit(at) == to {
            return vec![name];
        }
        let onwards = points(Self::jumps(self.board, bit(at))).flat_map(|landing| self.jump_routes(landing, to));
        onwards.map(|rest| name.clone() + &rest).collect()
    }

    #[inline(always)]
    fn distance(side: Side, point: Point) -> Value {
        Self::DISTANCES[usize::from(side.pick(point, N * N - 1 - point)) % 64]
    }

    /// The mover's standing in the race, less a heavy cost for each piece that has overshot its place.
    #[inline(always)]
    fn worth(board: Board) -> Value {
        let pieces = board.turn.pick(board.own, board.own.reverse_bits() >> (64 - N * N));
        let mut distance = 0;
        for point in points(pieces) {
            distance += Self::distance(Side::White, point);
        }
        let mut stranded = 0;
        for (squares, room) in Self::DEAD_ENDS {
            stranded = stranded.max(count(pieces & squares) - room);
        }
        let jumps = Self::jumps(board, board.own);
        4 * count(jumps) + 6 * count(Self::jumps(board, jumps)) - distance - 600 * stranded
    }
}

impl<const N: u8, const HOME: u8> Game for Corners<N, HOME> {
    type Move = Move;
    /// Nine pieces, each with 3 steps and 15 squares to jump to, and a pass.
    type Moves = ArrayVec<Move, { 9 * 18 + 1 }>;

    fn start() -> Self {
        Corners { board: Board::new(Self::HOMES[0], Self::HOMES[1], Side::White), passes: 0 }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(Self::GRID, &mut fields)?.limited_to(count(Self::HOMES[0]))?;
        let passes = fields.optional_number("the number of passes", 2)?;
        fields.end().map(|()| Corners { board, passes })
    }

    fn fen(&self) -> String {
        format!("{} {}", self.board.text(Self::GRID), self.passes)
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
        if self.is_over() {
            return;
        }
        let listed = out.len();
        for from in points(self.board.own) {
            for to in points(Self::destinations(self.board, bit(from))) {
                out.push(Move::step(from, to));
            }
        }
        if out.len() == listed || self.board.own & Self::HOMES[self.board.turn] == 0 {
            out.push(Move::PASS);
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let passes = if mv == Move::PASS { self.passes + 1 } else { 0 };
        Corners { board: self.board.next(mv.applied_to(self.board.own), self.board.enemy, true), passes }
    }

    fn result(&self) -> Outcome {
        let Board { own, enemy, turn, .. } = self.board;
        if let Some(winner) = [!turn, turn].into_iter().find(|&side| self.has_arrived(side)) {
            return Outcome::win(winner, Ending::Rule("a full target"));
        }
        let score = |side: Side| count((own | enemy) & Self::HOMES[!side]);
        self.board.by_count(score(turn), score(!turn), Ending::Rule("the count after two passes"))
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        None
    }

    fn move_text(&self, mv: Move) -> String {
        self.routes(mv).swap_remove(0)
    }

    fn routes(&self, mv: Move) -> Vec<String> {
        let mut routes: Vec<String> = points(mv.from()).flat_map(|from| self.jump_routes(from, mv.to())).collect();
        routes.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        if routes.is_empty() { vec![mv.text(Self::GRID)] } else { routes }
    }
}

impl<const N: u8, const HOME: u8> Strategy for Corners<N, HOME> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        Self::worth(self.board) - Self::worth(self.board.flipped()) + 35
    }

    /// No piece is ever taken, so this counts those that have arrived.
    #[inline(always)]
    fn material(&self) -> Value {
        let Board { own, enemy, turn, .. } = self.board;
        100 * (count(own & Self::HOMES[!turn]) - count(enemy & Self::HOMES[turn]))
    }

    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let distance = |set: Bitboard| Self::distance(self.board.turn, first(set));
        if mv == Move::PASS { 0 } else { distance(mv.from()) - distance(mv.to()) }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.passes == 2 || self.has_arrived(Side::White) || self.has_arrived(Side::Black)
    }
}
