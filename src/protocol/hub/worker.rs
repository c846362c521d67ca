//! The thread that owns the engine, so that the one that reads never has to wait.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use super::message::{done_line, error_line, info_line};
use super::{HubPosition, new_game};
use crate::catalogue::Driver;
use crate::game::limits::{Limits, Signals};
use crate::game::settings::{Notice, Settings};
use crate::protocol::output::SharedOutput;

const PONDER_POLL: Duration = Duration::from_millis(1);

pub(super) enum HubJob {
    Configure(Settings),
    Send(&'static str),
    Forget,
    Search(Result<HubPosition, String>, Limits, Arc<Signals>),
}

/// Does the jobs in order, until there can be no more.
pub(super) fn work(jobs: &Receiver<HubJob>, output: &SharedOutput<'_>) {
    let mut engine = new_game();
    for job in jobs {
        match job {
            HubJob::Configure(settings) => {
                for notice in engine.configure(&settings) {
                    if let Notice::Warning(reason) | Notice::Error(reason) = notice {
                        output.send(&error_line(&reason));
                    }
                }
            }
            HubJob::Send(line) => _ = output.send(line),
            HubJob::Forget => engine.forget(),
            HubJob::Search(position, limits, signals) => {
                let line = position.and_then(|position| search(&mut *engine, &position, &limits, &signals, output));
                output.send(&line.map_or_else(|reason| error_line(&reason) + "done\n", |line| done_line(&line)));
            }
        }
    }
}

fn search(
    engine: &mut dyn Driver,
    position: &HubPosition,
    limits: &Limits,
    signals: &Signals,
    output: &SharedOutput<'_>,
) -> Result<Vec<String>, String> {
    position.set_up(engine)?;
    if engine.legal().is_empty() {
        return Err(format!("the game is over in {}", engine.fen()));
    }
    let mut report = |report| {
        if !output.send(&info_line(&report)) {
            signals.stop();
        }
    };
    let line = engine.think(None, limits, signals, &mut report).line;
    // While pondering it is not our move, even if the search is over.
    while signals.on_clock().is_none() && !signals.is_stopped() {
        thread::sleep(PONDER_POLL);
    }
    Ok(line)
}
