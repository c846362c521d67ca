//! Pieces that every game shares and that know none of them.

pub mod clock;
pub mod cpu;
pub mod files;
pub mod instant;
pub mod limits;
pub mod messages;
pub mod outcome;
pub mod report;
pub mod score;
pub mod settings;
pub mod shard;
pub mod side;
pub mod system;
pub mod table;
pub mod text;
mod written;
pub mod zobrist;
