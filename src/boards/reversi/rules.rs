//! The rules of Reversi and Othello.

use arrayvec::ArrayVec;

use super::{Discs, Geometry, Rays, lines};
use crate::boards::kit::*;
use crate::game::MoveError;
use crate::game::messages::{Lang, Text};
use crate::support::cpu::{Cpu, Portable, with_best_cpu};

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
        if LONG_RUNS { with_best_cpu!(cpu => self.placements_with(cpu)) } else { self.placements_with(Portable) }
    }

    #[inline(always)]
    pub(super) fn placements_with(&self, _cpu: impl Cpu) -> Bitboard {
        #[cfg(target_arch = "x86_64")]
        if LONG_RUNS && let Some(cpu) = _cpu.avx2() {
            return super::avx2::beyond_runs(cpu, self.geometry(), self.board.own, self.board.enemy) & self.empty();
        }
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

    /// [`Discs::turned`] for a square that is sure to be one.
    #[inline(always)]
    pub(super) fn turned_at(&self, square: Point) -> Bitboard {
        let rays = &self.geometry().rays[usize::from(square) % 64];
        if LONG_RUNS && S::IS_ALWAYS_FULL {
            lines::turned(square, rays, self.board.own, self.board.enemy)
        } else {
            self.turned(bit(square))
        }
    }

    /// The number of those discs, where no other square is empty.
    #[inline(always)]
    pub(super) fn count_last(&self, square: Point) -> i32 {
        let rays = &self.geometry().rays[usize::from(square) % 64];
        if LONG_RUNS && S::IS_ALWAYS_FULL {
            lines::count_last(square, rays, self.board.own)
        } else {
            count(self.turned_at(square))
        }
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
        let grid = &self.geometry().grid;
        let fen = fen_of_letters(text, grid.files.into());
        let mut fields = Fields::new(fen.as_deref().unwrap_or(text));
        let board = Board::read(grid, &mut fields)?;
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
        let turned = if mv == Move::PASS { 0 } else { self.turned_at(first(mv.to())) };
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

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let found = self.legal_moves().into_iter().find(|&mv| self.move_text(mv).eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            let error = MoveError::not_legal(self, text);
            if LONG_RUNS {
                return error;
            }
            MoveError::new(text, format!("{}; {}", error.reason(), Lang::English.text(Text::ReversiIsNotOthello)))
        })
    }
}

/// The FEN of a position as Othello programs write it: a letter for each square from a1 on, then the side to move.
/// `X` or `*` is Black, who moves first.
fn fen_of_letters(text: &str, size: usize) -> Option<String> {
    let letter = |symbol: char| match symbol {
        'X' | 'x' | '*' => Some('w'),
        'O' | 'o' => Some('b'),
        '-' | '.' => Some('1'),
        _ => None,
    };
    let symbols = text.split(';').next()?.chars().filter(|symbol| !symbol.is_whitespace());
    let letters: Vec<char> = symbols.map(letter).collect::<Option<_>>()?;
    let (turn, squares) = letters.split_last().filter(|(_, squares)| squares.len() == size * size)?;
    let mut ranks = Vec::new();
    for rank in squares.chunks(size).rev() {
        let runs = rank.chunk_by(|a, b| *a == '1' && *b == '1');
        ranks.push(
            runs.map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].to_string() }).collect::<String>(),
        );
    }
    Some(format!("{} {turn}", ranks.join("/")))
}
