//! The engine's lines of output, and the one channel through which its threads send them.

use std::fmt::Write as _;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::game::report::Report;
use crate::game::score::Bound;
use crate::game::settings::Notice;

/// The engine's output. Once a write fails the client is gone, and nothing more is written.
pub(super) struct SharedOutput<'a>(Mutex<Option<Box<dyn Write + Send + 'a>>>);

impl<'a> SharedOutput<'a> {
    pub fn new(output: Box<dyn Write + Send + 'a>) -> SharedOutput<'a> {
        SharedOutput(Mutex::new(Some(output)))
    }

    /// Writes whole lines in one piece. False if nobody listens any more.
    pub fn send(&self, lines: &str) -> bool {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(writer) = output.as_mut() else { return false };
        let is_sent = writer.write_all(lines.as_bytes()).is_ok() && writer.flush().is_ok();
        if !is_sent {
            *output = None;
        }
        is_sent
    }
}

pub(super) fn notice_line(notice: &Notice) -> String {
    let (kind, text) = match notice {
        Notice::Info(text) => ("", text),
        Notice::Warning(text) => ("warning: ", text),
        Notice::Error(text) => ("error: ", text),
    };
    format!("info string {kind}{}\n", text.replace(['\n', '\r'], " "))
}

pub(super) fn info_line(report: &Report<String>, shows_wdl: bool) -> String {
    let Report { depth, selective_depth, rank, score, nodes, time, hash_full, tablebase_hits, .. } = *report;
    if report.line.is_empty() {
        return format!("info depth 0 score {score}\n");
    }
    let mut line = format!("info depth {depth} seldepth {selective_depth} multipv {rank} score {score}");
    line += match report.bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact | Bound::None => "",
    };
    if shows_wdl && let Some([wins, draws, losses]) = report.wdl {
        let _ = write!(line, " wdl {wins} {draws} {losses}");
    }
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    let time = time.as_millis();
    let moves = report.line.join(" ");
    let _ = writeln!(
        line,
        " nodes {nodes} nps {speed} hashfull {hash_full} tbhits {tablebase_hits} time {time} pv {moves}"
    );
    line
}

pub(super) const HELP: &str = "\
info string zeka is an engine for a GUI to drive; 'zeka --help' lists its other uses. It understands:
info string   uci, ugi, isready, ucinewgame, setoption name NAME value VALUE, stop, ponderhit, quit
info string   position startpos|fen FEN [moves MOVE...]
info string   go [depth|nodes|mate|movetime|wtime|btime|winc|binc|movestogo N]... [infinite] [ponder] [searchmoves MOVE...]
info string   go perft DEPTH, d, eval, query p1turn|gameover|result, bench [DEPTH], genfens N seed S book None|FILE
";
