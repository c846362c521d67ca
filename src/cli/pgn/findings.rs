//! A game's report as lines of text.

use crate::catalogue::Family;
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::{CheckReport, Fault, FileItem};
use crate::records::pdn;
use crate::records::read::GameResult;
use crate::support::text::quoted;

/// One game or position, with what the arbiter found.
pub struct Checked<'a> {
    pub file: &'a str,
    pub is_one_of_several: bool,
    pub item: FileItem,
    pub report: CheckReport,
}

impl Checked<'_> {
    /// A tag's value, if it is known.
    pub fn tag(&self, name: &str) -> Option<&str> {
        if let FileItem::Game(sheet) = &self.item { sheet.tag(name).filter(|value| *value != "?") } else { None }
    }

    /// `game 2 (Ali - Ece), line 14`, after the file's name if there are several.
    pub fn place(&self, line: u64, lang: Lang) -> String {
        let file = if self.is_one_of_several { format!("{}: ", self.file) } else { String::new() };
        let name = |tag| self.tag(tag).map(quoted).map_or("?".to_owned(), |name| name[1..name.len() - 1].to_owned());
        let has_names = self.tag("White").or(self.tag("Black")).is_some();
        let [first, second] = Side::BOTH.map(|side| name(self.report.game.colour(side).pick("White", "Black")));
        let players = if has_names { format!(" ({first} - {second})") } else { String::new() };
        match self.item {
            FileItem::Game(_) => file + &lang.fill(Text::GamePlace, &[&self.report.number, &players, &line]),
            FileItem::Position(..) => file + &lang.fill(Text::LinePlace, &[&line]),
        }
    }

    fn fault_line(&self, fault: &Fault, lang: Lang) -> String {
        let place = self.place(fault.line, lang);
        let reason = fault.say(lang);
        if !fault.text.is_empty() && fault.problem.stops_reading() {
            let mv = lang.fill(Text::MovePlace, &[&fault.at, &quoted(&fault.text), &fault.at.ply]);
            format!("{place}, {mv}: {reason}")
        } else if matches!(self.item, FileItem::Game(_)) {
            format!("{place}, {}: {reason}", lang.fill(Text::PlyPlace, &[&fault.at.ply]))
        } else {
            format!("{place}: {reason}")
        }
    }

    /// The warnings and the fault, each on a line that says where it is.
    pub fn objections(&self, lang: Lang) -> Vec<String> {
        let mut lines = Vec::new();
        for warning in &self.report.warnings {
            lines.push(lang.fill(Text::Warning, &[&self.place(warning.line, lang), &warning.say(lang)]));
        }
        if let Some(fault) = &self.report.fault {
            lines.push(self.fault_line(fault, lang));
        }
        lines
    }

    /// All that `check` says of the game.
    pub fn lines(&self, lang: Lang) -> Vec<String> {
        let CheckReport { standing, fault, .. } = &self.report;
        let mut lines = self.objections(lang);
        if fault.is_none() {
            lines.push(format!("{}: {}", self.place(self.report.line, lang), self.summary(lang)));
        }
        if let Some(Fault { penalty: Some(penalty), .. }) = fault {
            lines.push(format!("  {}", lang.phrase(Text::AtSchool, &[penalty])));
        }
        lines.extend(standing.events.iter().map(|event| format!("  {}", event.say(lang))));
        lines
    }

    fn summary(&self, lang: Lang) -> String {
        let CheckReport { plies, notation, standing, result, game, .. } = &self.report;
        let legal = match self.item {
            FileItem::Position(..) => Text::LegalPosition.say(lang),
            FileItem::Game(_) if *plies == 0 => Text::NoMoves.say(lang),
            FileItem::Game(_) if game.family == Family::Board => lang.fill(Text::AllLegal, &[plies]),
            FileItem::Game(_) => lang.fill(Text::AllLegalIn, &[plies, &notation.say(lang)]),
        };
        let state = match (standing.ruling(), standing.claim) {
            _ if matches!(result, GameResult::Forfeit(_)) => lang.fill(Text::Forfeited, &[&result.text()]),
            (Some(ruling), _) => ruling.say(lang),
            (None, Some(claim)) => lang.phrase(Text::MayClaim, &[&claim]),
            (None, None) if *result == GameResult::Unfinished => Text::NotOver.say(lang),
            (None, None) => lang.fill(Text::StatedResult, &[&pdn::write_result(game, *result)]),
        };
        format!("{legal}; {state}")
    }
}
