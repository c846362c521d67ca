//! What learning needs of each chess variant, as run-time values. Only this file is compiled for each variant.

use super::data::GameData;
use super::samples::quiet_positions;
use super::scene_sample::SceneSample;
use super::selfplay::{self, NewArena, PlayedGame};
use super::targets::Blend;
use super::tuner::TermCounts;
use crate::chess::variants::{self, Visitor};
use crate::chess::{Position, Variant};
use crate::engine::Engine;
use crate::engine::eval::scene::Scene;
use crate::engine::eval::{self, Evaluator, FULL_PHASE, TERM_COUNT, TermSink};
use crate::game::{Game, Side};

#[derive(Clone, Copy)]
pub struct ChessVariant {
    pub id: &'static str,
    pub is_standard: bool,
    pub(super) new_arena: NewArena,
    /// A game's moves as the file of games stores them.
    pub(super) move_codes: fn(&PlayedGame) -> Vec<u16>,
    /// A stored game's quiet positions for the tuner; `None` if the game is not legal.
    pub term_counts: fn(&GameData, Blend) -> Option<Vec<TermCounts>>,
    /// Likewise for a network, which may add to an evaluator's values.
    pub scenes: fn(&GameData, Blend, Option<&Evaluator>) -> Option<Vec<SceneSample>>,
}

impl ChessVariant {
    /// `None` for a board game.
    pub fn find(id: &str) -> Option<ChessVariant> {
        variants::visit(id, Describe)
    }
}

struct Describe;

impl Visitor for Describe {
    type Output = ChessVariant;

    fn visit<V: Variant>(self) -> ChessVariant {
        ChessVariant {
            id: V::ID,
            is_standard: V::IS_STANDARD,
            new_arena: |settings, engines| selfplay::new_arena::<_, Engine<V>>(Position::start(), settings, engines),
            move_codes: |game| game.replay(Position::<V>::start()).map(|(_, mv)| mv.code()).collect(),
            term_counts: |game, blend| quiet_positions(game, blend, &count_terms::<V>),
            scenes: |game, blend, prior| {
                quiet_positions(game, blend, &|position: &Position<V>, target| {
                    SceneSample::new(Scene::of(position), prior.map_or(0, |prior| prior.evaluate(position)), target)
                })
            },
        }
    }
}

/// White's count of each term less Black's.
struct TermCounter([i16; TERM_COUNT]);

impl TermSink for TermCounter {
    #[inline(never)]
    fn add(&mut self, side: Side, term: usize, count: i32) {
        self.0[term] += side.pick(count, -count) as i16;
    }
}

/// `target` is for the side to move, and the result is from White's side.
fn count_terms<V: Variant>(position: &Position<V>, target: f32) -> TermCounts {
    let mut counter = TermCounter([0; TERM_COUNT]);
    eval::tally(position, &mut counter);
    let early = eval::phase(position) as f32 / FULL_PHASE as f32;
    let base = eval::base_value(position) as f32;
    TermCounts::new(&counter.0, base, [early, 1.0 - early], position.turn().pick(target, 1.0 - target))
}
