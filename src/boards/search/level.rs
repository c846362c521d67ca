//! Weaker play: a shallower search with a blurred evaluation.

use crate::game::score::Value;
use crate::game::settings::Settings;
use crate::support::zobrist::mix;

#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub max_depth: u32,
    pub max_nodes: u64,
    /// The evaluation is off by up to this much either way.
    blur: Value,
    seed: u64,
}

impl Level {
    const FULL_STRENGTH: Level = Level { max_depth: u32::MAX, max_nodes: u64::MAX, blur: 0, seed: 0 };

    /// The ratings only order the levels: no board game has rated players to measure them against.
    pub fn for_rating(elo: Option<u32>) -> Level {
        let Some(elo) = elo else { return Level::FULL_STRENGTH };
        let above_least = elo.clamp(Settings::MIN_ELO, Settings::MAX_ELO) - Settings::MIN_ELO;
        let weakness = 1.0 - f64::from(above_least) / f64::from(Settings::MAX_ELO - Settings::MIN_ELO);
        Level {
            max_depth: 1 + above_least / 200,
            max_nodes: 500 << (above_least / 250),
            blur: (400.0 * weakness.powi(3)) as Value,
            seed: fastrand::u64(..),
        }
    }

    /// The error in a position's evaluation. It holds for one search, so that the table stays consistent.
    #[inline]
    pub fn error(&self, key: impl FnOnce() -> u64) -> Value {
        if self.blur == 0 { 0 } else { (mix(key() ^ self.seed) % (2 * self.blur as u64 + 1)) as Value - self.blur }
    }
}
