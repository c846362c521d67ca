//! The evaluation of Turkish draughts.

use super::{DOWN, GRID, LEFT, RIGHT, TurkishDraughts, TurkishRules};
use crate::boards::draughts::DraughtsEvaluation;
use crate::boards::kit::*;
use crate::boards::learned::windows;

static FEATURES: Features = Features {
    facing: Facing::RanksMirrored,
    symmetries: |grid| Symmetries::of(grid, 2, &Symmetries::turn),
    planes: 3,
    notes: 24,
    shapes: |grid| {
        [windows(grid, (2, 4), |_, rank| rank % 2 == 0), windows(grid, (4, 2), |file, _| file % 2 == 0)].concat()
    },
    tallies: &[24 * 24, 4],
    logit: 100,
    ..Features::new("turkish-draughts", &GRID, include_bytes!("../learned/weights/turkish-draughts.eval"))
};

/// A side's men that no enemy man can stop: a man cannot go back, so it guards only its own file and the next ones.
#[inline(always)]
fn runners(position: &TurkishDraughts, side: Side) -> Bitboard {
    let facing_up = |set: Bitboard| side.pick(set, set.swap_bytes());
    let guards = facing_up(position.men(!side));
    position.men(side) & !facing_up(DOWN.run(guards | LEFT.ahead(guards) | RIGHT.ahead(guards), GRID.points))
}

impl DraughtsEvaluation for TurkishRules {
    #[inline(always)]
    fn features() -> &'static Features {
        &FEATURES
    }

    #[inline(always)]
    fn view(position: &TurkishDraughts) -> View {
        let board = position.board;
        let [us, them] = [board.turn, !board.turn];
        let sizes = [position.size_code(us), position.size_code(them)];
        let tallies = [24 * sizes[0] + sizes[1], count(position.threatened(them)).min(3) as u16, 0, 0, 0, 0];
        let men = [position.men(us), position.men(them)];
        let kings = [position.kings(us), position.kings(them)];
        let prior = board.material_with_trades() + 200 * (count(kings[0]) - count(kings[1]));
        let view = View { pieces: men, notes: [1 << sizes[0], 1 << sizes[1]], tallies, ..View::new(board, 32, prior) };
        view.with_plane(0, men).with_plane(1, kings).with_plane(2, [runners(position, us), runners(position, them)])
    }
}
