//! One side's terms in the evaluation: its pieces, their mobility and threats, its pawns, and its attack on the king.

use super::inputs::{Notes, of_kind, of_side};
use super::position::Fairy;
use super::rules::{Kind, MAX_KINDS, each_kind, includes};
use super::squares::{EVERY_SQUARE, MAX_FILES, Square, Squares, bit, count, each, file_of, file_set, has, rank_of};
use super::values::Tapered;
use crate::game::Side;
use crate::game::score::Value;

/// A weak piece gains most from being dropped anywhere.
const IN_HAND: Value = 25;
const ATTACKED_BY_LESSER: Tapered = [35, 30];
const HANGING: Tapered = [14, 16];
const DOUBLED_PAWN: Tapered = [-8, -18];
const ISOLATED_PAWN: Tapered = [-6, -6];
const GUARDED_PAWN: Tapered = [7, 6];
const SHELTER: Value = 10;
const WEAK_SQUARE: Value = 6;
const SAFE_CHECK: Value = 16;
const LARGEST_DANGER: Value = 700;

pub(super) struct Survey<'a> {
    position: &'a Fairy,
    side: Side,
    pawns: Squares,
    pub by_pawns: Squares,
    by_kind: [Squares; MAX_KINDS],
    /// What any piece but the king attacks.
    guarded: Squares,
    attacked: Squares,
    /// The other king and its neighbours.
    zone: Squares,
    attackers: Value,
    pressure: Value,
    total: Tapered,
}

#[inline(always)]
fn add(total: &mut Tapered, [early, late]: Tapered, times: Value) {
    *total = [total[0] + early * times, total[1] + late * times];
}

#[inline(always)]
fn ahead_of(square: Square, side: Side) -> Squares {
    let first = u32::from(rank_of(square) * MAX_FILES);
    side.pick(EVERY_SQUARE << first << MAX_FILES, (1 << first) - 1)
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(position: &'a Fairy, side: Side) -> Survey<'a> {
        let rules = position.rules;
        let mut survey = Survey {
            position,
            side,
            pawns: position.pawns(side),
            by_pawns: 0,
            by_kind: [0; MAX_KINDS],
            guarded: 0,
            attacked: 0,
            zone: position.monarch(!side).map_or(0, |king| rules.neighbours.at(king) | bit(king)),
            attackers: 0,
            pressure: 0,
            total: [0; 2],
        };
        for kind in each_kind(rules.armies[side].promoting) {
            let (reach, mut attacks) = (&rules.man(side, kind).captures.reach, 0);
            for square in each(position.men(side, kind)) {
                attacks |= reach.at(square);
            }
            survey.by_kind[kind] = attacks;
            survey.by_pawns |= attacks;
        }
        survey
    }

    /// The terms that need only what the other side's pawns attack. Returns the worth of the pieces that are no pawns.
    #[inline(always)]
    pub fn place_men(&mut self, by_their_pawns: Squares, notes: &mut impl Notes) -> Value {
        let (position, side) = (self.position, self.side);
        let (army, values) = (&position.rules.armies[side], &position.rules.values);
        let safe = !position.sides[side] & !by_their_pawns;
        let mut worth = 0;
        for kind in 0..position.rules.kind_count() {
            let (is_pawn, mut number) = (includes(army.promoting, kind), 0);
            for square in each(position.men(side, kind)) {
                let [early, late] = values.squares[side][kind][usize::from(square) % 128];
                add(&mut self.total, [early.into(), late.into()], 1);
                notes.piece(side, kind, square);
                if !is_pawn {
                    self.add_reach(kind, square, safe, notes);
                }
                number += 1;
            }
            if !is_pawn && Some(kind) != position.rules.king && number > 0 {
                worth += values.pieces[kind] * number;
                notes.kind(side, kind, of_kind::ON_BOARD, number - 1);
            }
            self.attacked |= self.by_kind[kind % MAX_KINDS];
            self.guarded |= if Some(kind) == army.monarch { 0 } else { self.by_kind[kind % MAX_KINDS] };
            let held = Value::from(position.hands[side][kind % MAX_KINDS]);
            if held > 0 {
                add(&mut self.total, [values.pieces[kind] + IN_HAND; 2], held);
                (self.attackers, self.pressure) = (self.attackers + 1, self.pressure + 2 * held.min(2));
                notes.kind(side, kind, of_kind::IN_HAND, held - 1);
            }
        }
        worth
    }

    #[inline(always)]
    fn add_reach(&mut self, kind: Kind, square: Square, safe: Squares, notes: &mut impl Notes) {
        let rules = self.position.rules;
        let attacks = rules.man(self.side, kind).captures.targets(square, self.position.occupied());
        self.by_kind[kind % MAX_KINDS] |= attacks;
        if Some(kind) == rules.king {
            return;
        }
        let (usual, mobility) = (rules.values.usual_mobility[kind], count(attacks & safe));
        add(&mut self.total, if usual < 10 { [4, 4] } else { [1, 2] }, mobility - usual);
        let steps = if usual < 6 { mobility } else { (mobility + 1) >> (1 + Value::from(usual > 12)) };
        notes.kind(self.side, kind, of_kind::MOBILITY, steps);
        if attacks & self.zone != 0 {
            let squares = count(attacks & self.zone);
            self.attackers += 1;
            self.pressure += squares * (2 + rules.values.pieces[kind] / 256);
            notes.kind(self.side, kind, of_kind::KING_PRESSURE, squares - 1);
        }
    }

    /// All the terms, once both sides have placed their men.
    #[inline(always)]
    pub fn total(&self, theirs: &Survey<'_>, notes: &mut impl Notes) -> Tapered {
        let mut total = self.total;
        self.add_pawns(&mut total, theirs, notes);
        self.add_threats(&mut total, theirs, notes);
        if let Some(king) = self.position.monarch(!self.side) {
            let definition = &self.position.rules.definition;
            let is_sharp = definition.drops.takes_captures || definition.counts_checks;
            add(&mut total, [self.danger(king, theirs, notes), 0], 1 + Value::from(is_sharp));
        }
        total
    }

    #[inline(always)]
    fn add_pawns(&self, total: &mut Tapered, theirs: &Survey<'_>, notes: &mut impl Notes) {
        let (side, values) = (self.side, &self.position.rules.values);
        let guarded = count(self.pawns & self.by_pawns);
        add(total, GUARDED_PAWN, guarded);
        notes.side(side, of_side::GUARDED_PAWNS, guarded);
        let mut files = 0_u16;
        for square in each(self.pawns) {
            files |= 1 << file_of(square);
            let road = ahead_of(square, side) & file_set(file_of(square));
            if road & self.pawns != 0 {
                add(total, DOUBLED_PAWN, 1);
                notes.side(side, of_side::DOUBLED_PAWN, 0);
            } else if road & (theirs.pawns | theirs.by_pawns) == 0 {
                let is_free = road & self.position.occupied() == 0;
                let hope = Value::from(values.passed_pawns[side][usize::from(square) % 128]);
                add(total, [hope / 2, hope], 1 + Value::from(is_free));
                let term = if is_free { of_side::FREE_PASSER } else { of_side::BLOCKED_PASSER };
                notes.side(side, term, Value::from(values.steps_left[side][usize::from(square) % 128]) - 1);
            }
        }
        for _ in 0..(files & !(files << 1) & !(files >> 1)).count_ones() {
            add(total, ISOLATED_PAWN, 1);
            notes.side(side, of_side::ISOLATED_PAWN, 0);
        }
    }

    #[inline(always)]
    fn add_threats(&self, total: &mut Tapered, theirs: &Survey<'_>, notes: &mut impl Notes) {
        let position = self.position;
        // A pawn that another guards is no target.
        for square in each(self.attacked & position.sides[!self.side] & !(theirs.pawns & theirs.by_pawns)) {
            let kind = position.kind_on(square);
            let mut by_lesser = 0;
            for lesser in each_kind(position.rules.values.lesser[kind]) {
                by_lesser |= self.by_kind[lesser];
            }
            let level = if has(by_lesser, square) { 2 } else { usize::from(!has(theirs.attacked, square)) };
            add(total, [[0; 2], HANGING, ATTACKED_BY_LESSER][level], 1);
            notes.kind(!self.side, kind, of_kind::THREATENED, level as Value);
        }
    }

    /// What the attack on the other side's `king` is worth.
    #[inline(always)]
    fn danger(&self, king: Square, theirs: &Survey<'_>, notes: &mut impl Notes) -> Value {
        let (position, side) = (self.position, self.side);
        let safe = !theirs.attacked & !position.sides[side];
        let mut checks = 0;
        for (kind, man) in position.rules.armies[!side].men.iter().enumerate() {
            // Their piece on the king's square attacks the squares from which ours would attack it.
            let landings = self.by_kind[kind % MAX_KINDS] & safe & man.captures.reach.at(king);
            if landings != 0 && position.men(side, kind) & self.pawns == 0 {
                let squares = count(landings & man.captures.targets(king, position.occupied()));
                if squares > 0 {
                    checks += 1;
                    notes.kind(side, kind, of_kind::SAFE_CHECKS, squares - 1);
                }
            }
        }
        let weak = count(self.zone & self.attacked & !theirs.guarded);
        let shelter = count(self.zone & theirs.pawns).min(3);
        notes.side(!side, of_side::WEAK_SQUARES, weak);
        notes.side(!side, of_side::SHELTER, shelter);
        let attackers = self.attackers.min(5);
        let openings = (WEAK_SQUARE * weak + SAFE_CHECK * checks) * (1 + attackers);
        (self.pressure * attackers * (5 - shelter) / 4 + openings).min(LARGEST_DANGER) - SHELTER * shelter
    }
}
