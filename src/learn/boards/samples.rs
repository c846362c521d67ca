//! From a board game's stored games to the positions worth learning from.

use super::LearnedGame;
use super::games::Sight;
use super::play::{INDEX_BITS, NOT_BEST, UNSEARCHED};
use crate::boards::learned::View;
use crate::boards::search::{POINT, margin_in};
use crate::game::Side;
use crate::game::chance::sigmoid;
use crate::game::score::Value;
use crate::learn::data::GameData;
use crate::learn::targets::{Blend, Forecast, result_for};

pub struct BoardSample {
    pub(super) view: View,
    pub(super) listed: Box<[[u16; 2]]>,
    /// The mover's expected share of the point, or its margin on the same curve.
    pub(super) target: f32,
    /// What the search made of it.
    pub(super) score: Value,
}

impl LearnedGame {
    /// A game's quiet positions that were searched; `None` if it is not legal.
    pub fn samples(&self, game: &GameData, blend: Blend) -> Option<Vec<BoardSample>> {
        let share = |score: Value| sigmoid(score as f32 / self.features.logit as f32);
        let indices: Vec<usize> = game.moves.iter().map(|mv| usize::from(mv.code & INDEX_BITS)).collect();
        let replay = self.start.replay(&game.fen, &indices)?;
        let mut forecasts = Vec::new();
        let mut searched = Vec::new();
        for (mv, (mover, view)) in game.moves.iter().zip(replay.plies) {
            if mv.code & UNSEARCHED == 0 {
                let score = self.on_evaluations_scale(mv.score.into());
                forecasts.push(Forecast { mover, share: share(score), is_followed: mv.code & NOT_BEST == 0 });
                searched.push((view, score));
            }
        }
        let white_share = match (replay.margin, game.winner) {
            (Some(margin), Some(winner)) if self.plays_for_margin => share(winner.pick(POINT, -POINT) * margin),
            _ => result_for(Side::White, game.winner),
        };
        let targets = blend.targets(&forecasts, white_share);
        let sample = |((sight, score), target): ((Option<Sight>, Value), f32)| {
            sight.map(|(view, listed)| BoardSample { view, listed, target, score })
        };
        Some(searched.into_iter().zip(targets).filter_map(sample).collect())
    }

    fn on_evaluations_scale(&self, score: Value) -> Value {
        margin_in(score).filter(|_| self.plays_for_margin).map_or(score, |margin| POINT * margin)
    }
}
