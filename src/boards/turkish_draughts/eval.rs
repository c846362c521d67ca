//! The evaluation of Turkish draughts, with weights fitted to self-play.

use super::{DOWN, GRID, LEFT, RIGHT, TurkishDraughts, TurkishRules, UP};
use crate::boards::draughts::DraughtsEvaluation;
use crate::boards::kit::*;

const EDGE_FILES: Bitboard = GRID.points & !GRID.block((1, 0), (6, 7));

impl DraughtsEvaluation for TurkishRules {
    #[inline(always)]
    fn evaluate(position: &TurkishDraughts) -> Value {
        position.weighed()
    }
}

impl Fitted for TurkishDraughts {
    #[inline(always)]
    fn terms(&self, side: Side, mut term: impl FnMut(&'static str, i32, TermWeights)) {
        let facing_up = |set: Bitboard| side.pick(set, set.swap_bytes());
        let men = facing_up(self.men(side));
        let enemy_men = facing_up(self.men(!side));
        let empty = facing_up(self.empty());
        let kings = self.kings(side);
        let enemy_kings = self.kings(!side);
        // A man cannot go back, so it guards only what lies below it on its own file and the next ones.
        let guarded = DOWN.run(enemy_men | LEFT.ahead(enemy_men) | RIGHT.ahead(enemy_men), GRID.points);
        let runners = if enemy_kings == 0 { men & !guarded } else { 0 };
        let on_rank = |set: Bitboard, rank: u32| count(set & 0xff << (8 * (rank - 1)));
        let loose = men & LEFT.ahead(empty) & RIGHT.ahead(empty);
        let imbalance = (2 * count(men & const { GRID.block((0, 0), (3, 7)) }) - count(men)).abs();
        term("turn", 1, [9, -57, -9, 57]);
        term("men", count(men), [1247, 1776, 1211, 1786]);
        term("kings", count(kings), [3394, 3831, 2962, 3999]);
        term("a king", i32::from(kings != 0), [334, 713, 48, 586]);
        term("men against a king", count(men) * i32::from(enemy_kings != 0), [18, -438, 49, -500]);
        term("rank 3", on_rank(men, 3), [6, -52, -39, -46]);
        term("rank 4", on_rank(men, 4), [69, -106, 104, -222]);
        term("rank 5", on_rank(men, 5), [18, 111, -27, 58]);
        term("rank 6", on_rank(men, 6), [525, 718, 341, 634]);
        term("rank 7", on_rank(men, 7), [1143, 699, 843, 880]);
        term("runners", count(runners), [89, 412, -204, 330]);
        term("runners on rank 5", on_rank(runners, 5), [362, 513, 178, 233]);
        term("runners on rank 6", on_rank(runners, 6), [417, 1029, 297, 736]);
        term("runners on rank 7", on_rank(runners, 7), [1111, 1019, 1040, 1418]);
        term("backed men", count(men & UP.ahead(men)), [94, -158, 140, -145]);
        term("men abreast", count(men & RIGHT.ahead(men)), [-41, -20, -11, -24]);
        term("loose men", count(loose), [-54, -5, -58, -25]);
        term("men on the edge", count(men & EDGE_FILES), [-39, 113, -30, 200]);
        term("men in the middle", count(men & const { GRID.block((2, 0), (5, 7)) }), [-52, -37, -40, -5]);
        term("imbalance", imbalance, [36, -120, 26, -94]);
        term("moves", self.mobility(side), [29, -33, 25, -47]);
        term("threats", count(self.threatened(side)), [0, 0, 163, 334]);
    }

    #[inline(always)]
    fn earliness(&self) -> i32 {
        2 * count(self.board.own | self.board.enemy)
    }
}
