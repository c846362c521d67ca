//! What the engine, the trainer and the search need to know of a fairy position.

use super::inputs::Lister;
use super::movegen::Wanted;
use super::moves::{Move, MoveList};
use super::position::Fairy;
use super::search;
use super::squares::each;
use crate::boards::learned::{FULL_SCALE, Features, ListedInputs, View};
use crate::boards::search::{BoardWorker, HistoryMove, MovePlan, NOISY, Strategy};
use crate::game::Side;
use crate::game::score::Value;

impl HistoryMove for Move {
    /// The piece, and where it lands.
    #[inline(always)]
    fn slot(self) -> u16 {
        self.placed() as u16 * 128 + u16::from(self.to)
    }
}

impl Fairy {
    #[inline(never)]
    fn must_capture_now(&self) -> bool {
        let mut captures = MoveList::new();
        self.generate(Wanted::Noisy, &mut captures);
        captures.iter().any(|&mv| self.victim(mv).is_some())
    }

    /// Whether either side could take a piece whose loss ends the game.
    #[inline(never)]
    fn is_vital_piece_attacked(&self) -> bool {
        let is_attacked = |side: Side| each(self.vital(side)).any(|at| self.is_attacked(at, !side, self.occupied()));
        is_attacked(!self.turn) || is_attacked(self.turn)
    }
}

impl Strategy for Fairy {
    const SWING: Value = 110;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let judgement = self.judge(&mut ());
        judgement.value * judgement.scale / FULL_SCALE
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Some(&self.rules.inputs.features)
    }

    #[inline(always)]
    fn view_and_list(&self, listed: &mut ListedInputs) -> Option<View> {
        let judgement = self.judge(&mut Lister::new(self, listed));
        let (phase, scale) = (judgement.phase as u8, judgement.scale as u8);
        Some(View { turn: self.turn, phase, scale, prior: judgement.value, ..View::default() })
    }

    fn search_root_move(&self, worker: &mut BoardWorker<'_>, mv: Move, plan: MovePlan) -> Value {
        search::search_root_move(worker, self, mv, plan)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        self.material_lead()
    }

    fn order_score(&self, mv: Move) -> i32 {
        match self.wins_at_least(mv, 0) && !self.is_under_promotion(mv) {
            true if self.is_noisy(mv) && self.values_material() => NOISY + self.gain(mv).max(0),
            true => 0,
            false => -1,
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        let mut moves = MoveList::new();
        self.generate(Wanted::Some, &mut moves);
        moves.is_empty()
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.is_check
            || (self.rules.definition.must_capture && self.must_capture_now())
            || (!self.rules.endangered.is_empty() && self.is_vital_piece_attacked())
    }

    fn noisy_moves(&self, out: &mut MoveList) {
        self.generate(Wanted::Noisy, out);
    }

    /// A counter's last plies count, since the value falls with them.
    #[inline(always)]
    fn extra_key(&self) -> u64 {
        match self.counter() {
            Some(counter) if counter.limit.saturating_sub(counter.plies) < 20 => {
                1 + u64::from(counter.limit.saturating_sub(counter.plies))
            }
            _ => 0,
        }
    }
}
