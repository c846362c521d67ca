//! The terms of Othello's and Reversi's evaluations, with weights fitted to self-play.

use super::{Discs, Geometry};
use crate::boards::kit::*;

impl Geometry {
    /// The discs that on every axis have the board's end, or one of `shields`, beside them.
    #[inline(always)]
    fn shielded(&self, discs: Bitboard, shields: Bitboard) -> Bitboard {
        let open = self.grid.points & !shields;
        let mut shielded = discs;
        for axis in &self.axes {
            shielded &= !(axis.ahead(open) & axis.behind(open));
        }
        shielded
    }

    /// Discs that can never be turned, because they lean on a corner.
    #[inline(always)]
    pub(super) fn stable(&self, discs: Bitboard) -> Bitboard {
        let mut stable = discs & self.corners;
        let mut known = 0;
        while stable != known {
            known = stable;
            stable = self.shielded(discs, known);
        }
        stable
    }

    /// The neighbours of these squares, in half the shifts that `spread` takes.
    #[inline(always)]
    pub(super) fn beside(&self, squares: Bitboard) -> Bitboard {
        let [up, right, down, left] = self.grid.straight;
        let in_row = right.ahead(squares) | left.ahead(squares);
        in_row | up.ahead(in_row | squares) | down.ahead(in_row | squares)
    }

    /// The squares diagonal to an empty corner, which give it away.
    #[inline(always)]
    pub(super) fn x_squares(&self, empty: Bitboard) -> Bitboard {
        spread(&self.grid.diagonal, empty & self.corners)
    }

    /// The squares of the edge beside an empty corner.
    #[inline(always)]
    fn c_squares(&self, empty: Bitboard) -> Bitboard {
        spread(&self.grid.straight, empty & self.corners)
    }
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// The empty squares that have no other beside them.
    #[inline(always)]
    pub(super) fn holes(&self) -> Bitboard {
        self.empty() & !self.geometry().beside(self.empty())
    }

    #[inline(always)]
    fn othello_terms(&self, mut term: impl FnMut(&'static str, i32, TermWeights)) {
        let geometry = self.geometry();
        let own = self.board.own;
        let empty = self.empty();
        let placements = self.placements();
        let private = placements & !self.flipped().placements();
        let diagonal = geometry.x_squares(empty);
        let beside = geometry.c_squares(empty);
        let sound = count(placements & !diagonal & !beside);
        let edge = own & geometry.edge;
        let [up, right, down, left] = geometry.grid.straight;
        let gaps = geometry.edge & empty & (up.ahead(edge) & down.ahead(edge) | left.ahead(edge) & right.ahead(edge));
        let frontier = own & geometry.beside(empty);
        let near = empty & geometry.beside(own);
        let leaning = edge & spread(&geometry.grid.straight, own & beside) & !beside;
        term("turn", 1, [-1272, 992, 2272, 8]);
        term("parity", count(empty) % 2, [376, 1921, -376, -1921]);
        term("discs", count(own), [-983, 576, 21, 105]);
        term("moves", count(placements), [-146, 749, -313, 811]);
        term("first sound moves", 60 * sound / (sound + 4), [315, -17, 232, -80]);
        term("no move", i32::from(placements == 0), [0, 0, -772, -4637]);
        term("corner moves", count(placements & geometry.corners), [507, 4521, 318, 2979]);
        term("moves that cannot be taken away", count(private), [-354, 473, -407, 786]);
        term("moves into closed holes", count(placements & self.holes()), [-4748, 7173, -2408, 4940]);
        term("frontier discs", count(frontier), [684, -1665, 506, -1460]);
        term("squares beside them", count(near), [-480, 129, -489, 23]);
        term("corners", count(own & geometry.corners), [11647, 401, 11624, 1102]);
        term("diagonal to an empty corner", count(own & diagonal), [-8334, -1231, -9508, 600]);
        term("next to an empty corner", count(own & beside), [-3754, -1912, -3997, -1023]);
        term("edge discs behind those", count(leaning), [838, 2859, 1911, 2057]);
        term("edge discs", count(edge), [1371, -765, 599, -119]);
        term("gaps on the edge", count(gaps), [-2132, -643, -2441, 37]);
        term("second ring", count(own & geometry.second_ring), [-1121, 143, -1655, 855]);
        term("stable discs", count(geometry.stable(own)), [777, 1051, 484, 1294]);
    }

    /// Only a placement beside a disc can turn it, so its fate lies in its neighbours on each axis.
    #[inline(always)]
    fn reversi_terms(&self, mut term: impl FnMut(&'static str, i32, TermWeights)) {
        let geometry = self.geometry();
        let Board { own, enemy, .. } = self.board;
        let empty = self.empty();
        let mut open = 0;
        let mut backed = 0;
        let mut threatened = 0;
        let mut ways = 0;
        for axis in &geometry.axes {
            let between =
                |one, other| own & (axis.ahead(one) & axis.behind(other) | axis.behind(one) & axis.ahead(other));
            open |= between(empty, empty);
            backed |= between(empty, own);
            threatened |= between(empty, enemy);
            ways += count(between(empty, geometry.grid.points));
        }
        let placements = self.placements();
        let private = placements & !self.flipped().placements();
        let diagonal = geometry.x_squares(empty);
        let beside = geometry.c_squares(empty);
        term("turn", 1, [610, 987, 390, 13]);
        term("discs", count(own), [-86, 404, -358, 1535]);
        term("stable discs", count(own & !(open | backed | threatened)), [571, 246, 1766, -724]);
        term("backed discs", count(backed & !(open | threatened)), [-314, 744, 296, 52]);
        term("threatened discs", count(threatened), [-587, 492, -896, 534]);
        term("open axes", ways, [149, 9, 421, -338]);
        term("moves", count(placements), [448, 320, -20, 1295]);
        term("first moves", 60 * count(placements) / (count(placements) + 4), [113, 362, 25, -21]);
        term("moves that cannot be taken away", count(private), [-399, 588, 426, 628]);
        term("such moves into closed holes", count(private & self.holes()), [-309, 2535, -141, 2064]);
        term("edge moves", count(placements & geometry.edge), [-505, -395, 117, -1173]);
        term("corner moves", count(placements & geometry.corners), [-128, 741, -122, 510]);
        term("corners", count(own & geometry.corners), [151, 275, 2, -579]);
        term("diagonal to an empty corner", count(own & diagonal), [202, -174, -279, 362]);
        term("next to an empty corner", count(own & beside), [545, -507, 352, -299]);
        term("edge discs", count(own & geometry.edge), [-604, 401, -366, -116]);
        term("threatened edge discs", count(threatened & geometry.edge), [291, -759, 375, -1445]);
        term("second ring", count(own & geometry.second_ring), [-614, 75, -1166, 562]);
    }
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Fitted for Discs<S, LONG_RUNS> {
    #[inline(always)]
    fn terms(&self, side: Side, term: impl FnMut(&'static str, i32, TermWeights)) {
        let seen = Discs { board: self.board.seen_by(side), ..*self };
        if LONG_RUNS { seen.othello_terms(term) } else { seen.reversi_terms(term) }
    }

    #[inline(always)]
    fn earliness(&self) -> i32 {
        count(self.empty())
    }
}
