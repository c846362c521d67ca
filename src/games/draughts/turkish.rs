//! Turkish draughts: men and flying kings that move along ranks and files.

use super::{Chain, Draughts, Rules};
use crate::games::kit::*;

const GRID: Grid = Grid::rectangle(8, 8);
const UP: Direction = GRID.straight[0];
const RIGHT: Direction = GRID.straight[1];
const DOWN: Direction = GRID.straight[2];
const LEFT: Direction = GRID.straight[3];
const EDGE_FILES: Bitboard = GRID.points & !GRID.block((1, 0), (6, 7));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turkish;

impl Rules for Turkish {
    const GRID: &'static Grid = &GRID;
    const START: Board = Board::new(GRID.rows(1, 2), GRID.rows(5, 6), Side::White);
    const FAR_RANKS: [Bitboard; 2] = [GRID.rows(7, 7), GRID.rows(0, 0)];
    const KING_DIRECTIONS: &'static [Direction] = &GRID.straight;
    const MAJORITY_RULE: bool = true;
    const VICTIMS_BLOCK: bool = false;
    const ONE_EACH_DRAWS: bool = true;

    #[inline(always)]
    fn man_steps(side: Side) -> &'static [Direction] {
        side.pick(&[UP, LEFT, RIGHT], &[DOWN, LEFT, RIGHT])
    }

    #[inline(always)]
    fn man_jumps(side: Side) -> &'static [Direction] {
        Self::man_steps(side)
    }

    #[inline(always)]
    fn is_progress(_: &Draughts<Self>, step: Chain) -> bool {
        step.from / 8 != step.to / 8
    }

    #[inline(always)]
    fn evaluate(position: &Draughts<Self>) -> Value {
        let turn = position.board.turn;
        let trades = position.material() * 6 / (count(position.board.own | position.board.enemy) + 8);
        worth(position, turn) - worth(position, !turn) + trades
    }

    fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
        let mut fields = Fields::new(text);
        let [white, black, white_kings, black_kings] = fields.pieces(&GRID, ['w', 'b', 'W', 'B'])?;
        let board = Board::new(white | white_kings, black | black_kings, fields.side()?);
        Ok((board.with_counter(fields)?, white_kings | black_kings))
    }

    fn draw(position: &Draughts<Self>) -> String {
        drawing::plain(&GRID, &position.letters())
    }
}

#[inline(always)]
fn worth(position: &Draughts<Turkish>, side: Side) -> Value {
    let facing_up = |set: Bitboard| side.pick(set, set.swap_bytes());
    let ((men, kings), (enemy_men, enemy_kings)) = (position.army(side), position.army(!side));
    let (men, enemy_men) = (facing_up(men), facing_up(enemy_men));
    let material = 100 * count(men) + 330 * count(kings) + 60 * Value::from(kings != 0);
    // A man cannot go back, so it guards only what lies below it on its own file and the next ones.
    let guarded = DOWN.run(enemy_men | LEFT.ahead(enemy_men) | RIGHT.ahead(enemy_men), GRID.points);
    let runners = by_rank(men & !guarded, [8, 20, 45, 70]) / if enemy_kings == 0 { 1 } else { 4 };
    let backed = count(men & UP.ahead(men));
    let abreast = count(men & RIGHT.ahead(men));
    let structure = 4 * backed + 2 * abreast + 2 * count(men & EDGE_FILES) + 3 * count(men & const { GRID.rows(1, 1) });
    material + by_rank(men, [4, 10, 20, 45]) + runners + structure + position.mobility(side)
}

/// Weighs the men on ranks 4 to 7.
#[inline(always)]
fn by_rank(men: Bitboard, weights: [Value; 4]) -> Value {
    let on = |rank: u32| count(men & 0xff << (8 * rank));
    weights[0] * on(3) + weights[1] * on(4) + weights[2] * on(5) + weights[3] * on(6)
}
