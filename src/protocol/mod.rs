//! UCI, UGI, Hub and NBoard, as the engine speaks them.
//!
//! The engine side is two threads. The listener reads and checks every line, so it is never deaf to `stop` or
//! `isready`. The job runner owns the engine and does the listener's jobs in order.

mod command;
mod genfens;
mod go;
pub mod hub;
mod job;
mod lines;
mod listener;
pub mod nboard;
mod options;
mod output;
mod position;
mod queue;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

pub use self::command::{Dialect, UciCommand};
use self::job::JobRunner;
use self::listener::Listener;
pub use self::options::EngineOptions;
use self::output::{SharedOutput, notice_line};
use self::queue::JobQueue;
use crate::catalogue::GameInfo;
use crate::game::settings::Notice;
use crate::support::system;

/// What the listener and the job runner share.
struct Connection {
    queue: JobQueue,
    output: SharedOutput<'static>,
}

impl Connection {
    fn send(&self, lines: &str) {
        if !self.output.send(lines) {
            self.queue.abandon();
        }
    }

    fn notify(&self, notice: &Notice) {
        self.send(&notice_line(notice));
    }
}

/// Speaks UCI or UGI until `quit`, the end of `input`, or the closing of `output`.
pub fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
    game: &'static GameInfo,
    dialect: Dialect,
) -> io::Result<()> {
    let connection = Arc::new(Connection { queue: JobQueue::default(), output: SharedOutput::new(Box::new(output)) });
    connection.send(concat!("zeka ", env!("CARGO_PKG_VERSION"), " by the zeka developers\n"));
    let listeners_connection = connection.clone();
    // It is never joined: when the output closes first, it may wait on its input for ever.
    thread::Builder::new()
        .spawn(move || Listener::run(&listeners_connection, input, EngineOptions::new(game), dialect))?;
    thread::scope(|scope| {
        system::spawn_searcher(scope, || JobRunner::run(&connection, EngineOptions::new(game)))?;
        Ok(())
    })
}
