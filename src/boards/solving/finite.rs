//! Othello, Reversi, Trap and Corners: no position recurs, so alpha-beta solves them and they need only an order.

use crate::boards::corners::Corners;
use crate::boards::kit::*;
use crate::boards::reversi::Discs;
use crate::boards::trap::Trap;
use crate::solve::Solvable;
use crate::solve::rules::Kind;
use crate::solve::tables::Symmetries;
use crate::support::cpu::{Cpu, with_best_cpu};

/// With so few empty squares, listing and ordering the moves costs more than it saves.
const LAST_SQUARES: i32 = 6;
const UNBOUNDED: Value = 1 << 20;

/// The sum of the terms after `depth` more plies, in a game whose turn alternates.
fn foresee<G: Fitted>(position: &G, depth: i32, mut alpha: Value, beta: Value) -> Value {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        let mut moves = G::Moves::default();
        if depth > 0 {
            position.moves(&mut moves);
        }
        if moves.is_empty() {
            return position.weighed();
        }
        if depth > 1 {
            moves.sort_by_cached_key(|&mv| position.after(mv).weighed());
        }
        for &mv in moves.iter() {
            alpha = alpha.max(-foresee(&position.after(mv), depth - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }))
}

impl<const N: u8, const LONG_RUNS: bool> Discs<N, LONG_RUNS> {
    const SQUARES: i32 = (N * N) as i32;
    const QUADRANTS: [Bitboard; 4] = {
        let (grid, half) = (Self::GRID, N / 2);
        let (left, lower) = (grid.block((0, 0), (half - 1, N - 1)), grid.rows(0, half - 1));
        [left & lower, left & !lower, !left & lower, grid.points & !left & !lower]
    };

    #[inline(always)]
    fn empties(&self) -> i32 {
        count(self.0.empty(Self::GRID))
    }

    /// The squares of the quadrants in which whoever begins also has the last move.
    #[inline(always)]
    fn odd_quadrants(empty: Bitboard) -> Bitboard {
        Self::QUADRANTS
            .iter()
            .fold(0, |odd, &quadrant| if count(empty & quadrant) % 2 == 1 { odd | quadrant } else { odd })
    }

    /// Alpha-beta over the last few squares, straight from the bitboards.
    fn fill(self, cpu: impl Cpu, target: i32, has_passed: bool, nodes: &mut u64) -> i32 {
        cpu.run(
            #[inline(always)]
            || {
                let empty = self.0.empty(Self::GRID);
                let (open, odd, mut best) = (Self::placements(self.0), Self::odd_quadrants(empty), i32::MIN);
                for square in [open & odd, open & !odd].into_iter().flat_map(points) {
                    *nodes += 1;
                    let (child, rest) = (self.after(Move::place(square)), empty ^ bit(square));
                    let is_last = rest & rest.wrapping_sub(1) == 0;
                    best =
                        best.max(-if is_last { child.last(rest) } else { child.fill(cpu, 1 - target, false, nodes) });
                    if best >= target {
                        break;
                    }
                }
                match (open, has_passed) {
                    (0, true) => self.0.lead() + self.0.lead().signum() * count(empty),
                    (0, false) => -Self(self.0.flipped()).fill(cpu, 1 - target, true, nodes),
                    _ => best,
                }
            },
        )
    }

    /// The score where `empty` is one square or none.
    #[inline(always)]
    fn last(self, empty: Bitboard) -> i32 {
        let lead = self.0.lead();
        match count(self.turned(empty)) {
            0 => match count(Self(self.0.flipped()).turned(empty)) {
                0 => lead + lead.signum() * count(empty),
                turned => lead - 2 * turned - 1,
            },
            turned => lead + 2 * turned + 1,
        }
    }
}

impl<const N: u8, const LONG_RUNS: bool> Solvable for Discs<N, LONG_RUNS> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Scored;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        [self.0.own, self.0.enemy]
    }

    fn decode(&[own, enemy]: &[u64; 2]) -> Self {
        Self(Board::new(own, enemy, Side::White))
    }

    fn symmetries() -> Symmetries {
        Symmetries::of_square(Self::GRID)
    }

    #[inline(always)]
    fn canonical(&self, symmetries: &Symmetries) -> [u64; 2] {
        if Self::SQUARES - self.empties() <= 14 { symmetries.least(self.encode()) } else { self.encode() }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    /// The fewer replies, the smaller the proof; far from the end it matters more that the move is good.
    #[inline(always)]
    fn appeal(&self, mv: Move, child: &Self) -> i32 {
        let (empty, replies) = (self.0.empty(Self::GRID), Self::placements(child.0));
        let corners = const { Self::GRID.corners() };
        let freedom = count(replies) + count(replies & corners);
        match count(empty) {
            ..=11 => 4 * count(mv.to() & corners) + 2 * count(mv.to() & Self::odd_quadrants(empty)) - 4 * freedom,
            12..=15 => -child.weighed() - 150 * freedom,
            empties => -foresee(child, ((empties - 13) / 3).min(6), -UNBOUNDED, UNBOUNDED) - 100 * freedom,
        }
    }

    #[inline(always)]
    fn range(&self) -> (i16, i16) {
        let most = |rival: Bitboard| (Self::SQUARES - 2 * count(Self::stable(rival))) as i16;
        (-most(self.0.own), most(self.0.enemy))
    }

    #[inline(always)]
    fn finish(&self, target: i16, nodes: &mut u64) -> Option<i16> {
        (self.empties() <= LAST_SQUARES)
            .then(|| with_best_cpu!(cpu => self.fill(cpu, target.into(), false, nodes)) as i16)
    }

    #[inline(always)]
    fn is_deep(&self) -> bool {
        self.empties() >= 12
    }
}

impl<const FILES: u8, const RANKS: u8> Solvable for Trap<FILES, RANKS> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Finite;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        [self.0.own, self.0.enemy]
    }

    fn decode(&[own, enemy]: &[u64; 2]) -> Self {
        Self(Board::new(own, enemy, Side::White))
    }

    fn symmetries() -> Symmetries {
        Symmetries::of_square(Self::GRID)
    }

    #[inline(always)]
    fn canonical(&self, symmetries: &Symmetries) -> [u64; 2] {
        if count(self.0.empty(Self::GRID)) <= 12 { symmetries.least(self.encode()) } else { self.encode() }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn appeal(&self, _mv: Move, child: &Self) -> i32 {
        -child.evaluate()
    }
}

/// The code is the board as White would see it in the mover's place. A pass or two invert the first word or the second.
impl<const N: u8, const HOME: u8> Solvable for Corners<N, HOME> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Finite;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        let Board { own, enemy, turn, .. } = self.board;
        let [own, enemy] = [own, enemy].map(|set| turn.pick(set, set.reverse_bits() >> (64 - N * N)));
        [if self.passes == 1 { !own } else { own }, if self.passes == 2 { !enemy } else { enemy }]
    }

    fn decode(code: &[u64; 2]) -> Self {
        let [first, second] = code.map(|word| u8::from(count(word) > 32));
        let [own, enemy] = code.map(|word| if count(word) > 32 { !word } else { word });
        Corners { board: Board::new(own, enemy, Side::White), passes: first + 2 * second }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn appeal(&self, _mv: Move, child: &Self) -> i32 {
        -child.evaluate()
    }
}
