//! The inputs of a variant's network: each piece on its square, and the terms that the evaluation finds.

use super::definition::Definition;
use super::position::Fairy;
use super::rules::Kind;
use super::squares::{Square, file_of, rank_of};
use crate::boards::learned::{Features, ListedInputs};
use crate::game::Side;
use crate::solve::tables::Symmetries;
use crate::support::grid::Grid;
use crate::support::list::List;
use crate::support::nnue::CENTIPAWNS_PER_LOGIT;

/// An input for each amount from 0. Larger ones share the last.
#[derive(Clone, Copy)]
pub struct Term {
    first: usize,
    length: usize,
}

impl Term {
    const START: Term = Term { first: 0, length: 0 };

    const fn end(self) -> usize {
        self.first + self.length
    }

    const fn then(self, length: usize) -> Term {
        Term { first: self.end(), length }
    }

    #[inline(always)]
    fn input(self, amount: i32) -> usize {
        self.first + amount.clamp(0, self.length as i32 - 1) as usize
    }
}

/// The terms that each kind of piece has. Stored networks depend on their order.
pub mod of_kind {
    use super::Term;

    pub const IN_HAND: Term = Term::START.then(5);
    pub const ON_BOARD: Term = IN_HAND.then(3);
    pub const MOBILITY: Term = ON_BOARD.then(8);
    pub const KING_PRESSURE: Term = MOBILITY.then(2);
    pub const SAFE_CHECKS: Term = KING_PRESSURE.then(2);
    /// Attacked while guarded, while unguarded, or by a lesser piece.
    pub const THREATENED: Term = SAFE_CHECKS.then(3);
    pub(super) const INPUTS: usize = THREATENED.end();
}

/// Likewise for each side.
pub mod of_side {
    use super::Term;

    pub const IS_WHITE: Term = Term::START.then(1);
    pub(super) const IS_MIRRORED: Term = IS_WHITE.then(1);
    pub const CHECKS_LEFT: Term = IS_MIRRORED.then(5);
    pub const WEAK_SQUARES: Term = CHECKS_LEFT.then(6);
    pub const SHELTER: Term = WEAK_SQUARES.then(4);
    pub const GUARDED_PAWNS: Term = SHELTER.then(7);
    pub const DOUBLED_PAWN: Term = GUARDED_PAWNS.then(1);
    pub const ISOLATED_PAWN: Term = DOUBLED_PAWN.then(1);
    /// By the steps to a promotion, as is the next.
    pub const BLOCKED_PASSER: Term = ISOLATED_PAWN.then(5);
    pub const FREE_PASSER: Term = BLOCKED_PASSER.then(5);
    pub(super) const INPUTS: usize = FREE_PASSER.end();
}

/// Hears what the evaluation finds.
pub(super) trait Notes {
    #[inline(always)]
    fn piece(&mut self, _side: Side, _kind: Kind, _square: Square) {}

    #[inline(always)]
    fn kind(&mut self, _side: Side, _kind: Kind, _term: Term, _amount: i32) {}

    #[inline(always)]
    fn side(&mut self, _side: Side, _term: Term, _amount: i32) {}
}

impl Notes for () {}

pub struct Inputs {
    pub features: Features,
    /// The inputs of one kind of one side: its terms, and then its squares.
    stride: usize,
    /// Those of one side: its terms, and then its kinds.
    half: usize,
    /// For White and Black, plain and mirrored: the number of each square as that side sees it.
    views: [[[u8; 128]; 2]; 2],
}

impl Inputs {
    pub fn new(id: &'static str, d: &Definition) -> Inputs {
        let stride = of_kind::INPUTS + usize::from(d.files * d.ranks);
        let half = of_side::INPUTS + d.pieces.len() * stride;
        let features = Features {
            symmetries: |_| Symmetries::none(),
            planes: 0,
            listed: 2 * half,
            logit: CENTIPAWNS_PER_LOGIT,
            ..Features::new(id, const { &Grid::rectangle(1, 1) }, embedded(id))
        };
        let view = |viewer: Side, is_mirrored: bool| {
            std::array::from_fn(|square| {
                let (file, rank) = (file_of(square as Square) % d.files, rank_of(square as Square) % d.ranks);
                viewer.pick(rank, d.ranks - 1 - rank) * d.files + if is_mirrored { d.files - 1 - file } else { file }
            })
        };
        Inputs { features, stride, half, views: Side::BOTH.map(|viewer| [view(viewer, false), view(viewer, true)]) }
    }
}

/// The file of the variant's own network; empty if it has none.
fn embedded(id: &str) -> &'static [u8] {
    match id {
        "capablanca" => include_bytes!("weights/capablanca.eval"),
        "makruk" => include_bytes!("weights/makruk.eval"),
        "shatranj" => include_bytes!("weights/shatranj.eval"),
        "losalamos" => include_bytes!("weights/losalamos.eval"),
        "extinction" => include_bytes!("weights/extinction.eval"),
        _ => &[],
    }
}

/// Lists the active inputs. Each side sees its own pieces first, its back rank below, and its king on the left.
pub(super) struct Lister<'a> {
    inputs: &'a Inputs,
    turn: Side,
    /// The mover's, then the other side's.
    views: [&'a [u8; 128]; 2],
    listed: &'a mut ListedInputs,
}

impl<'a> Lister<'a> {
    #[inline(always)]
    pub fn new(position: &Fairy, listed: &'a mut ListedInputs) -> Lister<'a> {
        let (inputs, turn) = (&position.rules.inputs, position.turn);
        let mut lister = Lister { inputs, turn, views: [&inputs.views[turn][0], &inputs.views[!turn][0]], listed };
        for (place, side) in [(0, turn), (1, !turn)] {
            if position.monarch(side).is_some_and(|king| 2 * file_of(king) >= position.rules.definition.files) {
                lister.views[place] = &inputs.views[side][1];
                lister.side(side, of_side::IS_MIRRORED, 0);
            }
        }
        lister
    }

    /// The two places are those within the half of `side`, for the mover and for the other side.
    #[inline(always)]
    fn add(&mut self, side: Side, for_mover: usize, for_other: usize) {
        let start = if side == self.turn { 0 } else { self.inputs.half };
        self.listed.add([(start + for_mover) as u16, (self.inputs.half - start + for_other) as u16]);
    }
}

impl Notes for Lister<'_> {
    #[inline(always)]
    fn piece(&mut self, side: Side, kind: Kind, square: Square) {
        let first = of_side::INPUTS + kind * self.inputs.stride + of_kind::INPUTS;
        let square = usize::from(square) % 128;
        self.add(side, first + usize::from(self.views[0][square]), first + usize::from(self.views[1][square]));
    }

    #[inline(always)]
    fn kind(&mut self, side: Side, kind: Kind, term: Term, amount: i32) {
        let input = of_side::INPUTS + kind * self.inputs.stride + term.input(amount);
        self.add(side, input, input);
    }

    #[inline(always)]
    fn side(&mut self, side: Side, term: Term, amount: i32) {
        self.add(side, term.input(amount), term.input(amount));
    }
}
