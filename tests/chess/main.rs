//! The rules of chess and its variants.

mod against_shakmaty;
mod fen;
mod moves;
mod suites;
