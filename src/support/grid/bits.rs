//! Sets of points as words, and the shifts that move them.

/// A set of points, one bit each. A [`super::Grid`] says which bit is which point.
pub type Bitboard = u64;
/// The number of a point's bit.
pub type Point = u8;

#[inline(always)]
pub const fn bit(point: Point) -> Bitboard {
    1 << (point & 63)
}

#[inline(always)]
pub const fn count(set: Bitboard) -> i32 {
    set.count_ones() as i32
}

/// The lowest point of a set that is not empty.
#[inline(always)]
pub const fn first(set: Bitboard) -> Point {
    set.trailing_zeros() as Point
}

/// The points of a set, lowest first.
#[inline(always)]
pub fn points(set: Bitboard) -> impl Iterator<Item = Point> {
    Points(set)
}

struct Points(Bitboard);

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let set = self.0;
        self.0 &= set.wrapping_sub(1);
        if set == 0 { None } else { Some(first(set)) }
    }
}

/// One step across a grid, for a whole set of points at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub(super) rotation: u32,
    /// The points that a step can land on.
    pub(super) landings: Bitboard,
    /// Whether a run can be nine points long.
    pub(super) is_long: bool,
}

impl Direction {
    /// A direction in which no step is possible.
    pub(super) const NONE: Direction = Direction { rotation: 0, landings: 0, is_long: false };

    /// The same direction with steps only onto `allowed`.
    pub const fn only_onto(self, allowed: Bitboard) -> Direction {
        Direction { landings: self.landings & allowed, ..self }
    }

    /// The points one step ahead of `set`.
    #[inline(always)]
    pub const fn ahead(self, set: Bitboard) -> Bitboard {
        set.rotate_left(self.rotation) & self.landings
    }

    /// The points one step behind `set`.
    #[inline(always)]
    pub const fn behind(self, set: Bitboard) -> Bitboard {
        (set & self.landings).rotate_right(self.rotation)
    }

    /// Where `steps` steps that end on `point` began.
    #[inline(always)]
    pub const fn origin(self, point: Point, steps: u32) -> Point {
        ((point as u32).wrapping_sub(steps * self.rotation) & 63) as Point
    }

    /// The unbroken runs of `through` that begin just ahead of `set`.
    #[inline(always)]
    pub const fn run(self, set: Bitboard, through: Bitboard) -> Bitboard {
        let single = through & self.landings;
        let double = single & single.rotate_left(self.rotation);
        let quadruple = double & double.rotate_left(2 * self.rotation);
        let mut run = single & set.rotate_left(self.rotation);
        run |= single & run.rotate_left(self.rotation);
        if self.is_long {
            run |= single & run.rotate_left(self.rotation);
        }
        run |= double & run.rotate_left(2 * self.rotation);
        run | quadruple & run.rotate_left(4 * self.rotation)
    }
}

/// The points one step from `set` in any of the directions.
#[inline(always)]
pub fn spread(directions: &[Direction], set: Bitboard) -> Bitboard {
    let mut reached = 0;
    for direction in directions {
        reached |= direction.ahead(set);
    }
    reached
}

/// The runs of `victims` that lie between the one point in `set` and one of `partners`.
#[inline(always)]
pub fn enclosed(directions: &[Direction], set: Bitboard, victims: Bitboard, partners: Bitboard) -> Bitboard {
    let mut enclosed = 0;
    for direction in directions {
        let run = direction.run(set, victims);
        enclosed |= if direction.ahead(run) & partners != 0 { run } else { 0 };
    }
    enclosed
}

/// The points that follow a point of a run of `victims` which begins beside one of `partners`.
#[inline(always)]
pub fn beyond_runs(directions: &[Direction], partners: Bitboard, victims: Bitboard) -> Bitboard {
    let mut beyond = 0;
    for direction in directions {
        beyond |= direction.ahead(direction.run(partners, victims));
    }
    beyond
}
