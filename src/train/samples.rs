//! From stored games to the positions worth learning from.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use super::data::{self, GameData};
use super::trainer::Sample;
use super::{Example, expectation};
use crate::base::score::is_decided;
use crate::base::settings::Notice;
use crate::base::zobrist::mix;
use crate::chess::{Bitboard, Move, Piece, Position, Role, Variant};
use crate::engine::eval::features::{self, View};
use crate::game::{Game, Side};

/// One game in this many is held out. Whole games are, since their positions are nearly copies of each other.
const HELD_OUT_EVERY: u64 = 32;

pub struct Samples<S> {
    pub training: Vec<S>,
    pub held_out: Vec<S>,
    pub games: u64,
    pub notices: Vec<Notice>,
}

/// The quiet positions of a game; `None` if the game is not legal.
///
/// Variants keep those with a proved result: a win in one quiet move is for their evaluation to see.
fn quiet_positions<V: Variant, S>(
    game: &GameData,
    result_weight: f32,
    sample: fn(&Position<V>, f32) -> S,
) -> Option<Vec<S>> {
    let (mut position, mut samples) = (Position::<V>::from_fen(&game.fen).ok()?, Vec::new());
    for ply in &game.plies {
        let mv = Some(Move::from_code(ply.move_code)).filter(|&mv| position.is_legal(mv))?;
        if !(position.is_check() || position.is_noisy(mv) || (V::IS_STANDARD && is_decided(ply.score.into()))) {
            let result = game.winner.map_or(0.5, |winner| f32::from(winner == position.turn()));
            let target = result_weight * result + (1.0 - result_weight) * expectation(ply.score.into());
            samples.push(sample(&position, target));
        }
        position.play(mv);
    }
    Some(samples)
}

/// Reads the games of variant `V`. A game that occurs twice counts once.
///
/// `sample` gets each position with its target for the side to move: a blend of the result and the score.
pub fn load<V: Variant, S>(
    paths: &[PathBuf],
    result_weight: f32,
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
            } else if let Some(positions) = quiet_positions(&game, result_weight, sample) {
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

/// A chess position and its target in 28 bytes, so that a hundred million fit in memory.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub struct PackedPosition {
    occupied: u64,
    /// Four bits for each occupied square: the side, then the role.
    men: u128,
    target: u16,
    turn: Side,
}

impl PackedPosition {
    pub fn new<V: Variant>(position: &Position<V>, target: f32) -> PackedPosition {
        let occupied = position.board().occupied();
        let men = occupied.into_iter().filter_map(|square| position.piece_at(square)).zip(0..32);
        let men =
            men.map(|(piece, place)| ((piece.side().index() << 3 | piece.role().index()) as u128) << (4 * place)).sum();
        PackedPosition {
            occupied: occupied.0,
            men,
            target: (target * f32::from(u16::MAX)) as u16,
            turn: position.turn(),
        }
    }
}

impl Sample for PackedPosition {
    const INPUTS: usize = features::INPUTS;

    #[inline(always)]
    fn example(&self, buckets: usize) -> Example {
        let (occupied, packed) = (Bitboard(self.occupied), self.men);
        let men = || {
            occupied.into_iter().zip(0..32).map(move |(square, place)| {
                let code = (packed >> (4 * place)) as usize;
                (Piece::new(Side::BOTH[code >> 3 & 1], Role::from_index(code & 7)), square)
            })
        };
        let features = [self.turn, !self.turn].map(|side| {
            let king = men().find(|&(piece, _)| piece == Piece::new(side, Role::King));
            let view = View::new(side, king.map_or(occupied.lowest(), |(_, square)| square));
            men().map(|(piece, square)| view.feature(piece, square) as u16).collect()
        });
        Example {
            features,
            bucket: features::bucket(occupied, buckets),
            target: f32::from(self.target) / f32::from(u16::MAX),
        }
    }
}
