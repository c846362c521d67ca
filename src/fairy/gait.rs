//! Tables of where a piece can go, for one side on one board.

use super::definition::betza::{Manner, Stride};
use super::squares::{SQUARES, Square, Squares, bit, each, has, shifted};
use crate::game::Side;

/// A set for each square. It has room for any byte's low seven bits, which spares a bounds check.
#[derive(Clone)]
pub struct Table(Box<[Squares; 128]>);

impl Table {
    pub fn new(set_of: &dyn Fn(Square) -> Squares) -> Table {
        Table(Box::new(std::array::from_fn(|square| if square < SQUARES { set_of(square as Square) } else { 0 })))
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Squares {
        self.0[usize::from(square) % 128]
    }
}

/// For each square, those from it up. A shift of 128 bits takes longer than the lookup.
static UPWARDS: [Squares; 128] = {
    let mut sets = [Squares::MAX; 128];
    let mut square = 0;
    while square < 128 {
        sets[square] <<= square;
        square += 1;
    }
    sets
};

/// A rising ray up to the first of `stops`, that one included.
#[inline(always)]
fn rise_to(ray: Squares, stops: Squares) -> Squares {
    let stops = stops & ray;
    ray & (stops ^ stops.wrapping_sub(1))
}

#[inline(always)]
fn fall_to(ray: Squares, stops: Squares) -> Squares {
    ray & UPWARDS[(stops & ray | 1).ilog2() as usize]
}

/// One direction of a move that other pieces bear on.
struct Line {
    manner: Manner,
    /// Whether the squares along it have rising numbers.
    rises: bool,
    /// On an empty board. For a lame leaper, the squares that it must find empty.
    ray: Table,
    /// Where a lame leaper lands.
    landing: Option<Table>,
}

impl Line {
    /// `ray` up to the first of `stops`, that one included.
    #[inline(always)]
    fn up_to(&self, ray: Squares, stops: Squares) -> Squares {
        if self.rises { rise_to(ray, stops) } else { fall_to(ray, stops) }
    }

    #[inline(always)]
    fn targets(&self, from: Square, occupied: Squares) -> Squares {
        let ray = self.ray.at(from);
        if let Some(landing) = &self.landing {
            return if ray & occupied == 0 { landing.at(from) } else { 0 };
        }
        let near = self.up_to(ray, occupied);
        match self.manner {
            Manner::Hop => self.up_to(ray ^ near, occupied),
            Manner::Grasshop => self.up_to(ray ^ near, Squares::MAX),
            _ => near,
        }
    }
}

pub struct Gait {
    leaps: Table,
    /// The plain riders' lines come last.
    lines: Vec<Line>,
    unusual_lines: usize,
    /// Those riders' rays again, side by side for each square, in pairs of a rising and a falling one.
    rays: Vec<[Squares; 2]>,
    pairs: usize,
    /// The squares to which the piece keeps.
    zone: Squares,
    /// Every square that it might reach, whatever stands on the board.
    pub reach: Table,
    /// For each square, those from which it might be reached.
    pub origins: Table,
}

/// A lame leaper goes straight until it can go diagonally.
fn path_of(from: Square, (mut files, mut ranks): (i8, i8)) -> Squares {
    let (mut path, mut square) = (0, Some(from));
    while files.abs().max(ranks.abs()) > 1 {
        let step = (
            files.signum() * i8::from(files.abs() >= ranks.abs()),
            ranks.signum() * i8::from(ranks.abs() >= files.abs()),
        );
        (files, ranks) = (files - step.0, ranks - step.1);
        square = square.and_then(|square| shifted(square, step));
        path |= square.map_or(0, bit);
    }
    path
}

impl Gait {
    pub fn new(strides: &[Stride], side: Side, board: Squares, zone: Squares) -> Gait {
        let turned = |stride: &Stride| side.pick(stride.step, (-stride.step.0, -stride.step.1));
        let ray_of = |stride: &Stride, from: Square| {
            let squares = std::iter::successors(Some(from), |&square| shifted(square, turned(stride))).skip(1);
            squares.take(stride.range.into()).fold(0, |ray, square| ray | bit(square)) & board
        };
        let union = |wanted: &dyn Fn(&Stride) -> bool| {
            let strides = strides.iter().filter(|stride| wanted(stride));
            Table::new(&|from| strides.clone().fold(0, |set, stride| set | ray_of(stride, from)) & zone)
        };
        let line = |stride: &Stride| {
            let (files, ranks) = turned(stride);
            let rays = Table::new(&|from| ray_of(stride, from));
            let (ray, landing) = match stride.manner {
                Manner::Lame => (Table::new(&|from| path_of(from, (files, ranks))), Some(rays)),
                _ => (rays, None),
            };
            Line { manner: stride.manner, rises: (ranks, files) > (0, 0), ray, landing }
        };
        let reach = union(&|_| true);
        let mut origins = Table::new(&|_| 0);
        for from in each(board) {
            each(reach.at(from)).for_each(|to| origins.0[usize::from(to)] |= bit(from));
        }
        let mut lines: Vec<Line> = strides.iter().filter(|stride| stride.manner != Manner::Leap).map(line).collect();
        lines.sort_by_key(|line| line.manner == Manner::Ride);
        let unusual_lines = lines.partition_point(|line| line.manner != Manner::Ride);
        let (rising, falling): (Vec<&Line>, Vec<&Line>) = lines[unusual_lines..].iter().partition(|line| line.rises);
        let pairs = rising.len().max(falling.len());
        let pair = |index: usize| {
            let from = (index / pairs) as Square;
            [&rising, &falling].map(|lines| lines.get(index % pairs).map_or(0, |line| line.ray.at(from)))
        };
        Gait {
            rays: (0..SQUARES * pairs).map(pair).collect(),
            pairs,
            unusual_lines,
            leaps: union(&|stride| stride.manner == Manner::Leap),
            lines,
            zone,
            reach,
            origins,
        }
    }

    /// Whatever stands on them.
    #[inline(always)]
    pub fn targets(&self, from: Square, occupied: Squares) -> Squares {
        let mut targets = self.leaps.at(from);
        for &[rising, falling] in &self.rays[usize::from(from) * self.pairs..][..self.pairs] {
            targets |= rise_to(rising, occupied) | fall_to(falling, occupied);
        }
        for line in &self.lines[..self.unusual_lines] {
            targets |= line.targets(from, occupied);
        }
        targets & self.zone
    }

    /// For a square within its [`Gait::reach`].
    #[inline(always)]
    pub fn arrives(&self, from: Square, to: Square, occupied: Squares) -> bool {
        has(self.leaps.at(from), to) || has(self.targets(from, occupied), to)
    }

    /// The squares whose being taken or free bears on whether it arrives.
    #[inline(always)]
    pub fn screen(&self, from: Square, to: Square) -> Squares {
        let mut screen = 0;
        for line in &self.lines {
            match &line.landing {
                Some(landing) if has(landing.at(from), to) => screen |= line.ray.at(from),
                None if has(line.ray.at(from), to) => screen |= line.up_to(line.ray.at(from), bit(to)),
                _ => {}
            }
        }
        screen
    }
}
