//! How a game ends.

use super::definition::Fate;
use super::definition::pieces::KING;
use super::movegen::Wanted;
use super::moves::MoveList;
use super::position::Fairy;
use super::squares::{count, has};
use crate::game::{Ending, MoveCounter, Outcome, Side};

pub(super) const EXTINCTION: Ending = Ending::Rule("extinction");
pub(super) const GOAL: Ending = Ending::Rule("reaching the goal");
pub(super) const CHECKS: Ending = Ending::Rule("the last check");
pub(super) const COUNTING: Ending = Ending::Rule("the counting rule");

impl Fate {
    #[inline(always)]
    fn of(self, side: Side, ending: Ending) -> Outcome {
        match self {
            Fate::Win => Outcome::win(side, ending),
            Fate::Draw => Outcome::draw(ending),
            Fate::Loss => Outcome::win(!side, ending),
        }
    }
}

impl Fairy {
    /// An end by one of the variant's own rules, which leaves no legal move.
    #[inline(always)]
    pub(super) fn early_end(&self) -> Option<Outcome> {
        let definition = &self.rules.definition;
        if let Some(outcome) = self.extinction() {
            return Some(outcome);
        }
        if definition.sides[0].flag_zone | definition.sides[1].flag_zone != 0
            && let Some(outcome) = self.race()
        {
            return Some(outcome);
        }
        (definition.counts_checks && self.checks_left[!self.turn] == 0).then_some(Outcome::win(!self.turn, CHECKS))
    }

    #[inline(always)]
    fn extinction(&self) -> Option<Outcome> {
        let definition = &self.rules.definition;
        let rule = &definition.extinction;
        // A pseudo-royal piece is mated, and never taken unless by a blast.
        let fate = rule.fate.filter(|_| !rule.is_pseudo_royal || definition.captures_blast)?;
        for side in [!self.turn, self.turn] {
            let needed = rule.opponents_count + i32::from(rule.allows_reply && side == self.turn);
            for &kinds in &self.rules.endangered {
                if self.owned(side, kinds) <= rule.count && self.owned(!side, kinds) >= needed {
                    return Some(fate.of(side, EXTINCTION));
                }
            }
        }
        None
    }

    fn has_arrived(&self, side: Side) -> bool {
        let definition = &self.rules.definition;
        let zone = definition.sides[side].flag_zone;
        let arrived = count(zone & self.sides[side] & self.of_kinds(self.rules.armies[side].flag_bearers));
        arrived > 0
            && (arrived >= definition.flag_count || (definition.full_flag_zone_wins && zone & !self.occupied() == 0))
    }

    /// Where the other side has a reply, Black's king draws by arriving right after White's.
    #[inline(never)]
    fn race(&self) -> Option<Outcome> {
        let definition = &self.rules.definition;
        let (us, allows_reply) = (self.turn, definition.flag_allows_reply);
        let is_kings_race = |side: Side| definition.sides[side].flag_piece == KING;
        if allows_reply && self.has_arrived(us) {
            let is_tie = us == Side::White && is_kings_race(!us) && self.has_arrived(!us);
            return Some(if is_tie { Outcome::draw(GOAL) } else { Outcome::win(us, GOAL) });
        }
        if !self.has_arrived(!us) || (allows_reply && !is_kings_race(us)) {
            return None;
        }
        let mut replies = MoveList::new();
        if allows_reply && us == Side::Black && !self.is_check {
            self.generate_regardless(Wanted::All, &mut replies);
        }
        let can_tie =
            replies.iter().any(|mv| has(self.king(us), mv.from) && has(definition.sides[us].flag_zone, mv.to));
        (!can_tie).then_some(Outcome::win(!us, GOAL))
    }

    /// Checkmate or stalemate.
    pub(super) fn without_moves(&self) -> Outcome {
        let (definition, us) = (&self.rules.definition, self.turn);
        if self.is_royal_attacked() {
            return definition.checkmate.of(us, Ending::Checkmate);
        }
        match count(self.sides[us]) - count(self.sides[!us]) {
            0 if definition.counts_in_stalemate => Outcome::draw(Ending::Stalemate),
            1.. if definition.counts_in_stalemate => definition.stalemate.of(!us, Ending::Stalemate),
            _ => definition.stalemate.of(us, Ending::Stalemate),
        }
    }

    #[inline(always)]
    pub(super) fn counter(&self) -> Option<MoveCounter> {
        let limit = 2 * self.rules.definition.moves_without_progress;
        match self.count.limit {
            0 => (limit > 0).then_some(MoveCounter { plies: self.halfmove_clock, limit }),
            last => Some(MoveCounter { plies: self.count.plies, limit: last.saturating_add(1) }),
        }
    }

    #[inline(always)]
    pub(super) fn draw_by_rule(&self, repeats: u32) -> Option<Outcome> {
        let definition = &self.rules.definition;
        let ending =
            if definition.moves_without_progress > 0 && self.halfmove_clock >= 2 * definition.moves_without_progress {
                Ending::NoProgress
            } else if definition.repetitions > 0 && repeats + 1 >= definition.repetitions {
                Ending::Repetition
            } else if self.count.limit > 0 && self.count.plies > self.count.limit {
                COUNTING
            } else if self.of_kinds(self.rules.mating[0] & self.rules.mating[1]) == 0 && self.is_dead() {
                Ending::InsufficientMaterial
            } else {
                return None;
            };
        Some(Outcome::draw(ending))
    }

    #[inline(never)]
    fn is_dead(&self) -> bool {
        self.lacks_material(Side::White) && self.lacks_material(Side::Black)
    }

    /// Whether `side` cannot win whatever the other does.
    pub(super) fn lacks_material(&self, side: Side) -> bool {
        let (rules, definition) = (self.rules, &self.rules.definition);
        let (army, own) = (&rules.armies[side], self.sides[side]);
        let can_win_otherwise = definition.drops.takes_captures
            || self.hands[side].iter().any(|&held| held > 0)
            || (definition.extinction.fate.is_some() && !definition.extinction.is_pseudo_royal)
            || (definition.sides[side].flag_zone != 0 && own & self.of_kinds(army.flag_bearers) != 0)
            || definition.checkmate == Fate::Win
            || definition.stalemate == Fate::Win;
        if can_win_otherwise || own & self.of_kinds(rules.mating[side]) != 0 {
            return false;
        }
        // A king that can be blown up counts among the pieces that may help its enemy.
        let others = self.occupied() & !(own & self.of_kinds(rules.harmless)) & !self.king(!side);
        let bound = self.of_kinds(rules.bound);
        let needs_no_mate = definition.stalemate == Fate::Loss || definition.counts_checks;
        let has_both_colours = bound & rules.dark_squares != 0 && bound & !rules.dark_squares != 0;
        let bound_may_win = own & bound != 0 && (has_both_colours || others != bound || needs_no_mate);
        let free_may_win = own & others & !bound != 0 && (count(others) >= 2 || needs_no_mate);
        let has_odd_king = rules.king.is_some_and(|king| definition.pieces[king].betza != "K");
        let king_may_stalemate =
            definition.stalemate == Fate::Loss && (has_odd_king || others != 0) && self.king(side) != 0;
        !(bound_may_win || free_may_win || king_may_stalemate)
    }
}
