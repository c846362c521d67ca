//! The evaluation of international draughts, with weights fitted to self-play.

use super::{DOWN_LEFT, DOWN_RIGHT, GRID, InternationalDraughts, InternationalRules, UP_LEFT, UP_RIGHT};
use crate::boards::draughts::DraughtsEvaluation;
use crate::boards::kit::*;

/// Square 46 is bit 0 and square 5 is bit 54, so reversing 55 bits turns the board round.
const UNUSED_BITS: u32 = 64 - 55;
const LONG_DIAGONAL: Bitboard = UP_RIGHT.run(1, GRID.points) | 1;

impl DraughtsEvaluation for InternationalRules {
    #[inline(always)]
    fn evaluate(position: &InternationalDraughts) -> Value {
        let value = position.weighed();
        let stronger = if value > 0 { position.board.turn } else { !position.board.turn };
        // A king holds the draw against three pieces or fewer.
        let is_drawish = position.kings(!stronger) != 0 && count(position.board.of(stronger)) <= 3;
        if is_drawish { value / 8 } else { value }
    }
}

impl Fitted for InternationalDraughts {
    #[inline(always)]
    fn terms(&self, side: Side, mut term: impl FnMut(&'static str, i32, TermWeights)) {
        const SIDES: Bitboard = GRID.points & !GRID.block((1, 0), (8, 9));
        const WINGS: [Bitboard; 2] = [GRID.block((0, 0), (3, 9)), GRID.block((6, 0), (9, 9))];
        let facing_up = |set: Bitboard| side.pick(set, set.reverse_bits() >> UNUSED_BITS);
        let men = facing_up(self.men(side));
        let enemy_men = facing_up(self.men(!side));
        let empty = facing_up(self.empty());
        let kings = self.kings(side);
        let runners = if self.kings(!side) == 0 { runners(men, enemy_men) } else { 0 };
        let pairs_right = men & UP_RIGHT.ahead(men);
        let pairs_left = men & UP_LEFT.ahead(men);
        let columns = count(men & UP_RIGHT.ahead(pairs_right)) + count(men & UP_LEFT.ahead(pairs_left));
        let holes = empty & (UP_RIGHT.ahead(men) & DOWN_LEFT.ahead(men) | UP_LEFT.ahead(men) & DOWN_RIGHT.ahead(men));
        let ahead = spread(&[UP_LEFT, UP_RIGHT], men);
        let watched = spread(&[DOWN_LEFT, DOWN_RIGHT], enemy_men);
        term("turn", 1, [-10, 106, 10, -106]);
        term("men", count(men), [1668, 1115, 1664, 1075]);
        term("kings", count(kings), [2366, 2931, 2190, 2764]);
        term("a king", i32::from(kings != 0), [1599, 572, 1338, 604]);
        term("kings on the long diagonal", count(kings & LONG_DIAGONAL), [-737, 187, -649, 315]);
        term("tempo", advancement(men), [-89, 73, -97, 80]);
        term("runners", count(runners), [526, 88, 233, 34]);
        term("runners within three steps", count(runners & const { GRID.rows(6, 8) }), [619, 381, 250, 376]);
        term("runners within two", count(runners & const { GRID.rows(7, 8) }), [621, 715, 415, 978]);
        term("outposts", count(men & const { GRID.rows(5, 8) }), [-142, 23, -184, 39]);
        term("centre", count(men & const { GRID.block((2, 2), (7, 5)) }), [131, -97, 193, -83]);
        term("sides", count(men & SIDES), [171, -385, 205, -365]);
        term("back guard", count(men & const { GRID.named("c1 e1 g1") }), [188, 138, 224, 175]);
        term("corner man", count(men & const { GRID.named("a1") }), [-411, 115, -457, 246]);
        term("pairs", count(pairs_right | pairs_left), [53, -91, 52, -87]);
        term("columns of three", columns, [-36, 52, -46, 64]);
        term("holes", count(holes), [-18, 43, -4, -41]);
        term("loners", count(men & !spread(&GRID.diagonal, men)), [56, 14, 32, 38]);
        term("imbalance", (count(men & WINGS[0]) - count(men & WINGS[1])).abs(), [106, -220, 86, -221]);
        term("moves", self.mobility(side), [-31, 10, -50, 31]);
        term("safe squares ahead", count(ahead & empty & !watched), [69, -100, 87, -99]);
        term("threats", count(self.threatened(side)), [0, 0, 159, 332]);
    }

    #[inline(always)]
    fn earliness(&self) -> i32 {
        count(self.board.own | self.board.enemy) * 8 / 5
    }
}

/// The number of steps that the men have taken from the back rank.
#[inline(always)]
fn advancement(men: Bitboard) -> Value {
    const ODD: Bitboard = GRID.rows(1, 1) | GRID.rows(3, 3) | GRID.rows(5, 5) | GRID.rows(7, 7);
    const TWOS: Bitboard = GRID.rows(2, 3) | GRID.rows(6, 7);
    const FOURS: Bitboard = GRID.rows(4, 7);
    const EIGHTS: Bitboard = GRID.rows(8, 8);
    count(men & ODD) + 2 * count(men & TWOS) + 4 * count(men & FOURS) + 8 * count(men & EIGHTS)
}

/// Men near the far rank that no enemy man can get in front of.
#[inline(always)]
fn runners(men: Bitboard, enemy_men: Bitboard) -> Bitboard {
    let leftwards = DOWN_LEFT.run(enemy_men, GRID.points);
    men & const { GRID.rows(5, 8) } & !(leftwards | DOWN_RIGHT.run(enemy_men | leftwards, GRID.points))
}
