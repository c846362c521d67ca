//! The start of a variant's Chess960 form.

use super::position::Fairy;
use super::rules::{Kind, includes};
use super::squares::{Square, count, each, rank_set};
use crate::game::{CastlingStyle, Game, Side};

const TRIES: usize = 1_000;

impl Fairy {
    /// The FEN of this position with the rank of each side that may castle drawn by lot. Like armies face each other
    /// alike. The king has a rook on each side that it had one, and bishops and their like stand on both colours.
    pub fn shuffled(&self, rng: &mut fastrand::Rng) -> String {
        let own = self.with_castling_style(CastlingStyle::KingTakesRook);
        let attempt = |_| {
            let seed = rng.u64(..);
            let position =
                Side::BOTH.into_iter().try_fold(own, |position, side| position.with_rank_drawn(side, seed))?;
            own.with_fen(&position.fen(), &mut Vec::new()).ok().filter(|position| position.count_moves() > 0)
        };
        (0..TRIES).find_map(attempt).unwrap_or(own).fen()
    }

    fn with_rank_drawn(mut self, side: Side, seed: u64) -> Option<Fairy> {
        let (rules, rights) = (self.rules, self.castlers[side]);
        if rights.rooks == [None; 2] {
            return Some(self);
        }
        let army = &rules.armies[side];
        let rank = self.sides[side] & rank_set(army.castling_rank);
        let mut kinds: Vec<Kind> = each(rank).map(|square| self.kind_on(square)).collect();
        kinds.sort_unstable();
        fastrand::Rng::with_seed(seed).shuffle(&mut kinds);
        for (square, &kind) in each(rank).zip(&kinds) {
            self.remove(side, square);
            self.put(side, kind, square);
        }
        let is_one_sided = |&kind: &Kind| {
            let men = self.men(side, kind) & rank;
            includes(rules.bound, kind) && (2 * count(men & rules.dark_squares) - count(men)).abs() > 1
        };
        if kinds.iter().any(is_one_sided) {
            return None;
        }
        let king = each(rank & self.any_of(army.castling_king)).next()?;
        let rooks: Vec<Square> =
            each(rank).filter(|&square| includes(army.castling_rooks, self.kind_on(square))).collect();
        let outer = [rooks.last().filter(|&&rook| rook > king), rooks.first().filter(|&&rook| rook < king)];
        self.castlers[side].king = king;
        for wing in (0..2).filter(|&wing| rights.rooks[wing].is_some()) {
            self.castlers[side].rooks[wing] = Some(*outer[wing]?);
        }
        Some(self)
    }
}
