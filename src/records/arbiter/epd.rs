//! Checking and converting a line of EPD: its position, and the moves in its operations.

use super::board::ReplayBoard;
use super::check::{probably_meant, set_up};
use super::letters::{Evidence, settle_notation};
use super::report::{CheckReport, Fault, MovePlace};
use super::{FilePosition, MoveFormat, Options};
use crate::catalogue::GameInfo;
use crate::records::notation::Notation;
use crate::records::read::{self, EpdRecord, MoveDialect, Operation};

const NOTATION_OPCODE: &str = "notation";
/// Each of their operands is a move in the position; those of `pv` follow one another.
const MOVE_OPCODES: [&str; 5] = ["am", "bm", "pm", "sm", "pv"];

fn holds_moves(operation: &Operation) -> bool {
    MOVE_OPCODES.contains(&operation.opcode.as_str())
        && !operation.operands.iter().any(|operand| operand.starts_with('#'))
}

fn moves_of(operation: &Operation, dialect: MoveDialect) -> impl Iterator<Item = &str> + Clone {
    let operands = if holds_moves(operation) { &operation.operands[..] } else { &[] };
    operands.iter().flat_map(move |operand| read::moves_in(operand, dialect))
}

/// The moves of `operation` in another spelling, or the first that cannot be played. The board ends as it began.
fn respell(
    operation: &Operation,
    board: &mut dyn ReplayBoard,
    report: &CheckReport,
    notation: Notation,
    format: MoveFormat,
) -> Result<Vec<String>, Box<Fault>> {
    let mut spelled = Vec::new();
    for text in moves_of(operation, MoveDialect::of(report.game)).take(read::MAX_PLIES) {
        if let Err(problem) = board.play(text, notation) {
            let meant = probably_meant(board, text, &[], notation);
            let fault = Fault { meant, ..Fault::new(problem, report.line, board.next(), text) };
            board.rewind();
            return Err(Box::new(fault));
        }
        spelled.push(board.last_move(format));
        if operation.opcode != "pv" {
            board.take_back();
        }
    }
    board.rewind();
    Ok(spelled)
}

/// The chess moves of a record that does not name its own notation.
fn unlabelled_moves(record: &EpdRecord) -> impl Iterator<Item = &str> {
    let operations = if record.operand(NOTATION_OPCODE).is_some() { &[] } else { &record.operations[..] };
    operations.iter().flat_map(|operation| moves_of(operation, MoveDialect::Chess))
}

pub(super) fn needs_notation(record: &EpdRecord) -> bool {
    unlabelled_moves(record).any(|text| Notation::English.parse(text) != Notation::Turkish.parse(text))
}

pub(super) fn shown_notation(record: &EpdRecord) -> Option<Notation> {
    unlabelled_moves(record).find_map(Notation::shown_by)
}

pub(super) fn is_legal(record: &EpdRecord, game: &'static GameInfo, notation: Notation) -> bool {
    let options = Options { game, notation: Some(notation), ..Options::default() };
    !needs_notation(record) || judge(record, &options, &mut CheckReport::new(1, record.line, game)).is_ok()
}

pub(super) fn check(position: &FilePosition, options: &Options) -> CheckReport {
    let number = position.number;
    match &position.record {
        Ok(record) => {
            let of_file = position.notation.filter(|_| record.operand(NOTATION_OPCODE).is_none());
            let options = &Options { notation: options.notation.or(of_file), ..*options };
            let mut report = CheckReport::new(number, record.line, options.game);
            report.fault = judge(record, options, &mut report).err().map(|fault| *fault);
            report
        }
        Err(flaw) => {
            let fault = Some(Fault::of_flaw(flaw, MovePlace::FIRST));
            CheckReport { fault, ..CheckReport::new(number, flaw.line, options.game) }
        }
    }
}

fn judge(record: &EpdRecord, options: &Options, report: &mut CheckReport) -> Result<(), Box<Fault>> {
    let mut board = set_up(report.game, Some(&record.fen), record.line, &mut report.warnings)?;
    let blank = report.clone();
    // With the index of its operation.
    let mut first_fault = |notation| {
        for (index, operation) in record.operations.iter().enumerate() {
            if let Err(fault) = respell(operation, board.as_mut(), &blank, notation, MoveFormat::Uci) {
                return Some((index, fault));
            }
        }
        None
    };
    let moves = record.operations.iter().flat_map(|operation| moves_of(operation, MoveDialect::of(options.game)));
    let evidence =
        Evidence { tag: record.operand(NOTATION_OPCODE), main_line: &mut moves.clone(), all_moves: &mut moves.clone() };
    settle_notation(evidence, options, report, &mut |notation| {
        first_fault(notation).map(|(index, fault)| index * read::MAX_PLIES + fault.at.ply)
    });
    let fault = first_fault(report.notation);
    report.fen = Some(board.fen());
    report.standing = board.standing(options.rules, report.notation);
    match fault {
        Some((_, fault)) => Err(fault),
        None => Ok(()),
    }
}

pub(super) fn convert(record: &EpdRecord, report: &CheckReport, format: MoveFormat) -> Result<String, Box<Fault>> {
    let mut board = set_up(report.game, Some(&record.fen), record.line, &mut Vec::new())?;
    let fields: Vec<&str> = record.fen.split_whitespace().collect();
    let operations = record.operations.iter().filter(|operation| operation.opcode != NOTATION_OPCODE);
    let mut text = fields.join(" ");
    // A semicolon shows where the FEN ends, unless four fields are followed by what cannot pass for a counter.
    let is_name = |first: &Operation| first.opcode.len() > 1 && first.opcode.starts_with(char::is_alphabetic);
    let has_four_fields = MoveDialect::of(report.game) == MoveDialect::Chess && fields.len() == 4;
    let has_clear_end = has_four_fields && operations.clone().next().is_none_or(is_name);
    if !has_clear_end {
        text += " ;";
    }
    for operation in operations {
        let operands = if holds_moves(operation) {
            respell(operation, board.as_mut(), report, report.notation, format)?
        } else {
            let is_text = matches!(operation.opcode.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9']);
            operation.operands.iter().map(|operand| written(operand, is_text)).collect()
        };
        text += &format!(" {}", written(&operation.opcode, false));
        for operand in operands {
            text += &format!(" {operand}");
        }
        text.push(';');
    }
    Ok(format!("{text} {NOTATION_OPCODE} \"{}\";\n", format.name()))
}

fn written(word: &str, is_text: bool) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-._:/".contains(c))
        || (word.starts_with('#') && word[1..].parse::<i32>().is_ok());
    if is_plain && !is_text {
        word.to_owned()
    } else {
        format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
