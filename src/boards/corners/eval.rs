//! The evaluation and move order of Corners.

use super::rules::jumps;
use super::{Corners, Geometry};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    facing: Facing::TurnedRound,
    // The mirror in the diagonal that joins the homes.
    symmetries: |grid| Symmetries::of(grid, 2, &|number, offset| Symmetries::turn(7 * number, offset)),
    planes: 2,
    ..Features::new("corners", &Geometry::FULL.grid, include_bytes!("../learned/weights/corners.eval"))
};

/// A home of three by three has this many staircases.
pub(super) const MOST_DEAD_ENDS: usize = 20;

/// A staircase of White's target that grows from its corner.
#[derive(Clone, Copy)]
pub(super) struct DeadEnd {
    /// The squares from which a piece can enter nothing else: the staircase and, where it spans the target, its
    /// rank or file beyond.
    squares: Bitboard,
    /// How many pieces the staircase holds.
    room: i32,
}

/// How far each square is from White's goal. Stragglers count extra, for they will have nothing to jump.
pub(super) const fn distances(side: u8, home: u8) -> [Value; 64] {
    let mut distances = [0; 64];
    let mut point = 0;
    while point < side * side {
        let across = (point % side) as Value;
        let up = (side - 1 - point / side) as Value;
        let longer = if across > up { across } else { up };
        let outside = (longer >= home as Value) as Value;
        distances[point as usize] = 16 * longer + 12 * (across + up) + longer * longer + 20 * outside;
        point += 1;
    }
    distances
}

pub(super) const fn dead_ends(grid: &Grid, home: u8) -> [DeadEnd; MOST_DEAD_ENDS] {
    let mut dead_ends = [DeadEnd { squares: 0, room: 0 }; MOST_DEAD_ENDS];
    let mut found = 0;
    let mut code = 0;
    while code < (home + 1).pow(home as u32) {
        if let Some(dead_end) = staircase(grid, home, code) {
            dead_ends[found] = dead_end;
            found += 1;
        }
        code += 1;
    }
    dead_ends
}

/// The digits of `code` are the widths of the rows from the top. `None` if a row is wider than the one above.
const fn staircase(grid: &Grid, home: u8, code: u8) -> Option<DeadEnd> {
    let last = grid.files - 1;
    let mut dead_end = DeadEnd { squares: 0, room: 0 };
    let mut widest = home;
    let mut row = 0;
    while row < home {
        let width = code / (home + 1).pow(row as u32) % (home + 1);
        if width > widest {
            return None;
        }
        if width > 0 {
            let lowest = if row == home - 1 { 0 } else { last - row };
            let rightmost = if width == home { last } else { width - 1 };
            dead_end.squares |= grid.block((0, lowest), (rightmost, last - row));
        }
        dead_end.room += width as i32;
        widest = width;
        row += 1;
    }
    Some(dead_end)
}

#[inline(always)]
fn distance(geometry: &Geometry, side: Side, point: Point) -> Value {
    geometry.distances[usize::from(side.pick(point, geometry.squares - 1 - point)) % 64]
}

/// The mover's standing in the race, less a heavy cost for each piece that has overshot its place.
#[inline(always)]
fn worth(geometry: &Geometry, board: Board) -> Value {
    let pieces = geometry.seen_by(board.turn, board.own);
    let mut way_to_go = 0;
    for point in points(pieces) {
        way_to_go += distance(geometry, Side::White, point);
    }
    let mut stranded = 0;
    for dead_end in &geometry.dead_ends {
        stranded = stranded.max(count(pieces & dead_end.squares) - dead_end.room);
    }
    let first_jumps = jumps(geometry, board, board.own);
    4 * count(first_jumps) + 6 * count(jumps(geometry, board, first_jumps)) - way_to_go - 600 * stranded
}

impl<S: Size<Geometry>> Strategy for Corners<S> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let geometry = self.size.geometry();
        worth(geometry, self.board) - worth(geometry, self.board.flipped()) + 35
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let geometry = self.size.geometry();
        let board = self.board;
        let landings = [jumps(geometry, board, board.own), jumps(geometry, board.flipped(), board.enemy)];
        let arrived = board.own & self.home(!board.turn) | board.enemy & self.home(board.turn);
        let at_home = board.own & self.home(board.turn) | board.enemy & self.home(!board.turn);
        let phase = ((18 + count(arrived) - count(at_home)).clamp(0, 36) * LAST_PHASE / 36) as u8;
        Some(View { phase, ..View::new(board, 18, self.evaluate()) }.with_plane(1, landings))
    }

    /// No piece is ever taken, so this counts those that have arrived.
    #[inline(always)]
    fn material(&self) -> Value {
        let Board { own, enemy, turn, .. } = self.board;
        100 * (count(own & self.home(!turn)) - count(enemy & self.home(turn)))
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let way_from = |set: Bitboard| distance(self.size.geometry(), self.board.turn, first(set));
        if mv == Move::PASS { 0 } else { way_from(mv.from()) - way_from(mv.to()) }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.passes == 2 || self.has_arrived(Side::White) || self.has_arrived(Side::Black)
    }
}
