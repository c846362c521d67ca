//! The ways to prove a value without a table of it. All of them end in the tables that exist.

pub mod alphabeta;
pub mod dfpn;
pub mod distance;
pub mod fortress;
pub mod graph;
