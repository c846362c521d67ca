//! Fanorona: steps that capture whole runs by approach or by withdrawal, and may be chained.

use smallvec::SmallVec;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
/// A full set. Each leg takes at least one piece, so a route has room for them all.
const MOST_PIECES: i32 = 22;
const LEG_BITS: u8 = 4;

/// A plain step, or a capture of one leg or more. Each route is a move of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub from: Point,
    pub to: Point,
    pub victims: Bitboard,
    /// The number of capturing legs.
    length: u8,
    /// For each leg, first leg lowest: twice its direction's index, plus 1 for a withdrawal.
    legs: u128,
}

impl Slotted for Route {
    #[inline(always)]
    fn slot(self) -> u16 {
        u16::from(self.from) * 64 + u16::from(self.to) + (self.legs as u16 & 1) * 4096
    }
}

/// Chains have no useful bound on their number, but hardly ever spill onto the heap.
type Routes = SmallVec<[Route; 64]>;

/// The game on `FILES` by `RANKS` points. `HANDOUT` makes chains compulsory, and counts when captures run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fanorona<const FILES: u8, const RANKS: u8, const HANDOUT: bool = false>(pub Board);

impl<const FILES: u8, const RANKS: u8, const HANDOUT: bool> Fanorona<FILES, RANKS, HANDOUT> {
    pub const GRID: &'static Grid = &Grid::rectangle(FILES, RANKS);
    const CROSSINGS: Bitboard = Self::GRID.even_points();
    const LINES: &'static [Direction; 8] = &Self::GRID.compass(Self::CROSSINGS);

    /// The mover's pieces that can capture.
    #[inline(always)]
    fn capturers(board: Board) -> Bitboard {
        let (mut found, empty) = (0, board.empty(Self::GRID));
        for line in Self::LINES {
            found |= line.behind(empty) & (line.behind(line.behind(board.enemy)) | line.ahead(board.enemy));
        }
        found & board.own
    }

    /// Adds every chain that goes on from `route`, whose last leg went along `last_line`, onto `open` points.
    fn extend(&self, route: Route, last_line: usize, open: Bitboard, out: &mut Routes) {
        let (at, enemy, listed) = (bit(route.to), self.0.enemy & !route.victims, out.len());
        for (index, line) in Self::LINES.iter().enumerate() {
            let to = line.ahead(at) & open;
            if to == 0 || index == last_line {
                continue;
            }
            for (is_withdrawal, nearest) in [(0, line.ahead(to)), (1, line.behind(at))] {
                if nearest & enemy != 0 {
                    // The opposite direction is two places on, among the straight lines or the diagonal ones.
                    let taken = nearest | Self::LINES[index ^ (2 * is_withdrawal)].run(nearest, enemy);
                    let legs = route.legs | ((2 * index + is_withdrawal) as u128) << (LEG_BITS * route.length);
                    let longer = Route {
                        to: first(to),
                        victims: route.victims | taken,
                        length: route.length + 1,
                        legs,
                        ..route
                    };
                    self.extend(longer, index, open & !to | taken, out);
                }
            }
        }
        if route.length > 0 && (!HANDOUT || out.len() == listed) {
            out.push(route);
        }
    }

    #[inline(always)]
    fn is_counted(&self) -> bool {
        HANDOUT && Self::capturers(self.0) | Self::capturers(self.0.flipped()) == 0
    }

    /// The mover's hold on the points with diagonals, and the room that it has.
    #[inline(always)]
    fn worth(board: Board) -> Value {
        let strong = count(board.own & Self::CROSSINGS & const { Self::GRID.inner(1) });
        let room = count(spread(Self::LINES, board.own) & board.empty(Self::GRID));
        6 * strong + 4 * count(board.own & Self::CROSSINGS) + 2 * room
    }
}

impl<const FILES: u8, const RANKS: u8, const HANDOUT: bool> Game for Fanorona<FILES, RANKS, HANDOUT> {
    type Move = Route;
    type Moves = Routes;

    fn start() -> Self {
        let (mut board, middle) = (Board::facing(Self::GRID, RANKS / 2), RANKS / 2 * FILES);
        for file in (0..FILES).filter(|&file| file != FILES / 2) {
            // The colours alternate along the middle rank as if its centre were not there.
            let is_black = (file - u8::from(file > FILES / 2)).is_multiple_of(2);
            *if is_black { &mut board.enemy } else { &mut board.own } |= bit(middle + file);
        }
        Self(board)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Board::from_fen(Self::GRID, text)?.limited_to(MOST_PIECES).map(Self)
    }

    fn fen(&self) -> String {
        self.0.fen(Self::GRID)
    }

    fn drawing(&self) -> String {
        drawing::lined(Self::GRID, &self.0.letters(), &|point| spread(Self::LINES, point))
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.0.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.0.key(0)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Routes) {
        let (capturers, empty) = (Self::capturers(self.0), self.0.empty(Self::GRID));
        let step = |from, to| Route { from, to, victims: 0, length: 0, legs: 0 };
        for from in points(capturers) {
            self.extend(step(from, from), usize::MAX, empty, out);
        }
        if capturers == 0 && !self.is_over() {
            for_each_step(Self::LINES, self.0.own, empty, |from, to| out.push(step(from, to)));
        }
    }

    #[inline(always)]
    fn after(&self, mv: Route) -> Self {
        Self(self.0.next(self.0.own ^ bit(mv.from) | bit(mv.to), self.0.enemy ^ mv.victims, mv.victims != 0))
    }

    fn result(&self) -> Outcome {
        let count_pieces =
            || self.0.by_count(count(self.0.own), count(self.0.enemy), Ending::Rule("the count of pieces"));
        if self.is_counted() { count_pieces() } else { self.0.loss(1) }
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.0.draw(repeats, COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Route) -> String {
        route_text(Self::GRID, Self::LINES, mv)
    }
}

fn route_text(grid: &Grid, lines: &[Direction; 8], mv: Route) -> String {
    if mv.length == 0 {
        return grid.route_text(&[mv.from, mv.to]);
    }
    let (mut text, mut at) = (grid.name(mv.from), bit(mv.from));
    for leg in (0..mv.length).map(|index| (mv.legs >> (LEG_BITS * index)) as usize % 16) {
        at = lines[leg / 2].ahead(at);
        text += &grid.name(first(at));
        text.push(['A', 'W'][leg % 2]);
    }
    text
}

impl<const FILES: u8, const RANKS: u8, const HANDOUT: bool> Strategy for Fanorona<FILES, RANKS, HANDOUT> {
    const SWING: Value = 200;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.0;
        let placement = Self::worth(board) - Self::worth(board.flipped()) + 4 * board.pursuit(Self::LINES);
        let threats = count(Self::capturers(board.flipped()));
        board.faded(board.material_with_trades() + placement - 15 * threats, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.0.lead()
    }

    /// When every move is a capture, none is sharper than the rest: the small ones may be reduced.
    #[inline(always)]
    fn promise(&self, mv: Route) -> i32 {
        100 * count(mv.victims)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.is_counted() || self.0.enemy == 0 || spread(Self::LINES, self.0.own) & self.0.empty(Self::GRID) == 0
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        Self::capturers(self.0) != 0
    }

    #[inline(always)]
    fn context(&self) -> u64 {
        self.0.urgency(COUNTER_LIMIT)
    }
}
