//! The staged move picker: moves are generated only when their turn comes.
//!
//! First the TT move, then captures by victim (MVV) and capture history, then quiet moves by killer and history, and
//! last the captures that lose by SEE.

use super::history::{Histories, MoveContext};
use super::{params, see};
use crate::chess::{Bitboard, MAX_MOVES, Move, MoveList, Position, Role, Variant, Wanted};
use crate::support::list::List;

/// A rank keeps the move's index in its low bits.
const INDEX_BITS: u32 = MAX_MOVES.ilog2();
const TAKEN: i32 = i32::MIN;
/// Ranks are compared this many at a time.
const STRIDE: usize = 8;
const FORCING_BONUS: i32 = 24_000;
const UNDER_PROMOTION: i32 = -200_000;

/// One ply's moves. It lives in the thread's data, to keep the search's stack frames small.
pub(super) struct MoveBuffer {
    moves: MoveList,
    /// One for each move, then `TAKEN` to the end of the stride.
    ranks: [i32; MAX_MOVES + STRIDE],
    bad_noisy: MoveList,
}

impl Default for MoveBuffer {
    fn default() -> MoveBuffer {
        MoveBuffer { moves: MoveList::new(), ranks: [TAKEN; MAX_MOVES + STRIDE], bad_noisy: MoveList::new() }
    }
}

impl MoveBuffer {
    #[inline(always)]
    fn fill<V: Variant>(&mut self, position: &Position<V>, wanted: Wanted, score: impl Fn(Move) -> i32) {
        self.moves = MoveList::new();
        position.generate(wanted, Bitboard::ALL, &mut self.moves);
        let (ranks, rest) = self.ranks.split_at_mut(self.moves.len());
        rest[..STRIDE].fill(TAKEN);
        for (index, &mv) in self.moves.iter().enumerate() {
            ranks[index] = score(mv) << INDEX_BITS | index as i32;
        }
    }

    /// The best move left, with its score.
    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        let mut lanes = [TAKEN; STRIDE];
        for ranks in &self.ranks.as_chunks::<STRIDE>().0[..self.moves.len().div_ceil(STRIDE)] {
            for (index, lane) in lanes.iter_mut().enumerate() {
                *lane = ranks[index].max(*lane);
            }
        }
        let mut best = TAKEN;
        for &lane in &lanes {
            best = best.max(lane);
        }
        if best == TAKEN {
            return None;
        }
        let index = best as usize % MAX_MOVES;
        self.ranks[index] = TAKEN;
        Some((self.moves[index], best >> INDEX_BITS))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PickerStage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiets,
    Quiet,
    BadNoisy,
}

pub(super) struct MovePicker {
    stage: PickerStage,
    /// Legal, or none.
    tt_move: Move,
    killer: Move,
    /// Whether a capture that loses the exchange waits until after the quiet moves.
    defers_bad_noisy: bool,
    next_bad_noisy: usize,
    pub skips_quiets: bool,
}

impl MovePicker {
    #[inline(always)]
    pub fn all(tt_move: Move, killer: Move) -> MovePicker {
        MovePicker {
            stage: PickerStage::TtMove,
            tt_move,
            killer,
            defers_bad_noisy: true,
            next_bad_noisy: 0,
            skips_quiets: false,
        }
    }

    /// For qsearch, which applies SEE itself.
    #[inline(always)]
    pub fn for_qsearch(tt_move: Move, with_quiets: bool) -> MovePicker {
        MovePicker { defers_bad_noisy: false, skips_quiets: !with_quiets, ..MovePicker::all(tt_move, Move::NONE) }
    }

    /// Whether the last move was a capture that does not lose the exchange, or came before those.
    #[inline(always)]
    pub fn is_at_good_noisy(&self) -> bool {
        self.stage <= PickerStage::GoodNoisy
    }

    #[inline(always)]
    pub fn next<V: Variant>(
        &mut self,
        position: &Position<V>,
        buffer: &mut MoveBuffer,
        histories: &Histories,
        context: MoveContext,
    ) -> Option<Move> {
        loop {
            let mv = match self.stage {
                PickerStage::TtMove => {
                    self.stage = PickerStage::GenerateNoisy;
                    if self.tt_move != Move::NONE {
                        return Some(self.tt_move);
                    }
                    None
                }
                PickerStage::GenerateNoisy => {
                    buffer.bad_noisy = MoveList::new();
                    buffer.fill(
                        position,
                        Wanted::Noisy,
                        #[inline(always)]
                        |mv| noisy_score(position, mv, histories),
                    );
                    self.stage = PickerStage::GoodNoisy;
                    None
                }
                PickerStage::GoodNoisy => self.next_good_noisy(position, buffer),
                PickerStage::GenerateQuiets => {
                    if !self.skips_quiets {
                        buffer.fill(
                            position,
                            Wanted::Quiet,
                            #[inline(always)]
                            |mv| self.quiet_score(position, mv, histories, context),
                        );
                    }
                    self.stage = PickerStage::Quiet;
                    None
                }
                PickerStage::Quiet => {
                    let best = if self.skips_quiets { None } else { buffer.take_best() };
                    if best.is_none() {
                        self.stage = PickerStage::BadNoisy;
                    }
                    best.map(|(mv, _)| mv)
                }
                PickerStage::BadNoisy => {
                    self.next_bad_noisy += 1;
                    Some(*buffer.bad_noisy.get(self.next_bad_noisy - 1)?)
                }
            };
            if mv.is_some_and(|mv| mv != self.tt_move) {
                return mv;
            }
        }
    }

    #[inline(always)]
    fn quiet_score<V: Variant>(
        &self,
        position: &Position<V>,
        mv: Move,
        histories: &Histories,
        context: MoveContext,
    ) -> i32 {
        histories.quiet_score(position, mv, context)
            + params::killer_bonus() * i32::from(mv == self.killer)
            + params::check_bonus() * i32::from(context.gives_check(position, mv) && see::at_least(position, mv, -50))
            + params::escape_bonus() * context.escape(position, mv)
            + FORCING_BONUS * i32::from(context.forcing.includes(position, mv))
    }

    #[inline(always)]
    fn next_good_noisy<V: Variant>(&mut self, position: &Position<V>, buffer: &mut MoveBuffer) -> Option<Move> {
        let Some((mv, score)) = buffer.take_best() else {
            self.stage = PickerStage::GenerateQuiets;
            return None;
        };
        if self.defers_bad_noisy && (score < UNDER_PROMOTION / 2 || !see::at_least(position, mv, -score / 256)) {
            buffer.bad_noisy.add(mv);
            return None;
        }
        Some(mv)
    }
}

#[inline(always)]
fn noisy_score<V: Variant>(position: &Position<V>, mv: Move, histories: &Histories) -> i32 {
    let is_under_promotion = !V::FORCED_CAPTURE && mv.promotion().is_some_and(|role| role != Role::Queen);
    32 * see::gain(position, mv)
        + histories.capture_score(position, mv)
        + UNDER_PROMOTION * i32::from(is_under_promotion)
}
