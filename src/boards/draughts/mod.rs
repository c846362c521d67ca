//! What Turkish and international draughts share with their ancestor Alquerque: compulsory chains of jumps.

mod chain;
mod eval;
mod rules;
mod solver;
mod tables;
pub mod words;

use std::marker::PhantomData;

pub use chain::{Chain, Chains};
pub use eval::DraughtsEvaluation;

use super::kit::scene::{Cell, Scene, Visible, cells_of};
use super::kit::setup::Setup;
use super::kit::*;

/// What sets the rules of one game of the family apart.
pub trait DraughtsRules: Copy + Send + Sync + 'static {
    const GRID: &'static Grid;
    const START: Board;
    const WORDS: words::DraughtsWords;
    /// Where each side's men are crowned.
    const FAR_RANKS: [Bitboard; 2];
    const KING_DIRECTIONS: &'static [Direction];
    /// Whether only the chains that take the most pieces are legal.
    const MAJORITY_RULE: bool;
    /// Whether victims stay on the board until the move ends.
    const VICTIMS_BLOCK: bool;
    /// Whether one piece against one is a draw at once.
    const ONE_EACH_DRAWS: bool = false;
    /// The most pieces in a position that has a table, up to five.
    const TABLE_PIECES: i32 = 0;
    /// Whether the board has eight files, and the rules are the same with left and right swapped.
    const HAS_MIRROR: bool = false;

    /// A set as White would see it in Black's place.
    #[inline(always)]
    fn seen_by_black(set: Bitboard) -> Bitboard {
        set.reverse_bits() >> Self::GRID.points.leading_zeros()
    }

    fn man_steps(side: Side) -> &'static [Direction];

    fn man_jumps(side: Side) -> &'static [Direction];

    /// Whether a man's step, made in `position`, sets the counter to 0.
    fn is_progress(position: &Draughts<Self>, step: Chain) -> bool;

    /// The counter at which `position` is drawn.
    #[inline(always)]
    fn counter_limit(_position: &Draughts<Self>) -> u16 {
        100
    }

    /// The board with its counter, and the kings.
    fn read(text: &str) -> Result<(Board, Bitboard), FenError>;

    fn write(position: &Draughts<Self>) -> String {
        let board = position.board;
        format!("{} {} {}", Self::GRID.board_text(&position.letters()), board.turn.letter(), board.counter)
    }

    fn fen_of(setup: &Setup) -> String {
        setup.fen(&Self::cells())
    }

    fn draw(position: &Draughts<Self>) -> String;

    fn point_name(point: Point) -> String {
        Self::GRID.name(point)
    }

    fn cells() -> Vec<Cell> {
        cells_of(Self::GRID)
    }

    fn move_text(position: &Draughts<Self>, mv: Chain) -> String {
        position.routes(mv).swap_remove(0)
    }

    /// `text` in the canonical spelling, if the game knows it as another spelling of a legal move.
    fn respell(_position: &Draughts<Self>, _text: &str) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Draughts<R> {
    pub board: Board,
    /// The kings of both sides.
    pub kings: Bitboard,
    rules: PhantomData<R>,
}

impl<R: DraughtsRules> Draughts<R> {
    #[inline(always)]
    pub fn new(board: Board, kings: Bitboard) -> Self {
        Draughts { board, kings, rules: PhantomData }
    }

    #[inline(always)]
    pub fn men(&self, side: Side) -> Bitboard {
        self.board.of(side) & !self.kings
    }

    #[inline(always)]
    pub fn kings(&self, side: Side) -> Bitboard {
        self.board.of(side) & self.kings
    }

    #[inline(always)]
    pub fn empty(&self) -> Bitboard {
        self.board.empty(R::GRID)
    }

    pub fn letters(&self) -> [(char, Bitboard); 4] {
        let [white, black] = Side::BOTH;
        [('w', self.men(white)), ('b', self.men(black)), ('W', self.kings(white)), ('B', self.kings(black))]
    }
}

impl<R: DraughtsRules> Visible for Draughts<R> {
    fn cells(&self) -> Vec<Cell> {
        R::cells()
    }

    fn scene(&self) -> Scene {
        Scene::with_kings(self.board, self.kings, &R::point_name)
    }

    fn fen_of(&self, setup: &Setup) -> String {
        R::fen_of(setup)
    }
}
