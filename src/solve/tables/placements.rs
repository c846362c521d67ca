//! Numbering the placements of two sides' pieces on a board, up to symmetry.

use std::sync::{Arc, OnceLock};

use super::subsets::{Ranks, choose, unrank};
use super::{Numbering, Symmetries};
use crate::support::cpu::{Cpu, with_best_cpu};

/// The side that is reduced by symmetry should have no more placements than this, for each takes four bytes.
const MOST_CLASSIFIED: u64 = 1 << 21;
/// With no more placements than this to a class, the other side's are listed and not worked out.
const MOST_LISTED: u64 = 1 << 16;

/// The placements of one side's pieces, sorted into classes of symmetric ones.
pub struct Classes {
    /// By rank: 16 times the class, plus the map that gives its leader.
    of_rank: Vec<u32>,
    /// Each class's least placement, and the maps other than the identity that leave it as it is.
    leaders: Vec<(u64, u16)>,
}

impl Classes {
    fn new(cpu: impl Cpu, symmetries: &Symmetries, size: usize) -> Classes {
        let room = symmetries.points;
        let maps = 0..symmetries.count();
        let mut classes = Classes { of_rank: Vec::new(), leaders: Vec::new() };
        let width = room.count_ones() as usize;
        for rank in 0..choose(width, size) {
            let set = cpu.scatter(unrank(rank, size, width), room);
            let (leader, map) = maps.clone().map(|map| (symmetries.apply(map, set), map)).min().unwrap_or((set, 0));
            if leader == set {
                let fixing = maps.clone().skip(1).filter(|&map| symmetries.apply(map, set) == set);
                classes.of_rank.push(16 * classes.leaders.len() as u32);
                classes.leaders.push((set, fixing.map(|map| 1 << map).sum()));
            } else {
                let leader_rank = Ranks::shared().of(cpu.gather(leader, room));
                classes.of_rank.push(classes.of_rank[leader_rank] + map as u32);
            }
        }
        classes
    }
}

/// One side's class, and then the other side's rank among the points that are left.
pub struct Placements {
    symmetries: Arc<Symmetries>,
    /// Which of the two sets is the classified one.
    first: usize,
    sizes: [usize; 2],
    per_class: u64,
    ranks: &'static Ranks,
    /// The other side's placements by rank, packed as [`Cpu::gather`] does it.
    listed: OnceLock<Vec<u64>>,
}

impl Placements {
    pub fn new(symmetries: &Arc<Symmetries>, counts: [usize; 2]) -> Placements {
        let room = symmetries.points.count_ones() as usize;
        let ways = counts.map(|count| choose(room, count));
        // The more placements are classified, the fewer are their own images, which waste numbers.
        let more = usize::from(ways[1] > ways[0]);
        let first = if ways[more] <= MOST_CLASSIFIED { more } else { 1 - more };
        let sizes = [counts[first], counts[1 - first]];
        let per_class = choose(room - sizes[0], sizes[1]);
        let ranks = Ranks::shared();
        Placements { symmetries: symmetries.clone(), first, sizes, per_class, ranks, listed: OnceLock::new() }
    }

    /// The size, found without sorting anything into classes.
    pub fn estimate(&self) -> u64 {
        let ways = choose(self.symmetries.points.count_ones() as usize, self.sizes[0]);
        ways.div_ceil(self.symmetries.count() as u64).saturating_mul(self.per_class)
    }

    #[inline(always)]
    fn classes(&self) -> &Classes {
        let sort = || with_best_cpu!(cpu => Classes::new(cpu, &self.symmetries, self.sizes[0]));
        self.symmetries.classes[self.sizes[0]].get_or_init(sort)
    }

    #[inline(always)]
    fn least_image(&self, set: u64, mut maps: u16) -> u64 {
        let mut least = set;
        while maps != 0 {
            least = least.min(self.symmetries.apply(maps.trailing_zeros() as usize, set));
            maps &= maps - 1;
        }
        least
    }
}

impl Numbering for Placements {
    fn size(&self) -> u64 {
        (self.classes().leaders.len() as u64).saturating_mul(self.per_class)
    }

    fn index(&self, pieces: [u64; 2]) -> usize {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let classes = self.classes();
            let room = self.symmetries.points;
            let found = classes.of_rank[self.ranks.of(cpu.gather(pieces[self.first % 2], room))] as usize;
            let (leader, fixing) = classes.leaders[found / 16];
            let mapped = self.symmetries.apply(found % 16, pieces[(self.first + 1) % 2]);
            let second = self.least_image(mapped, fixing);
            found / 16 * self.per_class as usize + self.ranks.of(cpu.gather(second, room & !leader))
        }))
    }

    fn pieces(&self, index: usize) -> Option<[u64; 2]> {
        let (leader, fixing) = self.classes().leaders[index / self.per_class as usize];
        let place = index as u64 % self.per_class;
        let room = self.symmetries.points & !leader;
        let packed_at = |place: u64| unrank(place, self.sizes[1], room.count_ones() as usize);
        let packed = if self.per_class <= MOST_LISTED {
            self.listed.get_or_init(|| (0..self.per_class).map(packed_at).collect())[place as usize]
        } else {
            packed_at(place)
        };
        let second = with_best_cpu!(cpu => cpu.scatter(packed, room));
        let pieces = if self.first == 0 { [leader, second] } else { [second, leader] };
        (self.least_image(second, fixing) == second).then_some(pieces)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::support::cpu::Portable;
    use crate::support::grid::Grid;

    #[test]
    fn each_class_of_symmetric_placements_has_one_number() {
        let square = Grid::rectangle(4, 4);
        for grid in [square.keeping(!square.corners()), Grid::rectangle(3, 4)] {
            let symmetries = Arc::new(Symmetries::of_square(&grid));
            for counts in [[0, 0], [1, 3], [4, 2], [6, 6]] {
                let numbering = Placements::new(&symmetries, counts);
                let mut classes = HashSet::new();
                for own in
                    (0..choose(12, counts[0])).map(|place| Portable.scatter(unrank(place, counts[0], 12), grid.points))
                {
                    for place in 0..choose(12 - counts[0], counts[1]) {
                        let pieces =
                            [own, Portable.scatter(unrank(place, counts[1], 12 - counts[0]), grid.points & !own)];
                        let found = numbering.pieces(numbering.index(pieces)).unwrap();
                        assert_eq!(symmetries.least(found), symmetries.least(pieces));
                        classes.insert(symmetries.least(pieces));
                    }
                }
                let used = (0..numbering.size() as usize).filter_map(|index| numbering.pieces(index));
                assert_eq!(used.count(), classes.len());
            }
        }
    }
}
