//! The shape of a board: which bit is which point, the points' names, and the directions between them.

mod bits;

pub use bits::{Bitboard, Direction, Point, beyond_runs, bit, count, enclosed, first, points, spread};

const MAX_SIDE: usize = 10;

/// A file and a rank, counted from 0 at `a1`.
pub type Place = (u8, u8);

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub files: u8,
    pub ranks: u8,
    pub points: Bitboard,
    /// Up, right, down, left. Steps exist only where the numbering makes them one shift for all points.
    pub straight: [Direction; 4],
    /// Up-right, down-right, down-left, up-left.
    pub diagonal: [Direction; 4],
    places: [Option<Place>; 64],
    by_place: [[Option<Point>; MAX_SIDE]; MAX_SIDE],
}

impl Grid {
    /// A grid whose bit `n` is the point at `places[n]`.
    pub const fn new(files: u8, ranks: u8, places: [Option<Place>; 64]) -> Grid {
        let unset = [Direction::NONE; 4];
        let by_place = [[None; MAX_SIDE]; MAX_SIDE];
        let mut grid = Grid { files, ranks, points: 0, straight: unset, diagonal: unset, places, by_place };
        let mut point = 0;
        while point < 64 {
            if let Some((file, rank)) = places[point as usize] {
                grid.by_place[file as usize][rank as usize] = Some(point);
                grid.points |= bit(point);
            }
            point += 1;
        }
        grid.straight = [grid.direction(0, 1), grid.direction(1, 0), grid.direction(0, -1), grid.direction(-1, 0)];
        grid.diagonal = [grid.direction(1, 1), grid.direction(1, -1), grid.direction(-1, -1), grid.direction(-1, 1)];
        grid
    }

    /// A full rectangle, numbered from `a1` along the ranks without gaps.
    pub const fn rectangle(files: u8, ranks: u8) -> Grid {
        let mut places = [None; 64];
        let mut point = 0;
        while point < files * ranks {
            places[point as usize] = Some((point % files, point / files));
            point += 1;
        }
        Grid::new(files, ranks, places)
    }

    /// A grid of the named points, numbered in their order: `"a1 d1 g1"`.
    pub const fn of_named(files: u8, ranks: u8, names: &str) -> Grid {
        let mut places = [None; 64];
        let mut point = 0;
        while 3 * point < names.len() {
            places[point] = Some(named_place(names, point));
            point += 1;
        }
        Grid::new(files, ranks, places)
    }

    /// The same numbering with only the points of `kept`.
    pub const fn keeping(&self, kept: Bitboard) -> Grid {
        let mut places = self.places;
        let mut point = 0;
        while point < 64 {
            if kept & bit(point) == 0 {
                places[point as usize] = None;
            }
            point += 1;
        }
        Grid::new(self.files, self.ranks, places)
    }

    const fn direction(&self, files: i8, ranks: i8) -> Direction {
        let mut direction = Direction::NONE;
        let is_long = self.files > 9 || self.ranks > 9;
        let mut from = 0;
        while from < 64 {
            if let Some(to) = self.beside(from, files, ranks) {
                let rotation = to.wrapping_sub(from) as u32 & 63;
                if direction.landings != 0 && rotation != direction.rotation {
                    return Direction::NONE;
                }
                direction = Direction { rotation, landings: direction.landings | bit(to), is_long };
            }
            from += 1;
        }
        direction
    }

    /// The straight directions and then the diagonal ones, which land only on `crossings`.
    pub const fn compass(&self, crossings: Bitboard) -> [Direction; 8] {
        let mut compass = [self.straight[0]; 8];
        let mut index = 0;
        while index < 4 {
            compass[index] = self.straight[index];
            compass[index + 4] = self.diagonal[index].only_onto(crossings);
            index += 1;
        }
        compass
    }

    pub const fn point(&self, (file, rank): Place) -> Option<Point> {
        if file < self.files && rank < self.ranks { self.by_place[file as usize][rank as usize] } else { None }
    }

    /// Where a point of this grid lies.
    #[inline(always)]
    pub const fn place(&self, point: Point) -> Place {
        match self.places[point as usize & 63] {
            Some(place) => place,
            None => (0, 0),
        }
    }

    /// The point so many files and ranks from `from`.
    pub const fn beside(&self, from: Point, files: i8, ranks: i8) -> Option<Point> {
        let Some((file, rank)) = self.places[from as usize] else { return None };
        self.point((file.wrapping_add_signed(files), rank.wrapping_add_signed(ranks)))
    }

    /// The points of the rectangle with these two corners, which are included.
    pub const fn block(&self, low: Place, high: Place) -> Bitboard {
        let mut set = 0;
        let mut point = 0;
        while point < 64 {
            let (file, rank) = self.place(point);
            if low.0 <= file && file <= high.0 && low.1 <= rank && rank <= high.1 {
                set |= bit(point);
            }
            point += 1;
        }
        set & self.points
    }

    /// The points of the ranks from `low` to `high`.
    pub const fn rows(&self, low: u8, high: u8) -> Bitboard {
        self.block((0, low), (self.files - 1, high))
    }

    /// The points at least `margin` steps inside the edge.
    pub const fn inner(&self, margin: u8) -> Bitboard {
        self.block((margin, margin), (self.files - 1 - margin, self.ranks - 1 - margin))
    }

    pub const fn corners(&self) -> Bitboard {
        let inner_files = self.block((1, 0), (self.files - 2, self.ranks - 1));
        self.points & !inner_files & !self.rows(1, self.ranks - 2)
    }

    /// The points of `a1`'s colour.
    pub const fn even_points(&self) -> Bitboard {
        let mut set = 0;
        let mut point = 0;
        while point < 64 {
            let (file, rank) = self.place(point);
            set |= (((file + rank) % 2 == 0) as Bitboard) << point;
            point += 1;
        }
        set & self.points
    }

    /// The named points: `"a1 d1 g1"`.
    pub const fn named(&self, names: &str) -> Bitboard {
        let mut set = 0;
        let mut index = 0;
        while 3 * index < names.len() {
            set |= bit(self.point(named_place(names, index)).expect("the name of a point"));
            index += 1;
        }
        set
    }

    pub fn name(&self, point: Point) -> String {
        let (file, rank) = self.place(point);
        format!("{}{}", char::from(b'a' + file), rank + 1)
    }

    /// The names of the points in a row: `a1a3c3`.
    pub fn route_text(&self, route: &[Point]) -> String {
        route.iter().map(|&point| self.name(point)).collect()
    }

    /// The names of a set's points, for a message.
    pub fn list(&self, set: Bitboard) -> String {
        points(set).map(|point| self.name(point)).collect::<Vec<_>>().join(" ")
    }
}

/// The place of the name at `index` in a list of two-letter names.
const fn named_place(names: &str, index: usize) -> Place {
    (names.as_bytes()[3 * index] - b'a', names.as_bytes()[3 * index + 1] - b'1')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_never_wrap_round_an_edge() {
        for grid in [Grid::rectangle(8, 8), Grid::rectangle(9, 5), Grid::rectangle(3, 9)] {
            let [up, right, down, left] = grid.straight;
            let corner = grid.named("a1");
            assert_eq!(left.ahead(corner) | down.ahead(corner) | right.behind(corner), 0);
            assert_eq!(right.run(corner, grid.points) | corner, grid.rows(0, 0));
            assert_eq!(up.run(grid.rows(0, 0), grid.points), grid.rows(1, grid.ranks - 1));
        }
    }
}
