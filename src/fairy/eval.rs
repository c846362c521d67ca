//! The evaluation that needs no learning: both sides' [`Survey`], and the variant's own aims.

use super::definition::Fate;
use super::inputs::{Notes, of_side};
use super::position::Fairy;
use super::squares::{count, distance, each, file_of, lowest, rank_of};
use super::survey::Survey;
use crate::boards::learned::{FULL_SCALE, LAST_PHASE};
use crate::game::Side;
use crate::game::score::Value;

const TEMPO: Value = 12;
/// Divided by how many more checks the side needs, or pieces it can spare.
const NEAR_THE_END: Value = 360;

/// The value, which `scale` has yet to shrink, and the share of the start's pieces out of `LAST_PHASE`.
pub(super) struct Judgement {
    pub value: Value,
    pub phase: Value,
    pub scale: Value,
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

    /// `notes` hears what a network is to know of the position.
    #[inline(always)]
    pub(super) fn judge(&self, notes: &mut impl Notes) -> Judgement {
        let (rules, us) = (self.rules, self.turn);
        let mut surveys = [Survey::new(self, Side::White), Survey::new(self, Side::Black)];
        let mut pieces = 0;
        for side in Side::BOTH {
            let their_pawns = surveys[!side].by_pawns;
            pieces += surveys[side].place_men(their_pawns, notes);
        }
        let is_full = rules.definition.drops.takes_captures || pieces >= rules.values.full_material;
        let phase = if is_full { LAST_PHASE } else { LAST_PHASE * pieces / rules.values.full_material };
        let mut value = TEMPO;
        for side in Side::BOTH {
            let [early, late] = surveys[side].total(&surveys[!side], notes);
            let own = (early * phase + late * (LAST_PHASE - phase)) / LAST_PHASE + self.aims(side, notes);
            value += if side == us { own } else { -own };
        }
        if rules.values.is_giveaway {
            return Judgement { value: self.giveaway_lead(), phase, scale: self.scale(us) };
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

    /// How near `side` is to the variant's own ways of winning, and to mating a bare king.
    #[inline(always)]
    fn aims(&self, side: Side, notes: &mut impl Notes) -> Value {
        let (rules, definition) = (self.rules, &self.rules.definition);
        let mut value = 0;
        if side == Side::White {
            notes.side(side, of_side::IS_WHITE, 0);
        }
        if definition.counts_checks {
            notes.side(side, of_side::CHECKS_LEFT, Value::from(self.checks_left[side]) - 1);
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
