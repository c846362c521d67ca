//! A position with the limits of a search, and how UCI and UGI ask for it.

use std::fmt::Write;
use std::time::Duration;

use super::ClientDialect;
use crate::catalogue::{GameInfo, Spelling};
use crate::game::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClockReading {
    pub left: Duration,
    pub increment: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchLimits {
    pub clocks: Option<[ClockReading; 2]>,
    pub moves_to_go: Option<u32>,
    pub move_time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    pub game: &'static GameInfo,
    /// `None` for the start position.
    pub fen: Option<&'a str>,
    pub moves: &'a [Spelling],
    pub mover: Side,
    pub limits: SearchLimits,
}

/// The `position` command, with its newline. `fen` is `None` for the start position.
pub fn position_command(fen: Option<&str>, moves: &mut dyn Iterator<Item = &str>) -> String {
    let mut command = match fen {
        Some(fen) => format!("position fen {fen}"),
        None => "position startpos".to_owned(),
    };
    for (index, mv) in moves.enumerate() {
        command.push_str(if index == 0 { " moves " } else { " " });
        command.push_str(mv);
    }
    command + "\n"
}

impl SearchLimits {
    /// The words after `go`, each behind a space.
    pub fn go_words(&self, dialect: ClientDialect) -> String {
        let mut words = String::new();
        let mut add = |prefix: &str, name: &str, value: Option<u128>| {
            // Some engines take 0 for no limit.
            if let Some(value) = value {
                let _ = write!(words, " {prefix}{name} {}", value.max(1));
            }
        };
        let prefixes = if dialect == ClientDialect::Ugi { ["p1", "p2"] } else { ["w", "b"] };
        let sides = || prefixes.into_iter().zip(self.clocks.into_iter().flatten());
        for (prefix, clock) in sides() {
            add(prefix, "time", Some(clock.left.as_millis()));
        }
        for (prefix, clock) in sides() {
            add(prefix, "inc", Some(clock.increment.as_millis()).filter(|&milliseconds| milliseconds > 0));
        }
        add("", "movestogo", self.moves_to_go.map(u128::from));
        add("", "movetime", self.move_time.map(|time| time.as_millis()));
        add("", "depth", self.depth.map(u128::from));
        add("", "nodes", self.nodes.map(u128::from));
        words
    }
}

impl SearchRequest<'_> {
    pub(super) fn uci_commands(&self, dialect: ClientDialect, is_pondering: bool) -> String {
        let position = position_command(self.fen, &mut self.moves.iter().map(|mv| mv.text.as_str()));
        format!("{position}go{}{}\n", if is_pondering { " ponder" } else { "" }, self.limits.go_words(dialect))
    }
}
