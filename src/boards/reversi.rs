//! Othello, and the Reversi of the schools, in which only single discs are turned.

use arrayvec::ArrayVec;
use once_cell::sync::Lazy;

use super::kit::*;
use crate::support::nnue::Network;

static NETWORK: Lazy<Network> = Lazy::new(|| learned::embedded(include_bytes!("networks/reversi.net")));

/// The game on `N` by `N` squares. `LONG_RUNS` is Othello: enclosed runs of any length turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discs<const N: u8, const LONG_RUNS: bool>(pub Board);

pub type Othello<const N: u8> = Discs<N, true>;
pub type Reversi<const N: u8> = Discs<N, false>;

impl<const N: u8, const LONG_RUNS: bool> Discs<N, LONG_RUNS> {
    pub const GRID: &'static Grid = &Grid::rectangle(N, N);
    const HAS_NETWORK: bool = N == 8 && !LONG_RUNS;
    const LINES: &'static [Direction; 8] = &Self::GRID.compass(Self::GRID.points);
    /// One direction of each of the four axes.
    const AXES: [Direction; 4] = [Self::LINES[0], Self::LINES[1], Self::LINES[4], Self::LINES[5]];
    const CORNERS: Bitboard = Self::GRID.corners();
    const EDGE: Bitboard = Self::GRID.points & !Self::GRID.inner(1);
    const CENTRE: Bitboard = Self::GRID.inner(2);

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

    #[inline(always)]
    fn othello_terms(board: Board, mut term: impl FnMut(&'static str, i32, Weights)) {
        let (own, empty, placements) = (board.own, board.empty(Self::GRID), Self::placements(board));
        let (diagonal, beside) = Self::risky_squares(empty);
        let (edge, sound) = (own & Self::EDGE, count(placements & !diagonal & !beside));
        let [up, right, down, left] = Self::GRID.straight;
        let gaps = Self::EDGE & empty & (up.ahead(edge) & down.ahead(edge) | left.ahead(edge) & right.ahead(edge));
        let (frontier, near) = (own & spread(Self::LINES, empty), empty & spread(Self::LINES, own));
        let leaning = edge & spread(&Self::GRID.straight, own & beside) & !beside;
        let nooks = empty & !spread(Self::LINES, empty);
        term("turn", 1, [-1272, 992, 2272, 8]);
        term("parity", count(empty) % 2, [376, 1921, -376, -1921]);
        term("discs", count(own), [-983, 576, 21, 105]);
        term("moves", count(placements), [-146, 749, -313, 811]);
        term("first sound moves", 60 * sound / (sound + 4), [315, -17, 232, -80]);
        term("no move", i32::from(placements == 0), [0, 0, -772, -4637]);
        term("corner moves", count(placements & Self::CORNERS), [507, 4521, 318, 2979]);
        term(
            "moves that cannot be taken away",
            count(placements & !Self::placements(board.flipped())),
            [-354, 473, -407, 786],
        );
        term("moves into closed holes", count(placements & nooks), [-4748, 7173, -2408, 4940]);
        term("frontier discs", count(frontier), [684, -1665, 506, -1460]);
        term("squares beside them", count(near), [-480, 129, -489, 23]);
        term("corners", count(own & Self::CORNERS), [11647, 401, 11624, 1102]);
        term("diagonal to an empty corner", count(own & diagonal), [-8334, -1231, -9508, 600]);
        term("next to an empty corner", count(own & beside), [-3754, -1912, -3997, -1023]);
        term("edge discs behind those", count(leaning), [838, 2859, 1911, 2057]);
        term("edge discs", count(edge), [1371, -765, 599, -119]);
        term("gaps on the edge", count(gaps), [-2132, -643, -2441, 37]);
        term("second ring", count(own & !Self::EDGE & !Self::CENTRE), [-1121, 143, -1655, 855]);
        term("stable discs", count(Self::stable(own)), [777, 1051, 484, 1294]);
    }

    /// Only a placement beside a disc can turn it, so its fate lies in its neighbours on each axis.
    #[inline(always)]
    fn reversi_terms(board: Board, mut term: impl FnMut(&'static str, i32, Weights)) {
        let (Board { own, enemy, .. }, empty) = (board, board.empty(Self::GRID));
        let (mut open, mut backed, mut threatened, mut ways) = (0, 0, 0, 0);
        for axis in Self::AXES {
            let between =
                |one, other| own & (axis.ahead(one) & axis.behind(other) | axis.behind(one) & axis.ahead(other));
            (open, backed) = (open | between(empty, empty), backed | between(empty, own));
            (threatened, ways) = (threatened | between(empty, enemy), ways + count(between(empty, Self::GRID.points)));
        }
        let (placements, (diagonal, beside)) = (Self::placements(board), Self::risky_squares(empty));
        let private = placements & !Self::placements(board.flipped());
        term("turn", 1, [610, 987, 390, 13]);
        term("discs", count(own), [-86, 404, -358, 1535]);
        term("stable discs", count(own & !(open | backed | threatened)), [571, 246, 1766, -724]);
        term("backed discs", count(backed & !(open | threatened)), [-314, 744, 296, 52]);
        term("threatened discs", count(threatened), [-587, 492, -896, 534]);
        term("open axes", ways, [149, 9, 421, -338]);
        term("moves", count(placements), [448, 320, -20, 1295]);
        term("first moves", 60 * count(placements) / (count(placements) + 4), [113, 362, 25, -21]);
        term("moves that cannot be taken away", count(private), [-399, 588, 426, 628]);
        term("such moves into closed holes", count(private & !spread(Self::LINES, empty)), [-309, 2535, -141, 2064]);
        term("edge moves", count(placements & Self::EDGE), [-505, -395, 117, -1173]);
        term("corner moves", count(placements & Self::CORNERS), [-128, 741, -122, 510]);
        term("corners", count(own & Self::CORNERS), [151, 275, 2, -579]);
        term("diagonal to an empty corner", count(own & diagonal), [202, -174, -279, 362]);
        term("next to an empty corner", count(own & beside), [545, -507, 352, -299]);
        term("edge discs", count(own & Self::EDGE), [-604, 401, -366, -116]);
        term("threatened edge discs", count(threatened & Self::EDGE), [291, -759, 375, -1445]);
        term("second ring", count(own & !Self::EDGE & !Self::CENTRE), [-614, 75, -1166, 562]);
    }
}

impl<const N: u8, const LONG_RUNS: bool> Fitted for Discs<N, LONG_RUNS> {
    #[inline(always)]
    fn terms(&self, side: Side, term: impl FnMut(&'static str, i32, Weights)) {
        let board = self.0.seen_by(side);
        if LONG_RUNS { Self::othello_terms(board, term) } else { Self::reversi_terms(board, term) }
    }

    #[inline(always)]
    fn earliness(&self) -> i32 {
        count(self.0.empty(Self::GRID))
    }
}

impl Learned for Reversi<8> {
    const GRID: &'static Grid = Self::GRID;
    const MOST_PIECES: usize = 64;

    #[inline(always)]
    fn board(&self) -> Board {
        self.0
    }

    /// Discs that can be turned at once, later and never; and the placements.
    #[inline(always)]
    fn planes(board: Board) -> [Bitboard; 4] {
        let (Board { own, enemy, .. }, empty) = (board, board.empty(Self::GRID));
        let (mut threatened, mut loose) = (0, 0);
        for line in Self::LINES {
            threatened |= own & line.ahead(empty) & line.behind(enemy);
            loose |= own & line.ahead(empty) & line.behind(Self::GRID.points);
        }
        [threatened, loose & !threatened, own & !loose, Self::placements(board)]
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
    const SWING: Value = if Self::HAS_NETWORK { 100 } else { 350 };

    #[inline(always)]
    fn evaluate(&self) -> Value {
        if Self::HAS_NETWORK { Discs::<8, false>(self.0).opinion(&NETWORK) } else { self.weighed() }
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
