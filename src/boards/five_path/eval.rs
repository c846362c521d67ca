//! Five Path's evaluation and move order.

use super::{COUNTER_LIMIT, FivePath, GRID, HOMES};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    facing: Facing::RanksMirrored,
    symmetries: |grid| Symmetries::of(grid, 2, &Symmetries::turn),
    ..Features::new("five-path", &GRID, include_bytes!("../learned/weights/five-path.eval"))
};

/// No point is more steps than this from another that it can reach.
const LONGEST_WAY: usize = 4;
/// The points in front of each side's goal.
const DOORWAYS: [Bitboard; 2] = [GRID.rows(2, 3) & !HOMES[1], GRID.rows(1, 2) & !HOMES[0]];

impl<const KONO: bool> FivePath<KONO> {
    /// The steps from each of `sought` to the nearest of `sources`, over `passable` points.
    #[inline(always)]
    fn total_distance(sources: Bitboard, sought: Bitboard, passable: Bitboard) -> i32 {
        let mut reached = sources;
        let mut distance = count(sought);
        for _ in 0..LONGEST_WAY {
            reached |= spread(Self::WAYS, reached & (passable | sources));
            distance += count(sought & !reached);
        }
        distance
    }

    /// How far the mover's pieces are from the goal points that are left, and the empty ones from a piece.
    #[inline(always)]
    fn way_to_go(board: Board) -> Value {
        let goal = HOMES[!board.turn];
        let travellers = board.own & !goal;
        let marching = Self::total_distance(goal & !board.own, travellers, GRID.points);
        let filling = Self::total_distance(travellers, goal & board.empty(&GRID), !board.enemy);
        let missing = (Self::ARRIVALS_NEEDED - count(board.own & goal)).max(0);
        30 * marching + 20 * filling + 30 * missing
    }

    /// How much of a lead the mover can use, in 64ths. It cannot win while too many enemy pieces are at home,
    /// and to crowd the doorway only shuts them in.
    #[inline(always)]
    fn openness(board: Board) -> Value {
        let goal = HOMES[!board.turn];
        let doorway = DOORWAYS[board.turn];
        let squatters = count(board.enemy & goal) - (count(goal) - Self::ARRIVALS_NEEDED);
        let crowd = (count(board.own & doorway) - 2).max(0);
        let lingerers = count(board.enemy & (doorway | goal));
        if squatters <= 0 { 64 } else { (56 - 4 * squatters - 8 * crowd - 2 * lingerers).max(4) }
    }

    /// The mover's lead in the race, and the openness for the side that has it.
    #[inline(always)]
    fn lead(&self) -> (Value, Value) {
        let lead = Self::way_to_go(self.board.flipped()) - Self::way_to_go(self.board) + 20;
        (lead, Self::openness(if lead > 0 { self.board } else { self.board.flipped() }))
    }
}

impl<const KONO: bool> Strategy for FivePath<KONO> {
    const SWING: Value = 70;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let (lead, openness) = self.lead();
        lead * openness / 64
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        (!KONO).then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let Board { own, enemy, turn, .. } = self.board;
        let phase = (4 * count(own & HOMES[turn] | enemy & HOMES[!turn])) as u8;
        // Self-play meets nobody who stays at home, so the openness must scale what is learned too.
        let (lead, openness) = self.lead();
        Some(View { phase, scale: (openness * FULL_SCALE / 64) as u8, ..View::new(self.board, 14, lead) })
    }

    /// No piece is ever taken, so this counts those that have arrived.
    #[inline(always)]
    fn material(&self) -> Value {
        let Board { own, enemy, turn, .. } = self.board;
        100 * (count(own & HOMES[!turn]) - count(enemy & HOMES[turn]))
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let is_forward = (mv.to() > mv.from()) == (self.board.turn == Side::White);
        40 * i32::from(is_forward) + 20 * count(mv.to() & HOMES[!self.board.turn])
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}
