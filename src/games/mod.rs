//! The board games.
