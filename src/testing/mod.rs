//! Tools for engine authors: the client that drives other engines, matches, and the perft debugger.

pub mod client;
pub mod matches;
pub mod perft;
pub mod ratings;
pub mod suite;
