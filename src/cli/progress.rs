//! What goes to standard error: progress bars and notes.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// A bar with the time left, drawn only on a terminal.
pub fn bar(length: u64) -> ProgressBar {
    styled(length, "{bar:30} {percent:>3}% {elapsed} gone, {eta} left {wide_msg}")
}

/// For work that comes in bursts, where the latest pace says little: the message gives the time left.
pub fn bar_without_estimate(length: u64) -> ProgressBar {
    styled(length, "{bar:30} {percent:>3}% {elapsed} gone, {wide_msg}")
}

fn styled(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Writes a line to standard error. Unlike `eprintln!` it survives a closed pipe.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
