//! Making a move.

use super::definition::Counting;
use super::definition::pieces::{KNIGHT, ROOK, SILVER, Slot};
use super::moves::{Deed, Move};
use super::position::{Count, Fairy};
use super::rules::{Kind, includes};
use super::squares::{Square, Squares, bit, count, each, has, line_to};
use crate::game::Side;

impl Fairy {
    #[inline(always)]
    pub(super) fn play(&mut self, mv: Move) {
        let (rules, us) = (self.rules, self.turn);
        let victim = self.victim(mv);
        let captured = victim.map(|square| self.kind_on(square));
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.passed = 0;
        if let Some(square) = victim {
            self.capture(!us, square);
        }
        match mv.deed {
            Deed::Drop => {
                self.take_from_hand(us, mv.placed());
                self.put(us, mv.placed(), mv.to);
                self.halfmove_clock = 0;
            }
            Deed::Castle => self.castle(mv),
            _ => self.step(mv),
        }
        if victim.is_some() && rules.definition.captures_blast {
            self.blast(mv.to);
        }
        self.move_number = self.move_number.saturating_add(us.index() as u32);
        self.turn = !us;
        self.is_check = self.is_in_check(!us);
        self.checks_left[us] = self.checks_left[us].saturating_sub(self.is_check.into());
        if let Some(counting) = rules.definition.counting {
            self.keep_count(counting, captured, mv.deed == Deed::Promotion);
        }
    }

    #[inline(always)]
    fn capture(&mut self, owner: Side, square: Square) {
        if self.rules.definition.drops.takes_captures {
            let kind = if has(self.promoted, square) { self.rules.armies[owner].demoted } else { None };
            self.add_to_hand(!owner, kind.unwrap_or(self.kind_on(square)));
        }
        self.remove(owner, square);
        self.lose_rights(owner, square);
        self.halfmove_clock = 0;
    }

    #[inline(always)]
    fn lose_rights(&mut self, side: Side, square: Square) {
        let castlers = &mut self.castlers[side];
        for rook in &mut castlers.rooks {
            if castlers.king == square || *rook == Some(square) {
                *rook = None;
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, mv: Move) {
        let (rules, us, kind) = (self.rules, self.turn, mv.placed());
        let drops = &rules.definition.drops;
        let is_promotion = mv.deed == Deed::Promotion;
        let is_marked =
            has(self.promoted, mv.from) || (is_promotion && drops.takes_captures && !drops.keeps_promotions);
        self.remove(us, mv.from);
        self.put(us, kind, mv.to);
        self.promoted |= if is_marked { bit(mv.to) } else { 0 };
        self.lose_rights(us, mv.from);
        let man = rules.man(us, kind);
        if is_promotion || (includes(rules.armies[us].progressing, kind) && !has(man.moves().reach.at(mv.to), mv.from))
        {
            self.halfmove_clock = 0;
        }
        if let Some(first_moves) = &man.first_moves
            && !is_promotion
            && has(first_moves.reach.at(mv.from) & !man.moves().reach.at(mv.from), mv.to)
        {
            self.mark_passage(mv);
        }
    }

    /// After a double step, or a custom piece's first move. The field then holds that piece's own square too.
    #[inline(never)]
    fn mark_passage(&mut self, mv: Move) {
        let (rules, them) = (self.rules, !self.turn);
        let passed = line_to(mv.from, mv.to) & rules.definition.sides[them].en_passant_zone;
        self.passer = mv.to;
        self.passed =
            if Some(mv.placed()) == rules.pawn { self.worth_marking(them, passed & !bit(mv.to)) } else { passed };
    }

    /// Those of the squares that a pawn has passed which go into the FEN.
    pub(super) fn worth_marking(&self, taker: Side, passed: Squares) -> Squares {
        let is_attacked = |square| match self.rules.pawn {
            Some(pawn) => self.rules.man(taker, pawn).captures.origins.at(square) & self.men(taker, pawn) != 0,
            None => false,
        };
        if self.rules.armies[taker].marks_all_double_steps || each(passed).any(is_attacked) { passed } else { 0 }
    }

    #[inline(never)]
    fn castle(&mut self, mv: Move) {
        let us = self.turn;
        let (king_to, rook_to) = self.rules.castled(us, mv.wing());
        let rook = self.kind_on(mv.to);
        self.remove(us, mv.from);
        self.remove(us, mv.to);
        self.put(us, mv.placed(), king_to);
        self.put(us, rook, rook_to);
        self.lose_rights(us, mv.from);
    }

    #[inline(never)]
    fn blast(&mut self, centre: Square) {
        let around = self.rules.neighbours.at(centre) & self.occupied() & !self.any_of(self.rules.pawn);
        for square in each(around | bit(centre)) {
            self.capture(self.side_on(square), square);
        }
        self.passed = 0;
    }

    /// Starts the count once the pawns are gone, and again whenever it becomes a bare king's.
    #[inline(never)]
    fn keep_count(&mut self, counting: Counting, captured: Option<Kind>, has_promoted: bool) {
        let (mover, men) = (!self.turn, count(self.occupied()) as u32);
        let is_bare = |side: Side| count(self.sides[side]) == 1;
        let mut running =
            Count { plies: self.count.plies.saturating_add((self.count.limit != 0).into()), ..self.count };
        let took_pawn = captured.is_some() && captured == self.rules.pawn;
        if counting == Counting::Makruk
            && took_pawn
            && is_bare(mover)
            && let Some(moves) = self.moves_to_mate(counting, mover)
        {
            running = Count { limit: 2 * moves, plies: 2 * men - 1 };
        }
        if (running.limit == 0 || ((captured.is_some() || has_promoted) && is_bare(self.turn)))
            && let Some(moves) = self.moves_to_mate(counting, self.turn)
        {
            // A bare king in makruk counts on from the number of pieces on the board.
            let counts_men = counting == Counting::Makruk && is_bare(self.turn);
            running = Count { limit: 2 * moves, plies: if counts_men { 2 * men } else { 0 } };
        }
        self.count = running;
    }

    /// The count at which `defender` would have its draw, if it may count.
    fn moves_to_mate(&self, counting: Counting, defender: Side) -> Option<u32> {
        if self.any_of(self.rules.pawn) != 0 {
            return None;
        }
        let attackers = |slot: Slot| count(self.any_of(self.rules.definition.kind_of(slot)) & self.sides[!defender]);
        let is_bare = count(self.sides[defender]) <= 1;
        match (counting, attackers(ROOK), attackers(SILVER), attackers(KNIGHT)) {
            (Counting::Makruk, ..) if count(self.sides[!defender]) == 1 => None,
            (Counting::Makruk, ..) if !is_bare => Some(64),
            (Counting::Asean, ..) if !is_bare => None,
            (Counting::Makruk, 2.., _, _) => Some(8),
            (_, 1.., _, _) => Some(16),
            (Counting::Makruk, _, 2.., _) => Some(22),
            (Counting::Makruk, _, _, 2..) => Some(32),
            (_, _, 1.., _) => Some(44),
            (Counting::Makruk, ..) | (_, _, _, 1..) => Some(64),
            _ => None,
        }
    }
}
