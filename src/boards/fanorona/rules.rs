//! The rules of Fanorona.

use super::route::{Route, Routes};
use super::{COUNTER_LIMIT, Fanorona, Geometry};
use crate::boards::kit::*;

/// A full set. Each leg takes at least one piece, so a route has room for them all.
const MOST_PIECES: i32 = 22;

pub(super) fn start(grid: &Grid) -> Board {
    let mut board = Board::facing(grid, grid.ranks / 2);
    let centre_file = grid.files / 2;
    for file in (0..grid.files).filter(|&file| file != centre_file) {
        let point = bit(grid.ranks / 2 * grid.files + file);
        // The colours alternate along the middle rank as if its centre were not there.
        if (file - u8::from(file > centre_file)).is_multiple_of(2) {
            board.enemy |= point;
        } else {
            board.own |= point;
        }
    }
    board
}

/// The mover's pieces that can capture.
#[inline(always)]
pub(super) fn capturers(geometry: &Geometry, board: Board) -> Bitboard {
    let empty = board.empty(&geometry.grid);
    let mut found = 0;
    for line in &geometry.lines {
        found |= line.behind(empty) & (line.behind(line.behind(board.enemy)) | line.ahead(board.enemy));
    }
    found & board.own
}

impl<S: Size<Geometry>, const HANDOUT: bool> Fanorona<S, HANDOUT> {
    /// Adds every chain that goes on from `route`, whose last leg went along `last_line`, onto `open` points.
    fn extend(&self, route: Route, last_line: usize, open: Bitboard, out: &mut Routes) {
        let at = bit(route.to);
        let enemy = self.board.enemy & !route.victims;
        let listed = out.len();
        for (index, line) in self.lines().iter().enumerate() {
            let to = line.ahead(at) & open;
            if to == 0 || index == last_line {
                continue;
            }
            for (is_withdrawal, nearest) in [(false, line.ahead(to)), (true, line.behind(at))] {
                if nearest & enemy != 0 {
                    // The opposite direction is two places on, among the straight lines or the diagonal ones.
                    let away = self.lines()[if is_withdrawal { index ^ 2 } else { index }];
                    let taken = nearest | away.run(nearest, enemy);
                    let longer = route.with_leg(index, is_withdrawal, first(to), taken);
                    self.extend(longer, index, open & !to | taken, out);
                }
            }
        }
        if route.length > 0 && (!HANDOUT || out.len() == listed) {
            out.add(route);
        }
    }

    /// Whether the game has ended in a count, because neither side can capture.
    #[inline(always)]
    pub(super) fn is_counted(&self) -> bool {
        let geometry = self.size.geometry();
        HANDOUT && capturers(geometry, self.board) | capturers(geometry, self.board.flipped()) == 0
    }
}

impl<S: Size<Geometry>, const HANDOUT: bool> Game for Fanorona<S, HANDOUT> {
    type Move = Route;
    type Moves = Routes;

    fn start() -> Self {
        Fanorona { board: start(&Geometry::FULL.grid), size: S::FULL }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        Ok(Fanorona { board: Board::from_fen(self.grid(), text)?.limited_to(MOST_PIECES)?, ..*self })
    }

    fn fen(&self) -> String {
        self.board.fen(self.grid())
    }

    fn drawing(&self) -> String {
        drawing::lined(self.grid(), &self.board.letters(), &|point| spread(self.lines(), point))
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
    fn moves(&self, out: &mut Routes) {
        let capturers = capturers(self.size.geometry(), self.board);
        let empty = self.board.empty(self.grid());
        for from in points(capturers) {
            self.extend(Route::step(from, from), usize::MAX, empty, out);
        }
        if capturers == 0 && !self.is_over() {
            for_each_step(self.lines(), self.board.own, empty, |from, to| out.add(Route::step(from, to)));
        }
    }

    #[inline(always)]
    fn after(&self, mv: Route) -> Self {
        let own = self.board.own ^ bit(mv.from) | bit(mv.to);
        Fanorona { board: self.board.next(own, self.board.enemy ^ mv.victims, mv.victims != 0), ..*self }
    }

    fn result(&self) -> Outcome {
        if self.is_counted() {
            self.board.by_count(count(self.board.own), count(self.board.enemy), Ending::Rule("the count of pieces"))
        } else {
            self.board.loss(1)
        }
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Route) -> String {
        mv.text(self.size.geometry())
    }
}
