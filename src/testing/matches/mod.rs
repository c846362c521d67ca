//! Matches between engines: who plays whom, the referee, the record, and the statistics.

pub mod adjudication;
mod archive;
pub mod book;
pub mod config;
pub mod convention;
pub mod encounters;
mod game_record;
mod identity;
mod journal;
mod line_check;
mod pgn_file;
mod pgn_out;
mod player;
mod plot;
mod prepare;
pub mod ranking;
mod referee;
pub mod report;
mod runner;
pub mod schedule;
pub mod scores;
mod shuffle;
pub mod stats;
pub mod summary;
pub mod text;
pub mod time_control;

pub use game_record::GameRecord;
pub use journal::SavedMatch;
pub use pgn_out::{Annotation, PgnNotation, PgnStyle};
pub use prepare::Remark;
pub use runner::{EngineLog, Match, MatchEvent};
