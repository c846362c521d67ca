//! The inputs of a variant's network: each piece on its square, the hands, the checks left, and the viewer's colour.

use super::definition::Definition;
use super::position::Fairy;
use super::squares::{each, file_of, rank_of};
use crate::boards::learned::{Features, ListedInputs};
use crate::game::Side;
use crate::solve::tables::Symmetries;
use crate::support::grid::Grid;
use crate::support::list::List;
use crate::support::nnue::CENTIPAWNS_PER_LOGIT;

/// Larger numbers in a hand, or of checks, share the last input.
const AMOUNTS: usize = 5;

pub struct Inputs {
    pub features: Features,
    /// The inputs of one kind of one side: its squares, and then the amounts in the hand.
    stride: usize,
    /// Those of one side: its kinds, the checks that it needs, and whether it is White.
    half: usize,
}

impl Inputs {
    pub fn new(id: &'static str, d: &Definition) -> Inputs {
        let stride = usize::from(d.files * d.ranks) + AMOUNTS;
        let half = d.pieces.len() * stride + AMOUNTS + 1;
        let features = Features {
            symmetries: |_| Symmetries::none(),
            planes: 0,
            listed: 2 * half,
            logit: CENTIPAWNS_PER_LOGIT,
            ..Features::new(id, const { &Grid::rectangle(1, 1) }, &[])
        };
        Inputs { features, stride, half }
    }

    #[inline(always)]
    pub fn list(&self, position: &Fairy, out: &mut ListedInputs) {
        let rules = position.rules;
        let (files, ranks) = (usize::from(rules.definition.files), usize::from(rules.definition.ranks));
        for side in Side::BOTH {
            // As White sees it and as Black does, whose own pieces come first.
            let mut add = |for_white: usize, for_black: usize| {
                let inputs = [side.index() * self.half + for_white, (!side).index() * self.half + for_black];
                out.add([inputs[position.turn] as u16, inputs[!position.turn] as u16]);
            };
            for square in each(position.sides[side]) {
                let first = position.kind_on(square) * self.stride + usize::from(file_of(square));
                let rank = usize::from(rank_of(square));
                add(first + rank * files, first + (ranks - 1 - rank) * files);
            }
            let mut add_amount = |end: usize, amount: u8| {
                if amount > 0 {
                    let input = end - usize::from(amount).min(AMOUNTS);
                    add(input, input);
                }
            };
            for kind in 0..rules.kind_count() {
                add_amount((kind + 1) * self.stride, position.hands[side][kind]);
            }
            add_amount(self.half - 1, position.checks_left[side]);
            add_amount(self.half, (side == Side::White).into());
        }
    }
}
