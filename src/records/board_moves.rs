//! Reading a move of a board game as a person wrote it, and saying why it is not legal.

use std::fmt::Display;

use super::suggest::with_suggestions;
use crate::boards::kit::words::Attempt;
use crate::catalogue::Driver;
use crate::catalogue::view::{Act, Leg, View, Way};
use crate::game::messages::{Lang, Message, Say, Text};
use crate::support::text::quoted;

pub const PASS: &str = "0000";
/// A message names no more cells than this.
const LISTED: usize = 8;

/// Why a move is refused, in either language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    text: Text,
    values: Vec<String>,
    /// The rule that is broken, as the game itself says it.
    pub rule: Option<Box<Message>>,
    /// The legal moves that the text begins or could be.
    pub meant: Vec<String>,
}

impl Objection {
    fn new(text: Text, values: &[&str]) -> Objection {
        Objection {
            text,
            values: values.iter().map(|&value| value.to_owned()).collect(),
            rule: None,
            meant: Vec::new(),
        }
    }

    /// Whether the text names no cells at all.
    pub fn is_unreadable(&self) -> bool {
        self.text == Text::UnreadableMove
    }

    /// The captures that the text could be, if that is all that is wrong with it.
    pub fn rival_chains(&self) -> &[String] {
        if self.text == Text::SayWhichChain { &self.meant } else { &[] }
    }

    /// The words without the moves that were meant.
    pub fn reason(&self, lang: Lang) -> String {
        let reason = lang.fill(self.text, &self.values.iter().map(|value| value as &dyn Display).collect::<Vec<_>>());
        match &self.rule {
            Some(rule) => format!("{reason}. {}", rule.say(lang).trim_end_matches('.')),
            None => reason,
        }
    }
}

impl Say for Objection {
    fn say(&self, lang: Lang) -> String {
        with_suggestions(self.reason(lang), &self.meant, lang)
    }
}

pub fn is_pass(text: &str) -> bool {
    [PASS, "--", "pass", "pas", "pa", "ps"].iter().any(|known| known.eq_ignore_ascii_case(text))
}

/// The legs that a move's text names by their cells.
fn named_legs(way: &Way) -> Vec<&Leg> {
    way.legs.iter().filter(|leg| !matches!(leg.act, Act::Choose | Act::Promote)).collect()
}

pub fn begins_with(way: &Way, cells: &[String]) -> bool {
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

/// The protocols' spelling of the one legal move that `text` names.
pub fn read(view: &View, board: &dyn Driver, text: &str) -> Result<String, Objection> {
    if is_pass(text) {
        let rule = || board.object(&Attempt { places: Vec::new(), wrong: 0, is_removal: false }).map(Box::new);
        let objection = |_| Objection { rule: rule(), ..Objection::new(Text::MayNotPass, &[]) };
        return board.spell(PASS).map(|spelling| spelling.text).map_err(objection);
    }
    if let Ok(spelling) = board.spell(text) {
        return Ok(spelling.text);
    }
    let ways = view.all_ways(board);
    if ways.is_empty() {
        return Err(Objection::new(Text::GameOver, &[]));
    }
    // SAN names its origin by a piece, or not at all.
    if view.is_chess
        && (text.contains(char::is_uppercase)
            || view.cells_named(text, board.turn()).is_some_and(|cells| cells.len() < 2))
    {
        let is_near = |san: &String| {
            strsim::osa_distance(san.trim_end_matches(['+', '#']), text.trim_end_matches(['+', '#'])) <= 1
        };
        let sans = board.successors().into_iter().map(|successor| successor.spelling.notation);
        let meant = if text.len() > 2 * LISTED { Vec::new() } else { sans.filter(is_near).take(LISTED).collect() };
        return Err(Objection { meant, ..Objection::new(Text::NoSuchMove, &[&quoted(text)]) });
    }
    let Some(cells) = view.cells_named(text, board.turn()) else {
        return Err(Objection::new(Text::UnreadableMove, &[&quoted(text), &ways[0].text]));
    };
    let begun: Vec<&Way> = ways.iter().filter(|way| begins_with(way, &cells)).collect();
    let mut whole = distinct(begun.iter().filter(|way| named_legs(way).len() == cells.len()).map(|way| &way.text));
    let is_short_form = whole.is_empty() && text.contains(['x', 'X', '×', ':']);
    if is_short_form {
        whole = distinct(ways.iter().filter(|way| is_chain_between(way, &cells)).map(|way| &way.text));
    }
    // A mark that says how to capture is never overruled.
    let is_bare =
        !text.ends_with(char::is_alphabetic) && !text.contains(['W', 'w']) && !text.chars().skip(1).any(|c| c == 'A');
    let (reason, meant) = match &whole[..] {
        [only] if is_bare => return Ok(only.clone()),
        [] if begun.is_empty() => return Err(wrong_cells(view, board, &ways, &cells)),
        [] => {
            let removes = named_legs(begun[0])[cells.len()].act == Act::Remove;
            (if removes { Text::MustAlsoRemove } else { Text::MoveGoesOn }, distinct(begun.iter().map(|way| &way.text)))
        }
        _ if is_short_form => (Text::SayWhichChain, whole),
        _ => (Text::SayHowToCapture, whole),
    };
    Err(Objection { meant, ..Objection::new(reason, &[]) })
}

/// Whether `way` is a capture from the first of `cells` to the last, by way of the others.
fn is_chain_between(way: &Way, cells: &[String]) -> bool {
    let ([from, through @ .., to], [first, landings @ .., last]) = (cells, &way.legs[..]) else { return false };
    let mut landings = landings.iter();
    let passes_through = through.iter().all(|cell| landings.any(|leg| leg.cell == *cell));
    way.captures() && last.act == Act::Go && first.cell == *from && last.cell == *to && passes_through
}

/// Names the first of `cells` at which every one of the legal `ways` is left.
pub fn wrong_cells(view: &View, board: &dyn Driver, ways: &[Way], cells: &[String]) -> Objection {
    let is_followed = |count: &usize| ways.iter().any(|way| begins_with(way, &cells[..*count]));
    let right = (1..cells.len()).take_while(is_followed).count();
    let begun = ways.iter().filter(|way| begins_with(way, &cells[..right]));
    let next: Vec<&Leg> = begun.filter_map(|way| named_legs(way).get(right).copied()).collect();
    let cell = &cells[right];
    let instead = listed(next.iter().map(|leg| &leg.cell));
    let all_are = |act| next.iter().all(|leg| leg.act == act);
    let must_capture = ways.iter().all(Way::captures);
    let objection = match board.scene().side_on(cell) {
        _ if next.is_empty() && right == 0 => Objection::new(Text::MustPass, &[]),
        _ if next.is_empty() => Objection::new(Text::MoveEndsOn, &[&cells[right - 1]]),
        _ if all_are(Act::Sow) => {
            let pits: Vec<&str> = next.iter().map(|leg| &leg.cell[1..]).collect();
            Objection::new(Text::SowOwnPit, &[&pits.join(" ")])
        }
        _ if all_are(Act::Remove) => Objection::new(Text::CannotRemove, &[cell, &instead]),
        Some(side) if all_are(Act::Place) && side == board.turn() && right == 0 => Objection::new(Text::MustPlace, &[]),
        Some(_) if all_are(Act::Place) => Objection::new(Text::Occupied, &[cell]),
        None if all_are(Act::Place) => Objection::new(Text::CannotPlace, &[cell, &instead]),
        _ if right > 0 && must_capture => Objection::new(Text::CaptureGoesTo, &[&cells[right - 1], &instead]),
        _ if right > 0 => Objection::new(Text::CannotGo, &[&cells[right - 1], cell, &instead]),
        None => Objection::new(Text::NoPiece, &[cell]),
        Some(side) if side != board.turn() => Objection::new(Text::NotYours, &[cell]),
        Some(_) if must_capture => Objection::new(Text::CaptureWith, &[&instead]),
        Some(_) => Objection::new(Text::HasNoMove, &[cell]),
    };
    let place = |cell: &String| view.place_of(cell).map(|(file, rank)| (file as u8, rank as u8));
    let is_removal = !next.is_empty() && all_are(Act::Remove);
    let attempt =
        cells.iter().map(place).collect::<Option<_>>().map(|places| Attempt { places, wrong: right, is_removal });
    Objection { rule: attempt.and_then(|attempt| board.object(&attempt)).map(Box::new), ..objection }
}
