//! The evaluation and move order of the morris games.

use super::{COUNTER_LIMIT, FEWEST_PIECES, Morris};
use crate::boards::kit::index::Indexed;
use crate::boards::kit::*;

static FEATURES: Features = Features {
    symmetries: |_| Morris::<9>::start().symmetries(),
    planes: 4,
    notes: 32,
    ..Features::new("nine-mens-morris", Morris::<9>::GRID, include_bytes!("../learned/weights/nine-mens-morris.eval"))
};

impl<const MEN: u8> Morris<MEN> {
    /// A side's room, its mills, its open mills, and the mills that it can open with no enemy near to block them.
    #[inline(always)]
    fn worth(&self, side: Side) -> Value {
        let own = self.board.of(side);
        let enemy = self.board.of(!side);
        let empty = self.board.empty(Self::GRID);
        let room = Self::neighbours(own) & empty;
        let open = Self::closers(own) & empty;
        let in_mills = Self::closers(own) & own;
        if self.flies(side) {
            return 50 + 30 * count(open);
        }
        let movable = own & Self::neighbours(empty);
        let is_placing = self.hands[side] > 0;
        let mut ready = if is_placing { count(open) } else { 0 };
        for point in points(if is_placing { 0 } else { open & room }) {
            for from in points(Self::neighbours(bit(point)) & own) {
                // A piece that leaves one mill to close another does so at every move.
                let closes = Self::closers(own ^ bit(from)) & bit(point) != 0;
                ready += i32::from(closes) * if in_mills & bit(from) == 0 { 2 } else { 6 };
            }
        }
        let swinging = count(in_mills & movable & !Self::neighbours(enemy)).min(1);
        let cramp = [90, 50, 25, 10, 0][count(room).min(4) as usize] * i32::from(self.hands[side] <= 1);
        10 * count(room) + 3 * count(movable) + 5 * count(open) + 10 * ready + 25 * swinging + 3 * count(in_mills)
            - cramp
    }

    /// A side's pieces, the points that would close its mills, its pieces in mills, and those that can step.
    /// Then its notes: the pieces in hand and in all, and its room.
    #[inline(always)]
    fn described(&self, side: Side) -> ([Bitboard; 4], u64) {
        let own = self.board.of(side);
        let empty = self.board.empty(Self::GRID);
        let planes = [own, Self::closers(own) & empty, Self::closers(own) & own, own & Self::neighbours(empty)];
        let room = count(Self::neighbours(own) & empty);
        (planes, one_hot(0, self.hands[side].into(), 10) | one_hot(10, self.pieces(side), 10) | one_hot(20, room, 12))
    }
}

impl<const MEN: u8> Strategy for Morris<MEN> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let turn = self.board.turn;
        self.board.faded(self.material() + self.worth(turn) - self.worth(!turn), COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Self::HAS_THREE_RINGS.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let turn = self.board.turn;
        let [own, enemy] = [self.described(turn), self.described(!turn)];
        let in_play = self.pieces(turn) + self.pieces(!turn) + i32::from(self.hands[0] + self.hands[1]) / 2;
        let view = View {
            planes: [own.0, enemy.0],
            notes: [own.1, enemy.1],
            phase: (3 * (in_play - 6)).clamp(0, LAST_PHASE) as u8,
            ..View::new(self.board, 18, self.material())
        };
        Some(view.faded(self.board, COUNTER_LIMIT))
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * (self.pieces(self.board.turn) - self.pieces(!self.board.turn))
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let enemy = self.board.enemy;
        let threats = Self::closers(enemy) & self.board.empty(Self::GRID);
        if mv.removed() == 0 {
            return 80 * count(mv.to() & threats);
        }
        let threats_left = threats & Self::closers(enemy ^ mv.removed()) & !mv.to();
        NOISY + 400 - 50 * count(threats_left).min(8)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        let turn = self.board.turn;
        let has_step = Self::neighbours(self.board.own) & self.board.empty(Self::GRID) != 0;
        self.pieces(turn).min(self.pieces(!turn)) < FEWEST_PIECES
            || !(has_step || self.hands[turn] > 0 || self.flies(turn))
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Self::Moves) {
        self.add_moves(true, out);
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}
