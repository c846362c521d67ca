//! The evaluation that needs no learning: values that follow from the moves, mobility, threats and the variant's aims.

use super::definition::Fate;
use super::position::Fairy;
use super::rules::Kind;
use super::squares::{
    EVERY_SQUARE, MAX_FILES, Square, Squares, bit, count, distance, each, file_of, file_set, lowest, rank_of,
};
use super::values::Tapered;
use crate::boards::learned::{FULL_SCALE, LAST_PHASE};
use crate::game::Side;
use crate::game::score::Value;

const TEMPO: Value = 12;
const PIECE_ATTACKED_BY_PAWN: Value = 35;
const DOUBLED_PAWN: Tapered = [-8, -18];
const GUARDED_PAWN: Tapered = [7, 6];
const SHELTER: Value = 10;
const LARGEST_DANGER: Value = 700;
/// Divided by how many more checks the side needs, or pieces it can spare.
const NEAR_THE_END: Value = 360;

/// The value, which `scale` has yet to shrink, and the share of the start's pieces out of `LAST_PHASE`.
pub(super) struct Judgement {
    pub value: Value,
    pub phase: Value,
    pub scale: Value,
}

/// What one side's pawns do.
#[derive(Clone, Copy)]
struct Pawns {
    squares: Squares,
    attacks: Squares,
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

impl Fairy {
    /// For the side to move.
    #[inline(always)]
    pub(super) fn material_lead(&self) -> Value {
        let values = &self.rules.values;
        let mut lead = 0;
        for kind in 0..self.rules.kind_count() {
            let more = self.owned(self.turn, 1 << kind) - self.owned(!self.turn, 1 << kind);
            lead += more * if values.is_giveaway { -100 } else { values.pieces[kind] };
        }
        lead
    }

    #[inline(always)]
    pub(super) fn judge(&self) -> Judgement {
        let (rules, us) = (self.rules, self.turn);
        let pawns = [self.pawns(Side::White), self.pawns(Side::Black)];
        let mut pieces = 0;
        for kind in 0..rules.kind_count() {
            pieces += rules.values.pieces[kind] * count(self.of_kind(kind) & !pawns[0].squares & !pawns[1].squares);
        }
        let is_full = rules.definition.drops.takes_captures || pieces >= rules.values.full_material;
        let phase = if is_full { LAST_PHASE } else { LAST_PHASE * pieces / rules.values.full_material };
        if rules.values.is_giveaway {
            return Judgement { value: self.giveaway_lead(), phase, scale: self.scale(us) };
        }
        let mut value = TEMPO;
        for side in Side::BOTH {
            let [early, late] = self.terms(side, pawns[side], pawns[!side]);
            let own = (early * phase + late * (LAST_PHASE - phase)) / LAST_PHASE + self.aims(side);
            value += if side == us { own } else { -own };
        }
        Judgement { value, phase, scale: self.scale(if value > 0 { us } else { !us }) }
    }

    /// While many pieces are left, the choice of moves matters more than their number.
    #[inline(always)]
    fn giveaway_lead(&self) -> Value {
        let mut lead = 0;
        for side in Side::BOTH {
            let mut reach = 0;
            for square in each(self.sides[side]) {
                reach |= self.rules.man(side, self.kind_on(square)).moves().targets(square, self.occupied());
            }
            let spare = (count(self.sides[side]) - self.rules.definition.extinction.count).max(1);
            let own = 5 * count(reach & !self.occupied()) + NEAR_THE_END / (spare + 2);
            lead += if side == self.turn { own } else { -own };
        }
        lead
    }

    /// A lead counts for less as a counter runs out, and for little where it cannot be turned into a win.
    #[inline(always)]
    fn scale(&self, leader: Side) -> Value {
        if count(self.sides[leader]) <= 3 && self.lacks_material(leader) {
            return FULL_SCALE / 16;
        }
        match self.counter() {
            Some(counter) => {
                FULL_SCALE - (u64::from(counter.plies.min(counter.limit)) * 64 / u64::from(counter.limit)) as Value
            }
            None => FULL_SCALE,
        }
    }

    #[inline(always)]
    fn pawns(&self, side: Side) -> Pawns {
        let squares = self.of_kinds(self.rules.armies[side].promoting) & self.sides[side];
        let mut attacks = 0;
        for square in each(squares) {
            attacks |= self.rules.man(side, self.kind_on(square)).captures.reach.at(square);
        }
        Pawns { squares, attacks }
    }

    #[inline(always)]
    fn terms(&self, side: Side, own_pawns: Pawns, their_pawns: Pawns) -> Tapered {
        let (rules, values) = (self.rules, &self.rules.values);
        let mut total = self.pawn_terms(side, own_pawns, their_pawns);
        let their_king = self.king(!side);
        let zone = if their_king == 0 { 0 } else { rules.neighbours.at(lowest(their_king)) | their_king };
        let safe = !self.sides[side] & !their_pawns.attacks;
        let (mut attackers, mut pressure) = (0, 0);
        for kind in 0..rules.kind_count() {
            for square in each(self.men(side, kind)) {
                let [early, late] = values.squares[side][kind][usize::from(square) % 128];
                add(&mut total, [early.into(), late.into()], 1);
                if bit(square) & (own_pawns.squares | self.king(side)) == 0 {
                    let attacks = rules.man(side, kind).captures.targets(square, self.occupied());
                    let usual = values.usual_mobility[kind];
                    add(&mut total, if usual < 10 { [4, 4] } else { [1, 2] }, count(attacks & safe) - usual);
                    attackers += Value::from(attacks & zone != 0);
                    pressure += count(attacks & zone) * (2 + values.pieces[kind] / 256);
                }
            }
            let held = Value::from(self.hands[side][kind]);
            add(&mut total, [self.worth_in_hand(kind); 2], held);
            (attackers, pressure) = (attackers + held.min(1), pressure + 2 * held.min(2));
        }
        let threatened = count(own_pawns.attacks & self.sides[!side] & !their_pawns.squares & !their_king);
        add(&mut total, [PIECE_ATTACKED_BY_PAWN; 2], threatened);
        let is_sharp = rules.definition.drops.takes_captures || rules.definition.counts_checks;
        let shelter = count(zone & their_pawns.squares).min(3);
        let danger = (pressure * attackers.min(5) * (5 - shelter) / 3).min(LARGEST_DANGER) - SHELTER * shelter;
        add(&mut total, [danger, 0], 1 + Value::from(is_sharp));
        total
    }

    /// A weak piece gains most from being dropped anywhere.
    #[inline(always)]
    fn worth_in_hand(&self, kind: Kind) -> Value {
        self.rules.values.pieces[kind] + 25
    }

    #[inline(always)]
    fn pawn_terms(&self, side: Side, own: Pawns, theirs: Pawns) -> Tapered {
        let mut total = [0; 2];
        add(&mut total, GUARDED_PAWN, count(own.squares & own.attacks));
        for square in each(own.squares) {
            let road = ahead_of(square, side) & file_set(file_of(square));
            if road & own.squares != 0 {
                add(&mut total, DOUBLED_PAWN, 1);
            } else if road & (theirs.squares | theirs.attacks) == 0 {
                let hope = Value::from(self.rules.values.passed_pawns[side][usize::from(square) % 128]);
                add(&mut total, [hope / 2, hope], 1 + Value::from(road & self.occupied() == 0));
            }
        }
        total
    }

    /// How near `side` is to the variant's own ways of winning, and to mating a bare king.
    #[inline(always)]
    fn aims(&self, side: Side) -> Value {
        let (rules, definition) = (self.rules, &self.rules.definition);
        let mut value = 0;
        if definition.counts_checks {
            value += 2 * NEAR_THE_END / Value::from(self.checks_left[side]).max(1);
        }
        if definition.extinction.fate == Some(Fate::Loss) {
            for &kinds in &rules.endangered {
                value += NEAR_THE_END / (self.owned(!side, kinds) - definition.extinction.count).max(1);
            }
        }
        let (king, bare) = (self.king(side), self.king(!side));
        if king != 0 && bare != 0 && bare == self.sides[!side] {
            let bare = lowest(bare);
            let from_edge = |line: u8, lines: u8| Value::from(line.min(lines - 1 - line));
            let inside = from_edge(file_of(bare), definition.files) + from_edge(rank_of(bare), definition.ranks);
            value += 250 - 20 * inside - 10 * distance(lowest(king), bare);
            for square in each(self.sides[side]) {
                value -= 2 * distance(square, bare);
            }
        }
        value
    }
}
