//! The engine as clients meet it: the real program, on pipes.

mod bad_input;
mod clients;
mod options;
mod parser;
mod scores;
mod searching;
mod session;
mod signals;
