//! The rules of Reversi and Othello.

use arrayvec::ArrayVec;

use super::{Discs, Geometry, Rays};
use crate::boards::kit::*;

/// The runs of enemy discs that begin the rays and end at one of the mover's.
#[inline(always)]
fn enclosed_runs(rays: &Rays, Board { own, enemy, .. }: Board) -> Bitboard {
    let mut runs = 0;
    for ray in rays.rising {
        let stops = ray & !enemy;
        let partner = stops & stops.wrapping_neg() & own;
        runs |= ray & partner.saturating_sub(1);
    }
    for ray in rays.falling {
        let nearest_stop = 1 << (ray & !enemy | 1).ilog2();
        let partner: Bitboard = nearest_stop & ray & own;
        runs |= ray & partner.wrapping_neg() << 1;
    }
    runs
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// The squares on which the mover can place a disc.
    #[inline(always)]
    pub(super) fn placements(&self) -> Bitboard {
        let Geometry { grid, lines, .. } = self.geometry();
        let Board { own, enemy, .. } = self.board;
        let mut found = 0;
        if LONG_RUNS {
            found = beyond_runs(&grid.straight, own, enemy) | beyond_runs(&grid.diagonal, own, enemy);
        } else {
            for line in lines {
                found |= line.ahead(line.ahead(own) & enemy);
            }
        }
        found & self.empty()
    }

    /// The discs that a placement on `square`, a set of one or none, turns.
    #[inline(always)]
    pub(super) fn turned(&self, square: Bitboard) -> Bitboard {
        if LONG_RUNS {
            return enclosed_runs(&self.geometry().rays[square.trailing_zeros() as usize], self.board);
        }
        let mut turned = 0;
        for line in &self.geometry().lines {
            turned |= line.ahead(square) & self.board.enemy & line.behind(self.board.own);
        }
        turned
    }

    /// The mover's lead in a finished game. The empty squares go to the winner.
    #[inline(always)]
    pub(super) fn final_margin(&self) -> i32 {
        let lead = self.board.lead();
        lead + lead.signum() * count(self.empty())
    }
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Game for Discs<S, LONG_RUNS> {
    type Move = Move;
    type Moves = ArrayVec<Move, 64>;

    fn start() -> Self {
        Self::start_on(S::FULL)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(&self.geometry().grid, &mut fields)?;
        fields.end()?;
        Ok(Discs { board, ..*self })
    }

    fn fen(&self) -> String {
        self.board.text(&self.geometry().grid)
    }

    fn drawing(&self) -> String {
        drawing::plain(&self.geometry().grid, &self.board.letters())
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(0)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        match self.placements() {
            0 if self.flipped().placements() != 0 => out.add(Move::PASS),
            squares => out.add_all(points(squares).map(Move::place)),
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        match self.placements() {
            0 => usize::from(self.flipped().placements() != 0),
            squares => count(squares) as usize,
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let turned = self.turned(mv.to());
        Discs { board: self.board.next(self.board.own | mv.to() | turned, self.board.enemy ^ turned, true), ..*self }
    }

    fn result(&self) -> Outcome {
        let margin = self.final_margin();
        self.board.by_count(margin.max(0), (-margin).max(0), Ending::Rule("the count of discs"))
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        None
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(&self.geometry().grid)
    }
}
