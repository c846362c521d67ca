//! What the engine makes of a position.

use std::time::Duration;

use serde::Serialize;

use super::LiveGame;
use crate::boards::search::{COUNT_WIN, MARGIN_UNIT};
use crate::game::Side;
use crate::game::chance::Scale;
use crate::game::limits::{Limits, Signals};
use crate::game::messages::{Lang, Text};
use crate::game::report::Report;
use crate::game::score::{Bound, Score};
use crate::game::settings::Settings;
use crate::records::notation::Notation;

const LINES: usize = 3;
const PLIES_SHOWN: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AnalysisLine {
    #[serde(rename = "move")]
    first: String,
    /// For the side that moves first in the game. A board game has no pawns to count in, so there it is a chance.
    score: String,
    /// That side's share of an evaluation bar.
    share: f64,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EngineAnalysis {
    depth: u32,
    lines: Vec<AnalysisLine>,
}

impl LiveGame {
    pub fn analyse(&mut self, time: Duration, notation: Notation, lang: Lang, signals: &Signals) -> EngineAnalysis {
        self.driver.configure(&Settings { multi_pv: LINES, ..Settings::default() });
        let mut rounds: Vec<Vec<Report<String>>> = Vec::new();
        self.driver.think(None, &Limits::move_time(time), signals, &mut |report| match rounds.last_mut() {
            _ if report.line.is_empty() || matches!(report.bound, Bound::Lower | Bound::Upper) => {}
            Some(round) if report.rank > 1 => round.push(report),
            _ => rounds.push(vec![report]),
        });
        // The last round may have been cut short.
        let reports = rounds.into_iter().max_by_key(Vec::len).unwrap_or_default();
        let lines = reports.iter().map(|report| self.line(report, notation, lang)).collect();
        EngineAnalysis { depth: reports.first().map_or(0, |report| report.depth), lines }
    }

    fn line(&mut self, report: &Report<String>, notation: Notation, lang: Lang) -> AnalysisLine {
        let sign = self.turn().pick(1, -1);
        let share = Scale::BAR.chance(f64::from(sign * report.score.to_value()));
        let score = match report.score {
            Score::Mate(moves) => format!("#{:+}", sign * moves),
            Score::Centipawns(value) if !self.view.is_chess && value.abs() >= COUNT_WIN => {
                format!("{:+}", sign * value.signum() * (value.abs() - COUNT_WIN) / MARGIN_UNIT)
            }
            Score::Centipawns(_) if !self.view.is_chess => {
                lang.fill(Text::Percent, &[&(100.0 * share).round().clamp(1.0, 99.0)])
            }
            Score::Centipawns(0) => "0.00".to_owned(),
            Score::Centipawns(value) => format!("{:+.2}", f64::from(sign * value) / 100.0),
        };
        let text = self.line_text(&report.line, notation, lang);
        AnalysisLine { first: report.line[0].clone(), score, share, text }
    }

    /// The first few of `moves`, as a person reads them. The game ends as it began.
    fn line_text(&mut self, moves: &[String], notation: Notation, lang: Lang) -> String {
        let played = self.plies().len();
        let termination = self.termination;
        for text in moves.iter().take(PLIES_SHOWN) {
            if self.play(text).is_err() {
                break;
            }
        }
        let mut words = Vec::new();
        for ply in &self.plies()[played..] {
            let text = self.written(&ply.spelling, notation, lang);
            words.push(match ply.side {
                _ if !self.view.is_chess => text,
                Side::White => format!("{}. {text}", ply.number),
                Side::Black if words.is_empty() => format!("{}... {text}", ply.number),
                Side::Black => text,
            });
        }
        self.go_back_to(played);
        self.termination = termination;
        words.join(" ")
    }
}
