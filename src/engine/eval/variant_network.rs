//! A variant's network, the file that holds it (see docs/learning.md), and its accumulators.

use super::features;
use super::scene::Scene;
use super::weights::Weights;
use crate::game::Side;
use crate::game::score::Value;
use crate::support::cpu::Cpu;
use crate::support::framing::{Format, FrameError};
use crate::support::nnue::Network;
use crate::support::nnue::kernels::{self, Block};

const FORMAT: Format = Format::new("a variant's network", b"ZEKA-VAR", 1);
/// The body starts with the lengths of its three parts.
const HEADER_BYTES: usize = 3 * 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantNetwork {
    /// The variant whose games it learnt from.
    pub id: String,
    /// The hand-written evaluation to which the network adds, if it does not judge alone.
    pub prior: Option<Weights>,
    pub network: Network,
}

impl VariantNetwork {
    /// The file of the variant's own network. Giveaway and suicide have that of antichess.
    pub(super) fn embedded(variant_id: &str) -> &'static [u8] {
        match variant_id {
            "3check" => include_bytes!("weights/3check.net"),
            "kingofthehill" => include_bytes!("weights/kingofthehill.net"),
            "racingkings" => include_bytes!("weights/racingkings.net"),
            "horde" => include_bytes!("weights/horde.net"),
            "atomic" => include_bytes!("weights/atomic.net"),
            "crazyhouse" => include_bytes!("weights/crazyhouse.net"),
            _ => include_bytes!("weights/antichess.net"),
        }
    }

    pub fn is_file(head: &[u8]) -> bool {
        head.starts_with(FORMAT.mark)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<VariantNetwork, FrameError> {
        let frame = FORMAT.open(bytes)?;
        let lengths = frame.header::<3>()?.map(u64::from);
        let body = frame.body(HEADER_BYTES as u64 + lengths.iter().sum::<u64>())?;
        let (id, rest) = body[HEADER_BYTES..].split_at(lengths[0] as usize);
        let (prior, network) = rest.split_at(lengths[1] as usize);
        let text = |bytes| str::from_utf8(bytes).map_err(|_| FrameError::Header);
        let prior = (!prior.is_empty()).then(|| text(prior)?.parse().map_err(|_| FrameError::Header)).transpose()?;
        let network = Network::from_bytes(network)?;
        features::Layout::of(network.shape().inputs).filter(|layout| !layout.has_motifs).ok_or(FrameError::Header)?;
        Ok(VariantNetwork { id: text(id)?.to_owned(), prior, network })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let prior = self.prior.as_ref().map_or_else(String::new, Weights::to_string);
        let parts = [self.id.as_bytes(), prior.as_bytes(), &self.network.to_bytes()];
        let lengths = parts.map(|part| (part.len() as u32).to_le_bytes());
        FORMAT.to_bytes(&[lengths.as_flattened(), &parts.concat()].concat())
    }

    /// Fails unless it suits the variant with this id.
    pub fn check_variant(&self, variant_id: &str) -> Result<(), String> {
        let is_antichess = |id: &str| ["antichess", "giveaway", "suicide"].contains(&id);
        if self.id == variant_id || (is_antichess(&self.id) && is_antichess(variant_id)) {
            return Ok(());
        }
        Err(format!("it is a network for {}, not for {variant_id}", self.id.escape_debug()))
    }
}

/// For each view, the scene that was judged last and its accumulator. The next one differs in a few inputs, whatever
/// the variant's moves do.
pub struct SceneAccumulators<'a> {
    pub(super) weights: &'a VariantNetwork,
    king_buckets: usize,
    scenes: Vec<Scene>,
    sums: Vec<Block>,
}

impl<'a> SceneAccumulators<'a> {
    pub(super) fn new(weights: &'a VariantNetwork) -> Self {
        let king_buckets = weights.network.shape().inputs / features::INPUTS;
        let views = 4 * king_buckets;
        let sums = weights.network.biases().repeat(views);
        SceneAccumulators { weights, king_buckets, scenes: vec![Scene::EMPTY; views], sums }
    }

    /// The network's part of the value for the side to move.
    #[inline(never)]
    pub(super) fn evaluate<C: Cpu>(&mut self, cpu: C, scene: &Scene) -> Value {
        cpu.run(
            #[inline(always)]
            || {
                let network = &self.weights.network;
                let ours = self.catch_up(scene, scene.turn);
                let theirs = self.catch_up(scene, !scene.turn);
                let sums = |view: usize| &self.sums[view * network.width()..][..network.width()];
                let bucket = features::bucket(scene.occupied(), network.shape().buckets);
                network.output(cpu, sums(ours), sums(theirs), bucket)
            },
        )
    }

    /// Returns the index of the side's view.
    #[inline(always)]
    fn catch_up(&mut self, scene: &Scene, side: Side) -> usize {
        let network = &self.weights.network;
        let view = scene.view(side, self.king_buckets);
        let last = std::mem::replace(&mut self.scenes[view.index()], *scene);
        let sums = &mut self.sums[view.index() * network.width()..][..network.width()];
        scene.for_each_input_beyond(
            &last,
            view,
            #[inline(always)]
            |input| kernels::add(sums, network.row(input)),
        );
        last.for_each_input_beyond(
            scene,
            view,
            #[inline(always)]
            |input| kernels::subtract(sums, network.row(input)),
        );
        view.index()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::nnue::Shape;

    #[test]
    fn a_file_reads_back_and_damage_is_refused() {
        let network = Network::new(Shape { inputs: features::INPUTS, hidden: 32, buckets: 1 }, -100..100);
        for prior in [None, Some(Weights::embedded("horde"))] {
            let whole = VariantNetwork { id: "horde".to_owned(), prior, network: network.clone() };
            let bytes = whole.to_bytes();
            assert_eq!(VariantNetwork::from_bytes(&bytes), Ok(whole));
            for at in (0..40).chain((40..bytes.len()).step_by(997)) {
                assert!(VariantNetwork::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
                let mut damaged = bytes.clone();
                damaged[at] ^= 0x40;
                assert!(VariantNetwork::from_bytes(&damaged).is_err(), "byte {at} changed");
            }
        }
    }
}
