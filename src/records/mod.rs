//! Reading, writing and judging games. Nothing here opens a file, starts a thread or reads a clock.
//!
//! [`read`] and [`write`] know no game's rules, so they serve the board games too.

pub mod arbiter;
pub mod book;
pub mod notation;
pub mod opening;
pub mod read;
pub mod resolve;
pub mod rulings;
pub mod write;
