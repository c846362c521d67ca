//! Evaluations by a small NNUE-style network, which `zeka train` trains by self-play.
//!
//! The boards are small enough to add up the inputs afresh at each node, so the search carries no accumulators.

use std::cell::Cell;

use super::{Bitboard, Board, Grid, Strategy, Value, count, points};
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::nnue::kernels::{self, Block, LANES};
use crate::support::nnue::{Network, Shape};

/// The blocks of neurons for each side.
const WIDTH: usize = 2;
const BUCKETS: usize = 8;
/// Four for each side, and one for the empty points that both can use.
const PLANES: usize = 9;

thread_local! {
static TRAINING_NETWORK: Cell<Option<&'static Network>> = const { Cell::new(None) };
}

/// Makes the searches of this thread use a network that is being trained, or with `None` the embedded one again.
pub fn set_training_network(network: Option<&'static Network>) {
    TRAINING_NETWORK.set(network);
}

/// Whether [`Learned::opinion`] comes from a network that is being trained. It learns from the search's scores,
/// so a game should then mix nothing else into them.
#[inline(always)]
pub fn is_training() -> bool {
    TRAINING_NETWORK.get().is_some()
}

/// Reads a network that is part of the program.
pub fn embedded(bytes: &[u8]) -> Network {
    Network::from_bytes(bytes).expect("the embedded networks are whole")
}

/// A game on a square board, with all of a square's symmetries.
pub trait Learned: Strategy {
    const GRID: &'static Grid;
    /// The most pieces on the board. Their number chooses the output bucket.
    const MOST_PIECES: usize;
    const POINTS: usize = Self::GRID.points.ilog2() as usize + 1;
    const SHAPE: Shape = Shape { inputs: PLANES * Self::POINTS, hidden: WIDTH * LANES, buckets: BUCKETS };

    fn board(&self) -> Board;

    /// The mover's pieces, divided into three kinds, and then the empty points that it can use.
    fn planes(board: Board) -> [Bitboard; 4];

    /// Gives `visit` each active input, as the mover sees it and as the other side does.
    #[inline(always)]
    fn inputs(board: Board, mut visit: impl FnMut(usize, usize)) {
        let ours = Self::planes(board);
        let theirs = Self::planes(board.flipped());
        let shared_room = ours[3] & theirs[3];
        let planes = [
            ours[0],
            ours[1],
            ours[2],
            ours[3] & !shared_room,
            theirs[0],
            theirs[1],
            theirs[2],
            theirs[3] & !shared_room,
            shared_room,
        ];
        for (plane, set) in planes.into_iter().enumerate() {
            let other = if plane == 8 { plane } else { plane ^ 4 };
            for point in points(set).map(usize::from) {
                visit(plane * Self::POINTS + point, other * Self::POINTS + point);
            }
        }
    }

    #[inline(always)]
    fn bucket(board: Board) -> usize {
        (count(board.own | board.enemy) as usize * BUCKETS / (Self::MOST_PIECES + 1)).min(BUCKETS - 1)
    }

    /// The mover's odds, in the units of [`Network::output`]. `embedded` has the shape [`Learned::SHAPE`].
    #[inline(never)]
    fn opinion(&self, embedded: &Network) -> Value {
        let network = TRAINING_NETWORK.get().unwrap_or(embedded);
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let row = |input| -> &[Block; WIDTH] { network.row(input).try_into().expect("the game's shape") };
            let board = self.board();
            let mut ours = *row(Self::SHAPE.inputs);
            let mut theirs = ours;
            Self::inputs(board, #[inline(always)] |own, other| {
                kernels::add(&mut ours, row(own));
                kernels::add(&mut theirs, row(other));
            });
            network.output(cpu, &ours, &theirs, Self::bucket(board))
        }))
    }
}
