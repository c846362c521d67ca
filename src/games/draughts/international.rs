//! International draughts: men and flying kings on the dark squares of a 10x10 board.

use super::numbered::{self, GRID};
use super::{Chain, Draughts, Rules};
use crate::games::kit::*;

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
        let (turn, pieces) = (position.board.turn, count(position.board.own | position.board.enemy));
        let trades = position.material() * 6 / (pieces + 10);
        let value = worth(position, turn, pieces) - worth(position, !turn, pieces) + trades;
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

#[inline(always)]
fn worth(position: &Draughts<International>, side: Side, pieces: i32) -> Value {
    let facing_up = |set: Bitboard| side.pick(set, set.reverse_bits() >> UNUSED_BITS);
    let ((men, kings), (enemy_men, enemy_kings)) = (position.army(side), position.army(!side));
    let (men, enemy_men) = (facing_up(men), facing_up(enemy_men));
    let royalty = 290 * count(kings) + 40 * Value::from(kings != 0) + 15 * count(kings & LONG_DIAGONAL);
    // Early on, men that have gone ahead leave no waiting moves. Late, they are nearer to a crown.
    let tempo = advancement(men) * (36 - pieces) / 16;
    let runners = if enemy_kings == 0 { runners(men, enemy_men) } else { 0 };
    100 * count(men) + royalty + tempo + runners + structure(men) * (pieces + 10) / 40 + position.mobility(side)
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
fn runners(men: Bitboard, enemy_men: Bitboard) -> Value {
    if men & const { GRID.rows(5, 8) } == 0 {
        return 0;
    }
    let leftwards = DOWN_LEFT.run(enemy_men, GRID.points);
    let free = men & !(leftwards | DOWN_RIGHT.run(enemy_men | leftwards, GRID.points));
    let from = |ranks: Bitboard| count(free & ranks);
    35 * from(const { GRID.rows(5, 8) }) + 30 * from(const { GRID.rows(6, 8) }) + 25 * from(const { GRID.rows(7, 8) })
}

/// The centre, the back rank, columns of three that can strike, support, and the balance of the wings.
#[inline(always)]
fn structure(men: Bitboard) -> Value {
    const CENTRE: Bitboard = GRID.block((2, 2), (7, 5));
    const SIDES: Bitboard = GRID.points & !GRID.block((1, 0), (8, 9));
    const BACK_GUARD: Bitboard = GRID.named("c1 e1 g1");
    const WINGS: [Bitboard; 2] = [GRID.block((0, 0), (3, 9)), GRID.block((6, 0), (9, 9))];
    let (pairs_right, pairs_left) = (men & UP_RIGHT.ahead(men), men & UP_LEFT.ahead(men));
    let columns = count(men & UP_RIGHT.ahead(pairs_right)) + count(men & UP_LEFT.ahead(pairs_left));
    let loners = count(men & !spread(&GRID.diagonal, men));
    let imbalance = (count(men & WINGS[0]) - count(men & WINGS[1])).abs();
    let places = 4 * count(men & CENTRE) - 3 * count(men & SIDES) + 9 * count(men & BACK_GUARD);
    places + 3 * columns + count(pairs_right | pairs_left) - 4 * loners - 3 * imbalance
}
