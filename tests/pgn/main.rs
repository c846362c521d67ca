//! The reader, the writer and the arbiter.

mod epd;
