//! FENs, as Fairy-Stockfish writes them.

mod read;
mod rights;
mod write;
