//! The tools for engine authors, run as their users run them: `zeka match`, `zeka perft` and `zeka merge`.

mod against;
mod books;
mod command_line;
mod counting;
mod faulty_rules;
mod forfeits;
mod playing;
mod puppet;
mod resuming;
mod sharding;
mod statistics;
mod support;
