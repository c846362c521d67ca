//! The games of compulsory chains of jumps: Turkish and international draughts, and their ancestor Alquerque.

mod alquerque;
mod chain;
mod international;
pub mod numbered;
mod turkish;

use std::marker::PhantomData;

pub use alquerque::Alquerque;
pub use chain::{Chain, Chains};
pub use international::International;
pub use turkish::Turkish;

use super::kit::*;
use crate::support::cpu::{Cpu, with_best_cpu};
use chain::Jumper;

/// What sets one game of the family apart.
pub trait Rules: Copy + Send + Sync + 'static {
    const GRID: &'static Grid;
    const START: Board;
    /// Where each side's men are crowned.
    const FAR_RANKS: [Bitboard; 2];
    const KING_DIRECTIONS: &'static [Direction];
    /// Whether only the chains that take the most pieces are legal.
    const MAJORITY_RULE: bool;
    /// Whether victims stay on the board until the move ends.
    const VICTIMS_BLOCK: bool;
    /// Whether one piece against one is a draw at once.
    const ONE_EACH_DRAWS: bool = false;

    fn man_steps(side: Side) -> &'static [Direction];

    fn man_jumps(side: Side) -> &'static [Direction];

    /// Whether a man's step, made in `position`, sets the counter to 0.
    fn is_progress(position: &Draughts<Self>, step: Chain) -> bool;

    /// The counter at which `position` is drawn.
    #[inline(always)]
    fn counter_limit(_position: &Draughts<Self>) -> u16 {
        100
    }

    fn evaluate(position: &Draughts<Self>) -> Value;

    /// See [`Strategy::ambition`].
    #[inline(always)]
    fn ambition(_position: &Draughts<Self>) -> Value {
        0
    }

    /// The board with its counter, and the kings.
    fn read(text: &str) -> Result<(Board, Bitboard), FenError>;

    fn write(position: &Draughts<Self>) -> String {
        let board = position.board;
        format!("{} {} {}", Self::GRID.board_text(&position.letters()), board.turn.letter(), board.counter)
    }

    fn draw(position: &Draughts<Self>) -> String;

    fn point_name(point: Point) -> String {
        Self::GRID.name(point)
    }

    fn move_text(position: &Draughts<Self>, mv: Chain) -> String {
        position.routes(mv).swap_remove(0)
    }

    /// `text` in the canonical spelling, if the game knows it as another spelling of a legal move.
    fn respell(_position: &Draughts<Self>, _text: &str) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draughts<R> {
    pub board: Board,
    /// The kings of both sides.
    pub kings: Bitboard,
    rules: PhantomData<R>,
}

impl<R: Rules> Draughts<R> {
    const KING: Jumper = Jumper { directions: R::KING_DIRECTIONS, flies: true, victims_block: R::VICTIMS_BLOCK };

    #[inline(always)]
    pub fn new(board: Board, kings: Bitboard) -> Self {
        Draughts { board, kings, rules: PhantomData }
    }

    /// A side's men and its kings.
    #[inline(always)]
    pub fn army(&self, side: Side) -> (Bitboard, Bitboard) {
        (self.board.of(side) & !self.kings, self.board.of(side) & self.kings)
    }

    pub fn letters(&self) -> [(char, Bitboard); 4] {
        let (white, black) = (self.army(Side::White), self.army(Side::Black));
        [('w', white.0), ('b', black.0), ('W', white.1), ('B', black.1)]
    }

    #[inline(always)]
    fn man(&self) -> Jumper {
        Jumper { directions: R::man_jumps(self.board.turn), flies: false, victims_block: R::VICTIMS_BLOCK }
    }

    #[inline(always)]
    fn is_one_each(&self) -> bool {
        R::ONE_EACH_DRAWS && self.board.own.is_power_of_two() && self.board.enemy.is_power_of_two()
    }

    #[inline(always)]
    fn is_decided_by_material(&self) -> bool {
        self.board.enemy == 0 || self.is_one_each()
    }

    /// Whether the mover's men can capture, and whether its kings can.
    #[inline(always)]
    fn can_capture(&self) -> (bool, bool) {
        let (men, kings) = self.army(self.board.turn);
        let (enemy, empty) = (self.board.enemy, self.board.empty(R::GRID));
        (self.man().threatened(men, enemy, empty) != 0, kings != 0 && Self::KING.threatened(kings, enemy, empty) != 0)
    }

    #[inline(always)]
    fn add_captures(&self, out: &mut Chains) {
        let (men, kings) = self.army(self.board.turn);
        let (enemy, empty) = (self.board.enemy, self.board.empty(R::GRID));
        let (starters, _) = self.man().first_jumps(men, enemy, empty);
        // The majority rule throws shorter chains out of the list, which must spare what the caller had there.
        let earlier = (!out.is_empty()).then(|| std::mem::take(out));
        self.man().add_chains(starters, enemy, empty, R::MAJORITY_RULE, out);
        Self::KING.add_chains(kings, enemy, empty, R::MAJORITY_RULE, out);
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
    fn mobility(&self, side: Side) -> i32 {
        let (men, kings) = self.army(side);
        let empty = self.board.empty(R::GRID);
        let slides = if kings == 0 { 0 } else { count_slides(R::KING_DIRECTIONS, kings, empty).0 };
        count_steps(R::man_steps(side), men, empty) + slides
    }

    /// The enemy pieces that `side` could jump first, were it to move.
    #[inline(always)]
    fn threats(&self, side: Side) -> i32 {
        let ((men, kings), board) = (self.army(side), self.board.seen_by(side));
        let (man, empty) = (Self::new(board, self.kings).man(), board.empty(R::GRID));
        let by_kings = if kings == 0 { 0 } else { Self::KING.threatened(kings, board.enemy, empty) };
        count(man.threatened(men, board.enemy, empty) | by_kings)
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

impl<R: Rules> Game for Draughts<R> {
    type Move = Chain;
    type Moves = Chains;

    fn start() -> Self {
        Self::new(R::START, 0)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let (board, kings) = R::read(text)?;
        let position = Self::new(board.limited_to(count(R::START.own))?, kings);
        for side in Side::BOTH {
            if let Some(point) = points(position.army(side).0 & R::FAR_RANKS[side]).next() {
                let name = R::point_name(point);
                return Err(FenError::new(format!("{side}'s man on {name} is on its far rank, so it must be a king")));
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
        self.board.key(0) ^ crate::support::zobrist::mix(self.kings)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Chains) {
        if self.is_decided_by_material() {
            return;
        }
        if self.is_forced() {
            return self.add_captures(out);
        }
        let (men, kings) = self.army(self.board.turn);
        let empty = self.board.empty(R::GRID);
        for_each_step(R::man_steps(self.board.turn), men, empty, |from, to| out.push(Chain { from, to, victims: 0 }));
        if kings != 0 {
            for_each_slide(R::KING_DIRECTIONS, kings, empty, empty, |from, to| {
                out.push(Chain { from, to, victims: 0 })
            });
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.is_decided_by_material() {
            return 0;
        }
        match self.can_capture() {
            (false, false) => self.mobility(self.board.turn) as usize,
            (true, false) => {
                let (men, enemy, empty) = (self.board.own & !self.kings, self.board.enemy, self.board.empty(R::GRID));
                let (_, landings) = self.man().first_jumps(men, enemy, empty);
                let are_all_single = self.man().threatened(landings, enemy, empty) == 0;
                if are_all_single {
                    self.man().count_first_jumps(men, enemy, empty) as usize
                } else {
                    self.count_chains()
                }
            }
            (_, true) => self.count_chains(),
        }
    }

    #[inline(always)]
    fn after(&self, mv: Chain) -> Self {
        let (board, from, to) = (self.board, bit(mv.from), bit(mv.to));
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

    fn move_text(&self, mv: Chain) -> String {
        R::move_text(self, mv)
    }

    fn routes(&self, mv: Chain) -> Vec<String> {
        let jumper = if self.kings & bit(mv.from) == 0 { self.man() } else { Self::KING };
        jumper.routes(R::GRID, mv, self.board.enemy, self.board.empty(R::GRID))
    }

    fn parse_move(&self, text: &str) -> Result<Chain, crate::game::MoveError> {
        let canonical = R::respell(self, text).unwrap_or_else(|| text.to_ascii_lowercase());
        let found = self.legal_moves().into_iter().find(|&mv| self.move_text(mv) == canonical);
        found.ok_or_else(|| crate::game::MoveError::not_legal(self, text))
    }

    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves() as u64,
            _ => with_best_cpu!(cpu => self.count_tree(cpu, depth)),
        }
    }
}

impl<R: Rules> Strategy for Draughts<R> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        self.board.faded(R::evaluate(self), R::counter_limit(self))
    }

    #[inline(always)]
    fn ambition(&self) -> Value {
        self.board.faded(R::ambition(self), R::counter_limit(self))
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead() + 200 * (count(self.board.own & self.kings) - count(self.board.enemy & self.kings))
    }

    #[inline(always)]
    fn promise(&self, mv: Chain) -> i32 {
        let is_crowning = self.kings & bit(mv.from) == 0 && bit(mv.to) & R::FAR_RANKS[self.board.turn] != 0;
        let gain = count(mv.victims) + 2 * count(mv.victims & self.kings) + 2 * i32::from(is_crowning);
        if gain == 0 { 0 } else { SHARP + 100 * gain }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.is_decided_by_material() || self.mobility(self.board.turn) == 0 && !self.is_forced()
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.can_capture() != (false, false)
    }

    #[inline(always)]
    fn sharp_moves(&self, out: &mut Chains) {
        let side = self.board.turn;
        let targets = self.board.empty(R::GRID) & R::FAR_RANKS[side];
        for_each_step(R::man_steps(side), self.army(side).0, targets, |from, to| {
            out.push(Chain { from, to, victims: 0 })
        });
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.board.urgency(R::counter_limit(self))
    }
}
