//! The order of a node's moves: the TT move, good captures, quiet moves, bad captures. Each kind is ranked in its turn.

use smallvec::SmallVec;

use super::history::{Histories, slot};
use crate::fairy::movegen::Wanted;
use crate::fairy::moves::{Deed, Move, MoveList};
use crate::fairy::position::Fairy;
use crate::fairy::rules::{MAX_KINDS, each_kind, includes};
use crate::fairy::squares::{Squares, each, has};
use crate::support::cpu::{Cpu, with_best_cpu};

const KILLER_BONUS: i32 = 20_000;
const CHECK_BONUS: i32 = 10_000;
/// For leaving a square that a lesser piece attacks, and against entering one.
const ESCAPE_BONUS: i32 = 9_000;
const VITAL_ESCAPE_BONUS: i32 = 60_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TtMove,
    RankNoisy,
    GoodNoisy,
    RankQuiet,
    Quiet,
    BadNoisy,
}

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub(super) struct Picked {
    pub mv: Move,
    /// Its place in the generator's list.
    pub index: usize,
    pub is_quiet: bool,
    /// For a quiet move: whether it checks, attacks a vital piece or reaches a goal.
    pub is_forcing: bool,
    /// Whether it is known to lose nothing by SEE.
    pub is_safe: bool,
}

/// A move that waits for its turn.
#[derive(Clone, Copy)]
struct Ranked {
    rank: i32,
    index: u16,
    is_forcing: bool,
    is_safe: bool,
}

pub(super) struct MovePicker {
    pub moves: MoveList,
    waiting: SmallVec<[Ranked; 96]>,
    bad_noisy: SmallVec<[u16; 16]>,
    stage: Stage,
    tt_index: Option<usize>,
    killer: Option<Move>,
    previous: [u16; 3],
    pub skips_quiets: bool,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(killer: Option<Move>, previous: [u16; 3]) -> MovePicker {
        MovePicker {
            moves: MoveList::new(),
            waiting: SmallVec::new(),
            bad_noisy: SmallVec::new(),
            stage: Stage::TtMove,
            tt_index: None,
            killer,
            previous,
            skips_quiets: false,
        }
    }

    /// Lists the moves, and returns the one with the TT's code.
    #[inline(always)]
    pub fn generate(&mut self, position: &Fairy, wanted: Wanted, tt_code: u16) -> Option<Move> {
        position.generate(wanted, &mut self.moves);
        self.skips_quiets = wanted == Wanted::Noisy;
        if tt_code != 0 {
            self.tt_index = self.moves.iter().position(|mv| mv.code() == tt_code);
        }
        self.tt_index.map(|index| self.moves[index])
    }

    #[inline(never)]
    pub fn next(&mut self, position: &Fairy, histories: &Histories) -> Option<Picked> {
        loop {
            let (index, is_forcing, is_safe) = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::RankNoisy;
                    let Some(index) = self.tt_index else { continue };
                    (index, false, false)
                }
                Stage::RankNoisy => {
                    self.rank_noisy(position, histories);
                    self.stage = Stage::GoodNoisy;
                    continue;
                }
                Stage::GoodNoisy => {
                    let Some(Ranked { rank, index, .. }) = self.take_best() else {
                        self.stage = Stage::RankQuiet;
                        continue;
                    };
                    let mv = self.moves[usize::from(index)];
                    if position.is_under_promotion(mv) || !position.wins_at_least(mv, (-rank / 256).clamp(-60, 0)) {
                        self.bad_noisy.push(index);
                        continue;
                    }
                    (index.into(), false, true)
                }
                Stage::RankQuiet => {
                    if !self.skips_quiets {
                        with_best_cpu!(cpu => cpu.run(#[inline(always)] || self.rank_quiet(position, histories)));
                    }
                    self.bad_noisy.reverse();
                    self.stage = Stage::Quiet;
                    continue;
                }
                Stage::Quiet => match if self.skips_quiets { None } else { self.take_best() } {
                    Some(Ranked { index, is_forcing, is_safe, .. }) => (index.into(), is_forcing, is_safe),
                    None => {
                        self.stage = Stage::BadNoisy;
                        continue;
                    }
                },
                Stage::BadNoisy => (self.bad_noisy.pop()?.into(), false, false),
            };
            let mv = self.moves[index];
            return Some(Picked { mv, index, is_quiet: !position.is_noisy(mv), is_forcing, is_safe });
        }
    }

    /// Whether only the captures that lose by SEE are left.
    #[inline(always)]
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// Most nodes need only the first few moves, so nothing is sorted.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Ranked> {
        let (mut best, mut best_rank) = (0, self.waiting.first()?.rank);
        for (place, waiting) in self.waiting.iter().enumerate() {
            if waiting.rank > best_rank {
                (best, best_rank) = (place, waiting.rank);
            }
        }
        Some(self.waiting.swap_remove(best))
    }

    #[inline(always)]
    fn rank_noisy(&mut self, position: &Fairy, histories: &Histories) {
        for (index, &mv) in self.moves.iter().enumerate() {
            if position.is_noisy(mv) && Some(index) != self.tt_index {
                let gain = if position.values_material() { position.gain(mv) } else { 0 };
                let rank = 32 * gain + histories.capture_score(position, mv);
                self.waiting.push(Ranked { rank, index: index as u16, is_forcing: false, is_safe: false });
            }
        }
    }

    #[inline(always)]
    fn rank_quiet(&mut self, position: &Fairy, histories: &Histories) {
        let (attacked, by_lesser) = threats(position);
        let (forcing, vital) = (forcing_landings(position), position.vital(position.turn));
        for (index, &mv) in self.moves.iter().enumerate() {
            if position.is_noisy(mv) || Some(index) == self.tt_index {
                continue;
            }
            let kind = mv.placed() % MAX_KINDS;
            let (is_forcing, is_safe) = (has(forcing[kind], mv.to), !has(attacked, mv.to));
            let (danger, bonus) =
                if has(vital, mv.from) { (attacked, VITAL_ESCAPE_BONUS) } else { (by_lesser[kind], ESCAPE_BONUS) };
            let escape = i32::from(mv.deed != Deed::Drop && has(danger, mv.from)) - i32::from(has(danger, mv.to));
            let rank = histories.quiet_score(mv, slot(position.turn, mv), self.previous)
                + KILLER_BONUS * i32::from(Some(mv) == self.killer)
                + CHECK_BONUS * i32::from(is_forcing && (is_safe || position.wins_at_least(mv, -50)))
                + bonus * escape;
            self.waiting.push(Ranked { rank, index: index as u16, is_forcing, is_safe });
        }
    }
}

/// The squares that the other side attacks; and for each kind, those that a lesser piece does.
#[inline(always)]
fn threats(position: &Fairy) -> (Squares, [Squares; MAX_KINDS]) {
    let (rules, them) = (position.rules, !position.turn);
    let (mut attacked, mut by_kind, mut by_lesser) = (0, [0; MAX_KINDS], [0; MAX_KINDS]);
    for (kind, man) in rules.armies[them].men.iter().enumerate() {
        for square in each(position.men(them, kind)) {
            by_kind[kind % MAX_KINDS] |= man.captures.targets(square, position.occupied());
        }
        attacked |= by_kind[kind % MAX_KINDS];
    }
    let kinds = if position.values_material() { rules.kind_count() } else { 0 };
    for (kind, threatened) in by_lesser[..kinds].iter_mut().enumerate() {
        for lesser in each_kind(rules.values.lesser[kind]) {
            *threatened |= by_kind[lesser];
        }
    }
    (attacked, by_lesser)
}

/// For each kind, the squares on which a quiet move is forcing.
#[inline(always)]
fn forcing_landings(position: &Fairy) -> [Squares; MAX_KINDS] {
    let (rules, us) = (position.rules, position.turn);
    let targets = position.king(!us) | position.vital(!us);
    let mut landings = [0; MAX_KINDS];
    for (kind, man) in rules.armies[!us].men.iter().enumerate() {
        if includes(rules.armies[us].flag_bearers, kind) {
            landings[kind] = rules.definition.sides[us].flag_zone;
        }
        // Their piece on a target attacks the squares from which ours would attack it.
        for target in each(targets) {
            landings[kind] |= man.captures.targets(target, position.occupied());
        }
    }
    landings
}
