//! The board games: each one's rules and strategy. `docs/adding-a-game.md` says how to write another.

pub mod conquer;
pub mod corners;
pub mod draughts;
pub mod fanorona;
pub mod five_path;
pub mod four_stones;
pub mod hexxagon;
pub mod kit;
pub mod ko_no;
pub mod mangala;
pub mod morris;
pub mod petteia;
pub mod reversi;
pub mod search;
mod solving;
pub mod surakarta;
pub mod three_mens_morris;
pub mod trap;
pub mod victorious;
