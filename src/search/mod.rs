//! What the chess search and the board games' search share.

pub mod clock;
pub mod threads;
pub mod tt;
mod written;
