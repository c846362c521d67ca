//! The NNUE's input features: which piece stands where, as each player sees it.

use super::motifs;
use crate::chess::{Bitboard, Board, Piece, Role, Square};
use crate::game::Side;

/// The inputs of one king bucket.
pub const INPUTS: usize = 2 * 6 * 64;
pub const MAX_KING_BUCKETS: usize = 8;

/// What a network's inputs are: those of each king bucket, then perhaps the motifs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub king_buckets: usize,
    pub has_motifs: bool,
}

impl Layout {
    /// `None` if no network of chess has so many inputs.
    #[inline(always)]
    pub fn of(inputs: usize) -> Option<Layout> {
        let has_motifs = !inputs.is_multiple_of(INPUTS);
        let king_buckets = inputs.checked_sub(usize::from(has_motifs) * motifs::INPUTS)? / INPUTS;
        let layout = Layout { king_buckets, has_motifs };
        (matches!(king_buckets, 1 | 2 | 4 | MAX_KING_BUCKETS) && layout.inputs() == inputs).then_some(layout)
    }

    #[inline(always)]
    pub fn inputs(self) -> usize {
        self.first_motif() + usize::from(self.has_motifs) * motifs::INPUTS
    }

    #[inline(always)]
    pub fn first_motif(self) -> usize {
        self.king_buckets * INPUTS
    }

    /// The input of `old`, which has no more king buckets, that means the same as `input`.
    pub fn counterpart(self, input: usize, old: Layout) -> Option<usize> {
        match input.checked_sub(self.first_motif()) {
            Some(motif) => old.has_motifs.then_some(old.first_motif() + motif),
            None => Some(input / INPUTS * old.king_buckets / self.king_buckets * INPUTS + input % INPUTS),
        }
    }
}

/// One player's view: own back rank first, mirrored so that the own king is on the queen's side, and with the inputs
/// of that king's bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    side: Side,
    flip: usize,
    king_bucket: usize,
}

impl Perspective {
    #[inline(always)]
    pub fn of(board: &Board, side: Side, king_buckets: usize) -> Perspective {
        Perspective::from_king(board.pieces(side, Role::King).lowest(), side, king_buckets)
    }

    #[inline(always)]
    pub fn from_king(king: Square, side: Side, king_buckets: usize) -> Perspective {
        Perspective::facing(king, side, side, king_buckets)
    }

    /// For a side that goes up the board as `facing` does.
    #[inline(always)]
    pub fn facing(king: Square, side: Side, facing: Side, king_buckets: usize) -> Perspective {
        let flip = facing.index() * 56 + usize::from(king.file() >= 4) * 7;
        // Fewer buckets join neighbours of these eight.
        let finest = match king.index() ^ flip {
            square @ 0..8 => square,
            square @ 8..16 => 4 + square / 2 % 2,
            16..32 => 6,
            _ => 7,
        };
        Perspective { side, flip, king_bucket: finest * king_buckets / MAX_KING_BUCKETS }
    }

    /// The same, with every square where it is.
    #[inline(always)]
    pub fn unturned(self) -> Perspective {
        Perspective { flip: 0, ..self }
    }

    /// A number for each view, below four times the king buckets.
    #[inline(always)]
    pub fn index(self) -> usize {
        4 * self.king_bucket + 2 * self.side.index() + self.flip % 2
    }

    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        let plane = usize::from(piece.side() != self.side) * 6 + piece.role().index();
        self.king_bucket * INPUTS + plane * 64 + (square.index() ^ self.flip)
    }
}

/// Which of `buckets` outputs judges this board: they go by the number of men.
#[inline(always)]
pub fn bucket(occupied: Bitboard, buckets: usize) -> usize {
    (occupied.len().clamp(2, 33) as usize - 2) * buckets / 32
}
