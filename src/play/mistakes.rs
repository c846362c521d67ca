//! Reading a move that a person typed or tried on the board, and saying why it is not legal.

use super::LiveGame;
use crate::game::messages::{Lang, Say, Text};
use crate::play::view::{Act, Leg, Way};
use crate::records::notation::Notation;
use crate::records::suggest::with_suggestions;
use crate::support::text::quoted;

const PASS: &str = "0000";
/// A message names no more cells than this.
const LISTED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub text: String,
    /// Whether the rules in force punish it.
    pub is_penalised: bool,
}

impl Mistake {
    pub(super) fn new(text: String) -> Mistake {
        Mistake { text, is_penalised: false }
    }
}

/// The legs that a move's text names by their cells.
fn named_legs(way: &Way) -> Vec<&Leg> {
    way.legs.iter().filter(|leg| !matches!(leg.act, Act::Choose | Act::Promote)).collect()
}

fn begins_with(way: &Way, cells: &[String]) -> bool {
    named_legs(way).iter().map(|leg| &leg.cell).take(cells.len()).eq(cells)
}

fn distinct<'a>(items: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut items: Vec<String> = items.cloned().collect();
    items.sort();
    items.dedup();
    items
}

fn listed<'a>(items: impl Iterator<Item = &'a String>) -> String {
    let items = distinct(items);
    items[..items.len().min(LISTED)].join(" ") + if items.len() > LISTED { " ..." } else { "" }
}

impl LiveGame {
    /// The protocols' spelling of the legal move that `text` names. `notation` decides what a K is.
    pub fn read(&self, text: &str, notation: Notation, lang: Lang) -> Result<String, Mistake> {
        let is_pass =
            [PASS, Lang::English.text(Text::Pass), Lang::Turkish.text(Text::Pass)].contains(&&*text.to_lowercase());
        let no_pass = || Mistake::new(Text::MayNotPass.say(lang));
        if is_pass {
            return self.driver.spell(PASS).map(|spelling| spelling.text).map_err(|_| no_pass());
        }
        if let Some(chess) = self.chess_rules() {
            let notation = Notation::shown_by(text).unwrap_or(notation);
            return chess.read(text, notation, lang)?.ok_or_else(no_pass);
        }
        if let Ok(spelling) = self.driver.spell(text) {
            return Ok(spelling.text);
        }
        self.read_cells(text, lang)
    }

    /// The one legal move that passes through the cells which `text` names.
    fn read_cells(&self, text: &str, lang: Lang) -> Result<String, Mistake> {
        let ways = self.ways();
        let Some(cells) = self.view.cells_named(text, self.turn()) else {
            let example = ways.first().map_or("", |way| &way.text);
            return Err(Mistake::new(lang.fill(Text::UnreadableMove, &[&quoted(text), &example])));
        };
        let begun: Vec<&Way> = ways.iter().filter(|way| begins_with(way, &cells)).collect();
        let whole = distinct(begun.iter().filter(|way| named_legs(way).len() == cells.len()).map(|way| &way.text));
        // A mark that says how to capture is never overruled.
        let is_bare = !text.ends_with(char::is_alphabetic)
            && !text.contains(['W', 'w'])
            && !text.chars().skip(1).any(|c| c == 'A');
        match &whole[..] {
            [only] if is_bare => Ok(only.clone()),
            _ if begun.is_empty() => Err(Mistake::new(self.wrong_cells(&ways, &cells, lang))),
            [] => {
                let removes = named_legs(begun[0])[cells.len()].act == Act::Remove;
                let reason = if removes { Text::MustAlsoRemove } else { Text::MoveGoesOn };
                let meant = distinct(begun.iter().map(|way| &way.text));
                Err(Mistake::new(with_suggestions(reason.say(lang), &meant, lang)))
            }
            _ => Err(Mistake::new(with_suggestions(Text::SayHowToCapture.say(lang), &whole, lang))),
        }
    }

    /// What is wrong with touching `cells` in turn, after the pieces on `touched`. `None` for an idle touch.
    pub fn explain(&self, cells: &[String], touched: &[String], lang: Lang) -> Option<Mistake> {
        let (open, duty) = self.ways_after_touching(touched, lang);
        let ways = self.ways();
        let first = cells.first()?;
        let is_idle = self.scene().side_on(first) != Some(self.turn())
            && ways.iter().any(|way| way.legs.first().is_some_and(|leg| leg.act == Act::Pick));
        if (cells.len() == 1 && is_idle) || ways.is_empty() || open.iter().any(|way| begins_with(way, cells)) {
            return None;
        }
        let chess = self.chess_rules();
        if let Some(way) = ways.iter().find(|way| begins_with(way, cells)) {
            let particular = match chess {
                Some(chess) if cells.len() > 1 => chess.forbids(touched, &way.text, lang),
                _ => None,
            };
            return particular.or(duty).map(Mistake::new);
        }
        match (chess, cells) {
            (Some(chess), [from, to]) => {
                let text = match from.split_once('@') {
                    Some((_, kind)) => format!("{kind}@{to}"),
                    None => format!("{from}{to}"),
                };
                chess.fault(&text, lang)
            }
            (Some(chess), _) if chess.checked_king().is_some() => {
                Some(Mistake::new(lang.fill(Text::CannotEndCheck, &[first])))
            }
            _ => Some(Mistake::new(self.wrong_cells(&ways, cells, lang))),
        }
    }

    /// Names the first of `cells` at which every legal way is left.
    fn wrong_cells(&self, ways: &[Way], cells: &[String], lang: Lang) -> String {
        let is_followed = |count: &usize| ways.iter().any(|way| begins_with(way, &cells[..*count]));
        let right = (1..cells.len()).take_while(is_followed).count();
        let begun = ways.iter().filter(|way| begins_with(way, &cells[..right]));
        let next: Vec<&Leg> = begun.filter_map(|way| named_legs(way).get(right).copied()).collect();
        let cell = &cells[right];
        let instead = listed(next.iter().map(|leg| &leg.cell));
        let all_are = |act| next.iter().all(|leg| leg.act == act);
        let must_capture = ways.iter().all(Way::captures);
        let scene = self.scene();
        match scene.side_on(cell) {
            _ if next.is_empty() && right == 0 => Text::MustPass.say(lang),
            _ if next.is_empty() => lang.fill(Text::MoveEndsOn, &[&cells[right - 1]]),
            _ if all_are(Act::Sow) => {
                let pits: Vec<String> = next.iter().map(|leg| leg.cell[1..].to_owned()).collect();
                lang.fill(Text::SowOwnPit, &[&pits.join(" ")])
            }
            _ if all_are(Act::Remove) => lang.fill(Text::CannotRemove, &[cell, &instead]),
            Some(side) if all_are(Act::Place) && side == self.turn() && right == 0 => Text::MustPlace.say(lang),
            Some(_) if all_are(Act::Place) => lang.fill(Text::Occupied, &[cell]),
            None if all_are(Act::Place) => lang.fill(Text::CannotPlace, &[cell, &instead]),
            _ if right > 0 && must_capture => lang.fill(Text::CaptureGoesTo, &[&cells[right - 1], &instead]),
            _ if right > 0 => lang.fill(Text::CannotGo, &[&cells[right - 1], cell, &instead]),
            None => lang.fill(Text::NoPiece, &[cell]),
            Some(side) if side != self.turn() => lang.fill(Text::NotYours, &[cell]),
            Some(_) if must_capture => lang.fill(Text::CaptureWith, &[&instead]),
            Some(_) => lang.fill(Text::HasNoMove, &[cell]),
        }
    }
}
