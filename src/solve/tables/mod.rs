//! Endgame tables of every position's value.
//!
//! A game cuts its positions into *slices*, such as four pieces against three, and numbers each slice densely.
//! Slices that can lead to one another make a *tier*, which is built at once and kept in one file.

mod acyclic;
mod builder;
pub mod file;
mod held;
mod loader;
mod placements;
mod plan;
mod retrograde;
mod subsets;
mod symmetries;
mod table;
mod value;

pub use held::Tables;
pub use loader::TableLoader;
pub use placements::Placements;
pub use plan::Plan;
pub use subsets::{choose, words_of};
pub use symmetries::Symmetries;
pub use value::TableValue;

pub type Slice = u64;

/// A position as the tables know it: seen by the side to move, whichever that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub slice: Slice,
    pub pieces: [u64; 2],
}

/// Numbers the positions of one slice. Symmetric positions share a number.
pub trait Numbering: Send + Sync {
    fn size(&self) -> u64;
    fn index(&self, pieces: [u64; 2]) -> usize;
    /// `None` for a number that [`Numbering::index`] never gives.
    fn pieces(&self, index: usize) -> Option<[u64; 2]>;
}

/// How a game is cut into slices.
pub trait Tiering: Send + Sync {
    /// A name that is fit for a file, and differs from every other slice's by more than letter case.
    fn name(&self, slice: Slice) -> String;
    /// Roughly the size of the numbering, at no cost.
    fn estimate(&self, slice: Slice) -> u64;
    /// How many times less than others the slice's entries help a search. It is built so much later.
    fn discount(&self, _slice: Slice) -> u64 {
        1
    }
    fn numbering(&self, slice: Slice) -> Box<dyn Numbering>;
    /// Every slice that a move may lead to. In a game with cycles, a move that keeps the turn must leave its tier.
    fn successors(&self, slice: Slice) -> Vec<Slice>;
    /// Appends every position of the same tier that has a move to `spot`.
    ///
    /// It may add finished and illegal positions, and those of other tiers, but no others.
    fn parents(&self, spot: Spot, out: &mut Vec<Spot>);
    /// How many different numbers the moves lead to, where it is quick to tell that there are some and all are in the tier.
    fn inner_children(&self, _spot: Spot) -> Option<usize> {
        None
    }
}

/// Where a move leads.
#[derive(Clone, Copy, Debug)]
pub struct TableLink {
    /// `None` ends the game.
    pub spot: Option<Spot>,
    /// The final score, or what is banked at the spot; for the side that is then to move.
    pub score: i16,
    pub keeps_turn: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Expansion {
    Illegal,
    Finished(i16),
    Open,
}
