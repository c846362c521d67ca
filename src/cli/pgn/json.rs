//! A game's report as JSON.

use serde::Serialize;

use super::findings::Checked;
use crate::game::Side;
use crate::game::messages::{Lang, Say};
use crate::records::arbiter::{Event, Fault};
use crate::records::read::GameResult;

impl Checked<'_> {
    pub fn json(&self, lang: Lang) -> impl Serialize {
        let report = &self.report;
        let warnings =
            report.warnings.iter().map(|warning| WarningJson { line: warning.line, text: warning.say(lang) });
        GameJson {
            game: report.number,
            plies: report.plies,
            fen: report.fen.as_deref(),
            ending: report.standing.ending(),
            faults: report
                .fault
                .iter()
                .map(|fault| FaultJson::of(fault, report.game.colour(fault.at.side), lang))
                .collect(),
            warnings: warnings.collect(),
            events: report.standing.events.iter().map(|event| EventJson::of(event, lang)).collect(),
            result: report.result.text(),
            ruling: report.standing.ruling().map(|ruling| GameResult::of_winner(ruling.winner).text()),
            notation: report.notation.code(),
            variant: report.game.id,
            white: self.tag("White"),
            black: self.tag("Black"),
            file: self.file,
            line: report.line,
        }
    }
}

#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    plies: usize,
    fen: Option<&'a str>,
    ending: Option<&'static str>,
    faults: Vec<FaultJson<'a>>,
    warnings: Vec<WarningJson>,
    events: Vec<EventJson<'a>>,
    result: &'static str,
    ruling: Option<&'static str>,
    notation: &'static str,
    variant: &'static str,
    white: Option<&'a str>,
    black: Option<&'a str>,
    file: &'a str,
    line: u64,
}

#[derive(Serialize)]
struct FaultJson<'a> {
    ply: usize,
    r#move: &'a str,
    reason: String,
    meant: &'a [String],
    move_number: u32,
    side: &'static str,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    penalty: Option<String>,
}

impl FaultJson<'_> {
    fn of(fault: &Fault, colour: Side, lang: Lang) -> FaultJson<'_> {
        FaultJson {
            ply: fault.at.ply,
            r#move: &fault.text,
            reason: fault.say(lang),
            meant: &fault.meant,
            move_number: fault.at.number,
            side: colour.pick("white", "black"),
            line: fault.line,
            penalty: fault.penalty.map(|penalty| penalty.say(lang)),
        }
    }
}

#[derive(Serialize)]
struct WarningJson {
    line: u64,
    text: String,
}

#[derive(Serialize)]
struct EventJson<'a> {
    event: &'static str,
    ply: usize,
    r#move: Option<&'a str>,
    played: bool,
    text: String,
}

impl EventJson<'_> {
    fn of(event: &Event, lang: Lang) -> EventJson<'_> {
        EventJson {
            event: event.reason.code(),
            ply: event.by.as_ref().map_or(0, |(at, _)| at.ply),
            r#move: event.by.as_ref().map(|(_, mv)| mv.as_str()),
            played: event.is_played,
            text: event.say(lang),
        }
    }
}
