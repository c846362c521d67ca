//! Trap (Kōnane): from a full board, every move is a straight run of jumps, and the last to move wins.

use arrayvec::ArrayVec;

use super::kit::*;

/// The game on `FILES` by `RANKS` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap<const FILES: u8, const RANKS: u8>(pub Board);

impl<const FILES: u8, const RANKS: u8> Trap<FILES, RANKS> {
    pub const GRID: &'static Grid = &Grid::rectangle(FILES, RANKS);
    const LINES: &'static [Direction; 4] = &Self::GRID.straight;
    const FIRST_REMOVALS: Bitboard =
        Self::GRID.corners() | Self::GRID.block(((FILES - 1) / 2, (RANKS - 1) / 2), (FILES / 2, RANKS / 2));

    /// The pieces of which the mover must remove one, while fewer than two squares are empty.
    #[inline(always)]
    fn opening_removals(&self) -> Option<Bitboard> {
        match self.0.empty(Self::GRID) {
            0 => Some(self.0.own & Self::FIRST_REMOVALS),
            hole if hole.is_power_of_two() => Some(self.0.own & spread(Self::LINES, hole)),
            _ => None,
        }
    }

    /// The squares that a run of jumps passes over and lands on, in order.
    #[inline(always)]
    fn track(mv: Move) -> impl Iterator<Item = Point> {
        let (from, to) = (first(mv.from()), first(mv.to()));
        let stride = if from.abs_diff(to) < FILES { 1 } else { FILES };
        (1..=from.abs_diff(to) / stride)
            .map(move |steps| if from < to { from + steps * stride } else { from - steps * stride })
    }

    /// The mover's pieces that can jump, the enemy pieces that they can jump, and the number of such jumps.
    #[inline(always)]
    fn jumps(board: Board) -> (Bitboard, Bitboard, i32) {
        let (mut jumpers, mut targets, mut jumps) = (0, 0, 0);
        for line in Self::LINES {
            let jumped = line.ahead(board.own) & board.enemy & line.behind(board.empty(Self::GRID));
            (jumpers, targets, jumps) = (jumpers | line.behind(jumped), targets | jumped, jumps + count(jumped));
        }
        (jumpers, targets, jumps)
    }
}

impl<const FILES: u8, const RANKS: u8> Game for Trap<FILES, RANKS> {
    type Move = Move;
    /// Like a slide, a run of jumps is known by its end and its direction.
    type Moves = ArrayVec<Move, MAX_SLIDES>;

    fn start() -> Self {
        let white = Self::GRID.even_points();
        Self(Board::new(white, Self::GRID.points ^ white, Side::White))
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(Self::GRID, &mut fields)?;
        fields.end()?;
        match (count(board.empty(Self::GRID)), board.turn) {
            (0, Side::Black) => Err(FenError::new("on a full board it is White's turn")),
            (1, Side::White) => Err(FenError::new("with one empty square it is Black's turn")),
            _ => Ok(Self(board)),
        }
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
        if let Some(removals) = self.opening_removals() {
            return out.extend(points(removals).map(Move::remove));
        }
        for line in Self::LINES {
            let (mut front, mut steps) = (self.0.own, 0);
            while front != 0 {
                (front, steps) = (line.ahead(line.ahead(front) & self.0.enemy) & self.0.empty(Self::GRID), steps + 2);
                for to in points(front) {
                    out.push(Move::step(line.origin(to, steps), to));
                }
            }
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let passed = Self::track(mv).fold(0, |set, point| set | bit(point));
        Self(self.0.next(mv.applied_to(self.0.own) & !mv.removed(), self.0.enemy & !passed, true))
    }

    fn result(&self) -> Outcome {
        Outcome::win(!self.0.turn, Ending::Rule("the last jump"))
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        None
    }

    fn move_text(&self, mv: Move) -> String {
        let route: Vec<Point> = points(mv.from()).chain(Self::track(mv).skip(1).step_by(2)).collect();
        if route.is_empty() { mv.text(Self::GRID) } else { Self::GRID.route_text(&route) }
    }
}

impl<const FILES: u8, const RANKS: u8> Strategy for Trap<FILES, RANKS> {
    /// Moves decide the game, and above all those in hand: jumps by pieces that cannot be jumped themselves.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let (own, own_targets, own_jumps) = Self::jumps(self.0);
        let (enemy, enemy_targets, enemy_jumps) = Self::jumps(self.0.flipped());
        let in_hand = count(own & !enemy_targets) - count(enemy & !own_targets);
        let freedom = 30 * (count(own) - count(enemy)) + 40 * in_hand + 10 * (own_jumps - enemy_jumps);
        // A piece on the edge can be jumped only along it.
        let edge = !const { Self::GRID.inner(1) };
        let shelter = count(self.0.own & edge) - count(self.0.enemy & edge);
        freedom * 32 / (count(own | enemy) + 16) + 8 * shelter + 4 * self.0.lead()
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.0.lead()
    }

    #[inline(always)]
    fn promise(&self, _mv: Move) -> i32 {
        0
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.opening_removals().unwrap_or(Self::jumps(self.0).0) == 0
    }

    #[inline(always)]
    fn plies_left(&self) -> i32 {
        count(self.0.own | self.0.enemy)
    }
}
