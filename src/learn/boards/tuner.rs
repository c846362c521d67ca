//! Tuning a board game's terms: self-play into samples for the tuner, and its result as new weights.
//!
//! The tuner is given the changes to the present weights, so its decay keeps rare terms near where they were.

use std::fmt::Write;

use anyhow::ensure;

use super::FittedGame;
use super::games::TermAmounts;
use super::play::PlayStyle;
use crate::boards::kit::fitted::{PRECISION, START};
use crate::game::chance::Scale;
use crate::learn::samples::Samples;
use crate::learn::selfplay::PlayedGame;
use crate::learn::targets::{Blend, result_for};
use crate::learn::tuner::{Tapered, TermCounts};
use crate::records::opening::rng_for_game;
use crate::testing::matches::adjudication::Adjudication;

/// The game's weights are this many times the tuner's, which are in the evaluation's own units.
const WEIGHT_UNIT: f32 = (PRECISION / START) as f32;

pub struct TuningGames {
    pub games: u64,
    pub nodes: u64,
    pub seed: u64,
    pub blend: Blend,
}

/// A game, and its quiet positions.
struct MeasuredGame {
    played: PlayedGame,
    positions: Vec<Option<TermAmounts>>,
}

impl FittedGame {
    /// Plays the games, calling `on_game` after each.
    pub fn play_samples(&self, settings: &TuningGames, on_game: &dyn Fn()) -> anyhow::Result<Samples<TermCounts>> {
        let mut arena = (self.new_arena)();
        let mut games = Vec::new();
        for number in 0..settings.games {
            let mut rng = rng_for_game(settings.seed, number);
            let style = PlayStyle {
                opening_plies: rng.usize(4..=12),
                largest_lead: i32::MAX,
                explores: false,
                nodes: settings.nodes,
                adjudication: Adjudication::default(),
            };
            arena.forget();
            if let Some(played) = style.play(&mut *arena, (self.start)(), &mut rng) {
                games.push(MeasuredGame { positions: (self.quiet_positions)(&played), played });
            }
            on_game();
        }
        let factor = best_factor(&games);
        let mut samples = Samples::new();
        for MeasuredGame { played, positions } in games {
            let positions = played.with_targets(positions, settings.blend, factor);
            let counts = positions.iter().map(|(position, target)| term_counts(position, factor, *target));
            samples.add_game(samples.games, counts.collect());
        }
        ensure!(samples.has_both_parts(), "{} games of {} are too few to learn from", samples.games, self.id);
        Ok(samples)
    }

    /// Where the tuner starts.
    pub fn no_changes(&self) -> Vec<Tapered> {
        vec![[0.0; 2]; 2 * (self.terms)().len()]
    }

    /// A line for each term, with its weights after the tuner's changes.
    pub fn describe_weights(&self, changes: &[Tapered]) -> String {
        let mut text = format!("zeka-terms {}\n", self.id);
        for ((name, mut weights), changes) in (self.terms)().into_iter().zip(changes.chunks(2)) {
            for (weight, change) in weights.iter_mut().zip(changes.as_flattened()) {
                *weight += (change * WEIGHT_UNIT).round() as i32;
            }
            let _ = writeln!(text, "{name}: {weights:?}");
        }
        text
    }
}

fn term_counts(position: &TermAmounts, factor: f32, target: f32) -> TermCounts {
    let early = position.earliness as f32 / START as f32;
    let shares = [factor * early, factor * (1.0 - early)];
    TermCounts::new(&position.amounts, factor * position.evaluation as f32, shares, target)
}

/// The factor that makes the present evaluation predict results best. Holding it keeps the evaluation's units.
fn best_factor(games: &[MeasuredGame]) -> f32 {
    let mut best = 1.0;
    let mut least_loss = f64::INFINITY;
    for step in 0..50 {
        let factor = 10.0 / 1.1_f32.powi(step);
        let loss: f64 = games.iter().map(|game| game.loss_against_result(factor)).sum();
        if loss < least_loss {
            best = factor;
            least_loss = loss;
        }
    }
    best
}

impl MeasuredGame {
    fn loss_against_result(&self, factor: f32) -> f64 {
        let mut loss = 0.0;
        for (position, score) in self.positions.iter().zip(&self.played.scores) {
            if let Some(position) = position {
                let error = Scale::NETWORK.chance_f32(factor * position.evaluation as f32)
                    - result_for(score.side, self.played.winner);
                loss += f64::from(error * error);
            }
        }
        loss
    }
}
