//! Reading, checking and writing chess games.
