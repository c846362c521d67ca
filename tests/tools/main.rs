//! The commands that work on files, run as their users run them: matches, perft, merging and training.

mod against;
mod books;
mod command_line;
mod counting;
mod faulty_rules;
mod forfeits;
mod limits;
mod playing;
mod puppet;
mod resuming;
mod settings;
mod sharding;
mod statistics;
mod support;
mod training;
mod writing;
