//! The board in the browser: one page, whose questions a loopback server or WebAssembly answers.

pub mod api;
#[cfg(not(target_family = "wasm"))]
mod assets;
mod catalogue;
#[cfg(not(target_family = "wasm"))]
mod http;
mod record;
#[cfg(not(target_family = "wasm"))]
pub mod server;
#[cfg(target_family = "wasm")]
mod wasm;
