//! Judging a position: by material, by hand-written terms, or by a network (NNUE).

mod accumulator;
mod book_draws;
mod chess_network;
mod endgame;
pub mod features;
mod handwritten;
mod kpk;
pub mod motifs;
pub mod scene;
mod terms;
mod variant_network;
mod variant_terms;
mod weights;

use std::sync::{Arc, LazyLock};

use self::accumulator::Accumulators;
pub use self::chess_network::ChessNetwork;
pub(super) use self::endgame::{is_book_ending, is_mating_progress};
pub use self::handwritten::{FULL_PHASE, base_value, phase, tally};
use self::scene::Scene;
pub use self::terms::{TERM_COUNT, TermSink};
use self::variant_network::SceneAccumulators;
pub use self::variant_network::VariantNetwork;
pub use self::weights::Weights;
use crate::chess::variants::{self, Giveaway, Standard};
use crate::chess::{Board, Move, Position, Role, Variant};
use crate::game::score::Value;
use crate::game::settings::Evaluation;
use crate::game::{Game, Side};
use crate::search::eval_file;
use crate::support::cpu::{Cpu, Portable};

/// Keeps every evaluation well clear of the proved values.
const LIMIT: Value = 15_000;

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

/// A way to judge positions, with its weights.
#[derive(Clone, Debug, PartialEq)]
pub enum Evaluator {
    Material,
    Handwritten(Arc<Weights>),
    /// For standard chess.
    Network(Arc<ChessNetwork>),
    VariantNetwork(Arc<VariantNetwork>),
}

impl Evaluator {
    /// The variant's own evaluator of this kind.
    pub fn embedded<V: Variant>(kind: Evaluation) -> Evaluator {
        Self::embedded_for(V::ID, kind)
    }

    pub(super) fn embedded_for(variant_id: &str, kind: Evaluation) -> Evaluator {
        static NETWORK: LazyLock<Arc<ChessNetwork>> = LazyLock::new(|| {
            Arc::new(ChessNetwork::from_bytes(EMBEDDED_NETWORK).expect("`make` checks the network that it embeds"))
        });
        match kind {
            Evaluation::Material => Evaluator::Material,
            Evaluation::Best if variant_id == Standard::ID => Evaluator::Network(NETWORK.clone()),
            Evaluation::Best => {
                let network = VariantNetwork::from_bytes(VariantNetwork::embedded(variant_id));
                Evaluator::VariantNetwork(Arc::new(network.expect("the embedded files are whole")))
            }
            Evaluation::Handwritten => Evaluator::Handwritten(Arc::new(Weights::embedded(variant_id))),
        }
    }

    /// Like [`Evaluator::embedded`], with the network or the weights in the file at `path`. It fails if they do not apply.
    pub fn load<V: Variant>(kind: Evaluation, path: &str) -> Result<Evaluator, String> {
        Self::load_for(V::ID, kind, path)
    }

    pub fn load_for(variant_id: &str, kind: Evaluation, path: &str) -> Result<Evaluator, String> {
        if path.is_empty() {
            return Ok(Self::embedded_for(variant_id, kind));
        }
        let loaded = Self::from_file(path)?;
        loaded.check_use(variant_id, kind, path)?;
        Ok(loaded)
    }

    /// Fails unless this, which was read from `path`, can serve as the evaluation of that kind in that game.
    pub fn check_use(&self, game_id: &str, kind: Evaluation, path: &str) -> Result<(), String> {
        let outcome = match self {
            _ if !variants::has_id(game_id) => Err(format!("it is for chess or a variant, not for {game_id}")),
            _ if kind == Evaluation::Material => Err("Evaluation is material".to_owned()),
            Evaluator::Handwritten(weights) => weights.check_variant(game_id),
            Evaluator::Network(_) if game_id != Standard::ID => {
                Err(format!("it is a network for chess, not for {game_id}"))
            }
            _ if kind == Evaluation::Handwritten => Err("it is a network, and Evaluation is handwritten".to_owned()),
            Evaluator::VariantNetwork(network) => network.check_variant(game_id),
            _ => Ok(()),
        };
        outcome.map_err(|reason| eval_file::refusal(path, &reason))
    }

    /// Tells this from evaluators with other weights.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        match self {
            Evaluator::Material => {}
            Evaluator::Handwritten(weights) => hasher.update(weights.to_string().as_bytes()),
            Evaluator::Network(own) => own.network.weights().for_each(|weight| hasher.update(&weight.to_le_bytes())),
            Evaluator::VariantNetwork(own) => {
                own.network.weights().for_each(|weight| hasher.update(&weight.to_le_bytes()));
                own.prior.iter().for_each(|weights| hasher.update(weights.to_string().as_bytes()));
            }
        }
        hasher.finalize()
    }

    /// The network or the weights in the file at `path`.
    pub fn from_file(path: &str) -> Result<Evaluator, String> {
        let evaluator = eval_file::read(path).and_then(|bytes| Self::from_bytes(&bytes));
        evaluator.map_err(|reason| eval_file::refusal(path, &reason))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Evaluator, String> {
        match str::from_utf8(bytes) {
            Ok(text) if Weights::is_weights_file(text) => Ok(Evaluator::Handwritten(Arc::new(text.parse()?))),
            _ if VariantNetwork::is_file(bytes) => {
                let network = VariantNetwork::from_bytes(bytes).map_err(|error| error.to_string())?;
                Ok(Evaluator::VariantNetwork(Arc::new(network)))
            }
            _ => Ok(Evaluator::Network(Arc::new(ChessNetwork::from_bytes(bytes)?))),
        }
    }

    /// The value for the side to move, computed from nothing. It serves every caller outside a search.
    #[inline(never)]
    pub fn evaluate<V: Variant>(&self, position: &Position<V>) -> Value {
        let mut tracker = Tracker::new(self);
        tracker.make_room(0);
        if V::FORCED_CAPTURE {
            // Antichess and suicide share giveaway's code, as they do in the search.
            tracker.evaluate(Portable, &position.with_variant(Giveaway::default()), 0)
        } else {
            tracker.evaluate(Portable, position, 0)
        }
    }

    pub(super) fn describe<V: Variant>(&self, position: &Position<V>) -> String {
        let white = material_with_pocket(position, Side::White);
        let black = material_with_pocket(position, Side::Black);
        self.description(white, black, self.evaluate(position) * position.turn().pick(1, -1))
    }

    fn description(&self, white: Value, black: Value, value_for_white: Value) -> String {
        let pawns = f64::from(value_for_white) / 100.0;
        let name = match self {
            Evaluator::Material => "material",
            Evaluator::Handwritten(_) => "handwritten",
            Evaluator::Network(_) | Evaluator::VariantNetwork(_) => "network",
        };
        format!(
            "Material: White {white}, Black {black}, balance {:+} (in pawns: Q9 R5 B3 N3 P1)\nStatic score: {pawns:+.2} for White ({name})\n",
            white - black
        )
    }
}

/// An evaluator at work along one thread's line of search: for NNUE, with its stack of accumulators.
pub enum Tracker<'a> {
    Material,
    Handwritten(&'a Weights),
    Network(Box<Accumulators<'a>>),
    VariantNetwork(SceneAccumulators<'a>),
}

impl<'a> Tracker<'a> {
    pub fn new(evaluator: &'a Evaluator) -> Tracker<'a> {
        match evaluator {
            Evaluator::Material => Tracker::Material,
            Evaluator::Handwritten(weights) => Tracker::Handwritten(weights),
            Evaluator::Network(network) => Tracker::Network(Box::new(Accumulators::new(network))),
            Evaluator::VariantNetwork(network) => Tracker::VariantNetwork(SceneAccumulators::new(network)),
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
            Tracker::VariantNetwork(accumulators) if !V::IS_STANDARD => {
                let prior = match &accumulators.weights.prior {
                    Some(weights) => handwritten::evaluate(cpu, position, weights),
                    None => 0,
                };
                prior + accumulators.evaluate(cpu, &Scene::of(position))
            }
            Tracker::Handwritten(weights) => handwritten::evaluate(cpu, position, weights),
            _ => return (base_value(position) * position.turn().pick(1, -1)).clamp(-LIMIT, LIMIT),
        };
        let refined = if V::IS_STANDARD { endgame::refine(position, value) } else { value };
        refined.clamp(-LIMIT, LIMIT)
    }
}
