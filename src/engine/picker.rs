//! Moves in the order worth trying, generated only when their turn comes.

use super::history::{Context, History};
use super::see;
use crate::chess::{Bitboard, MAX_MOVES, Move, MoveList, Position, Role, Variant, Wanted};

/// A rank keeps the move's index in its low bits.
const INDEX_BITS: u32 = MAX_MOVES.ilog2();
const TAKEN: i32 = i32::MIN;
/// Ranks are compared this many at a time.
const STRIDE: usize = 8;
const KILLER_BONUS: i32 = 20_000;
const FORCING_BONUS: i32 = 24_000;

/// One ply's moves. It lives in the worker, to keep the search's stack frames small.
pub(super) struct MoveStore {
    moves: MoveList,
    /// One for each move, then `TAKEN` to the end of the stride.
    ranks: [i32; MAX_MOVES + STRIDE],
    losing_captures: MoveList,
}

impl Default for MoveStore {
    fn default() -> MoveStore {
        MoveStore { moves: MoveList::new(), ranks: [TAKEN; MAX_MOVES + STRIDE], losing_captures: MoveList::new() }
    }
}

impl MoveStore {
    #[inline(always)]
    fn fill<V: Variant>(&mut self, position: &Position<V>, wanted: Wanted, score: impl Fn(Move) -> i32) {
        self.moves.clear();
        position.generate(wanted, Bitboard::ALL, &mut self.moves);
        let (ranks, rest) = self.ranks.split_at_mut(self.moves.len());
        rest[..STRIDE].fill(TAKEN);
        for (index, (rank, &mv)) in ranks.iter_mut().zip(&self.moves).enumerate() {
            *rank = score(mv) << INDEX_BITS | index as i32;
        }
    }

    /// The best move left, with its score.
    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        let mut lanes = [TAKEN; STRIDE];
        for ranks in &self.ranks.as_chunks::<STRIDE>().0[..self.moves.len().div_ceil(STRIDE)] {
            for (lane, &rank) in lanes.iter_mut().zip(ranks) {
                *lane = rank.max(*lane);
            }
        }
        let best = lanes.into_iter().fold(TAKEN, i32::max);
        if best == TAKEN {
            return None;
        }
        let index = best as usize % MAX_MOVES;
        self.ranks[index] = TAKEN;
        Some((self.moves[index], best >> INDEX_BITS))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TableMove,
    FindNoisy,
    GoodNoisy,
    FindQuiet,
    Quiet,
    LosingCaptures,
}

pub(super) struct Picker {
    stage: Stage,
    /// Legal, or none.
    table_move: Move,
    killer: Move,
    /// Whether a capture that loses the exchange waits until after the quiet moves.
    defers_losing: bool,
    next_losing: usize,
    pub skips_quiet: bool,
}

impl Picker {
    #[inline(always)]
    pub fn all(table_move: Move, killer: Move) -> Picker {
        Picker { stage: Stage::TableMove, table_move, killer, defers_losing: true, next_losing: 0, skips_quiet: false }
    }

    /// For quiescence, which judges exchanges itself.
    #[inline(always)]
    pub fn noisy(table_move: Move, with_quiet: bool) -> Picker {
        Picker { defers_losing: false, skips_quiet: !with_quiet, ..Picker::all(table_move, Move::NONE) }
    }

    /// Whether the last move was a capture that does not lose the exchange, or came before those.
    #[inline(always)]
    pub fn is_at_good_noisy(&self) -> bool {
        self.stage <= Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn next<V: Variant>(
        &mut self,
        position: &Position<V>,
        store: &mut MoveStore,
        history: &History,
        context: Context,
    ) -> Option<Move> {
        loop {
            let mv = match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::FindNoisy;
                    if self.table_move != Move::NONE {
                        return Some(self.table_move);
                    }
                    None
                }
                Stage::FindNoisy => {
                    store.losing_captures.clear();
                    store.fill(
                        position,
                        Wanted::Noisy,
                        #[inline(always)]
                        |mv| noisy_score(position, mv, history),
                    );
                    self.stage = Stage::GoodNoisy;
                    None
                }
                Stage::GoodNoisy => self.next_good_noisy(position, store),
                Stage::FindQuiet => {
                    if !self.skips_quiet {
                        let killer = self.killer;
                        store.fill(
                            position,
                            Wanted::Quiet,
                            #[inline(always)]
                            |mv| {
                                history.quiet_score(position, mv, context)
                                    + KILLER_BONUS * i32::from(mv == killer)
                                    + FORCING_BONUS * i32::from(context.forcing.includes(position, mv))
                            },
                        );
                    }
                    self.stage = Stage::Quiet;
                    None
                }
                Stage::Quiet => {
                    let best = if self.skips_quiet { None } else { store.take_best() };
                    if best.is_none() {
                        self.stage = Stage::LosingCaptures;
                    }
                    best.map(|(mv, _)| mv)
                }
                Stage::LosingCaptures => {
                    self.next_losing += 1;
                    Some(*store.losing_captures.get(self.next_losing - 1)?)
                }
            };
            if mv.is_some_and(|mv| mv != self.table_move) {
                return mv;
            }
        }
    }

    #[inline(always)]
    fn next_good_noisy<V: Variant>(&mut self, position: &Position<V>, store: &mut MoveStore) -> Option<Move> {
        let Some((mv, score)) = store.take_best() else {
            self.stage = Stage::FindQuiet;
            return None;
        };
        if self.defers_losing && (score < UNDER_PROMOTION / 2 || !see::wins(position, mv, -score / 256)) {
            store.losing_captures.push(mv);
            return None;
        }
        Some(mv)
    }
}

const UNDER_PROMOTION: i32 = -200_000;

#[inline(always)]
fn noisy_score<V: Variant>(position: &Position<V>, mv: Move, history: &History) -> i32 {
    let is_under_promotion = !V::FORCED_CAPTURE && mv.promotion().is_some_and(|role| role != Role::Queen);
    32 * see::gain(position, mv) + history.noisy_score(position, mv) + UNDER_PROMOTION * i32::from(is_under_promotion)
}
