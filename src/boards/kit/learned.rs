//! Evaluations by a small network, which `cargo bench --bench board_games -- learn` trains by self-play.
//!
//! The boards are small enough to add up the inputs afresh at each node, so the search carries no accumulators.

use super::{Bitboard, Board, Grid, Strategy, Value, count, points};
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::nnue::kernels::{self, Block, LANES};
use crate::support::nnue::{Network, Shape};

/// The blocks of neurons for each side.
const WIDTH: usize = 2;
const BUCKETS: usize = 8;
/// Four for each side, and one for the empty points that both can use.
const PLANES: usize = 9;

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
        let ([a, b, c, own], [d, e, f, enemy]) = (Self::planes(board), Self::planes(board.flipped()));
        let planes = [a, b, c, own & !enemy, d, e, f, enemy & !own, own & enemy];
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

    /// The mover's odds, in the units of [`Network::output`]. `network` has the shape [`Learned::SHAPE`].
    #[inline(never)]
    fn opinion(&self, network: &Network) -> Value {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let row = |input| -> &[Block; WIDTH] { network.row(input).try_into().expect("the game's shape") };
            let (board, mut ours) = (self.board(), *row(Self::SHAPE.inputs));
            let mut theirs = ours;
            Self::inputs(board, #[inline(always)] |own, other| {
                kernels::add(&mut ours, row(own));
                kernels::add(&mut theirs, row(other));
            });
            network.output(cpu, &ours, &theirs, Self::bucket(board))
        }))
    }
}
