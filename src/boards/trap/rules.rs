//! The rules of Trap.

use arrayvec::ArrayVec;

use super::{Geometry, Trap};
use crate::boards::kit::*;
use crate::game::messages::Text;

/// The squares that a run of jumps passes over, and those where it lands on the way.
#[inline(always)]
pub(super) fn passed(geometry: &Geometry, mv: Move) -> Bitboard {
    if mv.from() == 0 {
        return 0;
    }
    let low = mv.from().min(mv.to());
    let high = mv.from().max(mv.to());
    let between = (high - low) ^ low;
    let is_along_rank = first(high) - first(low) < geometry.grid.files;
    if is_along_rank { between } else { between & geometry.first_file << first(low) }
}

/// A removal, or a run of jumps as its start and each landing.
fn move_text(geometry: &Geometry, mv: Move) -> String {
    if mv.from() == 0 {
        return mv.text(&geometry.grid);
    }
    let mut route: Vec<Point> = points(mv.from() | passed(geometry, mv) | mv.to()).step_by(2).collect();
    if mv.from() > mv.to() {
        route.reverse();
    }
    geometry.grid.route_text(&route)
}

impl<S: Size<Geometry>> Trap<S> {
    /// The pieces of which the mover must remove one, while fewer than two squares are empty.
    #[inline(always)]
    pub(super) fn opening_removals(&self) -> Option<Bitboard> {
        match self.board.empty(self.grid()) {
            0 => Some(self.board.own & self.size.geometry().first_removals),
            hole if hole.is_power_of_two() => Some(self.board.own & spread(&self.grid().straight, hole)),
            _ => None,
        }
    }
}

impl<S: Size<Geometry>> Game for Trap<S> {
    type Move = Move;
    /// Like a slide, a run of jumps is known by its end and its direction.
    type Moves = ArrayVec<Move, MAX_SLIDES>;

    fn start() -> Self {
        Self::start_on(S::FULL)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(self.grid(), &mut fields)?;
        fields.end()?;
        match (count(board.empty(self.grid())), board.turn) {
            (0, Side::Black) => Err(FenError::of(Text::FullIsWhites, &[])),
            (1, Side::White) => Err(FenError::of(Text::HoleIsBlacks, &[])),
            _ => Ok(Trap { board, ..*self }),
        }
    }

    fn fen(&self) -> String {
        self.board.text(self.grid())
    }

    fn drawing(&self) -> String {
        drawing::plain(self.grid(), &self.board.letters())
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
        if let Some(removals) = self.opening_removals() {
            return out.add_all(points(removals).map(Move::remove));
        }
        let empty = self.board.empty(self.grid());
        for line in &self.grid().straight {
            let mut front = self.board.own;
            let mut steps = 0;
            while front != 0 {
                front = line.ahead(line.ahead(front) & self.board.enemy) & empty;
                steps += 2;
                for to in points(front) {
                    out.add(Move::step(line.origin(to, steps), to));
                }
            }
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let own = mv.applied_to(self.board.own) & !mv.removed();
        let enemy = self.board.enemy & !passed(self.size.geometry(), mv);
        Trap { board: self.board.next(own, enemy, true), ..*self }
    }

    fn result(&self) -> Outcome {
        Outcome::win(!self.board.turn, Ending::Rule("the last jump"))
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        None
    }

    fn move_text(&self, mv: Move) -> String {
        move_text(self.size.geometry(), mv)
    }
}
