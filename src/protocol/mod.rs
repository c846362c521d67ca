//! UCI, UGI and Hub, as the engine speaks them.
//!
//! The engine side is two threads. The listener reads and checks every line, so it is never deaf to `stop` or
//! `isready`. The worker owns the engine and does the listener's jobs in order.

mod agenda;
mod board;
mod command;
mod genfens;
mod go;
pub mod hub;
mod job;
mod lines;
mod listener;
mod options;
mod speech;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

use self::agenda::Agenda;
pub use self::command::{Command, Dialect};
use self::job::Worker;
use self::listener::Listener;
use self::options::Options;
use self::speech::{Voice, notice_line};
use crate::catalogue::Entry;
use crate::game::settings::Notice;
use crate::support::system;

/// What the listener and the worker share.
struct Link {
    agenda: Agenda,
    voice: Voice,
}

impl Link {
    fn say(&self, lines: &str) {
        if !self.voice.say(lines) {
            self.agenda.abandon();
        }
    }

    fn tell(&self, notice: &Notice) {
        self.say(&notice_line(notice));
    }
}

/// Speaks UCI or UGI until `quit`, the end of `input`, or the closing of `output`.
pub fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
    game: &'static Entry,
    dialect: Dialect,
) -> io::Result<()> {
    let link = Arc::new(Link { agenda: Agenda::default(), voice: Voice::new(Box::new(output)) });
    link.say(concat!("zeka ", env!("CARGO_PKG_VERSION"), " by the zeka developers\n"));
    let listeners_link = link.clone();
    // It is never joined: when the output closes first, it may wait on its input for ever.
    thread::Builder::new().spawn(move || Listener::run(&listeners_link, input, Options::new(game), dialect))?;
    thread::scope(|scope| system::spawn_searcher(scope, || Worker::run(&link, Options::new(game))).map(drop))
}
