//! Plumbing that knows no game.

pub mod cpu;
#[cfg(feature = "engine")]
pub mod encoding;
#[cfg(feature = "engine")]
pub mod files;
#[cfg(feature = "engine")]
pub mod framing;
#[cfg(feature = "engine")]
pub mod grid;
pub mod instant;
pub mod list;
#[cfg(feature = "engine")]
pub mod nnue;
#[cfg(feature = "engine")]
pub mod plot;
pub mod system;
pub mod text;
pub mod zobrist;
