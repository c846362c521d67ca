//! A game's report as lines of text and as JSON.

use serde::Serialize;

use crate::catalogue::Family;
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::{Event, Fault, Item, Report};
use crate::records::read::GameResult;
use crate::support::text::quoted;

/// One game or position, with what the arbiter found.
pub struct Checked<'a> {
    pub file: &'a str,
    pub is_one_of_several: bool,
    pub item: Item,
    pub report: Report,
}

impl Checked<'_> {
    fn tag(&self, name: &str) -> Option<&str> {
        if let Item::Game(sheet) = &self.item { sheet.tag(name).filter(|value| *value != "?") } else { None }
    }

    /// `game 2 (Ali - Ece), line 14`, after the file's name if there are several.
    pub fn place(&self, line: u64, lang: Lang) -> String {
        let file = if self.is_one_of_several { format!("{}: ", self.file) } else { String::new() };
        let name = |tag| self.tag(tag).map(quoted).map_or("?".to_owned(), |name| name[1..name.len() - 1].to_owned());
        let has_names = self.tag("White").or(self.tag("Black")).is_some();
        let players = if has_names { format!(" ({} - {})", name("White"), name("Black")) } else { String::new() };
        match self.item {
            Item::Game(_) => file + &lang.fill(Text::GamePlace, &[&self.report.number, &players, &line]),
            Item::Position(..) => file + &lang.fill(Text::LinePlace, &[&line]),
        }
    }

    fn fault_line(&self, fault: &Fault, lang: Lang) -> String {
        let (place, reason) = (self.place(fault.line, lang), fault.say(lang));
        if !fault.text.is_empty() && fault.problem.stops_reading() {
            let mv = lang.fill(Text::MovePlace, &[&fault.at, &quoted(&fault.text), &fault.at.ply]);
            format!("{place}, {mv}: {reason}")
        } else if matches!(self.item, Item::Game(_)) {
            format!("{place}, {}: {reason}", lang.fill(Text::PlyPlace, &[&fault.at.ply]))
        } else {
            format!("{place}: {reason}")
        }
    }

    /// The warnings and the fault, each on a line that says where it is.
    pub fn objections(&self, lang: Lang) -> Vec<String> {
        let warnings = self.report.warnings.iter();
        let warnings = warnings.map(|w| lang.fill(Text::Warning, &[&self.place(w.line, lang), &w.say(lang)]));
        warnings.chain(self.report.fault.iter().map(|fault| self.fault_line(fault, lang))).collect()
    }

    /// All that `check` says of the game.
    pub fn lines(&self, lang: Lang) -> Vec<String> {
        let Report { standing, fault, .. } = &self.report;
        let mut lines = self.objections(lang);
        if fault.is_none() {
            lines.push(format!("{}: {}", self.place(self.report.line, lang), self.summary(lang)));
        }
        let penalty = fault.as_ref().and_then(|fault| fault.penalty);
        lines.extend(penalty.map(|penalty| format!("  {}", lang.phrase(Text::AtSchool, &[&penalty]))));
        lines.extend(standing.events.iter().map(|event| format!("  {}", event.say(lang))));
        lines
    }

    fn summary(&self, lang: Lang) -> String {
        let Report { plies, notation, standing, result, game, .. } = &self.report;
        let legal = match self.item {
            Item::Position(..) => Text::LegalPosition.say(lang),
            Item::Game(_) if *plies == 0 => Text::NoMoves.say(lang),
            Item::Game(_) if game.family == Family::Board => lang.fill(Text::AllLegal, &[plies]),
            Item::Game(_) => lang.fill(Text::AllLegalIn, &[plies, &notation.say(lang)]),
        };
        let state = match (standing.ruling, standing.claim) {
            (Some(ruling), _) => ruling.say(lang),
            (None, Some(claim)) => lang.phrase(Text::MayClaim, &[&claim]),
            (None, None) if *result == GameResult::Unfinished => Text::NotOver.say(lang),
            (None, None) => lang.fill(Text::StatedResult, &[&result.text()]),
        };
        format!("{legal}; {state}")
    }

    pub fn json(&self, lang: Lang) -> impl Serialize {
        let report = &self.report;
        let warnings =
            report.warnings.iter().map(|warning| WarningJson { line: warning.line, text: warning.say(lang) });
        GameJson {
            game: report.number,
            plies: report.plies,
            fen: report.fen.as_deref(),
            ending: report.standing.ending(),
            faults: report.fault.iter().map(|fault| FaultJson::of(fault, lang)).collect(),
            warnings: warnings.collect(),
            events: report.standing.events.iter().map(|event| EventJson::of(event, lang)).collect(),
            result: report.result.text(),
            ruling: report.standing.ruling.map(|ruling| GameResult::of_winner(ruling.winner).text()),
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
    fn of(fault: &Fault, lang: Lang) -> FaultJson<'_> {
        FaultJson {
            ply: fault.at.ply,
            r#move: &fault.text,
            reason: fault.say(lang),
            meant: &fault.meant,
            move_number: fault.at.number,
            side: if fault.at.side == Side::White { "white" } else { "black" },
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
