//! Alpha-beta search for any game.
