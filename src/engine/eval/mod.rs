//! Judging a position: by material, by hand-written terms, or by a network.

mod endgame;
pub mod features;
mod handwritten;
mod incremental;
mod terms;
mod variant_terms;
mod weights;

use std::io::Read;
use std::sync::Arc;

use once_cell::sync::Lazy;

pub(super) use self::endgame::is_mating_progress;
pub use self::handwritten::{FULL_PHASE, base_value, phase, tally};
use self::incremental::Accumulators;
pub use self::terms::{TERM_COUNT, Tally};
pub use self::weights::Weights;
use crate::chess::{Board, Move, Position, Role, Variant};
use crate::game::score::Value;
use crate::game::settings::Evaluation;
use crate::game::{Game, Side};
use crate::support::cpu::{Cpu, Portable, with_best_cpu};
use crate::support::nnue::Network;
use crate::support::text::quoted;

/// Keeps every evaluation well clear of the proved values.
const LIMIT: Value = 15_000;
const LARGEST_FILE: u64 = 64 << 20;

#[cfg(not(feature = "evalfile"))]
const EMBEDDED_NETWORK: &[u8] = include_bytes!("weights/chess.net");
#[cfg(feature = "evalfile")]
const EMBEDDED_NETWORK: &[u8] = include_bytes!(env!("ZEKA_EVALFILE"));

/// Q9 R5 B3 N3 P1.
#[inline(always)]
fn in_pawns(count: impl Fn(Role) -> Value) -> Value {
    count(Role::Pawn) + 3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
}

/// A side's men in pawns.
#[inline(always)]
pub fn material(board: &Board, side: Side) -> Value {
    in_pawns(|role| board.pieces(side, role).len() as Value)
}

#[inline(always)]
fn material_with_pocket<V: Variant>(position: &Position<V>, side: Side) -> Value {
    material(position.board(), side) + in_pawns(|role| position.variant().in_pocket(side, role).into())
}

#[derive(Clone)]
pub enum Evaluator {
    Material,
    Handwritten(Arc<Weights>),
    Network(Arc<Network>),
}

impl Evaluator {
    /// The variant's own evaluator of this kind. Only standard chess has a network.
    pub fn embedded<V: Variant>(kind: Evaluation) -> Evaluator {
        static NETWORK: Lazy<Arc<Network>> =
            Lazy::new(|| Arc::new(read_network(EMBEDDED_NETWORK).expect("`make` checks the network that it embeds")));
        match kind {
            Evaluation::Material => Evaluator::Material,
            Evaluation::Best if V::IS_STANDARD => Evaluator::Network(NETWORK.clone()),
            _ => Evaluator::Handwritten(Arc::new(Weights::embedded(V::ID))),
        }
    }

    /// Like [`Evaluator::embedded`], with the network or the weights in the file at `path` where they apply.
    pub fn load<V: Variant>(kind: Evaluation, path: &str) -> Result<Evaluator, String> {
        if path.is_empty() {
            return Ok(Self::embedded::<V>(kind));
        }
        let loaded = Self::from_file(path)?;
        let applies = match &loaded {
            Evaluator::Network(_) => kind == Evaluation::Best && V::IS_STANDARD,
            _ => kind != Evaluation::Material,
        };
        Ok(if applies { loaded } else { Self::embedded::<V>(kind) })
    }

    /// The network or the weights in the file at `path`.
    pub fn from_file(path: &str) -> Result<Evaluator, String> {
        read_file(path).map_err(|reason| format!("EvalFile {} is refused: {reason}", quoted(path)))
    }

    /// The value for the side to move, computed from nothing.
    pub fn evaluate<V: Variant>(&self, position: &Position<V>) -> Value {
        let mut tracker = Tracker::new(self);
        tracker.make_room(0);
        tracker.evaluate(Portable, position, 0)
    }

    pub(super) fn describe<V: Variant>(&self, position: &Position<V>) -> String {
        let [white, black] = Side::BOTH.map(|side| material_with_pocket(position, side));
        let pawns = f64::from(self.evaluate(position) * position.turn().pick(1, -1)) / 100.0;
        let name = match self {
            Evaluator::Material => "material",
            Evaluator::Handwritten(_) => "handwritten",
            Evaluator::Network(_) => "network",
        };
        format!(
            "Material: White {white}, Black {black}, balance {:+} (in pawns: Q9 R5 B3 N3 P1)\nStatic score: {pawns:+.2} for White ({name})\n",
            white - black
        )
    }
}

fn read_file(path: &str) -> Result<Evaluator, String> {
    let mut bytes = Vec::new();
    // Opening a pipe would wait for its writer.
    if !std::fs::metadata(path).map_err(|error| error.to_string())?.is_file() {
        return Err("it is not a file".to_owned());
    }
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    match std::str::from_utf8(&bytes) {
        Ok(text) if Weights::is_weights_file(text) => Ok(Evaluator::Handwritten(Arc::new(text.parse()?))),
        _ => Ok(Evaluator::Network(Arc::new(read_network(&bytes)?))),
    }
}

fn read_network(bytes: &[u8]) -> Result<Network, String> {
    let network = Network::from_bytes(bytes).map_err(|error| error.to_string())?;
    match network.shape().inputs {
        features::INPUTS => Ok(network),
        inputs => Err(format!("it has {inputs} inputs, and a chess network has {}", features::INPUTS)),
    }
}

/// An evaluator at work along one thread's line of search.
pub enum Tracker<'a> {
    Material,
    Handwritten(&'a Weights),
    Network(Accumulators<'a>),
}

impl<'a> Tracker<'a> {
    pub fn new(evaluator: &'a Evaluator) -> Tracker<'a> {
        match evaluator {
            Evaluator::Material => Tracker::Material,
            Evaluator::Handwritten(weights) => Tracker::Handwritten(weights),
            Evaluator::Network(network) => Tracker::Network(Accumulators::new(network)),
        }
    }

    /// Prepares for positions up to `ply`.
    pub fn make_room(&mut self, ply: usize) {
        if let Tracker::Network(accumulators) = self {
            accumulators.make_room(ply);
        }
    }

    /// Notes that `mv`, or a null move for none, leads from `position` at `ply` to the next.
    #[inline(always)]
    pub fn note_move<V: Variant>(&mut self, position: &Position<V>, mv: Move, ply: usize) {
        if V::IS_STANDARD
            && let Tracker::Network(accumulators) = self
        {
            accumulators.note_move(position, mv, ply);
        }
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn evaluate<V: Variant, C: Cpu>(&mut self, cpu: C, position: &Position<V>, ply: usize) -> Value {
        let value = match self {
            Tracker::Network(accumulators) if V::IS_STANDARD => accumulators.evaluate(cpu, position, ply),
            Tracker::Handwritten(weights) if V::IS_STANDARD => handwritten::evaluate(cpu, position, weights),
            Tracker::Handwritten(weights) => with_best_cpu!(cpu => handwritten::evaluate(cpu, position, weights)),
            _ => return (base_value(position) * position.turn().pick(1, -1)).clamp(-LIMIT, LIMIT),
        };
        (if V::IS_STANDARD { endgame::refine(position, value) } else { value }).clamp(-LIMIT, LIMIT)
    }
}
