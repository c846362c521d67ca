//! What is learned for a board game, and the file that holds it (see docs/learning.md).

use crate::game::score::Value;
use crate::search::eval_file;
use crate::support::framing::{Format, FrameError};
use crate::support::nnue::Network;

/// One logit in a table.
pub const TABLE_ONE: i32 = 1024;

const FORMAT: Format = Format::new("a board game's evaluation", b"ZEKA-BRD", 1);
/// The body starts with the swing and the lengths of its three parts.
const HEADER_BYTES: usize = 4 * 4;
const LARGEST_SWING: u32 = 2_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardWeights {
    /// The game.
    pub id: String,
    /// How far a short search may well move the evaluation. The pruning margins are multiples of it.
    pub swing: Value,
    /// Every entry at the first anchor, then at the next, and so on; or none.
    pub tables: Vec<i16>,
    pub network: Option<Network>,
}

impl BoardWeights {
    pub fn is_file(head: &[u8]) -> bool {
        head.starts_with(FORMAT.mark)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<BoardWeights, FrameError> {
        let frame = FORMAT.open(bytes)?;
        let [swing, id_bytes, entries, network_bytes] = frame.header()?;
        let lengths = [id_bytes.into(), 2 * u64::from(entries), network_bytes.into()];
        let body = frame.body(HEADER_BYTES as u64 + lengths.iter().sum::<u64>())?;
        let (id, rest) = body[HEADER_BYTES..].split_at(lengths[0] as usize);
        let (tables, network) = rest.split_at(lengths[1] as usize);
        if !(1..=LARGEST_SWING).contains(&swing) {
            return Err(FrameError::Header);
        }
        Ok(BoardWeights {
            id: String::from_utf8(id.to_vec()).map_err(|_| FrameError::Header)?,
            swing: swing as Value,
            tables: tables.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect(),
            network: (!network.is_empty()).then(|| Network::from_bytes(network)).transpose()?,
        })
    }

    pub fn from_file(path: &str) -> Result<BoardWeights, String> {
        Self::from_either_format(&eval_file::read(path)?)
    }

    pub fn from_either_format(bytes: &[u8]) -> Result<BoardWeights, String> {
        match Network::from_bytes(bytes) {
            Err(FrameError::Foreign(_)) => BoardWeights::from_bytes(bytes).map_err(|error| error.to_string()),
            bare => BoardWeights::of_bare_network(bare.map_err(|error| error.to_string())?),
        }
    }

    /// Version 1 of Reversi's and Alquerque's weights is a network alone, which only its inputs tell apart.
    fn of_bare_network(network: Network) -> Result<BoardWeights, String> {
        let id = match network.shape().inputs {
            576 => "reversi",
            225 => "alquerque",
            _ => return Err("it is a network, and not one for a board game".to_owned()),
        };
        Ok(BoardWeights { id: id.to_owned(), swing: 100, tables: Vec::new(), network: Some(network) })
    }

    /// Tells these from other weights.
    pub fn checksum(&self) -> u32 {
        let network = self.network.iter().flat_map(Network::weights);
        let numbers = self.tables.iter().copied().chain(network).chain([self.swing as i16]);
        crc32fast::hash(&numbers.flat_map(i16::to_le_bytes).collect::<Vec<_>>())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let network = self.network.as_ref().map_or_else(Vec::new, Network::to_bytes);
        let swing = self.swing.clamp(1, LARGEST_SWING as Value) as usize;
        let header = [swing, self.id.len(), self.tables.len(), network.len()];
        let mut body: Vec<u8> = header.into_iter().flat_map(|number| (number as u32).to_le_bytes()).collect();
        body.extend(self.id.bytes());
        body.extend(self.tables.iter().flat_map(|weight| weight.to_le_bytes()));
        body.extend(network);
        FORMAT.to_bytes(&body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::nnue::Shape;

    #[test]
    fn a_file_reads_back_and_any_damage_is_refused() {
        let network = Some(Network::new(Shape { inputs: 1, hidden: 32, buckets: 1 }, -60..69));
        let weights = BoardWeights { id: "trap".to_owned(), swing: 90, tables: vec![-3, 0, 700], network };
        let bytes = weights.to_bytes();
        assert_eq!(BoardWeights::from_bytes(&bytes), Ok(weights));
        for at in 0..bytes.len() {
            assert!(BoardWeights::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x40;
            assert!(BoardWeights::from_bytes(&damaged).is_err(), "byte {at} changed");
        }
    }
}
