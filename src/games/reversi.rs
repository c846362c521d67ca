//! Othello, and the Reversi of the schools, in which only single discs are turned.

use arrayvec::ArrayVec;

use super::kit::*;

/// The game on `N` by `N` squares. `LONG_RUNS` is Othello: enclosed runs of any length turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discs<const N: u8, const LONG_RUNS: bool>(pub Board);

pub type Othello<const N: u8> = Discs<N, true>;
pub type Reversi<const N: u8> = Discs<N, false>;

impl<const N: u8, const LONG_RUNS: bool> Discs<N, LONG_RUNS> {
    pub const GRID: &'static Grid = &Grid::rectangle(N, N);
    const LINES: &'static [Direction; 8] = &Self::GRID.compass(Self::GRID.points);
    /// One direction of each of the four axes.
    const AXES: [Direction; 4] = [Self::LINES[0], Self::LINES[1], Self::LINES[4], Self::LINES[5]];
    const CORNERS: Bitboard = Self::GRID.corners();
    const EDGE: Bitboard = Self::GRID.points & !Self::GRID.inner(1);

    /// The squares on which the mover can place a disc.
    #[inline(always)]
    pub fn placements(board: Board) -> Bitboard {
        let mut found = 0;
        if LONG_RUNS {
            found = beyond_runs(&Self::GRID.straight, board.own, board.enemy)
                | beyond_runs(&Self::GRID.diagonal, board.own, board.enemy);
        } else {
            for line in Self::LINES {
                found |= line.ahead(line.ahead(board.own) & board.enemy);
            }
        }
        found & board.empty(Self::GRID)
    }

    #[inline(always)]
    pub fn turned(&self, square: Bitboard) -> Bitboard {
        let Board { own, enemy, .. } = self.0;
        if LONG_RUNS {
            return enclosed(&Self::GRID.straight, square, enemy, own)
                | enclosed(&Self::GRID.diagonal, square, enemy, own);
        }
        let mut turned = 0;
        for line in Self::LINES {
            turned |= line.ahead(square) & enemy & line.behind(own);
        }
        turned
    }

    /// The discs that on every axis have the board's end, or one of `shields`, beside them.
    #[inline(always)]
    fn shielded(discs: Bitboard, shields: Bitboard) -> Bitboard {
        let (mut shielded, open) = (discs, Self::GRID.points & !shields);
        for axis in Self::AXES {
            shielded &= !(axis.ahead(open) & axis.behind(open));
        }
        shielded
    }

    /// Discs that can never be turned, because they lean on a corner.
    #[inline(always)]
    pub fn stable(discs: Bitboard) -> Bitboard {
        let (mut stable, mut known) = (discs & Self::CORNERS, 0);
        while stable != known {
            (known, stable) = (stable, Self::shielded(discs, stable));
        }
        stable
    }

    /// The squares beside an empty corner, which give it away: the diagonal ones, and those on the edge.
    #[inline(always)]
    fn risky_squares(empty: Bitboard) -> (Bitboard, Bitboard) {
        (spread(&Self::GRID.diagonal, empty & Self::CORNERS), spread(&Self::GRID.straight, empty & Self::CORNERS))
    }

    /// The mover's mobility, now and to come, and its standing at the corners and on the edges.
    #[inline(always)]
    fn worth(board: Board) -> Value {
        let (own, empty, placements) = (board.own, board.empty(Self::GRID), Self::placements(board));
        let (empties, (diagonal, beside)) = (count(empty), Self::risky_squares(empty));
        // The first few moves in hand matter most.
        let sound = count(placements & !diagonal);
        let mobility = 3_000 * sound / (sound + 6) + 15 * count(placements) + 150 * count(placements & Self::CORNERS);
        let frontier = count(own & spread(Self::LINES, empty)) + count(empty & spread(Self::LINES, own));
        let corners = 20 * count(own & Self::CORNERS) - 14 * count(own & diagonal) - 3 * count(own & beside);
        let fixed = corners * (empties + 8) * 3 / 4 + 70 * count(Self::stable(own));
        if LONG_RUNS {
            mobility + fixed - 22 * frontier + 10 * count(own & Self::EDGE) + (16 - empties).max(0) * 4 * count(own)
        } else {
            // Two discs side by side cannot be turned along their line.
            (mobility + fixed) / 3 + 50 * count(Self::shielded(own, own)) + (64 - empties) * count(own) - 8 * frontier
        }
    }
}

impl<const N: u8, const LONG_RUNS: bool> Game for Discs<N, LONG_RUNS> {
    type Move = Move;
    type Moves = ArrayVec<Move, 64>;

    fn start() -> Self {
        let centre = Self::GRID.inner(N / 2 - 1);
        Self(Board::new(centre & !Self::GRID.even_points(), centre & Self::GRID.even_points(), Side::White))
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(Self::GRID, &mut fields)?;
        fields.end().map(|()| Self(board))
    }

    fn fen(&self) -> String {
        self.0.text(Self::GRID)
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
        match Self::placements(self.0) {
            0 if Self::placements(self.0.flipped()) != 0 => out.push(Move::PASS),
            squares => out.extend(points(squares).map(Move::place)),
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        match Self::placements(self.0) {
            0 => usize::from(Self::placements(self.0.flipped()) != 0),
            squares => count(squares) as usize,
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let turned = self.turned(mv.to());
        Self(self.0.next(self.0.own | mv.to() | turned, self.0.enemy ^ turned, true))
    }

    /// The empty squares go to the winner.
    fn result(&self) -> Outcome {
        let (lead, empties) = (self.0.lead(), count(self.0.empty(Self::GRID)));
        let margin = lead + lead.signum() * empties;
        self.0.by_count(margin.max(0), (-margin).max(0), Ending::Rule("the count of discs"))
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        None
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(Self::GRID)
    }
}

impl<const N: u8, const LONG_RUNS: bool> Strategy for Discs<N, LONG_RUNS> {
    const PLAYS_FOR_MARGIN: bool = true;
    const SWING: Value = 350;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        Self::worth(self.0) - Self::worth(self.0.flipped()) + 100
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.0.lead()
    }

    /// Corners first, then the moves that leave the fewest replies.
    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let replies = Self::placements(self.after(mv).0);
        let (diagonal, _) = Self::risky_squares(self.0.empty(Self::GRID));
        let square = 100 * count(mv.to() & Self::CORNERS) - 80 * count(mv.to() & diagonal);
        square - 30 * count(replies) - 50 * count(replies & Self::CORNERS)
    }

    #[inline(always)]
    fn plies_left(&self) -> i32 {
        count(self.0.empty(Self::GRID))
    }
}
