//! Every way for one side's pieces to stand, with its steps and its images under the board's symmetries.

use rustc_hash::FxHashMap;

use super::{GRID, LINES, ON_BOARD};
use crate::boards::kit::*;

const SYMMETRIES: usize = 8;

pub(super) struct Step {
    pub to: Bitboard,
    pub edge: usize,
    /// Like all that names a set, the place among those of the same size.
    pub set: usize,
}

pub(super) struct Set {
    pub men: Bitboard,
    pub steps: Vec<Step>,
    pub images: [u16; SYMMETRIES],
    /// The number that it shares with its images.
    pub class: usize,
    /// What turns it into the first of its class. 0 changes nothing.
    pub symmetry: usize,
}

pub(super) struct Sets {
    by_size: Vec<Vec<Set>>,
    places: FxHashMap<Bitboard, usize>,
    /// The pairs of neighbouring points.
    edges: Vec<Bitboard>,
    edge_images: Vec<[usize; SYMMETRIES]>,
}

fn image(men: Bitboard, symmetry: usize) -> Bitboard {
    let mut image = 0;
    for point in points(men) {
        let (file, rank) = GRID.place(point);
        let file = if symmetry & 1 == 0 { file } else { 4 - file };
        let rank = if symmetry & 2 == 0 { rank } else { 4 - rank };
        image |= GRID.point(if symmetry & 4 == 0 { (file, rank) } else { (rank, file) }).map_or(0, bit);
    }
    image
}

impl Sets {
    /// Four of 13.
    pub const MOST: usize = 715;

    pub fn new() -> Sets {
        let mut edges = Vec::new();
        for_each_step(&LINES, GRID.points, GRID.points, |from, to| {
            edges.extend((from < to).then(|| bit(from) | bit(to)))
        });
        let mut sets = Sets { by_size: Vec::new(), places: FxHashMap::default(), edges, edge_images: Vec::new() };
        let images = |&ends: &Bitboard| std::array::from_fn(|symmetry| sets.edge(image(ends, symmetry)).unwrap_or(0));
        sets.edge_images = sets.edges.iter().map(images).collect();
        let mut all: Vec<Bitboard> = vec![0];
        for _ in 0..=ON_BOARD {
            sets.add_size(&all);
            let with_one_more = |&men: &Bitboard| {
                points(GRID.points).map(bit).filter(move |&higher| higher > men).map(move |higher| men | higher)
            };
            all = all.iter().flat_map(with_one_more).collect();
        }
        sets
    }

    fn add_size(&mut self, all: &[Bitboard]) {
        self.places.extend(all.iter().copied().zip(0..));
        let mut sets: Vec<Set> = Vec::new();
        let mut classes = 0;
        for &men in all {
            let images: [u16; SYMMETRIES] = std::array::from_fn(|symmetry| self.places[&image(men, symmetry)] as u16);
            let symmetry = (0..SYMMETRIES).min_by_key(|&symmetry| images[symmetry]).unwrap_or(0);
            let class = if symmetry == 0 { classes } else { sets[usize::from(images[symmetry])].class };
            classes += usize::from(symmetry == 0);
            let mut steps = Vec::new();
            for_each_step(&LINES, men, GRID.points & !men, |from, to| {
                let ends = bit(from) | bit(to);
                steps.extend(self.edge(ends).map(|edge| Step { to: bit(to), edge, set: self.places[&(men ^ ends)] }));
            });
            sets.push(Set { men, steps, images, class, symmetry });
        }
        self.by_size.push(sets);
    }

    pub fn of_size(&self, size: i32) -> &[Set] {
        &self.by_size[size as usize]
    }

    pub fn find(&self, men: Bitboard) -> &Set {
        &self.of_size(count(men))[self.places[&men]]
    }

    pub fn edge(&self, ends: Bitboard) -> Option<usize> {
        self.edges.iter().position(|&edge| edge == ends)
    }

    #[inline(always)]
    pub fn edge_image(&self, edge: usize, symmetry: usize) -> usize {
        self.edge_images[edge][symmetry]
    }
}
