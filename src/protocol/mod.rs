//! Text protocols: the engine side, and the client side that drives other engines.

pub mod client;
