//! Writing a checked game again in another spelling, with its tags, comments and variations.

use super::board::Spelling;
use super::check::board_for;
use super::report::{Fault, Point, Problem, Report};
use super::walk::{Step, walk};
use super::{Item, NOTATION_TAG, epd};
use crate::catalogue;
use crate::records::notation::Notation;
use crate::records::read::{Sheet, Token, TokenKind};
use crate::records::write::GameWriter;

/// The tags that standard PGN begins with, before `Result`, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// Standard PGN has no mark for a draw offer, so there it is a comment.
const DRAW_OFFER: &str = "(=)";

/// The text of `item`, which `report` is about, or the fault for which it is refused.
pub fn convert(item: &Item, report: &Report, spelling: Spelling) -> Result<String, Box<Fault>> {
    match (item, report.refusal()) {
        (_, Some(fault)) => Err(Box::new(fault.clone())),
        (Item::Game(sheet), _) => write_game(sheet, report, spelling, |_, _| {}),
        (Item::Position(_, Ok(record)), _) => epd::convert(record, report, spelling),
        (Item::Position(_, Err(flaw)), _) => {
            Err(Box::new(Fault::new(Problem::Flaw(flaw.kind.clone()), flaw.line, Point::FIRST, "")))
        }
    }
}

/// `add_notes` writes behind each move of the main line and its glyphs, and is given the move's ply.
pub(super) fn write_game(
    sheet: &Sheet,
    report: &Report,
    spelling: Spelling,
    mut add_notes: impl FnMut(usize, &mut GameWriter),
) -> Result<String, Box<Fault>> {
    let mut board = board_for(sheet, report)?;
    let mut writer = GameWriter::default();
    write_tags(&mut writer, sheet, report, spelling);
    let is_turkish = spelling == Spelling::Algebraic(Notation::Turkish);
    let mut awaits_notes = None;
    walk(sheet, board.as_mut(), report.notation, |step, board| {
        if let Some(ply) = awaits_notes.take_if(|_| !matches!(step, Step::Glyph(_))) {
            add_notes(ply, &mut writer);
        }
        match step {
            Step::Move { at, is_main } => {
                writer.play(at.number, at.side, &board.last_move(spelling));
                awaits_notes = is_main.then_some(at.ply);
            }
            Step::Glyph(glyph) => writer.glyph(glyph),
            Step::DrawOffer | Step::Comment { text: DRAW_OFFER, .. } if is_turkish => writer.word(DRAW_OFFER),
            Step::DrawOffer => writer.comment(DRAW_OFFER),
            Step::Comment { text, .. } => writer.comment(text),
            Step::Open => writer.open_variation(),
            Step::Close => writer.close_variation(),
            Step::Aside(tokens) => writer.comment(&aside(sheet, tokens)),
        }
    });
    awaits_notes.into_iter().for_each(|ply| add_notes(ply, &mut writer));
    // Where the two results differ, both are kept: which is right is not known.
    let is_disputed = report.fault.as_ref().is_some_and(|fault| matches!(fault.problem, Problem::TwoResults(..)));
    Ok(writer.finish(sheet.result.filter(|_| is_disputed).unwrap_or(report.result).text()))
}

fn write_tags(writer: &mut GameWriter, sheet: &Sheet, report: &Report, spelling: Spelling) {
    for (name, unknown) in ROSTER {
        writer.tag(name, sheet.tag(name).unwrap_or(unknown));
    }
    writer.tag("Result", report.result.text());
    let variant = sheet.tag("Variant").filter(|name| catalogue::find(name).is_ok());
    let variant = variant.or((report.game.id != catalogue::chess().id).then_some(report.game.id));
    let start = [("Variant", variant), ("SetUp", sheet.tag("FEN").and(Some("1"))), ("FEN", sheet.tag("FEN"))];
    start.iter().filter_map(|&(name, value)| Some((name, value?))).for_each(|(name, value)| writer.tag(name, value));
    // Of a roster tag that is repeated, the later values are kept among the others.
    let mut written: Vec<&str> = ROSTER.iter().map(|(name, _)| *name).collect();
    let is_replaced =
        |name: &str| ["Result", "Variant", "SetUp", "FEN", NOTATION_TAG].iter().any(|n| n.eq_ignore_ascii_case(name));
    for (name, value) in sheet.tags.iter().filter(|(name, _)| !is_replaced(name)) {
        match written.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => drop(written.swap_remove(index)),
            None => writer.tag(name, value),
        }
    }
    writer.tag(NOTATION_TAG, &spelling.name());
}

/// What stood in brackets and could not be played, as text.
pub(super) fn aside(sheet: &Sheet, tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        let is_tight = text.is_empty() || text.ends_with('(') || token.kind == TokenKind::Close;
        text.extend((!is_tight).then_some(' '));
        match token.kind {
            TokenKind::Move | TokenKind::Comment => text += sheet.text(token),
            TokenKind::Number(number) => text += &format!("{number}."),
            TokenKind::Glyph(glyph) => text += &format!("${glyph}"),
            TokenKind::DrawOffer => text += DRAW_OFFER,
            TokenKind::Open => text.push('('),
            TokenKind::Close => text.push(')'),
        }
    }
    text
}
