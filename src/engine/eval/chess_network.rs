//! A network of standard chess, laid out for the search.

use super::features::{self, Layout};
use super::motifs;
use crate::support::nnue::{ByteRows, Network};

#[derive(Debug, PartialEq)]
pub struct ChessNetwork {
    pub network: Network,
    pub(super) layout: Layout,
    /// Each evaluation reads some thirty of them, so their size decides its speed.
    pub(super) motif_rows: ByteRows,
}

impl ChessNetwork {
    pub fn new(network: Network) -> Result<ChessNetwork, String> {
        let inputs = network.shape().inputs;
        let Some(layout) = Layout::of(inputs) else {
            return Err(format!(
                "it has {inputs} inputs, and a chess network has 1, 2, 4 or 8 times {}, and perhaps {} more",
                features::INPUTS,
                motifs::INPUTS
            ));
        };
        let motif_rows = ByteRows::new(&network, layout.first_motif()..inputs);
        Ok(ChessNetwork { network, layout, motif_rows })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<ChessNetwork, String> {
        ChessNetwork::new(Network::from_bytes(bytes).map_err(|error| error.to_string())?)
    }
}
