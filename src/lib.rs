//! zeka: a chess engine, with perft tools and a match runner, which also plays other board games.
//!
//! [`chess`] and [`game`] are the library's stable interface, and all that is built with default features off.
//! The hidden modules serve the binary, the tests and the benchmarks, and may change in any release.

// A few of its items serve the engine alone.
#[cfg_attr(not(feature = "engine"), allow(dead_code, unused_imports))]
pub mod chess;
pub mod game;

#[doc(hidden)]
pub mod support;

#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod boards;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod catalogue;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod fairy;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod play;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod records;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod search;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod solve;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod learn;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod testing;
