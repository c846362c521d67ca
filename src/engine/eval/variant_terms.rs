//! The terms that only variants have. They come on top of the usual ones, and each variant has its own weights for all.

use super::handwritten::Reach;
use super::material;
use super::terms::*;
use crate::chess::variants::{KingOfTheHill, WinCondition};
use crate::chess::{Bitboard, Board, Piece, Position, Role, Variant, attacks};
use crate::engine::see;
use crate::game::{Game, Side};

/// One side's terms.
pub(super) struct VariantSurvey<'a, V: Variant> {
    pub position: &'a Position<V>,
    pub us: Side,
    pub ours: &'a Reach,
    pub theirs: &'a Reach,
}

#[inline(always)]
fn at_most(set: Bitboard, most: usize) -> usize {
    (set.len() as usize).min(most)
}

impl<V: Variant> VariantSurvey<'_, V> {
    #[inline(always)]
    pub fn tally(&self, tally: &mut impl TermSink) {
        match V::WIN_CONDITION {
            _ if V::DROPS => self.pocket(tally),
            _ if V::PAWNS_ON_FIRST_RANK => self.horde(tally),
            WinCondition::Checks => {
                let left = self.position.variant().extras().checks_left.map_or(3, |left| left[self.us]);
                let given = 3 - usize::from(left.clamp(1, 3));
                tally.add(self.us, CHECKS_GIVEN + given, 1);
                self.siege(given, tally);
            }
            WinCondition::Hill => self.hill(tally),
            WinCondition::Race => self.race(tally),
            WinCondition::Blast => self.blasts(tally),
            WinCondition::Loss => self.offers(tally),
            WinCondition::Mate => {}
        }
    }

    #[inline(always)]
    fn board(&self) -> &Board {
        self.position.board()
    }

    #[inline(always)]
    fn to_move(&self) -> usize {
        usize::from(self.position.turn() == self.us)
    }

    #[inline(always)]
    fn pocket(&self, tally: &mut impl TermSink) {
        let ring = attacks::kings(self.board().pieces(!self.us, Role::King));
        let holes = (ring & !self.board().occupied() & !self.theirs.without_king()).len() as i32;
        let mut force = 0;
        for &role in &Role::ALL[..5] {
            let count = self.position.variant().in_pocket(self.us, role);
            tally.add(self.us, POCKET + role.index(), count.into());
            if count > 0 {
                tally.add(self.us, POCKET + 5 + role.index(), 1);
                tally.add(self.us, POCKET_HOLES + role.index(), holes);
            }
            force += usize::from(count) * [1, 2, 2, 2, 4][role.index()];
        }
        self.siege(force.div_ceil(3).min(3), tally);
    }

    /// The attack on the enemy king, at one of four levels of `stakes`.
    #[inline(always)]
    fn siege(&self, stakes: usize, tally: &mut impl TermSink) {
        let board = self.board();
        let us = self.us;
        let Some(king) = board.king(!us) else { return };
        let ring = attacks::king(king);
        let guarded = self.theirs.without_king();
        tally.add(us, RING_ATTACKED + stakes * 6 + at_most(ring & self.ours.all, 5), 1);
        tally.add(us, RING_WEAK + stakes * 4 + at_most(ring & self.ours.all & !guarded, 3), 1);
        tally.add(us, RING_FLIGHTS + stakes * 4 + at_most(ring & !self.ours.all & !board.side(!us), 3), 1);
        tally.add(us, RING_GUARDS + stakes, (ring & board.side(!us)).len() as i32);
        tally.add(us, KING_LINES + stakes, attacks::queen(king, board.occupied()).len() as i32);
        let mut safe = Bitboard::EMPTY;
        let mut any = Bitboard::EMPTY;
        for &role in &Role::ALL[..5] {
            let can_drop = self.position.variant().in_pocket(us, role) > 0;
            let by_drop = if can_drop { !board.occupied() } else { Bitboard::EMPTY };
            let by_move = match role {
                Role::Pawn => {
                    (self.ours.by_role[role] & board.side(!us))
                        | (board.pieces(us, role).forward(us) & !board.occupied())
                }
                _ => self.ours.by_role[role] & !board.side(us),
            };
            let checks = attacks::of(Piece::new(!us, role), king, board.occupied());
            any |= checks & (by_drop | by_move);
            safe |= checks & (((by_drop | by_move) & !self.theirs.all) | (by_drop & self.ours.all & !guarded));
            tally.add(us, SIEGE_ARMY + stakes * 5 + role.index(), board.pieces(us, role).len() as i32);
        }
        let situation = stakes * 2 + self.to_move();
        tally.add(us, CHECKS_AT_HAND + (situation * 3 + at_most(safe, 2)) * 3 + at_most(any & !safe, 2), 1);
    }

    /// The king's steps to `goal` over squares that are safe now, or `most` if it takes that many.
    #[inline(always)]
    fn safe_steps(&self, goal: Bitboard, most: usize) -> usize {
        let open = !self.theirs.all & !self.board().side(self.us);
        let mut reached = self.board().pieces(self.us, Role::King);
        let mut steps = 0;
        while steps < most && !reached.meets(goal) {
            reached |= attacks::kings(reached) & open;
            steps += 1;
        }
        steps
    }

    #[inline(always)]
    fn hill(&self, tally: &mut impl TermSink) {
        tally.add(self.us, HILL_STEPS + self.to_move() * 7 + self.safe_steps(KingOfTheHill::HILL, 6), 1);
        let barred = KingOfTheHill::HILL & (self.ours.all | self.board().side(!self.us));
        tally.add(self.us, HILL_BARRED + at_most(barred, 4), 1);
        self.siege(0, tally);
    }

    #[inline(always)]
    fn race(&self, tally: &mut impl TermSink) {
        let board = self.board();
        let us = self.us;
        let own = board.pieces(us, Role::King).lowest();
        let other = board.pieces(!us, Role::King).lowest();
        let rank = usize::from(own.rank());
        let detour = self.safe_steps(Bitboard::rank(7), 10 - rank) - (7 - rank);
        tally.add(us, RACE_DETOUR + (self.to_move() * 4 + detour) * 8 + rank, 1);
        let ahead = own.bit().forward(Side::White);
        let free = (ahead | ahead.sideways()) & !self.theirs.all & !board.side(us);
        tally.add(us, RACE_FREE + (self.to_move() * 4 + at_most(free, 3)) * 8 + rank, 1);
        tally.add(us, RACE_RANKS + rank * 8 + usize::from(other.rank()), self.to_move() as i32);
        tally.add(us, RACE_BLACK + rank, (us == Side::Black).into());
        // A rook or queen on a rank ahead of the other king walls it in.
        let walls = board.straight_sliders() & board.side(us) & !Bitboard(Bitboard::ALL.0 >> (56 - 8 * other.rank()));
        tally.add(us, RACE_WALLS + at_most(walls, 3), 1);
    }

    #[inline(always)]
    fn horde(&self, tally: &mut impl TermSink) {
        let board = self.board();
        let us = self.us;
        let horde = board.pieces(Side::White, Role::Pawn);
        if us == Side::Black {
            let behind = Bitboard((1 << (horde.lowest().rank() * 8)) - 1) | Bitboard::rank(horde.lowest().rank());
            tally.add(us, HORDE_BREACH + at_most(board.straight_sliders() & board.side(us) & behind, 2), 1);
            let loose = horde & !self.theirs.all & self.ours.all;
            return tally.add(us, HORDE_LOOSE + self.to_move() * 4 + at_most(loose, 3), 1);
        }
        tally.add(us, HORDE_SIZE + at_most(horde, 36) / 2, 1);
        for pawn in horde {
            tally.add(us, HORDE_SQUARE + pawn.index(), 1);
        }
        for file in 0..8 {
            let from_edge = usize::from(file.min(7 - file));
            tally.add(us, HORDE_FILE + from_edge * 6 + at_most(horde & Bitboard::file(file), 5), 1);
        }
        for rank in 0..7 {
            let unguarded = horde & Bitboard::rank(rank) & !self.ours.all;
            tally.add(us, HORDE_UNGUARDED + usize::from(rank), unguarded.len() as i32);
        }
    }

    #[inline(always)]
    fn blasts(&self, tally: &mut impl TermSink) {
        let board = self.board();
        let us = self.us;
        let own_ring = attacks::kings(board.pieces(us, Role::King));
        let enemy_king = board.pieces(!us, Role::King);
        let mut best = 0;
        for &role in &Role::ALL[..5] {
            for target in self.ours.by_role[role] & board.side(!us) & !own_ring {
                best = best.max(see::blast(self.position, us, role, target));
            }
        }
        tally.add(us, BLAST + self.to_move() * 8 + (best as usize).div_ceil(200).min(7), 1);
        // Touching kings cannot be taken, so a lead counts for less.
        tally.add(us, KINGS_TOUCH, material(board, us) * i32::from(own_ring.meets(enemy_king)));
        self.census(tally);
        self.siege(usize::from(!board.pieces(us, Role::Queen).is_empty()), tally);
    }

    #[inline(always)]
    fn offers(&self, tally: &mut impl TermSink) {
        let board = self.board();
        let us = self.us;
        let [_, knights, bishops, rooks, queens, kings] = self.ours.by_role;
        let by_pieces = knights | bishops | rooks | queens | kings;
        let landings = (by_pieces | board.pieces(us, Role::Pawn).forward(us)) & !board.occupied();
        tally.add(us, OFFERS + self.to_move() * 6 + at_most(landings & self.theirs.all, 5), 1);
        tally.add(us, CALM_LANDINGS + self.to_move() * 12 + at_most(landings & !self.theirs.all, 22).div_ceil(2), 1);
        tally.add(us, MUST_TAKE + at_most(self.ours.all & board.side(!us), 3), 1);
        self.census(tally);
    }

    #[inline(always)]
    fn census(&self, tally: &mut impl TermSink) {
        tally.add(self.us, MEN + at_most(self.board().side(self.us), 16), 1);
        for role in Role::ALL {
            tally.add(self.us, HAS_ROLE + role.index(), (!self.board().pieces(self.us, role).is_empty()).into());
        }
    }
}
