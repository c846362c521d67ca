//! Legal moves. Only one that could bear on the king's safety is tested.

use super::moves::{Deed, Move, MoveList};
use super::position::Fairy;
use super::rules::{Kind, includes};
use super::squares::{Square, Squares, bit, count, each, file_set, has};
use crate::support::cpu::{Cpu, with_best_cpu};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Captures and promotions.
    Noisy,
    /// One or more, if there is any.
    Some,
}

/// One position's moves on their way into a list.
struct Generator<'a> {
    position: &'a Fairy,
    out: &'a mut MoveList,
    /// See [`Fairy::kings_screen`].
    screen: Squares,
    has_rare_rules: bool,
}

impl Fairy {
    #[inline(never)]
    pub(super) fn generate(&self, wanted: Wanted, out: &mut MoveList) {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            if self.early_end().is_none() {
                self.generate_regardless(wanted, out);
            }
        }));
    }

    /// Even if the game has ended by one of the variant's own rules.
    #[inline(always)]
    pub(super) fn generate_regardless(&self, wanted: Wanted, out: &mut MoveList) {
        let definition = &self.rules.definition;
        let has_rare_rules =
            !definition.may_check || !definition.drops.may_check || definition.extinction.is_pseudo_royal;
        let first = out.len();
        let mut generator = Generator { position: self, out, screen: self.kings_screen(), has_rare_rules };
        generator.add_all(wanted, first);
        if definition.must_capture && out[first..].iter().any(|&mv| self.victim(mv).is_some()) {
            let mut index = 0;
            out.retain(|&mut mv| {
                index += 1;
                index <= first || self.victim(mv).is_some()
            });
        }
    }

    /// Where a piece of the mover can go, en passant apart, and the squares that it attacks.
    #[inline(always)]
    pub(super) fn targets(&self, kind: Kind, from: Square, wants_quiet: bool) -> (Squares, Squares) {
        let man = self.rules.man(self.turn, kind);
        let occupied = self.occupied();
        let attacks = man.captures.targets(from, occupied);
        let mut quiet = 0;
        if wants_quiet {
            quiet = match man.own_moves() {
                Some(moves) => moves.targets(from, occupied),
                None => attacks,
            };
            if let Some(first_moves) = &man.first_moves
                && has(self.rules.definition.sides[self.turn].double_step_zone, from)
            {
                quiet |= first_moves.targets(from, occupied);
            }
        }
        (attacks & self.sides[!self.turn] | quiet & !occupied, attacks)
    }
}

impl Generator<'_> {
    #[inline(always)]
    fn add_all(&mut self, wanted: Wanted, first: usize) {
        let position = self.position;
        for kind in 0..position.rules.kind_count() {
            for from in each(position.men(position.turn, kind)) {
                self.add_moves_of(kind, from, wanted);
                if wanted == Wanted::Some && self.out.len() > first {
                    return;
                }
            }
        }
        if wanted != Wanted::Noisy {
            self.add_castling();
            if position.rules.definition.drops.are_allowed {
                self.add_drops();
            }
        }
    }

    /// `needs_test` is false where the move cannot expose the king.
    #[inline(always)]
    fn add(&mut self, mv: Move, needs_test: bool) {
        if (!needs_test || self.position.spares_king(mv))
            && (!self.has_rare_rules || self.position.obeys_rare_rules(mv))
        {
            self.out.push(mv);
        }
    }

    /// For a piece that is no king and stands outside the screen: where it may go, and where that needs a test.
    #[inline(always)]
    fn limits(&self) -> (Squares, Squares) {
        if self.position.is_check {
            (self.screen, self.screen)
        } else {
            (Squares::MAX, if self.position.rules.has_hoppers { self.screen } else { 0 })
        }
    }

    #[inline(always)]
    fn add_moves_of(&mut self, kind: Kind, from: Square, wanted: Wanted) {
        let position = self.position;
        let (rules, us) = (position.rules, position.turn);
        let army = &rules.armies[us];
        let promotes = includes(army.promoting, kind);
        let (mut targets, attacks) = position.targets(kind, from, wanted != Wanted::Noisy || promotes);
        let is_delicate = Some(kind) == rules.king || has(self.screen, from);
        let (allowed, tested) = if is_delicate { (Squares::MAX, Squares::MAX) } else { self.limits() };

        let passed = attacks & position.passed & !position.occupied();
        if passed != 0 && includes(army.en_passant_takers, kind) {
            for to in each(passed & !position.targets(kind, from, true).0) {
                self.add(Move::new(Deed::EnPassant, from, to, kind), true);
            }
        }

        targets &= allowed;
        let promotions = if promotes { targets & rules.definition.sides[us].promotion_zone } else { 0 };
        for to in each(promotions) {
            for &(placed, limit) in &army.promotions {
                if count(position.men(us, placed)) < limit {
                    self.add(Move::new(Deed::Promotion, from, to, placed), has(tested, to));
                }
            }
        }
        if rules.definition.must_promote {
            targets ^= promotions;
        }
        if wanted == Wanted::Noisy {
            targets &= position.sides[!us];
        }
        for to in each(targets & army.men[kind].homes) {
            self.add(Move::new(Deed::Step, from, to, kind), has(tested, to));
        }
    }

    #[inline(always)]
    fn add_castling(&mut self) {
        let position = self.position;
        let castlers = position.castlers[position.turn];
        for (wing, rook) in castlers.rooks.into_iter().enumerate() {
            let Some(rook) = rook else { continue };
            let (king_to, rook_to) = position.rules.castled(position.turn, wing);
            let others = position.occupied() & !bit(castlers.king) & !bit(rook);
            if (along_rank(castlers.king, king_to) | along_rank(rook, rook_to)) & others == 0 {
                let mv = Move::new(Deed::Castle, castlers.king, rook, position.kind_on(castlers.king));
                if position.is_castling_safe(mv) {
                    self.add(mv, false);
                }
            }
        }
    }

    #[inline(always)]
    fn add_drops(&mut self) {
        let position = self.position;
        let (rules, us) = (position.rules, position.turn);
        for kind in 0..rules.kind_count() {
            if position.hands[us][kind] == 0 {
                continue;
            }
            let (allowed, tested) = if Some(kind) == rules.king { (Squares::MAX, Squares::MAX) } else { self.limits() };
            let mut targets = rules.man(us, kind).drop_zone & !position.occupied() & allowed;
            if Some(kind) == rules.undoubled {
                for file in (0..rules.definition.files).map(file_set) {
                    if count(file & position.men(us, kind)) >= rules.definition.drops.most_on_file {
                        targets &= !file;
                    }
                }
            }
            for to in each(targets) {
                self.add(Move::new(Deed::Drop, to, to, kind), has(tested, to));
            }
        }
    }
}

/// Two squares of one rank, and those between them.
#[inline(always)]
fn along_rank(a: Square, b: Square) -> Squares {
    (bit(a.max(b)) << 1) - bit(a.min(b))
}
