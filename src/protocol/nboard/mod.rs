//! The NBoard protocol, version 2, by which the GUI of that name drives an engine for Othello.

mod ggf;
mod session;

use std::io::{self, BufRead, Write};
use std::sync::{Arc, mpsc};
use std::thread;

use super::lines::next_line;
use super::output::SharedOutput;
use crate::game::limits::Signals;
use crate::game::settings::Settings;
use crate::support::system::spawn_searcher;
use session::NboardSession;

/// Speaks NBoard until `quit` or the end of input. One thread does the commands in order, while this one reads on.
pub fn serve(mut input: impl BufRead, output: impl Write + Send, settings: Settings) -> io::Result<()> {
    let output = &SharedOutput::new(Box::new(output));
    thread::scope(|scope| {
        let (commands, inbox) = mpsc::channel();
        spawn_searcher(scope, move || NboardSession::new(output, settings).work(&inbox))?;
        let mut unfinished: Vec<Arc<Signals>> = Vec::new();
        while let Some(line) = next_line(&mut input) {
            let word = line.as_ref().ok().and_then(|line| line.split_whitespace().next());
            unfinished.retain(|signals| Arc::strong_count(signals) > 1);
            if matches!(word, Some("ping" | "quit")) {
                unfinished.iter().for_each(|signals| signals.stop());
            }
            let signals = unfinished.push_mut(Arc::new(Signals::start())).clone();
            if word == Some("quit") || commands.send((line, signals)).is_err() {
                break;
            }
        }
        Ok(())
    })
}
