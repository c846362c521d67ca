//! The evaluation and move order of Victorious.

use super::{COUNTER_LIMIT, FEWEST_PIECES, Geometry, Holdings, Phase, Victorious};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    planes: 3,
    notes: 16,
    logit: 200,
    ..Features::new("victorious", &Geometry::FULL.grid, include_bytes!("../learned/weights/victorious.eval"))
};

/// While the board fills: the mover's squares, and the blocks that it alone has begun.
#[inline(always)]
fn prospects(geometry: &Geometry, board: Board, is_to_move: bool) -> Value {
    let unspoiled = !geometry.holdings(board.enemy).one;
    let Holdings { one, two, three, four } = geometry.holdings(board.own);
    let open = |blocks: Bitboard| count(blocks & unspoiled);
    let threats = count(geometry.gaps(board.own) & board.empty(&geometry.grid));
    // The side to move completes a square at once; the other only with a second threat.
    let certain = if is_to_move { threats > 0 } else { threats > 1 };
    4 * open(one) + 10 * open(two) + 16 * open(three) + 130 * open(four) + 90 * Value::from(certain)
}

/// Once it is full: the mover's room, its squares, those that it can reopen, and the gaps that it can reach.
#[inline(always)]
fn formation(geometry: &Geometry, board: Board) -> Value {
    let lines = &geometry.grid.straight;
    let empty = board.empty(&geometry.grid);
    let Holdings { two, three, four, .. } = geometry.holdings(board.own);
    let unspoiled = !geometry.holdings(board.enemy).one;
    let (_, reach) = count_slides(lines, board.own, empty);
    let (_, enemy_reach) = count_slides(lines, board.enemy, empty);
    let reopening = geometry.points_of(four) & spread(lines, empty);
    let gaps = geometry.points_of(three & !four) & empty;
    let shapes = 3 * count(two & unspoiled) + 6 * count(three) + 50 * count(four) + 60 * Value::from(four != 0);
    shapes + count(reach) + 50 * Value::from(reopening != 0) + 25 * count(gaps) + 40 * count(gaps & !enemy_reach)
}

impl<S: Size<Geometry>> Victorious<S> {
    /// The value whatever the counter.
    #[inline(always)]
    fn unfaded(&self) -> Value {
        let geometry = self.size.geometry();
        let board = self.board;
        if self.phase == Phase::Placing {
            return prospects(geometry, board, true) - prospects(geometry, board.flipped(), false);
        }
        self.material() + formation(geometry, board) - formation(geometry, board.flipped())
    }
}

impl<S: Size<Geometry>> Strategy for Victorious<S> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        self.board.faded(self.unfaded(), COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let geometry = self.size.geometry();
        let board = self.board;
        let empty = board.empty(self.grid());
        let gaps = [geometry.gaps(board.own) & empty, geometry.gaps(board.enemy) & empty];
        let in_squares = |pieces: Bitboard| geometry.points_of(geometry.holdings(pieces).four);
        let note = |side: Side| {
            one_hot(0, self.owed[side].into(), 8) | one_hot(8 + 4 * side.index() as i32, self.phase as i32, 4)
        };
        let pieces = count(board.own | board.enemy);
        let phase = if self.phase == Phase::Placing { pieces / 2 } else { LAST_PHASE - pieces * 4 / 7 } as u8;
        let view = View { notes: [note(board.turn), note(!board.turn)], phase, ..View::new(board, 56, self.unfaded()) };
        Some(
            view.with_plane(1, gaps)
                .with_plane(2, [in_squares(board.own), in_squares(board.enemy)])
                .faded(board, COUNTER_LIMIT),
        )
    }

    #[inline(always)]
    fn material(&self) -> Value {
        let turn = self.board.turn;
        let owed = Value::from(self.owed[turn]) - Value::from(self.owed[!turn]);
        if self.phase == Phase::Placing { 0 } else { 100 * (self.board.lead() + owed) }
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let geometry = self.size.geometry();
        let own = geometry.holdings(self.board.own);
        let enemy = geometry.holdings(self.board.enemy);
        let blocks = geometry.holdings(mv.to() | mv.removed()).one;
        if mv.removed() != 0 {
            let broken = geometry.holdings(mv.removed()).one & enemy.three & !own.one;
            let frees_square = spread(&geometry.grid.straight, mv.removed()) & geometry.points_of(own.four) != 0;
            let harm = 80 * count(broken) + 40 * i32::from(frees_square) + 40 * count(blocks & own.three);
            return harm + if mv.from() == 0 { 0 } else { NOISY };
        }
        let begun = |held: Holdings, spoiled: Bitboard| {
            let open = blocks & !spoiled;
            5 * count(open & held.one) + 15 * count(open & held.two) + 100 * count(open & held.three)
        };
        begun(own, enemy.one) + begun(enemy, own.one)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.phase != Phase::Placing && self.board.fewer() < FEWEST_PIECES
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Self::Moves) {
        if self.phase == Phase::Moving && self.owed == [0, 0] {
            self.add_slides(true, out);
        }
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}
