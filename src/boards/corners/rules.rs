//! The rules of Corners.

use arrayvec::ArrayVec;

use super::{Corners, Geometry};
use crate::boards::kit::*;

/// Where one jump takes the mover's pieces on `from`.
#[inline(always)]
pub(super) fn jumps(geometry: &Geometry, board: Board, from: Bitboard) -> Bitboard {
    let mut landings = 0;
    for way in &geometry.ways[board.turn] {
        landings |= way.ahead(way.ahead(from) & (board.own | board.enemy));
    }
    landings & board.empty(&geometry.grid)
}

/// Where steps and chains of jumps take the mover's pieces on `from`.
#[inline(always)]
fn destinations(geometry: &Geometry, board: Board, from: Bitboard) -> Bitboard {
    let mut reached = spread(&geometry.ways[board.turn], from) & board.empty(&geometry.grid);
    let mut front = from;
    while front != 0 {
        front = jumps(geometry, board, front);
        reached |= front;
    }
    reached
}

/// Every route of jumps to `to`, as text.
fn jump_routes(geometry: &Geometry, board: Board, at: Point, to: Bitboard) -> Vec<String> {
    let name = geometry.grid.name(at);
    if bit(at) == to {
        return vec![name];
    }
    let mut routes = Vec::new();
    for landing in points(jumps(geometry, board, bit(at))) {
        for rest in jump_routes(geometry, board, landing, to) {
            routes.push(name.clone() + &rest);
        }
    }
    routes
}

/// The routes of any move, shortest first.
fn routes(geometry: &Geometry, board: Board, mv: Move) -> Vec<String> {
    let mut routes =
        if mv == Move::PASS { Vec::new() } else { jump_routes(geometry, board, first(mv.from()), mv.to()) };
    routes.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    if routes.is_empty() { vec![mv.text(&geometry.grid)] } else { routes }
}

impl<S: Size<Geometry>> Corners<S> {
    #[inline(always)]
    pub(super) fn has_arrived(&self, side: Side) -> bool {
        self.home(!side) & !self.board.of(side) == 0
    }
}

impl<S: Size<Geometry>> Game for Corners<S> {
    type Move = Move;
    /// Nine pieces, each with 3 steps and 15 squares to jump to, and a pass.
    type Moves = ArrayVec<Move, { 9 * 18 + 1 }>;

    fn start() -> Self {
        Self::start_on(S::FULL)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(self.grid(), &mut fields)?.limited_to(count(self.home(Side::White)))?;
        let passes = fields.optional_number("the number of passes", 2)?;
        fields.end()?;
        Ok(Corners { board, passes, ..*self })
    }

    fn fen(&self) -> String {
        format!("{} {}", self.board.text(self.grid()), self.passes)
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
        self.board.key(self.passes.into())
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        if self.is_over() {
            return;
        }
        let listed = out.len();
        for from in points(self.board.own) {
            for to in points(destinations(self.size.geometry(), self.board, bit(from))) {
                out.add(Move::step(from, to));
            }
        }
        if out.len() == listed || self.board.own & self.home(self.board.turn) == 0 {
            out.add(Move::PASS);
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let passes = if mv == Move::PASS { self.passes + 1 } else { 0 };
        Corners { board: self.board.next(mv.applied_to(self.board.own), self.board.enemy, true), passes, ..*self }
    }

    fn result(&self) -> Outcome {
        let Board { own, enemy, turn, .. } = self.board;
        for side in [!turn, turn] {
            if self.has_arrived(side) {
                return Outcome::win(side, Ending::Rule("a full target"));
            }
        }
        let score = |side: Side| count((own | enemy) & self.home(!side));
        self.board.by_count(score(turn), score(!turn), Ending::Rule("the count after two passes"))
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        None
    }

    fn move_text(&self, mv: Move) -> String {
        self.routes(mv).swap_remove(0)
    }

    fn routes(&self, mv: Move) -> Vec<String> {
        routes(self.size.geometry(), self.board, mv)
    }
}
