//! The commands that work on files, run as their users run them: matches, suites, ratings, perft, merging and training.

mod against;
mod books;
mod command_line;
mod conventions;
mod counting;
mod engines;
mod fairy;
mod fairy_play;
mod faulty_rules;
mod forfeits;
mod limits;
mod playing;
mod puppet;
mod ratings;
mod resuming;
mod settings;
mod sharding;
mod statistics;
mod suites;
mod support;
mod training;
mod writing;
