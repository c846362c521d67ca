//! The reader, the writer and the arbiter.

mod annotate;
mod commands;
mod endings;
mod epd;
mod faults;
mod forms;
mod fuzz;
mod plot;
mod primer;
mod random_games;
mod records;
mod refusals;
mod rulings;
mod support;
mod variants;
