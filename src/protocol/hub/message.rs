//! The Hub protocol's lines, `command name=value name="two words" flag`, and what their values mean.

use std::str::FromStr;
use std::time::Duration;

use crate::boards::international_draughts::numbered::SQUARES;
use crate::game::limits::Limits;
use crate::game::report::Report;
use crate::game::score::{MATE, Score};
use crate::support::text::quoted;

/// Hub programs show a win in `n` plies as this many hundredths of a man, less `n`.
const WIN: i32 = 10_000;
/// They take any larger score for a win.
const LARGEST_ESTIMATE: i32 = 8_999;

/// What the `level` lines before a search add up to.
#[derive(Clone, Default)]
pub(super) struct Level {
    depth: Option<u32>,
    nodes: Option<u64>,
    move_time: Option<Duration>,
    moves: Option<u32>,
    /// In seconds. The increment comes before the move, so it may be below zero.
    time: Option<f64>,
    increment: Duration,
}

impl Level {
    pub fn limits(&self) -> Limits {
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            move_time: self.move_time,
            moves_to_go: self.moves,
            time_left: self.time.map(|time| (1000.0 * (time + self.increment.as_secs_f64())) as i64),
            increment: self.increment,
            ..Limits::default()
        }
    }
}

pub(super) struct Message<'a> {
    pub command: &'a str,
    /// A flag has an empty value.
    arguments: Vec<(&'a str, &'a str)>,
}

impl<'a> Message<'a> {
    /// A quote that is never closed ends with the line.
    pub fn parse(line: &'a str) -> Message<'a> {
        let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (command, mut rest) = word(line.trim());
        let mut arguments = Vec::new();
        while let text = rest.trim_start()
            && !text.is_empty()
        {
            let name_end = text.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(text.len());
            let (name, after) = text.split_at(name_end);
            let (value, after_value) = if let Some(inside) = after.strip_prefix("=\"") {
                inside.split_once('"').unwrap_or((inside, ""))
            } else if let Some(plain) = after.strip_prefix('=') {
                word(plain)
            } else {
                ("", after)
            };
            arguments.push((name, value));
            rest = after_value;
        }
        Message { command, arguments }
    }

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.arguments.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let parse = |text: &str| text.parse().map_err(|_| format!("{name} cannot be {}", quoted(text)));
        self.value(name).map(parse).transpose()
    }

    /// A time below zero, which a client may send once a flag has fallen, is no time.
    fn seconds(&self, name: &str) -> Result<Option<Duration>, String> {
        Ok(self.number::<f64>(name)?.map(|seconds| Duration::from_secs_f64(seconds.max(0.0).min(u32::MAX.into()))))
    }

    /// Adds what a `level` line says to `level`. A bad line changes nothing.
    pub fn add_to(&self, level: &Level) -> Result<Level, String> {
        let level = if self.value("infinite").is_some() { &Level::default() } else { level };
        Ok(Level {
            depth: self.number("depth")?.or(level.depth),
            nodes: self.number("nodes")?.or(level.nodes),
            move_time: self.seconds("move-time")?.or(level.move_time),
            moves: self.number("moves")?.or(level.moves),
            time: self.number("time")?.or(level.time),
            increment: self.seconds("inc")?.unwrap_or(level.increment),
        })
    }

    /// The moves of a `pos` line, without the leading zeros that some clients write.
    pub fn moves(&self) -> Vec<String> {
        let plain = |mv: &str| mv.split_inclusive(['-', 'x']).map(|square| square.trim_start_matches('0')).collect();
        self.value("moves").unwrap_or_default().split_whitespace().map(plain).collect()
    }
}

/// The FEN of a position that is written as the side to move and a letter for each square.
pub(super) fn fen_of(position: &str) -> Result<String, String> {
    let fault = |reason: String| format!("bad position {}: {reason}", quoted(position));
    let letters: Vec<char> = position.chars().collect();
    let [turn @ ('W' | 'B'), squares @ ..] = &letters[..] else {
        return Err(fault("it must begin with W or B".to_owned()));
    };
    if squares.len() != usize::from(SQUARES) {
        return Err(fault(format!("it must have {SQUARES} squares, not {}", squares.len())));
    }
    let mut white = Vec::new();
    let mut black = Vec::new();
    for (letter, square) in squares.iter().zip(1..) {
        match letter {
            'w' => white.push(format!("{square}")),
            'W' => white.push(format!("K{square}")),
            'b' => black.push(format!("{square}")),
            'B' => black.push(format!("K{square}")),
            'e' => {}
            _ => return Err(fault(format!("square {square} must be one of w b W B e"))),
        }
    }
    Ok(format!("{turn}:W{}:B{}", white.join(","), black.join(",")))
}

pub(super) fn info_line(report: &Report<String>) -> String {
    let hundredths = match report.score {
        Score::Centipawns(value) => value.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE),
        Score::Mate(_) => report.score.to_value().signum() * (WIN - MATE + report.score.to_value().abs()),
    };
    let Report { depth, nodes, .. } = *report;
    let score = f64::from(hundredths) / 100.0;
    let time = report.time.as_secs_f64();
    let speed = nodes as f64 / time.max(1e-3) / 1e6;
    let line = report.line.join(" ");
    format!("info depth={depth} score={score:.2} nodes={nodes} time={time:.3} nps={speed:.1} pv=\"{line}\"\n")
}

pub(super) fn done_line(best_line: &[String]) -> String {
    match best_line {
        [] => "done\n".to_owned(),
        [best] => format!("done move={best}\n"),
        [best, reply, ..] => format!("done move={best} ponder={reply}\n"),
    }
}

/// The protocol has no way to escape a double quote.
pub(super) fn error_line(reason: &str) -> String {
    format!("error message=\"{}\"\n", reason.replace('"', "'"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_plain_quoted_or_absent() {
        let message = Message::parse(" pos\tstart  a=1 b=\"x = y\" c= d=\"open end");
        assert_eq!(message.command, "pos");
        assert_eq!(message.arguments, [("start", ""), ("a", "1"), ("b", "x = y"), ("c", ""), ("d", "open end")]);
    }

    #[test]
    fn the_increment_comes_before_the_move() {
        let limits = Message::parse("level time=-0.5 inc=2").add_to(&Level::default()).unwrap().limits();
        assert_eq!((limits.time_left, limits.increment), (Some(1_500), Duration::from_secs(2)));
    }

    #[test]
    fn no_time_is_too_strange() {
        for time in ["NaN", "inf", "-inf", "1e300"] {
            let level =
                Message::parse(&format!("level time={time} inc={time} move-time={time}")).add_to(&Level::default());
            assert!(level.unwrap().limits().is_finite());
        }
    }
}
