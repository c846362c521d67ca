//! FEN, X-FEN and Shredder-FEN, with the variants' dialects.

mod read;
mod rights;
mod write;

pub(super) use read::read;
pub(super) use write::write;
