//! Checking and converting a line of EPD: its position, and the moves in its operations.

use super::Options;
use super::board::{Board, Spelling};
use super::check::{Evidence, probably_meant, set_up, settle_notation};
use super::input::dialect_of;
use super::report::{Fault, Point, Problem, Report};
use crate::records::notation::Notation;
use crate::records::read::{self, Dialect, Flaw, Operation, Record};

const NOTATION_OPCODE: &str = "notation";
/// Each of their operands is a move in the position; those of `pv` follow one another.
const MOVE_OPCODES: [&str; 5] = ["am", "bm", "pm", "sm", "pv"];

fn holds_moves(operation: &Operation) -> bool {
    MOVE_OPCODES.contains(&operation.opcode.as_str())
}

fn moves_of(operation: &Operation, dialect: Dialect) -> impl Iterator<Item = &str> + Clone {
    let operands = if holds_moves(operation) { &operation.operands[..] } else { &[] };
    operands.iter().flat_map(move |operand| read::moves_in(operand, dialect))
}

/// The moves of `operation` in another spelling, or the first that cannot be played. The board ends as it began.
fn respell(
    operation: &Operation,
    board: &mut dyn Board,
    report: &Report,
    notation: Notation,
    spelling: Spelling,
) -> Result<Vec<String>, Box<Fault>> {
    let spell = |text| {
        if let Err(problem) = board.play(text, notation) {
            let meant = probably_meant(board, text, &[], notation);
            return Err(Box::new(Fault { meant, ..Fault::new(problem, report.line, board.next(), text) }));
        }
        let spelled = board.last_move(spelling);
        if operation.opcode != "pv" {
            board.take_back();
        }
        Ok(spelled)
    };
    let spelled = moves_of(operation, dialect_of(report.game)).take(read::MAX_PLIES).map(spell).collect();
    (1..board.next().ply).for_each(|_| board.take_back());
    spelled
}

pub(super) fn check(number: u64, record: &Result<Record, Flaw>, options: &Options) -> Report {
    let mut report = Report::new(number, record.as_ref().map_or_else(|flaw| flaw.line, |r| r.line), options.game);
    report.fault = match record {
        Ok(record) => judge(record, options, &mut report).err().map(|fault| *fault),
        Err(flaw) => Some(Fault::new(Problem::Flaw(flaw.kind.clone()), flaw.line, Point::FIRST, "")),
    };
    report
}

fn judge(record: &Record, options: &Options, report: &mut Report) -> Result<(), Box<Fault>> {
    let mut board = set_up(report.game, Some(&record.fen), record.line, &mut report.warnings)?;
    let blank = report.clone();
    let mut first_fault = |notation| {
        let mut faults = record.operations.iter().map(|op| respell(op, &mut *board, &blank, notation, Spelling::Uci));
        faults.by_ref().enumerate().find_map(|(index, spelled)| Some((index, spelled.err()?)))
    };
    let moves = record.operations.iter().flat_map(|operation| moves_of(operation, dialect_of(options.game)));
    let evidence = Evidence { tag: record.operand(NOTATION_OPCODE), main: moves.clone(), all: moves };
    settle_notation(evidence, options, report, |notation| {
        first_fault(notation).map(|(index, fault)| index * read::MAX_PLIES + fault.at.ply)
    });
    let fault = first_fault(report.notation);
    report.fen = Some(board.fen());
    report.standing = board.standing(options.rules, report.notation);
    fault.map_or(Ok(()), |(_, fault)| Err(fault))
}

pub(super) fn convert(record: &Record, report: &Report, spelling: Spelling) -> Result<String, Box<Fault>> {
    let mut board = set_up(report.game, Some(&record.fen), record.line, &mut Vec::new())?;
    let fields: Vec<&str> = record.fen.split_whitespace().collect();
    let operations = record.operations.iter().filter(|operation| operation.opcode != NOTATION_OPCODE);
    // A semicolon shows where the FEN ends, unless four fields are followed by what cannot pass for a counter.
    let is_name = |first: &Operation| first.opcode.len() > 1 && first.opcode.starts_with(char::is_alphabetic);
    let has_four_fields = dialect_of(report.game) == Dialect::Chess && fields.len() == 4;
    let mut text =
        fields.join(" ") + if has_four_fields && operations.clone().next().is_none_or(is_name) { "" } else { " ;" };
    for operation in operations {
        let operands = if holds_moves(operation) {
            respell(operation, board.as_mut(), report, report.notation, spelling)?
        } else {
            let is_text = matches!(operation.opcode.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9']);
            operation.operands.iter().map(|operand| written(operand, is_text)).collect()
        };
        text.extend([written(&operation.opcode, false)].iter().chain(&operands).flat_map(|word| [" ", word]));
        text.push(';');
    }
    Ok(format!("{text} {NOTATION_OPCODE} \"{}\";\n", spelling.name()))
}

fn written(word: &str, is_text: bool) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-._:/".contains(c));
    if is_plain && !is_text {
        word.to_owned()
    } else {
        format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
