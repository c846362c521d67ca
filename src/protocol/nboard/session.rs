//! NBoard's commands.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::ggf;
use crate::boards::search::{POINT, margin_in};
use crate::catalogue::{self, Driver};
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::score::{Bound, Score};
use crate::game::settings::{Notice, Settings};
use crate::protocol::lines::DroppedLine;
use crate::protocol::output::SharedOutput;
use crate::support::text::quoted;

const SQUARES: u32 = 64;
const USUAL_DEPTH: u32 = 12;
/// A position with up to this many more empty squares than the depth is solved, unless they are over twice the depth.
const SOLVING_LEAD: u32 = 6;

pub(super) struct NboardSession<'a, 'out> {
    output: &'a SharedOutput<'out>,
    settings: Settings,
    game: Box<dyn Driver>,
    /// Those that the game has had.
    moves: Vec<String>,
    /// Why the last game or move was refused. The position before it must not be taken for the GUI's.
    refusal: Option<String>,
    depth: u32,
}

/// A score as the mover's lead in discs.
fn discs(score: Score) -> f64 {
    let value = score.to_value();
    margin_in(value).map_or(f64::from(value) / f64::from(POINT), f64::from)
}

fn number(command: &str, text: &str) -> Result<u32, String> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("{command} needs a number from 1 up, not {}", quoted(text)))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

impl<'a, 'out> NboardSession<'a, 'out> {
    pub fn new(output: &'a SharedOutput<'out>, settings: Settings) -> Self {
        let game = catalogue::find("othello").expect("a registered game").driver();
        NboardSession { output, settings, game, moves: Vec::new(), refusal: None, depth: USUAL_DEPTH }
    }

    pub fn work(mut self, commands: &Receiver<(Result<String, DroppedLine>, Arc<Signals>)>) {
        for (line, signals) in commands {
            let outcome = match line {
                Ok(line) => self.execute(&line, &signals),
                Err(dropped) if dropped.start.starts_with("set game") => self.place(Err(dropped.reason)),
                Err(dropped) => Err(dropped.reason),
            };
            if let Err(reason) = outcome {
                self.show_error(&reason);
            }
        }
    }

    /// The protocol has no errors, but the GUI shows the status.
    fn show_error(&self, reason: &str) {
        self.output.send(&format!("status error: {}\n", reason.replace(['\n', '\r'], " ")));
    }

    /// The protocol asks that unknown commands be ignored.
    fn execute(&mut self, line: &str, signals: &Signals) -> Result<(), String> {
        let (command, rest) = first_word(line);
        match (command, first_word(rest)) {
            ("nboard", _) => _ = self.output.send(concat!("set myname zeka-", env!("CARGO_PKG_VERSION"), "\n")),
            ("ping", (ticket, _)) => _ = self.output.send(&format!("pong {ticket}\n")),
            ("learn", _) => _ = self.output.send("learned\n"),
            ("set", ("depth", depth)) => self.depth = number("set depth", depth)?.min(SQUARES),
            ("set", ("game", record)) => {
                let outcome = ggf::set_up(&mut *self.game, record).map(|moves| self.moves = moves);
                self.place(outcome)?;
            }
            ("move", (mv, _)) => {
                let outcome = self.check_position().and_then(|()| ggf::play(&mut *self.game, mv, &mut self.moves));
                self.place(outcome)?;
            }
            ("go", _) => self.go(signals)?,
            ("hint", (count, _)) => self.hint(number("hint", count)?, signals)?,
            ("analyze", _) => self.analyse(signals)?,
            _ => {}
        }
        Ok(())
    }

    fn place(&mut self, outcome: Result<(), String>) -> Result<(), String> {
        self.refusal = outcome.err();
        self.check_position()
    }

    fn check_position(&self) -> Result<(), String> {
        self.refusal.clone().map_or(Ok(()), Err)
    }

    fn empty_squares(&self) -> u32 {
        SQUARES - self.game.scene().men.len() as u32
    }

    /// Gives `show` each report that is a line's true score.
    fn search(
        &mut self,
        lines: u32,
        signals: &Signals,
        show: &dyn Fn(&Report<String>),
    ) -> Result<Best<String>, String> {
        self.check_position()?;
        if self.game.outcome().is_some() {
            return Err("the game is over".to_owned());
        }
        for notice in self.game.configure(&Settings { multi_pv: lines as usize, ..self.settings.clone() }) {
            if let Notice::Warning(reason) | Notice::Error(reason) = notice {
                self.show_error(&reason);
            }
        }
        let empties = self.empty_squares();
        let is_solved = empties <= self.depth + self.depth.min(SOLVING_LEAD);
        let output = self.output;
        let mut report = |report: Report<String>| {
            if report.bound == Bound::Exact {
                show(&report);
            }
            if !output.send(&format!("nodestats {} {:.3}\n", report.nodes, report.time.as_secs_f64())) {
                signals.stop();
            }
        };
        Ok(self.game.think(None, &Limits::depth(if is_solved { empties } else { self.depth }), signals, &mut report))
    }

    /// The GUI sends the move back if it is to be played.
    fn go(&mut self, signals: &Signals) -> Result<(), String> {
        self.output.send("status thinking\n");
        let best = self.search(1, signals, &|_| {})?;
        let seconds = signals.elapsed().as_secs_f64();
        self.output.send(&format!("=== {}/{:.2}/{seconds:.3}\n", ggf::move_text(&best.line[0]), discs(best.score)));
        Ok(())
    }

    fn hint(&mut self, lines: u32, signals: &Signals) -> Result<(), String> {
        let (output, empties) = (self.output, self.empty_squares());
        output.send("status thinking\n");
        self.search(lines, signals, &|report| {
            let line: Vec<String> = report.line.iter().map(|mv| ggf::move_text(mv)).collect();
            let depth = if report.depth >= empties { "100%".to_owned() } else { report.depth.to_string() };
            output.send(&format!("search {} {:.2} 0 {depth}\n", line.join("-"), discs(report.score)));
        })?;
        output.send("status\n");
        Ok(())
    }

    /// Scores every position of the game for Black, from the last, whose search helps those before it.
    fn analyse(&mut self, signals: &Signals) -> Result<(), String> {
        self.check_position()?;
        for made in (0..=self.moves.len()).rev() {
            let lead = match self.game.outcome() {
                Some(end) => f64::from(end.margin) * if end.winner == Some(!self.game.turn()) { -1.0 } else { 1.0 },
                None => discs(self.search(1, signals, &|_| {})?.score),
            };
            if !signals.is_stopped() {
                let lead = self.game.turn().pick(lead, -lead) + 0.0;
                self.output.send(&format!("analysis {made} {lead:.2}\n"));
            }
            self.game.undo();
        }
        for mv in &self.moves {
            self.game.play(mv).map_err(|error| error.to_string())?;
        }
        self.output.send("status\n");
        Ok(())
    }
}
