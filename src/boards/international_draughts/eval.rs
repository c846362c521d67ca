//! The evaluation of international draughts.

use super::{DOWN_LEFT, DOWN_RIGHT, GRID, InternationalDraughts, InternationalRules, UP_LEFT, UP_RIGHT};
use crate::boards::draughts::{DraughtsEvaluation, DraughtsRules};
use crate::boards::kit::*;
use crate::boards::learned::windows;

const LONG_DIAGONAL: Bitboard = UP_RIGHT.run(1, GRID.points) | 1;

static FEATURES: Features = Features {
    facing: Facing::TurnedRound,
    symmetries: |grid| Symmetries::of(grid, 1, &Symmetries::turn),
    planes: 2,
    shapes: |grid| windows(grid, (4, 4), |file, rank| (file + rank) % 2 == 0),
    tallies: &[24 * 24, 41, 8 * 8, 16 * 16, 4 * 4, 8 * 8],
    anchors: 3,
    logit: 70,
    swing: Some(60),
    ..Features::new("international-draughts", &GRID, include_bytes!("../learned/weights/international-draughts.eval"))
};

impl DraughtsEvaluation for InternationalRules {
    #[inline(always)]
    fn features() -> &'static Features {
        &FEATURES
    }

    #[inline(always)]
    fn view(position: &InternationalDraughts) -> View {
        let board = position.board;
        let [own, enemy] = [Army::of(position, board.turn), Army::of(position, !board.turn)];
        let tally = |own: i32, enemy: i32, values: i32| (own.min(values - 1) * values + enemy.min(values - 1)) as u16;
        let tallies = [
            24 * position.size_code(board.turn) + position.size_code(!board.turn),
            ((own.tempo - enemy.tempo).clamp(-20, 20) + 20) as u16,
            tally(own.imbalance, enemy.imbalance, 8),
            tally(own.safe_steps, enemy.safe_steps, 16),
            tally(0, count(position.threatened(!board.turn)), 4)
                + 4 * u16::from(own.kings & LONG_DIAGONAL != 0)
                + 8 * u16::from(enemy.kings & LONG_DIAGONAL != 0),
            tally(own.runner, enemy.runner, 8),
        ];
        let prior = own.material() - enemy.material();
        let (stronger, weaker) = if prior > 0 { (&own, &enemy) } else { (&enemy, &own) };
        let men = [own.men, enemy.men];
        let view = View { pieces: men, tallies, scale: stronger.winnable(weaker) as u8, ..View::new(board, 40, prior) };
        view.with_plane(0, men).with_plane(1, [own.kings, enemy.kings])
    }
}

/// What one side has.
struct Army {
    men: Bitboard,
    kings: Bitboard,
    /// The steps that the men have taken from the back rank.
    tempo: i32,
    /// Between the wings.
    imbalance: i32,
    /// The men's steps after which no enemy man can jump them at once.
    safe_steps: i32,
    /// How far the foremost man has come that no enemy man can get in front of; 0 for none.
    runner: i32,
}

impl Army {
    #[inline(always)]
    fn of(position: &InternationalDraughts, side: Side) -> Army {
        const WINGS: [Bitboard; 2] = [GRID.block((0, 0), (3, 9)), GRID.block((6, 0), (9, 9))];
        let facing_up = |set: Bitboard| side.pick(set, InternationalRules::seen_by_black(set));
        let men = facing_up(position.men(side));
        let enemy_men = facing_up(position.men(!side));
        let leftwards = DOWN_LEFT.run(enemy_men, GRID.points);
        let runners = men & !(leftwards | DOWN_RIGHT.run(enemy_men | leftwards, GRID.points));
        Army {
            men: position.men(side),
            kings: position.kings(side),
            tempo: advancement(men),
            imbalance: (count(men & WINGS[0]) - count(men & WINGS[1])).abs(),
            safe_steps: safe_steps(UP_LEFT, UP_RIGHT, men, enemy_men) + safe_steps(UP_RIGHT, UP_LEFT, men, enemy_men),
            runner: (i32::from(GRID.place((runners | 1).ilog2() as Point).1) - 1).max(0),
        }
    }

    /// The first king is worth the most.
    #[inline(always)]
    fn material(&self) -> Value {
        100 * count(self.men) + 150 * count(self.kings) + 100 * Value::from(self.kings != 0)
    }

    /// The [`View::scale`] of a lead over `weaker`. A king holds the draw against three pieces, and often against more.
    #[inline(always)]
    fn winnable(&self, weaker: &Army) -> i32 {
        let pieces = count(self.men | self.kings);
        match pieces - count(weaker.men | weaker.kings) {
            _ if weaker.kings == 0 => FULL_SCALE,
            _ if pieces <= 3 => FULL_SCALE / 16,
            ..=2 if self.kings != 0 => FULL_SCALE / 3,
            _ => FULL_SCALE,
        }
    }
}

#[inline(always)]
fn safe_steps(way: Direction, across: Direction, men: Bitboard, enemy_men: Bitboard) -> i32 {
    let empty = GRID.points & !men & !enemy_men;
    let crossed = across.ahead(enemy_men) & across.behind(empty) | across.behind(enemy_men) & across.ahead(empty);
    count(way.ahead(men) & empty & !way.behind(enemy_men) & !crossed)
}

#[inline(always)]
fn advancement(men: Bitboard) -> Value {
    const ODD: Bitboard = GRID.rows(1, 1) | GRID.rows(3, 3) | GRID.rows(5, 5) | GRID.rows(7, 7);
    const TWOS: Bitboard = GRID.rows(2, 3) | GRID.rows(6, 7);
    const FOURS: Bitboard = GRID.rows(4, 7);
    const EIGHTS: Bitboard = GRID.rows(8, 8);
    count(men & ODD) + 2 * count(men & TWOS) + 4 * count(men & FOURS) + 8 * count(men & EIGHTS)
}
