//! zeka: a chess engine, with perft tools and a match runner, which also plays other board games.
//!
//! The documented modules are the library's stable interface. The hidden ones serve the binary,
//! the tests and the benchmarks, and may change in any release.

pub mod chess;
pub mod game;

#[doc(hidden)]
pub mod arbiter;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod arena;
#[doc(hidden)]
pub mod base;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod diagnose;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod nnue;
#[doc(hidden)]
pub mod pgn;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod protocol;
#[doc(hidden)]
pub mod registry;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod train;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod web;
