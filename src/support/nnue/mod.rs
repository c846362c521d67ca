//! An NNUE: a small quantised network with incrementally updated inputs. It knows feature numbers, not pieces.
//!
//! Each player's active features add up to an accumulator. Both accumulators, the mover's first, go
//! through a squared clipped ReLU into one of several output buckets.

mod byte_rows;
pub mod kernels;
mod network;

pub use byte_rows::{BYTE_UNIT, ByteRows};
pub use network::{ACTIVATION_ONE, CENTIPAWNS_PER_LOGIT, Network, OUTPUT_ONE, Shape, WEIGHT_LIMIT};
