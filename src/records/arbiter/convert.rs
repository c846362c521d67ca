//! Writing a checked game again in another spelling, with its tags, comments and variations.

use super::check::board_for;
use super::report::{CheckReport, Fault, MovePlace, Problem};
use super::walk::{WalkStep, walk};
use super::{FileItem, MoveFormat, NOTATION_TAG, epd};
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
pub fn convert(item: &FileItem, report: &CheckReport, format: MoveFormat) -> Result<String, Box<Fault>> {
    if let Some(fault) = report.refusal() {
        return Err(Box::new(fault.clone()));
    }
    match item {
        FileItem::Game(sheet) => write_game(sheet, report, format, &mut |_, _| {}),
        FileItem::Position(_, Ok(record)) => epd::convert(record, report, format),
        FileItem::Position(_, Err(flaw)) => Err(Box::new(Fault::of_flaw(flaw, MovePlace::FIRST))),
    }
}

/// `add_notes` writes behind each move of the main line and its glyphs, and is given the move's ply.
pub(super) fn write_game(
    sheet: &Sheet,
    report: &CheckReport,
    format: MoveFormat,
    add_notes: &mut dyn FnMut(usize, &mut GameWriter),
) -> Result<String, Box<Fault>> {
    let mut board = board_for(sheet, report)?;
    let mut writer = GameWriter::default();
    write_tags(&mut writer, sheet, report, format);
    let is_turkish = format == MoveFormat::Algebraic(Notation::Turkish);
    let mut awaits_notes = None;
    walk(sheet, board.as_mut(), report.notation, &mut |step, board| {
        if !matches!(step, WalkStep::Glyph(_))
            && let Some(ply) = awaits_notes.take()
        {
            add_notes(ply, &mut writer);
        }
        match step {
            WalkStep::Move { at, is_main } => {
                writer.play(at.number, at.side, &board.last_move(format));
                awaits_notes = is_main.then_some(at.ply);
            }
            WalkStep::Glyph(glyph) => writer.glyph(glyph),
            WalkStep::DrawOffer | WalkStep::Comment { text: DRAW_OFFER, .. } if is_turkish => writer.word(DRAW_OFFER),
            WalkStep::DrawOffer => writer.comment(DRAW_OFFER),
            WalkStep::Comment { text, .. } => writer.comment(text),
            WalkStep::Open => writer.open_variation(),
            WalkStep::Close => writer.close_variation(),
            WalkStep::Aside(tokens) => writer.comment(&aside(sheet, tokens)),
        }
    });
    if let Some(ply) = awaits_notes {
        add_notes(ply, &mut writer);
    }
    // Where the two results differ, both are kept: which is right is not known.
    let is_disputed = report.fault.as_ref().is_some_and(|fault| matches!(fault.problem, Problem::TwoResults(..)));
    let result = match sheet.result {
        Some(after_moves) if is_disputed => after_moves,
        _ => report.result,
    };
    Ok(writer.finish(result.text()))
}

fn write_tags(writer: &mut GameWriter, sheet: &Sheet, report: &CheckReport, format: MoveFormat) {
    for (name, unknown) in ROSTER {
        writer.tag(name, sheet.tag(name).unwrap_or(unknown));
    }
    writer.tag("Result", report.result.text());
    match sheet.tag("Variant") {
        Some(name) if catalogue::find(name).is_ok() => writer.tag("Variant", name),
        _ if !report.game.is_standard_chess() => writer.tag("Variant", report.game.id),
        _ => {}
    }
    if let Some(fen) = sheet.tag("FEN") {
        writer.tag("SetUp", "1");
        writer.tag("FEN", fen);
    }
    // Of a roster tag that is repeated, the later values are kept among the others.
    let mut written: Vec<&str> = ROSTER.iter().map(|(name, _)| *name).collect();
    let is_replaced =
        |name: &str| ["Result", "Variant", "SetUp", "FEN", NOTATION_TAG].iter().any(|n| n.eq_ignore_ascii_case(name));
    for (name, value) in sheet.tags.iter().filter(|(name, _)| !is_replaced(name)) {
        match written.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => {
                written.swap_remove(index);
            }
            None => writer.tag(name, value),
        }
    }
    writer.tag(NOTATION_TAG, &format.name());
}

/// What stood in brackets and could not be played, as text.
pub(super) fn aside(sheet: &Sheet, tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        let is_tight = text.is_empty() || text.ends_with('(') || token.kind == TokenKind::Close;
        if !is_tight {
            text.push(' ');
        }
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
