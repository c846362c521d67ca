//! From stored games to the positions worth learning from.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use super::data::{self, GameData};
use super::expectation;
use crate::chess::{Move, Position, Variant};
use crate::game::score::is_decided;
use crate::game::settings::Notice;
use crate::game::{Game, Side};
use crate::support::zobrist::mix;

/// One game in this many is held out. Whole games are, since their positions are nearly copies of each other.
const HELD_OUT_EVERY: u64 = 32;

pub struct Samples<S> {
    pub training: Vec<S>,
    pub held_out: Vec<S>,
    pub games: u64,
    pub notices: Vec<Notice>,
}

/// How a position's target is made from what followed it.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// The share of the game's result.
    pub result_weight: f32,
    /// The rest is a mean of the scores from here on, which look this many plies ahead on average.
    pub horizon: f32,
}

impl Blend {
    /// For each ply, the mover's share of the point.
    fn targets(self, game: &GameData, first: Side) -> Vec<f32> {
        let (memory, mut targets) = (self.horizon / (self.horizon + 1.0), vec![0.0; game.plies.len()]);
        let after_last = if game.plies.len().is_multiple_of(2) { first } else { !first };
        let mut result = game.winner.map_or(0.5, |winner| f32::from(winner == after_last));
        let mut mean = result;
        for (target, ply) in targets.iter_mut().zip(&game.plies).rev() {
            result = 1.0 - result;
            mean = memory * (1.0 - mean) + (1.0 - memory) * expectation(ply.score.into());
            *target = self.result_weight * result + (1.0 - self.result_weight) * mean;
        }
        targets
    }
}

/// The quiet positions of a game; `None` if the game is not legal.
///
/// Variants keep those with a proved result: a win in one quiet move is for their evaluation to see.
fn quiet_positions<V: Variant, S>(game: &GameData, blend: Blend, sample: fn(&Position<V>, f32) -> S) -> Option<Vec<S>> {
    let (mut position, mut samples) = (Position::<V>::from_fen(&game.fen).ok()?, Vec::new());
    for (ply, target) in game.plies.iter().zip(blend.targets(game, position.turn())) {
        let mv = Some(Move::from_code(ply.move_code)).filter(|&mv| position.is_legal(mv))?;
        if !(position.is_check() || position.is_noisy(mv) || (V::IS_STANDARD && is_decided(ply.score.into()))) {
            samples.push(sample(&position, target));
        }
        position.play(mv);
    }
    Some(samples)
}

/// Reads the games of variant `V`. A game that occurs twice counts once.
///
/// `sample` gets each position with its target for the side to move.
pub fn load<V: Variant, S>(
    paths: &[PathBuf],
    blend: Blend,
    sample: fn(&Position<V>, f32) -> S,
) -> Result<Samples<S>, String> {
    let mut samples = Samples { training: Vec::new(), held_out: Vec::new(), games: 0, notices: Vec::new() };
    let mut seen = HashSet::new();
    for path in paths {
        let (mut foreign, mut repeated, mut illegal) = (0, 0, 0);
        let take = |game: GameData| {
            let name = mix(mix(game.seed) ^ game.number);
            let content = game.plies.iter().fold(name, |hash, ply| mix(hash ^ u64::from(ply.move_code)));
            if game.variant != V::ID {
                foreign += 1;
            } else if !seen.insert(content) {
                repeated += 1;
            } else if let Some(positions) = quiet_positions(&game, blend, sample) {
                samples.games += 1;
                if name.is_multiple_of(HELD_OUT_EVERY) { &mut samples.held_out } else { &mut samples.training }
                    .extend(positions);
            } else {
                illegal += 1;
            }
        };
        let path_text = path.display();
        let damage = File::open(path).and_then(|file| data::read_games(file, take));
        let damage = damage.map_err(|error| format!("cannot read {path_text}: {error}"))?;
        let skipped = [(foreign, "of another variant"), (repeated, "seen before"), (illegal, "with an illegal move")];
        let skipped =
            skipped.into_iter().filter(|&(count, _)| count > 0).map(|(count, why)| format!("{count} games {why}"));
        let damaged = damage.map(|damage| format!("{} damaged bytes, from byte {}", damage.bytes, damage.first_offset));
        samples
            .notices
            .extend(skipped.chain(damaged).map(|what| Notice::Warning(format!("{path_text}: skipped {what}"))));
    }
    if samples.training.is_empty() || samples.held_out.is_empty() {
        return Err(format!(
            "{} games of {} are too few to learn from: play a few hundred with 'zeka datagen'",
            samples.games,
            V::ID
        ));
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::data::Ply;

    #[test]
    fn a_target_blends_later_scores_and_the_result_for_its_own_mover() {
        let plies = [0, -30_000, 0].map(|score| Ply { move_code: 0, score }).to_vec();
        let (variant, fen) = Default::default();
        let game = GameData { seed: 0, number: 0, variant, fen, winner: Some(Side::Black), plies };
        let targets = |result_weight, horizon| Blend { result_weight, horizon }.targets(&game, Side::Black);
        assert_eq!(targets(0.0, 0.0), [0.5, 0.0, 0.5]);
        assert_eq!(targets(1.0, 0.0), [1.0, 0.0, 1.0]);
        assert_eq!(targets(0.0, 1.0), [0.6875, 0.125, 0.75]);
    }
}
