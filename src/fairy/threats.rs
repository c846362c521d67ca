//! What attacks what, and whether a move leaves the royal pieces safe.

use super::moves::{Deed, Move};
use super::position::Fairy;
use super::rules::includes;
use super::squares::{Square, Squares, bit, count, each, has, line_to, lowest};
use crate::game::{Game, Side};

impl Fairy {
    /// The pieces of `side` among `occupied` that attack `target`, if only those squares are taken.
    #[inline(always)]
    pub(super) fn attackers(&self, target: Square, side: Side, occupied: Squares) -> Squares {
        let own = self.sides[side] & occupied;
        let mut attackers = 0;
        for (kind, man) in self.rules.armies[side].men.iter().enumerate() {
            for from in each(man.captures.origins.at(target) & self.of_kind(kind) & own) {
                if man.captures.arrives(from, target, occupied) {
                    attackers |= bit(from);
                }
            }
        }
        attackers
    }

    #[inline(never)]
    pub(super) fn is_attacked(&self, target: Square, by: Side, occupied: Squares) -> bool {
        self.attackers(target, by, occupied) != 0
    }

    #[inline(always)]
    pub(super) fn is_in_check(&self, side: Side) -> bool {
        let king = self.king(side);
        king != 0 && self.attackers(lowest(king), !side, self.occupied()) != 0
    }

    /// The pieces that might attack the mover's king, and every square that bears on whether they do.
    #[inline(always)]
    pub(super) fn kings_screen(&self) -> Squares {
        let king = self.king(self.turn);
        if king == 0 {
            return 0;
        }
        let mut screen = 0;
        for (kind, man) in self.rules.armies[!self.turn].men.iter().enumerate() {
            for from in each(man.captures.origins.at(lowest(king)) & self.men(!self.turn, kind)) {
                screen |= bit(from) | man.captures.screen(from, lowest(king));
            }
        }
        screen
    }

    /// Whether the mover's king is safe after a move that is no castling.
    #[inline(never)]
    pub(super) fn spares_king(&self, mv: Move) -> bool {
        let king = if Some(mv.placed()) == self.rules.king { bit(mv.to) } else { self.king(self.turn) };
        let taken = self.victim(mv).map_or(0, bit);
        let occupied = self.occupied() & !bit(mv.from) & !taken | bit(mv.to);
        king == 0 || self.attackers(lowest(king), !self.turn, occupied) & !taken == 0
    }

    /// The pieces of `side` that are the last of their kind, where those may not be left to be taken.
    pub(super) fn pseudo_royals(&self, side: Side) -> Squares {
        let extinction = &self.rules.definition.extinction;
        let sets = self.rules.endangered.iter().map(|&kinds| self.of_kinds(kinds) & self.sides[side]);
        sets.filter(|&set| extinction.is_pseudo_royal && count(set) <= extinction.count + 1)
            .fold(0, |all, set| all | set)
    }

    /// A piece cannot be taken where the blast would reach one of `enemy_royals`.
    fn is_in_danger(&self, square: Square, owner: Side, enemy_royals: Squares, occupied: Squares) -> bool {
        let is_shielded = self.rules.definition.captures_blast && self.rules.neighbours.at(square) & enemy_royals != 0;
        !is_shielded && self.is_attacked(square, !owner, occupied)
    }

    /// A check of any kind.
    pub(super) fn is_royal_attacked(&self) -> bool {
        let theirs = self.pseudo_royals(!self.turn);
        self.is_check
            || each(self.pseudo_royals(self.turn))
                .any(|square| self.is_in_danger(square, self.turn, theirs, self.occupied()))
    }

    /// For a castling whose squares are free.
    pub(super) fn is_castling_safe(&self, mv: Move) -> bool {
        let (us, occupied) = (self.turn, self.occupied());
        let (landing, _) = self.rules.castled(us, mv.wing());
        if Some(mv.placed()) == self.rules.king {
            return !self.is_check
                && !each(line_to(mv.from, landing)).any(|square| self.is_attacked(square, !us, occupied))
                && !self.after(mv).is_in_check(us);
        }
        let passed = line_to(landing, mv.from);
        let theirs = self.pseudo_royals(!us);
        !has(self.pseudo_royals(us), mv.from)
            || !each(passed).any(|square| self.is_in_danger(square, us, theirs, occupied ^ bit(mv.from)))
    }

    /// The rules that only making the move can test.
    #[inline(never)]
    pub(super) fn obeys_rare_rules(&self, mv: Move) -> bool {
        let definition = &self.rules.definition;
        let next = self.after(mv);
        if next.is_check && !(definition.may_check && (definition.drops.may_check || mv.deed != Deed::Drop)) {
            return false;
        }
        if !definition.extinction.is_pseudo_royal {
            return true;
        }
        let (us, ours, theirs) = (self.turn, self.royals_after(mv), self.pseudo_royals(!self.turn));
        let has_blasted_theirs = theirs & !next.occupied() != 0;
        ours & !next.sides[us] == 0
            && (has_blasted_theirs || !each(ours).any(|square| next.is_in_danger(square, us, theirs, next.occupied())))
    }

    /// Where the mover's pseudo-royal pieces must stand after a move.
    fn royals_after(&self, mv: Move) -> Squares {
        let mut royals = self.pseudo_royals(self.turn);
        let landing = if mv.deed == Deed::Castle { self.rules.castled(self.turn, mv.wing()).0 } else { mv.to };
        if has(royals, mv.from) {
            royals = royals & !bit(mv.from) | bit(landing);
        }
        if mv.deed == Deed::Castle && has(self.pseudo_royals(self.turn), mv.to) {
            royals = royals & !(bit(mv.to) & !bit(landing)) | bit(self.rules.castled(self.turn, mv.wing()).1);
        }
        let is_endangered =
            self.rules.endangered.iter().any(|&kinds| kinds.is_power_of_two() && includes(kinds, mv.placed()));
        let others = self.men(self.turn, mv.placed());
        match mv.deed {
            Deed::Promotion if is_endangered && count(others) > self.rules.definition.extinction.count => {
                royals & !others
            }
            Deed::Promotion | Deed::Drop if is_endangered => royals | bit(mv.to),
            _ => royals,
        }
    }
}
