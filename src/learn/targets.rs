//! What a position should be taught: a blend of the scores that followed it and the game's result.

use crate::game::Side;

#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// The share of the game's result.
    pub result_weight: f32,
    /// The rest is a mean of the scores from here on, which look this many plies ahead on average.
    pub horizon: f32,
}

/// What a search made of one position of a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    pub mover: Side,
    /// The mover's expected share of the point.
    pub share: f32,
    /// False if the game did not go on by the best move, so that later scores say nothing of this position.
    pub is_followed: bool,
}

/// A side's share of the point at the end.
pub(super) fn result_for(side: Side, winner: Option<Side>) -> f32 {
    winner.map_or(0.5, |winner| f32::from(winner == side))
}

impl Blend {
    /// For each of a game's positions, the mover's share of the point. `result` is White's at the end.
    pub(super) fn targets(self, forecasts: &[Forecast], result: f32) -> Vec<f32> {
        let memory = self.horizon / (self.horizon + 1.0);
        let mut targets = vec![0.0; forecasts.len()];
        // The mean of the later scores, and the side that it is for.
        let mut mean = result;
        let mut side = Side::White;
        for (target, forecast) in targets.iter_mut().zip(forecasts).rev() {
            let later = if forecast.mover == side { mean } else { 1.0 - mean };
            side = forecast.mover;
            mean = if forecast.is_followed { memory * later + (1.0 - memory) * forecast.share } else { forecast.share };
            *target = self.result_weight * side.pick(result, 1.0 - result) + (1.0 - self.result_weight) * mean;
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side::{Black, White};

    fn targets(result_weight: f32, horizon: f32, game: &[(Side, f32, bool)]) -> Vec<f32> {
        let forecast = |&(mover, share, is_followed)| Forecast { mover, share, is_followed };
        let forecasts: Vec<_> = game.iter().map(forecast).collect();
        Blend { result_weight, horizon }.targets(&forecasts, 0.0)
    }

    #[test]
    fn a_target_blends_later_scores_and_the_result_for_its_own_mover() {
        let game = [(Black, 0.5, true), (White, 0.0, true), (Black, 0.5, true)];
        assert_eq!(targets(0.0, 0.0, &game), [0.5, 0.0, 0.5]);
        assert_eq!(targets(1.0, 0.0, &game), [1.0, 0.0, 1.0]);
        assert_eq!(targets(0.0, 1.0, &game), [0.6875, 0.125, 0.75]);
    }

    #[test]
    fn a_side_may_move_twice_and_a_random_move_hides_what_follows() {
        let game = [(White, 0.25, false), (Black, 0.5, true), (Black, 0.5, true)];
        assert_eq!(targets(0.0, 1.0, &game), [0.25, 0.625, 0.75]);
    }
}
