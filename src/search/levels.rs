//! Playing below full strength: from a rating to a handicap.
//!
//! A weak level looks only a little ahead and misjudges positions. In chess it also overlooks moves, as a learner
//! does. It never picks a move that it believes to be worse.

use crate::game::limits::Limits;
use crate::game::score::Value;
use crate::game::settings::Settings;
use crate::support::zobrist::mix;

/// A rating in chess and its faults. Those of other ratings are interpolated.
struct ChessLevel {
    elo: u32,
    nodes: f64,
    /// The largest misjudgement in centipawns.
    noise: f64,
    /// Per mille of replies overlooked.
    oversight: f64,
}

/// The row for 1500 is set by matches against Stockfish, and the others by matches between levels: see
/// docs/performance.md.
const CHESS_LEVELS: [ChessLevel; 7] = [
    ChessLevel { elo: 600, nodes: 35.0, noise: 250.0, oversight: 390.0 },
    ChessLevel { elo: 1000, nodes: 90.0, noise: 197.0, oversight: 226.0 },
    ChessLevel { elo: 1500, nodes: 305.0, noise: 145.0, oversight: 114.0 },
    ChessLevel { elo: 1800, nodes: 540.0, noise: 121.0, oversight: 68.0 },
    ChessLevel { elo: 2200, nodes: 1_530.0, noise: 87.0, oversight: 28.0 },
    ChessLevel { elo: 2500, nodes: 2_700.0, noise: 55.0, oversight: 12.0 },
    ChessLevel { elo: 2800, nodes: 4_500.0, noise: 0.0, oversight: 0.0 },
];

/// How far a level looks ahead.
#[derive(Clone, Copy, Debug)]
enum Lookahead {
    /// The first iteration is finished, however many nodes it takes.
    Nodes(u64),
    DepthAndNodes(u32, u64),
}

/// How an evaluation's errors are spread, with the largest of them.
#[derive(Clone, Copy, Debug)]
enum Noise {
    Triangular(u64),
    Uniform(u64),
}

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    lookahead: Lookahead,
    noise: Noise,
    oversight: u64,
    /// The same seed gives the same mistakes, which keeps the TT consistent.
    seed: u64,
}

impl Handicap {
    pub fn for_chess(elo: u32, seed: u64) -> Handicap {
        let above = CHESS_LEVELS.iter().position(|level| level.elo >= elo).unwrap_or(CHESS_LEVELS.len() - 1).max(1);
        let low = &CHESS_LEVELS[above - 1];
        let high = &CHESS_LEVELS[above];
        let part = ((f64::from(elo) - f64::from(low.elo)) / f64::from(high.elo - low.elo)).clamp(0.0, 1.0);
        let between = |low: f64, high: f64| low + (high - low) * part;
        Handicap {
            lookahead: Lookahead::Nodes(between(low.nodes.ln(), high.nodes.ln()).exp() as u64),
            noise: Noise::Triangular(between(low.noise, high.noise) as u64),
            oversight: between(low.oversight, high.oversight) as u64,
            seed,
        }
    }

    /// The ratings only order the levels: no board game has rated players to measure them against.
    pub fn for_board_game(elo: u32, seed: u64) -> Handicap {
        let above_least = elo.clamp(Settings::MIN_ELO, Settings::MAX_ELO) - Settings::MIN_ELO;
        let weakness = 1.0 - f64::from(above_least) / f64::from(Settings::MAX_ELO - Settings::MIN_ELO);
        Handicap {
            lookahead: Lookahead::DepthAndNodes(1 + above_least / 200, 500 << (above_least / 250)),
            noise: Noise::Uniform((400.0 * weakness.powi(3)) as u64),
            oversight: 0,
            seed,
        }
    }

    /// Tightens `limits` to what the level may search.
    pub fn restrict(&self, limits: &mut Limits) {
        match self.lookahead {
            Lookahead::Nodes(nodes) => lower(&mut limits.soft_nodes, nodes),
            Lookahead::DepthAndNodes(depth, nodes) => {
                lower(&mut limits.depth, depth);
                lower(&mut limits.nodes, nodes);
            }
        }
    }

    /// Whether a search that has finished an iteration has used up the level's nodes.
    pub fn is_used_up(&self, searched: u64) -> bool {
        let (Lookahead::Nodes(nodes) | Lookahead::DepthAndNodes(_, nodes)) = self.lookahead;
        searched >= nodes
    }

    /// The error in judging the position with this key.
    pub fn noise(&self, key: u64) -> Value {
        let dice = mix(key ^ self.seed);
        match self.noise {
            Noise::Triangular(most) => {
                let throw = |bits: u64| (bits % (most + 1)) as Value;
                throw(dice >> 32) - throw(dice & 0xffff_ffff)
            }
            Noise::Uniform(most) => (dice % (2 * most + 1)) as Value - most as Value,
        }
    }

    /// Whether the move with this key goes unseen. An ordinary move has a `difficulty` of 8.
    pub fn overlooks(&self, move_key: u64, difficulty: u64) -> bool {
        mix(self.seed ^ move_key) % 8_000 < self.oversight * difficulty
    }
}

fn lower<T: Copy + Ord>(limit: &mut Option<T>, most: T) {
    *limit = Some(limit.unwrap_or(most).min(most));
}
