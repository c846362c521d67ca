//! One game of self-play, decided wholly by its seed and number.

use super::data::{GameData, Ply};
use crate::chess::{Position, Variant, chess960_fen};
use crate::engine::Engine;
use crate::game::limits::{Limits, Signals};
use crate::game::score::Value;
use crate::game::{Game, Record, Searcher, Side};
use crate::support::zobrist::mix;

/// One more is added to half of the openings, so that either side may be to move.
const RANDOM_PLIES: u32 = 8;
/// One standard game in this many starts from a Chess960 array for each side.
const CHESS960_EVERY: u32 = 8;
const LARGEST_OPENING_LEAD: Value = 700;
/// A game is won once both sides agree on this lead for `WIN_PLIES`, and drawn likewise.
const WIN_LEAD: Value = 1_100;
const WIN_PLIES: usize = 4;
const DRAW_LEAD: Value = 12;
const DRAW_PLIES: usize = 12;
const EARLIEST_DRAW: usize = 70;
const LONGEST_GAME: usize = 400;

fn random_opening<V: Variant>(rng: &mut fastrand::Rng) -> Option<Position<V>> {
    let mut position = if V::IS_STANDARD && rng.u32(..CHESS960_EVERY) == 0 {
        Position::from_fen(&chess960_fen(rng.u32(..960), rng.u32(..960))).ok()?
    } else {
        Position::start()
    };
    for _ in 0..RANDOM_PLIES + rng.u32(..2) {
        position = position.after(*rng.choice(position.legal_moves().iter())?);
    }
    (position.count_moves() > 0).then_some(position)
}

/// The result on which the last scores agree. `mover` made the last move.
///
/// A variant is played to its win, since the last moves are where it differs from chess.
fn adjudicated<V: Variant>(plies: &[Ply], mover: Side) -> Option<Option<Side>> {
    let for_mover =
        || plies.iter().rev().zip([1, -1].into_iter().cycle()).map(|(ply, sign)| sign * Value::from(ply.score));
    let lasts =
        |count: usize, holds: fn(Value) -> bool| for_mover().take(count).filter(|&score| holds(score)).count() == count;
    if V::IS_STANDARD && lasts(WIN_PLIES, |score| score >= WIN_LEAD) {
        Some(Some(mover))
    } else if V::IS_STANDARD && lasts(WIN_PLIES, |score| score <= -WIN_LEAD) {
        Some(Some(!mover))
    } else {
        let is_level = plies.len() >= EARLIEST_DRAW && lasts(DRAW_PLIES, |score| score.abs() <= DRAW_LEAD);
        (is_level || plies.len() >= LONGEST_GAME).then_some(None)
    }
}

/// The moves and the winner, or `None` if the opening is too one-sided.
fn play_out<V: Variant>(
    engine: &mut Engine<V>,
    opening: Position<V>,
    limits: &Limits,
) -> Option<(Vec<Ply>, Option<Side>)> {
    let (mut record, mut plies) = (Record::new(opening), Vec::new());
    loop {
        let (mover, best) = (record.position().turn(), engine.best_move(&record, limits, &Signals::start()));
        let score = best.score.to_value();
        if plies.is_empty() && score.abs() > LARGEST_OPENING_LEAD {
            return None;
        }
        plies.push(Ply { move_code: best.line[0].code(), score: score as i16 });
        record.play(best.line[0]);
        if let Some(winner) = record.outcome().map(|outcome| outcome.winner).or_else(|| adjudicated::<V>(&plies, mover))
        {
            return Some((plies, winner));
        }
    }
}

/// `None` if the evaluation finds every opening one-sided.
pub(super) fn play<V: Variant>(engine: &mut Engine<V>, soft_nodes: u64, seed: u64, number: u64) -> Option<GameData> {
    let mut rng = fastrand::Rng::with_seed(mix(mix(seed) ^ number));
    let limits = Limits { soft_nodes: Some(soft_nodes), ..Limits::nodes(soft_nodes.saturating_mul(8).max(2_000)) };
    engine.forget();
    (0..1_000).find_map(|_| {
        let opening = random_opening(&mut rng)?;
        let (plies, winner) = play_out(engine, opening, &limits)?;
        Some(GameData { seed, number, variant: V::ID.to_owned(), fen: opening.fen(), winner, plies })
    })
}
