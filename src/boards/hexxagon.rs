//! Hexxagon: clone or jump on a hexagon of cells, turning every enemy piece beside the cell that is filled.

use arrayvec::ArrayVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;

/// The game with `CELLS` cells: 19, 61, or 58, which is 61 with three holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hexxagon<const CELLS: u8>(pub Board);

const fn hexagon(radius: u8) -> Grid {
    let (mut places, mut cells, mut index) = ([None; 64], 0, 0);
    let side = 2 * radius + 1;
    while index < side * side {
        if (index % side).abs_diff(index / side) <= radius {
            places[cells] = Some((index % side, index / side));
            cells += 1;
        }
        index += 1;
    }
    Grid::new(side, side, places)
}

/// For each cell, the cells at exactly `distance`.
const fn rings(grid: &Grid, distance: i8) -> [Bitboard; 64] {
    let (mut rings, mut index) = ([0; 64], 0);
    while index < 64 * 25 {
        let (files, ranks) = ((index % 5) as i8 - 2, (index / 5 % 5) as i8 - 2);
        if files.abs() + ranks.abs() + (files - ranks).abs() == 2 * distance
            && let Some(cell) = grid.beside((index / 25) as Point, files, ranks)
        {
            rings[index / 25] |= bit(cell);
        }
        index += 1;
    }
    rings
}

impl<const CELLS: u8> Hexxagon<CELLS> {
    pub const GRID: &'static Grid = &{
        let grid = hexagon(if CELLS == 19 { 2 } else { 4 });
        if CELLS == 58 { grid.keeping(!grid.named("d5 e4 f6")) } else { grid }
    };
    const NEAR: &'static [Bitboard; 64] = &rings(Self::GRID, 1);
    const FAR: &'static [Bitboard; 64] = &rings(Self::GRID, 2);

    #[inline(always)]
    pub fn near(cell: Point) -> Bitboard {
        Self::NEAR[usize::from(cell) % 64]
    }

    #[inline(always)]
    pub fn far(cell: Point) -> Bitboard {
        Self::FAR[usize::from(cell) % 64]
    }

    /// How much the best move of `own` onto the empty `cell` adds to its lead; 0 if it has none.
    #[inline(always)]
    fn gain(cell: Point, own: Bitboard, enemy: Bitboard) -> i32 {
        let (can_clone, can_jump) = (Self::near(cell) & own != 0, Self::far(cell) & own != 0);
        i32::from(can_clone | can_jump) * 2 * count(Self::near(cell) & enemy) + i32::from(can_clone)
    }
}

impl<const CELLS: u8> Game for Hexxagon<CELLS> {
    type Move = Move;
    /// A clone onto each cell, and one jump at most for each pair of cells two apart.
    type Moves = ArrayVec<Move, { 61 + 61 * 12 / 2 }>;

    fn start() -> Self {
        let (white, black) = if CELLS == 19 { ("a1 e3 c5", "c1 a3 e5") } else { ("a1 i5 e9", "e1 a5 i9") };
        Self(Board::new(Self::GRID.named(white), Self::GRID.named(black), Side::White))
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen(Self::GRID, text).map(Self)
    }

    fn fen(&self) -> String {
        self.0.fen(Self::GRID)
    }

    fn drawing(&self) -> String {
        let (grid, radius) = (Self::GRID, Self::GRID.ranks / 2);
        let line = |rank: u8| {
            let (low, high) = (rank.saturating_sub(radius), (rank + radius).min(2 * radius));
            let symbol = |file| grid.point((file, rank)).map_or('#', |cell| drawing::symbol(&self.0.letters(), cell));
            let cells: String = (low..=high).flat_map(|file| [' ', symbol(file)]).collect();
            let (margin, [low, high]) =
                (" ".repeat(rank.abs_diff(radius).into()), [low, high].map(|file| char::from(b'a' + file)));
            format!("{margin}{cells}{margin}    {low}{0} to {high}{0}\n", rank + 1)
        };
        (0..grid.ranks).rev().map(line).collect()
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
        for to in points(self.0.empty(Self::GRID)) {
            if Self::near(to) & self.0.own != 0 {
                out.push(Move::place(to));
            }
            for from in points(Self::far(to) & self.0.own) {
                out.push(Move::step(from, to));
            }
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let turned = Self::near(first(mv.to())) & self.0.enemy;
        Self(self.0.next(mv.applied_to(self.0.own) | turned, self.0.enemy ^ turned, mv.from() == 0))
    }

    fn result(&self) -> Outcome {
        let own = count(self.0.own);
        self.0.by_count(own, i32::from(CELLS) - own, Ending::Rule("the count of cells"))
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.0.draw(repeats, COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(Self::GRID)
    }
}

impl<const CELLS: u8> Strategy for Hexxagon<CELLS> {
    const SWING: Value = 250;

    /// The count swings with every move, so this adds what each side could turn next, the mover above all.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let Board { own, enemy, .. } = self.0;
        let (mut own_best, mut enemy_best, mut exposure) = (0, 0, 0);
        for cell in points(self.0.empty(Self::GRID)) {
            let (own_gain, enemy_gain) = (Self::gain(cell, own, enemy), Self::gain(cell, enemy, own));
            (own_best, enemy_best) = (own_best.max(own_gain), enemy_best.max(enemy_gain));
            exposure += own_gain - enemy_gain;
        }
        self.0.faded(self.material() + 65 * own_best - 15 * enemy_best + 4 * exposure, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.0.lead()
    }

    /// A jump leaves a hole, from which the other side may turn the pieces round it.
    #[inline(always)]
    fn promise(&self, mv: Move) -> i32 {
        let turned = 100 * count(Self::near(first(mv.to())) & self.0.enemy);
        turned + if mv.from() == 0 { 100 } else { -25 * count(Self::near(first(mv.from())) & self.0.own) }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        points(self.0.empty(Self::GRID)).all(|cell| (Self::near(cell) | Self::far(cell)) & self.0.own == 0)
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.0.urgency(COUNTER_LIMIT)
    }
}
