//! What a game shows of itself to a learned evaluation.

use arrayvec::ArrayVec;

use super::Shapes;
use crate::boards::kit::Board;
use crate::game::Side;
use crate::game::score::Value;
use crate::solve::tables::Symmetries;
use crate::support::grid::{Bitboard, Grid, Point, bit, count, first};

/// The most planes that a side can have.
pub(super) const PLANES: usize = 4;
const TALLIES: usize = 6;
/// [`View::phase`] runs from 0 to this.
pub const LAST_PHASE: i32 = 64;
/// The [`View::scale`] that leaves a value as it is.
pub const FULL_SCALE: i32 = 128;

/// Active inputs, each as the mover sees it and as the other side does. See [`Features::listed`].
pub type ListedInputs = ArrayVec<[u16; 2], 1024>;

/// How Black must look at the board to see it as White does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    Same = 0,
    FilesMirrored = 1,
    RanksMirrored = 2,
    TurnedRound = 3,
}

/// The parts of a [`View`] that a game fills, and how they are to be read. Stored weights depend on all of it.
pub struct Features {
    pub id: &'static str,
    pub grid: &'static Grid,
    pub facing: Facing,
    /// The maps of the board that change neither the rules nor [`View::notes`] and [`View::tallies`].
    pub symmetries: fn(&Grid) -> Symmetries,
    /// How many planes each side has.
    pub planes: usize,
    pub has_shared_plane: bool,
    /// How many bits of a side's notes are in use.
    pub notes: usize,
    /// For a game that outgrows the planes: the inputs among which it lists its active ones.
    pub listed: usize,
    /// Each has a table, which its images under the symmetries share.
    pub shapes: fn(&Grid) -> Shapes,
    /// The number of values that each tally can take.
    pub tallies: &'static [u16],
    /// At how many evenly spaced phases the tables have weights: two or more. Other phases are interpolated.
    pub anchors: usize,
    /// The score that stands for odds of e to 1. Where a margin is learned, it is far above the usual ones.
    pub logit: Value,
    /// The swing, where matches have found a better one than the trainer measures.
    pub swing: Option<Value>,
    /// The file of the game's own weights; empty if it has none.
    pub embedded: &'static [u8],
}

impl Features {
    /// One plane for each side, on a board with the symmetries of a square.
    pub const fn new(id: &'static str, grid: &'static Grid, embedded: &'static [u8]) -> Features {
        Features {
            id,
            grid,
            facing: Facing::Same,
            symmetries: Symmetries::of_square,
            planes: 1,
            has_shared_plane: false,
            notes: 0,
            listed: 0,
            shapes: |_| Vec::new(),
            tallies: &[],
            anchors: 2,
            logit: 100,
            swing: None,
            embedded,
        }
    }

    pub(super) fn plane_length(&self) -> usize {
        self.grid.points.ilog2() as usize + 1
    }

    /// The network's inputs: the viewer's planes, the other side's, the shared one, and then the notes of both.
    /// A game that lists its inputs has no others.
    pub fn inputs(&self) -> usize {
        self.note_input(false, 0) + 2 * self.notes + self.listed
    }

    /// For each point, where Black sees it.
    pub fn points_for_black(&self) -> [Point; 64] {
        let map = Symmetries::of(self.grid, 1, &|_, offset| Symmetries::turn(self.facing as u8, offset));
        std::array::from_fn(|point| first(map.apply(0, bit(point as Point))) % 64)
    }

    /// `owner` is `None` for the shared plane, and else says whether the plane is the other side's.
    #[inline(always)]
    pub fn plane_input(&self, owner: Option<bool>, plane: usize, seen_at: Point) -> usize {
        let before = owner.map_or(2, usize::from) * self.planes;
        (before + plane) * self.plane_length() + usize::from(seen_at)
    }

    #[inline(always)]
    pub fn note_input(&self, is_other_sides: bool, note: Point) -> usize {
        let planes = 2 * self.planes + usize::from(self.has_shared_plane);
        planes * self.plane_length() + usize::from(is_other_sides) * self.notes + usize::from(note)
    }
}

/// A position as its evaluation sees it. Each pair has the mover's first, and points lie as they do on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub turn: Side,
    /// What the patterns read.
    pub pieces: [Bitboard; 2],
    /// Sets of points for the network, such as the pieces, or those under threat.
    pub planes: [[Bitboard; PLANES]; 2],
    pub shared_plane: Bitboard,
    /// Inputs of the network that are no points, such as the pieces in hand.
    pub notes: [u64; 2],
    /// Numbers that each index a table of their own.
    pub tallies: [u16; TALLIES],
    /// Chooses the tables' weights and the network's output bucket.
    pub phase: u8,
    /// Multiplies the whole value, for a counter that runs or an ending that is hard to win.
    pub scale: u8,
    /// What is known without learning. The rest is added to it, so that more material stays better where games are rare.
    pub prior: Value,
}

impl View {
    /// The pieces as the first plane, and their number out of `most_pieces` as the phase.
    #[inline(always)]
    pub fn new(board: Board, most_pieces: i32, prior: Value) -> View {
        let phase = (count(board.own | board.enemy) * LAST_PHASE / most_pieces).min(LAST_PHASE) as u8;
        View {
            turn: board.turn,
            pieces: [board.own, board.enemy],
            planes: [[board.own, 0, 0, 0], [board.enemy, 0, 0, 0]],
            shared_plane: 0,
            notes: [0; 2],
            tallies: [0; TALLIES],
            phase,
            scale: FULL_SCALE as u8,
            prior,
        }
    }

    /// The same with a further plane for each side.
    #[inline(always)]
    pub fn with_plane(mut self, plane: usize, [own, enemy]: [Bitboard; 2]) -> View {
        self.planes[0][plane] = own;
        self.planes[1][plane] = enemy;
        self
    }

    /// The same with four planes for each side, of which the last is its room. What both have is the shared plane.
    #[inline(always)]
    pub fn with_shared_room(self, planes: [[Bitboard; PLANES]; 2]) -> View {
        let [[.., own], [.., enemy]] = planes;
        View { planes, shared_plane: own & enemy, ..self }.with_plane(PLANES - 1, [own & !enemy, enemy & !own])
    }

    /// See [`Board::faded`].
    #[inline(always)]
    pub fn faded(self, board: Board, limit: u16) -> View {
        View { scale: board.faded(self.scale.into(), limit) as u8, ..self }
    }

    /// Which of a network's output buckets judges it.
    #[inline(always)]
    pub fn bucket(&self, buckets: usize) -> usize {
        usize::from(self.phase) * buckets / (LAST_PHASE as usize + 1)
    }

    /// The anchor before the phase, and the way from there to the next, out of [`LAST_PHASE`].
    #[inline(always)]
    pub fn between(&self, anchors: usize) -> (usize, i32) {
        let along = i32::from(self.phase) * (anchors as i32 - 1);
        let anchor = (along / LAST_PHASE).min(anchors as i32 - 2);
        (anchor as usize, along - anchor * LAST_PHASE)
    }
}

/// One of the `length` notes from `start` on. Larger amounts share the last.
#[inline(always)]
pub fn one_hot(start: i32, amount: i32, length: i32) -> u64 {
    1 << (start + amount.clamp(0, length - 1))
}
