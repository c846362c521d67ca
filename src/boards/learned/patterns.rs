//! Pattern tables (n-tuples): a few points, each empty or one side's, are the digits of an index in base 3.

use std::sync::Arc;

use super::{Features, View};
use crate::solve::tables::Symmetries;
use crate::support::grid::{Bitboard, Grid, Point, bit, points};
use crate::support::nnue::kernels::{self, Block, LANES};

/// Lists of up to ten points, so that an index fits 16 bits.
pub type Shapes = Vec<Vec<Point>>;

/// For each byte of a set and each of its values, what it adds to the indices of a block of patterns.
type Digits = [[Block; 256]; 8];

/// The points of each rectangle of this size whose lower left corner `is_wanted`.
pub fn windows(grid: &Grid, (width, height): (u8, u8), is_wanted: fn(u8, u8) -> bool) -> Shapes {
    let corners = (0..=grid.ranks - height).flat_map(|rank| (0..=grid.files - width).map(move |file| (file, rank)));
    let window = |(file, rank)| points(grid.block((file, rank), (file + width - 1, rank + height - 1))).collect();
    corners.filter(|&(file, rank)| is_wanted(file, rank)).map(window).collect()
}

/// One placing of a shape on the board, as White sees it.
struct Pattern {
    points: Vec<Point>,
    /// Where its table starts.
    start: u32,
}

fn set_of(points: &[Point]) -> Bitboard {
    points.iter().map(|&point| bit(point)).sum()
}

/// Finds a position's entries in a game's tables: one for each pattern, and then one for each tally.
pub struct Patterns {
    patterns: Vec<Pattern>,
    /// Where the table of each pattern and of each tally starts.
    starts: Vec<u32>,
    /// For each side to move and each block of patterns. An index is linear in the pieces, so it is a sum of these.
    /// Sides that see the board alike share them, which spares the processor's cache.
    digits: [Arc<[Digits]>; 2],
    /// The length of all the tables, end to end.
    pub entries: usize,
}

impl Patterns {
    pub fn new(features: &Features) -> Patterns {
        let symmetries = (features.symmetries)(features.grid);
        let mut patterns: Vec<Pattern> = Vec::new();
        let mut entries = 0;
        for shape in (features.shapes)(features.grid) {
            let known = patterns.len();
            for map in 0..symmetries.count() {
                let image: Vec<Point> =
                    shape.iter().map(|&point| symmetries.apply(map, bit(point)).ilog2() as Point).collect();
                if patterns.iter().all(|pattern| set_of(&pattern.points) != set_of(&image)) {
                    patterns.push(Pattern { points: image, start: entries });
                }
            }
            entries += if patterns.len() > known { 3_u32.pow(shape.len() as u32) } else { 0 };
        }
        let mut starts: Vec<u32> = patterns.iter().map(|pattern| pattern.start).collect();
        for &length in features.tallies {
            starts.push(entries);
            entries += u32::from(length);
        }
        let digits_for = |view: &[Point; 64]| patterns.chunks(LANES).map(|group| digits_of(group, view)).collect();
        let (for_white, for_black) = (std::array::from_fn(|point| point as Point), features.points_for_black());
        let whites: Arc<[Digits]> = digits_for(&for_white);
        let digits = [whites.clone(), if for_black == for_white { whites } else { digits_for(&for_black) }];
        Patterns { patterns, starts, digits, entries: entries as usize }
    }

    /// How many entries a position has.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// Gives `visit` each of the position's entries, in order.
    #[inline(always)]
    pub fn for_each_entry(&self, view: &View, mut visit: impl FnMut(usize)) {
        let (mut of_patterns, of_tallies) = self.starts.split_at(self.patterns.len());
        // A zip with `chunks` would not be inlined here.
        for digits in self.digits[view.turn].iter() {
            let starts;
            (starts, of_patterns) = of_patterns.split_at(of_patterns.len().min(LANES));
            let mut sums = [Block::ZERO];
            add_digits(&mut sums, digits, view.pieces[1]);
            let twos = sums;
            kernels::add(&mut sums, &twos);
            add_digits(&mut sums, digits, view.pieces[0]);
            for (lane, &start) in starts.iter().enumerate() {
                visit(start as usize + usize::from(sums[0].0[lane % LANES].cast_unsigned()));
            }
        }
        for (tally, &start) in of_tallies.iter().enumerate() {
            visit(start as usize + usize::from(view.tallies[tally]));
        }
    }

    /// For each entry, the least one that a symmetry makes of it; and, if there is one, the entry by which the other
    /// side sees the same pieces.
    pub fn relatives(&self, features: &Features) -> Vec<(u32, Option<u32>)> {
        let symmetries: Symmetries = (features.symmetries)(features.grid);
        let for_black = features.points_for_black();
        let mut relatives: Vec<_> = (0..self.entries as u32).map(|entry| (entry, None)).collect();
        for pattern in self.patterns.chunk_by(|a, b| a.start == b.start).map(|alike| &alike[0]) {
            let image = |map: &dyn Fn(Point) -> Point| {
                self.locate(&pattern.points.iter().map(|&point| map(point)).collect::<Vec<_>>())
            };
            let images: Vec<_> = (0..symmetries.count())
                .filter_map(|map| image(&|point| symmetries.apply(map, bit(point)).ilog2() as Point))
                .collect();
            let reverse = image(&|point| for_black[usize::from(point)]);
            for index in 0..3_u32.pow(pattern.points.len() as u32) {
                let entry_in = |(start, powers): &(u32, Vec<u32>), meanings: [u32; 3]| {
                    let mut rest = index;
                    powers.iter().fold(*start, |entry, power| {
                        let digit = rest % 3;
                        rest /= 3;
                        entry + power * meanings[digit as usize]
                    })
                };
                let relative = &mut relatives[(pattern.start + index) as usize];
                relative.0 = images.iter().map(|image| entry_in(image, [0, 1, 2])).fold(relative.0, u32::min);
                relative.1 = reverse.as_ref().map(|reverse| entry_in(reverse, [0, 2, 1]));
            }
        }
        relatives
    }

    /// The table of the pattern that has these points, and the place value of each.
    fn locate(&self, points: &[Point]) -> Option<(u32, Vec<u32>)> {
        let pattern = self.patterns.iter().find(|pattern| set_of(&pattern.points) == set_of(points))?;
        let power = |point| Some(3_u32.pow(pattern.points.iter().position(|own| own == point)? as u32));
        Some((pattern.start, points.iter().map(power).collect::<Option<_>>()?))
    }
}

#[inline(always)]
fn add_digits(sums: &mut [Block], digits: &Digits, set: Bitboard) {
    for (byte, by_value) in digits.iter().enumerate() {
        kernels::add(sums, std::slice::from_ref(&by_value[(set >> (8 * byte)) as usize % 256]));
    }
}

/// `view` says where on the board the side to move sees each point. It is its own inverse.
fn digits_of(patterns: &[Pattern], view: &[Point; 64]) -> Digits {
    let mut digits = [[Block::ZERO; 256]; 8];
    for (lane, pattern) in patterns.iter().enumerate() {
        for (&point, place) in pattern.points.iter().zip(0..) {
            let point = view[usize::from(point)];
            for value in (0..256).filter(|value| value >> (point % 8) & 1 == 1) {
                let digit = &mut digits[usize::from(point / 8)][value].0[lane];
                *digit = digit.wrapping_add(3_i16.pow(place));
            }
        }
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::learned::Facing;
    use crate::game::Side;

    static GRID: Grid = Grid::rectangle(6, 6);

    fn entries(patterns: &Patterns, pieces: [Bitboard; 2], turn: Side, name: &dyn Fn(usize) -> u32) -> Vec<u32> {
        let mut found = Vec::new();
        patterns.for_each_entry(&View { pieces, turn, ..View::default() }, |entry| found.push(name(entry)));
        found.sort_unstable();
        found
    }

    #[test]
    fn images_and_the_other_sides_view_have_the_related_entries() {
        let mirrored = Features {
            facing: Facing::TurnedRound,
            symmetries: |grid| Symmetries::of(grid, 2, &Symmetries::turn),
            shapes: |grid| windows(grid, (2, 3), |_, _| true),
            ..Features::new("test", &GRID, &[])
        };
        let square =
            Features { shapes: |grid| windows(grid, (3, 2), |_, _| true), ..Features::new("test", &GRID, &[]) };
        let mut rng = fastrand::Rng::with_seed(1);
        for (features, count) in [(mirrored, 20), (square, 40)] {
            let patterns = Patterns::new(&features);
            assert_eq!(patterns.count(), count);
            let relatives = patterns.relatives(&features);
            let least = |entry: usize| relatives[entry].0;
            let symmetries = (features.symmetries)(&GRID);
            for _ in 0..50 {
                let own = rng.u64(..) & rng.u64(..) & GRID.points;
                let enemy = rng.u64(..) & !own & GRID.points;
                let due = entries(&patterns, [own, enemy], Side::White, &least);
                let image = [own, enemy].map(|set| symmetries.apply(symmetries.count() - 1, set));
                assert_eq!(entries(&patterns, image, Side::White, &least), due);
                let reversed = |entry: usize| least(relatives[entry].1.unwrap() as usize);
                assert_eq!(entries(&patterns, [enemy, own], Side::Black, &reversed), due);
            }
        }
    }
}
