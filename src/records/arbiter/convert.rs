//! Writing a checked game again in another spelling, with its tags, comments and variations.

use super::check::{board_for, main_line_of};
use super::report::{CheckReport, Fault, MovePlace, Problem};
use super::walk::{WalkStep, walk};
use super::{FileItem, FilePosition, MoveFormat, NOTATION_TAG, epd};
use crate::catalogue;
use crate::records::board_moves::PASS;
use crate::records::notation::Notation;
use crate::records::read::{MoveDialect, Sheet, Token, TokenKind};
use crate::records::write::GameWriter;
use crate::records::{named_game, pdn};

/// The tags that standard PGN begins with, before `Result`, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// Standard PGN has no mark for a draw offer, so there it is a comment.
pub(super) const DRAW_OFFER: &str = "(=)";

/// The text of `item`, which `report` is about, or the fault for which it is refused.
pub fn convert(item: &FileItem, report: &CheckReport, format: MoveFormat) -> Result<String, Box<Fault>> {
    if let Some(fault) = report.refusal() {
        return Err(Box::new(fault.clone()));
    }
    match item {
        FileItem::Game(sheet) => write_game(sheet, report, format, &mut |_, _| {}),
        FileItem::Position(FilePosition { record: Ok(record), .. }) => epd::convert(record, report, format),
        FileItem::Position(FilePosition { record: Err(flaw), .. }) => {
            Err(Box::new(Fault::of_flaw(flaw, MovePlace::FIRST)))
        }
    }
}

/// A game of Othello or Reversi as one line of squares.
pub fn transcript(sheet: &Sheet, report: &CheckReport) -> Result<String, Box<Fault>> {
    let mut moves = main_line_of(sheet, report)?.moves;
    moves.retain(|mv| mv != PASS);
    Ok(moves.concat() + "\n")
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
    let has_own_form = format != MoveFormat::Uci;
    let omits_passes = has_own_form && MoveDialect::of(report.game) == MoveDialect::Transcript;
    // A pass is left out only where a move follows that implies it.
    let mut pass = None;
    walk(sheet, board.as_mut(), report.notation, &mut |step, board| {
        if !matches!(step, WalkStep::Glyph(_))
            && let Some(ply) = awaits_notes.take()
        {
            add_notes(ply, &mut writer);
        }
        if let Some(MovePlace { number, side, .. }) = pass.take()
            && !matches!(step, WalkStep::Move { .. })
        {
            writer.play(number, side, PASS);
        }
        match step {
            WalkStep::Move { at, .. } if omits_passes && board.last_move(format) == PASS => {
                pass = Some(at);
                writer.skip_turn();
            }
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
    if let Some(MovePlace { number, side, .. }) = pass {
        writer.play(number, side, PASS);
    }
    // Where the two results differ, both are kept: which is right is not known.
    let is_disputed = report.fault.as_ref().is_some_and(|fault| matches!(fault.problem, Problem::TwoResults(..)));
    let result = match sheet.result {
        Some(after_moves) if is_disputed => after_moves,
        _ => report.result,
    };
    // PDN ends every game with a star. Other programs would take a count of discs there for a move.
    let is_in_tag_alone = !is_disputed && (pdn::is_used_by(report.game) || result != result.plain());
    Ok(writer.finish(if is_in_tag_alone { "*" } else { result.text() }))
}

fn write_tags(writer: &mut GameWriter, sheet: &Sheet, report: &CheckReport, format: MoveFormat) {
    for (name, unknown) in ROSTER {
        writer.tag(name, sheet.tag(name).unwrap_or(unknown));
    }
    writer.tag("Result", &pdn::write_result(report.game, report.result));
    let mut game_tags: Vec<(&str, &str)> = named_game::tags(report.game);
    if let Some(name) = sheet.tag("Variant").filter(|name| catalogue::find(name).is_ok_and(|game| game == report.game))
    {
        game_tags.retain(|&(tag, _)| tag != "Variant");
        game_tags.insert(0, ("Variant", name));
    }
    for (name, value) in &game_tags {
        writer.tag(name, value);
    }
    if let Some(fen) = sheet.tag("FEN") {
        writer.tag("SetUp", "1");
        writer.tag("FEN", &pdn::write_fen(report.game, &pdn::read_fen(report.game, fen)));
    }
    // Of a roster tag that is repeated, the later values are kept among the others.
    let mut written: Vec<&str> = ROSTER.iter().map(|(name, _)| *name).collect();
    let is_replaced = |name: &str| {
        let own = ["Result", "Variant", "SetUp", "FEN", NOTATION_TAG].into_iter();
        own.chain(game_tags.iter().map(|&(tag, _)| tag)).any(|tag| tag.eq_ignore_ascii_case(name))
    };
    for (name, value) in sheet.tags.iter().filter(|(name, _)| !is_replaced(name)) {
        match written.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => {
                written.swap_remove(index);
            }
            None => writer.tag(name, value),
        }
    }
    // The pieces of a variant of data have no Turkish letters.
    let is_english = report.game.fairy.is_some() && format != MoveFormat::Uci;
    writer.tag(NOTATION_TAG, &if is_english { MoveFormat::Algebraic(Notation::English) } else { format }.name());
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
