//! The chess engine below the protocol: its evaluations, its learning, and its play in endings and variants.

mod endings;
mod evaluation;
mod layers;
mod learning;
mod mates;
mod variants;

use zeka::chess::{Move, Position, Variant};
use zeka::engine::Engine;
use zeka::game::limits::{Limits, Signals};
use zeka::game::report::Best;
use zeka::game::{Game, Record};

fn best_move<V: Variant>(engine: &mut Engine<V>, record: &Record<Position<V>>, limits: Limits) -> Best<Move> {
    engine.best_move(record, &limits, &Signals::start())
}

/// Each position of a seeded random game, with the move made in it.
fn random_game<V: Variant>(start: Position<V>, seed: u64) -> Vec<(Position<V>, Move)> {
    let (mut rng, mut record) = (fastrand::Rng::with_seed(seed), Record::new(start));
    while record.outcome().is_none() && record.past().len() < 120 {
        record.play(*rng.choice(record.position().legal_moves().iter()).unwrap());
    }
    record.past().to_vec()
}
