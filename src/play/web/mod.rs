//! The board in the browser: one page, whose questions a loopback server or WebAssembly answers.

pub mod api;
#[cfg(feature = "cli")]
mod assets;
mod catalogue;
mod examples;
#[cfg(feature = "cli")]
mod http;
mod question;
mod record;
#[cfg(feature = "cli")]
pub mod server;
#[cfg(target_family = "wasm")]
mod wasm;
