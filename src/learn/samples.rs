//! From stored chess games to the positions worth learning from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::data::{self, GameData};
use super::targets::{Blend, Forecast, result_for};
use crate::chess::{Move, Position, Variant};
use crate::game::chance::Scale;
use crate::game::score::is_decided;
use crate::game::{Game, Side, after_cold};
use crate::records::opening::game_hash;
use crate::support::files::open_input;
use crate::support::zobrist::mix;

/// One game in this many is held out. Whole games are, since their positions are nearly copies of each other.
const HELD_OUT_EVERY: u64 = 32;

pub struct Samples<S> {
    pub training: Vec<S>,
    pub held_out: Vec<S>,
    pub games: u64,
}

impl<S> Samples<S> {
    pub(super) fn new() -> Samples<S> {
        Samples { training: Vec::new(), held_out: Vec::new(), games: 0 }
    }

    /// `key` decides whether the game is held out.
    pub(super) fn add_game(&mut self, key: u64, positions: Vec<S>) {
        let part = if key.is_multiple_of(HELD_OUT_EVERY) { &mut self.held_out } else { &mut self.training };
        part.extend(positions);
        self.games += 1;
    }

    pub(super) fn has_both_parts(&self) -> bool {
        !self.training.is_empty() && !self.held_out.is_empty()
    }
}

fn targets(game: &GameData, blend: Blend, first_mover: Side) -> Vec<f32> {
    let mut forecasts = Vec::with_capacity(game.moves.len());
    let mut mover = first_mover;
    for mv in &game.moves {
        forecasts.push(Forecast { mover, share: Scale::NETWORK.chance_f32(mv.score.into()), is_followed: true });
        mover = !mover;
    }
    blend.targets(&forecasts, result_for(Side::White, game.winner))
}

/// The quiet positions of a game; `None` if the game is not legal. `sample` gets each with its mover's target.
///
/// Variants keep those with a proved result: a win in one quiet move is for their evaluation to see.
pub(super) fn quiet_positions<V: Variant, S>(
    game: &GameData,
    blend: Blend,
    sample: &dyn Fn(&Position<V>, f32) -> S,
) -> Option<Vec<S>> {
    let mut position = Position::<V>::from_fen(&game.fen).ok()?;
    let mut samples = Vec::new();
    for (stored, target) in game.moves.iter().zip(targets(game, blend, position.turn())) {
        let mv = Move::from_code(stored.code);
        if !position.is_legal(mv) {
            return None;
        }
        let is_proved = V::IS_STANDARD && is_decided(stored.score.into());
        if !position.is_check() && !position.is_noisy(mv) && !is_proved {
            samples.push(sample(&position, target));
        }
        position = after_cold(&position, mv);
    }
    Some(samples)
}

/// Reads the games of one variant from files. A game that occurs twice counts once.
struct GameFilter<'a> {
    variant: &'a str,
    seen: HashSet<u64>,
    warnings: Vec<String>,
}

impl GameFilter<'_> {
    /// `take` says whether the game is legal.
    fn read(&mut self, path: &Path, take: &mut dyn FnMut(&GameData) -> bool) -> std::io::Result<()> {
        let mut foreign = 0;
        let mut repeated = 0;
        let mut illegal = 0;
        let damage = data::read_games(&mut open_input(path)?, &mut |game| {
            if game.variant != self.variant {
                foreign += 1;
            } else if !self.seen.insert(content_hash(&game)) {
                repeated += 1;
            } else if !take(&game) {
                illegal += 1;
            }
        })?;
        let path = path.display();
        for (count, why) in
            [(foreign, "of another game or variant"), (repeated, "seen before"), (illegal, "with an illegal move")]
        {
            if count > 0 {
                self.warnings.push(format!("{path}: skipped {count} games {why}"));
            }
        }
        if let Some(data::Damage { bytes, first_offset }) = damage {
            self.warnings.push(format!("{path}: skipped {bytes} damaged bytes, from byte {first_offset}"));
        }
        Ok(())
    }
}

fn content_hash(game: &GameData) -> u64 {
    let mut hash = game_hash(game.seed, game.number);
    for mv in &game.moves {
        hash = mix(hash ^ u64::from(mv.code));
    }
    hash
}

/// Finds the samples in a game; `None` if it is not legal.
pub type Extract<'a, S> = dyn Fn(&GameData, Blend) -> Option<Vec<S>> + 'a;

/// The samples that `extract` finds in the files' games of `variant`, and warnings about what was skipped.
pub fn load<S>(
    paths: &[PathBuf],
    variant: &str,
    blend: Blend,
    extract: &Extract<'_, S>,
) -> anyhow::Result<(Samples<S>, Vec<String>)> {
    let mut samples = Samples::new();
    let mut filter = GameFilter { variant, seen: HashSet::new(), warnings: Vec::new() };
    let mut take = |game: &GameData| {
        let Some(positions) = extract(game, blend) else { return false };
        samples.add_game(game_hash(game.seed, game.number), positions);
        true
    };
    for path in paths {
        filter.read(path, &mut take).with_context(|| format!("cannot read {}", path.display()))?;
    }
    ensure!(
        samples.has_both_parts(),
        "{} games of {variant} are too few to learn from: play a few hundred with 'zeka datagen'",
        samples.games
    );
    Ok((samples, filter.warnings))
}
