//! Reading, checking and writing games.
//!
//! [`read`] and [`write`] know no game's rules, so they serve the board games too.

pub mod read;
pub mod write;
