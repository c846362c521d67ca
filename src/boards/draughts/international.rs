//! International draughts: men and flying kings on the dark squares of a 10x10 board.

use super::numbered::{self, GRID};
use super::{Chain, Draughts, Rules};
use crate::boards::kit::*;

const UP_RIGHT: Direction = GRID.diagonal[0];
const DOWN_RIGHT: Direction = GRID.diagonal[1];
const DOWN_LEFT: Direction = GRID.diagonal[2];
const UP_LEFT: Direction = GRID.diagonal[3];
/// Square 46 is bit 0 and square 5 is bit 54, so reversing 55 bits turns the board round.
const UNUSED_BITS: u32 = 64 - 55;
const LONG_DIAGONAL: Bitboard = UP_RIGHT.run(1, GRID.points) | 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct International;

impl Rules for International {
    const GRID: &'static Grid = &GRID;
    const START: Board = Board::facing(&GRID, 4);
    const FAR_RANKS: [Bitboard; 2] = [GRID.rows(9, 9), GRID.rows(0, 0)];
    const KING_DIRECTIONS: &'static [Direction] = &GRID.diagonal;
    const MAJORITY_RULE: bool = true;
    const VICTIMS_BLOCK: bool = true;

    #[inline(always)]
    fn man_steps(side: Side) -> &'static [Direction] {
        side.pick(&[UP_LEFT, UP_RIGHT], &[DOWN_LEFT, DOWN_RIGHT])
    }

    #[inline(always)]
    fn man_jumps(_: Side) -> &'static [Direction] {
        Self::KING_DIRECTIONS
    }

    #[inline(always)]
    fn is_progress(position: &Draughts<Self>, _: Chain) -> bool {
        hunters_of_lone_king(position).is_none()
    }

    #[inline(always)]
    fn counter_limit(position: &Draughts<Self>) -> u16 {
        match hunters_of_lone_king(position) {
            Some(3) => 32,
            Some(_) => 10,
            None => 50,
        }
    }

    #[inline(always)]
    fn evaluate(position: &Draughts<Self>) -> Value {
        let (turn, value) = (position.board.turn, position.weighed());
        // A king holds the draw against three pieces or fewer.
        let (stronger, weaker) = if value > 0 { (turn, !turn) } else { (!turn, turn) };
        if position.army(weaker).1 != 0 && count(position.board.of(stronger)) <= 3 { value / 8 } else { value }
    }

    fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
        numbered::read(text)
    }

    fn write(position: &Draughts<Self>) -> String {
        numbered::write(position.board, position.kings)
    }

    fn draw(position: &Draughts<Self>) -> String {
        numbered::drawing(&position.letters())
    }

    fn point_name(point: Point) -> String {
        numbered::number(point).to_string()
    }

    fn move_text(_: &Draughts<Self>, mv: Chain) -> String {
        numbered::move_text(mv)
    }

    fn respell(position: &Draughts<Self>, text: &str) -> Option<String> {
        numbered::find_capture(text, &position.legal_moves()).map(numbered::move_text)
    }
}

/// In a lone-king ending, the number of pieces that play against the lone king.
#[inline(always)]
fn hunters_of_lone_king(position: &Draughts<International>) -> Option<i32> {
    let Draughts { board: Board { own, enemy, .. }, kings, .. } = *position;
    if own & kings == 0 || enemy & kings == 0 {
        return None;
    }
    let (fewer, more) = (count(own).min(count(enemy)), count(own).max(count(enemy)));
    (fewer == 1 && more <= 3).then_some(more)
}

impl Fitted for Draughts<International> {
    #[inline(always)]
    fn terms(&self, side: Side, mut term: impl FnMut(&'static str, i32, Weights)) {
        const SIDES: Bitboard = GRID.points & !GRID.block((1, 0), (8, 9));
        const WINGS: [Bitboard; 2] = [GRID.block((0, 0), (3, 9)), GRID.block((6, 0), (9, 9))];
        let facing_up = |set: Bitboard| side.pick(set, set.reverse_bits() >> UNUSED_BITS);
        let ((men, kings), (enemy_men, enemy_kings)) = (self.army(side), self.army(!side));
        let (men, enemy_men, empty) = (facing_up(men), facing_up(enemy_men), facing_up(self.board.empty(&GRID)));
        let runners = if enemy_kings == 0 { runners(men, enemy_men) } else { 0 };
        let (pairs_right, pairs_left) = (men & UP_RIGHT.ahead(men), men & UP_LEFT.ahead(men));
        let columns = count(men & UP_RIGHT.ahead(pairs_right)) + count(men & UP_LEFT.ahead(pairs_left));
        let holes = empty & (UP_RIGHT.ahead(men) & DOWN_LEFT.ahead(men) | UP_LEFT.ahead(men) & DOWN_RIGHT.ahead(men));
        let (ahead, watched) = (spread(&[UP_LEFT, UP_RIGHT], men), spread(&[DOWN_LEFT, DOWN_RIGHT], enemy_men));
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
        term("threats", self.threats(side), [0, 0, 159, 332]);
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
