//! The rules that the draughts games share.

use super::chain::Jumper;
use super::{Chain, Chains, Draughts, DraughtsRules};
use crate::boards::kit::*;
use crate::game::MoveError;
use crate::game::messages::Text;
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::zobrist::mix;

impl<R: DraughtsRules> Draughts<R> {
    const KING: Jumper = Jumper { directions: R::KING_DIRECTIONS, flies: true, victims_block: R::VICTIMS_BLOCK };

    #[inline(always)]
    fn man(side: Side) -> Jumper {
        Jumper { directions: R::man_jumps(side), flies: false, victims_block: R::VICTIMS_BLOCK }
    }

    /// How the mover's piece on `point` captures.
    pub(super) fn jumper(&self, point: Point) -> Jumper {
        if self.kings & bit(point) == 0 { Self::man(self.board.turn) } else { Self::KING }
    }

    #[inline(always)]
    fn is_one_each(&self) -> bool {
        R::ONE_EACH_DRAWS && self.board.own.is_power_of_two() && self.board.enemy.is_power_of_two()
    }

    #[inline(always)]
    pub(super) fn is_decided_by_material(&self) -> bool {
        self.board.enemy == 0 || self.is_one_each()
    }

    /// The enemy pieces that the men of `side` could jump first, were it to move.
    #[inline(always)]
    fn threatened_by_men(&self, side: Side) -> Bitboard {
        Self::man(side).threatened(self.men(side), self.board.of(!side), self.empty())
    }

    #[inline(always)]
    fn threatened_by_kings(&self, side: Side) -> Bitboard {
        match self.kings(side) {
            0 => 0,
            kings => Self::KING.threatened(kings, self.board.of(!side), self.empty()),
        }
    }

    /// The enemy pieces that `side` could jump first, were it to move.
    #[inline(always)]
    pub fn threatened(&self, side: Side) -> Bitboard {
        self.threatened_by_men(side) | self.threatened_by_kings(side)
    }

    #[inline(always)]
    fn add_captures(&self, out: &mut Chains) {
        let Board { enemy, turn, .. } = self.board;
        let empty = self.empty();
        let (starters, landings) = Self::man(turn).first_jumps(self.men(turn), enemy, empty);
        if self.threatened_by_kings(turn) == 0 && Self::man(turn).threatened(landings, enemy, empty) == 0 {
            return Self::man(turn).add_single_jumps(starters, enemy, empty, out);
        }
        // The majority rule throws shorter chains out of the list, which must spare what the caller had there.
        let earlier = (!out.is_empty()).then(|| std::mem::take(out));
        Self::man(turn).add_chains(starters, enemy, empty, R::MAJORITY_RULE, out);
        Self::KING.add_chains(self.kings(turn), enemy, empty, R::MAJORITY_RULE, out);
        if let Some(earlier) = earlier {
            out.insert_from_slice(0, &earlier);
        }
    }

    #[inline(never)]
    fn count_chains(&self) -> usize {
        let mut chains = Chains::new();
        self.add_captures(&mut chains);
        chains.len()
    }

    /// The number of steps and slides that `side` has.
    #[inline(always)]
    pub fn mobility(&self, side: Side) -> i32 {
        let kings = self.kings(side);
        let slides = if kings == 0 { 0 } else { count_slides(R::KING_DIRECTIONS, kings, self.empty()).0 };
        count_steps(R::man_steps(side), self.men(side), self.empty()) + slides
    }

    fn count_tree<C: Cpu>(&self, cpu: C, depth: u32) -> u64 {
        cpu.run(
            #[inline(always)]
            || {
                let mut moves = Chains::new();
                self.moves(&mut moves);
                let mut total = 0;
                for &mv in &moves {
                    let next = self.after(mv);
                    total += if depth == 2 { next.count_moves() as u64 } else { next.count_tree(cpu, depth - 1) };
                }
                total
            },
        )
    }
}

impl<R: DraughtsRules> Game for Draughts<R> {
    type Move = Chain;
    type Moves = Chains;

    fn start() -> Self {
        Self::new(R::START, 0)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let (board, kings) = R::read(text)?;
        let position = Self::new(board.limited_to(count(R::START.own))?, kings);
        for side in Side::BOTH {
            if let Some(point) = points(position.men(side) & R::FAR_RANKS[side]).next() {
                let name = R::point_name(point);
                return Err(FenError::of(Text::UncrownedMan, &[&side, &name]));
            }
        }
        Ok(position)
    }

    fn fen(&self) -> String {
        R::write(self)
    }

    fn drawing(&self) -> String {
        R::draw(self)
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(0) ^ mix(self.kings)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Chains) {
        let turn = self.board.turn;
        if self.is_decided_by_material() {
            return;
        }
        if self.threatened(turn) != 0 {
            return self.add_captures(out);
        }
        let empty = self.empty();
        for_each_step(R::man_steps(turn), self.men(turn), empty, |from, to| out.add(Chain { from, to, victims: 0 }));
        if self.kings(turn) != 0 {
            for_each_slide(R::KING_DIRECTIONS, self.kings(turn), empty, empty, |from, to| {
                out.add(Chain { from, to, victims: 0 })
            });
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let Board { enemy, turn, .. } = self.board;
        if self.is_decided_by_material() {
            return 0;
        }
        if self.threatened_by_kings(turn) != 0 {
            return self.count_chains();
        }
        if self.threatened_by_men(turn) == 0 {
            return self.mobility(turn) as usize;
        }
        let man = Self::man(turn);
        let empty = self.empty();
        let (_, landings) = man.first_jumps(self.men(turn), enemy, empty);
        let are_all_single = man.threatened(landings, enemy, empty) == 0;
        if are_all_single { man.count_first_jumps(self.men(turn), enemy, empty) as usize } else { self.count_chains() }
    }

    #[inline(always)]
    fn after(&self, mv: Chain) -> Self {
        let board = self.board;
        let from = bit(mv.from);
        let to = bit(mv.to);
        let is_king = self.kings & from != 0;
        let crowned = if is_king { to } else { to & board.turn.pick(R::FAR_RANKS[0], R::FAR_RANKS[1]) };
        let is_progress = mv.victims != 0 || !is_king && R::is_progress(self, mv);
        let kings = self.kings & !(from | mv.victims) | crowned;
        Self::new(board.next(board.own & !from | to, board.enemy & !mv.victims, is_progress), kings)
    }

    fn result(&self) -> Outcome {
        if self.is_one_each() { Outcome::draw(Ending::InsufficientMaterial) } else { self.board.loss(1) }
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, R::counter_limit(self))
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(R::counter_limit(self))
    }

    fn move_text(&self, mv: Chain) -> String {
        R::move_text(self, mv)
    }

    fn routes(&self, mv: Chain) -> Vec<String> {
        self.jumper(mv.from).routes(R::GRID, mv, self.board.enemy, self.empty())
    }

    fn parse_move(&self, text: &str) -> Result<Chain, MoveError> {
        let canonical = R::respell(self, text).unwrap_or_else(|| text.to_ascii_lowercase());
        let found = self.legal_moves().into_iter().find(|&mv| self.move_text(mv) == canonical);
        found.ok_or_else(|| MoveError::not_legal(self, text))
    }

    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves() as u64,
            _ => with_best_cpu!(cpu => self.count_tree(cpu, depth)),
        }
    }
}
